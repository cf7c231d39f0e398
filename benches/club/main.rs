//! A hundred hosted logins at once, in a club of ten thousand members who have played every daily for a year.

#[cfg(target_os = "linux")]
mod crowd;
#[cfg(target_os = "linux")]
#[path = "../../tests/program/support/player.rs"]
#[allow(dead_code, reason = "the tests use the rest")]
mod player;
#[cfg(target_os = "linux")]
mod year;

fn main() {
    #[cfg(target_os = "linux")]
    crowd::run();
    #[cfg(not(target_os = "linux"))]
    println!("This benchmark reads /proc, so it needs Linux.");
}

//! `pegboard life search` beside apgsearch's method, where lifelib is installed: `cargo bench --bench life_search`.

#[path = "peers/lifelib.rs"]
mod lifelib;
mod peers;

use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

const ROUNDS: usize = 3;
const PREFIX: &str = "speed";
const SOUPS: u32 = 50_000;

fn main() -> Result<()> {
    let ours = |threads| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_pegboard"));
        command.args([
            "life",
            "search",
            "--json",
            "--prefix",
            PREFIX,
            "--soups",
            &SOUPS.to_string(),
            "--threads",
            threads,
        ]);
        Some(command)
    };
    let theirs = lifelib::driver("census")?.map(|driver| {
        let mut command = Command::new(driver);
        command.args([PREFIX, &SOUPS.to_string()]);
        command
    });
    let [one, two, peer] = peers::time_in_turns([ours("1"), ours("2"), theirs], ROUNDS)?;
    let (one, two) = one.zip(two).context("pegboard was not timed")?;
    ensure!(one.printed == two.printed, "two threads give another answer than one");
    let rate = |seconds| f64::from(SOUPS) / seconds;
    println!("One thread    {:>7.0} soups a second", rate(one.seconds));
    println!("Two threads   {:>7.0} soups a second, {:.2}x one", rate(two.seconds), one.seconds / two.seconds);
    if let Some(peer) = peer {
        let answer: Value = serde_json::from_str(&one.printed)?;
        let mut objects = answer["objects"].as_array().into_iter().flatten();
        let beehives = objects.find(|it| it["name"] == "beehive").and_then(|it| it["count"].as_u64()).unwrap_or(0);
        let theirs: u64 = peer.printed.trim().parse()?;
        // The peer's shortcuts miscount a few soups.
        ensure!(beehives.abs_diff(theirs) < beehives / 1000, "{beehives} beehives, but the peer finds {theirs}");
        println!(
            "The peer      {:>7.0} soups a second; one thread is {:.1}x that",
            rate(peer.seconds),
            peer.seconds / one.seconds
        );
    }
    Ok(())
}

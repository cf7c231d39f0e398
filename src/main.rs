//! The `pegboard` program.

fn main() -> std::process::ExitCode {
    pegboard::run()
}

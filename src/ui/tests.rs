use super::harness::Harness;

#[test]
fn home_lists_the_games() {
    Harness::new(|_| {}).sees("Mastermind").sees("Life").sees("Lights Out");
}

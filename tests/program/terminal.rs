//! Taking the terminal over and giving it back.

use crate::support::Home;

#[test]
fn quitting_restores_the_terminal() {
    let home = Home::new();
    let mut player = home.play(&[]);
    player.sees("Lights Out").types("q");
    assert_eq!(player.exit_code(), 0);
    player.assert_restored();
}

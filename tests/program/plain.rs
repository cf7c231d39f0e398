//! `--plain`, through pipes and on a terminal.

use crate::support::Home;

fn said(home: &Home, arguments: &[&str], input: impl Into<Vec<u8>>) -> String {
    let mut command = home.command(arguments);
    let run = command.env("TERM", "dumb").write_stdin(input).assert().success().stderr("");
    String::from_utf8(run.get_output().stdout.clone()).unwrap()
}

#[test]
fn the_setting_chooses_lines_and_a_flag_overrides_it() {
    let home = Home::new();
    said(&home, &["--plain"], "settings plain on");
    assert!(said(&home, &["lights", "010/111/010"], "2 2\r\n").contains("Solved in 1"));
    assert!(home.refusal(&["--no-plain"]).contains("--plain"));
}

#[test]
fn any_bytes_are_answered_and_a_hosted_game_has_no_files() {
    let input = [b"\xff\x1b[2J\n".as_slice(), &vec![b'x'; 3 << 20], b"\nopen ./glider.rle\nwrite out.rle\n"].concat();
    let answers = said(&Home::new(), &["--plain", "--restricted", "life"], input);
    assert!(answers.contains("Not understood: \"??[2J\"") && answers.contains("too long"), "{answers}");
    assert_eq!(answers.matches("a hosted game has no files").count(), 2);
}

#[cfg(unix)]
mod on_unix {
    use std::io::{BufRead, BufReader, Write};
    use std::process::{Child, Command, Stdio};

    use rustix::process::{Pid, Signal, kill_process};

    use super::*;
    use crate::support::PROGRAM;

    #[test]
    fn a_game_goes_from_lines_to_the_screen_and_back() {
        let home = Home::new();
        said(&home, &["--plain", "mastermind", "--mode", "classic", "--seed", "7"], "1122\n");
        let mut player = home.play(&["mastermind", "--mode", "classic"]);
        assert_eq!(player.sees("Guess 2 of 10").types("3344\r").sees("Guess 3 of 10").types("q").exit_code(), 0);
        assert!(said(&home, &["--plain"], "continue\n5312\n").contains("Cracked in 3"));
        assert_eq!(home.ask(&["stats"], 0)["records"][0]["played"], 1);
    }

    #[test]
    fn control_c_stops_long_work() {
        let home = Home::new();
        let mut player = home.play(&["--plain", "life", "--rule", "B2/S", "2o$o!"]);
        player.sees("Type help").types("go 1e9\r").sees("Working").types("\x03").sees("Stopped");
    }

    #[test]
    fn a_secret_is_not_echoed() {
        let home = Home::new();
        let mut player = home.play(&["--plain", "mastermind", "--mode", "two-player"]);
        player.sees("Type help").types("3456\r").sees("type ready").types("row 77\r").sees("row 77");
        assert!(!player.text().contains("3456"));
    }

    /// With its first answer read, and its input still open.
    fn waiting(home: &Home) -> Child {
        let mut command = Command::new(PROGRAM);
        command.args(["--plain", "lights", "--daily"]).env("PEGBOARD_HOME", home.path());
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        child.stdin.as_mut().unwrap().write_all(b"1 1\n").unwrap();
        let mut lines = BufReader::new(child.stdout.as_mut().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().contains("Moves 1")));
        child
    }

    #[test]
    fn a_signal_or_a_closed_pipe_ends_it_with_nothing_lost() {
        for signal in [Some(Signal::TERM), Some(Signal::HUP), None] {
            let home = Home::new();
            let mut child = waiting(&home);
            let _open_input = child.stdin.take();
            match signal {
                Some(signal) => kill_process(Pid::from_child(&child), signal).unwrap(),
                None => drop(child.stdout.take()),
            }
            assert_eq!(child.wait().unwrap().code(), Some(0));
            assert!(said(&home, &["--plain", "lights"], "").contains("Moves 1"));
        }
    }
}

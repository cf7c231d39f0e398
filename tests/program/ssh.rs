//! The hosting recipes of `docs/ssh.md`, played through a private `sshd` on loopback.
//!
//! Their commands and files are taken from the page. Only the folders and the account are swapped for the test's own.

use std::fs;
use std::net::{TcpListener, TcpStream};
use std::os::unix::fs::PermissionsExt;
use std::process::{Child, Command};
use std::thread;
use std::time::Duration;

use tempfile::TempDir;

use crate::support::{PROGRAM, Player};

const RECIPE: &str = include_str!("../../docs/ssh.md");

struct Host {
    folder: TempDir,
    user: String,
    port: u16,
    server: Option<Child>,
}

impl Host {
    /// Follows the recipe up to starting the server.
    fn install(keys: &[&str]) -> Self {
        let user = String::from_utf8(Command::new("id").arg("-un").output().unwrap().stdout).unwrap().trim().to_owned();
        let host = Self { folder: TempDir::new().unwrap(), user, port: 0, server: None };
        host.run("mkdir -p usr/local/bin; ssh-keygen -q -t ed25519 -N '' -f host");
        host.run(
            &host
                .block("sudo install")
                .lines()
                .filter(|line| !line.starts_with("useradd"))
                .collect::<Vec<_>>()
                .join("\n"),
        );
        for key in keys {
            host.run(&format!(
                "ssh-keygen -q -t ed25519 -N '' -f {key}; cat {key}.pub >> etc/pegboard/authorized_keys"
            ));
        }
        host
    }

    /// The recipe's block of code that begins with `start`.
    fn block(&self, start: &str) -> String {
        let lines = RECIPE.lines().map(str::trim).skip_while(|line| !line.starts_with(start));
        let block: String = lines.take_while(|line| *line != "```").flat_map(|line| [line, "\n"]).collect();
        assert!(!block.is_empty(), "the recipe has no block that begins with {start}");
        let moved =
            |text: String, folder: &str| text.replace(folder, &format!("{}{folder}", self.folder.path().display()));
        let block = ["/usr/local/bin", "/var/lib", "/etc/pegboard"].into_iter().fold(block, moved);
        let block = block
            .replace("sudo -u play ", "")
            .replace("sudo ", "")
            .replace("~/.cargo/bin/pegboard", &format!("'{PROGRAM}'"));
        block.replace("User play", &format!("User {}", self.user)).replace("-o play", &format!("-o {}", self.user))
    }

    fn run(&self, script: &str) -> String {
        let output = Command::new("sh").args(["-ec", script]).current_dir(self.folder.path()).output().unwrap();
        assert!(output.status.success(), "{script}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    fn serve(&mut self, rules: &str) {
        self.stop();
        self.port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let (here, port) = (self.folder.path().display(), self.port);
        let config = format!(
            "ListenAddress 127.0.0.1:{port}\nHostKey {here}/host\nPidFile none\nStrictModes no\nUsePAM yes\n{rules}"
        );
        fs::write(self.folder.path().join("config"), config).unwrap();
        self.server =
            Some(Command::new("/usr/sbin/sshd").args(["-D", "-f", &format!("{here}/config")]).spawn().unwrap());
        let mut tries = (0..200).inspect(|_| thread::sleep(Duration::from_millis(50)));
        assert!(tries.any(|_| TcpStream::connect(("127.0.0.1", port)).is_ok()), "sshd did not start");
    }

    fn stop(&mut self) {
        if let Some(mut server) = self.server.take() {
            let _ = server.kill();
            let _ = server.wait();
        }
    }

    fn log_in_on(&self, terminal: &str, key: &str, command: &str) -> Player {
        let here = self.folder.path().display();
        let options = format!(
            "-F none -t -p {} -i {here}/{key} -o IdentitiesOnly=yes -o UserKnownHostsFile={here}/known \
             -o StrictHostKeyChecking=no -o SendEnv=LANG -o LogLevel=ERROR {}@127.0.0.1 {command}",
            self.port, self.user
        );
        Player::start("ssh", &options.split_whitespace().collect::<Vec<_>>(), &[("TERM", terminal)])
    }

    fn log_in(&self, key: &str, command: &str) -> Player {
        self.log_in_on("xterm-256color", key, command)
    }

    fn has_a_save(&self) -> bool {
        !self.run("find var/lib/pegboard -path '*/saves/*.toml'").is_empty()
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        self.stop();
    }
}

#[test]
#[ignore = "needs OpenSSH's server and client"]
fn two_keys_join_the_club_and_play_a_match_across_a_dropped_connection() {
    let mut host = Host::install(&["first", "second"]);
    host.serve(&host.block("Match User"));
    let (mut north, mut south) = (host.log_in("first", ""), host.log_in("second", "echo a command"));
    south.sees("Your name").types("south\r").sees("Welcome to the club").types("\x1a").sees("cannot be suspended");
    north.sees("Your name").types("ann\r").sees("Welcome to the club");
    assert!(host.run(&host.block("sudo -u play")).contains("ann is now Anne"));

    north.types("kkk\rn").sees("south").types("\r1234\r").sees("Waiting for south");
    south.sees("Anne invites you").types("kkk\r\r6655\r1111\r");
    north.sees("south: 1 guess");
    drop(south);
    north.types("6655\r").sees("Cracked in 1");
    let mut by_ear = host.log_in_on("dumb", "second", "");
    by_ear.sees("your move").types("club 1\r").sees("Anne: 1 guess").types("1234\r").sees("Anne wins");
    north.sees("Anne wins").types("q");
    assert_eq!(north.exit_code(), 0);
}

#[test]
#[ignore = "needs OpenSSH's server and client"]
fn the_login_script_keeps_a_game_for_each_key_and_the_club_finds_it() {
    let mut host = Host::install(&["first", "second"]);
    let script = host.folder.path().join("usr/local/bin/pegboard-login");
    fs::write(&script, host.block("#!/bin/sh")).unwrap();
    fs::set_permissions(&script, PermissionsExt::from_mode(0o755)).unwrap();
    let rules = host.block("Match User");
    let force_command = rules.lines().find(|line| line.starts_with("ForceCommand")).unwrap();
    host.serve(&rules.replace(force_command, &format!("ForceCommand {}", script.display())));

    let mut first = host.log_in("first", "");
    first.sees("Lights Out").types("j\r").sees("Pop 0").types("\r").sees("Pop 1");
    drop(first);
    let mut second = host.log_in("second", "echo a command");
    second.sees("Lights Out").waits_until("the first player's save", |_| host.has_a_save());
    second.types("j\r").sees("Pop 0").types("\x1a").sees("cannot be suspended").types("q");
    assert_eq!(second.exit_code(), 0);

    host.serve(&rules);
    host.log_in("first", "").sees("Your name").types("Ann\r").sees("Lights Out").types("j\r").sees("Pop 1");
}

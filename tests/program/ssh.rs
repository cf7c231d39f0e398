//! The hosting recipe of `docs/ssh.md`, played through a private `sshd` on loopback.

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
    server: Child,
}

/// The recipe's block of code that begins with `start`.
fn block(start: &str) -> String {
    let lines = RECIPE.lines().map(str::trim).skip_while(|line| !line.starts_with(start));
    lines.take_while(|line| *line != "```").flat_map(|line| [line, "\n"]).collect()
}

impl Host {
    fn start(keys: &[&str]) -> Self {
        let folder = TempDir::new().unwrap();
        let here = folder.path().to_str().unwrap();
        let user = String::from_utf8(Command::new("id").arg("-un").output().unwrap().stdout).unwrap().trim().to_owned();
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        for name in keys.iter().chain(&["host"]) {
            let made = Command::new("ssh-keygen")
                .args(["-q", "-t", "ed25519", "-N", "", "-f", name])
                .current_dir(here)
                .status();
            assert!(made.unwrap().success());
        }
        let public: String =
            keys.iter().map(|name| fs::read_to_string(format!("{here}/{name}.pub")).unwrap()).collect();
        let login = block("#!/bin/sh")
            .replace("/var/lib/pegboard", &format!("{here}/players"))
            .replace("/usr/local/bin/pegboard", &format!("'{PROGRAM}'"));
        let rules = block("Match User")
            .replace("User play", &format!("User {user}"))
            .replace("/etc/pegboard", here)
            .replace("/usr/local/bin", here);
        let config = format!(
            "ListenAddress 127.0.0.1:{port}\nHostKey {here}/host\nPidFile none\nStrictModes no\nUsePAM yes\n{rules}"
        );
        for (name, text) in [("authorized_keys", public), ("pegboard-login", login), ("config", config)] {
            fs::write(folder.path().join(name), text).unwrap();
        }
        fs::set_permissions(folder.path().join("pegboard-login"), PermissionsExt::from_mode(0o755)).unwrap();
        let server = Command::new("/usr/sbin/sshd").args(["-D", "-f", &format!("{here}/config")]).spawn().unwrap();
        let host = Self { folder, user, port, server };
        let mut tries = (0..200).inspect(|_| thread::sleep(Duration::from_millis(50)));
        assert!(tries.any(|_| TcpStream::connect(("127.0.0.1", port)).is_ok()), "sshd did not start");
        host
    }

    fn log_in(&self, key: &str, command: &str) -> Player {
        let here = self.folder.path().display();
        let options = format!(
            "-F none -t -p {} -i {here}/{key} -o IdentitiesOnly=yes -o UserKnownHostsFile={here}/known \
             -o StrictHostKeyChecking=no -o SendEnv=LANG -o LogLevel=ERROR {}@127.0.0.1 {command}",
            self.port, self.user
        );
        Player::start("ssh", &options.split_whitespace().collect::<Vec<_>>(), &[])
    }

    fn has_a_save(&self) -> bool {
        let players = fs::read_dir(self.folder.path().join("players")).unwrap();
        let mut saves = players.flat_map(|player| fs::read_dir(player.unwrap().path().join("saves"))).flatten();
        saves.any(|save| !save.unwrap().file_name().to_string_lossy().starts_with('.'))
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        let _ = self.server.kill();
        let _ = self.server.wait();
    }
}

#[test]
#[ignore = "needs OpenSSH's server and client"]
fn each_key_has_its_own_game_and_a_dropped_connection_keeps_it() {
    let host = Host::start(&["first", "second"]);
    let mut first = host.log_in("first", "");
    first.sees("Lights Out").types("j\r").sees("Pop 0").types("\r").sees("Pop 1");
    drop(first);

    let mut second = host.log_in("second", "echo a command");
    second.sees("Lights Out").waits_until("the first player's save", |_| host.has_a_save());
    second.types("j\r").sees("Pop 0").types("\x1a").sees("cannot be suspended").types("q");
    assert_eq!(second.exit_code(), 0);

    host.log_in("first", "").sees("Lights Out").types("j\r").sees("Pop 1");
}

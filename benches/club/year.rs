//! Fills a club with members and a year of their results.

use std::path::Path;
use std::process::Command;

use rusqlite::Connection;
use sha2::{Digest, Sha256};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_pegboard");
pub const MEMBERS: u32 = 10_000;

pub fn name(member: u32) -> String {
    format!("m{member:05}")
}

/// As sshd lists it.
pub fn key(member: u32) -> String {
    format!("publickey ssh-ed25519 {member}")
}

/// The first `logins` members have not played today.
pub fn fill(club: &Path, logins: u32) -> Connection {
    let mut founder = Command::new(PROGRAM);
    founder.args(["--plain", "--player", "founder", "--club"]).arg(club).env("PEGBOARD_HOME", club.join("founder"));
    assert!(founder.output().unwrap().status.success());
    let database = Connection::open(club.join("club.sqlite")).unwrap();
    let index: String = database
        .query_one("SELECT sql FROM sqlite_schema WHERE name = 'results_in_order'", [], |row| row.get(0))
        .unwrap();
    database
        .execute_batch("PRAGMA journal_mode = OFF; BEGIN; DELETE FROM members; DROP INDEX results_in_order")
        .unwrap();
    for member in 1..=MEMBERS {
        let hash: String = Sha256::digest(key(member))[..16].iter().map(|byte| format!("{byte:02x}")).collect();
        database
            .execute("INSERT INTO members VALUES (?1, ?2, ?3, ?3)", (member, format!("key {hash}"), name(member)))
            .unwrap();
    }
    let results = format!(
        "WITH RECURSIVE ago(days) AS (VALUES (364) UNION ALL SELECT days - 1 FROM ago WHERE days > 0),
            dates AS MATERIALIZED (SELECT days, date('now', 'localtime', -days || ' days') AS date FROM ago),
            games(game) AS (VALUES ('life'), ('lights'), ('mastermind'))
        INSERT INTO results SELECT id, date, game, 3 + (id * 7 + days) % 8, 0, 0, 3 + (id * 7 + days) % 8
        FROM members CROSS JOIN dates CROSS JOIN games WHERE days > 0 OR id > {logins};
        INSERT INTO months SELECT member, substr(date, 1, 7), sum(2 + (moves <= 4)) FROM results GROUP BY 1, 2;
        {index}; COMMIT; PRAGMA journal_mode = WAL"
    );
    database.execute_batch(&results).unwrap();
    database
}

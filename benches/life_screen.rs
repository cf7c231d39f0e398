//! How long the Life screen takes from a key to a finished frame, at every zoom, and how fast files are read.
//!
//! The real program runs on a 200×60 pseudo-terminal. Each zoom key repaints the whole plane, and the time runs until
//! the last byte of that has arrived.

use std::collections::BTreeMap;
use std::io::{Read, Write};
use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use std::{fs, thread};

use pegboard::engine::life::Pattern;
use portable_pty::{CommandBuilder, PtySize, native_pty_system};
use rand::rngs::ChaCha8Rng;
use rand::{Rng, SeedableRng};

const GALAXY: &str = "/usr/share/golly/Patterns/HashLife/metapixel-galaxy.mc.gz";
const SWEEPS: usize = 8;
/// From cells three rows high to 2,048 cells a column.
const ZOOM_STEPS: usize = 14;
const QUIET: Duration = Duration::from_millis(40);
const QUERY: &[u8] = b"\x1b[5n";

fn soup(side: usize, rule: &str) -> String {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let mut text = format!("x = {side}, y = {side}, rule = {rule}\n");
    for _ in 0..side {
        let row: Vec<_> = (0..side).map(|_| if random.next_u32() & 1 == 1 { 'o' } else { 'b' }).collect();
        for run in row.chunk_by(|a, b| a == b) {
            if run.len() > 1 {
                text += &run.len().to_string();
            }
            text.push(run[0]);
        }
        text.push_str("$\n");
    }
    text + "!\n"
}

struct Terminal {
    keyboard: Box<dyn Write + Send>,
    arriving: Receiver<(Instant, Vec<u8>)>,
}

impl Terminal {
    /// The time until the output stopped for `quiet`, if there was any.
    fn press(&mut self, keys: &str, quiet: Duration) -> Option<Duration> {
        let (start, mut end) = (Instant::now(), None);
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        let mut bytes = Vec::new();
        while let Ok((time, more)) = self.arriving.recv_timeout(quiet) {
            end = Some(time);
            // A query can be split between two reads, and the program holds back its frames until it is answered.
            bytes.drain(..bytes.len().saturating_sub(QUERY.len() - 1));
            bytes.extend(more);
            for _ in memchr::memmem::find_iter(&bytes, QUERY) {
                self.keyboard.write_all(b"\x1b[0n").unwrap();
            }
        }
        end.map(|end| end.saturating_duration_since(start))
    }
}

/// The times of the frames at each zoom, from the nearest zoom and the shortest time.
fn frames(pattern: &Path, first_keys: &str, home: &Path) -> Vec<Vec<Duration>> {
    let pair = native_pty_system().openpty(PtySize { rows: 60, cols: 200, ..PtySize::default() }).unwrap();
    let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_pegboard"));
    command.args(["life".as_ref(), pattern.as_os_str()]);
    command.env_clear();
    command.env("PEGBOARD_HOME", home);
    command.env("TERM", "xterm-256color");
    command.env("LANG", "C.UTF-8");
    let mut child = pair.slave.spawn_command(command).unwrap();
    let (mut screen, (sender, arriving)) = (pair.master.try_clone_reader().unwrap(), mpsc::channel());
    thread::spawn(move || {
        let mut bytes = vec![0; 1 << 16];
        while matches!(screen.read(&mut bytes), Ok(n @ 1..) if sender.send((Instant::now(), bytes[..n].to_vec())).is_ok())
        {
        }
    });
    let mut terminal = Terminal { keyboard: pair.master.take_writer().unwrap(), arriving };
    // A step brings newborn cells, and so two colours. The waits let the saves finish.
    for keys in ["", &"+".repeat(2 * ZOOM_STEPS), first_keys, "."] {
        terminal.press(keys, Duration::from_secs(2));
    }
    let mut times = BTreeMap::<usize, Vec<Duration>>::new();
    for _ in 0..SWEEPS {
        let (out, back) = ((1..=ZOOM_STEPS).map(|zoom| (zoom, "-")), (0..ZOOM_STEPS).rev().map(|zoom| (zoom, "+")));
        for (zoom, key) in out.chain(back) {
            times.entry(zoom).or_default().extend(terminal.press(key, QUIET));
        }
    }
    child.kill().unwrap();
    child.wait().unwrap();
    times.values_mut().for_each(|times| times.sort());
    times.into_values().collect()
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let mut files = Vec::new();
    for side in [1024, 4096] {
        let (text, path) = (soup(side, "B3/S23"), folder.path().join(format!("soup-{side}.rle")));
        let read = |_| {
            let start = Instant::now();
            Pattern::read(text.as_bytes()).unwrap();
            start.elapsed()
        };
        println!(
            "reading a {side}x{side} soup, {} kB of RLE: {:.1?}",
            text.len() / 1000,
            (0..9).map(read).min().unwrap()
        );
        fs::write(&path, text).unwrap();
        files.push((path, ""));
    }
    // Trails and the plot, many states on bits and on bytes, and a torus, which is drawn by its area.
    for (name, side, rule, first_keys) in [
        ("trails", 512, "B3/S23", "tGg500\r"),
        ("star-wars", 1024, "345/2/4", "g50\r"),
        ("history", 1024, "LifeHistory", "g50\r"),
        ("torus", 2048, "B3/S23:T2048,2048", ""),
    ] {
        let path = folder.path().join(format!("{name}-{side}.rle"));
        fs::write(&path, soup(side, rule)).unwrap();
        files.push((path, first_keys));
    }
    if Path::new(GALAXY).exists() {
        files.push((GALAXY.into(), ""));
    }
    println!("\nms from a key to its frame at 200x60, at zooms 6:1, 4:1, 2:1, 1:1, 1:2 and so on to 1:2048");
    for (number, (file, first_keys)) in files.iter().enumerate() {
        let times = frames(file, first_keys, &folder.path().join(number.to_string()));
        println!("{}", file.file_name().unwrap().display());
        for (label, half) in [("best", 0), ("median", 1)] {
            let figure = |times: &Vec<Duration>| format!("{:5.1}", times[times.len() * half / 2].as_secs_f64() * 1e3);
            println!("  {label:<8}{}", times.iter().map(figure).collect::<String>());
        }
    }
}

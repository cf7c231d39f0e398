//! How long Life's puzzles take to deal and to explain: `cargo bench --bench life_puzzles`.
//!
//! It times whole commands, start-up included. Explaining a puzzle deals it, and then finds every one of its tips.

mod command;

use anyhow::{Result, ensure};
use jiff::ToSpan;
use jiff::civil::date;

use command::timed;

const SEEDS: usize = 1000;
const WEEKS: usize = 150;

fn main() -> Result<()> {
    println!("Milliseconds     deal: median      99%  slowest   with all tips: median  slowest");
    for grade in 1..=3 {
        report(&format!("grade {grade}"), (0..SEEDS).map(|seed| format!("--grade {grade} --seed {seed}")))?;
    }
    for first in date(2026, 1, 5).series(1.day()).take(7) {
        report(
            &first.strftime("%A").to_string(),
            first.series(1.week()).take(WEEKS).map(|day| format!("--date {day}")),
        )?;
    }
    Ok(())
}

fn report(name: &str, all_flags: impl Iterator<Item = String>) -> Result<()> {
    let (mut deals, mut explanations) = (Vec::new(), Vec::new());
    for flags in all_flags {
        deals.push(timed(&format!("life puzzle {flags}"))?.1);
        let (puzzle, time) = timed(&format!("life puzzle {flags} --explain"))?;
        ensure!(puzzle["par"] == puzzle["steps"].as_array().map_or(0, Vec::len), "the tips do not solve {flags}");
        explanations.push(time);
    }
    let ([median, most, slowest], [median_tips, _, slowest_tips]) = (spread(deals), spread(explanations));
    println!("{name:<20} {median:>8.1} {most:>8.1} {slowest:>8.1} {median_tips:>23.1} {slowest_tips:>8.1}");
    Ok(())
}

/// The median, the 99th percentile and the largest.
fn spread(mut times: Vec<f64>) -> [f64; 3] {
    times.sort_by(f64::total_cmp);
    [50, 99, 100].map(|percent| times[(times.len() - 1) * percent / 100])
}

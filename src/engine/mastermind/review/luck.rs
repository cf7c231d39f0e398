//! How kind a reply was, beside the others that the same guess could have got.

use std::cmp::Ordering;

use crate::engine::mastermind::{Clue, Feedback, Split};

/// The luck of a game before its first reply.
pub const EVEN: f64 = 50.0;

/// What it is worth to halve the codes left.
const POINTS_PER_BIT: f64 = 10.0;
/// What a win is worth over one code left. It saves a guess, and a guess gains about three bits.
const POINTS_PER_WIN: f64 = 3.0 * POINTS_PER_BIT;

fn points(played: &Split, feedback: Feedback) -> f64 {
    let wins = Clue { guess: played.guess, feedback }.wins();
    if wins { POINTS_PER_WIN } else { -POINTS_PER_BIT * (played.left_after(feedback) as f64).log2() }
}

/// The mean of `value` over the candidates, each with the points of its reply.
fn mean(played: &Split, value: impl Fn(f64) -> f64) -> f64 {
    let sum: f64 = played.parts.iter().map(|&(reply, size)| size as f64 * value(points(played, reply))).sum();
    sum / played.candidates() as f64
}

/// The percentile of this reply.
pub fn of_reply(played: &Split, reply: Feedback) -> u8 {
    let actual = points(played, reply);
    let beaten = |other: f64| match other.partial_cmp(&actual) {
        Some(Ordering::Less) => 100.0,
        Some(Ordering::Greater) => 0.0,
        _ => 50.0,
    };
    mean(played, beaten).round() as u8
}

/// The luck of a game after one more reply. Its mean over the candidates is `before`, so no way of playing, and no
/// length of game, can move it on average.
pub fn after(before: f64, played: &Split, reply: Feedback) -> f64 {
    let luck = |base: f64, points: f64| (base + points).clamp(0.0, 100.0);
    // The ends of the scale cut some replies short, so the base that keeps the mean is found by bisection.
    let (mut low, mut high) = (-POINTS_PER_WIN, 100.0 + POINTS_PER_BIT * (played.candidates() as f64).log2());
    for _ in 0..40 {
        let base = low.midpoint(high);
        if mean(played, |points| luck(base, points)) < before {
            low = base;
        } else {
            high = base;
        }
    }
    luck(high, points(played, reply))
}

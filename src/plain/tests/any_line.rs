//! Random lines in every place.

use std::rc::Rc;

use super::Listener;
use crate::engine::Limits;
use crate::engine::dice::Dice;
use crate::plain::place::keyword;
use crate::profile::opening::Launch;

const ROUTES: &str = "today; learn; statistics; settings; mastermind classic; mastermind bulls; mastermind puzzle; \
    mastermind devious; mastermind computer; mastermind two; mastermind lessons 1; mastermind lessons 33; lights free; \
    lights levels; lights variants; lights editor; lights lessons 31; life open glider; life puzzle; life lessons 1; \
    life lessons 26; challenge; challenge secret; 1KBZ-CF8K-JFKS; 1E7R-ADMD-4GD5";

const ARGUMENTS: &str = "|||||1|2|3|0|-1|99|1 1|2 3|3 2|0 0|1 2 2 1|1122|3456|0123|123|1 0|4 0|9 9|1 in 2|in|yes|no|on|next|\
    glider|block at 3 3 turn|1 1 to 5 5|99999999999999999999|2147483648 1|yesterday|0000-01-01|010/111/010|//|\u{1b}[2J|\
    ★⠿|۲ ۳|é|a and b|_|,|.|1E7R-ADMD-4GD5|pegboard play 1";

pub fn type_something(listener: &mut Listener, dice: &mut Dice) {
    let (usages, arguments) = (listener.dialogue.places.last().unwrap().usages(), Vec::from_iter(ARGUMENTS.split('|')));
    let mut words = Vec::from_iter(usages.iter().map(|(usage, _)| keyword(usage)));
    // These can run for thousands of generations.
    words.retain(|word| !["census", "identify", "go", "step", "soup", "search"].contains(word));
    words.extend(["", "", "", "", "", "", "", "board", "help", "repeat"]);
    words.extend((dice.below(8) == 0).then_some("back"));
    let line = format!("{} {}", words[dice.below(words.len())], arguments[dice.below(arguments.len())]);
    listener.world.stops_work.set(dice.below(20) == 0);
    listener.types(&line);
}

#[test]
fn no_line_breaks_any_place() {
    let rounds: u64 = std::env::var("PEGBOARD_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap());
    for (route, seed) in (0..rounds).flat_map(|_| ROUTES.split(';')).zip(0..) {
        let (mut dice, limits) = (Dice::seeded(seed), if seed % 2 == 0 { Limits::HOSTED } else { Limits::LOCAL });
        let mut listener = Listener::in_world(Rc::default(), Launch::Home, limits, seed);
        assert!(!listener.types(route.trim()).contains("Not understood"), "{}", listener.transcript);
        (0..120).for_each(|_| type_something(&mut listener, &mut dice));
        assert!(listener.dialogue.places.len() < 8, "{}", listener.transcript);
    }
}

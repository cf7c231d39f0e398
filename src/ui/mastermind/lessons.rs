//! The pages of help. Their example rows are scored by the engine.

use ratatui::text::{Line, Span};

use super::pegs::{Cell, Look};
use crate::engine::mastermind::Rules;
use crate::ui::Context;
use crate::ui::screen::Page;

/// A line `=SECRET GUESS ...` is drawn as rows of pegs, and one that starts with `#` is a heading.
const LESSONS: [(&str, &str); 6] = [
    (
        "Rules",
        "A code of coloured pegs is hidden. Find it before your guesses run out. Each guess gets a reply:

• a black peg for each peg of the right colour in the right place,
• a white peg for each other peg of a right colour, in the wrong place.

=3542 3215 6611 3542

The black pegs always come first, so a reply never says which of your pegs it means. All black wins.

In Bulls & Cows the code is four different digits. A bull is a black peg, and a cow is a white one.",
    ),
    (
        "Repeats",
        "A colour may appear more than once, unless repeats are off. Each peg of the secret is matched only once, and black \
         pegs are given out first.

=1123 1111 3333 2311 4141

Guessing 1111 finds both 1s in place, and the other two earn nothing. In 4141 one 1 is in place, and the other matches \
         the secret's first peg from the wrong slot.

With blanks on, the blank is simply one more colour.",
    ),
    (
        "Strategy",
        "• Open with two pairs, such as 1122. No classic opening has a smaller worst case.
• Then guess codes that fit every reply so far. Ask: if this were the secret, would each earlier row have got the reply \
         that it did?
• Find the colours first and their places later. Black and white together count the right colours.
• An empty reply is good news: every colour in that row is out.
• A row of one colour counts that colour's copies exactly.

The coach does this bookkeeping with you, and the review after a game shows where a guess could have told you more.",
    ),
    (
        "Knuth",
        "In 1977 Donald Knuth showed that five guesses always break the classic code. His method averages 4.48.

• List the codes that fit every reply: 1,296 at the start.
• For each possible guess, group them by the reply that they would give. The largest group is its worst case.
• Play the guess with the smallest worst case. For 1122 it is 256; for 1234 it is 312.

# Why guess a code that cannot win?
It may tell the remaining codes apart better than any of them does. Knuth's method plays such a code in 794 of the 1,296 \
         games.",
    ),
    (
        "Modes",
        "• Classic: break the computer's code, under rules of your choice.
• Daily: one classic code for everyone each day. It counts once, and feeds your streak.
• Bulls & Cows: four different digits, and 0 may come first.
• Computer breaks: lock in a code and watch it reason, or keep the code in your head and type the replies.
• Two players: each sets a code for the other. Fewer guesses win, and failing is worse than any success.

A hint or the coach marks a game as helped: the win counts, but sets no best. Quitting keeps a game; dealing a new one \
         over it counts as a loss.",
    ),
    (
        "History",
        "Mastermind dates from 1970. Its inventor, Mordecai Meirowitz, worked in Israel as a postmaster and in \
         telecommunications, and its maker was the British firm Invicta Plastics. The version with five pegs and eight \
         colours also goes by Super Mastermind.

It grew out of the pencil game Bulls & Cows, also known as Moo. Perfect play breaks any of its 5,040 codes within seven \
         guesses, and takes a little over five on average.

If you have played Wordle, you know the idea: its green is a black peg and its yellow a white one. But Wordle says \
         which letter it means, and Mastermind does not.",
    ),
];

pub fn pages(cx: &Context) -> Vec<Page> {
    let look = Look::new(Rules::CLASSIC, cx);
    let lines = |line: &'static str| match line.split_at_checked(1) {
        Some(("=", codes)) => example(codes, look),
        Some(("#", heading)) => vec![Line::styled(heading.trim(), look.theme.accent())],
        _ => vec![line.into()],
    };
    LESSONS.into_iter().map(|(title, text)| Page { title, lines: text.lines().flat_map(lines).collect() }).collect()
}

fn example(codes: &str, look: Look) -> Vec<Line<'static>> {
    let codes: Vec<_> = codes.split(' ').filter_map(|code| look.rules.code(code).ok()).collect();
    let row = |(index, &code): (usize, _)| {
        let label = Span::styled(if index == 0 { "  secret  " } else { "  guess   " }, look.theme.muted());
        let mut line = Line::from([vec![label], look.spaced(codes[index].pegs().map(Cell::Peg)).spans].concat());
        if index > 0 {
            line.push_span("  ");
            line.extend(look.tray(codes[0].score(code), look.rules.pegs(), ""));
        }
        line
    };
    codes.iter().enumerate().map(row).collect()
}

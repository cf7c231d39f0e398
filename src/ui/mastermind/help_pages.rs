//! The pages of help. Their example rows are scored by the engine.

use ratatui::text::{Line, Span};

use super::pegs::{PegStyle, Socket};
use crate::engine::mastermind::{Mode, Rules, Setup};
use crate::ui::Context;
use crate::ui::screen::Page;

/// A line `=SECRET GUESS ...` is drawn as rows of pegs, and one that starts with `#` is a heading.
const PAGES: [(&str, &str); 5] = [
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

Tips and the coach do this with you, and the review after a game shows where a guess could have told you more.",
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
        "Learning",
        "• A tip says where to look, then why, then what follows, and writes that into your notes.
• The notes are a grid of colours by slots. Cross out what cannot be.
• The coach counts the codes that still fit, and weighs the row in your hand.
• The review gives each guess a verdict, tells skill from luck, and lets you retry any row as practice.
• Puzzles train the reasoning, and hard mode the habit of using every row.

A tip, a hint or the coach marks a game as helped: the win counts, but sets no best. Quitting keeps a game; dealing a \
         new one over it counts as a loss.",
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

const REPLIES: &str = "• a black peg for each peg of the right colour in the right place,
• a white peg for each other peg of a right colour, in the wrong place.

=3542 3215 6611 3542

The black pegs always come first, so a reply never says which pegs it means.";

const BULLS_AND_COWS: &str = "• a bull for each right digit in the right place,
• a cow for each right digit in the wrong place.

=3542 3215 6701 3542

A code is four different digits, and 0 may come first. A reply never says which digits it means.";

/// The rules of this mode.
pub fn how_to_play(Setup { mode, rules, .. }: Setup, cx: &Context) -> Page {
    let guesses = rules.guesses_allowed();
    let aim = match mode {
        Mode::Classic | Mode::Bulls | Mode::Lesson => format!("A code is hidden. Find it within {guesses} guesses."),
        Mode::Daily => format!(
            "Everyone has the same code today. Find it within {guesses} guesses. A day counts once and feeds your \
             streak; playing it again is practice."
        ),
        Mode::Puzzle => {
            "Somebody has made these guesses for you, and just one code fits them all. Work it out and type \
                         it in. A wrong answer is told which row it breaks."
                .into()
        }
        Mode::Devious => format!(
            "The codemaker has no code. It gives each guess the reply that keeps the most codes possible, and never \
             contradicts itself. Corner it within {guesses} guesses."
        ),
        Mode::Computer => {
            "The computer finds your code, and explains each guess. Lock a code in and watch, or keep it \
                           in your head and type each reply as two digits."
                .into()
        }
        Mode::TwoPlayer => "Each of you sets a code for the other, on one keyboard. Fewer guesses win, and failing is \
                            worse than any success."
            .into(),
    };
    let hard = if rules.is_hard() { " In hard mode, a guess must fit every reply so far." } else { "" };
    let (replies, shown) = if rules.is_bulls() { (BULLS_AND_COWS, rules) } else { (REPLIES, Rules::CLASSIC) };
    page("How to play", &format!("{aim}{hard}\n\nEach guess gets a reply:\n{replies}"), PegStyle::new(shown, cx))
}

pub fn pages(cx: &Context) -> Vec<Page> {
    PAGES.into_iter().map(|(title, text)| page(title, text, PegStyle::new(Rules::CLASSIC, cx))).collect()
}

fn page(title: &'static str, text: &str, look: PegStyle) -> Page {
    let lines = |line: &str| match line.split_at_checked(1) {
        Some(("=", codes)) => example(codes, look),
        Some(("#", heading)) => vec![Line::styled(heading.trim().to_owned(), look.theme.accent())],
        _ => vec![line.to_owned().into()],
    };
    Page { title, lines: text.lines().flat_map(lines).collect() }
}

fn example(codes: &str, look: PegStyle) -> Vec<Line<'static>> {
    let codes: Vec<_> = codes.split(' ').filter_map(|code| look.rules.code(code).ok()).collect();
    let row = |(index, &code): (usize, _)| {
        let label = Span::styled(if index == 0 { "  secret  " } else { "  guess   " }, look.theme.muted());
        let mut line = Line::from([vec![label], look.spaced(codes[index].pegs().map(Socket::Peg)).spans].concat());
        if index > 0 {
            line.push_span("  ");
            line.extend(look.tray(codes[0].score(code), look.rules.pegs(), ""));
        }
        line
    };
    codes.iter().enumerate().map(row).collect()
}

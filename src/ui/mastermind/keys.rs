//! The keys of the board, in every mode.

use crate::engine::mastermind::lesson::Goal;
use crate::engine::mastermind::{Mode, Rules, Setup};
use crate::ui::keys::Key::{Backspace, Char, Delete, Enter, Esc, Tab};
use crate::ui::keys::{Action, Binding, Direction};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BoardAction {
    Digit(u8),
    Move(Direction),
    Clear,
    Confirm,
    Fill,
    Tip,
    Notes,
    Mark,
    Hint,
    Coach,
    Repeat,
    Cross,
    Autoplay,
    Peek,
    Players,
    New,
    Review,
    Copy,
    Back,
}

impl Action for BoardAction {
    const TABLE: &str = "mastermind";
    const TITLE: &str = "Mastermind";
    const BINDINGS: &[Binding<Self>] = &[
        Binding::digits(Self::Digit, "place that peg; type a reply; in the notes, cross it out"),
        Binding::moves(Self::Move, "choose a slot, cycle its colour; move in the notes; choose a row"),
        Binding::new(Self::Clear, "clear", &[Backspace, Delete], "take a peg back; in the notes, clear the slot"),
        Binding::new(Self::Confirm, "confirm", &[Enter], "play the row; in the notes, keep only this colour"),
        Binding::new(Self::Fill, "fill", &[Char('f')], "fill the rest of the row with the last colour"),
        Binding::new(Self::Tip, "tip", &[Char('t')], "a tip: where to look, then why, then what follows"),
        Binding::new(Self::Notes, "notes", &[Char('m'), Tab], "go into your notes, or back to the row"),
        Binding::new(Self::Mark, "mark", &[Char(' ')], "in the notes: cross this colour out, or back in"),
        Binding::new(Self::Hint, "hint", &[Char('i')], "hint: a random code that fits every clue"),
        Binding::new(Self::Coach, "coach", &[Char('c')], "show or hide the coach"),
        Binding::new(Self::Repeat, "repeat", &[Char('r')], "repeat the previous row; a random secret"),
        Binding::new(
            Self::Cross,
            "cross-out",
            &[Char('x')],
            "then a digit: cross that colour out of every slot, or back in",
        ),
        Binding::new(Self::Autoplay, "autoplay", &[Char('a')], "let the computer play on by itself"),
        Binding::new(Self::Peek, "peek", &[Char('s')], "show or hide the secret that you are typing"),
        Binding::new(Self::Players, "players", &[Char('p')], "name the two players"),
        Binding::new(Self::New, "new", &[Char('n')], "a new game"),
        Binding::new(
            Self::Review,
            "review",
            &[Char('v')],
            "review the finished game; step through a puzzle's solution",
        ),
        Binding::new(Self::Copy, "copy", &[Char('y')], "copy the result: a challenge, unless it is a daily"),
        Binding::new(Self::Back, "back", &[Esc], "back to the menu; the game is kept"),
    ];
}

impl BoardAction {
    /// What the key does in this game, if anything.
    pub fn help_in(self, Setup { mode, rules, .. }: Setup, usual: &'static str) -> Option<&'static str> {
        let (is_computer, is_duel, is_puzzle) = (mode == Mode::Computer, mode == Mode::TwoPlayer, mode == Mode::Puzzle);
        Some(match self {
            Self::Autoplay if !is_computer => return None,
            Self::Peek | Self::Players if !is_duel => return None,
            Self::Tip | Self::Notes | Self::Mark | Self::Cross | Self::Hint | Self::Coach if is_computer => {
                return None;
            }
            Self::Hint | Self::Coach if is_puzzle => return None,
            Self::Fill if !rules.repeats() => return None,
            Self::Digit(_) if is_computer => "place a peg of your secret; type a reply",
            Self::Digit(_) => "place that peg; in the notes, cross it out",
            Self::Move(_) if is_computer => "choose a slot, cycle its colour; choose a row to explain or mend",
            Self::Move(_) => "choose a slot, cycle its colour; move in the notes",
            Self::Clear if is_computer => "take a peg or a digit back",
            Self::Confirm if is_computer => "lock the secret; the computer's next guess; send a reply",
            Self::Repeat if is_computer => "a random secret",
            Self::Repeat if !is_duel => "repeat the previous row",
            Self::Review if is_puzzle => "step through the solution, once it is over",
            Self::Review => "review the finished game",
            _ => usual,
        })
    }

    /// What the key does in a lesson with this goal, if anything.
    pub fn help_in_lesson(self, goal: &Goal, usual: &'static str) -> Option<&'static str> {
        let (is_scoring, has_notes) = (matches!(goal, Goal::Score { .. }), goal.code_in_view().is_none());
        Some(match self {
            Self::Digit(_) if is_scoring => "type the reply: blacks, then whites",
            Self::Clear if is_scoring => "take a digit back",
            Self::Move(_) | Self::Fill | Self::Repeat if is_scoring => return None,
            Self::Notes | Self::Mark | Self::Cross if !has_notes => return None,
            Self::Digit(_) if !has_notes => "place that peg",
            Self::Move(_) if !has_notes => "choose a slot, cycle its colour",
            Self::Clear if !has_notes => "take a peg back",
            Self::Confirm if !has_notes => "try it; then go on to the next lesson",
            Self::Review if *goal == Goal::Solve => "step through the solution, once it is found",
            Self::Review | Self::Copy => return None,
            Self::New => "start the lesson again",
            Self::Back => "go back; the lesson is kept",
            // For the other keys a lesson is like a puzzle.
            _ => return self.help_in(Setup::of(Mode::Puzzle, Rules::CLASSIC), usual),
        })
    }
}

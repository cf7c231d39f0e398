//! A game in which the computer guesses, and the player watches or replies.

use super::play::{Play, typed_reply};
use super::telling::still_fit;
use crate::engine::mastermind::session::{Command as Move, Phase};
use crate::engine::mastermind::{Feedback, Mode};
use crate::engine::text::{counted, listed};
use crate::plain::game::GamePlace;
use crate::plain::place::{Command, Done};
use crate::plain::voice::spelt;
use crate::plain::{Context, typed};

impl Play {
    pub(super) fn computer_commands(&self) -> Vec<Command<Self>> {
        let (is_watching, is_replying) = (self.phase() == Phase::Watching, self.phase() == Phase::Replying);
        let commands = [
            Command::new("next", "the computer's next guess", |play: &mut Self, _, cx| {
                play.let_computer_guess(cx)?;
                if play.is_over() { play.go_on(cx) } else { Ok(()) }
            })
            .only_if(is_watching),
            Command::new("auto", "all the rest of its guesses", |play: &mut Self, _, cx| {
                while !play.is_over() {
                    play.let_computer_guess(cx)?;
                }
                play.go_on(cx)
            })
            .only_if(is_watching),
            Command::new("mend ROW BLACKS WHITES", "change the reply that you gave to a row", Self::mend)
                .only_if(is_replying),
            Command::new("why, or why ROW", "why the computer chose its latest guess, or that one", Self::explain)
                .only_if(self.mode() == Mode::Computer && self.phase() != Phase::Setting),
        ];
        commands.into_iter().flatten().collect()
    }

    fn find_guess(&mut self, row: usize, cx: &mut Context) -> Done {
        let Some(search) = self.session().move_search(row) else { return Ok(()) };
        let found = search.run(&cx.begin_work())?;
        self.apply(Move::Take(found), cx)
    }

    /// If the search is stopped, [`Self::ask_for_reply`] says how to take it up again.
    pub(super) fn prepare_computer_guess(&mut self, cx: &mut Context) {
        if self.phase() == Phase::Replying {
            let _ = self.find_guess(self.session().clues().len(), cx);
        }
    }

    fn let_computer_guess(&mut self, cx: &mut Context) -> Done {
        self.find_guess(self.session().clues().len(), cx)?;
        self.apply(Move::PlayComputerMove, cx)
    }

    pub(super) fn ask_for_reply(&self, cx: &mut Context) {
        let (session, [black, white]) = (self.session(), self.rules().reply_names());
        let row = session.clues().len();
        let mend = "Type mend, the row, and its right reply.";
        cx.say(match (session.suspects(), session.computer_move(row)) {
            (Some([]), _) => format!("No code fits these replies. More than one row is wrong. {mend}"),
            (Some(rows), _) => {
                format!(
                    "No code fits these replies. The slip could be in row {}. {mend}",
                    listed(rows.iter().map(|row| row + 1), "or")
                )
            }
            (None, Some(chosen)) => {
                let opening = if row == 0 { "Think of a code. " } else { "" };
                format!("{opening}The computer guesses {}. How many {black}s and {white}s?", spelt(chosen.guess()))
            }
            (None, None) => "The computer has not chosen its guess. An empty line lets it think again.".into(),
        });
    }

    pub(super) fn reply(&mut self, reply: Feedback, cx: &mut Context) -> Done {
        if self.session().suspects().is_some() {
            return Err("no code fits the replies so far. Type mend, a row, and its right reply".into());
        }
        self.apply(Move::Reply(reply), cx)?;
        self.go_on(cx)
    }

    fn mend(&mut self, typed: &str, cx: &mut Context) -> Done {
        let (row, reply) = typed::split_command(typed.trim_start_matches("row "));
        let row = typed::index(row.trim_end_matches([',', ':']), self.session().clues().len(), "row")?;
        let reply = typed_reply(reply).ok_or("after the row, give its reply as two numbers, as in mend 2 1 0")?;
        self.game.apply(Move::Mend(row, reply), &cx.limits, &mut cx.profile)?;
        cx.say(self.row(row));
        self.go_on(cx)
    }

    fn explain(&mut self, typed: &str, cx: &mut Context) -> Done {
        let rows = self.session().clues().len() + usize::from(self.phase() == Phase::Replying);
        let row = typed::index(&if typed.is_empty() { rows.to_string() } else { typed.into() }, rows, "row")?;
        self.find_guess(row, cx)?;
        let chosen = self.session().computer_move(row).ok_or("the computer has no guess there")?;
        let (guess, worst) = (spelt(chosen.guess()), counted(chosen.worst_case(), "code", "codes"));
        cx.say(format!("Before row {}, {}. {guess} leaves {worst} at worst.", row + 1, still_fit(chosen.candidates())));
        if !chosen.split.can_win() {
            cx.say(format!("It cannot be the secret, but {}.", chosen.merit(self.session().setup().strategy)));
        }
        cx.say_all((!chosen.is_exact()).then_some("It was chosen from a sample."));
        Ok(())
    }
}

//! A game whose secret stays in the player's head, so that its replies can be wrong.

use super::{Clue, ClueError, Code, Feedback, Rules, Status};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TypedReplies {
    rules: Rules,
    clues: Vec<Clue>,
    suspects: Option<Vec<usize>>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReplyError {
    #[error("no guess is waiting for a reply")]
    NotAsked,
    #[error(transparent)]
    Clue(#[from] ClueError),
}

impl TypedReplies {
    pub fn new(rules: Rules) -> Self {
        Self { rules, clues: Vec::new(), suspects: None }
    }

    pub fn clues(&self) -> &[Clue] {
        &self.clues
    }

    /// If the replies contradict each other, the index of each row that could be the one mistake.
    pub fn suspects(&self) -> Option<&[usize]> {
        self.suspects.as_deref()
    }

    /// A game with a contradiction goes on until that is mended.
    pub fn status(&self) -> Status {
        if self.suspects.is_some() { Status::Playing } else { Status::after(self.rules, &self.clues) }
    }

    /// Adds a row. It may contradict the earlier ones.
    pub fn reply(&mut self, guess: Code, feedback: Feedback) -> Result<(), ReplyError> {
        if Status::after(self.rules, &self.clues) != Status::Playing {
            return Err(ReplyError::NotAsked);
        }
        self.clues.push(self.rules.clue_of(guess, feedback)?);
        self.check();
        Ok(())
    }

    /// Changes the reply of a row. Later rows stay, as their replies still hold, unless this one now wins.
    pub fn mend(&mut self, row: usize, feedback: Feedback) -> Result<(), ReplyError> {
        let clue = self.clues.get_mut(row).ok_or(ReplyError::NotAsked)?;
        *clue = self.rules.clue_of(clue.guess, feedback)?;
        if clue.wins() {
            self.clues.truncate(row + 1);
        }
        self.check();
        Ok(())
    }

    fn check(&mut self) {
        self.suspects = (!self.rules.any_fits(&self.clues)).then(|| self.rules.suspects(&self.clues));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn replies(clues: &str) -> TypedReplies {
        let mut replies = TypedReplies::new(Rules::CLASSIC);
        for clue in clues.split(' ').map(|text| Rules::CLASSIC.clue(text).unwrap()) {
            replies.reply(clue.guess, clue.feedback).unwrap();
        }
        replies
    }

    #[test]
    fn a_win_that_contradicts_an_earlier_row_waits_to_be_mended() {
        let mut replies = replies("1122=0,0 3456=0,2 1344=4,0");
        assert_eq!((replies.status(), replies.suspects()), (Status::Playing, Some(&[0, 2][..])));
        replies.mend(0, Feedback { black: 1, white: 0 }).unwrap();
        assert_eq!((replies.status(), replies.suspects(), replies.clues().len()), (Status::Won, None, 3));
    }

    #[test]
    fn mending_a_row_into_a_win_ends_the_game_there() {
        let mut replies = replies("1122=0,0 3345=1,1");
        replies.mend(0, Feedback { black: 4, white: 0 }).unwrap();
        assert_eq!((replies.status(), replies.clues().len()), (Status::Won, 1));
    }

    #[test]
    fn a_refused_reply_changes_nothing() {
        let mut mended = replies("1122=0,0");
        assert_eq!(mended.mend(0, Feedback { black: 3, white: 1 }), Err(ClueError::LoneWhite.into()));
        assert_eq!(mended.mend(1, Feedback { black: 0, white: 0 }), Err(ReplyError::NotAsked));
        assert_eq!(mended, replies("1122=0,0"));
    }
}

//! The game of the day.

use jiff::civil::Date;

use super::{Game, Rules};
use crate::engine::dice::Dice;

/// The same game for everyone on this date, in every release.
pub fn game(date: Date) -> Game {
    Game::dealt_by(Rules::CLASSIC, &mut Dice::daily("mastermind", date))
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;

    #[test]
    fn each_date_has_its_code_for_ever() {
        let dates = [date(1970, 1, 1), date(2026, 3, 1), date(2026, 3, 2), date(2028, 2, 29), date(2100, 12, 31)];
        assert_eq!(dates.map(|date| super::game(date).secret().to_string()), ["3535", "3256", "4636", "6236", "3552"]);
    }
}

//! The results of daily puzzles, and the tables that they make.

use jiff::civil::Date;
use rusqlite::{Connection, OptionalExtension, ToSql};

use super::ClubError;
use crate::engine::GameName;
use crate::engine::club::Name;
use crate::engine::club::tables::{DailyResult, Points, Row, Score, Table, Tables};

fn month_of(date: Date) -> String {
    date.strftime("%Y-%m").to_string()
}

pub fn has(club: &Connection, member: i64, result: &DailyResult) -> Result<bool, ClubError> {
    let mut query = club.prepare_cached("SELECT 1 FROM results WHERE member = ? AND date = ? AND game = ?")?;
    Ok(query.exists((member, result.date.to_string(), result.game.name()))?)
}

/// Does nothing if the member has a result for that puzzle.
pub fn add(club: &Connection, member: i64, result: &DailyResult) -> Result<(), ClubError> {
    let &DailyResult { game, date, score } = result;
    let values = (member, date.to_string(), game.name(), score.moves, score.is_helped, score.is_late, score.order());
    let added = club
        .prepare_cached("INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING")?
        .execute(values)?;
    if added > 0 && !score.is_late {
        let mut sum = club.prepare_cached(
            "INSERT INTO months (member, month, points) VALUES (?, ?, ?)
            ON CONFLICT DO UPDATE SET points = points + excluded.points",
        )?;
        sum.execute((member, month_of(date), result.points().0))?;
    }
    Ok(())
}

/// Each has its best rows, up to `most`, and that of the member `own`.
pub fn tables(club: &Connection, date: Date, own: Option<i64>, most: u32) -> Result<Tables, ClubError> {
    let reader = TableReader { club, own, most };
    let day = |game: GameName| {
        reader.read(
            "results",
            "date = :date AND game = :game",
            &[(":date", &date.to_string()), (":game", &game.name())],
            |row| Ok(Score { moves: row.get("moves")?, is_helped: row.get("helped")?, is_late: row.get("late")? }),
        )
    };
    let [first, second, third] = GameName::ALL.map(day);
    let month =
        reader.read("months", "month = :month", &[(":month", &month_of(date))], |row| row.get("points").map(Points))?;
    Ok(Tables { date, days: [first?, second?, third?], month })
}

type Values<'a> = [(&'a str, &'a dyn ToSql)];

struct TableReader<'a> {
    club: &'a Connection,
    own: Option<i64>,
    most: u32,
}

impl TableReader<'_> {
    /// The rows of `source` for which `condition` holds.
    fn read<T>(
        &self,
        source: &str,
        condition: &str,
        values: &Values,
        value: impl Fn(&rusqlite::Row) -> rusqlite::Result<T>,
    ) -> Result<Table<T>, ClubError> {
        let ranked = |row: &rusqlite::Row| {
            let (name, is_own) = (Name::stored(&row.get::<_, String>("name")?), Some(row.get("member")?) == self.own);
            Ok((row.get::<_, i64>("ranking")?, Row { rank: 0, name, is_own, value: value(row)? }))
        };
        let named = format!("SELECT {source}.*, name FROM {source} JOIN members ON id = member WHERE {condition}");
        let better_than = |ranking: i64| {
            let count = format!("SELECT count(*) FROM {source} WHERE {condition} AND ranking < :ranking");
            let values = [values, &[(":ranking", &ranking)]].concat();
            self.club
                .prepare_cached(&count)?
                .query_one(&*values, |row| row.get::<_, u32>(0).map(|count| count as usize))
        };
        let mut best = self.club.prepare_cached(&format!("{named} ORDER BY ranking, member LIMIT :most"))?;
        let (mut rows, mut last) = (Vec::<Row<T>>::new(), None);
        for found in best.query_map(&*[values, &[(":most", &self.most)]].concat(), ranked)? {
            let (ranking, row) = found?;
            let tied = rows.last().filter(|_| last == Some(ranking)).map(|above| above.rank);
            rows.push(Row { rank: tied.unwrap_or(rows.len() + 1), ..row });
            last = Some(ranking);
        }
        if !rows.iter().any(|row| row.is_own) {
            let mut own = self.club.prepare_cached(&format!("{named} AND member = :own"))?;
            if let Some((ranking, row)) =
                own.query_one(&*[values, &[(":own", &self.own)]].concat(), ranked).optional()?
            {
                rows.push(Row { rank: better_than(ranking)? + 1, ..row });
            }
        }
        Ok(Table { rows, total: better_than(i64::MAX)? })
    }
}

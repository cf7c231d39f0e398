//! The tables of the database, as the steps that make each version from the one before.

/// A step that has been released is never edited. The number of steps is the schema's version.
pub const MIGRATIONS: &[&str] = &[VERSION_1];

const VERSION_1: &str = "
-- An id is never used again, so a login of a removed member cannot become somebody else's.
CREATE TABLE members (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    credential TEXT NOT NULL UNIQUE,
    name       TEXT NOT NULL,
    folded     TEXT NOT NULL UNIQUE
) STRICT;

-- The key lets in only the first try. `moves` is NULL for a loss, and the lowest `ranking` is the best.
CREATE TABLE results (
    member  INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    date    TEXT NOT NULL,
    game    TEXT NOT NULL,
    moves   INTEGER,
    helped  INTEGER NOT NULL,
    late    INTEGER NOT NULL,
    ranking INTEGER NOT NULL,
    PRIMARY KEY (member, date, game)
) STRICT, WITHOUT ROWID;
CREATE INDEX results_in_order ON results (date, game, ranking);

-- The sum of each month's results, which changes in the same transaction as they do.
CREATE TABLE months (
    member  INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    month   TEXT NOT NULL,
    points  INTEGER NOT NULL,
    ranking INTEGER NOT NULL AS (-points),
    PRIMARY KEY (member, month)
) STRICT, WITHOUT ROWID;
CREATE INDEX months_in_order ON months (month, ranking);

-- `record` is JSON, and `status` sums it up for queries. `ended` counts up as matches end, and is NULL until then.
CREATE TABLE matches (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    game       TEXT NOT NULL,
    inviter    INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    invitee    INTEGER NOT NULL REFERENCES members ON DELETE CASCADE,
    invited_on TEXT NOT NULL,
    status     TEXT NOT NULL,
    ended      INTEGER UNIQUE,
    record     TEXT NOT NULL
) STRICT;
CREATE INDEX matches_of_inviter ON matches (inviter, invitee, game, status);
CREATE INDEX matches_of_invitee ON matches (invitee);
CREATE UNIQUE INDEX one_open_match ON matches (min(inviter, invitee), max(inviter, invitee), game) WHERE ended IS NULL;
";

//! Every cap on what one player may use. `docs/ssh.md` states them.

use std::num::NonZeroUsize;
use std::time::Duration;

use super::life::universe::Vectors;

const MIB: usize = 1 << 20;
const UNLIMITED: usize = usize::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// Whether files that the player names may be listed, read and written.
    pub allows_files: bool,
    pub allows_suspend: bool,
    /// Whether a solver may search for as long as a proof of the best answer takes.
    pub allows_long_searches: bool,
    /// Whether the allocator may keep large freed blocks for each thread, which is faster but adds to the peak.
    pub keeps_freed_memory: bool,
    /// `None` is one for each core.
    pub threads: Option<NonZeroUsize>,
    /// Columns and rows. A client can claim any size, and each cell costs memory.
    pub terminal_size: (u16, u16),
    /// For one paste, and for all that wait for a busy screen.
    pub paste_bytes: usize,
    /// For a message that is searched for a challenge.
    pub challenge_bytes: usize,
    /// How many keys may wait for a busy screen.
    pub typed_ahead_keys: usize,
    /// For any stored file.
    pub stored_bytes: usize,
    /// For a saved game that is a list of moves. Parsing one takes a hundred times its size.
    pub saved_game_bytes: usize,
    pub mastermind: MastermindLimits,
    pub life: LifeLimits,
    pub lights: LightsLimits,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MastermindLimits {
    /// The most codes that the rules of a game may have.
    pub game_codes: usize,
    /// The same for a solver command.
    pub command_codes: usize,
    /// The same for a game in which the computer plays optimally.
    pub optimal_codes: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LifeLimits {
    /// The ceiling on the player's own choice of memory for a universe, in bytes.
    pub memory: usize,
    /// For each universe beside the one that is played: floating cells, a preview, a pattern being identified.
    pub side_memory: usize,
    /// For one reading, writing, copy or edit of cells. It thereby bounds each copy that history or a save keeps.
    pub work_memory: usize,
    /// For the file of all saved universes. Rewriting it takes five times its size in memory.
    pub save_file_bytes: usize,
    /// For one of them, with its start. The rest of the file stays free for small drawings.
    pub saved_universe_bytes: usize,
    pub soup_side: u32,
    /// How long the screensaver runs without a key.
    pub screensaver_time: Option<Duration>,
    /// The widest vector instructions to use.
    pub vectors: Vectors,
    /// The most toggles in one puzzle.
    pub puzzle_moves: usize,
    /// A search, and the saving of a universe between plain lines, rest for this many times as long as they work.
    pub rest_factor: u32,
    /// How long a search goes on after the last key.
    pub search_time: Option<Duration>,
    /// The most points of `life run --every`.
    pub series_points: usize,
    /// How long `life run`, `identify`, `census` and `search` may take.
    pub run_time: Option<Duration>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LightsLimits {
    /// The most presses in one game.
    pub moves: usize,
    /// The most in a save that is opened. The first release had no limit on presses.
    pub saved_moves: usize,
    /// The longest side of a board that a command takes.
    pub command_side: usize,
    /// The same under rules that are not the classic ones.
    pub variant_side: usize,
    /// The most boards on one worksheet.
    pub worksheet_boards: usize,
    /// The most text that a command reads as a board.
    pub command_bytes: u64,
}

impl Limits {
    pub const LOCAL: Self = Self {
        allows_files: true,
        allows_suspend: true,
        allows_long_searches: true,
        keeps_freed_memory: true,
        threads: None,
        terminal_size: (1000, 500),
        paste_bytes: 16 * MIB,
        challenge_bytes: 32 << 10,
        typed_ahead_keys: 100_000,
        stored_bytes: UNLIMITED,
        saved_game_bytes: UNLIMITED,
        mastermind: MastermindLimits { game_codes: UNLIMITED, command_codes: UNLIMITED, optimal_codes: UNLIMITED },
        life: LifeLimits {
            memory: UNLIMITED,
            side_memory: UNLIMITED,
            work_memory: UNLIMITED,
            save_file_bytes: UNLIMITED,
            saved_universe_bytes: UNLIMITED,
            soup_side: 4096,
            screensaver_time: None,
            vectors: Vectors::Avx512,
            puzzle_moves: 100_000,
            rest_factor: 0,
            search_time: None,
            series_points: 1_000_000,
            run_time: None,
        },
        // A gigabyte holds 10,000 by 10,000 cells written as `false, `.
        lights: LightsLimits {
            moves: 100_000,
            saved_moves: UNLIMITED,
            command_side: UNLIMITED,
            variant_side: 100,
            worksheet_boards: 1000,
            command_bytes: 1 << 30,
        },
    };

    /// For `--restricted`: what one login may take of a shared machine.
    pub const HOSTED: Self = Self {
        allows_files: false,
        allows_suspend: false,
        allows_long_searches: false,
        keeps_freed_memory: false,
        threads: Some(NonZeroUsize::MIN),
        terminal_size: (500, 150),
        paste_bytes: 2 * MIB,
        challenge_bytes: 8 << 10,
        typed_ahead_keys: 10_000,
        stored_bytes: 16 * MIB,
        saved_game_bytes: 128 << 10,
        // Five pegs of eight colours, and Bulls & Cows.
        mastermind: MastermindLimits { game_codes: 32_768, command_codes: 5040, optimal_codes: 1296 },
        life: LifeLimits {
            memory: 64 * MIB,
            side_memory: 8 * MIB,
            work_memory: 16 * MIB,
            save_file_bytes: 8 * MIB,
            saved_universe_bytes: 6 * MIB,
            soup_side: 512,
            screensaver_time: Some(Duration::from_mins(10)),
            vectors: Vectors::Avx512,
            puzzle_moves: 10_000,
            rest_factor: 3,
            search_time: Some(Duration::from_mins(2)),
            series_points: 10_000,
            run_time: Some(Duration::from_secs(5)),
        },
        lights: LightsLimits {
            moves: 10_000,
            saved_moves: 10_000,
            command_side: 200,
            variant_side: 30,
            worksheet_boards: 10,
            command_bytes: 1 << 20,
        },
    };
}

//! Seeded random keys, pastes and sizes, thrown at every screen in every kind of terminal.

use std::collections::BTreeSet;
use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::style::Color;
use tempfile::TempDir;

use crate::engine::Limits;
use crate::engine::dice::Dice;
use crate::profile::Profile;
use crate::ui::harness::{Harness, environment};
use crate::ui::keys::{Direction, Key, Trigger};
use crate::ui::mouse::{Button, MouseAction};
use crate::ui::theme::{Glyphs, Palette};
use crate::ui::{Environment, Event, club, key_tables};

const TERMINALS: [(Palette, Glyphs); 4] = [
    (Palette::Dark, Glyphs::Unicode),
    (Palette::Light, Glyphs::Unicode),
    (Palette::Basic, Glyphs::Console),
    (Palette::Mono, Glyphs::Ascii),
];
const PASTES: &[&str] = &[
    "1122\n",
    "1234\n",
    "bo$2bo$3o!",
    "010\r111\r010",
    "\x1b[2J\0",
    "x = 1, y = 1, rule = B9",
    "",
    "Beat this: 1KBZ-CF8K-JFKS",
    "x = 3, y = 2, rule = LifeSuper\nABF$pAE!",
    "x = 3, y = 1, rule = /2/256:S9\nAyOA!",
    "@RULE Two\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n@COLORS\n1 0 0 0\n",
];
const EVENTS_PER_VISIT: usize = 250;

/// From the home screen into each game and mode.
pub const ROUTES: &[&str] = &[
    "<Enter><Enter>",
    "<Enter>l<Enter>",
    "<Enter>ll<Enter>",
    "<Enter>lll<Enter>",
    "<Enter>llll<Enter>",
    "<Enter>lllll<Enter>",
    "<Enter>llllll<Enter>",
    "<Enter><Enter>i<Enter>i<Enter>i<Enter>i<Enter>i<Enter>i<Enter>i<Enter>i<Enter>v",
    "<Enter>k<Enter>",
    "kkkk<Enter>jj<Enter>",
    "kkkk<Enter>jjjjjjjjjjj<Enter>",
    "kkkk<Enter>kkkkkkkkkk<Enter>",
    "kkkk<Enter>kkk<Enter>",
    "kkkk<Enter>l<Enter>",
    "kkkk<Enter>ljjjjjjjjjjjjj<Enter>g",
    "kkkk<Enter>ljjjjjjjjjjjjjjjjjjjjjjjjjjjjjj<Enter>g",
    "j<Enter>",
    "j<Enter>o<Enter>",
    "j<Enter>oneumann<Enter>",
    "j<Enter>ofootprint<Enter>e",
    "j<Enter>ostrobe<Enter>",
    "j<Enter>RWireWorld:K12*,9<Enter>n<Enter>",
    "j<Enter>RBugs:P40,30<Enter>R",
    "j<Enter>RStar Wars:T0,7<Enter>d",
    "j<Enter>oacorn<Enter>tG",
    "j<Enter>z",
    "j<Enter>opulsar<Enter>i",
    "j<Enter>/",
    "j<Enter>P<Enter>",
    "j<Enter>Pl<Enter>",
    "jj<Enter><Enter>",
    "jj<Enter>l<Enter>",
    "jj<Enter>h<Enter>",
    "jj<Enter>k<Enter>",
    "jj<Enter>k<Enter>nnnnnnnnnnnnnnnnnnn",
    "jj<Enter>k<Enter>nnnnnnnnnnnnnnnnnnnnnnnnnnnnn",
    "jj<Enter>hhjjhjl<Enter>",
    "jj<Enter>ll<Enter>soj<Space>",
    "kkk<Enter>",
    "kkk<Enter>j<Enter><Enter>",
    "kkk<Enter>k<Enter>pf",
    "kkk<Enter><Enter>1KBZ-CF8K-JFKS<Enter>",
    "kkk<Enter><Enter>1E7R-ADMD-4GD5<Enter>",
    "kkk<Enter><Enter>158D-X060-Z806-ZM37-CMBG-NB31-T2Z2-4E6H<Enter>",
    "k<Enter>",
    "k<Enter>jjjjjj<Enter>",
    "kk<Enter>",
    "kkkkk<Enter>",
    "@kkk<Enter>",
    "@kkk<Enter><Enter>",
    "@kkk<Enter>j<Enter>6655<Enter>",
    "@kkk<Enter>n",
    "@jjj<Enter>",
];

/// Takes a route. One that begins with `@` is in a club, where another member has sent an invitation to each game.
pub fn follow(route: &str, player: &mut Harness) -> Option<TempDir> {
    let club = route.starts_with('@').then(|| club::tests::invite(player));
    player.keys(route.trim_start_matches('@'));
    club
}

/// Mostly a key of the top screen's own table, so that play gets deep.
fn random_key(player: &Harness, dice: &mut Dice) -> Key {
    let tables = key_tables();
    let table = if dice.below(8) == 0 { &tables[dice.below(tables.len())] } else { &player.top_table() };
    let direction = Direction::ALL[dice.below(4)];
    match table.entries[dice.below(table.entries.len())].trigger {
        _ if dice.below(10) == 0 => Key::Arrow(direction),
        _ if dice.below(10) == 0 => Key::Char(char::from(b'0' + dice.below(10) as u8)),
        Trigger::Keys { defaults: [Key::Esc, ..], .. } if dice.below(3) > 0 => Key::Enter,
        Trigger::Keys { defaults, .. } => defaults[dice.below(defaults.len())],
        Trigger::Moves => Key::Arrow(direction),
        Trigger::FarMoves => Key::ShiftArrow(direction),
        Trigger::Digits => Key::Char(char::from(b'1' + dice.below(6) as u8)),
    }
}

fn use_mouse(player: &mut Harness, dice: &mut Dice) {
    let area = player.frame().area;
    let place = |dice: &mut Dice| (dice.below(area.width.into()) as u16, dice.below(area.height.into()) as u16);
    let action = match dice.below(10) {
        0 => MouseAction::Wheel(Direction::ALL[dice.below(4)]),
        1 => MouseAction::Press(Button::Secondary),
        _ => MouseAction::Press(Button::Main),
    };
    player.mouse(action, place(dice));
    // A terminal can lose the end of a drag.
    for action in [MouseAction::Drag, MouseAction::Release] {
        if dice.below(3) > 0 {
            player.mouse(action, place(dice));
        }
    }
}

fn do_something(player: &mut Harness, dice: &mut Dice) {
    match dice.below(100) {
        0 => drop(player.resize(dice.below(45) as u16, dice.below(20) as u16).keys("x").resize(40, 16)),
        1..=3 => drop(player.resize(40 + dice.below(50) as u16, 16 + dice.below(16) as u16)),
        4 => drop(player.resize(40 + dice.below(200) as u16, 16 + dice.below(60) as u16)),
        5..=7 => drop(player.send(Event::Paste(PASTES[dice.below(PASTES.len())].into()))),
        8..=9 => drop(player.wait(Duration::from_millis(100))),
        10 => player.holds_jobs = true,
        11..=20 => drop(player.finish_jobs()),
        21..=35 => use_mouse(player, dice),
        _ => drop(player.send(Event::Key(random_key(player, dice)))),
    }
}

fn assert_showable(frame: &Buffer, palette: Palette, glyphs: Glyphs) {
    for cell in frame.content() {
        for character in cell.symbol().chars() {
            assert!(
                !character.is_control() && (character == '?' || glyphs.stand_in(character) != '?'),
                "{character:?} in {frame:?}"
            );
        }
        let is_in_palette = |color| match color {
            Color::Indexed(index) => palette != Palette::Mono && (palette != Palette::Basic || index < 16),
            other => other == Color::Reset,
        };
        assert!(is_in_palette(cell.fg) && is_in_palette(cell.bg), "{cell:?} in {frame:?}");
    }
}

#[test]
fn no_screen_panics_or_draws_what_its_terminal_lacks() {
    // PEGBOARD_ROUNDS=100 makes a longer hunt of it.
    let rounds = std::env::var("PEGBOARD_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap());
    let visits = TERMINALS.into_iter().flat_map(|terminal| ROUTES.iter().map(move |route| (terminal, route)));
    let mut visited = BTreeSet::new();
    for (seed, ((palette, glyphs), route)) in visits.cycle().take(rounds * TERMINALS.len() * ROUTES.len()).enumerate() {
        let mut dice = Dice::seeded(seed as u64);
        let limits = if seed % 5 == 4 { Limits::HOSTED } else { Limits::LOCAL };
        let surroundings = Environment { limits, seed: Some(seed as u64), ..environment(palette, glyphs) };
        let mut player = Harness::with(Profile::default(), surroundings, |_| {});
        let _club = follow(route, &mut player);
        for _ in 0..EVENTS_PER_VISIT {
            do_something(&mut player, &mut dice);
            let theme = player.context().theme;
            let frame = player.unreduced_frame();
            assert_showable(&frame, theme.palette, theme.glyphs);
            let focus = player.context().regions.borrow().focus;
            assert!(focus.is_some_and(|focus| frame.area.contains(focus)), "no focus in\n{}", player.text());
            visited.insert(player.top_table().name);
        }
        // A whole message leaves any screen, so it comes last.
        player.send(Event::Paste("pegboard play 1KBZ-CF8K-JFKS".into())).frame();
        player.restart(|_| {}).keys("<Enter>");
    }
    let missed: Vec<_> =
        key_tables().iter().skip(1).map(|table| table.name).filter(|name| !visited.contains(name)).collect();
    assert_eq!(missed, [""; 0], "no route leads to these screens");
}

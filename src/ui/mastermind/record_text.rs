//! What the panel says of the player's record.

use super::phrases::fact;
use super::screen::GameScreen;
use crate::engine::GameName;
use crate::engine::mastermind::Mode;
use crate::engine::playable::{Outcome, Playable};
use crate::engine::text::grouped;
use crate::profile::statistics::Record;
use crate::ui::Context;
use crate::ui::widgets::chart::{self, Bar};
use crate::ui::widgets::side_panel::PanelText;

/// All games of this mode and rule set, with the one just played picked out.
pub fn write(screen: &GameScreen, panel: &mut PanelText, cx: &Context) {
    let (statistics, setup) = (cx.profile.statistics(), screen.session().setup());
    let (mode, rules) = screen.session().record_name();
    let Some(record) = statistics.record(GameName::Mastermind, mode, &rules) else { return };
    panel.gap();
    let streak = (setup.mode != Mode::Computer).then(|| statistics.streak(record, cx.clock.today).current);
    let facts = [
        ("Won", Some(format!("{} of {}", grouped(record.won), grouped(record.played)))),
        ("Average", record.average().map(|average| format!("{average:.2}"))),
        ("Best", record.best.map(grouped)),
        ("Streak", streak.map(grouped)),
    ];
    for (label, value) in facts.into_iter().filter_map(|(label, value)| Some((label, value?))) {
        panel.say(fact(label, value, panel));
    }
    panel.gap();
    let latest = screen.session().outcome().filter(|_| !screen.game.is_practice());
    wins_chart(record, latest.and_then(Outcome::won_in), panel);
}

fn wins_chart(record: &Record, latest: Option<usize>, panel: &mut PanelText) {
    let theme = panel.theme;
    let bar = |((label, value), guesses)| Bar {
        label,
        value,
        style: if latest == Some(guesses) { theme.good() } else { theme.muted() },
    };
    let bars: Vec<_> = record.bars(panel.rows_left()).into_iter().zip(1..).map(bar).collect();
    if record.won > 0 && bars.len() < panel.rows_left() {
        panel.aside(record.chart_title());
        panel.lines.extend(chart::bars(&bars, panel.room.width, theme));
    }
}

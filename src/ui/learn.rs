//! The Learn screen: each game's course as a list of lessons, beside a card on the chosen one.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};

use super::keys::Direction;
use super::regions::Target;
use super::screen::{Controls, Header, Hint, Page, Screen};
use super::theme::{Glyphs, Theme};
use super::widgets::form::FormAction;
use super::widgets::list::List;
use super::widgets::side_panel::{self, PanelText};
use super::widgets::{cycled, draw_lines, panel, span_areas};
use super::{Context, games};
use crate::engine::GameName;
use crate::engine::course::{Course, Lesson};
use crate::engine::text::counted;
use crate::profile::progress::{Achievement, Progress, Tally};

/// Narrower than this, the list has the screen to itself.
const WIDE: u16 = 68;
const LIST_WIDTH: u16 = 39;

struct LearnScreen {
    chosen: &'static Lesson,
    /// The progress when the screen last looked, to notice the lessons that were done above it.
    seen: Progress,
}

/// Opens on the next lesson of this game, or else of the course that is furthest on and not finished.
pub fn open(game: Option<GameName>, cx: &mut Context) {
    let progress = Progress::of(&cx.profile).clone();
    let unfinished = GameName::ALL.into_iter().rev().filter(|&game| progress.next_lesson(game).is_some());
    let furthest = unfinished.max_by_key(|&game| tally(game, &progress).done);
    if let Some(chosen) = entry_point(game.or(furthest).unwrap_or(GameName::Mastermind), &progress) {
        cx.open(LearnScreen { chosen, seen: progress });
    }
}

/// A lesson, over its course.
pub fn open_lesson(lesson: &'static Lesson, cx: &mut Context) {
    cx.open(LearnScreen { chosen: lesson, seen: Progress::of(&cx.profile).clone() });
    games::open_lesson(lesson, cx);
}

/// For the home screen: how far each course has got.
pub(super) fn picture(cx: &Context) -> Vec<Line<'static>> {
    let row = |game: GameName| {
        let Tally { lessons, done, .. } = tally(game, Progress::of(&cx.profile));
        let name = format!("{:11}", game.title()).bold();
        let count = Span::styled(format!(" {done:>2} of {lessons}"), cx.theme.muted());
        [Line::default(), [name].into_iter().chain(meter(done, lessons, 20, cx.theme)).chain([count]).collect()]
    };
    GameName::ALL.into_iter().flat_map(row).skip(1).collect()
}

fn entry_point(game: GameName, progress: &Progress) -> Option<&'static Lesson> {
    progress.next_lesson(game).or(Course::of(game).lessons().next())
}

fn tally(game: GameName, progress: &Progress) -> Tally {
    progress.tally(Course::of(game).lessons())
}

fn meter(done: usize, all: usize, width: usize, theme: Theme) -> [Span<'static>; 2] {
    let filled = (done * width).div_ceil(all.max(1));
    [Span::styled("■".repeat(filled), theme.good()), Span::styled("·".repeat(width - filled), theme.muted())]
}

fn mark(achievement: Option<Achievement>, theme: Theme) -> Span<'static> {
    match achievement {
        Some(Achievement::Star) => Span::styled("★", theme.accent()),
        // Outside Unicode a tick and a star would be the same character.
        Some(Achievement::Done) => Span::styled(if theme.glyphs == Glyphs::Unicode { "✓" } else { "+" }, theme.good()),
        None => Span::styled("·", theme.faint()),
    }
}

impl LearnScreen {
    fn game(&self) -> GameName {
        self.chosen.place().game
    }

    fn tabs(&self, theme: Theme) -> Line<'static> {
        let tab = |game: GameName| match game == self.game() {
            true => Span::styled(format!("‹ {} ›", game.title()), theme.accent()),
            false => Span::styled(format!("  {}  ", game.title()), theme.muted()),
        };
        Line::from_iter(GameName::ALL.map(tab)).centered()
    }

    fn draw_list(&self, area: Rect, frame: &mut Buffer, cx: &Context) {
        let (theme, progress) = (cx.theme, Progress::of(&cx.profile));
        let count = Course::of(self.game()).lessons().count();
        let (mut list, mut numbers) = (List::new(Some(self.chosen.place().number - 1), count), 1..);
        for chapter in &Course::of(self.game()).chapters {
            list.add_text((list.height() > 0).then(Line::default));
            list.add_text([Line::from(chapter.title.as_str()).bold()]);
            for (lesson, number) in chapter.lessons.iter().zip(&mut numbers) {
                let is_chosen = lesson == self.chosen;
                let width = usize::from(area.width).saturating_sub(6);
                list.add_row(
                    number - 1,
                    Line::from(vec![
                        Span::styled(if is_chosen { "▸" } else { " " }, theme.accent()),
                        Span::styled(format!("{number:>2} "), theme.muted()),
                        Span::styled(
                            format!(" {:width$}", lesson.title),
                            if is_chosen { theme.focus() } else { Style::new() },
                        ),
                        mark(progress.achievement(lesson), theme),
                    ]),
                );
            }
        }
        list.draw(Rect { width: area.width + 1, ..area }, frame, cx);
    }

    fn write_card(&self, panel: &mut PanelText, cx: &Context) {
        let (theme, progress, lesson) = (cx.theme, Progress::of(&cx.profile), self.chosen);
        panel.title.clone_from(&lesson.title);
        panel.gap();
        panel.say(lesson.idea.as_str());
        let achievement = progress.achievement(lesson);
        let state = match achievement {
            Some(Achievement::Star) => " Done, with a star.",
            Some(Achievement::Done) => " Done. The star is for the fewest moves, without help.",
            None => " Not done yet.",
        };
        panel.paragraph([Line::from(vec![mark(achievement, theme), Span::styled(state, theme.muted())])]);
        let Tally { lessons, done, stars } = tally(self.game(), progress);
        let foot = [
            Line::from_iter(meter(done, lessons, panel.room.width.into(), theme)),
            Line::styled(format!("{done} of {lessons} done, {}", counted(stars, "star", "stars")), theme.muted()),
        ];
        if let Some(gap) = panel.rows_left().checked_sub(foot.len()) {
            panel.lines.extend(std::iter::repeat_n(Line::default(), gap).chain(foot));
        }
    }
}

impl Controls for LearnScreen {
    type Action = FormAction;

    fn act(&mut self, action: FormAction, cx: &mut Context) {
        let place = self.chosen.place();
        let chosen = match action {
            FormAction::Move(direction @ (Direction::Up | Direction::Down)) => {
                let mut lessons = Course::of(place.game).lessons();
                lessons.nth(cycled(place.number - 1, direction.step().1, lessons.clone().count()))
            }
            FormAction::Move(direction) => {
                let game = GameName::ALL[cycled(place.game as usize, direction.step().0, GameName::ALL.len())];
                entry_point(game, Progress::of(&cx.profile))
            }
            FormAction::Confirm => return games::open_lesson(self.chosen, cx),
            FormAction::Back => return cx.close(),
        };
        self.chosen = chosen.unwrap_or(self.chosen);
    }

    fn help_for(&self, action: FormAction, usual: &'static str) -> Option<&'static str> {
        Some(match action {
            FormAction::Move(_) => "choose a lesson; change the game",
            FormAction::Confirm => "start the lesson",
            FormAction::Back => usual,
        })
    }
}

impl Screen for LearnScreen {
    fn header(&self, cx: &Context) -> Header {
        let Tally { lessons, done, stars } = Progress::of(&cx.profile).tally(Lesson::all());
        let details = [format!("{done} of {lessons} lessons"), counted(stars, "star", "stars")];
        Header {
            details: details.map(|detail| Line::styled(detail, cx.theme.muted())).into(),
            ..Header::titled(["Learn"])
        }
    }

    fn footer(&self, cx: &Context) -> Vec<Hint> {
        vec![
            cx.hint(FormAction::Confirm, "start"),
            cx.moves_hint(&[Direction::Left, Direction::Right], "game"),
            cx.moves_hint(&[Direction::Up, Direction::Down], "lesson"),
            cx.hint(FormAction::Back, "back"),
        ]
    }

    fn draw(&mut self, area: Rect, frame: &mut Buffer, cx: &Context) {
        let [tabs, rest] = area.layout(&Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]));
        let titles = self.tabs(cx.theme);
        for (index, place) in span_areas(&titles, tabs).into_iter().enumerate() {
            cx.on_click(place, Target::Tab(index));
        }
        draw_lines(&[titles], tabs, frame);
        let list_width = if area.width >= WIDE { LIST_WIDTH } else { area.width };
        let [list, card] = rest.layout(&Layout::horizontal([Constraint::Length(list_width), Constraint::Fill(1)]));
        self.draw_list(panel("", list, frame, cx.theme).inner(Margin::new(1, 0)), frame, cx);
        if !card.is_empty() {
            side_panel::draw(card, frame, cx.theme, |panel| self.write_card(panel, cx));
        }
    }

    fn click(&mut self, target: Target, cx: &mut Context) {
        let clicked = match target {
            Target::Row(row) if row + 1 == self.chosen.place().number => return self.act(FormAction::Confirm, cx),
            Target::Row(row) => Course::of(self.game()).lessons().nth(row),
            Target::Tab(game) => entry_point(GameName::ALL[game], Progress::of(&cx.profile)),
            _ => None,
        };
        self.chosen = clicked.unwrap_or(self.chosen);
    }

    fn how_to_play(&self, _cx: &Context) -> Option<Page> {
        let paragraphs = [
            "Each lesson teaches one idea by having you do it, on the game's own screen. Ask for a tip whenever you are stuck.",
            "",
            "Nothing is locked: take the lessons in order, or skip about.",
            "",
            "A star is for reaching the goal at par, which is the fewest moves possible, without help. You can try again for it.",
        ];
        Some(Page { title: "Learn", lines: paragraphs.map(Line::from).into() })
    }

    /// Coming back from a run of lessons, the player finds the one after the last that was done.
    fn refresh(&mut self, cx: &mut Context) {
        let progress = Progress::of(&cx.profile);
        if *progress != self.seen {
            let is_new = |lesson: &&Lesson| progress.achievement(lesson) != self.seen.achievement(lesson);
            if let Some(latest) = Course::of(self.game()).lessons().filter(is_new).last() {
                self.chosen = latest.next().unwrap_or(latest);
            }
            self.seen = progress.clone();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ui::harness::Harness;

    #[test]
    fn the_list_moves_on_past_a_lesson_that_is_done_and_opens_there_next_time() {
        let (first, all) = (Course::of(GameName::Lights).lessons().next().unwrap(), Lesson::all().count());
        let second = format!("▸ 2  {}", first.next().unwrap().title);
        let mut player = Harness::new(|cx| open(None, cx));
        player.sees("‹ Mastermind ›").sees(&format!(" 0 of {all} lessons")).keys("h").sees("‹ Lights Out ›");
        player.keys("<Enter>").keys(&"i<Space>".repeat(first.par)).keys("<Esc>");
        player.sees(&format!(" 1 of {all} lessons")).sees("✓").sees(&second);
        player.restart(|cx| open(None, cx)).resize(40, 16).sees(&second);
    }
}

//! The way of the mouse to what the screens have declared.

use std::time::{Duration, Instant};

use ratatui::layout::Position;

use super::App;
use crate::ui::mouse::{Button, Mouse, MouseAction};
use crate::ui::regions::{Regions, Target};
use crate::ui::typed_ahead::Input;

const DOUBLE_CLICK: Duration = Duration::from_millis(400);

/// Each turn of the wheel costs a frame, so a long queue of them would hold up everything else.
const MOST_WAITING_TURNS: usize = 48;

#[derive(Default)]
pub struct Pointer {
    /// The corner of the canvas on which a button went down, until it comes up.
    dragged_canvas: Option<Position>,
    /// The last click, if it opened or closed a screen. The second of a double click is not meant for the new one.
    navigating_click: Option<(Position, Instant)>,
}

impl App {
    pub(super) fn accept_mouse(&mut self, mouse: Mouse) {
        let may_be_on_canvas = self.pointer.dragged_canvas.is_some() || self.typed_ahead.waiting_since().is_some();
        let follows_press = matches!(mouse.action, MouseAction::Drag | MouseAction::Release);
        if !self.cx.profile.settings.mouse || (follows_press && !may_be_on_canvas) {
            return;
        }
        // Both are judged as they come, since they may wait a long while for a busy screen.
        match mouse.action {
            MouseAction::Press(_) if self.is_second_click(mouse.at) => return,
            MouseAction::Wheel(_) if self.typed_ahead.waiting() >= MOST_WAITING_TURNS => return,
            _ => {}
        }
        // The footer's keys stop work and quit, as those of the keyboard do.
        let skips_queue = self.is_busy() && mouse.action == MouseAction::Press(Button::Main);
        match skips_queue.then(|| self.regions().at(mouse.at)).flatten() {
            Some((_, Target::Key(key))) => self.accept_key(key),
            _ => self.enqueue(Input::Mouse(mouse)),
        }
    }

    /// Drawn afresh, so that no target is older than the state that it refers to.
    fn regions(&mut self) -> Regions {
        self.draw_in_unicode();
        self.cx.regions.take()
    }

    pub(super) fn point(&mut self, top: usize, mouse: Mouse) {
        if matches!(mouse.action, MouseAction::Drag | MouseAction::Release) {
            return self.drag(top, mouse);
        }
        let regions = self.regions();
        match (mouse.action, regions.at(mouse.at)) {
            (MouseAction::Press(_), _) if self.is_second_click(mouse.at) => {}
            (action, Some((canvas, Target::Canvas))) => {
                self.cx.notices.clear();
                if matches!(action, MouseAction::Press(_)) {
                    self.pointer.dragged_canvas = Some(canvas.as_position());
                }
                self.stack[top].gesture(mouse.on_canvas_at(canvas.as_position()), &mut self.cx);
            }
            (MouseAction::Wheel(direction), _) if regions.scrolls(direction) => {
                self.cx.notices.clear();
                self.cx.last_click = None;
                self.stack[top].steer(direction, &mut self.cx);
            }
            (MouseAction::Press(Button::Main), Some((_, target))) => self.click(top, target, mouse.at),
            _ => {}
        }
    }

    fn drag(&mut self, top: usize, mouse: Mouse) {
        if let Some(corner) = self.pointer.dragged_canvas {
            self.stack[top].gesture(mouse.on_canvas_at(corner), &mut self.cx);
        }
        self.pointer.dragged_canvas.take_if(|_| mouse.action == MouseAction::Release);
    }

    fn click(&mut self, top: usize, target: Target, at: Position) {
        self.cx.notices.clear();
        self.cx.last_click = None;
        match target {
            Target::Key(key) => self.press(top, key),
            Target::Cover => {}
            _ => {
                self.cx.last_click = Some(at);
                self.stack[top].click(target, &mut self.cx);
            }
        }
        self.pointer.navigating_click = (!self.cx.navigation.is_empty()).then_some((at, self.cx.clock.now));
    }

    fn is_second_click(&mut self, at: Position) -> bool {
        let first = self.pointer.navigating_click.take();
        first.is_some_and(|(place, time)| place == at && self.cx.clock.now < time + DOUBLE_CLICK)
    }
}

//! The way of a key to the action that it stands for.

use super::App;
use crate::engine::text;
use crate::ui::keys::{Action, General, Key, layouts};

impl App {
    pub(super) fn press(&mut self, top: usize, pressed: Key) {
        let screen = &mut self.stack[top];
        if screen.is_typing() && screen.type_key(pressed, &mut self.cx) {
            return;
        }
        let key = self.meant_by(top, pressed);
        if self.stack[top].press(key, &mut self.cx) {
            return;
        }
        match self.cx.keymap.action(key) {
            Some(General::Move(_) | General::MoveFar(_)) | None => self.cx.tell(self.refusal(top, key)),
            Some(general) => self.act(general),
        }
    }

    /// A character that is not bound stands for its physical key, whatever the layout and Caps Lock made of that.
    pub(super) fn meant_by(&self, top: usize, pressed: Key) -> Key {
        let Key::Char(typed) = pressed else { return pressed };
        let (screen, keymap, typed) = (&self.stack[top], &self.cx.keymap, text::ascii_digit(typed));
        let is_bound = |character: char| {
            let key = Key::Char(character);
            let is_general = !matches!(keymap.action(key), None | Some(General::Move(_) | General::MoveFar(_)));
            is_general || screen.has_key(key, keymap) || keymap.is_chosen_in(General::TABLE, key)
        };
        let others = layouts::other_readings(typed, self.cx.environment.display.arabic_script);
        let mut readings = [typed].into_iter().chain(others.into_iter().filter(|&other| !screen.is_text(other)));
        Key::Char(readings.find(|&reading| is_bound(reading)).unwrap_or(typed))
    }

    fn refusal(&self, top: usize, key: Key) -> String {
        let (label, help) = (key.label(), self.cx.keymap.label(General::Help));
        let foreign = match key {
            Key::Char(letter) if letter.is_alphabetic() && !letter.is_ascii() => letter,
            _ => return format!("{label} does nothing here. Press {help} for the keys."),
        };
        let name = if self.cx.theme.glyphs.stand_in(foreign) == foreign { label } else { "That letter".into() };
        let layout = layouts::script_of(foreign).map_or("layout".into(), |script| format!("{script} layout"));
        match layouts::other_readings(foreign, self.cx.environment.display.arabic_script).first() {
            Some(&key) if self.stack[top].is_text(key) => {
                format!("{name} is {key} in the {layout}. Switch to a Latin one to type it.")
            }
            Some(key) => format!("{name} is {key} in the {layout}, and {key} does nothing here."),
            None => format!("{name} does nothing here, probably because of the keyboard's {layout}."),
        }
    }
}

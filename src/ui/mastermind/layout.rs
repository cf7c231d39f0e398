//! Where the board and its panel go, and how large the pegs are. It depends on the rules and the room, so
//! nothing jumps during a game, unless the game runs into rows that were left out to keep the pegs large.

use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};

use super::board;
use super::pegs::PegStyle;
use super::scale::Scale;
use crate::ui::screen::USUAL_BODY;
use crate::ui::theme::Theme;
use crate::ui::widgets::panel;

const NARROWEST_SIDE: u16 = 29;
const WIDEST_SIDE: u16 = 42;
/// Under a board without a side: the palette and a line of text.
const FOOT: u16 = 2;
/// What a lesson's text needs on top of that.
const LESSON_FOOT: u16 = 8;
/// Few games last longer, so later rows are left out where that keeps the pegs as tiles.
const USUAL_ROWS: usize = 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PanelPlace {
    /// The panel stands beside the board, and is this wide.
    Beside(u16),
    /// The panel is a few lines under the board.
    Under,
    /// Likewise, and the board has no frame.
    Frameless,
}

#[derive(Clone, Copy)]
pub struct BoardLayout {
    pub scale: Scale,
    pub panel: PanelPlace,
    pub size: Size,
    /// How many rows the board has.
    pub rows: usize,
}

impl BoardLayout {
    /// For a board of `all` rows, of which the first `in_use` have to be there.
    pub fn new(look: PegStyle, in_use: usize, all: usize, room: Size) -> Self {
        let with_trays = || Scale::LARGEST_FIRST.into_iter().filter(|&scale| scale != Scale::Bare);
        let beside = |rows, least: Scale| {
            with_trays().filter(|&scale| scale >= least).find_map(|scale| Self::beside(scale, rows, look, room))
        };
        beside(all, Scale::Slim)
            .or_else(|| beside(all.min(in_use.max(USUAL_ROWS)), Scale::Slim))
            .or_else(|| beside(all, Scale::Tight))
            .or_else(|| with_trays().find_map(|scale| Self::under(scale, all, look, room)))
            .unwrap_or_else(|| Self::frameless(all, look, room))
    }

    /// For a lesson's board of so many rows. Beside the panel it leaves `below` lines free; above it, most of the room.
    pub fn of_lesson(look: PegStyle, rows: usize, below: u16, room: Size) -> Self {
        let less = |lines| Size::new(room.width, room.height.saturating_sub(lines));
        let beside = |scale| {
            let layout = Self::beside(scale, rows, look, less(below + board::secret_height(scale)))?;
            let height = (framed(scale, rows, look).1.height + below).max(USUAL_BODY.height).min(room.height);
            Some(Self { size: Size::new(layout.size.width, height), ..layout })
        };
        let under = |scale| Self::under(scale, rows, look, less(LESSON_FOOT));
        let tall =
            |layout: Self| Self { size: Size::new(layout.size.width, room.height.min(USUAL_BODY.height)), ..layout };
        let scales = || Scale::LARGEST_FIRST.into_iter().filter(|&scale| scale != Scale::Bare);
        // Round pegs are for terminals that still have a wide panel beside them.
        let is_roomy = |layout: &Self| layout.scale <= Scale::Chip || layout.panel == PanelPlace::Beside(WIDEST_SIDE);
        scales()
            .filter_map(beside)
            .find(is_roomy)
            .or_else(|| scales().filter(|&scale| scale <= Scale::Chip).find_map(under).map(tall))
            .unwrap_or_else(|| Self::frameless(rows, look, room))
    }

    /// The lines of the board alone, with its secret and any frame.
    pub fn board_height(self, look: PegStyle) -> u16 {
        let (least, ideal) = framed(self.scale, self.rows, look);
        match self.panel {
            PanelPlace::Beside(_) => ideal.height,
            PanelPlace::Under => least.height,
            PanelPlace::Frameless => least.height - 1,
        }
    }

    /// The lines that the whole board leaves under it.
    pub fn foot(self, look: PegStyle) -> u16 {
        let trim = if self.panel == PanelPlace::Frameless { 1 } else { 2 };
        let spare = self.size.height.saturating_sub(board::size(self.scale, self.rows, look).height + trim);
        spare.checked_sub(board::secret_height(self.scale)).filter(|&rest| rest > FOOT).unwrap_or(spare)
    }

    /// Draws the board's frame, if it has one, and returns the room for its rows.
    pub fn frame_board(self, area: Rect, frame: &mut Buffer, theme: Theme) -> Rect {
        match self.panel {
            PanelPlace::Frameless => Rect { y: area.y + 1, height: area.height.saturating_sub(1), ..area },
            _ => panel("", area, frame, theme),
        }
    }

    pub fn has_room_for_legend(self, look: PegStyle) -> bool {
        matches!(self.panel, PanelPlace::Beside(_)) || self.foot(look) > FOOT
    }

    fn beside(scale: Scale, rows: usize, look: PegStyle, room: Size) -> Option<Self> {
        let (least, ideal) = framed(scale, rows, look);
        let spare = room.width.checked_sub(least.width + NARROWEST_SIDE).filter(|_| least.height <= room.height)?;
        let side = WIDEST_SIDE.min(NARROWEST_SIDE + spare);
        let size = Size::new(room.width.min(ideal.width + side), room.height.min(ideal.height.max(USUAL_BODY.height)));
        Some(Self { scale, panel: PanelPlace::Beside(side), size, rows })
    }

    fn under(scale: Scale, rows: usize, look: PegStyle, room: Size) -> Option<Self> {
        let (least, ideal) = framed(scale, rows, look);
        let size = Size::new(room.width.min(ideal.width), room.height.min(ideal.height + USUAL_BODY.height / 2));
        (least.width <= room.width && least.height + FOOT <= room.height).then_some(Self {
            scale,
            panel: PanelPlace::Under,
            size,
            rows,
        })
    }

    fn frameless(rows: usize, look: PegStyle, room: Size) -> Self {
        let fitting =
            [Scale::Plain, Scale::Tight].into_iter().find(|&scale| board::size(scale, rows, look).width <= room.width);
        let size = Size::new(room.width.min(USUAL_BODY.width * 2 / 3), room.height.min(USUAL_BODY.height));
        Self { scale: fitting.unwrap_or(Scale::Bare), panel: PanelPlace::Frameless, size, rows }
    }
}

/// A board with its frame: the least that it needs, and what it looks best in.
fn framed(scale: Scale, rows: usize, look: PegStyle) -> (Size, Size) {
    let Size { width, height } = board::size(scale, rows, look);
    (Size::new(width + 4, height + 2), Size::new(width + 8, height + 2 + board::secret_height(scale)))
}

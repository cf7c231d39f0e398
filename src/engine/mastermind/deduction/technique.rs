//! The names of the ways to reason.

/// From the simplest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Technique {
    WinningRow,
    NoPegs,
    OneColour,
    AllPegs,
    NoBlacks,
    AllPlaced,
    LastSlot,
    NoRoom,
    FillTheSlots,
    ReplyExplained,
    ReplyNeeded,
    BlacksExplained,
    BlacksNeeded,
    RepeatedColour,
    NoSpareWhite,
    RestOfTheCode,
    OneMiss,
    CountingSlots,
    ReservedSlots,
    CompareSlots,
    CompareColours,
    RowsAddUp,
    BlacksAddUp,
    Cases,
}

impl Technique {
    /// For scripts.
    pub fn name(self) -> &'static str {
        self.names().0
    }

    /// For a heading. It suits Bulls & Cows too.
    pub fn title(self) -> &'static str {
        self.names().1
    }

    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::WinningRow => ("winning-row", "The winning row"),
            Self::NoPegs => ("no-pegs", "An empty reply"),
            Self::OneColour => ("one-colour", "A row of one colour"),
            Self::AllPegs => ("all-pegs", "A full reply"),
            Self::NoBlacks => ("no-blacks", "Nothing in place"),
            Self::AllPlaced => ("all-placed", "Already placed"),
            Self::LastSlot => ("last-slot", "Nowhere else to go"),
            Self::NoRoom => ("no-room", "No room left"),
            Self::FillTheSlots => ("fill-the-slots", "Filling the slots"),
            Self::ReplyExplained => ("reply-explained", "A reply explained"),
            Self::ReplyNeeded => ("reply-needed", "All are needed"),
            Self::BlacksExplained => ("blacks-explained", "Places explained"),
            Self::BlacksNeeded => ("blacks-needed", "Places needed"),
            Self::RepeatedColour => ("repeated-colour", "A repeated colour"),
            Self::NoSpareWhite => ("no-spare-white", "In place or absent"),
            Self::RestOfTheCode => ("rest-of-the-code", "The rest of the code"),
            Self::OneMiss => ("one-miss", "Only one miss"),
            Self::CountingSlots => ("counting-slots", "Counting slots"),
            Self::ReservedSlots => ("reserved-slots", "Reserved slots"),
            Self::CompareSlots => ("compare-slots", "Comparing slots"),
            Self::CompareColours => ("compare-colours", "Comparing totals"),
            Self::RowsAddUp => ("rows-add-up", "Replies add up"),
            Self::BlacksAddUp => ("blacks-add-up", "Places add up"),
            Self::Cases => ("cases", "What if"),
        }
    }
}

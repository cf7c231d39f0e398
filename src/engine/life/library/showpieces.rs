//! One or two patterns for each family of rules. Langton's loop is from his paper of 1984.

use super::Claim::Shows;
use super::Entry;
use super::Extent::{Moves, Spreads, SpreadsFar, Stays};

pub const SHOWPIECES: &[Entry] = &[
    Entry {
        name: "flying T",
        claim: Shows { fact: "moves 1 cell in 5 generations", rate: 10, extent: Moves },
        about: "Under tlife, where it matters how neighbours lie, the T-tetromino is a ship",
        rle: "rule = B3/S2-i34q\n3o$bo!",
    },
    Entry {
        name: "hexagonal snowflake",
        claim: Shows { fact: "has 1,975 cells at generation 31", rate: 5, extent: SpreadsFar },
        about: "One cell on a slanted honeycomb freezes into a flake with six arms",
        rle: "rule = B1/S0123456H\no!",
    },
    Entry {
        name: "rule 30",
        claim: Shows { fact: "has a middle column that begins 1101110011000101", rate: 10, extent: SpreadsFar },
        about: "Wolfram's rule draws each row from the last, and makes noise of one cell",
        rle: "rule = W30\no!",
    },
    Entry {
        name: "strobe ship",
        claim: Shows { fact: "moves 1 cell in 2 generations", rate: 5, extent: Moves },
        about: "Under B0 all space flashes on and off, and three cells fly through it",
        rle: "rule = B013568/S01\no$bo$bo!",
    },
    Entry {
        name: "Klein bottle glider",
        claim: Shows { fact: "is back where it began after 192 generations", rate: 30, extent: Stays },
        about: "What leaves at the top or the bottom comes back as its mirror image",
        rle: "rule = B3/S23:K16*,12\nbo$2bo$3o!",
    },
    Entry {
        name: "Brian's Brain",
        claim: Shows { fact: "has 2,034 cells at generation 100", rate: 15, extent: Spreads },
        about: "Cells fire and then must rest, so nearly everything that forms flies",
        rle: "rule = /2/3\n.A$3A$A.A!",
    },
    Entry {
        name: "Star Wars",
        claim: Shows { fact: "has 1,621 cells at generation 100", rate: 15, extent: Spreads },
        about: "Six cells raise fortresses, and fleets that stream between them",
        rle: "rule = 345/2/4\n.A$3A$A.A!",
    },
    Entry {
        name: "bug",
        claim: Shows { fact: "moves 8 cells in 16 generations", rate: 10, extent: Moves },
        about: "Under Larger than Life a cell sees five cells far, and ships look alive",
        rle: "rule = R5,C0,M1,S34..58,B34..45,NM\n4b4o$3b6o$2b7o$b9o$5o2b3o$4o4b3o$4o5b2o$5o4bo$b5o2bo$3b5o$5b2o!",
    },
    Entry {
        name: "pi footprint",
        claim: Shows { fact: "settles at generation 173, with 55 live cells", rate: 15, extent: Spreads },
        about: "LifeHistory marks every place where a cell has lived",
        rle: "rule = LifeHistory\n3C$C.C$C.C!",
    },
    Entry {
        name: "WireWorld diodes",
        claim: Shows { fact: "passes an electron every 12 generations", rate: 10, extent: Stays },
        about: "A clock feeds two diodes, and only the upper one lets electrons through",
        rle: "rule = WireWorld\n15.2C$11.5C.9C$.BA3C4.C4.2C$C5.4C$.5C4.C5.2C$11.5C.9C$16.2C!",
    },
    Entry {
        name: "WireWorld gate",
        claim: Shows { fact: "passes 3 electrons every 36 generations", rate: 10, extent: Stays },
        about: "Exclusive or: an electron from either clock passes, but two at once cancel",
        rle: "rule = WireWorld\n4.BA3C$3.C5.6C$4.5C6.C$14.4C$14.C2.10C$14.4C$.BA6C6.C$C8.6C$.8C!",
    },
    Entry {
        name: "Langton's ant",
        claim: Shows { fact: "ends by gaining 12 cells every 104 generations", rate: 480, extent: SpreadsFar },
        about: "It scribbles for about 10,000 steps, and then builds a road for ever",
        rle: "rule = Langtons-Ant\nB!",
    },
    Entry {
        name: "Langton's loop",
        claim: Shows { fact: "has built its copy at generation 151", rate: 30, extent: Spreads },
        about: "Signals go round a loop and down its arm, and build another loop",
        rle: "rule = Langtons-Loops\n\
              .8B$BAG.AD.ADB$B.6B.B$BGB4.BAB$BAB4.BAB$B.B4.BAB$BGB4.BAB$BA6BA5B$B.GA.GA.G5AB$.13B!",
    },
    Entry {
        name: "von Neumann arm",
        claim: Shows { fact: "builds 8 cells every 47 generations", rate: 10, extent: Spreads },
        about: "A loop of pulses tells the tip of a wire what to build, as in his replicator",
        rle: "rule = JvN29\n3IM4IML$N8.L$N8.L$J8.L$J8.P$J8.pAI$N8.P$N8.L$J8.P$J8.L$JKO4KOKO!",
    },
];

#[cfg(test)]
mod tests;

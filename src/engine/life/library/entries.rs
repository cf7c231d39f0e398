use super::Claim::{Ands, Breeds, Dies, Fills, Fires, Flies, Grows, Oscillates, Reflects, Settles, Still};
use super::Entry;

/// The four best for a newcomer, and then the rest by kind.
pub const CLASSICS: &[Entry] = &[
    Entry {
        name: "glider",
        claim: Flies { cells: 1, period: 4 },
        about: "The smallest spaceship, and the signal in nearly every Life machine",
        rle: "bo$2bo$3o!",
    },
    Entry {
        name: "Gosper glider gun",
        claim: Fires { period: 30 },
        about: "The first pattern shown to grow for ever; it won Conway's $50 prize",
        rle: "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!",
    },
    Entry {
        name: "R-pentomino",
        claim: Settles { after: 1103, population: 116 },
        about: "Five cells that erupt; the first glider was spotted in its debris",
        rle: "b2o$2o$bo!",
    },
    Entry {
        name: "pulsar",
        claim: Oscillates { period: 3 },
        about: "Large and symmetric, yet it turns up in random soups by itself",
        rle: "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!",
    },
    Entry {
        name: "block",
        claim: Still,
        about: "The commonest object of all: each cell has exactly three neighbours",
        rle: "2o$2o!",
    },
    Entry {
        name: "beehive",
        claim: Still,
        about: "The second commonest still life, often born four at a time",
        rle: "b2o$o2bo$b2o!",
    },
    Entry {
        name: "loaf",
        claim: Still,
        about: "Seven cells that most large soups leave behind",
        rle: "b2o$o2bo$bobo$2bo!",
    },
    Entry { name: "boat", claim: Still, about: "The only still life of five cells", rle: "2o$obo$bo!" },
    Entry {
        name: "tub",
        claim: Still,
        about: "With the block, one of the two smallest still lifes",
        rle: "bo$obo$bo!",
    },
    Entry {
        name: "ship",
        claim: Still,
        about: "A boat with one more cell; despite its name it goes nowhere",
        rle: "2o$obo$b2o!",
    },
    Entry {
        name: "pond",
        claim: Still,
        about: "A ring of eight that two colliding gliders can make",
        rle: "b2o$o2bo$o2bo$b2o!",
    },
    Entry {
        name: "eater",
        claim: Still,
        about: "Swallows a glider and mends itself, so machines use it as a bin",
        rle: "2o$obo$2bo$2b2o!",
    },
    Entry {
        name: "blinker",
        claim: Oscillates { period: 2 },
        about: "The smallest and commonest oscillator: a row, then a column",
        rle: "3o!",
    },
    Entry { name: "toad", claim: Oscillates { period: 2 }, about: "Two offset rows that seem to pant", rle: "b3o$3o!" },
    Entry {
        name: "beacon",
        claim: Oscillates { period: 2 },
        about: "Two blocks whose touching corners flash",
        rle: "2o$2o$2b2o$2b2o!",
    },
    Entry {
        name: "clock",
        claim: Oscillates { period: 2 },
        about: "Six cells that tick back and forth; rare in soups for its size",
        rle: "2bo$obo$bobo$bo!",
    },
    Entry {
        name: "octagon",
        claim: Oscillates { period: 5 },
        about: "The first oscillator found with period 5",
        rle: "3b2o$2bo2bo$bo4bo$o6bo$o6bo$bo4bo$2bo2bo$3b2o!",
    },
    Entry {
        name: "figure eight",
        claim: Oscillates { period: 8 },
        about: "Two squares of nine that melt and form again",
        rle: "3o$3o$3o$3b3o$3b3o$3b3o!",
    },
    Entry {
        name: "Kok's galaxy",
        claim: Oscillates { period: 8 },
        about: "Four bars that swirl like the arms of a spiral",
        rle: "6ob2o$6ob2o$7b2o$2o5b2o$2o5b2o$2o5b2o$2o$2ob6o$2ob6o!",
    },
    Entry {
        name: "tumbler",
        claim: Oscillates { period: 14 },
        about: "Turns itself upside down every seven generations",
        rle: "bo5bo$obo3bobo$o2bobo2bo$2bo3bo$2b2ob2o!",
    },
    Entry {
        name: "pentadecathlon",
        claim: Oscillates { period: 15 },
        about: "What a row of ten cells becomes; its sparks can turn a glider back",
        rle: "2bo4bo$2ob4ob2o$2bo4bo!",
    },
    Entry {
        name: "queen bee shuttle",
        claim: Oscillates { period: 30 },
        about: "Lays a beehive at each turn; two of them make the Gosper gun",
        rle: "9bo$7bobo$6bobo$2o3bo2bo11b2o$2o4bobo11b2o$7bobo$9bo!",
    },
    Entry {
        name: "twin bees shuttle",
        claim: Oscillates { period: 46 },
        about: "The engine of a whole family of period 46 guns and circuits",
        rle: "17b2o$2o15bobo7b2o$2o17bo7b2o$17b3o4$17b3o$2o17bo$2o15bobo$17b2o!",
    },
    Entry {
        name: "lightweight spaceship",
        claim: Flies { cells: 2, period: 4 },
        about: "The smallest ship that flies straight, as fast as Life allows",
        rle: "bo2bo$o$o3bo$4o!",
    },
    Entry {
        name: "middleweight spaceship",
        claim: Flies { cells: 2, period: 4 },
        about: "One cell longer, with a spark on its back",
        rle: "3bo$bo3bo$o$o4bo$5o!",
    },
    Entry {
        name: "heavyweight spaceship",
        claim: Flies { cells: 2, period: 4 },
        about: "The longest of the three; any longer and it needs an escort",
        rle: "3b2o$bo4bo$o$o5bo$6o!",
    },
    Entry {
        name: "Canada goose",
        claim: Flies { cells: 1, period: 4 },
        about: "A glider at the front pulls the rest along the diagonal",
        rle: "3o$o9b2o$bo6b3obo$3b2o2b2o$4bo$8bo$4b2o3bo$3bobob2o$3bobo2bob2o$2bo4b2o$2b2o$2b2o!",
    },
    Entry {
        name: "loafer",
        claim: Flies { cells: 1, period: 7 },
        about: "Pushes a loaf ahead of it; only 20 cells, yet unknown until 2013",
        rle: "b2o2bob2o$o2bo2b2o$bobo$2bo$8bo$6b3o$5bo$6bo$7b2o!",
    },
    Entry {
        name: "weekender",
        claim: Flies { cells: 2, period: 7 },
        about: "The first ship of its speed, found by computer search in 2000",
        rle: "bo12bo$bo12bo$obo10bobo$bo12bo$bo12bo$2bo3b4o3bo$6b4o$2b4o4b4o2$4bo6bo$5b2o2b2o!",
    },
    Entry {
        name: "copperhead",
        claim: Flies { cells: 1, period: 10 },
        about: "Small and slow, and overlooked by everyone until 2016",
        rle: "b2o2b2o$3b2o$3b2o$obo2bobo$o6bo2$o6bo$b2o2b2o$2b4o2$3b2o$3b2o!",
    },
    Entry {
        name: "diehard",
        claim: Dies { after: 130 },
        about: "Seven cells that struggle for a long time and leave nothing",
        rle: "6bo$2o$bo3b3o!",
    },
    Entry {
        name: "B-heptomino",
        claim: Settles { after: 148, population: 28 },
        about: "Lunges forward, which makes it the engine of many puffers",
        rle: "ob2o$3o$bo!",
    },
    Entry {
        name: "Herschel",
        claim: Settles { after: 128, population: 24 },
        about: "Seven cells that shed two gliders; circuits pass it along as a signal",
        rle: "o$3o$obo$2bo!",
    },
    Entry {
        name: "pi-heptomino",
        claim: Settles { after: 173, population: 55 },
        about: "A symmetric burst that appears in almost every soup",
        rle: "3o$obo$obo!",
    },
    Entry {
        name: "thunderbird",
        claim: Settles { after: 243, population: 46 },
        about: "Two short lines that unfold like a pair of wings",
        rle: "3o2$bo$bo$bo!",
    },
    Entry {
        name: "acorn",
        claim: Settles { after: 5206, population: 633 },
        about: "Seven cells that grow into an oak and shed 13 gliders",
        rle: "bo$3bo$2o2b3o!",
    },
    Entry {
        name: "rabbits",
        claim: Settles { after: 17_331, population: 1744 },
        about: "Nine cells that multiply for longer than seems possible",
        rle: "o3b3o$3o2bo$bo!",
    },
    Entry {
        name: "Simkin glider gun",
        claim: Fires { period: 120 },
        about: "A second small gun, found 45 years after the first",
        rle: "2o5b2o$2o5b2o2$4b2o$4b2o5$22b2ob2o$21bo5bo$21bo6bo2b2o$21b3o3bo3b2o$26bo4$20b2o$20bo$21b3o$23bo!",
    },
    Entry {
        name: "space rake",
        claim: Grows { gain: 5, period: 20 },
        about: "A gun that flies, dropping gliders as it goes",
        rle: "11b2o5b4o$9b2ob2o3bo3bo$9b4o8bo$10b2o5bo2bo2$8bo$7b2o8b2o$6bo9bo2bo$7b5o4bo2bo$8b4o3b2ob2o$11bo4b2o4\
              $18b4o$o2bo13bo3bo$4bo16bo$o3bo12bo2bo$b4o!",
    },
    Entry {
        name: "puffer train",
        claim: Grows { gain: 1320, period: 420 },
        about: "Two ships escort an engine that leaves a wide trail of smoke",
        rle: "b3o11b3o$o2bo10bo2bo$3bo4b3o6bo$3bo4bo2bo5bo$2bo4bo8bo!",
    },
    Entry {
        name: "ten-cell growth",
        claim: Grows { gain: 32, period: 288 },
        about: "The fewest cells that can grow for ever, laying blocks",
        rle: "6bo$4bob2o$4bobo$4bo$2bo$obo!",
    },
    Entry {
        name: "one-line growth",
        claim: Grows { gain: 64, period: 288 },
        about: "A single row of cells that turns into two block-laying engines",
        rle: "8ob5o3b3o6b7ob5o!",
    },
    Entry {
        name: "spacefiller",
        claim: Fills,
        about: "Spreads in all four directions and covers the plane with stripes",
        rle: "18bo$17b3o$12b3o4b2o$11bo2b3o2bob2o$10bo3bobo2bobo$10bo4bobobobob2o$12bo4bobo3b2o$4o5bobo4bo3bob3o$o\
              3b2obob3ob2o9b2o$o5b2o5bo$bo2b2obo2bo2bob2o$7bobobobobobo5b4o$bo2b2obo2bo2bo2b2obob2o3bo$o5b2o3bobob\
              o3b2o5bo$o3b2obob2o2bo2bo2bob2o2bo$4o5bobobobobobo$10b2obo2bo2bob2o2bo$13bo5b2o5bo$b2o9b2ob3obob2o3b\
              o$2b3obo3bo4bobo5b4o$2b2o3bobo4bo$2b2obobobobo4bo$5bobo2bobo3bo$4b2obo2b3o2bo$6b2o4b3o$7b3o$8bo!",
    },
    Entry {
        name: "Riley's breeder",
        claim: Breeds,
        about: "A puffer that leaves puffers behind it, each laying a trail of its own",
        rle: "133bo$134bo$130bo3bo$131b4o3$130bo$131bo$132bo$132bo$131b2o4$133bo$134bo$130bo3bo$131b4o9$96bo$97bo$\
              93bo3bo$94b4o8$3bo$4bo$o3bo$b4o!",
    },
    Entry {
        name: "Snark",
        claim: Reflects,
        about: "A reflector made of still lifes: it turns a glider, and mends itself",
        rle: "10b2o3b2o$10b2o2bob3o$14bo4bo$10b4ob2o2bo$10bo2bobobob2o$13bobobobo$14b2obobo$18bo2$4b2o$5bo7b2o$\
              5bobo5b2o$6b2o7$16b2o$16bo$17b3o$19bo4$b2o$obo$2bo!",
    },
    Entry {
        name: "AND gate",
        claim: Ands,
        about: "Logic in gliders: one alone is shot down, but of a pair, one gets through",
        rle: "69bobo21bobo$69b2o22b2o$70bo23bo13$78bobo$78b2o$79bo10$24bo$22bobo$12b2o6b2o12b2o$\
              11bo3bo4b2o12b2o3bobo$2o8bo5bo3b2o17b2o$2o8bo3bob2o4bobo15bo$10bo5bo7bo$11bo3bo$12b2o25$47b2o$47bobo$\
              49bo$49b2o!",
    },
];

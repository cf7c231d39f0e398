//! Rules with names of their own: the best of each family.

use super::AnyRule;

pub struct Preset {
    pub name: &'static str,
    /// As the rule is written back.
    pub notation: &'static str,
    pub about: &'static str,
}

/// The presets of one family.
pub struct PresetGroup {
    pub title: &'static str,
    pub presets: &'static [Preset],
}

const fn preset(name: &'static str, notation: &'static str, about: &'static str) -> Preset {
    Preset { name, notation, about }
}

pub const PRESET_GROUPS: &[PresetGroup] = &[
    PresetGroup { title: "Like Life", presets: LIKE_LIFE },
    PresetGroup { title: "Isotropic", presets: ISOTROPIC },
    PresetGroup { title: "Other neighbours", presets: OTHER_NEIGHBOURS },
    PresetGroup { title: "Birth from nothing", presets: BIRTH_FROM_NOTHING },
    PresetGroup { title: "Generations", presets: GENERATIONS },
    PresetGroup { title: "Larger than Life", presets: LARGER },
    PresetGroup { title: "Rule tables", presets: TABLES },
    PresetGroup { title: "With marks", presets: MARKED },
];

const LIKE_LIFE: &[Preset] = &[
    preset("Life", "B3/S23", "Conway's own, balanced between dying out and boiling over"),
    preset("HighLife", "B36/S23", "Much like Life, with a small pattern that copies itself"),
    preset("Day & Night", "B3678/S34678", "Live and dead cells behave alike, so islands form"),
    preset("Seeds", "B2/S", "Every cell dies at once, yet almost anything explodes"),
    preset("Life without Death", "B3/S012345678", "Nothing dies: ink spreads and throws out ladders"),
    preset("Maze", "B3/S12345", "Grows into winding corridors"),
    preset("Mazectric", "B3/S1234", "A maze with longer, straighter corridors"),
    preset("Replicator", "B1357/S1357", "Every pattern turns into copies of itself"),
    preset("Fredkin", "B1357/S02468", "Another rule under which everything copies itself"),
    preset("2x2", "B36/S125", "Patterns made of 2 by 2 blocks stay that way"),
    preset("34 Life", "B34/S34", "Small oscillators, and soups that boil for ever"),
    preset("Morley", "B368/S245", "Calms down fast, and has slow natural spaceships"),
    preset("Diamoeba", "B35678/S5678", "Solid diamonds with restless edges"),
    preset("Amoeba", "B357/S1358", "Shapeless blobs that swell and shrink"),
    preset("Anneal", "B4678/S35678", "Noise melts into smooth patches"),
    preset("Coral", "B3/S45678", "Grows slowly, like a reef"),
    preset("Long Life", "B345/S5", "Small oscillators with very long periods"),
    preset("DryLife", "B37/S23", "Close to Life, but large soups keep growing"),
    preset("Pedestrian Life", "B38/S23", "Close to Life, with natural guns"),
    preset("Gnarl", "B1/S1", "A single cell grows into a fractal"),
];

const ISOTROPIC: &[Preset] = &[
    preset("tlife", "B3/S2-i34q", "Close to Life, but the T-tetromino flies"),
    preset("Just Friends", "B2-a/S12", "Two parents give birth, unless they sit side by side"),
    preset("Snowflakes", "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e", "Small spaceships, and still lifes like snowflakes"),
    preset("LeapLife", "B2n3/S23-q", "Close to Life, with a ship that moves as a knight does"),
];

const OTHER_NEIGHBOURS: &[Preset] = &[
    preset("Hex Life", "B2/S34H", "Six neighbours, as on a honeycomb; rich in oscillators"),
    preset("Hex Flake", "B1/S0123456H", "A single cell grows into a slanted snowflake"),
    preset("Ulam-Warburton", "B1/S01234V", "Four neighbours; a single cell grows into a lace diamond"),
    preset("Rule 30", "W30", "Each row makes the next; one cell gives rise to noise"),
    preset("Rule 90", "W90", "Each row makes the next; one cell draws nested triangles"),
    preset("Rule 110", "W110", "Each row makes the next, and that is enough to compute"),
];

const BIRTH_FROM_NOTHING: &[Preset] = &[
    preset("AntiLife", "B0123478/S01234678", "Life in negative: the holes in a full plane are shown"),
    preset("Strobe", "B013568/S01", "Space flashes on and off, and what differs from it is shown"),
];

const GENERATIONS: &[Preset] = &[
    preset("Brian's Brain", "/2/3", "Cells fire, rest and fire again; nearly everything flies"),
    preset("Star Wars", "345/2/4", "Fleets of ships stream between fixed fortresses"),
    preset("Frogs", "12/34/3", "Small restless shapes that hop about"),
    preset("Sticks", "3456/2/6", "Straight rods grow, and sparks run along them"),
    preset("Lava", "12345/45678/8", "A glowing mass that slowly spreads"),
    preset("Bloomerang", "234/34678/24", "Soft curved fronts with long fading tails"),
    preset("Fireworks", "2/13/21", "Bursts that fade through twenty shades"),
];

const LARGER: &[Preset] = &[
    preset("Bugs", "R5,C0,M1,S34..58,B34..45,NM", "Cells see five cells far, and hollow bugs crawl about"),
    preset("Bugsmovie", "R10,C0,M1,S123..212,B123..170,NM", "Bugs at twice the scale, smooth as living things"),
    preset("Waffle", "R7,C0,M1,S100..200,B75..170,NM", "Spreads as a round cake with a lattice inside"),
    preset("Globe", "R8,C0,M0,S163..223,B74..252,NM", "Swells into a ball that ripples"),
    preset("Majority", "R4,C0,M1,S41..81,B41..81,NM", "Each cell joins the larger side, until coasts are smooth"),
    preset("Modern Art", "R10,C255,M1,S2..3,B3..3,NM", "A few cells burst into blocks of 254 shades"),
];

const TABLES: &[Preset] = &[
    preset("WireWorld", "WireWorld", "Electrons run along wires, and make gates and computers"),
    preset("Langton's Ant", "Langtons-Ant", "An ant scribbles for 10,000 steps, then builds a road"),
    preset("Langton's Loops", "Langtons-Loops", "A loop of signals reaches out and builds its own copy"),
    preset("Von Neumann", "JvN29", "The first of them all: 29 states, for machines that build"),
    preset("Nobili", "Nobili32", "Von Neumann's states, and three that let signals cross"),
];

const MARKED: &[Preset] = &[
    preset("LifeHistory", "LifeHistory", "Life that shows where cells have been, with marks and walls"),
    preset("LifeSuper", "LifeSuper", "LifeHistory with many more marks, for labelling"),
];

/// Other names for presets, without spaces or punctuation.
const ALIASES: &[(&str, &str)] = &[
    ("conway", "life"),
    ("conways", "life"),
    ("conwaylife", "life"),
    ("conwayslife", "life"),
    ("gameoflife", "life"),
    ("conwaysgameoflife", "life"),
    ("dayandnight", "daynight"),
    ("move", "morley"),
    ("lwod", "lifewithoutdeath"),
    ("flakes", "lifewithoutdeath"),
    ("bosco", "bugs"),
    ("boscosrule", "bugs"),
    ("brain", "briansbrain"),
    ("invertedlife", "antilife"),
];

impl Preset {
    pub fn all() -> impl Iterator<Item = &'static Self> + Clone {
        PRESET_GROUPS.iter().flat_map(|group| group.presets)
    }

    /// Whatever its grid.
    pub fn of(rule: &AnyRule) -> Option<&'static Self> {
        let notation = rule.family.to_string();
        Self::all().find(|preset| preset.notation == notation)
    }

    /// Case, spaces and punctuation do not count.
    pub(super) fn named(name: &str) -> Option<&'static Self> {
        let bare = |name: &str| name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
        let name = bare(name);
        let name = ALIASES.iter().find(|(alias, _)| *alias == name).map_or(name.as_str(), |(_, preset)| preset);
        Self::all().find(|preset| bare(preset.name) == name)
    }

    /// On the plane.
    pub fn rule(&self) -> AnyRule {
        super::notation::parse(self.notation).expect("a preset is well written")
    }
}

use super::notation::parse;
use super::*;
use crate::engine::dice::Dice;

#[test]
fn every_usual_spelling_has_one_plain_form() {
    for (plain, spellings) in [
        (
            "B3/S23",
            &["b3s23", "23/3", "S23/B3", "s32b3", "B3 / S23", "B3_S23", "B3,S23", "B3-S23", "B۳/S۲۳", "23/3/2"][..],
        ),
        ("B3/S23", &["Life", "Conway's Life", "B3/S23:T0,0"]),
        ("B2/S", &["/2", "b2s", "seeds", "B2/", "B2"]),
        ("B/S23", &["S23", "23/"]),
        ("B234/S:T8,8", &["b234:t8"]),
        ("B3678/S34678", &["Day & Night", "day-and-night", "DayNight"]),
        ("B36/S23:T64,64", &["highlife:t64", "23/36:T64x64", "B36/S23 : T64, 64"]),
    ] {
        for spelling in spellings {
            assert_eq!(spelling.parse::<Rule>().unwrap().to_string(), plain, "{spelling}");
        }
    }
}

#[test]
fn other_families_are_written_back_as_golly_writes_them() {
    let life = "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";
    for (plain, spellings) in [
        ("B2-a/S12", &["b2cekin/s12", "12/2-a", "b2-as12", "B2-a_S21", "Just Friends"][..]),
        ("B2cin4aceikny/S", &["B4-qjrtwz2nic/S"]),
        ("B23/S", &["B2aceikn3/S", "B2a2-a3/S"]),
        ("B3/S", &["B2-aceikn3/S"]),
        ("B2/S34H", &["34/2h", "b2s34h", "B2omp/S34H"]),
        ("B2/S013V", &["013/2v", "B2/S013/2V"]),
        ("B03/S23", &["23/03", "B30/S23/C2"]),
        ("W110", &["w110", "Rule 110"]),
        ("345/2/4", &["B2/S345/C4", "B2/S345/4", "g4b2s345", "G4/B2/S345", "345_2_4", "S345/B2/G4", "starwars"]),
        ("/2/3:T9,9", &["Brian's Brain:T9"]),
        ("34/2/256H", &["B2/S34H/256", "g256b2s34h"]),
        ("12-a/2i34q/6", &["B2i34q/S12-a/C6"]),
        ("B3/S23", &[life, &format!("{life}=="), &format!("{life}/2")]),
        ("23/3/5", &[&format!("{life}==/5")]),
        ("MAPAAD//w/3", &["MAPAAD//w==/3"]),
    ] {
        for spelling in spellings.iter().chain([&plain]) {
            assert_eq!(parse(spelling).unwrap().to_string(), plain, "{spelling}");
        }
    }
}

#[test]
fn any_table_is_read_back_as_it_was_written() {
    let mut dice = Dice::seeded(1);
    for neighbourhood in Neighbourhood::ALL.repeat(10) {
        let chosen: [bool; 512] = std::array::from_fn(|block| block > 0 && dice.below(2) == 1);
        let any = Transitions::from_fn(|block| chosen[usize::from(block & neighbourhood.mask())]);
        let isotropic = Transitions::from_fn(|block| {
            let alike = neighbourhood.alike(neighbourhood.ring(block)).min().unwrap();
            chosen[usize::from(alike) * 2 + usize::from(block >> 4 & 1)]
        });
        for transitions in [any, isotropic] {
            for family in [Family::TwoState(transitions), Family::Generations { transitions, last_state: 7 }] {
                assert_eq!(parse(&family.to_string()).unwrap().family, family);
            }
        }
    }
}

#[test]
fn a_hexagonal_map_starts_at_the_bottom_unless_it_gives_states() {
    let born_of = |bit: u8| Family::TwoState(Transitions::from_fn(|block| block & 0b1_1011_1011 == 1 << bit));
    assert_eq!(parse("MAPQAAAAAAAAAAAAAAAAAAAAA").unwrap().family, born_of(1));
    assert_eq!(parse("MAPQAAAAAAAAAAAAAAAAAAAAA/2").unwrap().family, born_of(8));
}

#[test]
fn the_letters_of_a_count_share_out_its_arrangements() {
    for neighbourhood in [Neighbourhood::Moore, Neighbourhood::Hexagonal] {
        for ring in (0..512).map(|block| neighbourhood.ring(block)) {
            let letters = Vec::from_iter(neighbourhood.letters(ring.count_ones()));
            let fitting = letters.iter().filter(|(_, example)| neighbourhood.alike(*example).any(|it| it == ring));
            assert_eq!(fitting.count(), usize::from(!letters.is_empty()), "{ring:08b}");
        }
    }
}

#[test]
fn birth_on_no_neighbours_is_run_as_rules_without_it() {
    let by_parity = |written| match parse(written).unwrap().family {
        Family::TwoState(transitions) => transitions.by_parity().map(|table| Family::TwoState(table).to_string()),
        _ => panic!("{written} has two states"),
    };
    assert_eq!(by_parity("AntiLife"), ["B3/S23"; 2]);
    assert_eq!(by_parity("B013568/S01"), ["B247/S2345678", "B78/S023578"]);
}

#[test]
fn every_preset_is_found_by_its_name_and_its_notation() {
    for preset in Preset::all() {
        assert_eq!(parse(preset.name), Ok(preset.rule()));
        assert_eq!(Preset::of(&preset.rule()).map(|found| found.name), Some(preset.name));
    }
}

#[test]
fn the_public_rule_refuses_other_families_by_name() {
    for (written, cause) in [
        ("B03/S23", "B0"),
        ("23/3/3", "Generations"),
        ("g3b3s23", "Generations"),
        ("B2-a/S12/C3", "Generations"),
        ("B2-a/S12", "non-totalistic"),
        ("B2c3aei4ajnr5acn/S2-ci3-ck4in5jkq6c7c", "non-totalistic"),
        ("b3s2-i34q", "non-totalistic"),
        ("B2a", "non-totalistic"),
        ("B2/S34H", "hexagonal"),
        ("B2o/S2m34H", "hexagonal"),
        ("B2/S013V", "von Neumann"),
        ("MAPAAD//w", "MAP"),
        ("W110", "one-dimensional"),
        ("R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"),
        ("B3/S23:K10*,10", "Klein"),
        ("B3/S23:P30,20", "bounded plane"),
        ("B3/S23:T30+5,20", "shifted"),
        ("B3/S23:T0,20", "tube"),
    ] {
        let message = written.parse::<Rule>().unwrap_err().to_string();
        assert!(message.contains(cause) && message.contains(written), "{message}");
    }
}

#[test]
fn a_slip_is_refused_with_its_cause() {
    for (written, cause) in [
        ("B39/S23", "only 8"),
        ("B27/S34H", "only 6"),
        ("B2/S5V", "only 4"),
        ("B3/S2w", "2 may be followed only by a, c, e, i, k or n"),
        ("B3/S8c", "8 takes no letter"),
        ("B2e/S1V", "2 takes no letter"),
        ("23/03/3", "B0"),
        ("/2/1", "from 2 to 256"),
        ("/2/257", "from 2 to 256"),
        ("/2/99999999999999999999999", "from 2 to 256"),
        ("W31", "even"),
        ("W256", "even"),
        ("MAPARYXfhZofugW", "86"),
        ("B3/S23:T3000000000,1", "torus size"),
        ("sb3/s23", "misspelt"),
        ("B3/B3", "misspelt"),
        ("B3/S23-", "misspelt"),
        ("B3//S23", "misspelt"),
        ("B3/S23/", "misspelt"),
        ("r3/s23", "misspelt"),
        ("g3/s23", "misspelt"),
        ("maple", "not known"),
        ("3", "not known"),
        ("", "not known"),
    ] {
        let message = written.parse::<AnyRule>().unwrap_err().to_string();
        assert!(message.contains(cause) && message.contains(written), "{message}");
    }
}

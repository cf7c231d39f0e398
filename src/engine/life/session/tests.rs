use super::*;
use crate::engine::Limits;
use crate::engine::life::Point;

fn opened(text: &str, limits: &Limits) -> Session {
    let mut session = Session::new(Resources::new(1 << 30, limits)).unwrap();
    apply(&mut session, Command::Open(Source::Pattern(text.parse().unwrap())));
    session
}

fn apply(session: &mut Session, command: Command) -> Vec<Event> {
    session.apply(command, &Control::new()).unwrap()
}

fn go_to(generation: u32) -> Command {
    Command::Go(Destination::Generation(generation.into()))
}

fn toggle() -> Command {
    Command::Edit(Edit::Toggle(Point { x: 20.into(), y: 20.into() }, 1))
}

fn generation_and_population(session: &Session) -> (u32, u32) {
    (session.universe.generation().try_into().unwrap(), session.universe.population().try_into().unwrap())
}

#[test]
fn undo_and_redo_cross_a_new_start() {
    let mut session = opened("2o!", &Limits::LOCAL);
    for (command, events, outcome) in [
        (go_to(50), &[Event::Died][..], (1, 0)),
        (go_to(5), &[], (5, 0)),
        (Command::Go(Destination::Previous), &[], (4, 0)),
        (toggle(), &[Event::NewStart(BigUint::ZERO)], (0, 1)),
        (Command::Undo, &[], (4, 0)),
        (Command::Redo, &[], (0, 1)),
        (Command::Undo, &[], (4, 0)),
        (Command::Go(Destination::Start), &[], (0, 2)),
    ] {
        assert_eq!(apply(&mut session, command), events);
        assert_eq!(generation_and_population(&session), outcome);
    }
}

#[test]
fn a_cancelled_way_back_keeps_the_edits_on_it() {
    let (mut session, cancelled) = (opened("2o$2o!", &Limits::LOCAL), Control::new());
    for command in [Command::Edit(Edit::Toggle(Point { x: 900.into(), y: 0.into() }, 1)), go_to(10), toggle()] {
        apply(&mut session, command);
    }
    cancelled.cancel();
    assert_eq!(session.apply(go_to(3), &cancelled), Ok(vec![Event::Interrupted(3u8.into())]));
    for command in [go_to(11), go_to(10)] {
        apply(&mut session, command);
    }
    assert_eq!(generation_and_population(&session), (10, 5));
}

#[test]
fn a_universe_too_large_to_copy_refuses_edits_but_runs_and_is_undone() {
    let mut limits = Limits::HOSTED;
    limits.life.work_memory = 20_000;
    let mut session = opened("rule = B2/S\n2o$bo$o2bo!", &limits);
    apply(&mut session, go_to(300));
    let too_large = Refusal::Budget(BudgetError::OutOfMemory { limit: 20_000 });
    assert_eq!(session.apply(toggle(), &Control::new()), Err(too_large.clone()));
    assert_eq!(session.state(&Control::new()).err(), Some(too_large));
    for command in [go_to(400), Command::Go(Destination::Previous), Command::Undo] {
        apply(&mut session, command);
    }
    assert_eq!(generation_and_population(&session), (0, 5));
    assert_eq!(session.apply(Command::Redo, &Control::new()), Err(Refusal::NothingToRedo));
}

#[test]
fn only_a_new_start_after_a_death_is_another_drawing() {
    let erase = || {
        Command::Edit(Edit::Clear(
            Point { x: (-9).into(), y: (-9).into() }.span_to(&Point { x: 9.into(), y: 9.into() }),
        ))
    };
    let seeds = || Command::Edit(Edit::Rule("B2/S".parse().unwrap()));
    for (commands, number) in [
        (vec![go_to(9)], 1),
        (vec![go_to(9), seeds()], 1),
        (vec![go_to(1), erase(), go_to(0), go_to(9)], 1),
        (vec![erase()], 0),
        (vec![go_to(1), erase()], 0),
        (vec![go_to(1), erase(), go_to(9), seeds()], 0),
    ] {
        // It has one cell in generation 1, and none in generation 2.
        let mut session = opened("#N Diagonal\no$bo$2bo!", &Limits::LOCAL);
        for command in commands.into_iter().chain([toggle()]) {
            apply(&mut session, command);
        }
        assert_eq!((session.drawing_number(), session.about().name().is_some()), (number, number == 0));
        apply(&mut session, Command::Undo);
        assert_eq!((session.drawing_number(), session.about().name()), (0, Some("Diagonal")));
    }
}

fn stamp(added: Snapshot, x: i64, y: i64) -> Command {
    Command::Edit(Edit::Stamp { added, at: Point { x: x.into(), y: y.into() }, brings_rule: true })
}

fn present(session: &mut Session) -> Snapshot {
    session.present(&Control::new()).unwrap()
}

#[test]
fn a_stamp_keeps_its_states_across_the_edges_of_every_grid() {
    let block = [((0, 0), 1), ((1, 0), 2), ((0, 1), 3), ((1, 1), 2)];
    for grid in ["T8,6", "T8+3,6", "T0,6", "K8*,6", "K8,6*", "C8,6", "S8", "P8,6", "P8,0"] {
        let mut session = opened(&format!("x = 0, y = 0, rule = WireWorld:{grid}\n!"), &Limits::LOCAL);
        let rule = session.universe.rule().clone();
        let [right, bottom] = rule.grid.sides().map(|side| side.map_or(1 << 40, |side| side.end - 1));
        for (x, y) in [(right, 0), (0, bottom)] {
            let cells = crate::engine::life::cells::Layers::from_states(block.into_iter());
            let events =
                apply(&mut session, stamp(Snapshot { cells, rule: rule.clone(), ..Snapshot::default() }, x, y));
            let landed = block.iter().filter_map(|&((dx, dy), state)| Some((rule.grid.land(x + dx, y + dy)?, state)));
            let mut landed = Vec::from_iter(landed);
            landed.sort_by_key(|&((x, y), _)| (y, x));
            assert_eq!(present(&mut session).cells.points(), landed, "{grid}");
            assert_eq!(events.contains(&Event::Clipped), landed.len() < block.len(), "{grid}");
            apply(&mut session, Command::Undo);
        }
    }
}

#[test]
fn cells_cut_from_an_odd_generation_under_b0_start_again_at_an_odd_one() {
    let ship = "x = 0, y = 0, rule = B013568/S01\no$bo$bo!";
    let (mut session, mut untouched) = (opened(ship, &Limits::LOCAL), opened(ship, &Limits::LOCAL));
    apply(&mut session, go_to(7));
    let cut = present(&mut session);
    apply(&mut session, Command::Edit(Edit::Clear(cut.cells.bounds().unwrap())));
    assert_eq!(apply(&mut session, stamp(cut, 0, 0)), [Event::NewStart(1u8.into())]);
    for command in [go_to(9), Command::Go(Destination::Start), go_to(4)] {
        apply(&mut session, command);
    }
    apply(&mut untouched, go_to(10));
    assert_eq!(present(&mut session).cells, present(&mut untouched).cells);
}

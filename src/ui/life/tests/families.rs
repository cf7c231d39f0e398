//! Rules with many states, and bounded grids.

use super::*;

const COUNTER: &str = "@RULE Counter\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n\
                       2,0,0,0,0,1\n@NAMES\n1 tick\n2 tock\n";

fn paste(text: &str) -> Event {
    Event::Paste(text.into())
}

#[test]
fn a_circuit_keeps_its_states_from_drawing_to_resuming() {
    let mut screen = life("");
    screen.keys("c").sees("only alive or dead").keys("Rwireworld<Enter>").sees("1 electron head");
    screen.keys("C").sees("3 wire").keys("dlllld").sees("on 3 wire").keys("hhhhStail<Enter><Enter>lS1<Enter><Enter>");
    assert_eq!(copied(&mut screen), "BA3C!");
    assert_eq!(copied(screen.keys("..")), "2CBAC!");
    assert_eq!(copied(screen.keys(",")), "CBA2C!");
    assert_eq!(copied(screen.keys("hvllllxpr<Enter>")), "C$B$A$C$C!");
    assert_eq!(copied(screen.keys("uu")), "CBA2C!");
    assert_eq!(copied(screen.keys("<Enter>")), "CBACA!");
    assert_eq!(copied(screen.keys("<Enter>")), "CBAC!");
    let mut screen = screen.restart(launch(""));
    assert_eq!(copied(screen.sees("WireWorld")), "CBAC!");
    assert_eq!(copied(screen.keys("g1e9<Enter>")), "4C!");
}

#[test]
fn a_change_of_rule_says_what_is_lost_and_is_undone() {
    let mut screen = life("x = 6, y = 1, rule = LifeHistory\nABCDEF!");
    screen.keys("Rlife<Enter>").sees("the live cells are kept");
    assert_eq!(copied(&mut screen), "obobo!");
    assert_eq!(copied(screen.keys("u")), "ABCDEF!");
}

#[test]
fn marks_that_are_pasted_into_life_are_kept() {
    let mut screen = life("block");
    screen.keys("L").send(paste("x = 2, y = 1, rule = LifeHistory\nDF!")).keys("<Enter>").sees("LifeHistory");
    assert!(copied(&mut screen).contains("DF"));
    screen.keys("e").sees("A wall never changes");
}

#[test]
fn a_hosted_game_takes_a_pasted_table_and_resumes_under_it() {
    let mut screen = hosted("");
    screen.send(paste(COUNTER)).sees("pasted table, Counter").keys("<Enter>.").sees("on 2 tock");
    screen.restart(launch("")).sees("Counter").keys(".").sees("on 1 tick");
    hosted("").send(paste(&format!("x = 1, y = 1, rule = Counter\nB!\n{COUNTER}"))).keys("<Enter>").sees("on 2 tock");
    hosted("block").keys("R").send(paste(COUNTER)).sees("Counter").keys("<Enter>").sees("1 tick");
    hosted("block").keys("RCounter<Enter>").sees("Counter.rule").keys("<Esc>").sees("B3/S23");
}

#[test]
fn the_cursor_and_the_pen_respect_every_kind_of_edge() {
    let on = |grid: &str| life(&format!("x = 0, y = 0, rule = B3/S23:{grid}\n!"));
    on("P6,6").keys("dLd").sees("x 2 y 0").sees("Pop 3 ").sees("░");
    on("K6*,6").keys("ljjj").sees("x -2 y -3");
    on("S6").keys("lkkkk").sees("x -3 y 1");
    on("T0,6").keys("LLLjjj").sees("x 24 y -3").sees("░");
    life("").send(paste("x = 3, y = 1, rule = B3/S23:K8*,8\n3o!")).sees(":K8*,8").sees("Pop 3 ");
}

#[test]
fn the_rule_dialog_offers_families_and_grids_and_previews_them() {
    let mut screen = life("");
    screen.keys("R<Up><Left><Left>").sees("WireWorld").sees_no("█").wait(SECOND).sees("█");
    screen.keys("<Down><Down><Left><Left><Left><Down>30x20<Enter>").sees("WireWorld:K30*,20");
    screen.keys("RR2,C0,M1,S3..5,B4..4,NN<Enter>").sees("NN:K30*,20");
}

#[test]
fn a_soup_under_a_table_has_every_state() {
    let soup = copied(life("").keys("Rwireworld<Enter>n<Enter> 0"));
    assert!(soup.contains('A') && soup.contains('B') && soup.contains('C') && !soup.contains('D'), "{soup}");
}

#[test]
fn a_showpiece_runs_at_its_own_speed_and_gives_the_players_back() {
    life("langtons-ant").sees("480 gen/s").keys("oglider<Enter>").sees("30 gen/s");
}

#[test]
fn the_why_view_says_where_counts_cannot_explain() {
    life("rule-30").keys("e").sees("it matters where the neighbours are").sees_no("is born");
    life("brians-brain").keys("e").sees("cells fade").keys("e").sees_no("cells fade");
}

#[test]
fn states_have_glyphs_without_colour() {
    let pictures =
        [("wireworld-gate", Glyphs::Unicode), ("langtons-loop", Glyphs::Ascii), ("von-neumann-arm", Glyphs::Ascii)];
    insta::assert_snapshot!(pictures.map(|(name, glyphs)| mono(name, glyphs).text()).join("\n"));
}

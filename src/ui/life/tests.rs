mod census;
mod families;
mod mouse;
mod seeing;

use std::collections::BTreeMap;
use std::sync::Mutex;

use super::*;
use crate::engine::Limits;
use crate::engine::life::{Budget, Format, formats, source};
use crate::ui::files::{Encoded, Files, FolderEntry, PathOutcome};
use crate::ui::harness::{Harness, environment};
use crate::ui::theme::{Glyphs, Palette};
use crate::ui::{Environment, Event};

const SECOND: Duration = Duration::from_secs(1);
const DRAW_GLIDER: &str = "<Enter>jl<Enter>j<Enter>h<Enter>h<Enter>";

/// One flat folder of files.
#[derive(Default)]
struct FakeDisk(Mutex<BTreeMap<String, String>>);

impl Files for FakeDisk {
    fn list(&self, _folder: &str, _control: &Control) -> Result<Vec<FolderEntry>, String> {
        Ok(self.0.lock().unwrap().keys().map(|name| FolderEntry { name: name.clone(), bytes: 1 }).collect())
    }

    fn read(&self, path: &str, _budget: Budget) -> Result<PathOutcome<Reading>, String> {
        let text = self.0.lock().unwrap().get(path.trim_start_matches("./")).cloned().ok_or("no such file")?;
        formats::read(text.as_bytes(), Default::default()).map(PathOutcome::Done).map_err(|error| error.to_string())
    }

    fn encode(
        &self,
        _path: &str,
        pattern: &AnyPattern,
        _overwrite: bool,
        _budget: Budget,
    ) -> Result<PathOutcome<Encoded>, String> {
        Ok(PathOutcome::Done(Encoded {
            bytes: pattern.write(Format::Rle).unwrap().into(),
            warnings: Vec::new(),
            picture: None,
        }))
    }

    fn write(&self, path: &str, bytes: &[u8], overwrite: bool) -> Result<PathOutcome<()>, String> {
        let mut files = self.0.lock().unwrap();
        if files.contains_key(path) && !overwrite {
            return Ok(PathOutcome::Taken);
        }
        files.insert(path.into(), String::from_utf8_lossy(bytes).into());
        Ok(PathOutcome::Done(()))
    }
}

fn launch(pattern: &str) -> impl FnOnce(&mut Context) {
    let reading = (!pattern.is_empty()).then(|| source::resolve(pattern, Default::default()).unwrap().unwrap());
    |cx| open(reading, None, cx)
}

fn life(pattern: &str) -> Harness {
    Harness::new(launch(pattern))
}

fn mono(pattern: &str, glyphs: Glyphs) -> Harness {
    Harness::with(Profile::default(), environment(Palette::Mono, glyphs), launch(pattern))
}

fn with_disk(pattern: &str, files: &[(&str, &str)]) -> (Harness, Arc<FakeDisk>) {
    let disk = Arc::new(FakeDisk(Mutex::new(files.iter().map(|&(name, text)| (name.into(), text.into())).collect())));
    let mut screen = life(pattern);
    screen.context().files = disk.clone();
    (screen, disk)
}

/// The cells of the universe, as copied out.
fn copied(screen: &mut Harness) -> String {
    screen.keys("y").clipboard.lines().skip(1).collect()
}

#[test]
fn a_newcomer_is_welcomed_and_the_main_key_shows_a_gun() {
    let mut screen = life("");
    insta::assert_snapshot!(screen.text());
    screen.keys(" ").wait(2 * SECOND).sees("Gosper glider gun").sees("Gen 61 ");
}

#[test]
fn every_zoom_draws_square_cells_with_every_kind_of_glyph() {
    let mut pictures = String::new();
    for (glyphs, zooms) in [(Glyphs::Unicode, ["+", "-", "-", "-"]), (Glyphs::Ascii, ["+", "-", "-", "-"])] {
        let mut screen = Harness::with(Profile::default(), environment(Palette::Mono, glyphs), launch("b2o$2o$bo!"));
        screen.resize(40, 16).keys("...");
        for key in zooms {
            pictures += &screen.keys(key).text();
            pictures.push('\n');
        }
    }
    insta::assert_snapshot!(pictures);
}

#[test]
fn time_runs_both_ways() {
    let mut screen = life("r-pentomino");
    screen.keys(",").sees("This is the start");
    screen.keys("g1103<Enter>").sees("Gen 1,103   Pop 116 ").keys(",").sees("Gen 1,102   Pop 118 ");
    screen.keys("g-1092<Enter>").sees("Gen 10   Pop 11 ").keys("0").sees("Gen 0   Pop 5 ");
    screen.keys("g1e30<Enter>").sees("Gen 1.00e30   Pop 116 ").keys("f").sees("zoom 1:2^9");
    screen.keys("gten<Enter>").sees("Write a whole number");
}

#[test]
fn speeds_go_from_one_a_second_to_powers_of_two_a_frame() {
    let mut screen = life("glider");
    screen.keys("[[[[[[").sees("slowest").sees(" 1 gen/s").keys(" ").wait(3 * SECOND).sees("Gen 4 ");
    screen.keys(" 0").keys(&"]".repeat(25)).sees("2^20 a frame").keys(" ").sees("Gen 1,048,576 ");
    assert!(screen.keys(" ").wait(SECOND).is_idle());
}

#[test]
fn a_followed_ship_stays_in_view() {
    life("glider").keys("g4000<Enter>").sees("following").sees("x 1,000").sees("█");
    life("glider").keys("Fg4000<Enter>").sees("out of view").keys("f").sees_no("out of view");
}

#[test]
fn the_end_of_change_is_announced() {
    life("diehard").keys(" ").wait(9 * SECOND).sees("Everything has died").sees("Gen 130 ").sees("paused");
    life("2o$o!").keys(" ").wait(SECOND).sees("Nothing changes any more").sees("paused");
    life("3o$bo!").keys(" ").wait(SECOND).sees("repeats every 2 generations").sees("running");
    life("").keys("<Right> ").sees("Nothing is alive");
}

#[test]
fn drawing_selecting_and_turning_can_all_be_undone() {
    let mut screen = life("");
    assert_eq!(copied(screen.keys(DRAW_GLIDER)), "bo$2bo$3o!");
    screen.keys("vllkkx").sees("Cut 5 cells").sees("Pop 0 ").keys("pr<Enter>");
    assert_eq!(copied(&mut screen), "o$obo$2o!");
    assert_eq!(copied(screen.keys("upm<Enter>")), "2bo$obo$b2o!");
    assert_eq!(copied(screen.keys("uu")), "bo$2bo$3o!");
    screen.keys("uuuuu").sees("Pop 0 ").keys("u").sees("nothing to undo").keys("UUU").sees("Pop 3 ");
    assert_eq!(copied(life("").keys("dLjd<Right>")), "9o$8bo!");
}

#[test]
fn an_edit_on_the_way_is_part_of_the_history() {
    let mut screen = life("3o!");
    screen
        .keys("..LL<Enter>.")
        .sees("Gen 3   Pop 3 ")
        .keys(",")
        .sees("Gen 2   Pop 4 ")
        .keys("0")
        .sees("Gen 0   Pop 3 ");
    screen.keys("u").sees("Gen 2   Pop 4 ").keys("u").sees("Gen 2   Pop 3 ").keys("u").sees("Gen 0   Pop 3 ");
}

#[test]
fn pasted_text_floats_and_bad_text_changes_nothing() {
    let mut screen = life("");
    screen.send(Event::Paste("x = 3, y = 1, rule = B36/S23\r3o!".into())).sees("placing 3×1").sees("Pop 0 ");
    screen.keys("r<Enter>").sees("Pop 3 ").sees("HighLife");
    screen.send(Event::Paste("bo$2q!".into())).sees("line 1: 'q'").sees("Pop 3 ");
}

#[test]
fn the_rule_and_the_grid_change_and_a_stamp_wraps_round_a_torus() {
    let mut screen = life("block");
    screen.keys("RB0/S/3<Enter>").sees("has B0").keys("<Esc>R<Right><Down><Right><Down>1<Enter>").sees("at least 2×2");
    screen.keys("8x6<Enter>").sees("B36/S23:T8,6").keys("yllllp<Enter>").sees("x -4").sees("Pop 8 ");
    screen.keys("uu").sees("B3/S23").sees_no(":T").keys("Rseeds<Enter>").sees("B2/S");
}

#[test]
fn a_soup_follows_its_size_density_and_seed() {
    let soup = |keys| copied(life("").keys("n<Down>10x5<Down>").keys(keys).keys("<Enter> 0"));
    assert_eq!(soup("100"), "10o$10o$10o$10o$10o!");
    assert_eq!(soup("50<Down>7"), soup("50<Down>7"));
    assert_ne!(soup("50<Down>7"), soup("50<Down>8"));
}

#[test]
fn the_library_is_searched_previewed_opened_and_stamped() {
    let mut screen = life("block");
    insta::assert_snapshot!(screen.keys("ogun").wait(SECOND).text());
    screen.keys("<Ctrl-U>acorn<Enter>").sees("Acorn").sees("Pop 7 ");
    screen.keys("sblinker<Enter>JJ<Enter>").sees("Pop 10 ").keys("oxs4_252<Enter>").sees("Pop 4 ");
}

#[test]
fn identify_looks_at_the_selection_if_there_is_one() {
    let mut screen = life("2o8b3o$2o!");
    screen.keys("i").sees("oscillator of period 2").keys("<Esc>kvLji").sees("Blinker").sees("xp2_7");
}

#[test]
fn files_open_by_completion_and_a_bad_one_leaves_the_universe_alone() {
    let (mut screen, _) = with_disk("block", &[("mine.rle", "5o!"), ("damaged.rle", "x = 1, y = 1\n3?!")]);
    screen.keys("o./d<Tab><Enter>").sees("line 2: '?'").keys("<Esc>").sees("Pop 4 ");
    screen.keys("o./<Down><Down><Enter>").sees("Pop 5 ");
}

#[test]
fn overwriting_asks_first() {
    let (mut screen, disk) = with_disk("blinker", &[("mine.rle", "old")]);
    screen.keys("wmine<Enter>").sees("mine.rle exists").keys("n");
    assert_eq!(disk.0.lock().unwrap()["mine.rle"], "old");
    screen.keys("<Enter>y").sees("Written to mine.rle").keys("w<Enter>").sees("Written to blinker.rle");
    assert!(disk.0.lock().unwrap()["mine.rle"].ends_with("3o!\n"));
}

#[test]
fn a_hosted_game_offers_no_files() {
    hosted("glider")
        .keys("w")
        .sees("writes no files")
        .keys("o")
        .sees_no("Browse")
        .keys("./mine.rle<Enter>")
        .sees("opens no files");
}

#[test]
fn the_universe_comes_back_with_its_start_and_drawings_stay_under_recent() {
    let mut screen = life("");
    screen.keys(DRAW_GLIDER).keys("........");
    let mut screen = screen.restart(launch(""));
    screen.sees("Gen 8   Pop 5 ").sees("x -1 y 2").keys(",").sees("Gen 7 ");
    let mut screen = screen.restart(launch("acorn"));
    screen.keys("opulsar<Enter>orecent").sees("5 cells at generation 7").sees_no("Acorn").keys("<Enter>0");
    assert_eq!(copied(&mut screen), "bo$2bo$3o!");
}

#[test]
fn edits_that_the_worker_has_not_reached_are_saved_on_leaving() {
    let mut screen = life("");
    screen.holds_jobs = true;
    screen.keys("<Enter>g1e9<Enter>l<Enter>").sees("Pop 0 ");
    screen.restart(launch("")).sees("Gen 0   Pop 2 ");
}

#[test]
fn a_jump_shows_and_escape_stops_it() {
    let mut screen = life("acorn");
    screen.holds_jobs = true;
    screen.keys("g1e9<Enter>").wait(SECOND).sees("jumping 0%").keys("l<Esc>.").finish_jobs().sees("Gen 1 ");
}

#[test]
fn running_out_of_memory_pauses_and_keeps_the_universe() {
    let mut screen = Harness::new(|cx| {
        cx.profile.settings.life.max_memory = 1;
        launch("rule = B2/S\n2o$bo$o2bo!")(cx);
    });
    screen.keys("g1e6<Enter>").sees("with nothing lost").sees_no("Pop 0 ").keys("0").sees("Gen 0   Pop 5 ");
}

#[test]
fn a_damaged_save_fails_its_checksum() {
    let mut screen = life("glider");
    let (slot, saved) = (UNIVERSES.any(), screen.context().profile.get(UNIVERSES).unwrap().clone());
    let text = (slot.print)(&(Arc::new(saved) as _)).unwrap();
    assert!((slot.parse)(&text.replace('\n', "\r\n"), &Limits::LOCAL).is_ok());
    assert!((slot.parse)(&text.replacen("*$", ".$", 1), &Limits::LOCAL).unwrap_err().to_string().contains("checksum"));
}

#[test]
fn help_teaches_the_rules() {
    insta::assert_snapshot!(life("").keys("?<Right>").text());
}

#[test]
fn a_dropped_file_floats_and_a_path_may_hold_any_character() {
    let (mut screen, _) = with_disk("block", &[("/a=$1.rle", "3o!"), ("/my row.rle", "5o!")]);
    screen.send(Event::Paste("'/my row.rle' ".into())).sees("placing 5×1");
    screen.send(Event::Paste("/gone.rle".into())).sees("Cannot open /gone.rle");
    screen.keys("<Esc>o/a=$1.rle<Enter>").sees("Pop 3 ");
}

#[test]
fn every_rule_is_described_in_full_on_the_smallest_screen() {
    let mut screen = life("block");
    screen.resize(40, 16).keys("R");
    for preset in crate::engine::life::rule::Preset::all() {
        screen.sees(preset.name).sees("B36/S23.").keys("<Right>");
    }
}

fn hosted(pattern: &str) -> Harness {
    let hosted = Environment { limits: Limits::HOSTED, ..environment(Palette::Dark, Glyphs::Unicode) };
    Harness::with(Profile::default(), hosted, launch(pattern))
}

fn saved(screen: &Harness) -> Vec<String> {
    let stored = screen.read(&[UNIVERSES.any()]);
    stored.get(UNIVERSES).unwrap().list.iter().map(|saved| saved.summary.clone()).collect()
}

#[test]
fn a_fast_run_and_a_jump_stop_where_everything_dies() {
    life("diehard").keys("]]]]] ").wait(SECOND).sees("Everything has died").sees("Gen 130 ");
    life("diehard").keys("g1e30<Enter>").sees("Everything has died").sees("Gen 130 ").keys(",").sees("Pop 2 ");
}

#[test]
fn drawing_on_an_emptied_plane_is_a_new_start() {
    let mut screen = life("");
    screen.keys("<Enter> ").sees("died").keys("l<Enter>").sees("new start").keys("l<Enter>l<Enter>...0");
    screen.sees("Gen 0   Pop 3 ");
    screen.restart(launch("")).sees("Gen 0   Pop 3 ");
}

#[test]
fn a_paste_brings_its_rule_only_once_it_is_stamped() {
    let (mut screen, paste) = (life(""), Event::Paste("x = 3, y = 1, rule = B36/S23\n3o!".into()));
    screen.send(paste.clone()).sees("Stamping it brings").keys("<Esc>").sees("B3/S23").keys("u").sees("nothing to");
    screen.send(paste.clone()).keys("<Enter>").sees("HighLife").keys("u").sees("B3/S23").sees("Pop 0 ");
    screen.send(paste).keys("Rseeds<Enter><Enter>").sees("B2/S").sees("Pop 3 ");
}

#[test]
fn a_q_typed_ahead_into_a_path_is_text() {
    let (mut screen, disk) = with_disk("blinker", &[]);
    screen.holds_jobs = true;
    assert!(!screen.keys(".wqueen.rle<Enter>").finish_jobs().sees("Written to queen.rle").has_quit);
    assert!(disk.0.lock().unwrap()["queen.rle"].ends_with("o$o$o!\n"));
}

#[test]
fn recent_rows_tell_drawings_apart_and_a_dropped_one_is_named() {
    let mut screen = life("");
    for cells in 1..=8 {
        screen.keys(&"l<Enter>".repeat(cells)).keys("n<Right><Enter>").wait(SECOND).sees_no("dropped");
    }
    screen
        .keys(DRAW_GLIDER)
        .keys("....oblock<Enter>")
        .wait(SECOND)
        .send(Event::Saved(true))
        .sees_no("dropped")
        .keys("<Enter>")
        .wait(SECOND)
        .send(Event::Saved(true))
        .sees("has dropped Drawing (1 cell at generation 0)");
    assert_eq!(screen.printed_on_exit, ["Recent is full, and has dropped Drawing (1 cell at generation 0)."]);
    screen.keys("orecent").sees("5 cells, gen 4").sees("8 cells, gen 0").resize(40, 16).sees("5 cells, gen 4");
}

#[test]
fn a_drawing_dropped_by_the_save_on_leaving_is_named() {
    let mut screen = life("");
    for _ in 0..9 {
        screen.wait(SECOND).keys("n<Right><Enter><Enter>");
    }
    screen.keys("n<Right><Enter><Enter>").sees_no("has dropped").keys("<Esc>").sees("has dropped");
}

#[test]
fn copies_that_resume_one_universe_each_keep_their_version() {
    let mut first = life("3o!");
    first.keys("jj<Enter>").send(Event::Leave);
    let mut disk = first.disk;
    let resume = |copy: u64| {
        let mut screen = Harness::new(|_| {});
        (screen.disk, screen.context().environment.entropy) = (disk.clone(), 10 + copy);
        screen.restart(launch(""))
    };
    let mut copies = [0, 1, 2, 3].map(resume);
    for _ in 0..2 {
        for (copy, screen) in copies.iter_mut().enumerate() {
            screen.disk = disk;
            disk = screen.keys(&"l<Enter>".repeat(copy + 1)).wait(SECOND).disk.clone();
        }
    }
    assert_eq!(saved(&copies[3]), [12, 10, 8, 6].map(|cells| format!("{cells} cells at generation 0")));
}

#[test]
fn keys_wait_while_the_worker_is_far_behind() {
    let mut screen = life("");
    screen.holds_jobs = true;
    screen.keys(&"<Enter>".repeat(301)).keys("lll").sees("x 0 ");
    screen.finish_jobs().sees("Pop 1 ").sees("x 3 ");
}

#[test]
fn floating_cells_move_with_the_cursor_before_the_worker_answers() {
    let float = |is_slow| {
        let mut screen = life("");
        screen.send(Event::Paste("bo$2bo$3o!".into())).holds_jobs = is_slow;
        screen.keys("llj").sees("██").text()
    };
    assert_eq!(float(true), float(false));
}

#[test]
fn every_warning_about_a_paste_is_shown() {
    let paste = Event::Paste("x = 1, y = 1\n3o!\n#C [[ PASTE o! 9 9 ]]".into());
    life("").send(paste.clone()).sees("PASTE").sees("header");
    life("").keys("o").send(paste).sees("PASTE").sees("header").sees("Pop 3 ");
}

#[test]
fn a_hosted_paste_that_would_take_too_much_memory_is_refused() {
    let scattered = String::from_iter((0..40_000u64).map(|at| format!("o{}b", 100_000_000 + at * at))) + "!";
    hosted("block").send(Event::Paste(scattered)).sees("too large").sees_no("placing").sees("Pop 4 ");
}

#[test]
fn a_universe_too_large_to_save_leaves_the_last_save() {
    let mut screen = hosted("");
    screen.context().environment.limits.life.saved_universe_bytes = 2000;
    screen.keys("Rseeds<Enter><Enter>l<Enter>j<Enter>jll<Enter>hhh<Enter>").wait(SECOND);
    screen.keys("g200<Enter>").wait(SECOND).sees("is not saved").keys("<Esc>").sees("is not saved");
    assert_eq!(saved(&screen), ["5 cells at generation 0"]);
}

#[test]
fn a_save_too_large_for_a_hosted_game_is_kept_for_a_local_one() {
    let mut screen = life("x = 3, y = 1, rule = B3/S23:T20000,20000\n3o!");
    screen.context().environment.limits = Limits::HOSTED;
    let before = screen.disk.clone();
    let mut screen = screen.restart(launch(""));
    screen.sees("cannot be opened here").sees("Pop 0 ");
    let mut screen = screen.restart(launch(""));
    assert_eq!(screen.disk, before);
    screen.keys("<Enter>").context().environment.limits = Limits::LOCAL;
    screen.restart(launch("")).sees("Pop 1 ").keys("orecent<Enter>").sees("T20000").sees("Pop 3 ");
}

#[test]
fn only_a_choice_that_rests_is_previewed() {
    let mut screen = life("block");
    screen.keys("o<Down><Down>").sees_no("█").wait(SECOND / 10).sees("█");
}

#[test]
fn a_preview_plays_once_and_rests_on_its_start() {
    let mut screen = life("block");
    let start = screen.keys("oacorn").wait(SECOND / 10).text();
    assert_ne!(screen.wait(3 * SECOND).text(), start);
    assert!(!screen.is_idle());
    assert_eq!(screen.wait(25 * SECOND).text(), start);
    assert!(screen.is_idle());
}

#[test]
fn a_drawing_that_another_copy_erased_is_stored_again_on_leaving_it() {
    for leave in ["<Esc>", "oblock<Enter>"] {
        let mut first = life("3o!");
        first.keys("jj<Enter>").wait(SECOND);
        let mut second = Harness::new(|_| {});
        (second.disk, second.context().environment.entropy) = (first.disk.clone(), 10);
        let mut second = second.restart(launch(""));
        second.keys("HvLLK<Backspace>").sees("Pop 0 ").keys("<Enter>").send(Event::Leave);
        assert_eq!(saved(&second), ["1 cell at generation 0"]);
        first.disk = second.disk;
        first.keys(leave).wait(SECOND);
        assert!(saved(&first).ends_with(&["4 cells at generation 0".into(), "1 cell at generation 0".into()]));
    }
}

#[test]
fn a_drawing_that_died_stays_under_recent_after_a_new_start() {
    let (dead, new) = ("0 cells at generation 130", "1 cell at generation 0");
    let mut screen = life("diehard");
    screen.keys("<Enter><Enter>g200<Enter><Enter>").sees("kept under Recent").sees_no("Diehard").wait(SECOND);
    assert_eq!(saved(&screen), [new, dead]);
    screen.keys("u").sees("Diehard").sees("Gen 130 ").wait(SECOND);
    assert_eq!(saved(&screen), [dead]);
    screen.keys("U").sees_no("Diehard");
    let mut screen = screen.restart(launch(""));
    assert_eq!(saved(&screen), [new, dead]);
    screen.keys("orecent<Enter>0").sees("Diehard").sees("Gen 0   Pop 7 ");
}

#[test]
fn only_a_drawing_that_died_is_added_to_recent() {
    for (keys, is_named) in [("g200<Enter><Enter>", false), ("<Enter><Enter>..HKvLLJJxp<Enter>", true)] {
        let mut screen = life("diehard");
        screen.keys(keys).sees("new start").wait(SECOND).keys("l");
        assert_eq!((screen.text().contains("Diehard"), saved(&screen).len()), (is_named, 1));
    }
}

#[test]
fn a_write_that_is_given_up_says_so_and_leaves_no_file() {
    let (mut screen, disk) = with_disk("blinker", &[]);
    screen.keys("wa.rle").holds_jobs = true;
    screen.keys("<Enter>").sees("Writing…").keys("<Esc>").finish_jobs().sees("Nothing was written to a.rle");
    screen.keys("wb.rle").holds_jobs = true;
    screen.keys("<Enter>").send(Event::Leave).finish_jobs();
    assert_eq!(screen.printed_on_exit, ["Nothing was written to b.rle: the program ended first."]);
    assert!(disk.0.lock().unwrap().is_empty());
}

#[test]
fn the_why_view_marks_every_fate_by_shape_at_each_large_zoom() {
    let mut screen = Harness::with(Profile::default(), environment(Palette::Mono, Glyphs::Ascii), launch("b2o$2o$bo!"));
    screen.resize(40, 16).keys("e-");
    insta::assert_snapshot!(["", "+", "+"].map(|key| screen.keys(key).text()).join("\n"));
}

#[test]
fn the_why_view_explains_the_cell_at_the_cursor_as_things_change() {
    let mut screen = life("3o!");
    screen.sees_no("neighbour").keys("e").sees("This cell has 2 neighbours, so it lives on.");
    screen.keys("l").sees("This cell dies: it has 1 neighbour, too few.");
    screen.keys(".").sees("This place has 3 neighbours, so a cell is born here.");
    screen.keys("<Enter>").sees("This cell has 3 neighbours, so it lives on.");
    screen.keys("e").sees_no("neighbour");
}

#[test]
fn the_why_view_zooms_in_and_says_when_cells_are_too_small() {
    let mut screen = life("3o!");
    screen.keys("----e").sees("zoom 4:1").sees("3+");
    screen.keys("--").sees("too small to mark").sees_no("is born");
    life("gosper").keys("--e").sees("zoom 2:1").sees("zoom in to count");
}

#[test]
fn the_why_view_counts_round_a_torus_and_by_its_rule() {
    let mut screen = life("x = 5, y = 5, rule = B2/S:T5,5\n2$o3bo!");
    screen.keys("ellk").sees("This place has 2 neighbours, so a cell is born here.");
    screen.keys("j").sees("This cell has 1 neighbour, and dies: this rule lets none live.");
}

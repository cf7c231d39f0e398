use super::*;
use crate::profile::ContentError;

fn problems(text: &str) -> Vec<String> {
    Config::parse(text).unwrap().problems.iter().map(ToString::to_string).collect()
}

fn set(text: &str, path: &str, value: impl Into<toml::Value>) -> String {
    edited(text, &Edit { path: path.into(), value: value.into() }).unwrap()
}

#[test]
fn the_commented_defaults_are_the_defaults() {
    let config = Config::parse(&commented_defaults()).unwrap();
    assert_eq!((config.settings, config.problems), (Settings::default(), vec![]));
}

#[test]
fn every_setting_has_a_field_and_takes_all_that_it_offers() {
    let values = |value: &toml::Value| value.as_table().map_or(1, toml::Table::len);
    assert_eq!(
        toml::Table::try_from(Settings::default()).unwrap().values().map(values).sum::<usize>(),
        fields().count()
    );
    for field in fields() {
        for value in field.choices.offered() {
            let mut settings = Settings::default();
            field.set(&mut settings, value.clone()).unwrap();
            assert_eq!(field.get(&settings), Some(value), "{}", field.path);
        }
    }
}

#[test]
fn each_mistake_is_named_with_its_line_and_the_rest_holds() {
    let text = "theme = 'blue'\r\nglyphs = 'ASCII'\r\n\r\nshape = true\r\n[keys.general]\r\nquit = 3\r\n";
    let expected = [
        r#"config.toml, line 1: theme must be "auto", "dark", "light" or "mono""#,
        "config.toml, line 4: unknown key shape; try theme, glyphs, shapes, mouse, cursor or plain",
        r#"config.toml, line 6: quit must be a key or a list, such as ["i", "F1"]"#,
    ];
    assert_eq!(problems(text), expected);
    assert_eq!(Config::parse(text).unwrap().settings.glyphs, GlyphChoice::Ascii);
}

#[test]
fn a_line_that_is_not_toml_costs_only_itself_and_blocks_edits() {
    let text = "\ntheme = light\nshapes = false\n[mastermind]\nmode = \"daily\npegs = 5\npegs = 6";
    let Config { settings, mut problems, .. } = Config::parse(text).unwrap();
    problems.sort();
    assert_eq!(problems.iter().map(|problem| problem.line).collect::<Vec<_>>(), [2, 5, 7]);
    assert_eq!((settings.shapes, settings.mastermind.pegs), (false, 5));
    assert!(matches!(
        edited(text, &Edit { path: "shapes".into(), value: true.into() }),
        Err(ContentError::Mistyped(_))
    ));
}

#[test]
fn rubbish_and_newer_versions_are_faults() {
    assert!(matches!(Config::parse("\0\u{ff}[["), Err(ContentError::Damaged(_))));
    assert_eq!(Config::parse("version = 2").unwrap_err(), ContentError::Newer(2));
}

#[test]
fn an_edit_keeps_comments_and_line_ends() {
    let text = "# mine\r\nversion = 1\r\n# evenings\r\ntheme = 'dark'   # why\r\n";
    assert_eq!(set(text, "theme", "light"), text.replace("'dark'", "\"light\""));
}

#[test]
fn an_edit_makes_the_version_and_the_tables_that_it_needs() {
    assert_eq!(set("", "keys.general.quit", vec!["Q"]), "version = 1\n\n[keys.general]\nquit = [\"Q\"]\n");
}

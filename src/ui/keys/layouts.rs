//! The keys of a US keyboard that stand where other layouts have their letters.

use std::ops::RangeInclusive;

/// Rows of a layout's characters, each with what the same keys give in the US layout. None of the first is ASCII.
type Layout = &'static [(&'static str, &'static str)];

/// Russian, with the letters in which Ukrainian and Belarusian differ.
const CYRILLIC: Layout = &[
    ("ёйцукенгшщзхъ", "`qwertyuiop[]"),
    ("фывапролджэ", "asdfghjkl;'"),
    ("ячсмитьбю", "zxcvbnm,."),
    ("іїєґў", "s]'\\o"),
    ("ЁХЪЇЖЭЄБЮ", "~{}}:\"\"<>"),
];
const GREEK: Layout = &[("\u{37e}ςερτυθιοπ", "qwertyuiop"), ("ασδφγηξκλ", "asdfghjkl"), ("ζχψωβνμ", "zxcvbnm")];
const HEBREW: Layout = &[("׳קראטוןםפ", "wertyuiop"), ("שדגכעיחלךף", "asdfghjkl;"), ("זסבהנמצתץ", "zxcvbnm,.")];
/// The two-set layout.
const KOREAN: Layout = &[
    ("ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔ", "qwertyuiop"),
    ("ㅁㄴㅇㄹㅎㅗㅓㅏㅣ", "asdfghjkl"),
    ("ㅋㅌㅊㅍㅠㅜㅡ", "zxcvbnm"),
    ("ㅃㅉㄸㄲㅆㅒㅖ", "QWERTOP"),
];
/// The standard layout, ISIRI 9147.
const PERSIAN: Layout = &[
    ("ضصثقفغعهخحجچ", "qwertyuiop[]"),
    ("شسیبلاتنمکگ", "asdfghjkl;'"),
    ("ظطزرذدپو", "zxcvbnm,"),
    ("\u{652}\u{64c}\u{64d}\u{64b}\u{64f}\u{650}\u{64e}\u{651}", "QWERTYUI"),
    ("ؤئيإأآة»«؛", "ASDFGHJKL\""),
    ("ك\u{653}ژ\u{670}\u{200c}\u{654}ء؟", "ZXCVBNM?"),
];
/// The layout of Windows and Linux.
const ARABIC: Layout = &[
    ("ذضصثقفغعهخحجد", "`qwertyuiop[]"),
    ("شسيبلاتنمكط", "asdfghjkl;'"),
    ("ئءؤر\u{fefb}ىةوزظ", "zxcvbnm,./"),
    ("\u{651}\u{64e}\u{64b}\u{64f}\u{64c}\u{fef9}إ؛", "~QWERTYP"),
    ("\u{650}\u{64d}\u{fef7}أـ،", "ASGHJK"),
    ("\u{652}\u{fef5}آ؟", "XBN?"),
];

const SCRIPTS: [(RangeInclusive<char>, &str); 13] = [
    ('\u{370}'..='\u{3ff}', "Greek"),
    ('\u{400}'..='\u{52f}', "Cyrillic"),
    ('\u{530}'..='\u{58f}', "Armenian"),
    ('\u{590}'..='\u{5ff}', "Hebrew"),
    ('\u{600}'..='\u{6ff}', "Persian or Arabic"),
    ('\u{900}'..='\u{97f}', "Devanagari"),
    ('\u{980}'..='\u{9ff}', "Bengali"),
    ('\u{e00}'..='\u{e7f}', "Thai"),
    ('\u{10a0}'..='\u{10ff}', "Georgian"),
    ('\u{3040}'..='\u{30ff}', "Japanese"),
    ('\u{3130}'..='\u{318f}', "Korean"),
    ('\u{4e00}'..='\u{9fff}', "Chinese or Japanese"),
    ('\u{ac00}'..='\u{d7af}', "Korean"),
];

/// Which layout counts where Persian and Arabic put one letter on different keys.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ArabicScript {
    #[default]
    Persian,
    Arabic,
}

/// What the key that gave `typed` may stand for, the likeliest first: its character in the US layout, and then that
/// without Caps Lock. An ASCII mark stands only for itself.
pub fn other_readings(typed: char, script: ArabicScript) -> Vec<char> {
    let layouts = match script {
        ArabicScript::Persian => [CYRILLIC, GREEK, HEBREW, KOREAN, PERSIAN, ARABIC],
        ArabicScript::Arabic => [CYRILLIC, GREEK, HEBREW, KOREAN, ARABIC, PERSIAN],
    };
    let in_us_layout = |wanted: char| {
        let mut keys = layouts.into_iter().flatten().flat_map(|(own, us)| own.chars().zip(us.chars()));
        keys.find(|&(own, _)| own == wanted).map(|(_, us)| us).or(wanted.is_ascii().then_some(wanted))
    };
    let small = typed.to_lowercase().next().filter(|small| small.is_ascii() == typed.is_ascii());
    let unshifted = small.and_then(in_us_layout);
    let as_pressed = in_us_layout(typed).or(unshifted.map(|letter| letter.to_ascii_uppercase()));
    let mut readings = Vec::from_iter(as_pressed.into_iter().chain(unshifted.or(as_pressed)));
    readings.extend(readings.last().map(char::to_ascii_lowercase));
    readings.retain(|&reading| reading != typed);
    readings.dedup();
    readings
}

/// The kind of layout that has this letter, where its script tells.
pub fn script_of(letter: char) -> Option<&'static str> {
    SCRIPTS.iter().find(|(letters, _)| letters.contains(&letter)).map(|&(_, name)| name)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn readings(typed: char, script: ArabicScript) -> String {
        other_readings(typed, script).into_iter().collect()
    }

    #[test]
    fn each_layout_has_its_rows_in_step_and_no_ascii() {
        for (own, us) in [CYRILLIC, GREEK, HEBREW, KOREAN, PERSIAN, ARABIC].into_iter().flatten() {
            assert!(own.chars().count() == us.len() && !own.chars().any(|own| own.is_ascii()), "{us}");
        }
    }

    #[test]
    fn a_letter_is_read_as_its_key_and_then_without_caps_lock() {
        let typed = ['Q', 'й', 'Й', 'Ю', 'ض', '؟', 'Σ', 'ς', 'ח', 'ㅂ', 'ㅃ'];
        let expected = ["q", "q", "Qq", ">.", "q", "?", "Ss", "w", "j", "q", "Qq"];
        assert_eq!(typed.map(|typed| readings(typed, ArabicScript::Persian)), expected);
        for typed in ['q', ';', '/', '>', 'é', 'É', 'İ', 'ก'] {
            assert_eq!(readings(typed, ArabicScript::Persian), "", "{typed}");
        }
    }

    #[test]
    fn persian_wins_unless_the_locale_is_arabic() {
        let typed = ['د', 'ز', 'ط', 'ى', 'پ'];
        assert_eq!(typed.map(|typed| readings(typed, ArabicScript::Persian)), ["n", "c", "x", "n", "m"]);
        assert_eq!(typed.map(|typed| readings(typed, ArabicScript::Arabic)), ["]", ".", "'", "n", "m"]);
    }
}

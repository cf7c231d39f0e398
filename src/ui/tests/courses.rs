//! What holds for every lesson of every course. Each game's own tests play its lessons.

use crate::engine::course::Lesson;
use crate::ui::harness::Harness;
use crate::ui::learn;

/// Whether the words stand on the screen in their order, however they are wrapped.
fn shows(screen: &str, text: &str) -> bool {
    let mut rest = screen;
    text.split_whitespace().all(|word| rest.split_once(word).map(|(_, after)| rest = after).is_some())
}

#[test]
fn every_lesson_shows_its_text_and_has_a_tip() {
    for lesson in Lesson::all() {
        let mut player = Harness::new(|cx| learn::open_lesson(lesson, cx));
        let usual = player.text();
        for text in [&lesson.title, &lesson.idea, &lesson.task] {
            assert!(shows(&usual, text), "no {text:?} in\n{usual}");
        }
        let smallest = player.resize(40, 16).text();
        assert!(shows(&smallest, &lesson.task), "no task in\n{smallest}");
        let help = player.keys("?").text();
        assert!(shows(&help, &lesson.idea), "no idea in\n{help}");
        assert_ne!(player.keys("<Esc>t").sees_no("does nothing").text(), smallest);
    }
}

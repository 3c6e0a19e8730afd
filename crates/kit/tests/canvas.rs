//! Drawing, judged by ASCII pictures.

use gifcast_kit::{Canvas, Color, Font};
use gifcast_testing::seeded;
use proptest::prelude::*;

#[track_caller]
fn assert_shows(canvas: &Canvas, rows: &[&str]) {
    assert_eq!(format!("{canvas:?}").lines().collect::<Vec<_>>(), rows);
}

#[test]
fn colors_have_four_levels() {
    assert_eq!(Color::new(0, 1, 2).rgb(), [0, 85, 170]);
    assert_eq!(Color::new(3, 4, 255), Color::WHITE);
    assert!(Color::all().map(Color::index).eq(0..64));
}

#[test]
fn rectangles_are_clipped() {
    let mut canvas = Canvas::new(6, 4);
    canvas.rect(1, 0, 4, 4, Color::WHITE);
    canvas.fill_rect(-9, 2, 10, 99, Color::new(0, 2, 0));
    canvas.fill_rect(3, 1, -2, 2, Color::RED);
    canvas.rect(3, 1, 0, 2, Color::RED);
    assert_shows(&canvas, &[".####.", ".#..#.", "g#..#.", "g####."]);
    assert_eq!((canvas.get(1, 0), canvas.get(6, 0)), (Some(Color::WHITE), None));
}

#[test]
fn lines_include_both_ends() {
    let mut canvas = Canvas::new(7, 4);
    canvas.line((0, 0), (6, 2), Color::WHITE);
    canvas.line((1, 3), (0, 1), Color::RED);
    canvas.line((6, 3), (6, 3), Color::BLUE);
    assert_shows(&canvas, &["##.....", "R.###..", ".R...##", ".R....B"]);
}

#[test]
fn a_line_from_far_away_keeps_its_course() {
    let mut canvas = Canvas::new(3, 3);
    canvas.line((i32::MIN, i32::MIN), (i32::MAX, i32::MAX), Color::WHITE);
    assert_shows(&canvas, &["#..", ".#.", "..#"]);
}

#[test]
fn text_is_legible() {
    let mut canvas = Canvas::new(10, 5);
    canvas.centered_text(0, "HI", Font::Tiny, Color::WHITE);
    assert_shows(&canvas, &[".#.#.###..", ".#.#..#...", ".###..#...", ".#.#..#...", ".#.#.###.."]);
    assert_eq!(Font::Medium.width("a\nsüß"), 18);
}

fn coordinate() -> impl Strategy<Value = i32> {
    prop_oneof![-20..20, any::<i32>(), Just(i32::MIN), Just(i32::MAX)]
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn any_rectangle_paints_exactly_its_visible_pixels([x, y, w, h] in [(); 4].map(|()| coordinate())) {
        let mut canvas = Canvas::new(9, 7);
        canvas.fill_rect(x, y, w, h, Color::RED);
        let within = |at: i32, start: i32, length: i32| {
            (0..i64::from(length)).contains(&(i64::from(at) - i64::from(start)))
        };
        for (column, row) in (0..63).map(|at| (at % 9, at / 9)) {
            let is_inside = within(column, x, w) && within(row, y, h);
            prop_assert_eq!(canvas.get(column, row), Some(if is_inside { Color::RED } else { Color::BLACK }));
        }
    }

    #[test]
    fn drawing_never_fails_and_lines_have_no_direction(
        [a, b, c, d] in [(); 4].map(|()| coordinate()),
        text in ".{0,5}\n.{0,5}",
        side in 0_u16..12,
    ) {
        let mut there = Canvas::new(side, 9);
        there.rect(a, b, c, d, Color::BLUE);
        there.text(a, b, &text, Font::Large, Color::GREEN);
        there.centered_text(c, &text, Font::Small, Color::GREEN);
        let mut back = there.clone();
        there.line((a, b), (c, d), Color::RED);
        back.line((c, d), (a, b), Color::RED);
        prop_assert_eq!(there, back);
    }
}

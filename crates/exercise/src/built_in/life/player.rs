//! Draws the same patterns in every program, so that a wrong rule stands out among right ones.

use gifcast_kit::{Button, Event, Key};

use super::FRAME;
use crate::Player;
use crate::player::{Round, stroke};

/// Each is drawn from the middle of the grid. The gliders cross the edges.
const PATTERNS: [&[&str]; 3] = [
    &[".##", "##.", ".#."],
    &[".#.....###", "..#.......", "###.......", "", "", "......##", "......##"],
    &[".#", "...#", "##..###"],
];

const CORNER: (i32, i32) = (12, 9);
const GENERATIONS: u64 = 150;

pub fn player() -> Player {
    Player::new(8.0, |number| {
        Round::numbered(number, |run| {
            if !run.tick().is_multiple_of(GENERATIONS) {
                return Some(stroke(Key::Char('n')));
            }
            let pattern = PATTERNS[(run.tick() / GENERATIONS) as usize % PATTERNS.len()];
            let zoom = run.whole_frame().size().0 as i32 / FRAME.width;
            Some([stroke(Key::Char('c')), clicks(pattern, zoom)].concat())
        })
    })
}

fn clicks(pattern: &[&str], zoom: i32) -> Vec<Event> {
    let button = |pressed| Event::Button { button: Button::Left, pressed };
    let mut events = Vec::new();
    for (y, row) in (CORNER.1..).zip(pattern) {
        for (x, _) in (CORNER.0..).zip(row.chars()).filter(|&(_, cell)| cell == '#') {
            let [x, y] = [x, y].map(|place| place * zoom + zoom / 2);
            events.extend([Event::Move { x, y }, button(true), button(false)]);
        }
    }
    events
}

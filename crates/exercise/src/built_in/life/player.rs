//! Draws the same patterns in every program, so that a wrong rule stands out among right ones.

use gifcast_kit::{Cell, Event};

use super::lab::{CLEAR_KEY, NEXT_KEY, click};
use crate::player::{Round, stroke};
use crate::{Player, Run};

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
                return Some(stroke(NEXT_KEY));
            }
            let pattern = PATTERNS[(run.tick() / GENERATIONS) as usize % PATTERNS.len()];
            Some([stroke(CLEAR_KEY), clicks(run, pattern)].concat())
        })
    })
}

fn clicks(run: &Run, pattern: &[&str]) -> Vec<Event> {
    let mut events = Vec::new();
    for (y, row) in (CORNER.1..).zip(pattern) {
        for (x, _) in (CORNER.0..).zip(row.chars()).filter(|&(_, cell)| cell == '#') {
            events.extend(click(run, Cell { x, y }));
        }
    }
    events
}

//! The Labyrinth-Creator, which Michael Krusemark wrote for the Atari ST in 1991.
//!
//! Its mole is the same, but what it leaves behind are the walls: a tree of lines between points
//! ten pixels apart. The tree never touches the frame, so a corridor runs all round.

use gifcast_kit::{Board, Canvas, Cell, Color, Direction};

use crate::{Compass, Directions, Maze, Mole, Step};

/// The points that lie inside the frame, and the one in the middle of the screen.
const POINTS: Board = Board { width: 61, height: 37 };
const START: Cell = Cell { x: 30, y: 18 };

/// The original's random numbers, and its way of using them up.
struct AtariCompass {
    state: u32,
}

impl AtariCompass {
    fn roll(&mut self) -> Direction {
        const DIRECTIONS: [Direction; 4] =
            [Direction::Right, Direction::Left, Direction::Down, Direction::Up];
        self.state = self.state.wrapping_mul(3_141_592_621).wrapping_add(1);
        let random = self.state >> 8;
        DIRECTIONS[random as usize % 4]
    }
}

impl Compass for AtariCompass {
    /// It rolls until it finds a way or has tried all four, even those that it tried on an earlier
    /// visit. No roll may be skipped, because all later turns depend on it.
    fn choose(&mut self, untouched: Directions) -> Option<Direction> {
        let mut tried = Directions::default();
        while tried.count() < 4 {
            let direction = self.roll();
            if untouched.contains(direction) {
                return Some(direction);
            }
            tried = tried.with(direction);
        }
        None
    }
}

/// The original program at work.
pub struct Classic {
    mole: Mole,
    compass: AtariCompass,
    lines: Vec<[(i32, i32); 2]>,
}

impl Classic {
    /// The Atari's monochrome screen, in pixels.
    pub const SCREEN: (u16, u16) = (640, 400);

    /// The frame's left, top, width and height.
    pub(crate) const FRAME: [i32; 4] = [10, 10, 621, 381];

    /// Starts with `seed` as the random state. Only its low ten bits reach the directions, so there
    /// are at most 1,024 mazes.
    pub fn new(seed: u64) -> Classic {
        let mole = Mole::new(Maze::solid_of_known_size(POINTS), START);
        Classic { mole, compass: AtariCompass { state: seed as u32 }, lines: Vec::new() }
    }

    /// The finished maze for `seed`.
    pub fn finished(seed: u64) -> Classic {
        let mut classic = Classic::new(seed);
        while classic.step().is_some() {}
        classic
    }

    /// Draws one more line or goes back. `None` once the maze is finished.
    pub fn step(&mut self) -> Option<Step> {
        let from = self.mole.position();
        let step = self.mole.step(&mut self.compass)?;
        if let Step::Dug(_) = step {
            self.lines.push([from, self.mole.position()].map(Classic::pixel_of));
        }
        Some(step)
    }

    /// Its mole.
    pub fn mole(&self) -> &Mole {
        &self.mole
    }

    /// Where one of the mole's points lies on the screen.
    pub fn pixel_of(point: Cell) -> (i32, i32) {
        (20 + 10 * point.x, 20 + 10 * point.y)
    }

    /// The lines so far, in their order, each from one pixel to another.
    pub fn lines(&self) -> &[[(i32, i32); 2]] {
        &self.lines
    }

    /// Draws the frame and the lines in black.
    pub fn draw(&self, canvas: &mut Canvas) {
        let [left, top, width, height] = Classic::FRAME;
        canvas.rect(left, top, width, height, Color::BLACK);
        for &[from, to] in &self.lines {
            canvas.line(from, to, Color::BLACK);
        }
    }
}

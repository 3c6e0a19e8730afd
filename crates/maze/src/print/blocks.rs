//! A maze as a grid of blocks, in which walls take up room as cells do.

use gifcast_kit::{Canvas, Cell, Color, Direction};

use crate::{Classic, Maze};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Block {
    Floor,
    Wall,
    Solution,
}

pub trait Blocks {
    /// The number of columns and of rows.
    fn size(&self) -> (usize, usize);

    fn row(&self, y: usize) -> Vec<Block>;
}

/// Cells lie at odd positions, with a wall or a passage between each two.
impl Blocks for Maze {
    fn size(&self) -> (usize, usize) {
        (2 * self.board().width as usize + 1, 2 * self.board().height as usize + 1)
    }

    fn row(&self, y: usize) -> Vec<Block> {
        let (width, height) = self.size();
        let mut row = vec![Block::Wall; width];
        let pairs = row[1..].as_chunks_mut().0.iter_mut();
        for ([middle, right], x) in pairs.zip(0..) {
            let cell = Cell { x, y: y.saturating_sub(1) as i32 / 2 };
            let passages = self.passages(cell);
            let trail = self.trail(cell);
            // A table needs no branch, which the processor could not guess in a random maze.
            let block = |is_open: bool, is_solution: bool| {
                [Block::Wall, Block::Floor, Block::Solution]
                    [usize::from(is_open) + usize::from(is_solution)]
            };
            let side = |direction, is_door: bool| {
                block(passages.contains(direction) | is_door, trail.contains(direction))
            };
            if y == 0 {
                *middle = block(x == 0, x == 0 && trail.contains(Direction::Up));
            } else if y.is_multiple_of(2) {
                *middle = side(Direction::Down, y == height - 1 && cell == self.exit());
            } else {
                *middle = block(true, trail.count() > 0);
                *right = side(Direction::Right, false);
            }
        }
        row
    }
}

/// One block for each pixel.
pub struct ClassicScreen(Canvas);

impl ClassicScreen {
    pub fn of(classic: &Classic) -> ClassicScreen {
        let mut canvas = Canvas::new(Classic::SCREEN.0, Classic::SCREEN.1);
        canvas.clear(Color::WHITE);
        classic.draw(&mut canvas);
        ClassicScreen(canvas)
    }
}

impl Blocks for ClassicScreen {
    fn size(&self) -> (usize, usize) {
        (self.0.width() as usize, self.0.height() as usize)
    }

    fn row(&self, y: usize) -> Vec<Block> {
        let is_black = |x| self.0.get(x, y as i32) == Some(Color::BLACK);
        (0..self.0.width()).map(|x| if is_black(x) { Block::Wall } else { Block::Floor }).collect()
    }
}

/// The classic screen's points, and the places halfway between them.
pub struct EveryFifthPixel(pub ClassicScreen);

impl Blocks for EveryFifthPixel {
    fn size(&self) -> (usize, usize) {
        let [_, _, width, height] = Classic::FRAME.map(|length| length as usize);
        (width.div_ceil(5), height.div_ceil(5))
    }

    fn row(&self, y: usize) -> Vec<Block> {
        let [left, top, width, _] = Classic::FRAME.map(|length| length as usize);
        self.0.row(top + 5 * y).into_iter().skip(left).take(width).step_by(5).collect()
    }
}

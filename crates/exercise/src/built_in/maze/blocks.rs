//! Where things are. A place is a block of the picture: a cell if x and y are both odd, a wall if
//! one of them is, and otherwise a pillar.

use gifcast_kit::{Board, Cell as Block, Direction};

/// 12×9 cells, with walls between and around them.
pub const BLOCKS: Board = Board { width: 25, height: 19 };
pub const CELL_COUNT: usize = 12 * 9;

pub fn is_cell(block: Block) -> bool {
    BLOCKS.contains(block) && block.x % 2 == 1 && block.y % 2 == 1
}

pub fn is_pillar(block: Block) -> bool {
    block.x % 2 == 0 && block.y % 2 == 0
}

pub fn is_outer(Block { x, y }: Block) -> bool {
    x == 0 || y == 0 || x == BLOCKS.width - 1 || y == BLOCKS.height - 1
}

pub fn cells() -> impl Iterator<Item = Block> {
    BLOCKS.cells().filter(|&block| is_cell(block))
}

pub fn neighbours(cell: Block) -> impl Iterator<Item = Block> {
    Direction::ALL.into_iter().map(move |way| cell.step(way).step(way)).filter(|&it| is_cell(it))
}

/// The way from a cell to a neighbour.
pub fn direction(from: Block, to: Block) -> Option<Direction> {
    Direction::ALL.into_iter().find(|&way| from.step(way).step(way) == to)
}

pub fn wall_between(one: Block, other: Block) -> Block {
    Block { x: (one.x + other.x) / 2, y: (one.y + other.y) / 2 }
}

/// A cell as the student's program calls it.
pub fn name_of(cell: Block) -> String {
    format!("({},{})", cell.x / 2, cell.y / 2)
}

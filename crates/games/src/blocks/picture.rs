//! How falling blocks look: the well, with the held piece and the score to its left, and the
//! coming pieces to its right.

use gifcast_kit::{Canvas, Cell, Color, Font};

use super::piece::{Piece, Shape};
use super::well::{HEIGHT, WIDTH};
use super::{Blocks, PREVIEW, Phase};
use crate::text::banner;

const BLOCK: i32 = 10;
const PANEL: i32 = 56;
const TOP: i32 = 6;
pub const SIZE: (u16, u16) =
    ((2 * PANEL + WIDTH * BLOCK) as u16, (2 * TOP + HEIGHT * BLOCK) as u16);

/// For how many ticks the place of cleared rows lights up.
const FLASH_TICKS: u32 = 10;

const FRAME_COLOR: Color = Color::new(1, 1, 2);

fn color_of(shape: Shape) -> Color {
    let [red, green, blue] = match shape {
        Shape::I => [3, 1, 1],
        Shape::J => [2, 3, 0],
        Shape::L => [2, 1, 3],
        Shape::O => [0, 3, 2],
        Shape::S => [3, 1, 3],
        Shape::T => [3, 2, 0],
        Shape::Z => [1, 2, 3],
    };
    Color::new(red, green, blue)
}

pub fn draw(blocks: &Blocks, canvas: &mut Canvas) {
    draw_well(blocks, canvas);

    canvas.text(6, TOP, "HOLD", Font::Medium, Color::GRAY);
    if let Some(shape) = blocks.held {
        draw_sample(shape, 6, TOP + 16, canvas);
    }
    let figures = [
        ("SCORE", blocks.score),
        ("BEST", blocks.best),
        ("LEVEL", blocks.level()),
        ("LINES", blocks.rows),
    ];
    for ((label, figure), y) in figures.into_iter().zip((TOP + 82..).step_by(32)) {
        canvas.text(6, y, label, Font::Medium, Color::GRAY);
        canvas.text(6, y + 11, &figure.to_string(), Font::Medium, Color::WHITE);
    }
    let right = PANEL + WIDTH * BLOCK + 10;
    canvas.text(right, TOP, "NEXT", Font::Medium, Color::GRAY);
    for (&shape, y) in blocks.queue.iter().take(PREVIEW).zip((TOP + 16..).step_by(32)) {
        draw_sample(shape, right, y, canvas);
    }

    let (headline, details) = match blocks.phase {
        Phase::Falling => return,
        Phase::Ready => ("BLOCKS", "Move to start"),
        Phase::Paused => ("PAUSED", "P goes on"),
        Phase::Over => ("GAME OVER", "R plays again"),
    };
    banner(canvas, TOP + 62, headline, details, color_of(Shape::T));
}

fn draw_well(blocks: &Blocks, canvas: &mut Canvas) {
    let corner = |Cell { x, y }| (PANEL + x * BLOCK, TOP + y * BLOCK);
    canvas.rect(PANEL - 2, TOP - 2, WIDTH * BLOCK + 3, HEIGHT * BLOCK + 3, FRAME_COLOR);
    for (row, y) in blocks.well.rows().iter().zip(0..) {
        for (block, x) in row.iter().zip(0..) {
            let (left, top) = corner(Cell { x, y });
            match block {
                Some(shape) => draw_block((left, top), *shape, canvas),
                None => canvas.set(left + BLOCK / 2 - 1, top + BLOCK / 2 - 1, Color::new(0, 0, 1)),
            }
        }
    }
    if let Some(left) = FLASH_TICKS.checked_sub(blocks.ticks_since_lock) {
        let width = WIDTH * BLOCK * left as i32 / FLASH_TICKS as i32;
        for &y in &blocks.cleared {
            canvas.fill_rect(
                PANEL + (WIDTH * BLOCK - width) / 2,
                TOP + y * BLOCK,
                width - 1,
                BLOCK - 1,
                Color::WHITE,
            );
        }
    }
    if blocks.phase != Phase::Over {
        let piece = blocks.active.piece;
        for (left, top) in blocks.well.landed(piece).cells().map(corner) {
            canvas.rect(left, top, BLOCK - 1, BLOCK - 1, darker(color_of(piece.shape)));
        }
        for cell in piece.cells().into_iter().filter(|cell| cell.y >= 0) {
            draw_block(corner(cell), piece.shape, canvas);
        }
    }
}

fn draw_sample(shape: Shape, left: i32, top: i32, canvas: &mut Canvas) {
    let piece = Piece::spawn(shape);
    for Cell { x, y } in piece.cells() {
        draw_block((left + (x - piece.corner.x) * BLOCK, top + y * BLOCK), shape, canvas);
    }
}

/// A square with a shadow on its lower and right edges.
fn draw_block((left, top): (i32, i32), shape: Shape, canvas: &mut Canvas) {
    canvas.fill_rect(left, top, BLOCK - 1, BLOCK - 1, darker(color_of(shape)));
    canvas.fill_rect(left, top, BLOCK - 2, BLOCK - 2, color_of(shape));
}

fn darker(color: Color) -> Color {
    let [red, green, blue] = color.levels().map(|level| level.saturating_sub(1));
    Color::new(red, green, blue)
}

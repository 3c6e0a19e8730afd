//! How falling blocks look: the well, with the held piece and the score to its left, and the
//! coming pieces to its right.

use gifcast_kit::{Canvas, Cell, Color, Font};

use super::piece::{Piece, Shape};
use super::well::{HEIGHT, WIDTH};
use super::{Blocks, PREVIEW, Phase};
use crate::text::banner;

/// The side of a block, and the width of each panel beside the well, in pixels.
pub const BLOCK: i32 = 10;
const PANEL: i32 = 56;
const TOP: i32 = 6;
pub const SIZE: (u16, u16) =
    ((2 * PANEL + WIDTH * BLOCK) as u16, (2 * TOP + HEIGHT * BLOCK) as u16);

/// For how many ticks the place of cleared rows lights up.
const FLASH_TICKS: u32 = 10;

const FRAME_COLOR: Color = Color::new(1, 1, 2);
const DOT_COLOR: Color = Color::new(0, 0, 1);

fn color_of(shape: Shape) -> Color {
    match shape {
        Shape::I => Color::new(3, 1, 1),
        Shape::J => Color::new(2, 3, 0),
        Shape::L => Color::new(2, 1, 3),
        Shape::O => Color::new(0, 3, 2),
        Shape::S => Color::new(3, 1, 3),
        Shape::T => Color::new(3, 2, 0),
        Shape::Z => Color::new(1, 2, 3),
    }
}

pub fn draw(blocks: &Blocks, canvas: &mut Canvas) {
    draw_well(blocks, canvas);
    if blocks.ticks_since_lock < FLASH_TICKS {
        draw_flash(blocks, canvas);
    }
    if blocks.phase != Phase::Over {
        draw_piece(blocks, canvas);
    }
    draw_panels(blocks, canvas);

    let (headline, details) = match blocks.phase {
        Phase::Falling => return,
        Phase::Ready => ("BLOCKS", "Move to start"),
        Phase::Paused => ("PAUSED", "P goes on"),
        Phase::Over => ("GAME OVER", "R plays again"),
    };
    banner(canvas, TOP + 62, headline, details, color_of(Shape::T));
}

/// The top left pixel of one of the well's cells.
fn corner(cell: Cell) -> (i32, i32) {
    (PANEL + cell.x * BLOCK, TOP + cell.y * BLOCK)
}

fn draw_well(blocks: &Blocks, canvas: &mut Canvas) {
    canvas.rect(PANEL - 2, TOP - 2, WIDTH * BLOCK + 3, HEIGHT * BLOCK + 3, FRAME_COLOR);
    for (y, row) in blocks.well.rows().iter().enumerate() {
        for (x, &block) in row.iter().enumerate() {
            let (left, top) = corner(Cell { x: x as i32, y: y as i32 });
            match block {
                Some(shape) => draw_block((left, top), shape, canvas),
                None => canvas.set(left + BLOCK / 2 - 1, top + BLOCK / 2 - 1, DOT_COLOR),
            }
        }
    }
}

/// A white bar for each cleared row, which shrinks towards the middle.
fn draw_flash(blocks: &Blocks, canvas: &mut Canvas) {
    let ticks_left = FLASH_TICKS - blocks.ticks_since_lock;
    let width = WIDTH * BLOCK * ticks_left as i32 / FLASH_TICKS as i32;
    let left = PANEL + (WIDTH * BLOCK - width) / 2;
    for &y in &blocks.cleared {
        canvas.fill_rect(left, TOP + y * BLOCK, width - 1, BLOCK - 1, Color::WHITE);
    }
}

/// The falling piece, and an outline where it would land.
fn draw_piece(blocks: &Blocks, canvas: &mut Canvas) {
    let piece = blocks.active.piece;
    for cell in blocks.well.landed(piece).cells() {
        let (left, top) = corner(cell);
        canvas.rect(left, top, BLOCK - 1, BLOCK - 1, darker(color_of(piece.shape)));
    }
    for cell in piece.cells().into_iter().filter(|cell| cell.y >= 0) {
        draw_block(corner(cell), piece.shape, canvas);
    }
}

fn draw_panels(blocks: &Blocks, canvas: &mut Canvas) {
    let left = 6;
    canvas.text(left, TOP, "HOLD", Font::Medium, Color::GRAY);
    if let Some(shape) = blocks.held {
        draw_sample(shape, left, TOP + 16, canvas);
    }
    draw_figure("SCORE", blocks.score, left, TOP + 82, canvas);
    draw_figure("BEST", blocks.best, left, TOP + 114, canvas);
    draw_figure("LEVEL", blocks.level(), left, TOP + 146, canvas);
    draw_figure("LINES", blocks.rows, left, TOP + 178, canvas);

    let right = PANEL + WIDTH * BLOCK + 10;
    canvas.text(right, TOP, "NEXT", Font::Medium, Color::GRAY);
    for (place, &shape) in blocks.queue.iter().take(PREVIEW).enumerate() {
        draw_sample(shape, right, TOP + 16 + 32 * place as i32, canvas);
    }
}

fn draw_figure(label: &str, figure: u32, left: i32, top: i32, canvas: &mut Canvas) {
    canvas.text(left, top, label, Font::Medium, Color::GRAY);
    canvas.text(left, top + 11, &figure.to_string(), Font::Medium, Color::WHITE);
}

/// A piece outside the well.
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

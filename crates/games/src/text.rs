//! The ways to write on the canvas that all games share.

use gifcast_kit::{Canvas, Color, Font};

const PADDING: i32 = 8;

/// Announces a pause, a win or a loss, in a box whose middle is at the height `middle`.
pub fn banner(canvas: &mut Canvas, middle: i32, headline: &str, details: &str, color: Color) {
    let details_height = details.lines().count() as i32 * Font::Medium.height();
    let width = Font::Large.width(headline).max(Font::Medium.width(details)) + 3 * PADDING;
    let height = Font::Large.height() + details_height + 2 * PADDING;
    let left = (canvas.width() - width) / 2;
    let top = middle - height / 2;

    canvas.fill_rect(left, top, width, height, Color::BLACK);
    canvas.rect(left + 1, top + 1, width - 2, height - 2, color);
    canvas.centered_text(top + PADDING - 2, headline, Font::Large, color);
    canvas.centered_text(top + PADDING + Font::Large.height(), details, Font::Medium, Color::WHITE);
}

/// Writes `text` so that it ends at the column `right`.
pub fn right_aligned(canvas: &mut Canvas, right: i32, y: i32, text: &str, color: Color) {
    canvas.text(right - Font::Medium.width(text), y, text, Font::Medium, color);
}

//! The box in which every game announces a pause, a win or a loss.

use gifcast_kit::{Canvas, Color, Font};

const PADDING: i32 = 8;

/// Draws a `headline` and smaller `details` in a box whose middle is at the height `middle`.
pub fn banner(canvas: &mut Canvas, middle: i32, headline: &str, details: &str, color: Color) {
    let details_height = details.lines().count() as i32 * Font::Medium.height();
    let width = Font::Large.width(headline).max(Font::Medium.width(details)) + 3 * PADDING;
    let height = Font::Large.height() + details_height + 2 * PADDING;
    let (left, top) = ((canvas.width() - width) / 2, middle - height / 2);

    canvas.fill_rect(left, top, width, height, Color::BLACK);
    canvas.rect(left + 1, top + 1, width - 2, height - 2, color);
    canvas.centered_text(top + PADDING - 2, headline, Font::Large, color);
    canvas.centered_text(top + PADDING + Font::Large.height(), details, Font::Medium, Color::WHITE);
}

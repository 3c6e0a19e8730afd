use std::convert::Infallible;

use embedded_graphics::mono_font::{MonoFont, MonoTextStyle, iso_8859_1};
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::{DrawTarget, OriginDimensions, Pixel, Point, Size};
use embedded_graphics::text::Baseline;
use embedded_graphics::text::renderer::TextRenderer;

use crate::{Canvas, Color};

/// A fixed-width font. It has the Latin-1 characters, and draws any other as `?`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Font {
    /// 4×6 pixels a character.
    Tiny,
    /// 5×8 pixels a character.
    Small,
    /// 6×10 pixels a character.
    Medium,
    /// 9×15 pixels a character, bold.
    Large,
}

impl Font {
    /// The width in pixels of the longest line of `text`.
    pub fn width(self, text: &str) -> i32 {
        let longest = text.lines().map(|line| line.chars().count()).max().unwrap_or(0);
        i32::try_from(longest).unwrap_or(i32::MAX).saturating_mul(self.letter_width())
    }

    /// The height of one line in pixels.
    pub fn height(self) -> i32 {
        self.glyphs().character_size.height as i32
    }

    fn letter_width(self) -> i32 {
        self.glyphs().character_size.width as i32
    }

    fn glyphs(self) -> &'static MonoFont<'static> {
        match self {
            Font::Tiny => &iso_8859_1::FONT_4X6,
            Font::Small => &iso_8859_1::FONT_5X8,
            Font::Medium => &iso_8859_1::FONT_6X10,
            Font::Large => &iso_8859_1::FONT_9X15_BOLD,
        }
    }
}

impl Canvas {
    /// Writes `text` with its top left corner at (x, y). `\n` starts a new line.
    pub fn text(&mut self, x: i32, y: i32, text: &str, font: Font, color: Color) {
        let style = MonoTextStyle::new(font.glyphs(), BinaryColor::On);
        let rows = (y..self.height()).step_by(font.height() as usize);
        for (y, line) in rows.zip(text.lines()) {
            // Glyph by glyph, so that the font library never computes with far-away positions.
            let columns = (x..self.width()).step_by(font.letter_width() as usize);
            for (x, letter) in columns.zip(line.chars()) {
                let Ok(_) = style.draw_string(
                    letter.encode_utf8(&mut [0; 4]),
                    Point::zero(),
                    Baseline::Top,
                    &mut Pen { canvas: self, x, y, color },
                );
            }
        }
    }

    /// Writes `text` centred between the left and the right edge, with its top at `y`.
    pub fn centered_text(&mut self, y: i32, text: &str, font: Font, color: Color) {
        let rows = (y..self.height()).step_by(font.height() as usize);
        for (y, line) in rows.zip(text.lines()) {
            self.text((self.width() - font.width(line)) / 2, y, line, font, color);
        }
    }
}

/// Lets the font library draw one glyph at (x, y).
struct Pen<'a> {
    canvas: &'a mut Canvas,
    x: i32,
    y: i32,
    color: Color,
}

impl OriginDimensions for Pen<'_> {
    fn size(&self) -> Size {
        Size::new(self.canvas.width() as u32, self.canvas.height() as u32)
    }
}

impl DrawTarget for Pen<'_> {
    type Color = BinaryColor;
    type Error = Infallible;

    fn draw_iter<I>(&mut self, pixels: I) -> Result<(), Infallible>
    where
        I: IntoIterator<Item = Pixel<BinaryColor>>,
    {
        for Pixel(point, _) in pixels {
            self.canvas.set(self.x + point.x, self.y + point.y, self.color);
        }
        Ok(())
    }
}

use std::convert::Infallible;
use std::sync::OnceLock;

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

    /// The pixels of a letter. The font library takes long to find them, so it is asked only once.
    fn dots(self, letter: char) -> &'static [Point] {
        static DOTS: [[OnceLock<Dots>; 256]; 4] = [const { [const { OnceLock::new() }; 256] }; 4];
        let latin_1 = u8::try_from(letter).unwrap_or(b'?');
        let find = || {
            let mut dots = Dots(Vec::new());
            let style = MonoTextStyle::new(self.glyphs(), BinaryColor::On);
            let text = char::from(latin_1).to_string();
            let Ok(_) = style.draw_string(&text, Point::zero(), Baseline::Top, &mut dots);
            dots
        };
        &DOTS[self as usize][usize::from(latin_1)].get_or_init(find).0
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
        let rows = (y..self.height()).step_by(font.height() as usize);
        for (y, line) in rows.zip(text.lines()) {
            let columns = (x..self.width()).step_by(font.letter_width() as usize);
            for (x, letter) in columns.zip(line.chars()) {
                for dot in font.dots(letter) {
                    self.set(x + dot.x, y + dot.y, color);
                }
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

/// Collects the pixels that the font library draws for one letter.
struct Dots(Vec<Point>);

impl OriginDimensions for Dots {
    fn size(&self) -> Size {
        Size::new_equal(u8::MAX.into())
    }
}

impl DrawTarget for Dots {
    type Color = BinaryColor;
    type Error = Infallible;

    fn draw_iter<I>(&mut self, pixels: I) -> Result<(), Infallible>
    where
        I: IntoIterator<Item = Pixel<BinaryColor>>,
    {
        self.0.extend(pixels.into_iter().map(|Pixel(point, _)| point));
        Ok(())
    }
}

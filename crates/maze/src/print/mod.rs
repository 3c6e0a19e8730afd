//! Mazes as files. Everything is written row by row, so printing needs no memory to speak of.

mod blocks;
mod raster;
mod svg;

use std::io::{self, Write};

use gifcast_kit::Board;

use crate::{Classic, Maze};
use blocks::{ClassicScreen, EveryFifthPixel};

/// A kind of file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Two characters for each block.
    Text,
    /// One pixel for each block, black for wall. It can't show a solution.
    Pbm,
    /// Thin walls and wide passages.
    Png,
    /// Lines that fill an A4 page.
    Svg,
}

impl Format {
    /// The format that a file name's extension asks for.
    pub fn of_extension(extension: &str) -> Option<Format> {
        match extension.to_lowercase().as_str() {
            "txt" => Some(Format::Text),
            "pbm" => Some(Format::Pbm),
            "png" => Some(Format::Png),
            "svg" => Some(Format::Svg),
            _ => None,
        }
    }
}

impl Maze {
    /// Writes the maze with its entrance and exit, and with its solution if that is marked.
    pub fn print(&self, format: Format, output: &mut impl Write) -> io::Result<()> {
        let Board { width, height } = self.board();
        // A large maze gets smaller cells, so that image viewers can still open it.
        let (wall, passage) = match width.max(height) {
            ..=100 => (3, 17),
            101..=1000 => (1, 5),
            _ => (1, 1),
        };
        match format {
            Format::Text => raster::text(self, output),
            Format::Pbm => raster::pbm(self, output),
            Format::Png => raster::png(self, [wall, passage], output),
            Format::Svg => svg::maze(self, output),
        }
    }
}

impl Classic {
    /// Writes the screen. As text, it is every fifth pixel within the frame.
    pub fn print(&self, format: Format, output: &mut impl Write) -> io::Result<()> {
        let screen = ClassicScreen::of(self);
        match format {
            Format::Text => raster::text(&EveryFifthPixel(screen), output),
            Format::Pbm => raster::pbm(&screen, output),
            Format::Png => raster::png(&screen, [1, 1], output),
            Format::Svg => svg::classic(self, output),
        }
    }
}

//! The solution's frames for one task, in memory and as a pack's file.
//!
//! The file is text, so that git may convert its line ends. After two lines of heading, each line
//! is a frame: `12*ffaa00` is twelve cells of that colour, and `12` twelve that stay as they were.

use std::fmt::{self, Write};

use gifcast_codec::{MAX_FRAME_SIDE, Rgb};
use gifcast_kit::Board;

/// For all tasks of an exercise together.
pub const MAX_STRETCHES: usize = 4_000_000;

const HEADING: &str = "gifcast frames";

#[derive(Debug)]
pub struct Film {
    /// In cells.
    pub size: (usize, usize),
    /// The solution draws a cell with this many pixels a side.
    pub zoom: usize,
    frames: Vec<Vec<Stretch>>,
}

/// Cells that follow each other in reading order.
#[derive(Clone, Copy, Debug)]
struct Stretch {
    length: u32,
    /// Without one, they stay as they were.
    color: Option<Rgb>,
}

/// Shows a film's frames one after the other.
pub struct Projector<'a> {
    frames: std::slice::Iter<'a, Vec<Stretch>>,
    cells: Vec<Rgb>,
}

impl Projector<'_> {
    pub fn next_frame(&mut self) -> Option<&[Rgb]> {
        let mut start = 0;
        for &Stretch { length, color } in self.frames.next()? {
            let end = start + length as usize;
            if let Some(color) = color {
                self.cells[start..end].fill(color);
            }
            start = end;
        }
        Some(&self.cells)
    }
}

impl Film {
    pub fn new(size: (usize, usize), zoom: usize) -> Film {
        Film { size, zoom, frames: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.frames.len()
    }

    pub fn board(&self) -> Board {
        Board { width: self.size.0 as i32, height: self.size.1 as i32 }
    }

    pub fn projector(&self) -> Projector<'_> {
        Projector { frames: self.frames.iter(), cells: vec![[0; 3]; self.size.0 * self.size.1] }
    }

    /// Adds the frame with these `cells`, and returns how many stretches it takes. Nothing comes
    /// `before` the first frame.
    pub fn push(&mut self, before: &[Rgb], cells: &[Rgb]) -> usize {
        let mut stretches: Vec<Stretch> = Vec::new();
        for (index, cell) in cells.iter().enumerate() {
            let color = (before.get(index) != Some(cell)).then_some(*cell);
            match stretches.last_mut() {
                Some(last) if last.color == color || last.color == Some(*cell) => last.length += 1,
                _ => stretches.push(Stretch { length: 1, color }),
            }
        }
        self.frames.push_mut(stretches).len()
    }

    /// The same film with one cell for each square of `zoom` cells a side.
    pub fn shrunk(self, zoom: usize) -> Film {
        if zoom == 1 {
            return self;
        }
        let (width, height) = self.size;
        let mut film = Film::new((width / zoom, height / zoom), self.zoom * zoom);
        let (mut projector, mut before) = (self.projector(), Vec::new());
        while let Some(frame) = projector.next_frame() {
            let rows = frame.chunks(width).step_by(zoom);
            let cells: Vec<Rgb> = rows.flat_map(|row| row.iter().step_by(zoom)).copied().collect();
            film.push(&before, &cells);
            before = cells;
        }
        film
    }

    /// Takes its stretches off the `room` for them.
    pub fn parse(text: &str, room: &mut usize) -> Result<Film, String> {
        let mut lines = text.lines().map(str::trim).zip(1..).filter(|(line, _)| !line.is_empty());
        let heading = lines.next().zip(lines.next());
        let film = heading.filter(|((first, _), _)| *first == HEADING);
        let mut film = film
            .and_then(|(_, (second, _))| Film::with_size_of(second))
            .ok_or("it doesn't begin as a file of frames does")?;
        let area = (film.size.0 * film.size.1) as u64;
        for (line, number) in lines {
            let words = line.split_whitespace();
            *room = room.checked_sub(words.clone().count()).ok_or("it has too many changes")?;
            let frame: Option<Vec<Stretch>> = words.map(Stretch::parse).collect();
            let is_whole = |frame: &Vec<Stretch>| {
                frame.iter().map(|stretch| u64::from(stretch.length)).sum::<u64>() == area
            };
            let frame = frame.filter(is_whole);
            film.frames.push(frame.ok_or_else(|| format!("line {number} is no whole frame"))?);
        }
        Ok(film)
    }

    /// Reads a line such as `16x12 zoom 1`.
    fn with_size_of(line: &str) -> Option<Film> {
        let (size, zoom) = line.split_once(" zoom ")?;
        let (columns, rows) = size.split_once('x')?;
        let zoom: usize = zoom.parse().ok()?;
        let side = |cells: &str| {
            let fits = |cells: &usize| (1..=MAX_FRAME_SIDE).contains(&cells.saturating_mul(zoom));
            cells.parse().ok().filter(fits)
        };
        Some(Film::new((side(columns)?, side(rows)?), zoom))
    }
}

impl Stretch {
    fn parse(word: &str) -> Option<Stretch> {
        let Some((length, digits)) = word.split_once('*') else {
            return Some(Stretch { length: word.parse().ok()?, color: None });
        };
        let number = u32::from_str_radix(digits, 16).ok().filter(|_| digits.len() == 6)?;
        let [_, red, green, blue] = number.to_be_bytes();
        Some(Stretch { length: length.parse().ok()?, color: Some([red, green, blue]) })
    }
}

impl fmt::Display for Film {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Film { size: (columns, rows), zoom, frames } = self;
        writeln!(formatter, "{HEADING}\n{columns}x{rows} zoom {zoom}")?;
        for frame in frames {
            for (index, Stretch { length, color }) in frame.iter().enumerate() {
                write!(formatter, "{length}")?;
                if let Some([red, green, blue]) = color {
                    write!(formatter, "*{red:02x}{green:02x}{blue:02x}")?;
                }
                formatter.write_char(if index + 1 == frame.len() { '\n' } else { ' ' })?;
            }
        }
        Ok(())
    }
}

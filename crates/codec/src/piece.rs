//! Parts of a picture, encoded without loss and without zoom, for a viewer that draws them itself.

use std::ops::Range;

use png::{ColorType, EncodingError};

use crate::colors::ColorTable;
use crate::encode::{GlobalTable, UNCHANGED, encode};
use crate::still::png;
use crate::{Frame, Palette, Raster, Rgb, strokes};

/// How a [`Piece`] is encoded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PieceFormat {
    /// One image of a GIF, with its graphic control extension and a colour table of its own. Its
    /// own position counts from the piece's.
    GifImage,
    /// A PNG file.
    Png,
    /// Runs of one colour, in a format of our own that `strokes.rs` describes.
    Strokes,
}

/// A rectangle to draw over a picture. Where it is transparent, the picture stays as it is.
#[derive(Clone, Debug)]
pub struct Piece {
    /// Where it goes.
    pub left: usize,
    /// Where it goes.
    pub top: usize,
    /// What its bytes are.
    pub format: PieceFormat,
    /// The encoded pixels.
    pub bytes: Vec<u8>,
}

impl Piece {
    /// All of `frame`, or what it takes to turn the `previous` one of the same size into it.
    pub fn of_frame(previous: Option<&Frame>, frame: &Frame) -> Piece {
        let previous = previous.filter(|previous| previous.size() == frame.size());
        // No colour is in an empty global table, so the image brings its own.
        let image = encode(previous, frame, 1, &GlobalTable::new(Vec::new()));
        Piece { left: 0, top: 0, format: PieceFormat::GifImage, bytes: image.0 }
    }

    /// As [`of_frame`](Piece::of_frame), in true colour.
    pub fn of_raster(previous: Option<&Raster>, raster: &Raster) -> Result<Piece, EncodingError> {
        let Some(previous) = previous.filter(|previous| previous.size() == raster.size()) else {
            return Piece::of_rows(raster, 0..raster.size().1);
        };
        match strokes::between(previous, raster) {
            Some((top, bytes)) => Ok(Piece { left: 0, top, format: PieceFormat::Strokes, bytes }),
            None => Area::around_changes(previous, raster).encode(Some(previous), raster),
        }
    }

    /// Some `rows` of `raster`. Those that it lacks are left out, but one always stays.
    pub fn of_rows(raster: &Raster, rows: Range<usize>) -> Result<Piece, EncodingError> {
        let (width, height) = raster.size();
        let top = rows.start.min(height - 1);
        let rows = top..rows.end.clamp(top + 1, height);
        Area { rows, columns: 0..width }.encode(None, raster)
    }
}

/// A rectangle of at least one pixel.
struct Area {
    rows: Range<usize>,
    columns: Range<usize>,
}

impl Area {
    /// If nothing has changed, this is the first pixel.
    fn around_changes(old: &Raster, new: &Raster) -> Area {
        let mut found: Option<Area> = None;
        let rows = new.rows_that_may_differ_from(old);
        let pairs = old.rows().zip(new.rows()).enumerate().skip(rows.start).take(rows.len());
        for (y, (old, new)) in pairs {
            if old == new {
                continue;
            }
            let area = found.get_or_insert(Area { rows: y..y, columns: new.len()..0 });
            let Range { start: left, end: right } = area.columns;
            let differs = |&x: &usize| old[x] != new[x];
            area.rows.end = y + 1;
            area.columns.start = (0..left).find(differs).unwrap_or(left);
            area.columns.end = (right..new.len()).rfind(differs).map_or(right, |x| x + 1);
        }
        found.unwrap_or(Area { rows: 0..1, columns: 0..1 })
    }

    fn size(&self) -> (usize, usize) {
        (self.columns.len(), self.rows.len())
    }

    fn rows_of<'a>(&self, raster: &'a Raster) -> impl Iterator<Item = &'a [Rgb]> {
        let rows = raster.rows().skip(self.rows.start).take(self.rows.len());
        rows.map(|row| &row[self.columns.clone()])
    }

    /// A GIF image if the colours fit, because that is smaller and quicker to draw.
    fn encode(&self, old: Option<&Raster>, new: &Raster) -> Result<Piece, EncodingError> {
        let (left, top) = (self.columns.start, self.rows.start);
        if let Some(frame) = self.indexed(new) {
            let previous = old.map(|old| self.as_it_was(&frame, old, new));
            return Ok(Piece { left, top, ..Piece::of_frame(previous.as_ref(), &frame) });
        }
        let bytes = match old.filter(|old| self.is_mostly_unchanged(old, new)) {
            Some(old) => png(self.size(), ColorType::Rgba, self.changed_pixels(old, new))?,
            None => png(self.size(), ColorType::Rgb, self.rows_of(new).map(<[Rgb]>::as_flattened))?,
        };
        Ok(Piece { left, top, format: PieceFormat::Png, bytes })
    }

    /// `None` if there are too many colours.
    fn indexed(&self, raster: &Raster) -> Option<Frame> {
        let mut table = ColorTable::default();
        let mut pixels = Vec::with_capacity(self.columns.len() * self.rows.len());
        for run in self.rows_of(raster).flat_map(|row| row.chunk_by(|a, b| a == b)) {
            pixels.resize(pixels.len() + run.len(), table.find_or_add(run[0])?);
        }
        Some(Frame::from_valid_parts(self.size(), Palette::from_valid(table.colors()), pixels))
    }

    /// A stand-in for the `old` pixels that differs from `frame` in the same places as they do.
    fn as_it_was(&self, frame: &Frame, old: &Raster, new: &Raster) -> Frame {
        let mut pixels = frame.pixels().to_vec();
        let rows = self.rows_of(old).zip(self.rows_of(new));
        for ((old, new), indices) in rows.zip(pixels.chunks_mut(self.columns.len())) {
            if old == new {
                continue;
            }
            for ((old, new), index) in old.iter().zip(new).zip(indices) {
                if old != new {
                    // No palette has this index.
                    *index = UNCHANGED;
                }
            }
        }
        Frame::from_valid_parts(self.size(), frame.palette().clone(), pixels)
    }

    /// Transparency frays what has changed, so it pays only where little has.
    fn is_mostly_unchanged(&self, old: &Raster, new: &Raster) -> bool {
        let rows = self.rows_of(old).zip(self.rows_of(new)).step_by(8);
        let pixels = rows.flat_map(|(old, new)| old.iter().zip(new));
        pixels.map(|(old, new)| if old == new { 1 } else { -1 }).sum::<i32>() > 0
    }

    /// Rows of red, green, blue and opacity, in which all four are 0 where nothing has changed.
    fn changed_pixels(&self, old: &Raster, new: &Raster) -> impl Iterator<Item = Vec<u8>> {
        self.rows_of(old).zip(self.rows_of(new)).map(|(old, new)| {
            let pixels = old.iter().zip(new).map(|(old, new @ &[red, green, blue])| {
                if old == new { [0; 4] } else { [red, green, blue, u8::MAX] }
            });
            pixels.collect::<Vec<_>>().into_flattened()
        })
    }
}

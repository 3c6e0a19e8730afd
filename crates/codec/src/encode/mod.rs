//! From two frames to one image: find the changed [`area`], cut out a [`patch`], pick a colour
//! [`table`], and compress with [`lzw`]. The zoomed picture is never built.

mod area;
mod bridges;
mod lanes;
mod lzw;
mod patch;
mod runs;
mod table;

use std::sync::Mutex;

pub(crate) use table::GlobalTable;

use crate::{Frame, Image};
use lzw::Lzw;
use patch::Patch;
use runs::Runs;
use table::{Symbols, UsedColors};

/// The index that stands for "as before" in a patch. No palette is long enough to use it.
pub(crate) const UNCHANGED: u8 = 255;

/// From this average length of a zoomed run, compressing run by run beats pixel by pixel.
const LONG_RUN: usize = 8;

/// Working memory, kept between frames because a small delta takes less time than allocating it.
#[derive(Default)]
struct Scratch {
    patch: Patch,
    runs: Runs,
    lzw: Lzw,
}

/// All threads take the working memory that was used last. With one for each thread, that of a
/// server with hundreds of screens would never be in the processor's cache.
#[expect(clippy::vec_box, reason = "a box is quicker to take out and to put back")]
static SPARE: Mutex<Vec<Box<Scratch>>> = Mutex::new(Vec::new());
const MOST_SPARE: usize = 32;

/// The buffers for a frame of more pixels than this are given back at once.
const LARGEST_KEPT: usize = 1 << 22;

/// Encodes `frame`, or only how it differs from a `previous` frame of the same size.
pub(crate) fn encode(
    previous: Option<&Frame>,
    frame: &Frame,
    zoom: usize,
    global: &GlobalTable,
) -> Image {
    let mut scratch = SPARE.lock().ok().and_then(|mut spare| spare.pop()).unwrap_or_default();
    let image = scratch.encode(previous, frame, zoom, global);
    if frame.pixels().len() > LARGEST_KEPT {
        (scratch.patch, scratch.runs) = Default::default();
    }
    if let Ok(mut spare) = SPARE.lock()
        && spare.len() < MOST_SPARE
    {
        spare.push(scratch);
    }
    image
}

impl Scratch {
    fn encode(
        &mut self,
        previous: Option<&Frame>,
        frame: &Frame,
        zoom: usize,
        global: &GlobalTable,
    ) -> Image {
        let Some(cut) = self.patch.cut(previous, frame) else {
            return Image::unchanged();
        };
        let by_runs = cut.pixels.len() * zoom >= cut.runs * LONG_RUN;
        let used = if by_runs {
            self.runs.find(cut.pixels, cut.width);
            UsedColors::of(self.runs.all(), |run| run.color)
        } else {
            UsedColors::of(cut.pixels, |index| index)
        };
        let symbols = Symbols::choose(&used, frame.palette(), global, cut.runs * zoom);

        let height = cut.pixels.len() / cut.width;
        let rectangle = [cut.left, cut.top, cut.width, height].map(|length| length * zoom);
        let mut image = Image::start(rectangle, symbols.transparent, symbols.table_flags());
        symbols.write_local_table(&mut image.0);
        if by_runs {
            self.lzw.compress_runs(&self.runs, zoom, &symbols, &mut image.0);
        } else {
            self.lzw.compress_pixels(cut.pixels, cut.width, zoom, &symbols, &mut image.0);
        }
        image
    }
}

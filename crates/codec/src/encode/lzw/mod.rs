//! GIF's LZW compression, in two forms: one takes a step for each pixel, the other for each run.

mod by_pixels;
mod by_runs;
mod codes;

use super::runs::Runs;
use super::table::Symbols;
use by_pixels::PixelDictionary;
use by_runs::RunDictionary;
use codes::Codes;

/// A GIF's dictionary has room for this many codes.
const CODES: usize = 4096;

/// The slots of one colour lie together, so an image of few colours touches little memory. If their
/// number were a power of two, the slots of a code would all compete for one place in the cache.
const SLOTS_OF_COLOR: usize = CODES + 96;

/// A dictionary has a slot for every code followed by every colour, so it needs no hashing.
const SLOTS: usize = 256 * SLOTS_OF_COLOR;

fn slot(prefix: u16, color: u8) -> usize {
    usize::from(color) * SLOTS_OF_COLOR + usize::from(prefix)
}

/// An array on the heap whose pages the system provides only once they are used.
fn zeroed<T: Clone + Default, const N: usize>() -> Box<[T; N]> {
    match vec![T::default(); N].try_into() {
        Ok(array) => array,
        Err(_) => unreachable!("the vector has N elements"),
    }
}

#[derive(Default)]
pub(super) struct Lzw {
    pixel_dictionary: PixelDictionary,
    run_dictionary: RunDictionary,
    codes: Codes,
}

impl Lzw {
    /// Appends the image data for `runs`, zoomed, to `gif`.
    pub fn compress_runs(
        &mut self,
        runs: &Runs,
        zoom: usize,
        symbols: &Symbols,
        gif: &mut Vec<u8>,
    ) {
        self.codes.start(symbols.bits);
        self.run_dictionary.compress(runs, zoom, &symbols.of, &mut self.codes);
        self.codes.finish(gif);
    }

    /// Appends the image data for rows of `width` `pixels`, zoomed, to `gif`.
    pub fn compress_pixels(
        &mut self,
        pixels: &[u8],
        width: usize,
        zoom: usize,
        symbols: &Symbols,
        gif: &mut Vec<u8>,
    ) {
        self.codes.start(symbols.bits);
        self.pixel_dictionary.compress(pixels, width, zoom, symbols, &mut self.codes);
        self.codes.finish(gif);
    }
}

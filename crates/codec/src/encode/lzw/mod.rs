//! GIF's LZW compression, in two forms that give the same codes: one takes a step for each
//! pixel, the other for each run.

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

/// A dictionary has a slot for every code followed by every colour, so it needs no hashing.
const SLOTS: usize = 256 * CODES;

/// Slots are grouped by colour: an image of few colours touches little memory.
fn slot(prefix: u16, color: u8) -> usize {
    usize::from(color) * CODES + usize::from(prefix) % CODES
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

//! LZW that takes one step for each pixel, for pictures whose runs are short.
//!
//! Each step waits for the lookup before it, so speed is a matter of cache misses. The dictionary
//! is therefore keyed not by a pixel's symbol but by its distance from the symbol before. In
//! smooth pictures that is mostly 0 or ±1, and those slots stay in the fastest cache.

use std::hint::select_unpredictable;

use super::{CODES, Codes, SLOTS, slot, zeroed};
use crate::encode::table::Symbols;

/// A batch can be read in this many strands at once, each of this many pixels.
const STRANDS: usize = 4;
const STRAND_LENGTH: usize = 512;

pub(super) struct PixelDictionary {
    /// The code for a prefix followed by a symbol, or 0.
    codes: Box<[u16; SLOTS]>,
    /// The slots in use. Emptying only these is far quicker than emptying all.
    filled: Box<[u32; CODES]>,
    filled_count: usize,
    zoomed_row: Vec<u8>,
}

impl Default for PixelDictionary {
    fn default() -> PixelDictionary {
        PixelDictionary { codes: zeroed(), filled: zeroed(), filled_count: 0, zoomed_row: vec![] }
    }
}

/// How far the compression of an image has come.
#[derive(Clone, Copy)]
struct Progress {
    /// The code for the pixels that were read but not yet written.
    prefix: u16,
    /// The last of those pixels.
    symbol: u8,
    batched: usize,
    pixels: usize,
    total: usize,
}

impl Progress {
    /// Reads one pixel, and returns the slot for the prefix followed by it.
    fn read(&mut self, color: u8, symbols: &Symbols) -> usize {
        let before = std::mem::replace(&mut self.symbol, symbols.of[usize::from(color)]);
        self.pixels += 1;
        slot(self.prefix, distance(before, self.symbol, symbols))
    }
}

fn distance(before: u8, symbol: u8, symbols: &Symbols) -> u8 {
    symbol.wrapping_sub(before) & (u8::MAX >> (8 - symbols.bits))
}

impl PixelDictionary {
    pub fn compress(
        &mut self,
        pixels: &[u8],
        width: usize,
        zoom: usize,
        symbols: &Symbols,
        out: &mut Codes,
    ) {
        let symbol = symbols.of[usize::from(pixels[0])];
        let total = pixels.len() * zoom * zoom;
        let mut at = Progress { prefix: symbol.into(), symbol, batched: 0, pixels: 1, total };
        if zoom == 1 {
            at = self.feed(&pixels[1..], symbols, at, out);
        } else {
            let mut zoomed = std::mem::take(&mut self.zoomed_row);
            let mut already_read = 1;
            for row in pixels.chunks_exact(width) {
                zoomed.clear();
                zoomed.extend(row.iter().flat_map(|&color| std::iter::repeat_n(color, zoom)));
                for _ in 0..zoom {
                    at = self.feed(&zoomed[already_read..], symbols, at, out);
                    already_read = 0;
                }
            }
            self.zoomed_row = zoomed;
        }
        out.batch[at.batched] = at.prefix;
        out.last_batch_size = at.batched + 1;
        self.clear();
    }

    fn feed(
        &mut self,
        pixels: &[u8],
        symbols: &Symbols,
        mut at: Progress,
        out: &mut Codes,
    ) -> Progress {
        let start = at.pixels;
        while let rest @ [_, ..] = &pixels[at.pixels - start..] {
            at = if out.first_entry < CODES {
                self.batch::<true>(rest, symbols, at, out)
            } else if let Some(pixels) = rest.first_chunk()
                && at.batched == 0
                && out.is_noise()
            {
                self.batch_in_strands(pixels, symbols, at, out)
            } else {
                self.batch::<false>(rest, symbols, at, out)
            };
            if at.batched == out.batch_size {
                at.batched = 0;
                if out.end_batch(at.pixels - 1, at.total) {
                    self.clear();
                }
            }
        }
        at
    }

    /// Reads pixels until the batch is complete. Whether a string is known is too hard for the
    /// processor to guess, so every step does the stores of both cases and takes no branch.
    #[inline(never)]
    fn batch<const HAS_ROOM: bool>(
        &mut self,
        pixels: &[u8],
        symbols: &Symbols,
        at: Progress,
        out: &mut Codes,
    ) -> Progress {
        let (codes, filled, batch) = (&mut *self.codes, &mut *self.filled, &mut *out.batch);
        let (mut prefix, mut symbol, mut batched) = (usize::from(at.prefix), at.symbol, at.batched);
        let mut read = 0;
        for &color in pixels {
            let before = std::mem::replace(&mut symbol, symbols.of[usize::from(color)]);
            let first_slot = slot(0, distance(before, symbol, symbols));
            // Only what follows has to wait for the prefix.
            let code = &mut codes[first_slot..][..CODES][prefix];
            let (longer, entry) = (usize::from(*code), out.first_entry + batched);
            let known = longer != 0;
            batch[batched % CODES] = prefix as u16;
            if HAS_ROOM {
                filled[batched % CODES] = (first_slot + prefix) as u32;
                *code = select_unpredictable(known, longer, entry) as u16;
            }
            prefix = select_unpredictable(known, longer, symbol.into());
            batched += usize::from(!known);
            read += 1;
            if batched == out.batch_size {
                break;
            }
        }
        if HAS_ROOM {
            self.filled_count = batched;
        }
        Progress { prefix: prefix as u16, symbol, batched, pixels: at.pixels + read, ..at }
    }

    /// Reads all `pixels` as one batch. A full dictionary no longer changes, so they can be cut
    /// into strands whose lookups don't wait for each other. Each cut costs half a code.
    #[inline(never)]
    fn batch_in_strands(
        &self,
        pixels: &[u8; STRANDS * STRAND_LENGTH + 1],
        symbols: &Symbols,
        at: Progress,
        out: &mut Codes,
    ) -> Progress {
        let length = STRAND_LENGTH;
        let mut strands: [Progress; STRANDS] = std::array::from_fn(|strand| {
            let symbol = symbols.of[usize::from(pixels[strand * length])];
            Progress { prefix: symbol.into(), symbol, batched: 1 + strand * length, ..at }
        });
        let batch = &mut *out.batch;
        batch[0] = at.prefix;
        for step in 1..length {
            for (strand, at) in strands.iter_mut().enumerate() {
                let longer = self.codes[at.read(pixels[strand * length + step], symbols)];
                batch[at.batched % CODES] = at.prefix;
                at.prefix = select_unpredictable(longer != 0, longer, at.symbol.into());
                at.batched += usize::from(longer == 0);
            }
        }
        // Each strand has written to a part of the batch of its own. These are now moved together.
        let mut size = 1;
        for (strand, at) in strands.iter().enumerate() {
            batch[at.batched] = at.prefix;
            let codes = 1 + strand * length..at.batched + 1;
            batch.copy_within(codes.clone(), size);
            size += codes.len();
        }
        out.batch_size = size;
        // The dictionary may be emptied now, so the next batch starts from a single pixel.
        let symbol = symbols.of[usize::from(pixels[STRANDS * length])];
        let pixels = at.pixels + pixels.len();
        Progress { prefix: symbol.into(), symbol, batched: size, pixels, ..at }
    }

    fn clear(&mut self) {
        for &slot in &self.filled[..std::mem::take(&mut self.filled_count)] {
            self.codes[slot as usize] = 0;
        }
    }
}

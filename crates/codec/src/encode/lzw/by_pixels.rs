//! LZW that takes one step for each pixel, for pictures whose runs are short.
//!
//! Each step waits for the lookup before it, so speed is a matter of cache misses. The dictionary
//! is therefore keyed not by a pixel's symbol but by its distance from the symbol before. In
//! smooth pictures that is mostly 0 or ±1, and those slots stay in the fastest cache.

use std::hint::select_unpredictable;

use super::{CODES, Codes, SLOTS, slot, zeroed};
use crate::encode::table::Symbols;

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
        slot(self.prefix, self.symbol.wrapping_sub(before) & (u8::MAX >> (8 - symbols.bits)))
    }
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
                self.batch_while_filling(rest, symbols, at, out)
            } else {
                self.batch_when_full(rest, symbols, at, out)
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
    fn batch_while_filling(
        &mut self,
        pixels: &[u8],
        symbols: &Symbols,
        mut at: Progress,
        out: &mut Codes,
    ) -> Progress {
        let (codes, filled, batch) = (&mut *self.codes, &mut *self.filled, &mut *out.batch);
        for &color in pixels {
            let slot = at.read(color, symbols);
            let (longer, entry) = (codes[slot], (out.first_entry + at.batched) as u16);
            let known = longer != 0;
            batch[at.batched % CODES] = at.prefix;
            filled[at.batched % CODES] = slot as u32;
            codes[slot] = select_unpredictable(known, longer, entry);
            at.prefix = select_unpredictable(known, longer, at.symbol.into());
            at.batched += usize::from(!known);
            if at.batched == out.batch_size {
                break;
            }
        }
        self.filled_count = at.batched;
        at
    }

    /// Reads pixels until the batch is complete. A dictionary stays full for long only on noise.
    /// There a branch wins, since after a miss the next lookup need not wait for this one.
    #[inline(never)]
    fn batch_when_full(
        &self,
        pixels: &[u8],
        symbols: &Symbols,
        mut at: Progress,
        out: &mut Codes,
    ) -> Progress {
        for &color in pixels {
            let longer = self.codes[at.read(color, symbols)];
            if longer != 0 {
                at.prefix = longer;
                continue;
            }
            out.batch[at.batched % CODES] = at.prefix;
            at.prefix = at.symbol.into();
            at.batched += 1;
            if at.batched == out.batch_size {
                break;
            }
        }
        at
    }

    fn clear(&mut self) {
        for &slot in &self.filled[..std::mem::take(&mut self.filled_count)] {
            self.codes[slot as usize % SLOTS] = 0;
        }
    }
}

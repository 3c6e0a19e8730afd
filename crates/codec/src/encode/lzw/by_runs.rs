//! LZW that takes one step for each code that it writes, not for each pixel that it reads.
//!
//! For a prefix and a colour c, the dictionary keeps a *chain*: the codes of prefix + c,
//! prefix + cc, and so on. A run of n pixels either ends at the chain's nth code, or uses up the
//! whole chain at once and adds a link to it.

use super::{CODES, Codes, SLOTS, slot, zeroed};
use crate::encode::runs::Runs;

/// A chain moves to twice the room whenever it is full, so all chains together never take more
/// than four places for each code.
const LINKS: usize = 4 * CODES;

/// A chain's place among the links (high half) and its length (low half).
type Chain = u32;

fn length(chain: Chain) -> usize {
    (chain & 0xffff) as usize
}

pub(super) struct RunDictionary {
    /// The chain for a prefix that ends in another colour. A colour's own code stands for the
    /// prefix of one such pixel, so its slot for that same colour holds the plain runs.
    chains: Box<[Chain; SLOTS]>,
    links: Box<[u16; LINKS]>,
    links_used: usize,
    /// The slots in use. Emptying only these is far quicker than emptying all.
    filled: Vec<u32>,
}

impl Default for RunDictionary {
    fn default() -> RunDictionary {
        RunDictionary { chains: zeroed(), links: zeroed(), links_used: 0, filled: Vec::new() }
    }
}

/// How far the compression of an image has come.
struct Progress {
    /// The code for the pixels that were read but not yet written.
    prefix: u16,
    batched: usize,
    pixels: usize,
    total: usize,
}

impl RunDictionary {
    pub fn compress(&mut self, runs: &Runs, zoom: usize, symbols: &[u8; 256], out: &mut Codes) {
        let Some(mut color) = runs.colors().next() else { return };
        let total = runs.area() * zoom * zoom;
        let prefix = symbols[usize::from(color)].into();
        let mut progress = Progress { prefix, batched: 0, pixels: 1, total };
        // A run may go on in the next row, so each is held back until another colour comes. The
        // very first pixel is in the prefix already.
        let mut held = 0_usize.wrapping_sub(1);
        for (row, rows) in runs.bands() {
            let (repeats, stretch) =
                if row.len() == 1 { (1, rows * zoom * zoom) } else { (rows * zoom, zoom) };
            for _ in 0..repeats {
                for run in row {
                    if run.color != color {
                        self.feed(color, held, symbols, &mut progress, out);
                        color = run.color;
                        held = 0;
                    }
                    held = held.wrapping_add(usize::from(run.length) * stretch);
                }
            }
        }
        self.feed(color, held, symbols, &mut progress, out);
        out.batch[progress.batched] = progress.prefix;
        out.last_batch_size = progress.batched + 1;
        self.clear();
    }

    /// Reads a whole run of `count` pixels.
    #[inline(always)]
    fn feed(
        &mut self,
        color: u8,
        mut count: usize,
        symbols: &[u8; 256],
        progress: &mut Progress,
        out: &mut Codes,
    ) {
        progress.pixels += count;
        loop {
            let slot = slot(progress.prefix, color);
            let chain = self.chains[slot];
            if count <= length(chain) {
                progress.prefix = self.follow(progress.prefix, chain, count);
                return;
            }
            count -= length(chain) + 1;
            out.batch[progress.batched % CODES] =
                self.follow(progress.prefix, chain, length(chain));
            let entry = out.first_entry + progress.batched;
            if entry < CODES {
                self.extend(slot, entry as u16);
            }
            progress.prefix = symbols[usize::from(color)].into();
            progress.batched += 1;
            if progress.batched == out.batch_size {
                progress.batched = 0;
                if out.end_batch(progress.pixels - count - 1, progress.total) {
                    self.clear();
                }
            }
        }
    }

    /// The code for `prefix` followed by `steps` pixels of the chain's colour.
    #[inline(always)]
    fn follow(&self, prefix: u16, chain: Chain, steps: usize) -> u16 {
        let link = self.links[((chain >> 16) as usize + steps).wrapping_sub(1) % LINKS];
        std::hint::select_unpredictable(steps == 0, prefix, link)
    }

    #[inline(always)]
    fn extend(&mut self, slot: usize, code: u16) {
        let chain = self.chains[slot];
        let (mut start, length) = ((chain >> 16) as usize, length(chain));
        if length == 0 {
            self.filled.push(slot as u32);
            start = self.links_used;
            self.links_used += 4;
        } else if length >= 4 && length.is_power_of_two() {
            self.links.copy_within(start..start + length, self.links_used);
            start = self.links_used;
            self.links_used += 2 * length;
        }
        self.links[(start + length) % LINKS] = code;
        self.chains[slot] = (start << 16 | (length + 1)) as Chain;
    }

    fn clear(&mut self) {
        for slot in self.filled.drain(..) {
            self.chains[slot as usize % SLOTS] = 0;
        }
        self.links_used = 0;
    }
}

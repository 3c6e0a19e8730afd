//! LZW that takes one step for each code that it writes, not for each pixel that it reads.
//!
//! For a prefix and a colour c, the dictionary keeps a *chain*: the codes of prefix + c,
//! prefix + cc, and so on. A run of n pixels either ends at the chain's nth code, or uses up the
//! whole chain at once and adds a link to it.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::{CODES, Codes, SLOTS, slot, zeroed};
use crate::encode::runs::{Run, Runs};

/// Each code has this many places among the links, for the chain that may start with it.
const FIRST_ROOM: usize = 8;

/// A chain that has filled its room moves behind all of those, to twice the room. That takes at
/// most four more places for each code.
const LINKS: usize = 1 << 16;

/// A chain's place among the links (high half) and its length (low half).
#[derive(Clone, Copy, Default)]
struct Chain(u32);

impl Chain {
    fn new(start: usize, length: usize) -> Chain {
        Chain((start << 16 | length) as u32)
    }

    fn start(self) -> usize {
        (self.0 >> 16) as usize
    }

    fn length(self) -> usize {
        (self.0 & 0xffff) as usize
    }

    /// Would one more link fill its room?
    fn has_to_move(self) -> bool {
        (self.length() + 1 >= FIRST_ROOM) & (self.length() & (self.length() + 1) == 0)
    }
}

pub(super) struct RunDictionary {
    /// The chain for a prefix that ends in another colour. A colour's own code stands for the
    /// prefix of one such pixel, so its slot for that same colour holds the plain runs.
    chains: Box<[u32; SLOTS]>,
    links: Box<[u16; LINKS]>,
    moved_links: usize,
    /// The slot of each code's chain. Emptying only these is far quicker than emptying all.
    filled: Box<[u32; CODES]>,
}

impl Default for RunDictionary {
    fn default() -> RunDictionary {
        RunDictionary { chains: zeroed(), links: zeroed(), moved_links: 0, filled: zeroed() }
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
    #[inline(never)]
    pub fn compress(&mut self, runs: &Runs, zoom: usize, symbols: &[u8; 256], out: &mut Codes) {
        let Some(&Run { mut color, .. }) = runs.all().first() else { return };
        let total = runs.area() * zoom * zoom;
        let prefix = symbols[usize::from(color)].into();
        let mut at = Progress { prefix, batched: 0, pixels: 1, total };
        // A run may go on in the next row, so each is held back until another colour comes. The
        // very first pixel is in the prefix already.
        let mut held = 0_usize.wrapping_sub(1);
        for (row, rows) in runs.bands() {
            let (repeats, stretch) =
                if row.len() == 1 { (1, rows * zoom * zoom) } else { (rows * zoom, zoom) };
            for _ in 0..repeats {
                for run in row {
                    if run.color != color {
                        let symbol = symbols[usize::from(color)];
                        if !self.short_run(symbol, held, &mut at, out) {
                            self.any_run(symbol, held, &mut at, out);
                        }
                        color = run.color;
                        held = 0;
                    }
                    held = held.wrapping_add(usize::from(run.length) * stretch);
                }
            }
        }
        self.any_run(symbols[usize::from(color)], held, &mut at, out);
        out.batch[at.batched] = at.prefix;
        out.last_batch_size = at.batched + 1;
        self.clear(out.lowest_entry()..CODES.min(out.first_entry + at.batched));
    }

    /// Reads a run that makes one code at most, as nearly all do in a busy picture. Whether it makes
    /// one is too hard for the processor to guess, so this does the stores of both cases.
    /// Returns false, and reads nothing, if it is no such run.
    #[inline(always)]
    fn short_run(&mut self, symbol: u8, count: usize, at: &mut Progress, out: &mut Codes) -> bool {
        let plain = Chain(self.chains[slot(symbol.into(), symbol)]);
        let slot = slot(at.prefix, symbol);
        let chain = Chain(self.chains[slot]);
        let is_known = count <= chain.length();
        let is_long = count > chain.length() + 1 + plain.length();
        if is_long
            | (count == 0)
            | (!is_known & chain.has_to_move())
            | (at.batched + 1 == out.batch_size)
        {
            return false;
        }
        out.batch[at.batched % CODES] = self.follow(at.prefix, chain, chain.length());
        // Both links are fetched before it is known which one counts.
        let if_known = self.links[(chain.start() + count - 1) % LINKS];
        let if_new = self.follow(symbol.into(), plain, count.wrapping_sub(chain.length() + 1));
        at.prefix = select_unpredictable(is_known, if_known, if_new);
        let entry = out.first_entry + at.batched;
        if entry < CODES {
            let longer = self.link(chain, entry);
            self.chains[slot] = select_unpredictable(is_known, chain.0, longer.0);
            self.filled[entry] = slot as u32;
        }
        at.batched += usize::from(!is_known);
        at.pixels += count;
        true
    }

    #[inline(always)]
    fn any_run(&mut self, symbol: u8, mut count: usize, at: &mut Progress, out: &mut Codes) {
        at.pixels += count;
        loop {
            let slot = slot(at.prefix, symbol);
            let mut chain = Chain(self.chains[slot]);
            let mut last = self.follow(at.prefix, chain, chain.length());
            // Once a code is written, the rest is a plain run. Its chain grows with every further code.
            let is_plain = at.prefix == u16::from(symbol);
            loop {
                if count <= chain.length() {
                    at.prefix = self.follow(at.prefix, chain, count);
                    return;
                }
                count -= chain.length() + 1;
                out.batch[at.batched % CODES] = last;
                let entry = out.first_entry + at.batched;
                if entry < CODES {
                    if chain.has_to_move() {
                        chain = self.move_chain(chain);
                    }
                    chain = self.link(chain, entry);
                    self.chains[slot] = chain.0;
                    self.filled[entry] = slot as u32;
                    last = entry as u16;
                }
                at.prefix = symbol.into();
                at.batched += 1;
                if at.batched == out.batch_size {
                    at.batched = 0;
                    if out.end_batch(at.pixels - count - 1, at.total) {
                        self.clear(out.lowest_entry()..CODES);
                    }
                    break;
                }
                if !is_plain {
                    break;
                }
            }
        }
    }

    /// The code for `prefix` followed by `steps` pixels of the chain's colour.
    #[inline(always)]
    fn follow(&self, prefix: u16, chain: Chain, steps: usize) -> u16 {
        let link = self.links[chain.start().wrapping_add(steps).wrapping_sub(1) % LINKS];
        select_unpredictable(steps == 0, prefix, link)
    }

    /// Puts `entry` behind the chain's last link, where there is always room for it.
    #[inline(always)]
    fn link(&mut self, chain: Chain, entry: usize) -> Chain {
        let start = select_unpredictable(chain.0 == 0, FIRST_ROOM * entry, chain.start());
        self.links[(start + chain.length()) % LINKS] = entry as u16;
        Chain::new(start, chain.length() + 1)
    }

    fn move_chain(&mut self, chain: Chain) -> Chain {
        let start = FIRST_ROOM * CODES + self.moved_links;
        self.links.copy_within(chain.start()..chain.start() + chain.length(), start);
        self.moved_links += 2 * (chain.length() + 1);
        Chain::new(start, chain.length())
    }

    fn clear(&mut self, entries: Range<usize>) {
        for &slot in &self.filled[entries] {
            self.chains[slot as usize] = 0;
        }
        self.moved_links = 0;
    }
}

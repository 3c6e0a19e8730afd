//! Colour tables. LZW codes start one bit longer than the highest index in use, so low indices
//! make small images.

use std::collections::BTreeSet;
use std::convert::identity;

use super::UNCHANGED;
use super::lanes::{LANES, load};
use crate::frame::packed;
use crate::{Frame, MAX_COLORS, Palette, Rgb};

/// GIF's smallest code size.
const MIN_BITS: u8 = 2;

/// The bits that it takes to tell `count` indices apart.
fn bits_for(count: usize) -> u8 {
    (count.next_power_of_two().ilog2() as u8).max(MIN_BITS)
}

fn write_table(colors: &[Rgb], bits: u8, gif: &mut Vec<u8>) {
    let end = gif.len() + (3 << bits);
    gif.extend_from_slice(colors.as_flattened());
    gif.resize(end, 0);
}

/// The palette indices that occur in an image.
pub(super) struct UsedColors {
    /// One bit for each index.
    seen: [u64; 4],
}

impl UsedColors {
    pub fn of<T: Copy>(things: &[T], index_of: impl Fn(T) -> u8) -> UsedColors {
        // Marking a byte need not wait for the mark before it, as setting a bit would.
        let mut marks = [0; 256];
        let mut mark = |&thing: &T| marks[usize::from(index_of(thing))] = u8::MAX;
        let (eights, rest) = things.as_chunks::<8>();
        eights.iter().for_each(|eight| eight.iter().for_each(&mut mark));
        rest.iter().for_each(mark);
        let mut seen = [0; 4];
        for start in (0..256).step_by(LANES) {
            seen[start / 64] |= u64::from(load(&marks, start).to_bitmask()) << (start % 64);
        }
        UsedColors { seen }
    }

    fn contains(&self, index: u8) -> bool {
        self.seen[usize::from(index / 64)] >> (index % 64) & 1 == 1
    }

    fn count(&self) -> usize {
        self.seen.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Each index with its colour. [`UNCHANGED`] has none.
    fn in_palette<'a>(&self, palette: &'a Palette) -> impl Iterator<Item = (usize, Rgb)> + 'a {
        let mut left = self.seen;
        std::iter::from_fn(move || {
            let word = left.iter().position(|&word| word != 0)?;
            let index = 64 * word + left[word].trailing_zeros() as usize;
            left[word] &= left[word] - 1;
            Some((index, *palette.colors().get(index)?))
        })
    }
}

/// The table in a GIF's header: the first frame's palette, with the colours that it uses first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct GlobalTable {
    colors: Vec<Rgb>,
    sorted: Vec<(u32, u8)>,
}

impl GlobalTable {
    pub fn for_frame(first: &Frame) -> GlobalTable {
        let used = UsedColors::of(first.pixels(), identity);
        let mut colors: Vec<(u8, Rgb)> = (0..).zip(first.palette().colors().to_vec()).collect();
        colors.sort_by_key(|&(index, _)| !used.contains(index));
        let mut colors: Vec<Rgb> = colors.into_iter().map(|(_, color)| color).collect();
        colors.extend(rest_of_cube(&colors));
        GlobalTable::new(colors)
    }

    pub fn new(colors: Vec<Rgb>) -> GlobalTable {
        let mut sorted: Vec<_> = colors.iter().copied().map(packed).zip(0..=u8::MAX).collect();
        sorted.sort_unstable();
        GlobalTable { colors, sorted }
    }

    pub fn colors(&self) -> &[Rgb] {
        &self.colors
    }

    /// The table has 2 to this power entries, at least one of them spare for transparency.
    pub fn bits(&self) -> u8 {
        bits_for(self.colors.len() + 1)
    }

    pub fn write(&self, gif: &mut Vec<u8>) {
        write_table(&self.colors, self.bits(), gif);
    }

    fn index_of(&self, color: Rgb) -> Option<u8> {
        let key = packed(color);
        let &(found, index) =
            self.sorted.get(self.sorted.partition_point(|entry| entry.0 < key))?;
        (found == key).then_some(index)
    }
}

/// Programs often mix their colours from a few levels of red, green and blue. If `colors` are more
/// than half of such a cube, these are the others. Later frames are likely to have them, and would
/// each need a table of their own.
fn rest_of_cube(colors: &[Rgb]) -> Vec<Rgb> {
    let [reds, greens, blues] = [0, 1, 2]
        .map(|channel| colors.iter().map(|color| color[channel]).collect::<BTreeSet<u8>>());
    let mut rest = Vec::new();
    if reds.len() * greens.len() * blues.len() < 2 * colors.len() {
        for &red in &reds {
            for &green in &greens {
                let mixes = blues.iter().map(|&blue| [red, green, blue]);
                rest.extend(mixes.filter(|color| !colors.contains(color)));
            }
        }
    }
    rest.truncate(MAX_COLORS - colors.len());
    rest
}

/// How an image's palette indices are written in the GIF.
pub(super) struct Symbols {
    /// The GIF index for each palette index in use.
    pub of: [u8; 256],
    /// All GIF indices in use fit in this many bits.
    pub bits: u8,
    pub transparent: Option<u8>,
    local_table: Option<Vec<Rgb>>,
}

impl Symbols {
    /// Uses the global table unless it lacks a colour, or shorter codes pay for a local one.
    /// `codes` is a guess at how many LZW codes the image will have.
    pub fn choose(
        used: &UsedColors,
        palette: &Palette,
        global: &GlobalTable,
        codes: usize,
    ) -> Symbols {
        let local_bits = bits_for(used.count());
        let local_cost = (24 << local_bits) + code_bits(local_bits, codes);
        Symbols::global(used, palette, global)
            .filter(|global| code_bits(global.bits, codes) <= local_cost)
            .unwrap_or_else(|| Symbols::local(used, palette, local_bits))
    }

    fn global(used: &UsedColors, palette: &Palette, global: &GlobalTable) -> Option<Symbols> {
        let mut of = [0; 256];
        let mut taken = [false; 256];
        let mut highest = 0;
        for (index, color) in used.in_palette(palette) {
            of[index] = global.index_of(color)?;
            taken[usize::from(of[index])] = true;
            highest = highest.max(of[index]);
        }
        // Any index that this image doesn't draw with can stand for transparency.
        let free = (0..=u8::MAX).find(|&symbol| !taken[usize::from(symbol)]);
        let transparent = free.filter(|_| used.contains(UNCHANGED));
        of[usize::from(UNCHANGED)] = transparent.unwrap_or(0);
        let bits = bits_for(usize::from(highest.max(transparent.unwrap_or(0))) + 1);
        Some(Symbols { of, bits, transparent, local_table: None })
    }

    fn local(used: &UsedColors, palette: &Palette, bits: u8) -> Symbols {
        let mut of = [0; 256];
        let mut table = Vec::with_capacity(1 << bits);
        for (index, color) in used.in_palette(palette) {
            of[index] = table.len() as u8;
            table.push(color);
        }
        let transparent = used.contains(UNCHANGED).then_some(table.len() as u8);
        of[usize::from(UNCHANGED)] = transparent.unwrap_or(0);
        Symbols { of, bits, transparent, local_table: Some(table) }
    }

    /// The image descriptor's last byte.
    pub fn table_flags(&self) -> u8 {
        if self.local_table.is_some() { 0x80 | (self.bits - 1) } else { 0 }
    }

    pub fn write_local_table(&self, gif: &mut Vec<u8>) {
        if let Some(table) = &self.local_table {
            write_table(table, self.bits, gif);
        }
    }
}

/// The bits that `codes` LZW codes take for symbols of `bits` bits, if the dictionary is never
/// cleared.
fn code_bits(bits: u8, codes: usize) -> usize {
    let first = (1 << bits) + 1;
    let too_wide_for = |width: u8| (first + codes).saturating_sub(1 << width);
    codes * usize::from(bits + 1) + (bits + 1..12).map(too_wide_for).sum::<usize>()
}

//! Colour tables. LZW codes start one bit longer than the highest index in use, so low indices
//! make small images.

use super::UNCHANGED;
use crate::frame::packed;
use crate::{Frame, Palette, Rgb};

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
    seen: [bool; 256],
}

impl UsedColors {
    pub fn of(pixels: impl Iterator<Item = u8>) -> UsedColors {
        let mut seen = [false; 256];
        pixels.for_each(|index| seen[usize::from(index)] = true);
        UsedColors { seen }
    }

    fn contains(&self, index: u8) -> bool {
        self.seen[usize::from(index)]
    }

    fn in_palette<'a>(&'a self, palette: &'a Palette) -> impl Iterator<Item = (usize, Rgb)> {
        palette.colors().iter().copied().enumerate().filter(|&(index, _)| self.seen[index])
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
        let used = UsedColors::of(first.pixels().iter().copied());
        let mut colors: Vec<(u8, Rgb)> = (0..).zip(first.palette().colors().to_vec()).collect();
        colors.sort_by_key(|&(index, _)| !used.contains(index));
        GlobalTable::new(colors.into_iter().map(|(_, color)| color).collect())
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
        let local_bits = bits_for(used.seen.iter().map(|&seen| usize::from(seen)).sum());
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

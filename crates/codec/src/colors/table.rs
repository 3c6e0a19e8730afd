use crate::frame::packed;
use crate::{MAX_COLORS, Rgb};

/// So many more slots than colours that a lookup hardly ever has to try a second one.
const SLOTS: usize = 1 << 13;

/// No entry looks like this, because no palette has the index 255.
const EMPTY: u32 = u32::MAX;

/// A palette that finds a colour's index in one step.
pub(crate) struct ColorTable {
    colors: Vec<Rgb>,
    /// A colour in the high three bytes, and its index in the low one.
    slots: Box<[u32; SLOTS]>,
}

impl Default for ColorTable {
    fn default() -> ColorTable {
        ColorTable { colors: Vec::new(), slots: Box::new([EMPTY; SLOTS]) }
    }
}

impl ColorTable {
    /// A table of up to 255 `colors`.
    pub fn of(colors: &[Rgb]) -> ColorTable {
        let mut table = ColorTable::default();
        for &color in colors {
            match table.find(color) {
                Ok(_) => table.colors.push(color),
                Err(slot) => drop(table.add(slot, color)),
            }
        }
        table
    }

    pub fn colors(&self) -> &[Rgb] {
        &self.colors
    }

    /// The colour's index, or else the slot where it would go.
    pub fn find(&self, color: Rgb) -> Result<u8, usize> {
        let key = packed(color);
        let mut slot = (key.wrapping_mul(0x9e37_79b1) >> (32 - SLOTS.ilog2())) as usize;
        loop {
            match self.slots[slot % SLOTS] {
                EMPTY => return Err(slot % SLOTS),
                entry if entry >> 8 == key => return Ok(entry as u8),
                _ => slot += 1,
            }
        }
    }

    /// The colour's index; `None` if it is new and the palette is full.
    pub fn find_or_add(&mut self, color: Rgb) -> Option<u8> {
        self.find(color).map_or_else(|slot| self.add(slot, color), Some)
    }

    #[cold]
    fn add(&mut self, slot: usize, color: Rgb) -> Option<u8> {
        let index = Some(self.colors.len()).filter(|&index| index < MAX_COLORS)? as u8;
        self.slots[slot] = packed(color) << 8 | u32::from(index);
        self.colors.push(color);
        Some(index)
    }
}

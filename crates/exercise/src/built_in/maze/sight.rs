//! Reads a frame in the program's own colours, and draws in them.

use std::collections::HashSet;

use gifcast_codec::{Raster, Rgb};
use gifcast_kit::Cell as Block;

use super::blocks::{BLOCKS, cells, is_cell};
use crate::built_in::frames::{color_at, painted_like};
use crate::{Failure, Symbol};

/// What a frame shows.
#[derive(Clone, Default, PartialEq)]
pub struct Sight {
    /// The blocks that are no longer rock, with the mole's.
    pub open: HashSet<Block>,
    /// The cells in the mole's colour, or else a wall that it is just passing.
    pub moles: Vec<Block>,
}

impl Sight {
    /// The same with the mole in another cell, and with this block `opened` too.
    pub fn with_mole(&self, mole: Block, opened: Block) -> Sight {
        let open = self.open.iter().copied().chain([mole, opened]).collect();
        Sight { open, moles: vec![mole] }
    }
}

pub struct Colors {
    /// Each block's colour before it is dug out. Walls may have another one than cells.
    rock: Vec<Rgb>,
    mole: Rgb,
}

impl Colors {
    /// Learns them from a frame in which one cell differs from all others, and gives that too.
    pub fn learn(frame: &Raster) -> Option<(Colors, Block)> {
        let color_of = |block| color_at(frame, block);
        // The mole is in at most one of any three cells.
        let mut three: Vec<Rgb> = cells().take(3).map(color_of).collect();
        three.sort_unstable();
        let untouched = three[1];
        let [start] = cells().filter(|&cell| color_of(cell) != untouched).collect::<Vec<_>>()[..]
        else {
            return None;
        };
        let mut rock = frame.pixels().to_vec();
        rock[BLOCKS.index(start)] = untouched;
        Some((Colors { rock, mole: color_of(start) }, start))
    }

    pub fn read(&self, frame: &Raster) -> Sight {
        let color_of = |block| color_at(frame, block);
        let is_open = |&block: &Block| color_of(block) != self.rock[BLOCKS.index(block)];
        let open = BLOCKS.cells().filter(is_open);
        let (in_cells, in_walls): (Vec<_>, _) = BLOCKS
            .cells()
            .filter(|it| is_open(it) && color_of(*it) == self.mole)
            .partition(|&it| is_cell(it));
        Sight { open: open.collect(), moles: if in_cells.is_empty() { in_walls } else { in_cells } }
    }

    /// Gives a failure its legend, and the picture of what was `expected`.
    pub fn illustrate(&self, failure: Box<Failure>, expected: &Sight) -> Box<Failure> {
        let Some(actual) = failure.pictures.as_ref().map(|it| it.actual.clone()) else {
            return failure;
        };
        let is_floor = |color: &Rgb| *color != self.mole && !self.rock.contains(color);
        let greys = (128..=255).map(|grey| [grey; 3]);
        let floor = actual.pixels().iter().copied().chain(greys).find(is_floor).unwrap_or_default();
        let color_of = |block| {
            let index = BLOCKS.index(block);
            match expected.open.contains(&block) {
                true if expected.moles.contains(&block) => self.mole,
                true => Some(actual.pixels()[index]).filter(is_floor).unwrap_or(floor),
                false => self.rock[index],
            }
        };

        let mut legend = vec![Symbol::new(self.mole, '@', "the mole")];
        for &color in self.rock.iter().chain(actual.pixels()).chain([&floor]) {
            if legend.iter().all(|symbol| symbol.color != color) {
                legend.push(match is_floor(&color) {
                    true => Symbol::new(color, Symbol::EMPTY, "dug out"),
                    false => Symbol::new(color, Symbol::SOLID, "rock"),
                });
            }
        }
        failure.expecting(painted_like(&actual, color_of)).with_legend(legend)
    }
}

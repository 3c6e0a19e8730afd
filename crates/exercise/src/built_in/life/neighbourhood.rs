//! Which cells a program takes for neighbours.

use gifcast_kit::Cell;

use super::grid::{Cells, Counts, Grid, SPOT, inner_cells};

/// The steps to the eight neighbours, in reading order.
pub const AROUND: [(i32, i32); 8] =
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

/// The steps from a cell to those that it counts. One that counts twice is there twice.
pub struct Neighbourhood {
    pub steps: Vec<(i32, i32)>,
}

impl Neighbourhood {
    pub fn right() -> Neighbourhood {
        Neighbourhood { steps: AROUND.to_vec() }
    }

    /// Reads it from the `counts` of a grid in which only [`SPOT`] is alive.
    pub fn seen_in(counts: &Counts) -> Neighbourhood {
        let steps_from = |cell: Cell| {
            std::iter::repeat_n((SPOT.x - cell.x, SPOT.y - cell.y), counts[cell].unwrap_or(0))
        };
        Neighbourhood { steps: inner_cells().flat_map(steps_from).collect() }
    }

    pub fn count(&self, cell: Cell, is_alive: impl Fn(Cell) -> bool) -> usize {
        let neighbours = self.steps.iter().map(|&(x, y)| Cell { x: cell.x + x, y: cell.y + y });
        neighbours.filter(|&neighbour| is_alive(neighbour)).count()
    }

    /// The counts that a program should show, where a cell may be asked for beyond an edge.
    pub fn counts_by(&self, is_alive: impl Fn(Cell) -> bool) -> Counts {
        Grid::from_fn(|cell| Some(self.count(cell, &is_alive)).filter(|&count| count <= 8))
    }

    /// The same where the edges are joined.
    pub fn counts(&self, cells: &Cells) -> Counts {
        self.counts_by(|cell| cells[cell])
    }

    /// Does it look one step far, and over each of the four edges?
    pub fn reaches_every_side(&self) -> bool {
        let is_one_each_way = |offsets: Vec<i32>| {
            (offsets.iter().min(), offsets.iter().max()) == (Some(&-1), Some(&1))
        };
        let (across, down) = self.steps.iter().copied().unzip();
        is_one_each_way(across) && is_one_each_way(down)
    }
}

//! The endless plane, as tiles of 64×64 cells that exist only where something lives.
//!
//! A tile keeps its last even and its last odd generation. If nothing in or next to it differs from
//! two generations ago, its next generation is the one that it has already, and it sleeps. So still
//! lifes and blinkers cost nothing.

use rustc_hash::FxHashMap;

use crate::UniverseError;
use crate::kernel::{self, RowSum};
use crate::rule::Counts;

/// A tile takes a kilobyte.
pub const MAX_TILES: usize = 1 << 18;

/// Empty tiles are thrown away once in this many generations.
const SWEEP_INTERVAL: u64 = 128;

type Rows = [u64; 64];
type Place = (i64, i64);

struct Tile {
    /// By the generation's parity.
    rows: [Rows; 2],
    is_awake: bool,
}

pub struct Plane {
    pub max_tiles: usize,
    tiles: FxHashMap<Place, Box<Tile>>,
    awake: Vec<Place>,
    /// The tiles whose present generation was changed by hand.
    edited: Vec<Place>,
    steps: u64,
}

impl Plane {
    pub fn new() -> Plane {
        Plane {
            max_tiles: MAX_TILES,
            tiles: FxHashMap::default(),
            awake: Vec::new(),
            edited: Vec::new(),
            steps: 0,
        }
    }

    /// Brings a cell to life, before the first step.
    pub fn set(&mut self, x: i64, y: i64) -> Result<(), UniverseError> {
        self.wake((x >> 6, y >> 6)).rows[0][y as usize % 64] |= 1 << (x & 63);
        self.check_size()
    }

    /// Changes a cell of the present generation, unless the plane has no room for its tile.
    pub fn edit(&mut self, x: i64, y: i64, is_alive: bool) {
        let place = (x >> 6, y >> 6);
        if !self.tiles.contains_key(&place) && (!is_alive || self.tiles.len() >= self.max_tiles) {
            return;
        }
        let (now, row, bit) = (self.steps as usize % 2, y as usize % 64, 1 << (x & 63));
        let word = &mut self.wake(place).rows[now][row];
        *word = if is_alive { *word | bit } else { *word & !bit };
        let mut changes = [0; 64];
        changes[row] = bit;
        self.wake_around(place, &changes);
        if !self.edited.contains(&place) {
            self.edited.push(place);
        }
    }

    /// The position of each word's first cell, and the word.
    pub fn for_each_word(&self, mut visit: impl FnMut(i64, i64, u64)) {
        for (&(x, y), tile) in &self.tiles {
            tile.rows[self.steps as usize % 2]
                .iter()
                .zip(64 * y..)
                .for_each(|(&word, y)| visit(64 * x, y, word));
        }
    }

    pub fn step(&mut self, counts: Counts) -> Result<(), UniverseError> {
        self.check_size()?;
        if self.steps == 0 {
            for place in self.awake.clone() {
                self.wake_around(place, &self.tiles[&place].rows[0].clone());
            }
        }
        let (now, stepping) = (self.steps as usize % 2, std::mem::take(&mut self.awake));
        for place in &stepping {
            self.tiles.entry(*place).and_modify(|tile| tile.is_awake = false);
        }
        for place in stepping {
            let next = self.next_rows(place, now, counts);
            let Some(tile) = self.tiles.get_mut(&place) else { continue };
            let before = std::mem::replace(&mut tile.rows[1 - now], next);
            self.wake_around(place, &std::array::from_fn(|y| before[y] ^ next[y]));
            // The first generation did not come from one before it, so nothing can sleep yet.
            if self.steps == 0 {
                self.wake(place);
            }
        }
        // An edited generation did not come from one before it either.
        for place in std::mem::take(&mut self.edited) {
            self.wake(place);
        }
        self.steps += 1;
        if self.steps.is_multiple_of(SWEEP_INTERVAL) {
            self.tiles.retain(|_, tile| tile.is_awake || tile.rows != [[0; 64]; 2]);
        }
        Ok(())
    }

    fn check_size(&self) -> Result<(), UniverseError> {
        if self.tiles.len() > self.max_tiles { Err(UniverseError::Full) } else { Ok(()) }
    }

    fn next_rows(&self, (x, y): Place, now: usize, counts: Counts) -> Rows {
        let band = |y: i64| {
            [x - 1, x, x + 1]
                .map(|x| self.tiles.get(&(x, y)).map_or(&[0; 64], |tile| &tile.rows[now]))
        };
        let (above, own, below) = (band(y - 1), band(y), band(y + 1));
        let (mut ones, mut twos) = ([0; 66], [0; 66]);
        let mut sum = |into: usize, [left, middle, right]: [&Rows; 3], row: usize| {
            RowSum { ones: ones[into], twos: twos[into] } =
                RowSum::of(middle[row], left[row] >> 63, right[row] << 63);
        };
        sum(0, above, 63);
        (0..64).for_each(|row| sum(row + 1, own, row));
        sum(65, below, 0);

        let mut next = [0; 64];
        let sums = |row: usize| {
            [row, row + 1, row + 2].map(|row| RowSum { ones: ones[row], twos: twos[row] })
        };
        kernel::step(counts, own[1], sums, &mut next);
        next
    }

    /// Wakes the tiles that have one of these `changes` in or next to them.
    fn wake_around(&mut self, (x, y): Place, changes: &Rows) {
        let anywhere = changes.iter().fold(0, |all, row| all | row);
        for (down, rows) in [(-1, changes[0]), (0, anywhere), (1, changes[63])] {
            for (right, columns) in [(-1, 1), (0, u64::MAX), (1, 1 << 63)] {
                if rows & columns != 0 {
                    self.wake((x + right, y + down));
                }
            }
        }
    }

    fn wake(&mut self, place: Place) -> &mut Tile {
        let tile = self
            .tiles
            .entry(place)
            .or_insert_with(|| Box::new(Tile { rows: [[0; 64]; 2], is_awake: false }));
        if !std::mem::replace(&mut tile.is_awake, true) {
            self.awake.push(place);
        }
        tile
    }
}

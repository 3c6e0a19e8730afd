//! The endless plane, as tiles of 64×64 cells that exist only where something lives.
//!
//! A tile keeps its last even and its last odd generation. If nothing in or next to one of its bands
//! differs from two generations ago, that band's next generation is the one that it has already, and
//! it sleeps. So still lifes and blinkers cost nothing.

use rustc_hash::FxHashMap;

use crate::UniverseError;
use crate::rule::Counts;
use crate::tile::{self, ALL_BANDS, Around, Bands, Changes, Rows, Scratch};

/// A tile takes a kilobyte.
pub const MAX_TILES: usize = 1 << 18;

/// Empty tiles are thrown away once in this many generations.
const SWEEP_INTERVAL: u64 = 128;

/// The number of a tile that stays empty, and stands in for all that don't exist.
const VOID: usize = 0;

type Place = (i64, i64);

struct Tile {
    place: Place,
    /// The numbers of the tiles around it, so that a step looks nothing up.
    neighbours: Around<usize>,
    awake_bands: Bands,
}

pub struct Plane {
    pub max_tiles: usize,
    numbers: FxHashMap<Place, usize>,
    tiles: Vec<Tile>,
    /// The cells of each tile, in the last even and in the last odd generation.
    cells: [Vec<Rows>; 2],
    awake: Vec<usize>,
    /// The tiles whose present generation was changed by hand.
    edited: Vec<usize>,
    steps: u64,
}

impl Plane {
    pub fn new() -> Plane {
        Plane {
            max_tiles: MAX_TILES,
            numbers: FxHashMap::default(),
            tiles: vec![Tile { place: (0, 0), neighbours: [[VOID; 3]; 3], awake_bands: 0 }],
            cells: [vec![[0; 64]], vec![[0; 64]]],
            awake: Vec::new(),
            edited: Vec::new(),
            steps: 0,
        }
    }

    /// Brings a cell to life, before the first step.
    pub fn set(&mut self, x: i64, y: i64) -> Result<(), UniverseError> {
        let number = self.find_or_add((x >> 6, y >> 6));
        self.wake(number, ALL_BANDS);
        self.cells[0][number][y as usize % 64] |= 1 << (x & 63);
        self.check_size()
    }

    /// Changes a cell of the present generation, unless the plane has no room for its tile.
    pub fn edit(&mut self, x: i64, y: i64, is_alive: bool) {
        let place = (x >> 6, y >> 6);
        if !self.numbers.contains_key(&place) && (!is_alive || self.numbers.len() >= self.max_tiles)
        {
            return;
        }
        let (now, row, bit) = (self.steps as usize % 2, y as usize % 64, 1 << (x & 63));
        let number = self.find_or_add(place);
        let word = &mut self.cells[now][number][row];
        *word = if is_alive { *word | bit } else { *word & !bit };
        let mut changed = [0; 64];
        changed[row] = bit;
        self.wake_around(number, &Changes::of(&changed));
        if !self.edited.contains(&number) {
            self.edited.push(number);
        }
    }

    /// The position of each word's first cell, and the word.
    pub fn for_each_word(&self, mut visit: impl FnMut(i64, i64, u64)) {
        let present = &self.cells[self.steps as usize % 2];
        for (tile, rows) in self.tiles.iter().zip(present).skip(1) {
            let (x, y) = tile.place;
            rows.iter().zip(64 * y..).for_each(|(&word, y)| visit(64 * x, y, word));
        }
    }

    pub fn step(&mut self, counts: Counts) -> Result<(), UniverseError> {
        self.check_size()?;
        if self.steps == 0 {
            for number in self.awake.clone() {
                self.wake_around(number, &Changes::of(&self.cells[0][number]));
            }
            // The first generation did not come from one before it, so nothing can sleep yet.
            self.edited.clone_from(&self.awake);
        }
        let take_bands =
            |number: usize| (number, std::mem::take(&mut self.tiles[number].awake_bands));
        let stepping: Vec<_> = self.awake.drain(..).map(take_bands).collect();
        let mut scratch = Scratch::EMPTY;
        for (number, bands) in stepping {
            let [even, odd] = &mut self.cells;
            let (now, next) = if self.steps.is_multiple_of(2) { (even, odd) } else { (odd, even) };
            let cells = |[left, middle, right]: [usize; 3]| [&now[left], &now[middle], &now[right]];
            let [above, own, below] = self.tiles[number].neighbours;
            let around = [cells(above), cells(own), cells(below)];
            let changes = tile::step(counts, &around, bands, &mut next[number], &mut scratch);
            self.wake_around(number, &changes);
        }
        // An edited generation did not come from one before it either.
        for number in std::mem::take(&mut self.edited) {
            self.wake(number, ALL_BANDS);
        }
        self.steps += 1;
        if self.steps.is_multiple_of(SWEEP_INTERVAL) {
            self.sweep();
        }
        Ok(())
    }

    fn check_size(&self) -> Result<(), UniverseError> {
        if self.numbers.len() > self.max_tiles { Err(UniverseError::Full) } else { Ok(()) }
    }

    /// Wakes the bands that have one of these `changes` in or next to them.
    fn wake_around(&mut self, number: usize, changes: &Changes) {
        let Tile { place, neighbours, .. } = self.tiles[number];
        changes.for_each_disturbed(
            #[inline(always)]
            |row, column, bands| {
                let neighbour = match neighbours[row][column] {
                    VOID => self.find_or_add(beside(place, row, column)),
                    neighbour => neighbour,
                };
                self.wake(neighbour, bands);
            },
        );
    }

    fn wake(&mut self, number: usize, bands: Bands) {
        let awake_bands = &mut self.tiles[number].awake_bands;
        if *awake_bands == 0 {
            self.awake.push(number);
        }
        *awake_bands |= bands;
    }

    fn find_or_add(&mut self, place: Place) -> usize {
        let number = *self.numbers.entry(place).or_insert(self.tiles.len());
        if number == self.tiles.len() {
            self.tiles.push(Tile { place, neighbours: [[VOID; 3]; 3], awake_bands: 0 });
            self.cells.iter_mut().for_each(|cells| cells.push([0; 64]));
            self.introduce(number, number);
        }
        number
    }

    /// Lets a tile and those around it know each other. They will know it `as_number`.
    fn introduce(&mut self, number: usize, as_number: usize) {
        for row in 0..3 {
            for column in 0..3 {
                let place = beside(self.tiles[number].place, row, column);
                if let Some(&neighbour) = self.numbers.get(&place) {
                    self.tiles[number].neighbours[row][column] = neighbour;
                    self.tiles[neighbour].neighbours[2 - row][2 - column] = as_number;
                }
            }
        }
    }

    /// Throws away the tiles that are empty and asleep. The last tile moves into each gap.
    fn sweep(&mut self) {
        for number in (1..self.tiles.len()).rev() {
            let is_empty = |cells: &Vec<Rows>| cells[number] == [0; 64];
            if self.tiles[number].awake_bands != 0 || !self.cells.iter().all(is_empty) {
                continue;
            }
            self.introduce(number, VOID);
            self.numbers.remove(&self.tiles.swap_remove(number).place);
            self.cells.iter_mut().for_each(|cells| _ = cells.swap_remove(number));
            if let Some(moved) = self.tiles.get(number) {
                self.numbers.insert(moved.place, number);
                self.introduce(number, number);
            }
        }
        let is_awake = |&number: &usize| self.tiles[number].awake_bands != 0;
        self.awake = (0..self.tiles.len()).filter(is_awake).collect();
    }
}

/// The place that has this `row` and `column` in what is [`Around`] another.
fn beside((x, y): Place, row: usize, column: usize) -> Place {
    (x + column as i64 - 1, y + row as i64 - 1)
}

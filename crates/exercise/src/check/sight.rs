//! From a frame's pixels to what is on the board.

use std::collections::HashMap;

use gifcast_codec::{Raster, Rgb};
use gifcast_kit::{Cell, Direction};

use super::model::{BOARD, Model, START};

/// What a cell shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    /// The background.
    Empty,
    /// The snake, or anything in a colour that is neither the background's nor the food's.
    Snake,
    /// The food.
    Food,
}

/// What a frame shows, cell by cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sight(Vec<Tile>);

impl Sight {
    /// What a right program would show for `model`.
    pub(super) fn of(model: &Model) -> Sight {
        let mut tiles = vec![Tile::Empty; BOARD.area()];
        let food = model.food.map(|cell| (cell, Tile::Food));
        for (cell, tile) in
            food.into_iter().chain(model.body.iter().map(|&cell| (cell, Tile::Snake)))
        {
            if BOARD.contains(cell) {
                tiles[BOARD.index(cell)] = tile;
            }
        }
        Sight(tiles)
    }

    pub(super) fn cells(&self, tile: Tile) -> Vec<Cell> {
        BOARD.cells().filter(|&cell| self.0[BOARD.index(cell)] == tile).collect()
    }

    /// Is the snake where `model` has it? The one piece of food may hide a cell of it, which is the
    /// food's fault.
    pub(super) fn shows_snake_of(&self, model: &Model) -> bool {
        let has_one_food = self.0.iter().filter(|&&tile| tile == Tile::Food).count() == 1;
        self.0.iter().zip(Sight::of(model).0).all(|(&seen, expected)| match expected {
            Tile::Snake => seen == Tile::Snake || (seen == Tile::Food && has_one_food),
            Tile::Empty | Tile::Food => seen != Tile::Snake,
        })
    }

    pub(super) fn is_start(&self) -> bool {
        self.shows_snake_of(&Model::new(None)) && self.cells(Tile::Food).len() <= 2
    }

    /// The new game that this shows in the tick after a frame of a crash. It may stand at its start,
    /// or have made its first step already, with or without that tick's `key`.
    pub(super) fn new_game(&self, key: Option<Direction>) -> Option<Model> {
        let start = Model::new(None);
        if self.is_start() {
            return Some(start);
        }
        let headings = [start.heading, start.heading_after(key)];
        // The new food may have been right in front of it.
        let steps = headings.map(|heading| [false, true].map(|ate| start.moved(heading, ate)));
        let mut steps = steps.into_iter().flatten();
        steps.find(|step| self.shows_snake_of(step) && self.cells(Tile::Food).len() <= 2)
    }

    /// This sight beside `other`, as two pictures of text. They are cut to both snakes and to all
    /// that differs.
    pub fn beside(&self, other: &Sight, titles: [&str; 2]) -> String {
        const MARGIN: i32 = 4;
        let matters = |cell: &Cell| {
            let (ours, theirs) = (self.0[BOARD.index(*cell)], other.0[BOARD.index(*cell)]);
            ours != theirs || ours == Tile::Snake
        };
        let mut shown: Vec<Cell> = BOARD.cells().filter(matters).collect();
        if shown.is_empty() {
            shown.extend(START);
        }
        let span = |along: fn(&Cell) -> i32| {
            let (least, most) =
                shown.iter().map(along).fold((i32::MAX, 0), |(a, b), at| (a.min(at), b.max(at)));
            (least - MARGIN).max(0)..(most + MARGIN + 1).min(BOARD.width)
        };
        let (columns, rows) = (span(|cell| cell.x), span(|cell| cell.y));
        // Two characters a cell look square, where both pictures still fit into 80 columns.
        let step = if columns.len() <= 17 { 2 } else { 1 };
        let width = (columns.len() * step).max(10);
        let line = |label: &str, [left, right]: [String; 2]| {
            format!("{label:>3} {left:<width$}  {label:>3} {right}").trim_end().to_owned()
        };

        let numbers =
            columns.clone().step_by(4 / step).map(|x| format!("{x:<4}")).collect::<String>();
        let numbers = numbers.trim_end().to_owned();
        let mut lines =
            vec![line("", titles.map(str::to_owned)), line("", [numbers.clone(), numbers])];
        for y in rows {
            let symbol =
                |sight: &Sight, x| ["·", "█", "*"][sight.0[BOARD.index(Cell { x, y })] as usize];
            let row = |sight| {
                columns
                    .clone()
                    .map(|x| format!("{:<step$}", symbol(sight, x)).replace("█ ", "██"))
                    .collect()
            };
            lines.push(line(&y.to_string(), [row(self), row(other)]));
        }
        lines.join("\n")
    }
}

/// What a program's colours mean, as learnt from its first frame.
pub(super) struct Legend {
    background: Rgb,
    food: Option<Rgb>,
}

/// The colour in the middle of each cell, or `None` if the picture is no whole zoom of the board.
fn cell_colors(frame: &Raster) -> Option<Vec<Rgb>> {
    let (side, height) = frame.size();
    let zoom = side / BOARD.width as usize;
    let middle = |at: i32| at as usize * zoom + zoom / 2;
    let fits = side == height && side.is_multiple_of(BOARD.width as usize);
    fits.then(|| {
        BOARD.cells().map(|cell| frame.pixels()[middle(cell.y) * side + middle(cell.x)]).collect()
    })
}

impl Legend {
    /// The background is the commonest colour, and the food's is one that only a cell away from the
    /// snake's start has. `None` if the frame has the wrong size.
    pub fn learn(first: &Raster) -> Option<Legend> {
        let colors = cell_colors(first)?;
        let mut counts = HashMap::new();
        colors.iter().for_each(|&color| *counts.entry(color).or_insert(0) += 1);
        let background = *colors.iter().max_by_key(|&color| counts[color])?;
        let distance = |cell: &Cell| (cell.x - START[0].x).abs() + (cell.y - START[0].y).abs();
        let lone = BOARD
            .cells()
            .filter(|cell| !START.contains(cell) && counts[&colors[BOARD.index(*cell)]] == 1);
        Some(Legend {
            background,
            food: lone.max_by_key(distance).map(|cell| colors[BOARD.index(cell)]),
        })
    }

    /// All frames of a run have the size of the first.
    pub fn read(&self, frame: &Raster) -> Sight {
        let tile = |color| match color {
            _ if color == self.background => Tile::Empty,
            _ if Some(color) == self.food => Tile::Food,
            _ => Tile::Snake,
        };
        Sight(cell_colors(frame).unwrap_or_default().into_iter().map(tile).collect())
    }
}

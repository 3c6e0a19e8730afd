//! What is on the board.

use gifcast_kit::{Cell, Direction};

use super::model::{BOARD, Model};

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
pub struct Sight {
    tiles: Vec<Tile>,
    /// The food is not in the colour that it had at first.
    pub has_recolored_food: bool,
}

impl Sight {
    pub fn new(tiles: Vec<Tile>) -> Sight {
        Sight { tiles, has_recolored_food: false }
    }

    pub fn with_recolored_food(mut self, food: Cell) -> Sight {
        self.tiles[BOARD.index(food)] = Tile::Food;
        Sight { has_recolored_food: true, ..self }
    }

    pub fn at(&self, cell: Cell) -> Tile {
        self.tiles[BOARD.index(cell)]
    }

    /// What a right program would show for `model`.
    pub fn of(model: &Model) -> Sight {
        let mut tiles = vec![Tile::Empty; BOARD.area()];
        let food = model.food.map(|cell| (cell, Tile::Food));
        for (cell, tile) in
            food.into_iter().chain(model.body.iter().map(|&cell| (cell, Tile::Snake)))
        {
            if BOARD.contains(cell) {
                tiles[BOARD.index(cell)] = tile;
            }
        }
        Sight::new(tiles)
    }

    pub fn cells(&self, tile: Tile) -> Vec<Cell> {
        BOARD.cells().filter(|&cell| self.at(cell) == tile).collect()
    }

    /// Is the snake where `model` has it? The one piece of food may hide a cell of it, which is the
    /// food's fault.
    pub fn shows_snake_of(&self, model: &Model) -> bool {
        let has_one_food = self.tiles.iter().filter(|&&tile| tile == Tile::Food).count() == 1;
        self.tiles.iter().zip(Sight::of(model).tiles).all(|(&seen, expected)| match expected {
            Tile::Snake => seen == Tile::Snake || (seen == Tile::Food && has_one_food),
            Tile::Empty | Tile::Food => seen != Tile::Snake,
        })
    }

    /// If this shows the snake of `model` and just one cell more like it, that cell.
    pub fn one_cell_beyond(&self, model: &Model) -> Option<Cell> {
        let (body, others): (Vec<_>, Vec<_>) =
            self.cells(Tile::Snake).into_iter().partition(|cell| model.body.contains(cell));
        (body.len() == model.body.len() && others.len() == 1).then(|| others[0])
    }

    pub fn is_start(&self) -> bool {
        self.shows_snake_of(&Model::new(None)) && self.cells(Tile::Food).len() <= 2
    }

    /// The new game that this shows in the tick after a frame of a crash. It may stand at its start,
    /// or have made its first step already, with or without that tick's `key`.
    pub fn new_game(&self, key: Option<Direction>) -> Option<Model> {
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
}

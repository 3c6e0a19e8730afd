//! From a frame's colours to what is on the board, and back.

use std::collections::HashMap;

use gifcast_codec::{Raster, Rgb};
use gifcast_kit::{Cell, Direction};

use super::model::{BOARD, Model, START};
use super::sight::{Sight, Tile};
use crate::built_in::frames::{color_at, painted_like};
use crate::{Failure, Pictures, Symbol};

/// Colours for what a program doesn't draw.
const SPARE_COLORS: [Rgb; 4] = [[0, 255, 85], [255, 0, 0], [255, 255, 255], [255, 255, 0]];

/// What a program's colours mean, as learnt from its first frame.
pub struct Legend {
    /// The commonest comes first.
    backgrounds: Vec<Rgb>,
    food: Option<Rgb>,
    /// The colours of the head and of the body.
    snake: [Rgb; 2],
    /// The food has been seen in another colour than its first.
    pub has_fickle_food: bool,
}

fn count_colors(frame: &Raster) -> HashMap<Rgb, usize> {
    let mut counts = HashMap::new();
    frame.pixels().iter().for_each(|&color| *counts.entry(color).or_insert(0) += 1);
    counts
}

/// The colours that the food may have: those of a single cell away from the snake's start.
pub fn lone_colors(first: &Raster) -> Vec<Rgb> {
    let counts = count_colors(first);
    let others = BOARD.cells().filter(|cell| !START.contains(cell));
    others.map(|cell| color_at(first, cell)).filter(|color| counts[color] == 1).collect()
}

impl Legend {
    /// Each colour of the `first` frame that is neither the snake's nor the `food`'s is background.
    pub fn learn(first: &Raster, food: Option<Rgb>) -> Legend {
        let counts = count_colors(first);
        let snake = START.map(|cell| color_at(first, cell));

        let mut colors: Vec<Rgb> = counts.keys().copied().collect();
        colors.sort_by_key(|color| std::cmp::Reverse((counts[color], *color)));
        let mut backgrounds = vec![colors.remove(0)];
        // Without a lone piece of food, a further colour is rather that of too many pieces.
        let is_pattern =
            |color: &Rgb| food.is_some_and(|food| food != *color) && !snake.contains(color);
        backgrounds.extend(colors.into_iter().filter(is_pattern));
        Legend { backgrounds, food, snake, has_fickle_food: false }
    }

    pub fn has_pattern(&self) -> bool {
        self.backgrounds.len() > 1
    }

    /// How the colours would be read if the background had only its commonest one.
    pub fn without_pattern(&self) -> Legend {
        Legend { backgrounds: self.backgrounds[..1].to_vec(), ..*self }
    }

    /// How the colours would be read if an unknown one that fills most of `frame` were background.
    pub fn with_new_background(&self, frame: &Raster) -> Option<Legend> {
        let (color, _) = count_colors(frame).into_iter().find(|it| it.1 > BOARD.area() / 2)?;
        let is_unknown = self.tile(color) == Tile::Snake && !self.snake.contains(&color);
        is_unknown
            .then(|| Legend { backgrounds: [&self.backgrounds[..], &[color]].concat(), ..*self })
    }

    fn tile(&self, color: Rgb) -> Tile {
        match color {
            _ if self.backgrounds.contains(&color) => Tile::Empty,
            _ if Some(color) == self.food => Tile::Food,
            _ => Tile::Snake,
        }
    }

    pub fn read(&self, frame: &Raster) -> Sight {
        Sight::new(frame.pixels().iter().map(|&color| self.tile(color)).collect())
    }

    /// Reads the frame in which the snake of `before` should have gone to `heading`. If the food's
    /// colour is gone, one cell that can't belong to the snake is taken for the food.
    pub fn read_after(&self, frame: &Raster, before: &Model, heading: Direction) -> Sight {
        let sight = self.read(frame);
        if !sight.cells(Tile::Food).is_empty() {
            return sight;
        }
        let head = before.head().step(heading);
        let moved = before.moved(heading, before.food == Some(head));
        let games = [moved, Model::new(None), Model::new(None).moved(Direction::Right, false)];
        // Beside an end of the snake, a cell more is rather growth, until the food is known to change.
        let is_food = |game: &Model, cell: Cell| {
            let touches = |end: &Cell| Direction::ALL.iter().any(|&side| end.step(side) == cell);
            self.has_fickle_food
                || !game.body.iter().take(1).chain(game.body.iter().last()).any(touches)
        };
        let spare = |game: &Model| sight.one_cell_beyond(game).filter(|&cell| is_food(game, cell));
        if let Some(food) = games.iter().find_map(spare) {
            return sight.with_recolored_food(food);
        }
        let (drawn, counts) = (sight.cells(Tile::Snake), count_colors(frame));
        let stands_out = |cell: Cell| {
            let color = color_at(frame, cell);
            let has_own_color = counts[&color] == 1 && !self.snake.contains(&color);
            let is_alone = || Direction::ALL.iter().all(|&side| !drawn.contains(&cell.step(side)));
            before.food == Some(cell) || has_own_color || is_alone()
        };
        let others = drawn.iter().filter(|&&cell| cell != head && !before.body.contains(&cell));
        match others.filter(|&&cell| stands_out(cell)).collect::<Vec<_>>()[..] {
            [&food] => sight.with_recolored_food(food),
            _ => sight,
        }
    }

    /// Adds to a `failure` the picture of the `expected` game, in the program's own colours.
    pub fn illustrate(&self, failure: Box<Failure>, expected: &Model) -> Box<Failure> {
        let Some(actual) = failure.pictures.as_ref().map(|pictures| pictures.actual.clone()) else {
            return failure;
        };
        let counts = count_colors(&actual);
        let is_unused = |color: &Rgb| !counts.contains_key(color) && self.food != Some(*color);
        let mut spare = SPARE_COLORS.into_iter().filter(is_unused);
        let own_snake = self.snake.into_iter().rfind(|&color| self.tile(color) == Tile::Snake);
        let snake = own_snake.or_else(|| spare.next()).unwrap_or_default();
        let food = self.food.or_else(|| spare.next()).unwrap_or_default();

        // What is right keeps its colour, so that only mistakes differ.
        let wanted = Sight::of(expected);
        let paint = |cell| match (color_at(&actual, cell), wanted.at(cell)) {
            (color, tile) if self.tile(color) == tile => color,
            (_, Tile::Empty) => self.backgrounds[0],
            (_, Tile::Snake) => snake,
            (_, Tile::Food) => food,
        };
        let picture = painted_like(&actual, paint);
        let mut legend = vec![symbol(snake, Tile::Snake), symbol(food, Tile::Food)];
        let mut others: Vec<Rgb> = counts.into_keys().collect();
        others.retain(|color| ![snake, food].contains(color));
        others.sort_unstable();
        legend.extend(others.into_iter().map(|color| symbol(color, self.tile(color))));
        failure.expecting(picture).with_legend(legend)
    }
}

/// Gives the colours of the wrong cells a `meaning` of their own, where they would pass for snake.
pub fn name_wrong_colors(mut failure: Box<Failure>, meaning: &str) -> Box<Failure> {
    if let Some(Pictures { actual, expected: Some(expected), differences, legend }) =
        &mut failure.pictures
    {
        let wrong: Vec<Rgb> = differences.iter().map(|&cell| color_at(actual, cell)).collect();
        for symbol in legend {
            if wrong.contains(&symbol.color) && !expected.pixels().contains(&symbol.color) {
                *symbol = Symbol::new(symbol.color, 'o', meaning);
            }
        }
    }
    failure
}

fn symbol(color: Rgb, tile: Tile) -> Symbol {
    match tile {
        Tile::Empty => Symbol::new(color, Symbol::EMPTY, "background"),
        Tile::Snake => Symbol::new(color, Symbol::SOLID, "snake"),
        Tile::Food => Symbol::new(color, '*', "food"),
    }
}

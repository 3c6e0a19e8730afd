//! What can be wrong with the food.

use gifcast_kit::Cell;

use super::model::{BOARD, Model};
use super::sight::{Sight, Tile};
use crate::Diagnosis;
use crate::built_in::distinct;

const TRY_AGAIN: &str = "move_food must try again until it has a free cell";
const RANGE: &str = "x and y run from 0 to 31";

/// What is wrong with the food in `sight`, if anything. `model` has the snake after its move and the
/// food from before, and `meals` counts the meals before this tick.
pub fn diagnose(model: &Model, may_move: bool, meals: usize, sight: &Sight) -> Option<Diagnosis> {
    let is_first_meal = meals == 0 && model.food == Some(model.head());
    Some(match sight.cells(Tile::Food)[..] {
        [food] if !may_move && model.food == Some(food) => return None,
        [_, _, ..] => Diagnosis::new("there is more than one piece of food", "see colorize"),
        _ if !may_move => Diagnosis::new(
            "the food moved or vanished although it was not eaten",
            "move_food must leave it where it is",
        ),
        [food] if !model.body.contains(&food) => return None,
        _ if is_first_meal => no_new_food(),
        [_] => Diagnosis::new("the new food is on the snake", TRY_AGAIN),
        [] => unseen(),
    })
}

pub fn no_new_food() -> Diagnosis {
    Diagnosis::new(
        "no new food appeared",
        "move_food must give a random free cell once the head is on the food",
    )
}

/// Only the ticks that follow can tell where it is.
pub fn unseen() -> Diagnosis {
    Diagnosis::new(
        "the new food can't be seen, so it is under the snake or off the board",
        format!("{RANGE}, and {TRY_AGAIN}"),
    )
}

pub fn under_the_snake() -> Diagnosis {
    Diagnosis::new("the new food is under the snake", TRY_AGAIN)
}

pub fn off_the_board() -> Diagnosis {
    Diagnosis::new(
        "the new food is off the board",
        format!("{RANGE}, so look at the least and the greatest number that move_food can choose"),
    )
}

pub fn slow_meals() -> Diagnosis {
    Diagnosis::new(
        "the program is slow only at meals",
        "move_food must neither wait nor seed the random numbers again. Seed them once, at the \
         start: the same seed gives the same cell over and over",
    )
}

pub const ENDLESS_MEAL: &str =
    "it does so at a meal, so look at the loop in move_food, which must try a new cell each time";

/// What is not random about these places of food, if anything. Chance would fail these limits about
/// once in a billion checks.
pub fn diagnose_randomness(places: &[Cell]) -> Option<Diagnosis> {
    let count = places.len();
    let later = places.get(1..).unwrap_or_default();
    let cells = distinct(later.iter());
    let columns = distinct(later.iter().map(|cell| cell.x));
    let rows = distinct(later.iter().map(|cell| cell.y));
    let jumps = distinct(places.iter().zip(later).map(|(from, to)| {
        ((to.x - from.x).rem_euclid(BOARD.width), (to.y - from.y).rem_euclid(BOARD.height))
    }));
    if count < 16 {
        None
    } else if 2 * cells < count || columns.min(rows) < (count / 4).min(20) {
        Some(Diagnosis::new(
            "the food keeps to a few places",
            "move_food must choose both x and y at random from 0 to 31",
        ))
    } else if 2 * jumps < count {
        Some(Diagnosis::new(
            "the food follows a pattern",
            "move_food must choose its cell at random",
        ))
    } else {
        None
    }
}

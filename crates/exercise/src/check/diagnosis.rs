//! From a wrong frame to the mistake that most likely made it.

use std::collections::HashSet;

use gifcast_kit::{Cell, Direction};

use super::model::{Ahead, BOARD, Model, START};
use super::{Sight, Tile};

fn name(direction: Direction) -> String {
    direction.key().to_string()
}

fn wall(direction: Direction) -> String {
    let (side, last) =
        [("top", "y = 0"), ("left", "x = 0"), ("bottom", "y = 31"), ("right", "x = 31")]
            [direction as usize];
    format!("the {side} wall, whose last cell on the board has {last}")
}

/// What is wrong with the first frame, if anything.
pub fn of_first_frame(sight: &Sight) -> Option<&'static str> {
    let (snake, food) = (sight.cells(Tile::Snake), sight.cells(Tile::Food));
    let is_drawn = |cell: &Cell| snake.contains(cell) || food.contains(cell);
    let has_start = START.iter().all(is_drawn);
    let has = |cells: [(i32, i32); 2]| cells.iter().all(|&(x, y)| is_drawn(&Cell { x, y }));
    Some(match snake.len() + food.len() {
        3 if has_start && food.len() == 1 => return None,
        0 => "the whole picture has one colour, so start with field_positions and colorize",
        2 if has_start => {
            "there is the snake but no food, which needs a free cell and a colour of its own"
        }
        3 if has_start => "the food has the snake's colour, and needs one of its own",
        _ if has_start => {
            "there is more than the snake and one piece of food on a background of one colour"
        }
        _ if has([(15, 15), (15, 14)]) => {
            "x and y are swapped; field_positions must go row by row, with x changing fastest"
        }
        _ if has([(15, 16), (14, 16)]) => "the picture is upside down; its first row is y = 0",
        _ => {
            "the snake must show at (15,15) and (14,15), in a colour that differs from the background"
        }
    })
}

/// Why the snake is not where `before` and `key` should have taken it, if that is a plain mistake
/// of movement.
pub fn of_movement(before: &Model, key: Option<Direction>, sight: &Sight) -> Option<String> {
    let wanted = before.heading_after(key);
    let went = |direction| {
        [false, true].into_iter().any(|grows| sight.shows_snake_of(&before.moved(direction, grows)))
    };
    let other =
        Direction::ALL.into_iter().find(|&direction| direction != wanted && went(direction));
    Some(match (key, other) {
        (Some(key), _) if key != wanted => format!(
            "the key {} must be ignored while the snake heads {}, because it can't reverse; see validate_action",
            name(key),
            name(wanted)
        ),
        // A game that starts again on every tick looks just the same.
        _ if sight.shows_snake_of(before) && sight.is_start() => {
            "the snake did not move; move_snake must give it a new head on each tick, and check_game_over must not end the game at once, as it does if it compares the head with itself".into()
        }
        _ if sight.shows_snake_of(before) => {
            "the snake did not move; move_snake must give it a new head on each tick, with or without a key".into()
        }
        _ if went(wanted) && before.ahead(wanted) == Ahead::Food => {
            "the snake ate but did not grow; move_snake must keep the tail in the tick in which the head reaches the food".into()
        }
        _ if went(wanted) => "the snake grew without eating; move_snake must drop the tail unless the new head is on the food".into(),
        (Some(key), Some(other)) if other == key.opposite() => format!(
            "the key {} sent the snake {}, so an axis is flipped; x grows to the right, and y downwards",
            name(key),
            name(other)
        ),
        (Some(key), Some(other)) if other == before.heading => {
            format!("the snake ignored the key {}, which must turn it in that same tick; see validate_action", name(key))
        }
        (_, Some(other)) => format!("the snake went {} instead of {}; see move_snake", name(other), name(wanted)),
        (_, None) => return None,
    })
}

pub const WRONG_BODY: &str = "the snake is not where it should be; move_snake must add one new head and keep all other cells but the tail";

pub const WRONG_NEW_GAME: &str =
    "a new game must begin like the first, heading right and moving with its first tick";

/// Why the game started again although the snake was safe.
pub fn of_early_restart(before: &Model, heading: Direction) -> String {
    // A frame that shows a crash can look like a right move, so the cause may be the step before.
    let is_at = |side| {
        [before.head(), before.head().step(heading)]
            .iter()
            .any(|cell| !BOARD.contains(cell.step(side)))
    };
    match [heading].into_iter().chain(Direction::ALL).find(|&side| is_at(side)) {
        _ if before.follows_tail || before.ahead(heading) == Ahead::Tail => {
            "the game ended on the cell that the tail had just left, which is safe; check_game_over must look at the snake after its move".into()
        }
        Some(side) => format!("the game ended one cell too early at {}; see check_game_over", wall(side)),
        None => "the game ended although the snake hit nothing; check_game_over must compare the head with the rest of the body only".into(),
    }
}

/// Why the game did not start again after a crash.
pub fn of_missing_restart(crash: Ahead, heading: Direction, sight: &Sight) -> String {
    let snake = sight.cells(Tile::Snake);
    match crash {
        _ if START.iter().all(|cell| snake.contains(cell)) && crash == Ahead::Wall => {
            "a new game must start with a snake of just (15,15) and (14,15)".into()
        }
        Ahead::Wall => format!(
            "the game must start again when the head passes {}; see check_game_over",
            wall(heading)
        ),
        _ => "the snake bit itself, but no new game with a snake of two began; see check_game_over"
            .into(),
    }
}

/// What is wrong with the food in `sight`, if anything. `model` has the snake after its move and the
/// food from before, and `meals` counts the meals before this tick.
pub fn of_food(model: &Model, may_move: bool, meals: usize, sight: &Sight) -> Option<&'static str> {
    const ON_SNAKE: &str =
        "the new food is on the snake; move_food must try again until it has a free cell";
    const NO_NEW_FOOD: &str =
        "no new food appeared; move_food must give a random free cell once the head is on the food";
    let is_first_meal = meals == 0 && model.food == Some(model.head());
    Some(match sight.cells(Tile::Food)[..] {
        [food] if !may_move && model.food == Some(food) => return None,
        [_, _, ..] => "there is more than one piece of food",
        _ if !may_move => {
            "the food moved or vanished although it was not eaten; move_food must leave it where it is"
        }
        [food] if !model.body.contains(&food) => return None,
        _ if is_first_meal => NO_NEW_FOOD,
        [_] => ON_SNAKE,
        [] => {
            "the new food can't be seen, so it is under the snake or off the board; move_food must try again until it has a free cell"
        }
    })
}

/// What is not random about these places of food, if anything. Chance would fail these limits about
/// once in a billion checks.
pub fn of_randomness(places: &[Cell]) -> Option<&'static str> {
    let count = places.len();
    let distinct = |of: &dyn Fn(&[Cell]) -> (i32, i32)| {
        places.windows(2).map(of).collect::<HashSet<_>>().len()
    };
    let lines = distinct(&|pair| (pair[1].x, 0)).min(distinct(&|pair| (pair[1].y, 0)));
    let jumps = distinct(&|pair| {
        ((pair[1].x - pair[0].x).rem_euclid(32), (pair[1].y - pair[0].y).rem_euclid(32))
    });
    if count < 16 {
        None
    } else if 2 * distinct(&|pair| (pair[1].x, pair[1].y)) < count || lines < (count / 4).min(20) {
        Some(
            "the food keeps to a few places; move_food must choose both x and y at random from 0 to 31",
        )
    } else if 2 * jumps < count {
        Some("the food follows a pattern; move_food must choose its cell at random")
    } else {
        None
    }
}

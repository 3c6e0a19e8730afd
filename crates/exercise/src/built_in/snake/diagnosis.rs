//! From a wrong frame to the mistake that most likely made it.

use gifcast_kit::{Cell, Direction};

use super::model::{Ahead, BOARD, Model, START};
use super::sight::{Sight, Tile};
use crate::Diagnosis;

const COPYING: &str =
    "look at the order of copying, which must begin at the tail and set the head last";

fn wall(direction: Direction) -> String {
    let (side, last) =
        [("top", "y = 0"), ("left", "x = 0"), ("bottom", "y = 31"), ("right", "x = 31")]
            [direction as usize];
    format!("the {side} wall, whose last cell on the board has {last}")
}

/// What is wrong with the first frame, if anything.
pub fn of_first_frame(sight: &Sight) -> Option<Diagnosis> {
    let (snake, food) = (sight.cells(Tile::Snake), sight.cells(Tile::Food));
    let is_drawn = |cell: &Cell| snake.contains(cell) || food.contains(cell);
    let has_start = START.iter().all(is_drawn);
    let has = |cells: [(i32, i32); 2]| cells.iter().all(|&(x, y)| is_drawn(&Cell { x, y }));
    let (what, advice) = match snake.len() + food.len() {
        3 if has_start && food.len() == 1 => return None,
        0 => ("the whole picture has one colour", "start with field_positions and colorize"),
        2 if has_start => {
            ("there is the snake but no food", "it needs a free cell and a colour of its own")
        }
        3 if has_start => ("the food has the snake's colour", "it needs one of its own"),
        _ if has_start => (
            "there is more than the snake and one piece of food",
            "colorize must give all other cells the background's colour",
        ),
        _ if has([(15, 15), (15, 14)]) => {
            ("x and y are swapped", "field_positions must go row by row, with x changing fastest")
        }
        _ if has([(15, 16), (14, 16)]) => ("the picture is upside down", "its first row is y = 0"),
        _ => (
            "the snake is not at its start",
            "it must show at (15,15) and (14,15), in a colour that differs from the background",
        ),
    };
    Some(Diagnosis::new(what, advice))
}

pub fn patterned_background() -> Diagnosis {
    Diagnosis::new(
        "the background has more than one colour",
        "colorize must give the same one for every cell without snake or food",
    )
}

pub fn recolored_background() -> Diagnosis {
    Diagnosis::new("the background changed its colour", "colorize must always give it the same one")
}

pub fn recolored_food() -> Diagnosis {
    Diagnosis::new("the food changed its colour", "colorize must always give it the same one")
}

/// Why the snake is not where `before` and `key` should have taken it.
pub fn of_movement(before: &Model, key: Option<Direction>, sight: &Sight) -> Diagnosis {
    let wanted = before.heading_after(key);
    let went = |direction| {
        [false, true].into_iter().any(|grows| sight.shows_snake_of(&before.moved(direction, grows)))
    };
    let other =
        Direction::ALL.into_iter().find(|&direction| direction != wanted && went(direction));
    match (key, other) {
        (Some(key), _) if key != wanted => Diagnosis::new(
            format!("the snake took the key {} while it headed {}", key.key(), wanted.key()),
            "it can't reverse, so validate_action must ignore that key",
        ),
        // A game that starts again on every tick looks just the same.
        _ if sight.shows_snake_of(before) && sight.is_start() => Diagnosis::new(
            "the snake did not move",
            "move_snake must give it a new head on each tick, and check_game_over must not end the \
             game at once. It does if it compares the head with itself, or if move_snake copies \
             the new head into the body",
        ),
        _ if sight.shows_snake_of(before) => Diagnosis::new(
            "the snake did not move",
            "move_snake must give it a new head on each tick, with or without a key",
        ),
        _ if went(wanted) => of_growth(before, wanted),
        (Some(key), Some(other)) if other == key.opposite() => Diagnosis::new(
            format!("the key {} sent the snake {}, so an axis is flipped", key.key(), other.key()),
            "x grows to the right, and y downwards",
        ),
        (Some(key), Some(other)) if other == before.heading => Diagnosis::new(
            format!("the snake ignored the key {}", key.key()),
            "validate_action must turn it in that same tick",
        ),
        (_, Some(other)) => Diagnosis::new(
            format!("the snake went {} instead of {}", other.key(), wanted.key()),
            "see move_snake",
        ),
        (_, None) => of_body(&before.moved(wanted, false), sight),
    }
}

/// The snake went to the right place, with the wrong length.
fn of_growth(before: &Model, heading: Direction) -> Diagnosis {
    const NO_GROWTH: &str = "the snake ate but did not grow";
    const KEEP_TAIL: &str =
        "move_snake must keep the tail in the tick in which the head reaches the food";
    match before.ahead(heading) {
        // A body whose cells all lie on the neck draws the very same frames as one of two cells.
        Ahead::Food if before.body.len() == START.len() => Diagnosis::new(
            NO_GROWTH,
            format!("{KEEP_TAIL}. If it does, the body collapses onto one cell: {COPYING}"),
        ),
        Ahead::Food => Diagnosis::new(NO_GROWTH, KEEP_TAIL),
        _ => Diagnosis::new(
            "the snake grew without eating",
            "move_snake must drop the tail unless the new head is on the food",
        ),
    }
}

fn of_body(expected: &Model, sight: &Sight) -> Diagnosis {
    let snake = sight.cells(Tile::Snake);
    if snake.contains(&expected.head()) && snake.iter().all(|cell| expected.body.contains(cell)) {
        let what =
            format!("the body collapses to {} of {} cells", snake.len(), expected.body.len());
        return Diagnosis::new(what, format!("in move_snake, {COPYING}"));
    }
    Diagnosis::new(
        "the snake is not where it should be",
        "move_snake must add one new head and keep all other cells but the tail",
    )
}

pub fn wrong_new_game() -> Diagnosis {
    Diagnosis::new(
        "the new game began wrongly",
        "it must begin like the first, heading right and moving with its first tick",
    )
}

/// Why the game started again although the snake was safe.
pub fn of_early_restart(before: &Model, heading: Direction) -> Diagnosis {
    // A frame that shows a crash can look like a right move, so the cause may be the step before.
    let is_at = |side| {
        [before.head(), before.head().step(heading)]
            .iter()
            .any(|cell| !BOARD.contains(cell.step(side)))
    };
    match [heading].into_iter().chain(Direction::ALL).find(|&side| is_at(side)) {
        _ if before.follows_tail || before.ahead(heading) == Ahead::Tail => Diagnosis::new(
            "the game ended on the cell that the tail had just left, which is safe",
            "check_game_over must look at the snake after its move",
        ),
        Some(side) => Diagnosis::new(
            format!("the game ended one cell too early at {}", wall(side)),
            "see check_game_over",
        ),
        None => Diagnosis::new(
            "the game ended although the snake hit nothing",
            "check_game_over must compare the head with the rest of the body only",
        ),
    }
}

/// Why the game did not start again after a crash.
pub fn of_missing_restart(crash: Ahead, heading: Direction, sight: &Sight) -> Diagnosis {
    let snake = sight.cells(Tile::Snake);
    match crash {
        Ahead::Wall if START.iter().all(|cell| snake.contains(cell)) => Diagnosis::new(
            "the new game's snake is too long",
            "it must start as just (15,15) and (14,15)",
        ),
        Ahead::Wall => Diagnosis::new(
            format!("no new game begins when the head passes {}", wall(heading)),
            "see check_game_over",
        ),
        _ => Diagnosis::new(
            "the snake bit itself, but no new game with a snake of two began",
            "see check_game_over",
        ),
    }
}

//! Where the checker steers, to bring each task's mistakes to light.

use gifcast_games::SnakePilot;
use gifcast_kit::Direction::{self, Down, Left, Right, Up};

use super::model::{Ahead, BOARD, Model};
use super::referee::Referee;
use super::scorecard::Obstacle;
use super::{FOOD, GAME_OVER, food};

pub type Trial = fn(&mut Referee) -> Result<(), Obstacle>;

/// Food that ignores the snake lands on it with the chance length ÷ 1024 at each meal. Over this
/// many meals, it would stay unnoticed once in two thousand checks.
const MEALS: usize = 122;

/// No way to a piece of food takes this many ticks.
const PATIENCE: usize = 2 * 1024;

pub fn movement(referee: &mut Referee) -> Result<(), Obstacle> {
    // Twice round a small square, one way and then the other, so that every turn occurs. On each
    // side come the turn, no key, the same key again, and the key that points back.
    referee.tick(None)?;
    for side in [Up, Left, Down, Right, Down, Left, Up, Right] {
        for key in [Some(side), None, Some(side), Some(side.opposite())] {
            // A snake that ate on the way may be long enough to be in its own way.
            if is_safe(&referee.model, referee.model.heading_after(key)) {
                referee.tick(key)?;
            }
        }
    }
    // A longer snake shows whether the body follows the head.
    let length = referee.model.body.len() + 3;
    feed(referee, |referee| {
        let is_long = referee.model.body.len() >= length && !referee.pace.is_in_doubt();
        is_long || referee.scorecard.has_failed(FOOD)
    })?;
    for _ in 0..6 {
        steer(referee, false)?;
    }
    Ok(())
}

pub fn first_meal(referee: &mut Referee) -> Result<(), Obstacle> {
    feed(referee, |referee| referee.meals > 0 || referee.scorecard.has_failed(FOOD))
}

pub fn food(referee: &mut Referee) -> Result<(), Obstacle> {
    for meal in 1..=MEALS {
        match feed(referee, |referee| referee.meals >= meal || referee.scorecard.has_failed(FOOD)) {
            // A game that ends too early at a wall can still show that its food is right.
            Err(GAME_OVER) if referee.meals >= MEALS / 4 => break,
            outcome => outcome?,
        }
        if let Some(diagnosis) = food::diagnose_randomness(&referee.new_food) {
            referee.fail(FOOD, diagnosis, &referee.model.clone());
        }
        if referee.scorecard.has_failed(FOOD) {
            return look_for_unseen_food(referee);
        }
    }
    Ok(())
}

/// Food under the snake shows once the snake has moved off it. Food off the board never does.
fn look_for_unseen_food(referee: &mut Referee) -> Result<(), Obstacle> {
    let Some(said) = referee.scorecard.failure_of(FOOD).map(|failure| failure.diagnosis.clone())
    else {
        return Ok(());
    };
    if said != food::unseen() && said != food::no_new_food() {
        return Ok(());
    }
    let body = referee.model.body.clone();
    let mut covered = body.clone();
    for _ in 0..4 * body.len() {
        steer(referee, false)?;
        covered.retain(|cell| referee.model.body.contains(cell));
        let better = match referee.model.food {
            Some(cell) if cell == body[0] => said,
            Some(_) => food::under_the_snake(),
            None if covered.is_empty() => food::off_the_board(),
            None => continue,
        };
        if let Some(failure) = referee.scorecard.failure_of(FOOD) {
            failure.diagnosis = better;
        }
        break;
    }
    Ok(())
}

pub fn game_over(referee: &mut Referee) -> Result<(), Obstacle> {
    walls(referee)?;
    if referee.scorecard.has_failed(GAME_OVER) { Ok(()) } else { bites(referee) }
}

pub fn walls(referee: &mut Referee) -> Result<(), Obstacle> {
    // Each way begins where a new game does. The last crash is a plain one, after which the new
    // game has to head right without being told.
    let ways: [(&[Direction], bool); 5] =
        [(&[Right], true), (&[Up], true), (&[Down], true), (&[Up, Left], true), (&[Up], false)];
    for (way, swerves) in ways {
        let wall = way[way.len() - 1];
        way.iter().try_for_each(|&direction| referee.go(direction))?;
        while referee.model.ahead(wall) != Ahead::Wall {
            referee.go(wall)?;
            if referee.scorecard.has_failed(GAME_OVER) {
                return Ok(());
            }
        }
        // A step along the wall shows that the last cell was survived, and was no picture of a crash.
        referee.go(wall.turned_left(1))?;
        if referee.scorecard.has_failed(GAME_OVER) {
            return Ok(());
        }
        referee.crash(wall, swerves)?;
    }
    Ok(())
}

fn bites(referee: &mut Referee) -> Result<(), Obstacle> {
    // The head meets the tail, the fourth cell of the body, and one far down.
    for (goal, place) in [(Ahead::Tail, 3), (Ahead::Body, 3), (Ahead::Body, 7)] {
        let way = |referee: &Referee| way_into_itself(&referee.model, goal, place, 8);
        let is_hopeless = |referee: &Referee| {
            referee.scorecard.has_failed(GAME_OVER) || referee.scorecard.has_failed(FOOD)
        };
        // Only a short snake can reach its tail in so few steps.
        let is_too_long = |referee: &Referee| referee.model.body.len() > 12;
        feed(referee, |referee| {
            way(referee).is_some() || is_hopeless(referee) || is_too_long(referee)
        })?;
        let Some(mut way) = way(referee) else {
            if is_too_long(referee) { continue } else { return Err(FOOD) }
        };
        let bite = way.pop_if(|_| goal == Ahead::Body);
        way.into_iter().try_for_each(|direction| referee.go(direction))?;
        if referee.scorecard.has_failed(GAME_OVER) {
            return Ok(());
        }
        bite.map_or(Ok(()), |bite| referee.crash(bite, false))?;
    }
    Ok(())
}

fn is_safe(model: &Model, direction: Direction) -> bool {
    !matches!(model.ahead(direction), Ahead::Body | Ahead::Wall)
}

/// Goes from meal to meal until `is_done`.
fn feed(referee: &mut Referee, is_done: impl Fn(&Referee) -> bool) -> Result<(), Obstacle> {
    let (mut meals, mut hungry_ticks) = (referee.meals, 0);
    while !is_done(referee) {
        steer(referee, hungry_ticks > PATIENCE)?;
        hungry_ticks = if referee.meals == meals { hungry_ticks + 1 } else { 0 };
        meals = referee.meals;
    }
    Ok(())
}

/// One step towards the food. A snake that has trapped itself starts anew.
fn steer(referee: &mut Referee, is_starving: bool) -> Result<(), Obstacle> {
    let Model { body, food, heading, .. } = &referee.model;
    match (SnakePilot { board: BOARD, body, food: *food, is_starving }).direction() {
        Some(direction) => referee.go(direction),
        None => referee.crash(*heading, false),
    }
}

/// A way of up to `steps` steps, whose last one meets the `goal` at least `place` cells down the
/// body. It keeps off the food and the walls, so that nothing else can end the game meanwhile.
fn way_into_itself(
    model: &Model,
    goal: Ahead,
    place: usize,
    steps: usize,
) -> Option<Vec<Direction>> {
    let steps_after = steps.checked_sub(1)?;
    let (left, right) = (model.heading.turned_left(1), model.heading.turned_left(3));
    for direction in [left, right, model.heading] {
        let cell = model.head().step(direction);
        let is_at_a_wall = Direction::ALL.into_iter().any(|side| !BOARD.contains(cell.step(side)));
        if is_at_a_wall {
            continue;
        }
        let ahead = model.ahead(direction);
        if ahead == goal && model.body.iter().skip(place).any(|&part| part == cell) {
            return Some(vec![direction]);
        }
        if ahead == Ahead::Nothing {
            let moved = model.moved(direction, false);
            if let Some(rest) = way_into_itself(&moved, goal, place, steps_after) {
                return Some([vec![direction], rest].concat());
            }
        }
    }
    None
}

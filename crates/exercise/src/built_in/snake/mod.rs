//! Snake.
//!
//! Each task has a [trial](trials), played on a fresh start of the program. A [`Referee`] keeps a
//! model of the game and compares every frame with it. What is wrong counts against the task that
//! it belongs to, whichever trial came upon it.

mod diagnosis;
mod food;
mod legend;
mod model;
mod pace;
mod player;
mod referee;
mod scorecard;
mod sight;
mod trials;

use gifcast_codec::{Raster, Rgb};
use referee::Referee;
use trials::Trial;

use crate::{Breakdown, Driver, Exercise, Layout, Outcome, Run, Task};

/// The first frame shows the snake and the food, and their colours stay.
const DRAWING: &str = "board";
/// The snake moves, turns and grows.
const MOVEMENT: &str = "movement";
/// Food stays, and then appears on a random free cell.
const FOOD: &str = "food";
/// A wall or the body starts the game again.
const GAME_OVER: &str = "game-over";

/// Food that goes wrong now and then may spare the last trial with another seed.
const FURTHER_SEEDS: u64 = 5;

/// Of more cells that could be the food, the rest are not tried.
const MOST_TASTINGS: usize = 6;

pub fn exercise() -> Exercise {
    Exercise {
        name: "snake".into(),
        title: "Snake".into(),
        own_skeletons: Vec::new(),
        given_files: Default::default(),
        layout: Layout {
            board: Some(model::BOARD),
            goes_on_after_a_hang: false,
            least_frames: 2500,
            advice_on_pixels: Some(
                "field_positions must list each of the 1024 positions once, with x and y from 0 to 31"
                    .into(),
            ),
            advice_on_colors: Some("colorize must give three numbers from 0 to 3".into()),
        },
        player: player::player(),
        tasks: vec![
            Task::new(DRAWING, 1.0, judge_drawing),
            Task::new(MOVEMENT, 1.0, judge_movement).needing(DRAWING),
            Task::new(FOOD, 1.0, judge_food).needing(DRAWING),
            Task::new(GAME_OVER, 1.0, judge_game_over).needing(DRAWING),
        ],
    }
}

fn judge_drawing(driver: &Driver) -> Outcome {
    // The referee judges the first frame before any trial.
    play(driver, driver.seed(), |_| Ok(()))
}

fn judge_movement(driver: &Driver) -> Outcome {
    play(driver, driver.seed(), trials::movement)
}

fn judge_food(driver: &Driver) -> Outcome {
    if has_slow_meals(driver) { Ok(()) } else { play(driver, driver.seed(), trials::food) }
}

fn judge_game_over(driver: &Driver) -> Outcome {
    // Only a snake that has eaten can bite itself.
    if has_slow_meals(driver) {
        play(driver, driver.seed(), trials::walls)?;
        return driver.failure_of(FOOD).map_or(Ok(()), Err);
    }
    let mut outcome = play(driver, driver.seed(), trials::game_over);
    for further in 1..=FURTHER_SEEDS {
        let is_held_up = outcome.as_ref().is_err_and(|failure| failure.task == FOOD);
        if !is_held_up || has_slow_meals(driver) || driver.has_given_up() {
            break;
        }
        outcome = play(driver, driver.seed().wrapping_add(further), trials::game_over);
    }
    outcome
}

fn has_slow_meals(driver: &Driver) -> bool {
    driver.failure_of(FOOD).is_some_and(|failure| failure.breakdown == Some(Breakdown::OutOfTime))
}

fn start<'a>(driver: &'a Driver, seed: u64) -> Outcome<Run<'a>> {
    driver.start_with(seed).map_err(|failure| failure.against(DRAWING))
}

/// A decoration of one cell looks like food, so the snake tastes each in a run of its own.
fn color_of_food(driver: &Driver, seed: u64, first: &Raster) -> Outcome<Option<Rgb>> {
    let colors = legend::lone_colors(first);
    if let [_, _, ..] = colors[..] {
        for &color in colors.iter().take(MOST_TASTINGS) {
            let Ok(mut referee) = Referee::new(start(driver, seed)?, Some(color)) else { break };
            let outcome = trials::first_meal(&mut referee);
            if driver.has_given_up() {
                referee.scorecard.hand_in(driver, outcome.err())?;
            } else if outcome.is_ok() && referee.meals > 0 {
                return Ok(Some(color));
            }
        }
    }
    Ok(colors.last().copied())
}

fn play(driver: &Driver, seed: u64, trial: Trial) -> Outcome {
    let run = start(driver, seed)?;
    let food = color_of_food(driver, seed, run.frame())?;
    let mut referee = Referee::new(run, food)?;
    let obstacle = trial(&mut referee).err();
    referee.scorecard.hand_in(driver, obstacle)
}

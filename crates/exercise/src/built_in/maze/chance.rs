//! The task `random`: the mole chooses anew at each step, and otherwise for another seed.

use gifcast_kit::Direction;

use super::referee::Referee;
use super::verdict::{explain_breakdown, explain_mistakes};
use super::walk::Choice;
use crate::{Diagnosis, Driver, Outcome};

/// Two whole mazes settle it. A mole that stops at its first dead end may need more.
const MOST_MAZES: u64 = 8;

/// With fewer real choices than this, a fixed order can't be told from luck.
const ENOUGH_CHOICES: usize = 40;

pub fn judge(driver: &Driver) -> Outcome {
    let mut mazes: Vec<Vec<Choice>> = Vec::new();
    let mut seed = driver.seed();
    loop {
        let mut referee = Referee::start(driver, seed)?;
        let breakdown = referee.watch().err().map(|it| explain_breakdown(it, &referee));
        let has_run = breakdown.is_none();
        let obstacle = explain_mistakes(&referee).chain(breakdown).next();
        mazes.push(std::mem::take(&mut referee.walk.choices));

        let differs = mazes.iter().any(|maze| *maze != mazes[0]);
        let orders: Option<Vec<_>> = mazes.iter().map(|maze| fixed_order(maze)).collect();
        if differs && orders.is_none() {
            return Ok(());
        }
        let choices = mazes.iter().flatten().filter(|choice| choice.offered.len() > 1).count();
        let is_certain = mazes.len() > 1 && choices >= ENOUGH_CHOICES;
        let is_last = mazes.len() as u64 == MOST_MAZES || driver.has_given_up();
        let has_chosen_nothing = referee.sight.open.len() == 1 && referee.walk.deepest == 0;
        let diagnosis = match orders {
            _ if has_chosen_nothing && has_run => Diagnosis::new(
                "every seed gives solid rock",
                "start with digging, and then let dig choose its neighbour at random",
            ),
            _ if !is_certain && !is_last => {
                seed = seed.wrapping_add(1);
                continue;
            }
            _ if !is_certain => return obstacle.map_or(Ok(()), Err),
            Some(orders) => of_order(&orders[orders.len() - 1]),
            None => Diagnosis::new(
                format!("the seeds {} and {seed} give the same maze", driver.seed()),
                "seed the random numbers once, from GIFCAST_SEED; the skeleton does that already",
            ),
        };
        return Err(referee.plain_failure(diagnosis));
    }
}

/// An order of the directions such that the mole always took the first one that it could.
fn fixed_order(choices: &[Choice]) -> Option<Vec<Direction>> {
    let mut order = Vec::new();
    let mut open: Vec<&Choice> =
        choices.iter().filter(|it| it.offered.contains(&it.taken)).collect();
    while order.len() < Direction::ALL.len() {
        let always_wins = |way: &Direction| {
            !order.contains(way)
                && open.iter().all(|it| it.taken == *way || !it.offered.contains(way))
        };
        let next = Direction::ALL.into_iter().find(always_wins)?;
        open.retain(|choice| choice.taken != next);
        order.push(next);
    }
    Some(order)
}

fn of_order(order: &[Direction]) -> Diagnosis {
    let words: Vec<String> = order.iter().map(|way| way.key().to_string()).collect();
    Diagnosis::new(
        format!("the mole always tries the directions in the same order: {}", words.join(", ")),
        "choose at random in each call of dig, and don't seed the random numbers there",
    )
}

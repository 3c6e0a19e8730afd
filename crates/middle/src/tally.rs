//! What many games have shown, and how far that can be trusted.

use gifcast_kit::Rng;

use crate::{Dollars, Ending, Game, Rules};

/// 95% of a normal distribution lie within this many standard deviations.
const Z: f64 = 1.959_963_984_540_054;

/// A figure from a sample, with its 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    /// What the sample gave.
    pub value: f64,
    /// The interval's lower end.
    pub low: f64,
    /// The interval's upper end.
    pub high: f64,
}

/// The results of finished games.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    endings: [u64; 3],
    payouts: Sums,
    rounds: Sums,
}

/// Whole numbers, so that no rounding builds up however many games there are.
#[derive(Clone, Copy, Debug, Default)]
struct Sums {
    of_values: u128,
    of_squares: u128,
}

impl Tally {
    /// Counts `game`, if it has ended.
    pub fn add(&mut self, game: &Game) {
        if let Some(ending) = game.ending() {
            self.add_result(ending, game.balance(), game.jumps().len() as u32);
        }
    }

    /// Plays and counts some `games`, just as [`Game::played`] would, but without noting their jumps.
    pub fn play(&mut self, games: u64, rules: Rules, rng: &mut Rng) {
        for _ in 0..games {
            let (mut rounds, mut balance) = (0, rules.start());
            let ending = loop {
                rounds += 1;
                let ending;
                (balance, ending) =
                    rules.land(rounds, balance, rules.field(rules.random_cell(rng)));
                if let Some(ending) = ending {
                    break ending;
                }
            };
            self.add_result(ending, balance, rounds);
        }
    }

    fn add_result(&mut self, ending: Ending, payout: Dollars, rounds: u32) {
        self.endings[ending as usize] += 1;
        self.payouts.add(payout.0 as u128);
        self.rounds.add(rounds.into());
    }

    /// How many games were counted.
    pub fn games(&self) -> u64 {
        self.endings.iter().sum()
    }

    /// How many of them ended in this way.
    pub fn count(&self, ending: Ending) -> u64 {
        self.endings[ending as usize]
    }

    /// The share that ended in this way. Wilson's interval holds even near 0 and 1.
    pub fn share(&self, ending: Ending) -> Estimate {
        let games = self.games().max(1) as f64;
        let count = self.count(ending) as f64;
        let middle = (count + Z * Z / 2.0) / (games + Z * Z);
        let reach = Z * (count * (games - count) / games + Z * Z / 4.0).sqrt() / (games + Z * Z);
        let low = (middle - reach).max(0.0);
        let high = (middle + reach).min(1.0);
        Estimate { value: count / games, low, high }
    }

    /// The average payout.
    pub fn payout(&self) -> Estimate {
        self.payouts.mean(self.games())
    }

    /// The average length.
    pub fn rounds(&self) -> Estimate {
        self.rounds.mean(self.games())
    }
}

impl Sums {
    fn add(&mut self, value: u128) {
        self.of_values += value;
        self.of_squares += value * value;
    }

    /// The interval is the normal one, which needs a few hundred games to be right. One game tells
    /// nothing about the spread, and gives an endless interval.
    fn mean(self, games: u64) -> Estimate {
        let count = games.max(1) as f64;
        let value = self.of_values as f64 / count;
        let variance = (self.of_squares as f64 - count * value * value).max(0.0) / (count - 1.0);
        let reach = if games > 1 { Z * (variance / count).sqrt() } else { f64::INFINITY };
        Estimate { value, low: (value - reach).max(0.0), high: value + reach }
    }
}

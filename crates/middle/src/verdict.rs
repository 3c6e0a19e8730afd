//! The answer to the lesson's question, in words that follow from the odds.

use std::cmp::Ordering::{Equal, Greater, Less};

use num_rational::BigRational;

use crate::{Dollars, Exact, Odds};

impl Odds {
    /// Is the game fair? A sentence each on the round, the players, the debts and the whole.
    pub fn verdict(&self) -> Vec<String> {
        let mut sentences = vec![self.on_the_round(), self.on_the_players()];
        if self.expected_forgiven().sign() == Greater {
            let worth = amount(&self.expected_forgiven());
            let debts = format!("Debts are forgiven, which is worth {worth} a game to the player.");
            sentences.push(debts);
        }
        sentences.push(self.on_the_whole());
        sentences
    }

    fn on_the_round(&self) -> String {
        let gain = self.round_gain();
        match gain.sign() {
            Equal => "A single round is fair: on average it gains exactly $0.".into(),
            Greater => {
                format!("A single round is not fair: on average it gains {}.", amount(&gain))
            }
            Less => format!("A single round is not fair: on average it loses {}.", amount(&gain)),
        }
    }

    fn on_the_players(&self) -> String {
        let start = self.rules().start();
        let lose = self.chance_of_payout(..start);
        let win = self.chance_of_payout(Dollars(start.0 + 1)..);
        let half = Exact(BigRational::new(1.into(), 2.into()));
        let summary = if lose > half {
            "Most players lose"
        } else if win > half {
            "Most players win"
        } else {
            "Neither winners nor losers are in the majority"
        };
        let mut sides = [(share(&lose), "less"), (share(&win), "more")];
        if win > lose {
            sides.reverse();
        }
        let [(most, this), (others, that)] = sides;
        format!("{summary}: {most} leave with {this} than their {start}, and {others} with {that}.")
    }

    fn on_the_whole(&self) -> String {
        let profit = self.expected_profit();
        match profit.sign() {
            Equal => {
                "So the game is fair: on average the player leaves with exactly the start.".into()
            }
            Greater => {
                format!("So the game favours the player, by {} on average.", amount(&profit))
            }
            Less => format!("So the game favours the bank, by {} on average.", amount(&profit)),
        }
    }
}

/// A tiny amount is put in words, because $0.00 would claim that it is nothing.
fn amount(dollars: &Exact) -> String {
    match dollars.abs().value() {
        ..0.005 => "less than a cent".into(),
        value => Dollars::with_cents(value),
    }
}

/// It says 0% or 100% only where that is exact, and never as a result of rounding.
fn share(chance: &Exact) -> String {
    match 100.0 * chance.value() {
        percent if chance.0.is_integer() => format!("{percent}%"),
        ..0.05 => "under 0.1%".into(),
        99.95.. => "over 99.9%".into(),
        percent => format!("{percent:.1}%"),
    }
}

//! The exact odds, by counting.
//!
//! On a board of 49 fields there are 49¹⁰ ways to jump ten times, all equally likely. That is too
//! many to try, but games that have the same balance after the same round go on alike. So it is
//! enough to keep, round by round, how many ways lead to each balance.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::fmt;
use std::ops::RangeBounds;

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive};

use crate::{Dollars, Ending, Field, Rules};

/// A fraction in its lowest terms. It is written as `a/b`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Exact(pub BigRational);

impl Exact {
    /// The nearest floating-point number.
    pub fn value(&self) -> f64 {
        self.0.to_f64().unwrap_or(f64::NAN)
    }

    /// How it compares with 0.
    pub fn sign(&self) -> Ordering {
        self.0.numer().cmp(&BigInt::ZERO)
    }

    pub(crate) fn abs(&self) -> Exact {
        Exact(self.0.abs())
    }
}

impl fmt::Display for Exact {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.0.numer(), self.0.denom())
    }
}

/// All that can happen under some rules, and how likely it is.
#[derive(Clone, Debug)]
pub struct Odds {
    rules: Rules,
    /// The ways to jump in every round. A game that ends early counts once for each way in which
    /// the remaining jumps could have gone.
    all_ways: BigInt,
    ways_to_end: [BigInt; 3],
    ways_to_be_paid: BTreeMap<Dollars, BigInt>,
    /// The lengths of the games, summed over all ways.
    rounds_played: BigInt,
}

impl Odds {
    /// Works the odds out.
    pub fn of(rules: Rules) -> Odds {
        let fields = BigInt::from(rules.board().area());
        let mut kinds = Field::ALL.map(|field| (field, rules.count(field))).to_vec();
        // A small board lacks some kinds of field.
        kinds.retain(|&(_, count)| count > 0);
        let mut odds = Odds {
            rules,
            all_ways: fields.pow(rules.rounds()),
            ways_to_end: Default::default(),
            ways_to_be_paid: BTreeMap::new(),
            rounds_played: BigInt::ZERO,
        };
        // For each balance, the ways in which a game that is not over yet has come to it.
        let mut playing = BTreeMap::from([(rules.start(), odds.all_ways.clone())]);
        for round in 1..=rules.rounds() {
            let mut still_playing = BTreeMap::new();
            for (balance, ways) in playing {
                odds.rounds_played += &ways;
                let ways_for_each_field = ways / &fields;
                for &(field, count) in &kinds {
                    let ways = &ways_for_each_field * count;
                    match rules.land(round, balance, field) {
                        (balance, None) => *still_playing.entry(balance).or_default() += ways,
                        (payout, Some(ending)) => {
                            odds.ways_to_end[ending as usize] += &ways;
                            *odds.ways_to_be_paid.entry(payout).or_default() += ways;
                        }
                    }
                }
            }
            playing = still_playing;
        }
        odds
    }

    /// The rules that these are the odds of.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The chance that a game ends in this way.
    pub fn chance_of(&self, ending: Ending) -> Exact {
        self.average(self.ways_to_end[ending as usize].clone())
    }

    /// The chance that the player leaves with an amount in `range`.
    pub(crate) fn chance_of_payout(&self, range: impl RangeBounds<Dollars>) -> Exact {
        let paid = self.ways_to_be_paid.iter().filter(|(payout, _)| range.contains(payout));
        self.average(paid.map(|(_, ways)| ways).sum())
    }

    /// Every possible payout, from the least, with its chance.
    pub fn payouts(&self) -> impl Iterator<Item = (Dollars, Exact)> {
        self.ways_to_be_paid.iter().map(|(&payout, ways)| (payout, self.average(ways.clone())))
    }

    /// What the player leaves with, on average.
    pub fn expected_payout(&self) -> Exact {
        self.average(self.ways_to_be_paid.iter().map(|(payout, ways)| payout.0 * ways).sum())
    }

    /// What the player leaves with beyond the start, on average.
    pub(crate) fn expected_profit(&self) -> Exact {
        Exact(self.expected_payout().0 - BigInt::from(self.rules.start().0))
    }

    /// How many rounds a game has, on average.
    pub fn expected_rounds(&self) -> Exact {
        self.average(self.rounds_played.clone())
    }

    /// What a single round gains on average, for a player who can pay the penalty.
    pub fn round_gain(&self) -> Exact {
        let mut total = 0;
        for field in Field::ALL {
            total += self.rules.gain(field).0 * self.rules.count(field) as i64;
        }
        Exact(BigRational::new(total.into(), self.rules.board().area().into()))
    }

    /// The part of the last penalty that a broke player does not pay, on average over all games.
    /// It is the only part of the profit that the rounds don't account for.
    pub fn expected_forgiven(&self) -> Exact {
        Exact(self.expected_profit().0 - self.round_gain().0 * self.expected_rounds().0)
    }

    fn average(&self, sum_over_all_ways: BigInt) -> Exact {
        Exact(BigRational::new(sum_over_all_ways, self.all_ways.clone()))
    }
}

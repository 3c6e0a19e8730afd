//! One jump, and the situations that a check must have seen before it calls the endings right.

use gifcast_kit::Cell;
use gifcast_middle::{Dollars, Ending, Field};

use super::RULES;

pub const NOTHING: Dollars = Dollars(0);

/// A jump that the program has made, before the rules are applied to it.
#[derive(Clone, Copy)]
pub struct Landing {
    pub round: u32,
    pub field: Cell,
    /// The balance that the program showed before it.
    pub before: Dollars,
}

impl Landing {
    pub fn kind(self) -> Field {
        RULES.field(self.field)
    }

    /// The balance before any debt is forgiven.
    pub fn sum(self) -> Dollars {
        Dollars(self.before.0 + RULES.gain(self.kind()).0)
    }

    /// The right balance and ending.
    pub fn result(self) -> (Dollars, Option<Ending>) {
        RULES.land(self.round, self.before, self.kind())
    }

    pub fn situation(self) -> Situation {
        let (balance, ending) = self.result();
        Situation {
            ending,
            is_last_round: self.round == RULES.rounds(),
            has_nothing: balance == NOTHING,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Situation {
    ending: Option<Ending>,
    is_last_round: bool,
    has_nothing: bool,
}

impl Situation {
    /// Each of these comes many times, even with somewhat loaded dice.
    pub const COMMON: [Situation; 5] = [
        Situation { ending: None, is_last_round: false, has_nothing: false },
        Situation { ending: None, is_last_round: false, has_nothing: true },
        Situation { ending: Some(Ending::Middle), is_last_round: false, has_nothing: false },
        Situation { ending: Some(Ending::Broke), is_last_round: false, has_nothing: true },
        Situation { ending: Some(Ending::TimeUp), is_last_round: true, has_nothing: false },
    ];

    /// Here two rules meet. The rarest comes about once in a thousand jumps.
    pub const RARE: [Situation; 3] = [
        Situation { ending: Some(Ending::Middle), is_last_round: true, has_nothing: false },
        Situation { ending: Some(Ending::Broke), is_last_round: true, has_nothing: true },
        Situation { ending: Some(Ending::TimeUp), is_last_round: true, has_nothing: true },
    ];
}

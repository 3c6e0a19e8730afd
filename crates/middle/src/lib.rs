//! Hit The Middle: is a fair game fair?
//!
//! [`Rules`] says what a jump does. A [`Game`] applies that to random jumps, and [`Odds`] to all
//! possible ones.

mod dice;
mod dollars;
mod game;
mod odds;
mod rules;
mod tally;
mod verdict;

pub use dice::{Pattern, SAMPLE};
pub use dollars::{Dollars, DollarsError};
pub use game::{Game, Jump};
pub use odds::{Exact, Odds};
pub use rules::{Ending, Field, Rules, RulesError};
pub use tally::{Estimate, Tally};

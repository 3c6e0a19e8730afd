//! Secrets that work once, and only briefly. A notebook holds one of these in place of the token,
//! because it is saved and passed around.

use std::time::{Duration, Instant};

use parking_lot::Mutex;

use crate::Token;

const LIFETIME: Duration = Duration::from_secs(30);

#[derive(Default)]
pub(crate) struct Tickets(Mutex<Vec<(Token, Instant)>>);

impl Tickets {
    pub fn issue(&self, ticket: Token) {
        let mut tickets = self.0.lock();
        tickets.retain(|(_, issued)| issued.elapsed() < LIFETIME);
        tickets.push((ticket, Instant::now()));
    }

    /// Is `guess` a ticket that still works? Then it does so no more.
    pub fn redeem(&self, guess: &str) -> bool {
        let mut tickets = self.0.lock();
        let found = tickets.extract_if(.., |(ticket, _)| ticket.is(guess)).next();
        found.is_some_and(|(_, issued)| issued.elapsed() < LIFETIME)
    }
}

//! Who may watch and steer a screen.

use gifcast_kit::Player;
use gifcast_port::{About, KeyQueue, Seats};

use crate::Token;

/// What a token allows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Right {
    /// To send any key.
    Host,
    /// To send one player's keys.
    Seat(Player),
}

pub(crate) struct SteeringLink {
    pub token: Token,
    pub right: Right,
    /// All who use the link are one group, so they can't take keys from those with another.
    pub keys: KeyQueue,
}

pub(crate) struct Access {
    /// The host's link, and then one for each seat of a game for two.
    pub steering: Vec<SteeringLink>,
    /// The tokens that only watch, if the screen is private.
    pub watchers: Vec<Token>,
}

impl Access {
    /// All tokens follow from the `host`'s. The keys of all links go to `keys`.
    pub fn new(host: Token, about: &About, is_private: bool, keys: &KeyQueue) -> Access {
        let link = |token, right| SteeringLink { token, right, keys: keys.new_group() };
        let mut steering = vec![link(host.clone(), Right::Host)];
        if about.seats != Seats::One {
            for (player, purpose) in [(Player::One, "seat 1"), (Player::Two, "seat 2")] {
                steering.push(link(host.derive(purpose), Right::Seat(player)));
            }
        }
        let watching = if about.takes_input() { host.derive("watch") } else { host };
        Access { steering, watchers: Vec::from_iter(is_private.then_some(watching)) }
    }

    /// The link whose token `guess` is.
    pub fn recognize(&self, guess: Option<&str>) -> Option<&SteeringLink> {
        let guess = guess?;
        self.steering.iter().find(|link| link.token.is(guess))
    }

    pub fn lets_watch(&self, guess: Option<&str>) -> bool {
        self.watchers.is_empty() || self.only_watches(guess) || self.recognize(guess).is_some()
    }

    pub fn only_watches(&self, guess: Option<&str>) -> bool {
        guess.is_some_and(|guess| self.watchers.iter().any(|token| token.is(guess)))
    }
}

//! Who may steer a screen.

use std::io;

use gifcast_kit::Player;
use gifcast_port::{KeyQueue, Seats};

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

/// The host's link, and then one for each seat of a game for two.
pub(crate) struct Access(pub Vec<SteeringLink>);

impl Access {
    /// All tokens are random, unless the host's is given. The keys of all links go to `keys`.
    pub fn new(host: Option<Token>, seats: Seats, keys: &KeyQueue) -> io::Result<Access> {
        let link = |token, right| SteeringLink { token, right, keys: keys.new_group() };
        let mut links = vec![link(host.map_or_else(Token::random, Ok)?, Right::Host)];
        if seats != Seats::One {
            for player in [Player::One, Player::Two] {
                links.push(link(Token::random()?, Right::Seat(player)));
            }
        }
        Ok(Access(links))
    }

    /// The link whose token `guess` is.
    pub fn recognize(&self, guess: Option<&str>) -> Option<&SteeringLink> {
        let guess = guess?;
        self.0.iter().find(|link| link.token.is(guess))
    }
}

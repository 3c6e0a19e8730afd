use std::hint::select_unpredictable;

use gifcast_kit::{Board, Cell, Rng};

use crate::Dollars;

/// The kinds of field on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    /// Pays the jackpot, and ends the game.
    Middle,
    /// Pays the bonus. The corners belong here.
    Diagonal,
    /// Costs the penalty.
    Edge,
    /// Does nothing.
    Plain,
}

impl Field {
    /// All four.
    pub const ALL: [Field; 4] = [Field::Middle, Field::Diagonal, Field::Edge, Field::Plain];

    /// Its name in lower case.
    pub fn name(self) -> &'static str {
        ["middle", "diagonal", "edge", "plain"][self as usize]
    }
}

/// How a game can end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The player hit the middle.
    Middle,
    /// A loss was more than the player had.
    Broke,
    /// The last round was played.
    TimeUp,
}

impl Ending {
    /// All three.
    pub const ALL: [Ending; 3] = [Ending::Middle, Ending::Broke, Ending::TimeUp];

    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        ["middle", "broke", "time_up"][self as usize]
    }

    /// Its name for people.
    pub fn label(self) -> &'static str {
        ["Hit the middle", "Went broke", "Time was up"][self as usize]
    }
}

/// Why there can't be a game with these rules.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum RulesError {
    /// The side is even.
    #[error("a board with an even side has no middle field; choose an odd one")]
    EvenSize,
    /// The size, the rounds or an amount is past its limit.
    #[error("the size, the rounds or an amount is out of range")]
    OutOfRange,
}

/// The board, the length of a game, and what is paid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    size: i32,
    rounds: u32,
    start: Dollars,
    /// What each kind of field pays, in the order of [`Field::ALL`].
    gains: [Dollars; 4],
}

impl Rules {
    /// The game as the handouts have it.
    pub const USUAL: Rules = Rules {
        size: 7,
        rounds: 10,
        start: Dollars(10_000),
        gains: [Dollars(50_000), Dollars(2_500), Dollars(-4_000), Dollars(0)],
    };

    /// The longest side of the board.
    pub const MAX_SIZE: u32 = 99;

    /// The most rounds. The work for the exact odds grows with up to their fourth power.
    pub const MAX_ROUNDS: u32 = 200;

    /// The player begins with `start`, and may win the jackpot or the bonus, or lose the penalty.
    pub fn new(
        size: u32,
        rounds: u32,
        start: Dollars,
        [jackpot, bonus, penalty]: [Dollars; 3],
    ) -> Result<Rules, RulesError> {
        let is_amount = |amount: &Dollars| (Dollars(0)..=Dollars::MAX).contains(amount);
        if size.is_multiple_of(2) {
            Err(RulesError::EvenSize)
        } else if size > Rules::MAX_SIZE
            || !(1..=Rules::MAX_ROUNDS).contains(&rounds)
            || ![start, jackpot, bonus, penalty].iter().all(is_amount)
        {
            Err(RulesError::OutOfRange)
        } else {
            let gains = [jackpot, bonus, Dollars(-penalty.0), Dollars(0)];
            Ok(Rules { size: size as i32, rounds, start, gains })
        }
    }

    /// The square board.
    pub fn board(&self) -> Board {
        Board { width: self.size, height: self.size }
    }

    /// The rounds after which the player keeps the balance.
    pub fn rounds(&self) -> u32 {
        self.rounds
    }

    /// The balance before the first round.
    pub fn start(&self) -> Dollars {
        self.start
    }

    /// Where a jump lands: on any cell, each as likely as the others.
    #[inline(always)]
    pub(crate) fn random_cell(&self, rng: &mut Rng) -> Cell {
        let size = self.size as u32;
        Cell { x: rng.below(size) as i32, y: rng.below(size) as i32 }
    }

    /// What kind of field a cell of the board is.
    #[inline]
    pub fn field(&self, cell: Cell) -> Field {
        let middle = self.size / 2;
        let across = cell.x.abs_diff(middle);
        let down = cell.y.abs_diff(middle);
        // Nobody can guess where a player lands, and the processor should not try to.
        let on_diagonal = select_unpredictable(across == 0, Field::Middle, Field::Diagonal);
        let is_outermost = across.max(down) == middle as u32;
        let elsewhere = select_unpredictable(is_outermost, Field::Edge, Field::Plain);
        select_unpredictable(across == down, on_diagonal, elsewhere)
    }

    /// How many fields of a kind the board has.
    pub fn count(&self, field: Field) -> usize {
        self.board().cells().filter(|&cell| self.field(cell) == field).count()
    }

    /// What a kind of field pays; a loss is negative.
    pub fn gain(&self, field: Field) -> Dollars {
        self.gains[field as usize]
    }

    /// The heart of the game: the balance after landing on `field` in `round`, and whether that is
    /// the end.
    #[inline]
    pub fn land(&self, round: u32, balance: Dollars, field: Field) -> (Dollars, Option<Ending>) {
        let balance = Dollars(balance.0 + self.gain(field).0);
        if field == Field::Middle {
            (balance, Some(Ending::Middle))
        } else if balance < Dollars(0) {
            (Dollars(0), Some(Ending::Broke))
        } else if round == self.rounds {
            (balance, Some(Ending::TimeUp))
        } else {
            (balance, None)
        }
    }
}

use gifcast_kit::{Cell, Rng};

use crate::{Dollars, Ending, Field, Rules};

/// One round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Jump {
    /// Where the player landed.
    pub cell: Cell,
    /// What kind of field that is.
    pub field: Field,
    /// The balance afterwards.
    pub balance: Dollars,
}

/// One game, round by round.
#[derive(Clone, Debug)]
pub struct Game {
    rules: Rules,
    jumps: Vec<Jump>,
    ending: Option<Ending>,
}

impl Game {
    /// A game before its first round.
    pub fn new(rules: Rules) -> Game {
        Game { rules, jumps: Vec::with_capacity(16), ending: None }
    }

    /// A game that was played to its end.
    pub fn played(rules: Rules, rng: &mut Rng) -> Game {
        let mut game = Game::new(rules);
        game.finish(rng);
        game
    }

    /// Goes back to before the first round.
    pub fn restart(&mut self) {
        self.jumps.clear();
        self.ending = None;
    }

    /// Plays all rounds that are left.
    pub fn finish(&mut self, rng: &mut Rng) {
        while self.jump(rng).is_some() {}
    }

    /// Jumps to any field, each as likely as the others. `None` if the game is over.
    #[inline(always)]
    pub fn jump(&mut self, rng: &mut Rng) -> Option<Jump> {
        if self.ending.is_some() {
            return None;
        }
        let cell = self.rules.random_cell(rng);
        let field = self.rules.field(cell);
        let round = self.jumps.len() as u32 + 1;
        let (balance, ending) = self.rules.land(round, self.balance(), field);
        self.ending = ending;
        self.jumps.push(Jump { cell, field, balance });
        self.jumps.last().copied()
    }

    /// What the player has now.
    pub fn balance(&self) -> Dollars {
        self.jumps.last().map_or(self.rules.start(), |jump| jump.balance)
    }

    /// The rounds so far.
    pub fn jumps(&self) -> &[Jump] {
        &self.jumps
    }

    /// How it ended, if it has.
    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }
}

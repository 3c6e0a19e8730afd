//! Who may be on the wall, and under which name. This is what a wall remembers over a restart.

use std::collections::BTreeSet;
use std::io;

use serde::{Deserialize, Serialize};

use crate::Name;
use crate::code::Code;
use crate::wire::{Greeting, Refused};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Rules {
    pub code: Code,
    pub is_open: bool,
    pub claims: Vec<Claim>,
    pub blocked: Vec<Claim>,
    /// A name stays hidden until the host shows it, whoever comes and goes under it.
    pub hidden: BTreeSet<Name>,
}

/// A joiner's right to a tile.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Claim {
    pub owner: Owner,
    /// The tile's name, which has a number if another had it first.
    pub name: Name,
}

/// What stays the same when a joiner starts again.
#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Owner {
    /// It is the same for all joiners of one user's computer.
    pub key: String,
    /// The name that it asked for, folded.
    wish: String,
    copy: u16,
}

impl Owner {
    pub fn of(greeting: &Greeting) -> Owner {
        Owner { key: greeting.key.clone(), wish: greeting.name.folded(), copy: greeting.copy }
    }
}

impl Rules {
    pub fn new() -> io::Result<Rules> {
        Ok(Rules {
            code: Code::random()?,
            is_open: true,
            claims: Vec::new(),
            blocked: Vec::new(),
            hidden: BTreeSet::new(),
        })
    }

    pub fn claim_of(&self, owner: &Owner) -> Option<&Claim> {
        self.claims.iter().find(|claim| claim.owner == *owner)
    }

    /// A block is of the joiner's computer, so that another name doesn't get round it.
    pub fn check_not_blocked(&self, owner: &Owner) -> Result<(), Refused> {
        let is_blocked = self.blocked.iter().any(|blocked| blocked.owner.key == owner.key);
        if is_blocked { Err(Refused::Blocked) } else { Ok(()) }
    }

    pub fn take_claim(&mut self, name: &Name) -> Option<Claim> {
        self.claims.extract_if(.., |claim| claim.name == *name).next()
    }
}

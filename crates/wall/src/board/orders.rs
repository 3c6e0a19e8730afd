//! What the host can do.

use serde::Deserialize;

use super::{Board, BoardError, is_away};
use crate::code::Code;
use crate::tile::Tile;
use crate::wire::Refused;
use crate::{Name, listing};

#[derive(Deserialize)]
#[serde(tag = "action", rename_all = "snake_case")]
pub(crate) enum Order {
    Hide {
        name: Name,
    },
    Show {
        name: Name,
    },
    Remove {
        name: Name,
    },
    Block {
        name: Name,
    },
    /// The same, and remove all other tiles that come from its computer.
    BlockAll {
        name: Name,
    },
    Unblock {
        name: Name,
    },
    /// Remove the joiners that have left or are away.
    Tidy,
    CloseJoining,
    OpenJoining,
    ChangeCode,
}

impl Board {
    pub fn obey(&mut self, order: Order) -> Result<(), BoardError> {
        if !self.is_shared() && !matches!(order, Order::Hide { .. } | Order::Show { .. }) {
            return Err(BoardError::OnlyHiding);
        }
        match order {
            Order::Hide { name } => {
                self.find(&name)?.change_watchers(self.tokens.watchers(true))?;
                self.rules.hidden.insert(name);
            }
            Order::Show { name } => {
                self.find(&name)?.change_watchers(self.tokens.watchers(false))?;
                self.rules.hidden.remove(&name);
            }
            Order::Remove { name } => self.remove_by_name(&name)?,
            Order::Block { name } => self.block(&*self.find(&name)?),
            Order::BlockAll { name } => {
                let tile = self.find(&name)?;
                self.block(&tile);
                for other in self.tiles_from_computer_of(&tile) {
                    self.send_away(&other, Refused::Blocked);
                }
            }
            Order::Unblock { name } => self.rules.blocked.retain(|claim| claim.name != name),
            Order::Tidy => {
                self.remove_guests(|guest| guest.has_left() || is_away(guest));
                self.drop_claims_without_tile();
            }
            Order::CloseJoining => self.rules.is_open = false,
            Order::OpenJoining => self.rules.is_open = true,
            Order::ChangeCode => self.rules.code = Code::random()?,
        }
        listing::post(self);
        Ok(())
    }

    /// After a restart, a name can be somebody's who has not come back.
    fn remove_by_name(&mut self, name: &Name) -> Result<(), BoardError> {
        match self.find(name) {
            Ok(tile) => _ = self.send_away(&tile, Refused::Removed),
            Err(missing) => _ = self.rules.take_claim(name).ok_or(missing)?,
        }
        Ok(())
    }

    fn block(&mut self, tile: &Tile) {
        let claim = self.send_away(tile, Refused::Blocked);
        self.rules.blocked.extend(claim);
    }
}

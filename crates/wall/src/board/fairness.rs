//! Keeps one computer, or one address, from taking the whole wall.

use std::collections::HashMap;
use std::sync::Arc;

use super::{Board, BoardError, Kind};
use crate::guest::Guest;
use crate::tile::Tile;

impl Board {
    /// Sees to it that there is a tile for a `newcomer`, or else for a script.
    pub(super) fn make_room_for(&mut self, newcomer: Option<&Guest>) -> Result<(), BoardError> {
        let Kind::Shared { max_tiles } = self.kind else { return Ok(()) };
        let free = max_tiles.saturating_sub(self.tiles.len());
        if free == 0 {
            return self.take_tile_for(newcomer, |_| true);
        }
        // One computer can pass for many, but they all have its address.
        let Some(Guest { client, .. }) = newcomer else { return Ok(()) };
        let is_neighbour = |guest: &Guest| guest.client == *client;
        let guests = self.tiles.iter().filter_map(|tile| tile.guest.as_ref());
        if client.may_take(1, guests.filter(|guest| is_neighbour(guest)).count(), free) {
            return Ok(());
        }
        self.take_tile_for(newcomer, is_neighbour)
    }

    /// Takes a tile from the computer that has the most, among the guests that `may_lose` one.
    fn take_tile_for(
        &mut self,
        newcomer: Option<&Guest>,
        may_lose: impl Fn(&Guest) -> bool,
    ) -> Result<(), BoardError> {
        let mut by_computer: HashMap<&str, Vec<Arc<Tile>>> = HashMap::new();
        for tile in &self.tiles {
            if let Some(guest) = tile.guest.as_ref().filter(|guest| may_lose(guest)) {
                by_computer.entry(&guest.owner.key).or_default().push(tile.clone());
            }
        }
        let own = newcomer.and_then(|guest| by_computer.get(guest.owner.key.as_str()));
        let fair_share = own.map_or(0, Vec::len) + 1;
        let most = by_computer.into_values().max_by_key(Vec::len).unwrap_or_default();
        let has_left = |tile: &&Arc<Tile>| tile.guest.as_ref().is_some_and(Guest::has_left);
        let spare = most.iter().find(has_left).or(most.last()).filter(|_| most.len() > fair_share);
        // Its joiner goes on trying, as a newcomer.
        self.remove(spare.ok_or(BoardError::Full)?);
        Ok(())
    }
}

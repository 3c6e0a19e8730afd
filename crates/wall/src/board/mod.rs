//! The tiles, and how they come and go.

mod fairness;
mod orders;

use std::collections::{HashMap, HashSet, VecDeque};
use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

use gifcast_port::About;
use gifcast_server::{Client, ScreenHandle, Screens};

pub(crate) use orders::Order;

use crate::guest::Guest;
use crate::rights::Tokens;
use crate::rules::{Claim, Owner, Rules};
use crate::tile::Tile;
use crate::wire::{Greeting, Refused};
use crate::{Name, listing};

/// A joiner says something every second. After this much silence its tile says that it is away.
const AWAY_AFTER: Duration = Duration::from_secs(5);

/// After this much, it loses its tile.
const GONE_AFTER: Duration = Duration::from_secs(3600);

/// So many runs are remembered that have been sent away.
const MAX_DISMISSED: usize = 1000;

#[derive(Debug, thiserror::Error)]
pub(crate) enum BoardError {
    #[error("The wall has no screen of this name.")]
    NoSuchTile,
    #[error("This name belongs to somebody who has joined. Choose another.")]
    Taken,
    #[error("The wall is full. Remove a screen, or start it with a higher limit.")]
    Full,
    #[error("On this wall, a screen can only be hidden and shown again.")]
    OnlyHiding,
    #[error("The wall's machine has failed: {0}.")]
    System(#[from] io::Error),
}

/// Whose screens a wall shows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    /// Those of joiners and scripts. Only this kind needs a limit.
    Shared { max_tiles: usize },
    /// Its own program's, which the host steers.
    Own,
    /// Others' work, which its own program plays. The host can hide a screen.
    Exhibition,
}

pub(crate) struct Board {
    pub screens: Screens,
    pub tokens: Arc<Tokens>,
    pub rules: Rules,
    /// In the order in which they came.
    pub tiles: Vec<Arc<Tile>>,
    by_owner: HashMap<Owner, Arc<Tile>>,
    /// Runs that would otherwise come back by themselves, and why they may not.
    dismissed: VecDeque<(String, Refused)>,
    /// The joiners that are not away.
    guests_present: usize,
    pub kind: Kind,
    start: Instant,
}

impl Board {
    pub fn new(screens: Screens, tokens: Arc<Tokens>, rules: Rules, kind: Kind) -> Board {
        let board = Board {
            screens,
            tokens,
            rules,
            tiles: Vec::new(),
            by_owner: HashMap::new(),
            dismissed: VecDeque::new(),
            guests_present: 0,
            kind,
            start: Instant::now(),
        };
        listing::post(&board);
        board
    }

    pub fn guests_present(&self) -> usize {
        self.guests_present
    }

    /// Can anybody but its own program add to it?
    pub fn is_shared(&self) -> bool {
        matches!(self.kind, Kind::Shared { .. })
    }

    /// Opens a screen for the program that the wall belongs to.
    pub fn open_own(&mut self, wish: &Name, about: About) -> io::Result<ScreenHandle> {
        let name = self.unused_name(wish);
        let screen =
            self.screens.open(name.as_str(), About { title: name.to_string(), ..about })?;
        self.tiles.push(Tile::new(name, None, screen.clone()));
        listing::post(self);
        Ok(screen)
    }

    pub fn open_exhibit(&mut self, wish: &Name) -> io::Result<Arc<Tile>> {
        self.add(self.unused_name(wish), None).map_err(io::Error::other)
    }

    fn unused_name(&self, wish: &Name) -> Name {
        let mut names = (1..).map(|number| wish.numbered(number));
        names.find(|name| self.find(name).is_err()).unwrap_or_else(|| wish.clone())
    }

    pub fn close_own(&mut self, screen: &ScreenHandle) {
        screen.close();
        self.tiles.retain(|tile| tile.screen().id() != screen.id());
        listing::post(self);
    }

    /// The tile that a script posts to, which is made if it is new.
    pub fn tile_for_script(&mut self, name: &Name) -> Result<Arc<Tile>, BoardError> {
        match self.find(name) {
            _ if self.rules.claims.iter().any(|claim| claim.name == *name) => {
                Err(BoardError::Taken)
            }
            Ok(tile) => Ok(tile),
            Err(_) => self.add(name.clone(), None),
        }
    }

    /// The tile of a joiner that has been let in before, and so needs no code.
    pub fn tile_for_known(
        &mut self,
        greeting: &Greeting,
        client: Client,
    ) -> Result<Option<Arc<Tile>>, Refused> {
        let owner = Owner::of(greeting);
        let tile = self.by_owner.get(&owner).cloned();
        let guest = tile.as_ref().and_then(|tile| tile.guest.as_ref());
        if guest.is_some_and(|guest| guest.run() == greeting.run) {
            return Ok(tile);
        }
        if let Some(&(_, why)) = self.dismissed.iter().find(|(run, _)| *run == greeting.run) {
            return Err(why);
        }
        if let Some(guest) = guest {
            if let Some(earlier) = guest.note_run(&greeting.run) {
                self.dismiss(earlier, Refused::Replaced);
            }
            return Ok(tile);
        }
        let claim = self.rules.claim_of(&owner).cloned();
        claim.map(|claim| self.add_guest(claim, client, &greeting.run)).transpose()
    }

    /// A tile for a joiner that has the right code.
    pub fn tile_for_newcomer(
        &mut self,
        greeting: &Greeting,
        client: Client,
    ) -> Result<Arc<Tile>, Refused> {
        // Another of its requests may have been let in while this one waited.
        if let Some(tile) = self.tile_for_known(greeting, client)? {
            return Ok(tile);
        }
        let owner = Owner::of(greeting);
        self.rules.check_not_blocked(&owner)?;
        if !self.rules.is_open {
            return Err(Refused::Closed);
        }
        let claim = Claim { owner, name: self.free_name(&greeting.name) };
        let tile = self.add_guest(claim.clone(), client, &greeting.run)?;
        self.rules.claims.push(claim);
        Ok(tile)
    }

    fn free_name(&self, wish: &Name) -> Name {
        let claimed = self.rules.claims.iter().chain(&self.rules.blocked).map(|claim| &claim.name);
        let shown = self.tiles.iter().map(|tile| &tile.name);
        let taken: HashSet<String> = claimed.chain(shown).map(Name::folded).collect();
        let mut names = (1..).map(|number| wish.numbered(number));
        names.find(|name| !taken.contains(&name.folded())).unwrap_or_else(|| wish.clone())
    }

    fn add_guest(&mut self, claim: Claim, client: Client, run: &str) -> Result<Arc<Tile>, Refused> {
        let guest = Guest::new(claim.owner.clone(), client, run);
        let tile = self.add(claim.name, Some(guest)).map_err(|_| Refused::Full)?;
        self.by_owner.insert(claim.owner, tile.clone());
        Ok(tile)
    }

    fn add(&mut self, name: Name, guest: Option<Guest>) -> Result<Arc<Tile>, BoardError> {
        self.make_room_for(guest.as_ref())?;
        let is_hidden = self.rules.hidden.contains(&name);
        let about = About { name: name.to_string(), title: name.to_string(), ..About::default() };
        let screen =
            self.screens.open_for(name.as_str(), about, self.tokens.watchers(is_hidden))?;
        let tile = Tile::new(name, guest, screen);
        self.tiles.push(tile.clone());
        listing::post(self);
        Ok(tile)
    }

    /// The tiles of all joiners on the computer that this `tile` comes from.
    pub fn tiles_from_computer_of(&self, tile: &Tile) -> Vec<Arc<Tile>> {
        let Some(guest) = &tile.guest else { return Vec::new() };
        let from_there = self.by_owner.iter().filter(|(owner, _)| owner.key == guest.owner.key);
        from_there.map(|(_, tile)| tile.clone()).collect()
    }

    fn find(&self, name: &Name) -> Result<Arc<Tile>, BoardError> {
        self.tiles.iter().find(|tile| tile.name == *name).cloned().ok_or(BoardError::NoSuchTile)
    }

    /// Removes a tile, and lets its joiner know `why`. Returns the claim that it had.
    fn send_away(&mut self, tile: &Tile, why: Refused) -> Option<Claim> {
        if let Some(guest) = &tile.guest {
            self.dismiss(guest.run(), why);
        }
        self.remove(tile)
    }

    fn dismiss(&mut self, run: String, why: Refused) {
        self.dismissed.push_front((run, why));
        self.dismissed.truncate(MAX_DISMISSED);
    }

    fn remove(&mut self, tile: &Tile) -> Option<Claim> {
        tile.screen().close();
        self.tiles.retain(|other| other.name != tile.name);
        self.by_owner.remove(&tile.guest.as_ref()?.owner);
        self.rules.take_claim(&tile.name)
    }

    fn remove_guests(&mut self, should_go: impl Fn(&Guest) -> bool) {
        for tile in self.tiles.clone() {
            if tile.guest.as_ref().is_some_and(&should_go) {
                self.remove(&tile);
            }
        }
    }

    /// Notices the joiners that have fallen silent. Call it about once a second.
    pub fn look_after_guests(&mut self) {
        self.guests_present = 0;
        for tile in self.by_owner.values() {
            match &tile.guest {
                Some(guest) if guest.has_left() => {}
                Some(guest) if is_away(guest) => tile.screen().report_away(true),
                _ => self.guests_present += 1,
            }
        }

        let tiles_before = self.tiles.len();
        self.remove_guests(|guest| guest.silence() > GONE_AFTER);
        if self.tiles.len() < tiles_before {
            listing::post(self);
        }
        if self.start.elapsed() > GONE_AFTER {
            self.drop_claims_without_tile();
        }
    }

    /// Their owners were on the wall before it restarted, and have not come back.
    fn drop_claims_without_tile(&mut self) {
        self.rules.claims.retain(|claim| self.by_owner.contains_key(&claim.owner));
    }
}

fn is_away(guest: &Guest) -> bool {
    guest.silence() > AWAY_AFTER
}

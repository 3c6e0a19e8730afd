//! The open rooms as the lobby sees them: whose they are, and for how long nobody has watched.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use gifcast_server::{ScreenHandle, Share};
use parking_lot::Mutex;

use crate::visitor::Visitor;

/// The right to be one of the arcade's rooms. A room shares it with the one that replaces it, so
/// that nobody else can take it in between.
pub type Place = Arc<Share>;

/// The fields drop in this order, so that a place is free by the time that its screen is gone.
pub struct Record {
    pub place: Place,
    pub screen: ScreenHandle,
    /// Who may replace the room. Nobody may while that is under way, or once its owner has
    /// started a later game.
    owner: Mutex<Option<Visitor>>,
    is_replaced: AtomicBool,
}

impl Record {
    pub fn time_unwatched(&self) -> Duration {
        self.screen.time_unwatched(Duration::MAX, Duration::ZERO)
    }

    pub fn give_to(&self, owner: Visitor) {
        *self.owner.lock() = Some(owner);
    }

    pub fn mark_replaced(&self) {
        self.is_replaced.store(true, Ordering::Relaxed);
    }

    pub fn is_replaced(&self) -> bool {
        self.is_replaced.load(Ordering::Relaxed)
    }
}

/// The records by the names of their rooms. Clones share them.
#[derive(Clone, Default)]
pub struct Register(Arc<Mutex<HashMap<String, Arc<Record>>>>);

/// Keeps a room in the register for as long as it lives.
pub struct Registration {
    register: Register,
    name: String,
    pub record: Arc<Record>,
}

impl Register {
    pub fn add(&self, name: String, place: Place, screen: ScreenHandle) -> Registration {
        let (owner, is_replaced) = Default::default();
        let record = Arc::new(Record { place, screen, owner, is_replaced });
        self.0.lock().insert(name.clone(), record.clone());
        Registration { register: self.clone(), name, record }
    }

    /// Takes a room away from its owner, so that no second request can replace it too.
    pub fn take_room_of(&self, visitor: &Visitor) -> Option<Arc<Record>> {
        let records = self.0.lock();
        let mut records = records.values();
        records
            .find(|record| record.owner.lock().take_if(|owner| owner == visitor).is_some())
            .cloned()
    }

    /// The longest time for which nobody has watched a room that will give up its place.
    pub fn longest_unwatched(&self) -> Duration {
        let records = self.0.lock();
        let staying = records.values().filter(|record| !record.is_replaced());
        staying.map(|record| record.time_unwatched()).max().unwrap_or_default()
    }
}

impl Drop for Registration {
    fn drop(&mut self) {
        self.register.0.lock().remove(&self.name);
    }
}

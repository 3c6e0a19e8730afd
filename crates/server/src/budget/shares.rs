//! Something that is given out for as long as its taker wants, and of which nobody gets all.

use std::sync::Arc;

use parking_lot::Mutex;

use super::Client;
use super::tally::Tally;

/// A fixed number of places, rooms or bytes. Clones share them.
#[derive(Clone)]
pub struct Shares {
    capacity: usize,
    taken: Arc<Mutex<Tally>>,
}

/// What a client has taken. Dropping it gives it back.
pub struct Share {
    taken: Arc<Mutex<Tally>>,
    client: Client,
    amount: usize,
}

impl Shares {
    /// So many, all of them free.
    pub fn new(capacity: usize) -> Shares {
        Shares { capacity, taken: Arc::default() }
    }

    /// How many are taken.
    pub fn taken(&self) -> usize {
        self.taken.lock().total()
    }

    /// How many are not.
    pub fn free(&self) -> usize {
        self.capacity - self.taken()
    }

    /// Would this `client` get one?
    pub fn has_one_for(&self, client: Client) -> bool {
        self.allows(&self.taken.lock(), client, 1)
    }

    /// `None` if too few are free, or the `client` [has its share](Client::may_take).
    pub fn take(&self, client: Client, amount: usize) -> Option<Share> {
        let mut taken = self.taken.lock();
        if !self.allows(&taken, client, amount) {
            return None;
        }
        taken.add(client, amount);
        Some(Share { taken: self.taken.clone(), client, amount })
    }

    fn allows(&self, taken: &Tally, client: Client, amount: usize) -> bool {
        client.may_take(amount, taken.of(client), self.capacity - taken.total())
    }
}

impl Drop for Share {
    fn drop(&mut self) {
        self.taken.lock().remove(self.client, self.amount);
    }
}

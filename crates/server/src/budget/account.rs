//! One connection's way to the budget.

use std::sync::Arc;

use bytes::Bytes;
use tokio::sync::Notify;

use super::{Budget, Client, Loan, NoRoom, PLACE_BYTES, SMALL, Share};

/// Borrows memory for a connection, which is cut off if it keeps that while others need it. Every
/// request has it as an extension.
#[derive(Clone)]
pub struct Account {
    budget: Arc<Budget>,
    client: Client,
    recall: Arc<Notify>,
}

/// A viewer's place, with the memory that it always needs.
pub(crate) struct Place {
    _place: Share,
    _memory: Share,
}

impl Account {
    pub(crate) fn new(budget: Arc<Budget>, client: Client) -> Account {
        Account { budget, client, recall: Arc::default() }
    }

    /// For one of the connection's requests. A proxy sends those of many clients.
    pub(crate) fn on_behalf_of(&self, client: Client) -> Account {
        Account { client, ..self.clone() }
    }

    /// For something that outlives the connection, and is cut off by itself.
    pub(crate) fn separate(&self) -> Account {
        Account::new(self.budget.clone(), self.client)
    }

    /// Waits until it must let go of all that it has borrowed.
    pub(crate) async fn until_cut_off(&self) {
        self.recall.notified().await;
    }

    /// A place for a stream, or for a page with one screen.
    pub(crate) fn take_place(&self) -> Result<Place, NoRoom> {
        let places = &self.budget.places;
        let why_not = || if places.free() == 0 { NoRoom::Places } else { NoRoom::Share };
        let place = places.take(self.client, 1).ok_or_else(|| self.budget.refuse(why_not()))?;
        Ok(Place { _place: place, _memory: self.keep(PLACE_BYTES)? })
    }

    /// Memory for as long as a viewer stays.
    pub(crate) fn keep(&self, size: usize) -> Result<Share, NoRoom> {
        self.granted(self.budget.viewers.take(self.client, size))
    }

    /// The same for what a viewer can do without. Most of the memory is left for further places.
    pub(crate) fn keep_if_plentiful(&self, size: usize) -> Option<Share> {
        let Budget { viewers, part, .. } = &*self.budget;
        let is_plentiful = viewers.taken() + size <= part / 4;
        is_plentiful.then(|| viewers.take(self.client, size)).flatten()
    }

    /// Memory for reading requests, and for small replies.
    pub(crate) fn borrow_for_requests(&self, size: usize) -> Result<Loan, NoRoom> {
        self.granted(self.budget.requests.lend(None, size, self.client, &self.recall))
    }

    /// Memory for `size` bytes that are on their way, such as a request's body.
    pub fn borrow(&self, size: usize) -> Result<Loan, NoRoom> {
        self.granted(self.budget.transfers.lend(None, size, self.client, &self.recall))
    }

    /// Counts `bytes` that others may be sending too. Small ones need no loan.
    pub(crate) fn hold(&self, bytes: &[u8]) -> Result<Option<Loan>, NoRoom> {
        if bytes.len() <= SMALL {
            return Ok(None);
        }
        let address = Some(bytes.as_ptr().addr());
        let loan = self.budget.transfers.lend(address, bytes.len(), self.client, &self.recall);
        self.granted(loan).map(Some)
    }

    /// The same `bytes`, which are [held](Account::hold) until their last part is dropped.
    pub(crate) fn counted(&self, bytes: Bytes) -> Result<Bytes, NoRoom> {
        Ok(match self.hold(&bytes)? {
            Some(_loan) => Bytes::from_owner(Counted { _loan, bytes }),
            None => bytes,
        })
    }

    fn granted<T>(&self, memory: Option<T>) -> Result<T, NoRoom> {
        memory.ok_or_else(|| self.budget.refuse(NoRoom::Memory))
    }
}

struct Counted {
    _loan: Loan,
    bytes: Bytes,
}

impl AsRef<[u8]> for Counted {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

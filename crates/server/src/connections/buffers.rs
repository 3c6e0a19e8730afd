//! Counts the memory that hyper needs for a connection.

use std::sync::Arc;

use parking_lot::Mutex;

use super::BUFFER_SIZE;
use crate::budget::{Account, Loan, NoRoom};

/// hyper reads a request of up to this size without growing its buffer.
const USUAL_REQUEST: usize = 8 << 10;

/// For such a request and a small reply.
const USUAL_BYTES: usize = 32 << 10;

/// For the largest buffer, and the copies that a handler makes of a long address.
const FURTHER_BYTES: usize = 3 * BUFFER_SIZE;

/// The loans of a connection that hyper serves.
pub(super) struct Buffers {
    account: Account,
    loans: Vec<Loan>,
    /// The bytes that have come since the last request began.
    received: usize,
}

impl Buffers {
    pub fn borrow(account: &Account) -> Result<Arc<Mutex<Buffers>>, NoRoom> {
        let loans = vec![account.borrow_for_requests(USUAL_BYTES)?];
        Ok(Arc::new(Mutex::new(Buffers { account: account.clone(), loans, received: 0 })))
    }

    /// A connection that is in use is not overdue.
    pub fn note_request(&mut self) {
        self.received = 0;
        self.loans.iter().for_each(Loan::renew);
    }

    pub fn note_received(&mut self, count: usize) -> Result<(), NoRoom> {
        self.received = self.received.saturating_add(count);
        let has_grown_before = self.loans.len() > 1;
        if self.received >= USUAL_REQUEST && !has_grown_before {
            self.loans.push(self.account.borrow_for_requests(FURTHER_BYTES)?);
        }
        Ok(())
    }
}

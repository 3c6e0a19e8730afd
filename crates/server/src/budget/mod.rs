//! All that viewers can make a server hold: their places, and one budget of memory.
//!
//! The budget has four equal parts, so that no kind of need can starve another:
//!
//! - *viewers*: what an open stream or page needs for as long as it stays,
//! - *requests*: the buffers of connections that ask for something else,
//! - *transfers*: pictures, pages and bodies on their way,
//! - and the pictures in the [workshop](crate::workshop).

mod account;
mod client;
mod ledger;
mod shares;
mod tally;

use std::sync::Arc;

use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};

pub use account::Account;
pub(crate) use account::Place;
pub use client::Client;
pub use ledger::Loan;
pub use shares::{Share, Shares};

use crate::ServerOptions;
use crate::metrics::Metrics;
use ledger::Ledger;

/// The budget in bytes, unless another is chosen or the number of viewers calls for more.
pub const DEFAULT_VIEWER_MEMORY: usize = 1 << 30;

const PARTS: usize = 4;

/// Each connection has paid in advance for sending this many bytes at a time. So small frames cost
/// no bookkeeping, and never have to wait for memory.
pub(crate) const SMALL: usize = 8 << 10;

/// What a stream, or a page with one screen, needs for as long as it is open.
const PLACE_BYTES: usize = (5 << 10) + SMALL;

/// Why the server can't take something on just now.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoRoom {
    /// Every place is taken.
    #[error("The server has all the viewers that it can take.")]
    Places,
    /// The places that are left are for other clients.
    #[error("Your network has all the viewers that one address may have on this server.")]
    Share,
    /// The budget is used up.
    #[error("The server's memory for viewers is in use. Try again in a few seconds.")]
    Memory,
}

impl IntoResponse for NoRoom {
    fn into_response(self) -> Response {
        let retry = [(header::RETRY_AFTER, "10")];
        (StatusCode::SERVICE_UNAVAILABLE, retry, format!("{self}\n")).into_response()
    }
}

pub(crate) struct Budget {
    /// The size of each part, in bytes.
    pub part: usize,
    places: Shares,
    viewers: Shares,
    requests: Arc<Ledger>,
    transfers: Arc<Ledger>,
    metrics: Arc<Metrics>,
    name_of_option: fn(&str) -> String,
}

impl Budget {
    pub fn new(options: &ServerOptions, metrics: Arc<Metrics>) -> Budget {
        let max_viewers = options.max_viewers as usize;
        let enough = DEFAULT_VIEWER_MEMORY.max(max_viewers.saturating_mul(PARTS * PLACE_BYTES));
        let whole = options.viewer_memory.unwrap_or(enough);
        metrics.max_viewer_memory.set(whole.try_into().unwrap_or(i64::MAX));
        let part = whole / PARTS;
        Budget {
            part,
            places: Shares::new(max_viewers),
            viewers: Shares::new(part),
            requests: Ledger::new(part, metrics.cut_off.clone()),
            transfers: Ledger::new(part, metrics.cut_off.clone()),
            metrics,
            name_of_option: options.name_of_option,
        }
    }

    /// Is there no place for another viewer, wherever it comes from?
    pub fn is_full(&self) -> bool {
        self.places.free() == 0 || self.viewers.free() < PLACE_BYTES
    }

    /// The bytes in use, apart from the workshop's.
    pub fn in_use(&self) -> usize {
        self.viewers.taken() + self.requests.lent() + self.transfers.lent()
    }

    /// Counts a refusal, and tells whoever runs the server.
    fn refuse(&self, why: NoRoom) -> NoRoom {
        let Metrics { refused_viewers, refused_for_memory, .. } = &*self.metrics;
        let (count, trouble, option) = match why {
            NoRoom::Places => (refused_viewers, "the server is full", "max_viewers"),
            NoRoom::Share => (refused_viewers, "one address has most places", "max_viewers"),
            NoRoom::Memory => (refused_for_memory, "viewers want more memory", "viewer_memory"),
        };
        let refused = count.inc() + 1;
        // Logging every refusal would let a crowd fill the disk.
        if refused.is_power_of_two() {
            tracing::warn!(refused, "{trouble}; see {}", (self.name_of_option)(option));
        }
        why
    }
}

//! Slows those who guess at the code.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use gifcast_server::Peer;
use tokio::sync::Mutex;
use tokio::time::{sleep, timeout};

use crate::allowance::Allowance;

/// An address has one wrong guess a second, after so many that a class's typos don't matter.
const COST_OF_A_GUESS: Duration = Duration::from_secs(1);
const FREE_GUESSES: u32 = 20;

/// A request waits this long for its turn.
const PATIENCE: Duration = Duration::from_secs(4);

/// The most addresses that can be in debt. Any further one has to wait.
const MAX_ADDRESSES: usize = 4096;

/// A whole class may share a guesser's address. So requests wait in a fair queue, instead of being
/// refused, and the guesser's are not ahead of the others.
#[derive(Default)]
pub(crate) struct Guesses(parking_lot::Mutex<HashMap<IpAddr, Arc<Mutex<Allowance>>>>);

impl Guesses {
    /// Asks whether a guess `is_right` once it is the turn of this `peer`. `None` if that takes
    /// too long. A right guess waits too, because a quick answer would give it away.
    pub async fn judge(&self, peer: Peer, is_right: impl FnOnce() -> bool) -> Option<bool> {
        let queue = self.queue_of(peer.network())?;
        let mut allowance = timeout(PATIENCE, queue.lock()).await.ok()?;
        sleep(allowance.wait()).await;
        let is_right = is_right();
        if !is_right {
            allowance.spend(COST_OF_A_GUESS);
        }
        Some(is_right)
    }

    fn queue_of(&self, network: IpAddr) -> Option<Arc<Mutex<Allowance>>> {
        let mut queues = self.0.lock();
        if !queues.contains_key(&network) {
            queues.retain(|_, queue| is_needed(queue));
            if queues.len() >= MAX_ADDRESSES {
                return None;
            }
        }
        let new = || Arc::new(Mutex::new(Allowance::new(COST_OF_A_GUESS * FREE_GUESSES)));
        Some(queues.entry(network).or_insert_with(new).clone())
    }
}

fn is_needed(queue: &Arc<Mutex<Allowance>>) -> bool {
    Arc::strong_count(queue) > 1 || queue.try_lock().is_ok_and(|own| !own.debt().is_zero())
}

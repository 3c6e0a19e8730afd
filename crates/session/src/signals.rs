//! Borrows signals from the process, and gives them back.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::ffi::c_int;
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use parking_lot::Mutex;
use signal_hook::{SigId, flag, low_level};

/// A handler can't be removed. So it stays, and does what the system would while nobody listens.
struct Handler {
    listeners: usize,
    is_unheard: Arc<AtomicBool>,
}

static HANDLERS: Mutex<BTreeMap<c_int, Handler>> = Mutex::new(BTreeMap::new());

/// While this exists, a signal sets a flag instead of ending or stopping the process.
#[derive(Debug)]
pub struct BorrowedSignal {
    signal: c_int,
    action: SigId,
}

impl BorrowedSignal {
    /// From now on, `signal` sets `has_come`.
    pub fn new(signal: c_int, has_come: Arc<AtomicBool>) -> io::Result<BorrowedSignal> {
        let mut handlers = HANDLERS.lock();
        let handler = match handlers.entry(signal) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(Handler::install(signal)?),
        };
        let action = flag::register(signal, has_come)?;
        handler.listeners += 1;
        handler.is_unheard.store(false, Ordering::SeqCst);
        Ok(BorrowedSignal { signal, action })
    }
}

impl Drop for BorrowedSignal {
    fn drop(&mut self) {
        if let Some(handler) = HANDLERS.lock().get_mut(&self.signal) {
            handler.listeners -= 1;
            handler.is_unheard.store(handler.listeners == 0, Ordering::SeqCst);
        }
        low_level::unregister(self.action);
    }
}

impl Handler {
    fn install(signal: c_int) -> io::Result<Handler> {
        let is_unheard = Arc::new(AtomicBool::new(true));
        if !is_handled_or_ignored(signal) {
            flag::register_conditional_default(signal, is_unheard.clone())?;
        }
        Ok(Handler { listeners: 0, is_unheard })
    }
}

/// Has the program made its own arrangements for `signal`? Only Linux tells that without `unsafe`.
fn is_handled_or_ignored(signal: c_int) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let masks = status
        .lines()
        .filter_map(|line| line.strip_prefix("SigCgt:").or(line.strip_prefix("SigIgn:")));
    let mut masks = masks.filter_map(|mask| u128::from_str_radix(mask.trim(), 16).ok());
    masks.any(|mask| mask & (1 << (signal - 1)) != 0)
}

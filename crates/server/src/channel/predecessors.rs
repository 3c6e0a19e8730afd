//! Lets a page that comes back end the channel that it had. The server may not know yet that this
//! was cut, and would go on holding its keys and counting it as a viewer.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use parking_lot::Mutex;

use super::Link;

/// A secret that a page makes up, and keeps for as long as it is open.
pub(crate) type PageId = [u32; 4];

/// Each page's newest channel.
#[derive(Default)]
pub(crate) struct Predecessors(Mutex<HashMap<PageId, Weak<Link>>>);

impl Predecessors {
    pub(super) fn replace(&self, page: PageId, link: &Arc<Link>) {
        let old = self.0.lock().insert(page, Arc::downgrade(link));
        if let Some(old) = old.and_then(|old| old.upgrade()) {
            old.replaced.notify_one();
        }
    }

    pub(super) fn forget(&self, page: PageId, link: &Arc<Link>) {
        let mut links = self.0.lock();
        if links.get(&page).is_some_and(|newest| newest.as_ptr() == Arc::as_ptr(link)) {
            links.remove(&page);
        }
    }
}

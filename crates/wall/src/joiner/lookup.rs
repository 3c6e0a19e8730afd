//! Looks a host's name up once. The HTTP client would do so for every frame.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use ureq::config::Config;
use ureq::http::Uri;
use ureq::unversioned::resolver::{DefaultResolver, ResolvedSocketAddrs, Resolver};
use ureq::unversioned::transport::NextTimeout;

/// Clones share what they have found.
#[derive(Clone, Debug, Default)]
pub(super) struct Lookup(Arc<Mutex<HashMap<Uri, ResolvedSocketAddrs>>>);

impl Lookup {
    pub fn forget(&self) {
        self.0.lock().clear();
    }
}

impl Resolver for Lookup {
    fn resolve(
        &self,
        uri: &Uri,
        config: &Config,
        timeout: NextTimeout,
    ) -> Result<ResolvedSocketAddrs, ureq::Error> {
        if let Some(known) = self.0.lock().get(uri) {
            return Ok(known.clone());
        }
        let found = DefaultResolver::default().resolve(uri, config, timeout)?;
        self.0.lock().insert(uri.clone(), found.clone());
        Ok(found)
    }
}

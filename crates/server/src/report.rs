//! What a server says about its picture. An edge says what its origin told it.

use gifcast_source::Status;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// The status of a picture that is made on this machine.
#[derive(Serialize)]
pub(crate) struct OwnReport<'a> {
    #[serde(flatten)]
    pub status: Status<'a>,
    pub title: &'a str,
    /// Differs between runs, so that a page notices a restart.
    pub run_id: &'a str,
    pub bytes_streamed: u64,
}

/// An origin's status, on its way to the edges.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Report {
    pub(crate) title: String,
    pub(crate) run_id: String,
    pub(crate) fps: Option<f64>,
    pub(crate) viewers: usize,
    #[serde(flatten)]
    rest: Map<String, Value>,
}

impl OwnReport<'_> {
    pub fn for_edges(&self) -> Report {
        serde_json::to_value(self).and_then(serde_json::from_value).unwrap_or_default()
    }
}

//! What a page is told about its screen in words. `web/state.js` reads it.

use std::collections::BTreeMap;

use bytes::Bytes;
use gifcast_port::{Phase, PointerShape};
use percent_encoding::{NON_ALPHANUMERIC, percent_encode};
use serde::Serialize;

use crate::feed::{Look, Narrator};
use crate::hosted_screen::HostedScreen;
use crate::record;

/// It leaves out all that changes with every tick, because it is sent whenever it changes.
#[derive(Serialize)]
struct PageStatus {
    /// When this changes, the page's heading, controls and links may have too.
    page_id: String,
    phase: Phase,
    message: String,
    title: String,
    caption: String,
    /// A value for the CSS property `cursor`, or nothing.
    cursor: String,
    restarts_on_enter: bool,
    stale: bool,
    viewers: usize,
    fps: Option<f64>,
    frame_size: (usize, usize),
    is_photograph: bool,
    labels: BTreeMap<String, &'static str>,
    for_seats: [&'static str; 2],
}

impl Narrator for HostedScreen {
    fn status_for_pages(&self, look: Look) -> Bytes {
        let status = self.status();
        let source = self.source.lock();
        record::status(&PageStatus {
            page_id: self.page_id(&status),
            // An edge's origin may be of a release that has no phases.
            phase: status.phase.unwrap_or(Phase::Live),
            message: status.message.unwrap_or_default(),
            title: status.title.unwrap_or_default(),
            caption: status.caption.unwrap_or_default(),
            cursor: source.appearance.pointer.as_ref().map(css_cursor).unwrap_or_default(),
            restarts_on_enter: source.condition.restarts_on_enter,
            stale: status.stale.unwrap_or_default(),
            viewers: status.viewers,
            fps: status.fps,
            frame_size: look.frame_size,
            is_photograph: look.is_photograph,
            labels: source
                .guide
                .labels
                .iter()
                .map(|(key, label)| (key.to_string(), *label))
                .collect(),
            for_seats: source.guide.for_seats,
        })
    }

    fn frame_age(&self) -> Option<f64> {
        self.status().frame_age
    }
}

fn css_cursor(PointerShape { png, tip: (x, y) }: &PointerShape) -> String {
    format!("url(data:image/png,{}) {x} {y}, default", percent_encode(png, NON_ALPHANUMERIC))
}

//! An edge: it serves what a [`Tap`](crate::Tap) takes from an origin.
//!
//! Deltas go to viewers as they came. They are also decoded, so that the edge has the present frame
//! for its own keyframes, stills and clips, and its viewers cost the origin nothing.

use std::sync::Arc;
use std::time::{Duration, Instant};

use gifcast_codec::{Frame, Layout};
use gifcast_port::Moment;

use crate::hosted_screen::Origin;
use crate::{ScreenHandle, Update};

/// Updates keep their origin's spacing in time unless they come later than this.
const MAX_JITTER: Duration = Duration::from_millis(250);

/// Why a [`Mirror`] can't use an update. It needs a keyframe now.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum MirrorError {
    /// The step before it is missing.
    #[error("an update is missing")]
    Gap,
    /// Its image can't be decoded.
    #[error("an update is damaged")]
    Damaged,
}

/// Shows a picture that is made elsewhere.
pub struct Mirror {
    handle: ScreenHandle,
    present: Option<Present>,
}

/// The last update that was shown.
struct Present {
    run_id: Option<String>,
    number: u64,
    frame_size: (usize, usize),
    at_origin: Duration,
    at_here: Instant,
    frame: Frame,
    layout: Arc<Layout>,
}

impl Mirror {
    /// Shows on this screen.
    pub fn new(handle: ScreenHandle) -> Mirror {
        Mirror { handle, present: None }
    }

    /// Says that the picture is stale, until an update is shown again. Viewers stay connected.
    pub fn report_trouble(&self, trouble: &'static str) {
        self.handle.screen.report_trouble(Some(trouble));
    }

    /// Shows an update to all viewers.
    pub fn show(&mut self, update: Update) -> Result<(), MirrorError> {
        let of_same_run = self.present.as_ref().filter(|old| old.run_id == update.status.run_id);
        // A keyframe that another edge has asked for is no news.
        if of_same_run.is_none_or(|old| update.number > old.number) {
            let before = of_same_run.filter(|old| update.number - 1 == old.number);
            let present = self.present.insert(self.decode(&update, before)?);
            let moment = Moment {
                at: present.at_here,
                lasts: update.lasts,
                ..Moment::new(present.frame.clone().into(), present.layout.scale())
            };
            self.handle.screen.feed.publish_encoded(moment, &present.layout, update.image);
        }
        let status = Some((update.status, Instant::now()));
        *self.handle.screen.origin.lock() = Origin { status, trouble: None };
        Ok(())
    }

    fn decode(&self, update: &Update, before: Option<&Present>) -> Result<Present, MirrorError> {
        let layout = match &update.layout {
            Some(layout) => self.reuse_if_equal(layout),
            None => before.ok_or(MirrorError::Gap)?.layout.clone(),
        };
        let is_built_on =
            |old: &&Present| update.layout.is_none() && old.frame_size == update.frame_size;
        let start = match before.filter(is_built_on) {
            Some(old) => old.frame.clone(),
            None => Frame::blank(update.frame_size).map_err(|_| MirrorError::Damaged)?,
        };
        let frame = layout.replay(&start, [&*update.image]).ok_or(MirrorError::Damaged)?;

        // Clips and recorders get the origin's timing, without the network's jitter.
        let now = Instant::now();
        let due =
            before.and_then(|old| old.at_here.checked_add(update.at.checked_sub(old.at_origin)?));
        let at_here = due.filter(|&due| due <= now && now - due < MAX_JITTER).unwrap_or(now);
        Ok(Present {
            run_id: update.status.run_id.clone(),
            number: update.number,
            frame_size: update.frame_size,
            at_origin: update.at,
            at_here,
            frame,
            layout,
        })
    }

    /// Layouts are told apart by their address, and viewers share deltas only while it stays.
    fn reuse_if_equal(&self, layout: &Arc<Layout>) -> Arc<Layout> {
        let present = self.present.as_ref().map(|old| &old.layout);
        present.filter(|&present| present == layout).unwrap_or(layout).clone()
    }
}

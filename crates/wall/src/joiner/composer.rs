//! Chooses what the wall gets of a source's frames.
//!
//! A large picture goes as a thumbnail, which is all that a tile needs. At its full size it goes
//! only once a second, unless somebody on the wall watches that.

use std::time::{Duration, Instant};

use bytes::Bytes;
use gifcast_port::{Moment, Picture};
use gifcast_server::THUMBNAIL_SIDE;

use crate::wire::{FrameHead, MAX_FRAMES, MAX_SIDE, Packer, View};

const UNWATCHED_INTERVAL: Duration = Duration::from_secs(1);

/// Beyond so many bytes, a frame goes as a JPEG.
const MAX_EXACT_THUMBNAIL: usize = 60_000;
const MAX_EXACT_PICTURE: usize = 300_000;

/// Once an update has this many bytes, all further frames but the newest are left out.
const MAX_BACKLOG: usize = 100_000;

type Frames = Vec<(FrameHead, Bytes)>;

#[derive(Default)]
pub(super) struct Composer {
    newest: Option<Moment>,
    /// Frames that the wall has not had in any size, oldest first.
    unsent: Vec<Moment>,
    /// Does one of those differ from the frame before it?
    has_changes: bool,
    /// The wall has the newest frame only as a thumbnail.
    lacks_large: bool,
    last_large: Option<Instant>,
    /// This goes by the frames at their full size, because a thumbnail has lost its grain.
    shows_photographs: bool,
    large: Packer,
    small: Packer,
}

impl Composer {
    pub fn add(&mut self, moment: Moment) {
        let is_repeat = self.newest.as_ref().is_some_and(|last| last.picture == moment.picture);
        if is_repeat {
            self.unsent.pop();
        }
        self.has_changes |= !is_repeat;
        self.unsent.push(moment.clone());
        self.newest = Some(moment);
    }

    /// A repeated frame alone is not worth a request.
    pub fn has_changes(&self) -> bool {
        self.has_changes
    }

    /// The wall may have lost what it had, so the next frames build on nothing.
    pub fn start_afresh(&mut self) {
        let newest = self.newest.take();
        *self = Composer::default();
        if let Some(newest) = newest {
            self.add(newest);
        }
    }

    /// All that is due. If the wall `wants_large`, that includes the newest frame at full size.
    pub fn compose(&mut self, wants_large: bool) -> Frames {
        let mut frames = Frames::new();
        let mut unsent = std::mem::take(&mut self.unsent);
        let newest = unsent.pop();
        self.has_changes = false;
        // Two places are kept for the newest frame's two sizes.
        for older in unsent.iter().take(MAX_FRAMES - 2) {
            if frames.iter().map(|(_, bytes)| bytes.len()).sum::<usize>() < MAX_BACKLOG {
                frames.push(self.for_tile(older));
            }
        }
        frames.extend(newest.map(|newest| self.for_tile(&newest)));

        let is_due = self.last_large.is_none_or(|time| time.elapsed() >= UNWATCHED_INTERVAL);
        if let Some(newest) = self.newest.clone().filter(|_| self.lacks_large)
            && (wants_large || is_due)
        {
            frames.push(self.pack(&newest, View::Large));
            self.lacks_large = false;
            self.last_large = Some(Instant::now());
        }
        frames
    }

    fn for_tile(&mut self, moment: &Moment) -> (FrameHead, Bytes) {
        self.shows_photographs = match &moment.picture {
            Picture::Indexed(_) => false,
            Picture::TrueColor { raster, .. } => raster.is_photograph(self.shows_photographs),
            Picture::Jpeg { .. } => true,
        };
        self.lacks_large = moment.picture.is_larger_than(THUMBNAIL_SIDE);
        self.pack(moment, if self.lacks_large { View::Thumbnail } else { View::Whole })
    }

    fn pack(&mut self, moment: &Moment, view: View) -> (FrameHead, Bytes) {
        let (packer, side, max_exact_bytes) = match view {
            View::Thumbnail => (&mut self.small, THUMBNAIL_SIDE, MAX_EXACT_THUMBNAIL),
            View::Whole | View::Large => (&mut self.large, MAX_SIDE, MAX_EXACT_PICTURE),
        };
        let picture = moment.picture.shrunk(side);
        let (coding, bytes) =
            packer.pack(&picture, if self.shows_photographs { 0 } else { max_exact_bytes });
        let (width, height) = picture.size();
        let head = FrameHead {
            view,
            tick: moment.tick,
            age_ms: moment.at.elapsed().as_millis().try_into().unwrap_or(u32::MAX),
            size: (width as u16, height as u16),
            coding,
        };
        (head, bytes.into())
    }
}

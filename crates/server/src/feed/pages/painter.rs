//! The thread that prepares a screen's pictures and its status for pages. It runs only while one
//! is open.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use bytes::Bytes;
use gifcast_codec::Piece;
use gifcast_port::Picture;

use super::thumbnails::Thumbnailer;
use super::{PageFeed, Painted, Size};
use crate::feed::{HEARTBEAT, SharedPicture};
use crate::record;

/// It starts at most this often, so a very fast source costs pages about 125 frames a second.
const LEAST_INTERVAL: Duration = Duration::from_millis(8);

/// A photograph is sharpened once it has stood for this long.
const SETTLING_TIME: Duration = Duration::from_millis(400);

/// Photographs that come at least this often are a video. They must stand for two of their own
/// intervals, or each would be sent twice.
const SLOWEST_VIDEO: Duration = Duration::from_millis(1200);

/// How pages should show the present picture.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Look {
    pub is_photograph: bool,
    pub frame_size: (usize, usize),
}

/// Says what pages are told about a screen in words.
pub(crate) trait Narrator: Send + Sync {
    /// The record of the status.
    fn status_for_pages(&self, look: Look) -> Bytes;

    /// The seconds since the last frame.
    fn frame_age(&self) -> Option<f64>;
}

pub(super) struct Painter {
    pages: Arc<PageFeed>,
    thumbnailer: Thumbnailer,
    narrator: Arc<dyn Narrator>,
    present: Option<Arc<SharedPicture>>,
    look: Look,
    /// When the last JPEG was made the present, and when that should be sharpened.
    last_photograph: Option<Instant>,
    settles_at: Option<Instant>,
    next_pulse: Instant,
}

/// What the painter woke up to.
struct Round {
    pictures: VecDeque<(Instant, Arc<SharedPicture>)>,
    has_news: bool,
    is_last: bool,
}

impl Painter {
    pub fn new(pages: Arc<PageFeed>, narrator: Arc<dyn Narrator>) -> Painter {
        Painter {
            pages,
            thumbnailer: Thumbnailer::default(),
            narrator,
            present: None,
            look: Look::default(),
            last_photograph: None,
            settles_at: None,
            next_pulse: Instant::now(),
        }
    }

    /// Runs until the last page has left, or the feed closes.
    pub fn run(mut self) {
        while let Some(Round { pictures, has_news, is_last }) = self.wait_for_work() {
            let (start, old_look) = (Instant::now(), self.look);
            for (_, picture) in pictures {
                let sized = match self.pages.size {
                    Size::Full => Some(picture),
                    Size::Thumbnail => self.thumbnailer.thumbnail_of(&picture),
                };
                if let Some(picture) = sized {
                    self.paint(picture);
                }
            }
            let is_pulse_due = start >= self.next_pulse;
            if has_news || is_pulse_due || is_last || self.look != old_look {
                self.narrate();
            }
            let has_settled = self.settles_at.take_if(|time| start >= *time || is_last).is_some();

            let mut painted = self.pages.painted.lock();
            painted.is_settled |= has_settled;
            painted.is_closed = is_last;
            drop(painted);
            self.pages.bell.ring();
            if is_last {
                return;
            }
            std::thread::sleep(LEAST_INTERVAL.saturating_sub(start.elapsed()));
        }
    }

    /// `None` once no page is left.
    fn wait_for_work(&mut self) -> Option<Round> {
        let pages = &self.pages;
        // While frames come, the pulse goes with one of them, and so costs no write of its own.
        let last_chance = self.next_pulse + HEARTBEAT / 4;
        let deadline = self.settles_at.map_or(last_chance, |time| time.min(last_chance));
        let mut work = pages.work.lock();
        pages.wake_painter.wait_while_until(
            &mut work,
            |work| {
                work.viewers > 0 && work.waiting.is_empty() && !work.has_news && !work.is_closing
            },
            deadline,
        );
        let pictures = std::mem::take(&mut work.waiting);
        if work.viewers == 0 {
            work.has_painter = false;
            *pages.painted.lock() = Painted::default();
            return None;
        }
        Some(Round {
            pictures,
            has_news: std::mem::take(&mut work.has_news),
            is_last: work.is_closing,
        })
    }

    fn paint(&mut self, new: Arc<SharedPicture>) {
        let is_photograph = new.is_photograph();
        self.look = Look { is_photograph, frame_size: new.series.scale.frame_size() };
        let old = self.present.replace(new.clone());
        let step = old.and_then(|old| self.step(&old, &new));

        let mut painted = self.pages.painted.lock();
        painted.present = Some(new);
        if let Some(step) = step {
            return painted.steps.push(step);
        }
        painted.steps.leap();
        painted.is_settled = false;
        drop(painted);
        self.settles_at = is_photograph.then(|| self.time_to_settle());
    }

    /// The change without loss, unless the whole picture is the better thing to send.
    fn step(&self, old: &SharedPicture, new: &SharedPicture) -> Option<Bytes> {
        let size = new.picture.size();
        if old.picture.size() != size || old.is_photograph() != new.is_photograph() {
            return None;
        }
        let times = &self.pages.shared.metrics.pieces;
        let piece = match (&old.picture, &new.picture) {
            (Picture::Indexed(before), Picture::Indexed(frame)) => {
                times.time(|| Piece::of_frame(Some(before), frame))
            }
            (Picture::TrueColor { raster: before, .. }, Picture::TrueColor { raster, .. })
                // A clock or a pointer on a photograph must not blur the rest again.
                if !new.is_photograph() || raster.differs_little_from(before) =>
            {
                times.time(|| Piece::of_raster(Some(before), raster)).ok()?
            }
            _ => return None,
        };
        Some(record::piece(size, &piece))
    }

    /// When a photograph that comes now should be sharpened.
    fn time_to_settle(&mut self) -> Instant {
        let now = Instant::now();
        let interval = self.last_photograph.replace(now).map(|last| now - last);
        let of_video = interval.filter(|&interval| interval <= SLOWEST_VIDEO).unwrap_or_default();
        now + SETTLING_TIME.max(2 * of_video)
    }

    fn narrate(&mut self) {
        let status = self.narrator.status_for_pages(self.look);
        let pulse = record::pulse(self.narrator.frame_age());
        self.next_pulse = Instant::now() + HEARTBEAT;
        let mut painted = self.pages.painted.lock();
        painted.pulse.replace(pulse);
        if painted.status.record != status {
            painted.status.replace(status);
        }
    }
}

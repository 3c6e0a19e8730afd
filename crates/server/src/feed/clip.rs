use std::sync::Arc;
use std::time::{Duration, Instant};

use gifcast_codec::{Frame, Layout, MIN_DELAY, TRAILER, centiseconds};

use super::history::{Change, Entry, History};
use super::rebuild::Rebuilder;
use super::{SharedPicture, Step};

/// The longest clip.
pub(crate) const MAX_CLIP: Duration = Duration::from_secs(60);

/// Where a clip ends. The two differ only for a picture that is at rest.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ending {
    /// For a clip that stands in for the live picture, and so must not show what is long past.
    Now,
    AfterLastChange,
}

/// The end of a feed's history.
pub(super) struct Cut {
    newest: Arc<SharedPicture>,
    /// The entries from a checkpoint up to the clip's first frame.
    lead_in: Vec<Entry>,
    /// The entries after the first frame.
    rest: Vec<Entry>,
    start: Instant,
    end: Instant,
    max_bytes: usize,
}

impl Cut {
    /// Only copies references, so it is quick enough to hold the feed's lock for.
    pub fn of(
        history: &History,
        length: Duration,
        ending: Ending,
        max_bytes: usize,
    ) -> Option<Cut> {
        let (entries, end) = match (ending, history.rest.entries_before()) {
            (Ending::AfterLastChange, Some(entries)) => {
                (entries, entries.back().map(|last| last.at + last.lasts)?)
            }
            _ => (history.entries(), history.end_time()?.max(Instant::now())),
        };
        let is_inside = |entry: &Entry| end - entry.at + Duration::from_millis(15) <= length;
        let mut delta_bytes = 0;
        let rest = entries.iter().skip(1).rev().take_while(|entry| {
            if let Change::Delta(_) = entry.change {
                delta_bytes += entry.change.size();
            }
            delta_bytes <= max_bytes && is_inside(entry)
        });
        let first = entries.len() - 1 - rest.count();
        let checkpoint = (0..=first).rfind(|&index| entries[index].checkpoint.is_some())?;
        Some(Cut {
            newest: history.present()?.picture.clone(),
            lead_in: entries.range(checkpoint..=first).cloned().collect(),
            rest: entries.range(first + 1..).cloned().collect(),
            start: end - length.min(end - entries[first].at),
            end,
            max_bytes,
        })
    }

    /// Encodes what nobody has watched, and starts later if the whole is too large.
    pub fn into_gif(self) -> Option<Vec<u8>> {
        let Cut { newest, lead_in, rest, start, end, max_bytes } = self;
        let layout = newest.layout();
        let (first, mut rebuilder) = Rebuilder::start(layout, &lead_in)?;
        let mut clip = Clip { first, steps: Vec::new(), start, end };
        for entry in &rest {
            clip.steps.push(rebuilder.step(entry)?);
            // Zoomed, a small patch can become a large image, so the steps must not pile up.
            if clip.step_bytes() > max_bytes {
                clip.start_later(layout, clip.step_bytes() - max_bytes)?;
            }
        }
        loop {
            let gif = clip.encode(layout);
            if gif.len() <= max_bytes {
                return Some(gif);
            }
            if clip.steps.is_empty() {
                return clip.scaled_to_fit(max_bytes);
            }
            clip.start_later(layout, gif.len() - max_bytes)?;
        }
    }
}

struct Clip {
    first: Frame,
    steps: Vec<Step>,
    start: Instant,
    end: Instant,
}

impl Clip {
    fn step_bytes(&self) -> usize {
        self.steps.iter().map(|step| step.image.bytes().len()).sum()
    }

    /// Moves the first frame past the steps that hold `excess` bytes. That is an eighth of them
    /// at least, because the new first frame may be larger, and each try costs a keyframe.
    fn start_later(&mut self, layout: &Layout, excess: usize) -> Option<()> {
        let mut saved = 0;
        let enough = self.steps.iter().position(|step| {
            saved += step.image.bytes().len();
            saved >= excess
        });
        let count = enough.map_or(self.steps.len(), |last| last + 1);
        let count = count.max(self.steps.len() / 8);
        let skipped: Vec<Step> = self.steps.drain(..count).collect();
        // A notice has finer pixels than the frames around it. Only the screen's suit them all.
        if skipped.iter().any(|step| step.frame_size != self.first.size()) {
            self.first = layout.zoomed(&self.first);
        }
        self.first = layout.replay(&self.first, skipped.iter().map(|step| &*step.image))?;
        self.start = skipped.last()?.at;
        Some(())
    }

    /// A GIF of just the first frame, without zoom, and halved until it fits.
    fn scaled_to_fit(mut self, max_bytes: usize) -> Option<Vec<u8>> {
        loop {
            let gif = self.encode(&Layout::new(&self.first, Some(1)).ok()?);
            if gif.len() <= max_bytes || self.first.size() == (1, 1) {
                return Some(gif);
            }
            self.first = self.first.halved();
        }
    }

    fn encode(&self, layout: &Layout) -> Vec<u8> {
        let keyframe = layout.keyframe(&self.first);
        let images = [&keyframe].into_iter().chain(self.steps.iter().map(|step| &*step.image));
        let ends = self.steps.iter().map(|step| step.at).chain([self.end]);

        let mut gif = layout.looping_header();
        gif.reserve_exact(keyframe.bytes().len() + self.step_bytes() + 1);
        let mut played = 0;
        for (image, until) in images.zip(ends) {
            let delay = centiseconds(until - self.start).saturating_sub(played);
            let delay = delay.max(MIN_DELAY.into());
            played += delay;
            image.write(delay, &mut gif);
        }
        gif.push(TRAILER);
        gif
    }
}

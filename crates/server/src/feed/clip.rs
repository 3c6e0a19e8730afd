use std::sync::Arc;
use std::time::{Duration, Instant};

use gifcast_codec::{Frame, Image, Layout, MIN_DELAY, TRAILER, centiseconds};

use super::history::{Change, Entry, History};
use super::rebuild::Rebuilder;
use super::{SharedPicture, Step};

/// The longest clip.
pub(crate) const MAX_CLIP: Duration = Duration::from_secs(60);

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
    pub fn of(history: &History, length: Duration, max_bytes: usize) -> Option<Cut> {
        let entries = history.entries();
        let end = history.end_time()?.max(Instant::now());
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
        let layout = self.newest.layout();
        let (mut first, mut rebuilder) = Rebuilder::start(layout, &self.lead_in)?;
        let steps = self.rest.iter().map(|entry| rebuilder.step(entry)).collect::<Option<_>>()?;
        let mut clip = Clip { steps, start: self.start, end: self.end, max_bytes: self.max_bytes };
        loop {
            let gif = clip.join(layout, &layout.keyframe(&first));
            if gif.len() <= clip.max_bytes {
                return Some(gif);
            }
            if clip.steps.is_empty() {
                return clip.scaled_to_fit(first);
            }
            let skipped = clip.start_later(gif.len() - clip.max_bytes);
            first = layout.replay(&first, skipped.iter().map(|step| &*step.image))?;
        }
    }
}

/// A clip without its first frame.
struct Clip {
    steps: Vec<Step>,
    start: Instant,
    end: Instant,
    max_bytes: usize,
}

impl Clip {
    /// Takes out the steps that hold the first `excess` bytes. That is an eighth of them
    /// at least, because the new first frame may be larger, and each try costs a keyframe.
    fn start_later(&mut self, excess: usize) -> Vec<Step> {
        let mut saved = 0;
        let enough = self.steps.iter().position(|step| {
            saved += (*step.image).as_ref().len();
            saved >= excess
        });
        let count = enough.map_or(self.steps.len(), |last| last + 1);
        let count = count.max(self.steps.len() / 8);
        let skipped: Vec<Step> = self.steps.drain(..count).collect();
        self.start = skipped.last().map_or(self.start, |step| step.at);
        skipped
    }

    /// A GIF of just `frame`, without zoom, and halved until it fits.
    fn scaled_to_fit(&self, mut frame: Frame) -> Option<Vec<u8>> {
        loop {
            let layout = Layout::new(&frame, Some(1)).ok()?;
            let gif = self.join(&layout, &layout.keyframe(&frame));
            if gif.len() <= self.max_bytes || frame.size() == (1, 1) {
                return Some(gif);
            }
            frame = frame.halved();
        }
    }

    fn join(&self, layout: &Layout, first: &Image) -> Vec<u8> {
        let images = || [first].into_iter().chain(self.steps.iter().map(|step| &*step.image));
        let ends = self.steps.iter().map(|step| step.at).chain([self.end]);

        let (mut gif, mut played) = (layout.looping_header(), 0);
        gif.reserve_exact(images().map(|image| image.as_ref().len()).sum::<usize>() + 1);
        for (image, until) in images().zip(ends) {
            let delay = centiseconds(until - self.start).saturating_sub(played);
            let delay = delay.max(MIN_DELAY.into());
            played += delay;
            image.write(delay, &mut gif);
        }
        gif.push(TRAILER);
        gif
    }
}

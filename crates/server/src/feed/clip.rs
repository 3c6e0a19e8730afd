use std::sync::Arc;
use std::time::{Duration, Instant};

use gifcast_codec::{Frame, Image, Layout, MIN_DELAY, TRAILER, centiseconds};

use super::Step;
use super::history::History;

/// The longest clip.
pub(crate) const MAX_CLIP: Duration = Duration::from_secs(60);

/// The end of a feed's history, on its way to becoming a complete GIF.
pub(super) struct Clip {
    layout: Arc<Layout>,
    checkpoint: Frame,
    /// The deltas from the checkpoint up to the clip's first frame.
    lead_in: Vec<Step>,
    /// The deltas after the first frame.
    steps: Vec<Step>,
    start: Instant,
    end: Instant,
    max_bytes: usize,
}

impl Clip {
    /// Only copies references, so it is quick enough to hold the feed's lock for.
    pub fn cut(history: &History, length: Duration, max_bytes: usize) -> Option<Clip> {
        let entries = history.entries();
        let end = history.end_time()?.max(Instant::now());
        let is_inside = |step: &Step| end - step.at + Duration::from_millis(15) <= length;
        let mut bytes = 0;
        let steps = entries.iter().skip(1).rev().take_while(|entry| {
            bytes += entry.step.bytes();
            bytes <= max_bytes && is_inside(&entry.step)
        });
        let first = entries.len() - 1 - steps.count();
        let base = (0..=first).rfind(|&index| entries[index].checkpoint.is_some())?;
        Some(Clip {
            layout: history.present()?.0.layout.clone(),
            checkpoint: entries[base].checkpoint.clone()?,
            lead_in: entries.range(base + 1..first + 1).map(|entry| entry.step.clone()).collect(),
            steps: entries.range(first + 1..).map(|entry| entry.step.clone()).collect(),
            start: end - length.min(end - entries[first].step.at),
            end,
            max_bytes,
        })
    }

    /// Encodes the first frame, and puts the deltas behind it.
    pub fn into_gif(mut self) -> Option<Vec<u8>> {
        loop {
            let deltas = self.lead_in.iter().map(|step| &*step.image);
            let first = self.layout.replay(&self.checkpoint, deltas)?;
            let gif = self.join(&self.layout, &self.layout.keyframe(&first));
            if gif.len() <= self.max_bytes {
                return Some(gif);
            }
            if self.steps.is_empty() {
                return self.scaled_to_fit(first);
            }
            self.checkpoint = first;
            self.start_later(gif.len() - self.max_bytes);
        }
    }

    /// Makes the steps that hold the first `excess` bytes the lead-in. That is an eighth of them
    /// at least, because the new first frame may be larger, and each try costs a keyframe.
    fn start_later(&mut self, excess: usize) {
        let mut saved = 0;
        let enough = self.steps.iter().position(|step| {
            saved += step.bytes();
            saved >= excess
        });
        let count = enough.map_or(self.steps.len(), |last| last + 1);
        let count = count.max(self.steps.len() / 8);
        self.lead_in = self.steps.drain(..count).collect();
        self.start = self.lead_in.last().map_or(self.start, |step| step.at);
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

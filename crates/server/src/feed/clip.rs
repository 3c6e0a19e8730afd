use std::sync::Arc;
use std::time::{Duration, Instant};

use gifcast_codec::{Frame, Layout, MIN_DELAY, TRAILER, centiseconds};

use super::Step;
use super::history::History;

/// The longest clip.
pub(crate) const MAX_CLIP: Duration = Duration::from_secs(60);

/// The end of a feed's history, on its way to becoming a complete GIF.
pub(crate) struct Clip {
    layout: Arc<Layout>,
    checkpoint: Frame,
    /// The deltas from the checkpoint up to the clip's first frame.
    lead_in: Vec<Step>,
    /// The deltas after the first frame.
    steps: Vec<Step>,
    start: Instant,
    end: Instant,
}

impl Clip {
    /// Only copies references, so it is quick enough to hold the feed's lock for.
    pub(super) fn cut(history: &History, length: Duration, max_bytes: usize) -> Option<Clip> {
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
        })
    }

    /// Encodes the first frame, and returns the GIF in pieces that are made as they are taken.
    pub fn into_gif(self) -> Option<impl Iterator<Item = Vec<u8>> + Send> {
        let Clip { layout, checkpoint, lead_in, mut steps, start, end } = self;
        let first = layout.replay(&checkpoint, lead_in.iter().map(|step| &*step.image))?;
        let image = Arc::new(layout.keyframe(&first));
        steps.insert(0, Step { image, at: start, lasts: Duration::ZERO });

        let ends: Vec<Instant> = steps[1..].iter().map(|step| step.at).chain([end]).collect();
        let mut played = 0;
        let images = steps.into_iter().zip(ends).map(move |(step, until)| {
            let delay = centiseconds(until - start).saturating_sub(played).max(MIN_DELAY.into());
            played += delay;
            let mut piece = Vec::new();
            step.image.write(delay, &mut piece);
            piece
        });
        Some([layout.looping_header()].into_iter().chain(images).chain([vec![TRAILER]]))
    }
}

use std::sync::Arc;
use std::time::{Duration, Instant};

use gifcast_codec::{Frame, Layout, MIN_DELAY, TRAILER, centiseconds};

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
        })
    }

    /// Encodes the first frame, and puts the deltas behind it.
    pub fn into_gif(self) -> Option<Vec<u8>> {
        let Clip { layout, checkpoint, lead_in, steps, start, end } = self;
        let first = layout.replay(&checkpoint, lead_in.iter().map(|step| &*step.image))?;
        let first = layout.keyframe(&first);
        let images = || [&first].into_iter().chain(steps.iter().map(|step| &*step.image));
        let ends = steps.iter().map(|step| step.at).chain([end]);

        let (mut gif, mut played) = (layout.looping_header(), 0);
        gif.reserve_exact(images().map(|image| image.as_ref().len()).sum::<usize>() + 1);
        for (image, until) in images().zip(ends) {
            let delay = centiseconds(until - start).saturating_sub(played).max(MIN_DELAY.into());
            played += delay;
            image.write(delay, &mut gif);
        }
        gif.push(TRAILER);
        Some(gif)
    }
}

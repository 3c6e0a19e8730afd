use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use gifcast_codec::{Frame, Image, Layout};

use super::{MAX_CLIP, Next, Picture};

/// A viewer that is behind by more deltas or more bytes than this skips to the present.
const MAX_LAG: (usize, usize) = (16, 1 << 20);

/// The longest time between two checkpoints.
const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(5);

/// An image with its place in time.
#[derive(Clone)]
pub(crate) struct Step {
    pub image: Arc<Image>,
    /// Of the frame that it leads to. A notice has another than its layout.
    pub frame_size: (usize, usize),
    pub at: Instant,
    /// How long until the next step is expected.
    pub lasts: Duration,
}

impl Step {
    pub fn bytes(&self) -> usize {
        (*self.image).as_ref().len()
    }
}

pub(super) struct Entry {
    pub step: Step,
    /// The whole frame after this step. A clip is rebuilt from the last one before its start.
    pub checkpoint: Option<Frame>,
    /// The bytes of all deltas before this one.
    offset: u64,
}

impl Entry {
    fn weight(&self) -> usize {
        let checkpoint = self.checkpoint.as_ref().map_or(0, |frame| frame.pixels().len());
        size_of::<Entry>() + self.step.bytes() + checkpoint
    }
}

/// The recent deltas, numbered without gaps. They all have the present picture's layout, and the
/// oldest has a checkpoint.
#[derive(Default)]
pub(super) struct History {
    entries: VecDeque<Entry>,
    first_number: u64,
    present: Option<Arc<Picture>>,
    /// The frame before the newest step, unless that step has left the picture as it was.
    before: Option<Frame>,
    weight: usize,
    /// Beyond this many bytes, the oldest part goes even if a clip could ask for it.
    max_weight: usize,
    bytes_ever: u64,
}

impl History {
    pub fn keeping(max_weight: usize) -> History {
        History { max_weight, ..History::default() }
    }

    /// Adds the `step` that leads to `picture`.
    pub fn push(&mut self, picture: Arc<Picture>, mut step: Step) {
        if !self.present.as_ref().is_some_and(|present| present.has_layout(&picture.layout)) {
            self.forget(self.entries.len());
        }
        // A frame that took long to make may be stamped earlier than a heartbeat before it.
        step.at = self.entries.back().map_or(step.at, |last| step.at.max(last.step.at));
        let checkpoint =
            self.needs_checkpoint(&picture.frame, step.at).then(|| picture.frame.clone());
        let now = step.at;
        let entry = Entry { step, checkpoint, offset: self.bytes_ever };
        self.bytes_ever += entry.step.bytes() as u64;
        self.weight += entry.weight();
        self.entries.push_back(entry);
        let before = self.present.replace(picture.clone());
        self.before = before.filter(|old| !Arc::ptr_eq(old, &picture)).map(|old| old.frame.clone());
        self.trim(now);
    }

    /// Checkpoints are spaced so that rebuilding a frame never takes much decoding.
    fn needs_checkpoint(&self, frame: &Frame, now: Instant) -> bool {
        let mut newest_first = self.entries.iter().rev();
        let last = newest_first.find_map(|entry| Some((entry, entry.checkpoint.as_ref()?)));
        last.is_none_or(|(entry, checkpoint)| {
            checkpoint.size() != frame.size()
                || now - entry.step.at >= CHECKPOINT_INTERVAL
                || self.bytes_ever - entry.offset >= 2 * frame.pixels().len() as u64
        })
    }

    /// Drops whole stretches, each from one checkpoint up to the next.
    fn trim(&mut self, now: Instant) {
        while let Some(next) =
            (1..self.entries.len()).find(|&i| self.entries[i].checkpoint.is_some())
            && (self.weight > self.max_weight || now - self.entries[next].step.at > MAX_CLIP)
        {
            self.forget(next);
        }
    }

    fn forget(&mut self, count: usize) {
        self.weight -= self.entries.drain(..count).map(|entry| entry.weight()).sum::<usize>();
        self.first_number += count as u64;
    }

    /// The newest picture that has a delta, and that delta.
    pub fn present(&self) -> Option<(&Arc<Picture>, &Step)> {
        Some((self.present.as_ref()?, &self.entries.back()?.step))
    }

    /// The number that the next delta will have.
    pub fn next_number(&self) -> u64 {
        self.first_number + self.entries.len() as u64
    }

    /// What follows the step that was `seen` with this number and for this layout, if anything does.
    pub fn after(&self, seen: Option<(u64, &Arc<Layout>)>) -> Option<Next> {
        let ((picture, step), newest) = (self.present()?, self.next_number() - 1);
        let delta = |number, step| Next {
            number,
            step,
            picture: None,
            builds_on: None,
            has_more: number < newest,
        };
        let anew = |builds_on| Next {
            picture: Some(picture.clone()),
            builds_on,
            ..delta(newest, step.clone())
        };
        Some(match seen {
            Some((number, _)) if number == newest => return None,
            Some((number, layout)) if picture.has_layout(layout) => match self.recent(number + 1) {
                Some(step) => delta(number + 1, step.clone()),
                None => anew(None),
            },
            Some((number, _)) if number + 1 == newest => match &self.before {
                Some(frame) => anew(Some(frame.clone())),
                None => delta(newest, Step { image: Arc::new(Image::unchanged()), ..step.clone() }),
            },
            _ => anew(None),
        })
    }

    /// The delta with this number, unless skipping to the present is the better way on.
    fn recent(&self, number: u64) -> Option<&Step> {
        let index = usize::try_from(number.checked_sub(self.first_number)?).ok()?;
        let (entry, newest) = (self.entries.get(index)?, self.entries.back()?);
        let is_recent = self.entries.len() - index <= MAX_LAG.0
            && newest.offset - entry.offset <= MAX_LAG.1 as u64;
        is_recent.then_some(&entry.step)
    }

    /// When the next step is expected.
    pub fn end_time(&self) -> Option<Instant> {
        self.entries.back().map(|last| last.step.at + last.step.lasts)
    }

    pub fn entries(&self) -> &VecDeque<Entry> {
        &self.entries
    }

    pub fn bytes_ever(&self) -> u64 {
        self.bytes_ever
    }
}

// Through a server, a million deltas would take eleven hours.
#[cfg(test)]
mod tests {
    use gifcast_source::Moment;

    use super::*;

    #[test]
    fn after_a_million_deltas_it_holds_about_the_last_minute() {
        let frame = Frame::blank((64, 64)).unwrap();
        let layout = Arc::new(Layout::new(&frame, None).unwrap());
        let picture = Arc::new(Picture::of(&Moment::new(frame, layout)));
        let (image, lasts) = (Arc::new(Image::unchanged()), Duration::from_millis(100));
        let (mut history, start) = (History::keeping(64 << 20), Instant::now());
        for tick in 0..1_000_000 {
            let (image, at) = (image.clone(), start + lasts * tick);
            history.push(picture.clone(), Step { image, frame_size: (64, 64), at, lasts });
        }
        assert!((600..=660).contains(&history.entries.len()));
        assert!(history.entries.capacity() <= 2048 && Arc::strong_count(&image) <= 661);
        assert_eq!(history.weight, history.entries.iter().map(Entry::weight).sum::<usize>());
    }
}

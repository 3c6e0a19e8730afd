//! The last minute of a feed. Viewers follow its newest deltas, and clips are cut from it.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use gifcast_codec::{Frame, Image, Layout, Patch};
use gifcast_port::Picture;

use super::rest::Rest;
use super::{MAX_CLIP, Next, SharedPicture};

/// A viewer that is behind by more deltas or more bytes than this skips to the present.
const MAX_LAG_STEPS: usize = 16;
const MAX_LAG_BYTES: u64 = 1 << 20;

/// The longest time between two checkpoints, among deltas and among patches, which are quicker to
/// apply.
const DELTAS_CHECKPOINT_INTERVAL: Duration = Duration::from_secs(5);
const PATCHES_CHECKPOINT_INTERVAL: Duration = Duration::from_secs(15);

/// An image with its place in time.
#[derive(Clone)]
pub(crate) struct Step {
    pub image: Arc<Image>,
    /// The size of the frame that it leads to. For a notice, that is not the layout's.
    pub frame_size: (usize, usize),
    pub at: Instant,
    /// How long until the next step is expected.
    pub lasts: Duration,
}

/// How an entry's picture follows from the one before.
#[derive(Clone)]
pub(super) enum Change {
    /// It doesn't. The entry's checkpoint is all there is.
    Whole,
    /// By this image, which was encoded for those who watched.
    Delta(Arc<Image>),
    /// By these bytes, because nobody watched.
    Patch(Arc<Patch>),
}

impl Change {
    pub fn size(&self) -> usize {
        match self {
            Change::Whole => 0,
            Change::Delta(image) => image.bytes().len(),
            Change::Patch(patch) => patch.bytes().len(),
        }
    }
}

#[derive(Clone)]
pub(super) struct Entry {
    pub change: Change,
    /// The whole picture after the change. A clip is rebuilt from the last one before its start.
    pub checkpoint: Option<Picture>,
    frame_size: (usize, usize),
    pub at: Instant,
    pub lasts: Duration,
    /// The size of all changes before this one.
    offset: u64,
}

impl Entry {
    /// The entry as a step with this `image`.
    pub fn step(&self, image: Arc<Image>) -> Step {
        Step { image, frame_size: self.frame_size, at: self.at, lasts: self.lasts }
    }

    fn weight(&self) -> usize {
        let checkpoint = self.checkpoint.as_ref().map_or(0, |picture| picture.bytes().len());
        size_of::<Entry>() + self.change.size() + checkpoint
    }
}

/// The newest entry's picture.
#[derive(Clone)]
pub(super) struct Present {
    pub picture: Arc<SharedPicture>,
    /// The picture as viewers have it, and as the next delta builds on it. There is none while
    /// nobody needs deltas.
    pub frame: Option<Frame>,
    /// The picture as the history has it, and as the next patch builds on it.
    pub kept: Picture,
}

impl Present {
    /// For a `picture` that viewers have as this `frame`.
    pub fn encoded(picture: Arc<SharedPicture>, frame: Frame) -> Present {
        Present { picture, kept: frame.clone().into(), frame: Some(frame) }
    }
}

/// The entries are numbered without gaps. They are all of one series, and the oldest has a
/// checkpoint.
#[derive(Default)]
pub(super) struct History {
    entries: VecDeque<Entry>,
    first_number: u64,
    present: Option<Present>,
    /// The picture of the entry before the newest.
    before: Option<Present>,
    /// The memory that the entries take, in bytes.
    weight: usize,
    /// Beyond this many bytes, the oldest part goes even if a clip could ask for it.
    max_weight: usize,
    /// The size of all changes so far, and of the deltas among them.
    next_offset: u64,
    delta_bytes: u64,
    pub rest: Rest,
}

impl History {
    pub fn keeping(max_weight: usize) -> History {
        History { max_weight, ..History::default() }
    }

    /// Adds the `change` that leads to the new `present`.
    pub fn push(&mut self, present: Present, change: Change, at: Instant, lasts: Duration) {
        let series = &present.picture.series;
        if !self.present.as_ref().is_some_and(|old| Arc::ptr_eq(&old.picture.series, series)) {
            self.forget(self.entries.len());
        }
        // A frame that took long to make may be stamped earlier than a heartbeat before it.
        let at = self.entries.back().map_or(at, |last| at.max(last.at));
        let picture = present.kept.clone();
        let frame_size = picture.size();
        let checkpoint = self.needs_checkpoint(&change, &picture, at).then_some(picture);
        let change = match change {
            Change::Patch(_) if checkpoint.is_some() => Change::Whole,
            change => change,
        };
        let entry = Entry { change, checkpoint, frame_size, at, lasts, offset: self.next_offset };

        self.next_offset += entry.change.size() as u64;
        if let Change::Delta(_) = entry.change {
            self.delta_bytes += entry.change.size() as u64;
        }
        self.weight += entry.weight();
        self.entries.push_back(entry);
        let is_repeat = |old: &Present| Arc::ptr_eq(&old.picture, &present.picture);
        self.rest.follow(&self.entries, !self.present.as_ref().is_some_and(is_repeat));
        self.before = self.present.replace(present);
        self.trim(at);
    }

    /// Somebody has come to watch, and the newest picture is now this `frame`.
    pub fn start_deltas_from(&mut self, frame: Frame) {
        let (Some(present), Some(newest)) = (&mut self.present, self.entries.back_mut()) else {
            return;
        };
        self.weight -= newest.weight();
        newest.change = Change::Whole;
        newest.checkpoint = Some(frame.clone().into());
        self.weight += newest.weight();
        *present = Present::encoded(present.picture.clone(), frame);
    }

    /// Checkpoints are spaced so that rebuilding a picture never takes much work.
    fn needs_checkpoint(&self, change: &Change, picture: &Picture, now: Instant) -> bool {
        let interval = match change {
            Change::Whole => return true,
            Change::Delta(_) => DELTAS_CHECKPOINT_INTERVAL,
            Change::Patch(_) => PATCHES_CHECKPOINT_INTERVAL,
        };
        let last = self.entries.iter().rfind(|entry| entry.checkpoint.is_some());
        last.is_none_or(|last| {
            last.frame_size != picture.size()
                || now - last.at >= interval
                || self.next_offset - last.offset >= 2 * picture.bytes().len() as u64
        })
    }

    /// Drops whole stretches, each from one checkpoint up to the next.
    fn trim(&mut self, now: Instant) {
        while let Some(next) =
            (1..self.entries.len()).find(|&i| self.entries[i].checkpoint.is_some())
            && (self.weight > self.max_weight || now - self.entries[next].at > MAX_CLIP)
        {
            self.forget(next);
        }
    }

    fn forget(&mut self, count: usize) {
        self.weight -= self.entries.drain(..count).map(|entry| entry.weight()).sum::<usize>();
        self.first_number += count as u64;
    }

    pub fn present(&self) -> Option<&Present> {
        self.present.as_ref()
    }

    /// The number that the next entry will have.
    pub fn next_number(&self) -> u64 {
        self.first_number + self.entries.len() as u64
    }

    /// What follows the step that was `seen` with this number and for this layout, if anything is
    /// ready for viewers.
    pub fn after(&self, seen: Option<(u64, &Arc<Layout>)>) -> Option<Next> {
        let Present { picture, frame: Some(_), .. } = self.present.as_ref()? else { return None };
        let newest = self.next_number() - 1;
        let as_it_is = |number, step| Next {
            number,
            step,
            picture: None,
            builds_on: None,
            has_more: number < newest,
        };
        let unchanged =
            || Some(as_it_is(newest, self.entries.back()?.step(Arc::new(Image::unchanged()))));
        let to_encode =
            |builds_on| Some(Next { picture: Some(picture.clone()), builds_on, ..unchanged()? });

        let Some((seen, layout)) = seen else { return to_encode(None) };
        if seen == newest {
            return None;
        }
        if picture.series.has_layout(layout) {
            return match self.recent(seen + 1) {
                Some(step) => Some(as_it_is(seen + 1, step)),
                None => to_encode(None),
            };
        }
        // The viewer has an older layout, for which the history's deltas are of no use.
        match self.before.as_ref().filter(|_| seen + 1 == newest) {
            Some(before) if Arc::ptr_eq(&before.picture, picture) => unchanged(),
            Some(before) => to_encode(before.frame.clone()),
            None => to_encode(None),
        }
    }

    /// The delta with this number, unless skipping to the present is the better way on.
    fn recent(&self, number: u64) -> Option<Step> {
        let index = usize::try_from(number.checked_sub(self.first_number)?).ok()?;
        let (entry, newest) = (self.entries.get(index)?, self.entries.back()?);
        let Change::Delta(image) = &entry.change else { return None };
        let is_recent = self.entries.len() - index <= MAX_LAG_STEPS
            && newest.offset - entry.offset <= MAX_LAG_BYTES;
        is_recent.then(|| entry.step(image.clone()))
    }

    /// When the next entry is expected.
    pub fn end_time(&self) -> Option<Instant> {
        self.entries.back().map(|last| last.at + last.lasts)
    }

    pub fn entries(&self) -> &VecDeque<Entry> {
        &self.entries
    }

    /// The memory that the entries take, in bytes.
    pub fn weight(&self) -> usize {
        self.weight
    }

    pub fn delta_bytes(&self) -> u64 {
        self.delta_bytes
    }
}

// Through a server, a million deltas would take eleven hours.
#[cfg(test)]
mod tests {
    use gifcast_codec::Scale;

    use super::*;
    use crate::feed::shared_picture::Series;

    #[test]
    fn after_a_million_deltas_it_holds_about_the_last_minute() {
        let frame = Frame::blank((64, 64)).unwrap();
        let series = Arc::new(Series::new(Scale::new(frame.size(), None).unwrap()));
        let picture = Arc::new(SharedPicture::new(frame.clone().into(), series));
        let present = Present::encoded(picture, frame);
        let (image, lasts) = (Arc::new(Image::unchanged()), Duration::from_millis(100));
        let (mut history, start) = (History::keeping(64 << 20), Instant::now());
        for tick in 0..1_000_000 {
            history.push(
                present.clone(),
                Change::Delta(image.clone()),
                start + lasts * tick,
                lasts,
            );
        }
        assert!((600..=660).contains(&history.entries.len()));
        // Eleven more are kept from before the picture came to rest.
        assert!(history.entries.capacity() <= 2048 && Arc::strong_count(&image) <= 661 + 11);
        assert_eq!(history.weight, history.entries.iter().map(Entry::weight).sum::<usize>());
    }
}

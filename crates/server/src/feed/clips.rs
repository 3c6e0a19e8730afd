//! Clips are made one at a time, and shared by all who ask for the same one.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use bytes::Bytes;
use tokio::sync::{Mutex, OwnedSemaphorePermit, Semaphore};
use tokio::task::spawn_blocking;

use super::Feed;
use super::clip::{Cut, Ending};
use super::history::History;

/// The clips of this many different lengths are kept.
const KEPT: usize = 4;

/// Why there is no clip.
pub(crate) enum NoClip {
    NoFrame,
    /// Other clips, which are still being sent, take all the memory that clips may have.
    Busy,
}

pub(super) struct Clips {
    made: Arc<Mutex<VecDeque<MadeClip>>>,
    /// No clip is larger than the history that it is cut from.
    max_bytes: usize,
    /// A permit for each byte that clips may take together.
    memory: Arc<Semaphore>,
}

struct MadeClip {
    /// The length, the ending and the most bytes that were asked for.
    request: (Duration, Ending, usize),
    /// The number of the first step that came too late for it.
    ends_before: u64,
    gif: Bytes,
}

/// A GIF that holds its share of the memory until its last reader is done.
struct Gif {
    bytes: Vec<u8>,
    _share: OwnedSemaphorePermit,
}

impl AsRef<[u8]> for Gif {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

impl Clips {
    pub fn new(history_bytes: usize) -> Clips {
        let memory = Arc::new(Semaphore::new(KEPT * history_bytes));
        Clips { made: Arc::default(), max_bytes: history_bytes, memory }
    }
}

impl Feed {
    /// The last `length` of the stream as a GIF, or as much of its end as fits in `max_bytes`. If
    /// not even one frame does, that is scaled down.
    pub async fn clip(
        &self,
        length: Duration,
        ending: Ending,
        max_bytes: usize,
    ) -> Result<Bytes, NoClip> {
        let max_bytes = max_bytes.min(self.clips.max_bytes);
        let request = (length, ending, max_bytes);
        self.wait_for_newest_in_history().await;
        let asked_before = {
            let mut state = self.state.lock();
            state.clip_asked_at = Some(Instant::now());
            state.history.next_number()
        };
        let mut made = self.clips.made.clone().lock_owned().await;
        if let Some(place) = made.iter().position(|clip| clip.request == request) {
            if made[place].ends_before >= asked_before {
                return Ok(made[place].gif.clone());
            }
            made.remove(place);
        }
        made.truncate(KEPT - 1);

        let (cut, ends_before) = {
            let history = &self.state.lock().history;
            let cut = Cut::of(history, length, ending, max_bytes);
            (cut.ok_or(NoClip::NoFrame)?, history.next_number())
        };
        let memory = self.clips.memory.clone();
        let encodings = self.metrics().clips.clone();
        // The worker holds the lock, because it works on even if its visitor has left.
        let make = move || {
            let bytes = encodings.time(|| cut.into_gif()).ok_or(NoClip::NoFrame)?;
            let size = u32::try_from(bytes.len()).map_err(|_| NoClip::Busy)?;
            let reserve = || memory.clone().try_acquire_many_owned(size).ok();
            let share = reserve().or_else(|| {
                made.clear();
                reserve()
            });
            let gif = Bytes::from_owner(Gif { bytes, _share: share.ok_or(NoClip::Busy)? });
            made.push_front(MadeClip { request, ends_before, gif: gif.clone() });
            Ok(gif)
        };
        spawn_blocking(make).await.unwrap_or(Err(NoClip::NoFrame))
    }

    /// A program that shows a frame and asks for a clip at once expects that frame in it.
    async fn wait_for_newest_in_history(&self) {
        let Some(newest) = self.newest_picture() else { return };
        // The next entry may be in the making already. The one after it has this frame or a later one.
        let surely_later = self.state.lock().history.next_number() + 2;
        let has_arrived = |history: &History| {
            let is_present =
                history.present().is_some_and(|now| Arc::ptr_eq(&now.picture, &newest));
            (is_present || history.next_number() >= surely_later).then_some(())
        };
        self.wait_for(&self.priority_bell, has_arrived).await;
    }
}

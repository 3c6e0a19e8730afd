//! Clips are made one at a time, and shared by all who ask for the same one.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use bytes::Bytes;
use tokio::sync::Mutex;

use super::Feed;
use super::clip::{Cut, Ending};
use super::history::History;
use crate::budget::{Account, NoRoom};
use crate::workshop::Material;

/// The clips of this many different lengths are kept.
const KEPT: usize = 4;

/// Making a clip takes its cut of the history, the images, and the file.
const COPIES_AT_WORK: usize = 3;

/// Why there is no clip.
pub(crate) enum NoClip {
    NoFrame,
    NoRoom(NoRoom),
}

pub(super) struct Clips {
    made: Arc<Mutex<VecDeque<MadeClip>>>,
    /// No clip is larger than the history that it is cut from.
    max_bytes: usize,
}

struct MadeClip {
    /// The length, the ending and the most bytes that were asked for.
    request: (Duration, Ending, usize),
    /// The number of the first step that came too late for it.
    ends_before: u64,
    gif: Bytes,
}

impl Clips {
    pub fn new(history_bytes: usize) -> Clips {
        Clips { made: Arc::default(), max_bytes: history_bytes }
    }

    /// There is a new step, so the clips are of use only to those who are waiting for one already.
    pub fn forget(&self) {
        if let Ok(mut made) = self.made.try_lock() {
            made.clear();
        }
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
        account: &Account,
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

        let material = self.material_of_clip();
        while let Some(wait) = self.workshop().wait_before(material) {
            wait.await;
        }
        let (cut, ends_before) = {
            let history = &self.state.lock().history;
            let cut = Cut::of(history, length, ending, max_bytes);
            (cut.ok_or(NoClip::NoFrame)?, history.next_number())
        };
        let encodings = self.metrics().clips.clone();
        // A kept clip counts too. It is not the visitor's fault if that is overdue.
        let keeper = account.separate();
        // The worker holds the lock, because it works on even if its visitor has left.
        let make = move || {
            let gif = Bytes::from(encodings.time(|| cut.into_gif()).ok_or(NoClip::NoFrame)?);
            let counted = keeper.counted(gif.clone()).or_else(|_| {
                made.clear();
                keeper.counted(gif)
            });
            let gif = counted.map_err(NoClip::NoRoom)?;
            made.push_front(MadeClip { request, ends_before, gif: gif.clone() });
            Ok(gif)
        };
        self.workshop().start(material, make).await.unwrap_or(Err(NoClip::NoFrame))
    }

    fn material_of_clip(&self) -> Material {
        let size = COPIES_AT_WORK * self.state.lock().history.weight();
        Material { address: Arc::as_ptr(&self.clips.made).addr(), size }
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
        self.wait_for(|| self.priority_bell.notified(), has_arrived).await;
    }
}

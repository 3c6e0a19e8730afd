//! One loop of writes for all GIF viewers who keep up.
//!
//! Waking a task for each viewer and each frame would add a third to what the kernel needs for the
//! writes, mostly in waits for memory. So a viewer who has caught up lends its socket to its
//! thread's broadcast, and sleeps. Whenever more is needed than one small write, it takes over again.

use std::collections::HashMap;
use std::sync::{Arc, Weak};
use std::thread::{self, ThreadId};

use gifcast_codec::Layout;
use parking_lot::Mutex;
use socket2::SockRef;
use tokio::net::TcpStream;
use tokio::sync::oneshot;

use super::{Feed, Step, Timeline};
use crate::budget::SMALL;

/// After this many writes, the thread's other work gets a turn.
const WRITES_IN_A_TURN: usize = 256;

/// For each thread on which a feed's broadcast runs, those who want to join it.
#[derive(Default)]
pub(super) struct Broadcasts(Mutex<HashMap<ThreadId, Vec<Member>>>);

/// How far a viewer has got.
pub(super) struct Progress {
    /// The number of the last step that it was given.
    pub seen: u64,
    pub timeline: Option<Timeline>,
}

struct Member {
    socket: Weak<TcpStream>,
    layout: Arc<Layout>,
    progress: Progress,
    /// Wakes the viewer, with the bytes that it has yet to send.
    hand_back: oneshot::Sender<(Progress, Vec<u8>)>,
}

/// What is next for all who have seen the same step with the same layout. If a round has taken
/// longer than a tick, that is several steps, and so the server catches up.
struct Batch {
    after: u64,
    layout: Arc<Layout>,
    steps: Vec<Step>,
    /// The steps' images, one after the other.
    bytes: Vec<u8>,
    /// What follows is large, needs encoding, or is the end.
    is_last: bool,
}

/// What has been written since the metrics were last told.
#[derive(Default)]
struct Sent {
    frames: usize,
    bytes: usize,
}

impl Feed {
    /// Has the next steps written to `socket` for as long as that is simple. Returns how far that
    /// went, and the bytes that the socket had no room for.
    pub(super) async fn follow_broadcast(
        self: &Arc<Self>,
        socket: Weak<TcpStream>,
        layout: &Arc<Layout>,
        progress: Progress,
    ) -> Option<(Progress, Vec<u8>)> {
        // The bell has rung for a step that is there already, so the broadcast would miss it.
        if self.has_news_for(progress.seen, layout) {
            return Some((progress, Vec::new()));
        }
        let (hand_back, handed_back) = oneshot::channel();
        let start = || {
            tokio::spawn(self.clone().broadcast());
            Vec::new()
        };
        let member = Member { socket, layout: layout.clone(), progress, hand_back };
        self.broadcasts.0.lock().entry(thread::current().id()).or_insert_with(start).push(member);
        handed_back.await.ok()
    }

    fn has_news_for(&self, seen: u64, layout: &Arc<Layout>) -> bool {
        let state = self.state.lock();
        state.closed || state.history.after(Some((seen, layout))).is_some()
    }

    /// Runs until it has no members.
    async fn broadcast(self: Arc<Self>) {
        let mut members = Vec::new();
        loop {
            let rung = self.gif_bell.listen();
            if !self.broadcasts.admit_newcomers(&mut members) {
                return;
            }
            self.write_round(&mut members).await;
            if !members.is_empty() {
                rung.await;
            }
        }
    }

    async fn write_round(&self, members: &mut Vec<Member>) {
        let (mut batches, mut scratch) = (Vec::<Batch>::new(), Vec::new());
        let mut next = 0;
        while next < members.len() {
            let mut sent = Sent::default();
            for _ in 0..WRITES_IN_A_TURN {
                let Some(member) = members.get_mut(next) else { break };
                let batch = match batches.iter().position(|batch| batch.is_for(member)) {
                    Some(index) => &batches[index],
                    None => &*batches.push_mut(self.batch_for(member)),
                };
                match member.write(batch, &mut scratch, &mut sent) {
                    Some([]) if !batch.is_last => next += 1,
                    Some(unsent) => members.swap_remove(next).leave(unsent),
                    None => _ = members.swap_remove(next),
                }
            }
            self.metrics().count_sent_frames(sent.frames);
            self.metrics().sent_bytes.inc_by(sent.bytes as u64);
            if next < members.len() {
                tokio::task::yield_now().await;
            }
        }
    }

    fn batch_for(&self, member: &Member) -> Batch {
        let (after, layout) = (member.progress.seen, member.layout.clone());
        let (mut steps, mut bytes) = (Vec::new(), Vec::new());
        let state = self.state.lock();
        let is_last = loop {
            let seen = after + steps.len() as u64;
            let Some(next) = state.history.after(Some((seen, &layout))) else { break state.closed };
            let image = next.step.image.bytes();
            if next.picture.is_some() || bytes.len() + image.len() > SMALL {
                break true;
            }
            bytes.extend_from_slice(image);
            steps.push(next.step);
        };
        Batch { after, layout, steps, bytes, is_last }
    }
}

impl Broadcasts {
    /// Returns false, and counts this thread's broadcast as over, if it has no `members` even then.
    fn admit_newcomers(&self, members: &mut Vec<Member>) -> bool {
        let (mut newcomers, here) = (self.0.lock(), thread::current().id());
        members.extend(newcomers.get_mut(&here).map(std::mem::take).unwrap_or_default());
        if members.is_empty() {
            newcomers.remove(&here);
        }
        !members.is_empty()
    }
}

impl Batch {
    fn is_for(&self, member: &Member) -> bool {
        self.after == member.progress.seen && Arc::ptr_eq(&self.layout, &member.layout)
    }
}

impl Member {
    /// Returns what the socket didn't take, or `None` if the viewer is gone.
    fn write<'a>(
        &mut self,
        batch: &'a Batch,
        scratch: &'a mut Vec<u8>,
        sent: &mut Sent,
    ) -> Option<&'a [u8]> {
        let socket = self.socket.upgrade()?;
        if batch.steps.is_empty() {
            return Some(&[]);
        }
        let bytes = match &mut self.progress.timeline {
            Some(timeline) => {
                scratch.clear();
                for step in &batch.steps {
                    let rest = timeline.place(step, scratch);
                    scratch.extend_from_slice(rest);
                }
                scratch
            }
            None => &batch.bytes,
        };
        // This goes past Tokio's notes on the socket, which would be another wait for memory.
        // After an error, the viewer's own write finds out what is wrong.
        let count = SockRef::from(&*socket).send(bytes).unwrap_or(0);
        self.progress.seen += batch.steps.len() as u64;
        sent.frames += batch.steps.len();
        sent.bytes += count;
        Some(&bytes[count..])
    }

    fn leave(self, unsent: &[u8]) {
        let _ = self.hand_back.send((self.progress, unsent.to_vec()));
    }
}

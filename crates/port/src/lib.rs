//! What passes between sources of frames and their viewers. There is no I/O here, so that either
//! side can be built and tested without the other.
//!
//! A source shows [`Moment`]s on a [`Port`], and takes the viewers' keys from it.

mod about;
mod appearance;
mod condition;
mod fps;
mod gestures;
mod guide;
mod key_queue;
mod moment;
mod moves;
mod picture;
mod status;

use std::task::Waker;

pub use about::{About, Seats};
pub use appearance::{Appearance, PointerShape};
pub use condition::{Condition, Phase};
pub use fps::{Fps, FpsError};
pub use gestures::{Gestures, Swipe};
pub use gifcast_kit::{Event, Senses};
pub use guide::Guide;
pub use key_queue::{KeyQueue, TooManyKeys};
pub use moment::{Facts, Moment};
pub use moves::thin_out_moves;
pub use picture::Picture;
pub use status::Status;

/// A screen, as its source sees it. No call ever waits for a viewer.
pub trait Port: Send {
    /// Shows `moment` to all who watch.
    fn show(&self, moment: Moment);

    /// Tells them how the source is doing.
    fn report(&self, condition: Condition);

    /// Tells the players what their buttons and seats mean from now on.
    fn guide(&self, guide: Guide);

    /// What they have done since the last call, oldest first. The pointer may lie beyond the
    /// frame's right or lower edge, because frames can change their size.
    fn take_events(&self) -> Vec<Event>;

    /// Has `waker` woken whenever there is an event to take.
    fn wake_on_events(&self, _waker: Waker) {}

    /// Tells them what a window shows besides its pixels.
    fn dress(&self, _appearance: Appearance) {}

    /// Would anybody see a new frame? A source may ask before it spends work on one. After a no, it
    /// must keep asking, because whoever comes then waits for that frame.
    fn wants_frame(&self) -> bool {
        true
    }

    /// Ends that wait without a frame, because the newest one is still the present.
    fn confirm_frame(&self) {}
}

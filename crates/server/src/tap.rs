//! An origin's encoded frames, for a [`Mirror`](crate::Mirror) on another machine.

use std::sync::Arc;
use std::time::{Duration, Instant};

use gifcast_codec::{Image, Layout};
use gifcast_port::Status;

use crate::feed::Next;
use crate::hosted_screen::HostedScreen;

/// One step of a picture, with all that a [`Mirror`](crate::Mirror) needs to serve it.
#[derive(Clone, Debug)]
pub struct Update {
    /// Steps are numbered without gaps.
    pub number: u64,
    /// A keyframe has its layout here. Any other image builds on the step before.
    pub layout: Option<Arc<Layout>>,
    /// The encoded image.
    pub image: Arc<Image>,
    /// The size of the frame that the image was made from.
    pub frame_size: (usize, usize),
    /// When it happened, counted from the start of the [`Tap`].
    pub at: Duration,
    /// How long until the next step is expected.
    pub lasts: Duration,
    /// The origin's status.
    pub status: Status,
}

/// Follows a screen as a viewer does, but is not counted among the viewers. It
/// must be used within a Tokio runtime.
pub struct Tap {
    screen: Arc<HostedScreen>,
    start: Instant,
    seen: Option<(u64, Arc<Layout>)>,
}

impl Tap {
    pub(crate) fn new(screen: Arc<HostedScreen>) -> Tap {
        screen.feed.encode_for_edges();
        Tap { screen, start: Instant::now(), seen: None }
    }

    /// A keyframe of the present, from which [`next`](Tap::next) goes on.
    pub async fn keyframe(&mut self) -> Option<Update> {
        self.seen = None;
        self.next().await
    }

    /// Waits for the next delta, or gives a keyframe if that is too far back. `None` once the
    /// server has stopped. Cancelling this loses nothing.
    pub async fn next(&mut self) -> Option<Update> {
        let feed = &self.screen.feed;
        let seen = self.seen.as_ref().map(|(number, layout)| (*number, layout));
        let Next { number, step, picture, .. } = feed.after_with_priority(seen).await?;
        let (image, layout) = match picture {
            Some(picture) => {
                let keyframe = picture.keyframe(feed.workshop()).await?;
                (keyframe, Some(picture.layout().clone()))
            }
            None => (step.image, None),
        };
        let old_layout = self.seen.take().map(|(_, layout)| layout);
        self.seen = Some((number, layout.clone().or(old_layout)?));
        Some(Update {
            number,
            layout,
            image,
            frame_size: step.frame_size,
            at: step.at - self.start,
            lasts: step.lasts,
            status: self.screen.status(),
        })
    }
}

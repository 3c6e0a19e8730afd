use std::sync::{Arc, OnceLock};

use bytes::Bytes;
use futures_util::future::{BoxFuture, FutureExt, Shared};
use gifcast_codec::{Frame, Image, Layout};
use gifcast_source::Moment;
use parking_lot::Mutex;
use tokio::task::spawn_blocking;

use crate::metrics::{Encodings, Metrics};

/// Work on another thread, which any number may wait for, and any of them may leave. It gives
/// `None` while the server shuts down.
type Job<T> = Shared<BoxFuture<'static, Option<T>>>;

/// A frame, and its encodings. Each is made once, when the first viewer needs it.
pub(crate) struct Picture {
    pub frame: Frame,
    pub layout: Arc<Layout>,
    /// A viewer keeps the layout that it joined with, so after a restart there are several.
    images: Mutex<Vec<Encoding>>,
    png: OnceLock<Job<Bytes>>,
}

struct Encoding {
    layout: Arc<Layout>,
    is_delta: bool,
    job: Job<Arc<Image>>,
}

impl Picture {
    pub fn of(moment: &Moment) -> Picture {
        Picture {
            frame: moment.frame.clone(),
            layout: moment.layout.clone(),
            images: Mutex::default(),
            png: OnceLock::new(),
        }
    }

    pub fn is_of(&self, moment: &Moment) -> bool {
        self.has_layout(&moment.layout) && self.frame == moment.frame
    }

    pub fn has_layout(&self, layout: &Arc<Layout>) -> bool {
        Arc::ptr_eq(&self.layout, layout)
    }

    /// All of the picture, for its own layout.
    pub fn keyframe(&self, metrics: &Metrics) -> Job<Arc<Image>> {
        self.image(&self.layout, None, metrics)
    }

    /// The picture for any `layout`: as a delta from the frame `before` it, or else whole.
    pub fn image(
        &self,
        layout: &Arc<Layout>,
        before: Option<Frame>,
        metrics: &Metrics,
    ) -> Job<Arc<Image>> {
        let (mut images, is_delta) = (self.images.lock(), before.is_some());
        let fits =
            |known: &&Encoding| Arc::ptr_eq(&known.layout, layout) && known.is_delta == is_delta;
        if let Some(known) = images.iter().find(fits) {
            return known.job.clone();
        }
        let (encoder, frame) = (layout.clone(), self.frame.clone());
        let job = match before {
            Some(before) => {
                start(&metrics.deltas, move || Some(encoder.delta(&before, &frame).into()))
            }
            None => start(&metrics.keyframes, move || Some(encoder.keyframe(&frame).into())),
        };
        images.push_mut(Encoding { layout: layout.clone(), is_delta, job }).job.clone()
    }

    pub fn png(&self, metrics: &Metrics) -> Job<Bytes> {
        let (layout, frame) = (self.layout.clone(), self.frame.clone());
        let encode = move || layout.png(&frame).ok().map(Bytes::from);
        self.png.get_or_init(|| start(&metrics.stills, encode)).clone()
    }
}

fn start<T: Clone + Send + 'static>(
    kind: &Encodings,
    encode: impl FnOnce() -> Option<T> + Send + 'static,
) -> Job<T> {
    let kind = kind.clone();
    spawn_blocking(move || kind.time(encode)).map(|done| done.ok()?).boxed().shared()
}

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
    /// A viewer keeps the layout that it joined with, so after a change of size there are several.
    keyframes: Mutex<Vec<Keyframe>>,
    png: OnceLock<Job<Bytes>>,
}

struct Keyframe {
    layout: Arc<Layout>,
    job: Job<Arc<Image>>,
}

impl Picture {
    pub fn of(moment: &Moment) -> Picture {
        Picture {
            frame: moment.frame.clone(),
            layout: moment.layout.clone(),
            keyframes: Mutex::default(),
            png: OnceLock::new(),
        }
    }

    pub fn is_of(&self, moment: &Moment) -> bool {
        self.has_layout(&moment.layout) && self.frame == moment.frame
    }

    pub fn has_layout(&self, layout: &Arc<Layout>) -> bool {
        Arc::ptr_eq(&self.layout, layout)
    }

    pub fn keyframe(&self, layout: &Arc<Layout>, metrics: &Metrics) -> Job<Arc<Image>> {
        let mut keyframes = self.keyframes.lock();
        if let Some(known) = keyframes.iter().find(|known| Arc::ptr_eq(&known.layout, layout)) {
            return known.job.clone();
        }
        let (encoder, frame) = (layout.clone(), self.frame.clone());
        let job = start(&metrics.keyframes, move || Some(Arc::new(encoder.keyframe(&frame))));
        keyframes.push_mut(Keyframe { layout: layout.clone(), job }).job.clone()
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

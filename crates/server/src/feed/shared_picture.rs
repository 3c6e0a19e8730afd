use std::sync::{Arc, LazyLock, OnceLock};

use bytes::Bytes;
use futures_util::future::{BoxFuture, FutureExt, Shared};
use gifcast_codec::{Frame, Image, Indexer, Layout, Scale};
use gifcast_port::Picture;
use parking_lot::Mutex;
use tokio::task::spawn_blocking;

use crate::metrics::{EncodingTimes, Metrics};

/// Work on another thread. Any number of viewers can wait for it, and it goes on if they leave.
/// It gives `None` while the server shuts down.
type Job<T> = Shared<BoxFuture<'static, Option<T>>>;

/// What successive pictures of one scale have in common. The palette and the layout are worked
/// out when first asked for. That may take long, so it must not happen on the thread for sockets.
pub(crate) struct Series {
    pub scale: Scale,
    /// Only true colour needs it.
    indexer: LazyLock<Mutex<Indexer>>,
    layout: OnceLock<Arc<Layout>>,
}

impl Series {
    pub fn new(scale: Scale) -> Series {
        Series { scale, indexer: LazyLock::default(), layout: OnceLock::new() }
    }

    /// For pictures that another machine has encoded.
    pub fn with_layout(layout: Arc<Layout>) -> Series {
        Series { layout: OnceLock::from(layout.clone()), ..Series::new(layout.scale()) }
    }

    pub fn has_layout(&self, layout: &Arc<Layout>) -> bool {
        self.layout.get().is_some_and(|own| Arc::ptr_eq(own, layout))
    }

    pub fn frame_of(&self, picture: &Picture) -> Frame {
        match picture {
            Picture::Indexed(frame) => frame.clone(),
            _ => picture.indexed(&mut self.indexer.lock()),
        }
    }

    /// The first `picture` that is asked about decides on the colours.
    pub fn layout_for(&self, picture: &Picture) -> &Arc<Layout> {
        self.layout.get_or_init(|| Arc::new(Layout::for_frame(self.scale, &self.frame_of(picture))))
    }
}

/// A picture, and its encodings. Each is made once, when the first viewer needs it.
pub(crate) struct SharedPicture {
    pub picture: Picture,
    pub series: Arc<Series>,
    keyframe: OnceLock<Job<Arc<Image>>>,
    png: OnceLock<Job<Bytes>>,
    /// A viewer keeps the layout that it joined with, so after a restart there are others too.
    for_old_layouts: Mutex<Vec<Encoding>>,
}

struct Encoding {
    layout: Arc<Layout>,
    is_delta: bool,
    job: Job<Arc<Image>>,
}

impl SharedPicture {
    pub fn new(picture: Picture, series: Arc<Series>) -> SharedPicture {
        let (keyframe, png, for_old_layouts) = Default::default();
        SharedPicture { picture, series, keyframe, png, for_old_layouts }
    }

    /// The picture with a palette. After this, its layout is there without waiting.
    pub fn ready_frame(&self) -> Frame {
        self.layout();
        self.series.frame_of(&self.picture)
    }

    pub fn layout(&self) -> &Arc<Layout> {
        self.series.layout_for(&self.picture)
    }

    /// All of the picture, for its own layout.
    pub fn keyframe(&self, metrics: &Metrics) -> Job<Arc<Image>> {
        let encode = |layout: &Layout, frame: &Frame| Some(layout.keyframe(frame).into());
        self.keyframe.get_or_init(|| self.start(&metrics.keyframes, encode)).clone()
    }

    pub fn png(&self, metrics: &Metrics) -> Job<Bytes> {
        let encode = |layout: &Layout, frame: &Frame| layout.png(frame).ok().map(Bytes::from);
        self.png.get_or_init(|| self.start(&metrics.stills, encode)).clone()
    }

    /// The picture for any `layout`: as a delta from the frame `before` it, or else whole.
    pub fn image(
        &self,
        layout: &Arc<Layout>,
        before: Option<Frame>,
        metrics: &Metrics,
    ) -> Job<Arc<Image>> {
        if self.series.has_layout(layout) {
            return self.keyframe(metrics);
        }
        let mut known = self.for_old_layouts.lock();
        let is_delta = before.is_some();
        let fits = |old: &&Encoding| Arc::ptr_eq(&old.layout, layout) && old.is_delta == is_delta;
        if let Some(encoding) = known.iter().find(fits) {
            return encoding.job.clone();
        }
        let old_layout = layout.clone();
        let times = if is_delta { &metrics.deltas } else { &metrics.keyframes };
        let job = self.start(times, move |_, frame| match before {
            Some(before) => Some(old_layout.delta(&before, frame).into()),
            None => Some(old_layout.keyframe(frame).into()),
        });
        known.push_mut(Encoding { layout: layout.clone(), is_delta, job }).job.clone()
    }

    fn start<T: Clone + Send + 'static>(
        &self,
        times: &EncodingTimes,
        encode: impl FnOnce(&Layout, &Frame) -> Option<T> + Send + 'static,
    ) -> Job<T> {
        let (times, series, picture) = (times.clone(), self.series.clone(), self.picture.clone());
        let work =
            move || times.time(|| encode(series.layout_for(&picture), &series.frame_of(&picture)));
        spawn_blocking(work).map(|done| done.ok()?).boxed().shared()
    }
}

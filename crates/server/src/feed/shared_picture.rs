//! A picture with its encodings, each of which is made once for all viewers.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock, OnceLock};

use bytes::Bytes;
use futures_util::future::{BoxFuture, FutureExt, Shared};
use gifcast_codec::{Frame, Image, Indexer, Jpeg, Layout, Piece, Quality, Scale};
use gifcast_port::Picture;
use parking_lot::Mutex;

use crate::metrics::{EncodingTimes, Metrics};
use crate::record;
use crate::workshop::{Material, Workshop};

/// Work on another thread. Any number of viewers can wait for it, and it goes on if they leave.
/// It gives `None` while the server shuts down.
type Job<T> = Shared<BoxFuture<'static, Option<T>>>;

/// A photograph is sharpened in bands of about this many pixels, so that on a slow link a newer
/// frame never has to wait for all of it.
const BAND_PIXELS: usize = 24_000;

/// Whoever asks for a still can choose among hundreds of zooms. Only this many are kept.
const KEPT_ZOOMS: usize = 2;

/// Viewers may have joined with any number of layouts. Images are kept for this many.
const KEPT_OLD_LAYOUTS: usize = 8;

/// A picture in true colour, a copy with a palette, and a file of noise take about this much.
const WORKING_BYTES_A_PIXEL: usize = 8;

/// What successive pictures of one scale have in common. The palette and the layout are worked
/// out when first asked for. That may take long, so it must not happen on the thread for sockets.
pub(crate) struct Series {
    pub scale: Scale,
    /// Only true colour needs it.
    indexer: LazyLock<Mutex<Indexer>>,
    layout: OnceLock<Arc<Layout>>,
    /// What the last picture that was looked at turned out to be.
    shows_photographs: AtomicBool,
}

impl Series {
    pub fn new(scale: Scale) -> Series {
        let (indexer, layout, shows_photographs) = Default::default();
        Series { scale, indexer, layout, shows_photographs }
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

/// A way to send a picture, other than in a GIF.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    /// A PNG file at this zoom.
    Png(usize),
    /// A JPEG file at the screen's zoom, or as it came.
    JpegFile,
    /// A record with all of it, without loss.
    Exact,
    /// A record with the [band](SharedPicture::bands) of this number, without loss.
    Band(usize),
    /// A record with a JPEG.
    Photograph,
    /// The same in fewer bytes, for a slow link.
    LightPhotograph,
}

impl Form {
    fn is_png(self) -> bool {
        matches!(self, Form::Png(_))
    }
}

/// A picture, and its encodings. Each is made when the first viewer needs it.
pub(crate) struct SharedPicture {
    pub picture: Picture,
    pub series: Arc<Series>,
    is_photograph: OnceLock<bool>,
    photograph: OnceLock<Option<Jpeg>>,
    keyframe: OnceLock<Job<Arc<Image>>>,
    /// A viewer keeps the layout that it joined with, so after a restart there are others too.
    for_old_layouts: Mutex<Vec<Encoding>>,
    forms: Mutex<Vec<(Form, Job<Bytes>)>>,
}

struct Encoding {
    layout: Arc<Layout>,
    is_delta: bool,
    job: Job<Arc<Image>>,
}

impl SharedPicture {
    pub fn new(picture: Picture, series: Arc<Series>) -> SharedPicture {
        let (is_photograph, photograph, keyframe, for_old_layouts, forms) = Default::default();
        SharedPicture {
            picture,
            series,
            is_photograph,
            photograph,
            keyframe,
            for_old_layouts,
            forms,
        }
    }

    /// The picture with a palette. After this, its layout is there without waiting.
    pub fn ready_frame(&self) -> Frame {
        self.layout();
        self.series.frame_of(&self.picture)
    }

    pub fn layout(&self) -> &Arc<Layout> {
        self.series.layout_for(&self.picture)
    }

    pub fn is_photograph(&self) -> bool {
        *self.is_photograph.get_or_init(|| match &self.picture {
            Picture::Indexed(_) => false,
            Picture::Jpeg { .. } => true,
            Picture::TrueColor { raster, .. } => {
                let last = &self.series.shows_photographs;
                let is_photograph = raster.is_photograph(last.load(Ordering::Relaxed));
                last.store(is_photograph, Ordering::Relaxed);
                is_photograph
            }
        })
    }

    /// The picture as a JPEG without zoom. This may take long.
    pub fn photograph(&self, times: &EncodingTimes) -> Option<Jpeg> {
        let encode = || match &self.picture {
            Picture::Jpeg { jpeg, .. } => Some(jpeg.clone()),
            other => times.time(|| Jpeg::encode(&other.to_raster(), Quality::Photograph)),
        };
        self.photograph.get_or_init(encode).clone()
    }

    /// In how many bands it is sharpened. A picture that came as a JPEG is exact as that.
    pub fn bands(&self) -> usize {
        match self.picture {
            Picture::Jpeg { .. } => 1,
            _ => self.picture.size().1.div_ceil(self.rows_in_a_band()),
        }
    }

    fn rows_in_a_band(&self) -> usize {
        BAND_PIXELS.div_ceil(self.picture.size().0)
    }

    pub fn material(self: &Arc<Self>) -> Material {
        let scale = self.series.scale;
        let (width, height) = scale.frame_size();
        let size = WORKING_BYTES_A_PIXEL * width * height * scale.zoom().pow(2);
        Material { address: Arc::as_ptr(self).addr(), size }
    }

    pub fn in_form(self: &Arc<Self>, form: Form, workshop: &Arc<Workshop>) -> Job<Bytes> {
        let mut forms = self.forms.lock();
        if let Some((_, job)) = forms.iter().find(|(known, _)| *known == form) {
            return job.clone();
        }
        if form.is_png() && forms.iter().filter(|(known, _)| known.is_png()).count() == KEPT_ZOOMS {
            // This removes the oldest.
            forms.extract_if(.., |(known, _)| known.is_png()).next();
        }
        let metrics = workshop.metrics.clone();
        let job = self.start(workshop, move |shared| shared.encode(form, &metrics));
        forms.push((form, job.clone()));
        job
    }

    fn encode(&self, form: Form, metrics: &Metrics) -> Option<Bytes> {
        let picture = &self.picture;
        let exact = |piece: Piece| record::piece(picture.size(), &piece);
        match (form, picture) {
            (Form::Png(zoom), _) => metrics.stills.time(|| self.png(zoom)),
            (Form::JpegFile, _) => self.jpeg_file(&metrics.jpegs).map(Bytes::from_owner),
            (Form::Photograph, _) | (Form::Exact | Form::Band(_), Picture::Jpeg { .. }) => {
                Some(record::jpeg(&self.photograph(&metrics.jpegs)?))
            }
            (Form::LightPhotograph, _) => {
                let light = || Jpeg::encode(&picture.to_raster(), Quality::Light);
                Some(record::jpeg(&metrics.jpegs.time(light)?))
            }
            (Form::Exact | Form::Band(_), Picture::Indexed(frame)) => {
                Some(exact(metrics.pieces.time(|| Piece::of_frame(None, frame))))
            }
            (Form::Exact, Picture::TrueColor { raster, .. }) => {
                metrics.pieces.time(|| Piece::of_raster(None, raster)).ok().map(exact)
            }
            (Form::Band(number), Picture::TrueColor { raster, .. }) => {
                let rows = number * self.rows_in_a_band()..(number + 1) * self.rows_in_a_band();
                metrics.pieces.time(|| Piece::of_rows(raster, rows)).ok().map(exact)
            }
        }
    }

    fn png(&self, zoom: usize) -> Option<Bytes> {
        // A notice has finer pixels than the frames, so its size is not the one to go by.
        let (width, height) = self.series.scale.frame_size();
        let file = match &self.picture {
            Picture::Indexed(frame) => frame.png((width * zoom, height * zoom)),
            other => other.to_raster().png(zoom),
        };
        file.ok().map(Bytes::from)
    }

    fn jpeg_file(&self, times: &EncodingTimes) -> Option<Jpeg> {
        let zoom = self.series.scale.zoom();
        let raster = match &self.picture {
            Picture::Indexed(frame) => self.layout().zoomed(frame).to_raster(),
            Picture::TrueColor { raster, .. } if zoom > 1 || !self.is_photograph() => {
                raster.zoomed(zoom)
            }
            _ => return self.photograph(times),
        };
        let quality = if self.is_photograph() { Quality::Photograph } else { Quality::Drawing };
        times.time(|| Jpeg::encode(&raster, quality))
    }

    /// All of the picture, for its own layout.
    pub fn keyframe(self: &Arc<Self>, workshop: &Arc<Workshop>) -> Job<Arc<Image>> {
        let start = || self.start_image(workshop, &workshop.metrics.keyframes, Layout::keyframe);
        self.keyframe.get_or_init(start).clone()
    }

    /// The picture for any `layout`: as a delta from the frame `before` it, or else whole.
    pub fn image(
        self: &Arc<Self>,
        layout: &Arc<Layout>,
        before: Option<Frame>,
        workshop: &Arc<Workshop>,
    ) -> Job<Arc<Image>> {
        if self.series.has_layout(layout) {
            return self.keyframe(workshop);
        }
        let mut known = self.for_old_layouts.lock();
        let is_delta = before.is_some();
        let fits = |old: &&Encoding| Arc::ptr_eq(&old.layout, layout) && old.is_delta == is_delta;
        if let Some(encoding) = known.iter().find(fits) {
            return encoding.job.clone();
        }
        let old_layout = layout.clone();
        let metrics = &workshop.metrics;
        let times = if is_delta { &metrics.deltas } else { &metrics.keyframes };
        let job = self.start_image(workshop, times, move |_, frame| match before {
            Some(before) => old_layout.delta(&before, frame),
            None => old_layout.keyframe(frame),
        });
        if known.len() == KEPT_OLD_LAYOUTS {
            known.remove(0);
        }
        known.push_mut(Encoding { layout: layout.clone(), is_delta, job }).job.clone()
    }

    fn start_image(
        self: &Arc<Self>,
        workshop: &Arc<Workshop>,
        times: &EncodingTimes,
        encode: impl FnOnce(&Layout, &Frame) -> Image + Send + 'static,
    ) -> Job<Arc<Image>> {
        let times = times.clone();
        self.start(workshop, move |shared| {
            Some(times.time(|| encode(shared.layout(), &shared.ready_frame())).into())
        })
    }

    fn start<T: Clone + Send + 'static>(
        self: &Arc<Self>,
        workshop: &Arc<Workshop>,
        work: impl FnOnce(&SharedPicture) -> Option<T> + Send + 'static,
    ) -> Job<T> {
        let shared = self.clone();
        let done = workshop.start(self.material(), move || work(&shared));
        done.map(|done| done.ok()?).boxed().shared()
    }
}

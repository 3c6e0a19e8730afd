//! What a server counts, for `/metrics`. In an arcade, all rooms count together.

use std::cell::OnceCell;
use std::time::Instant;

use prometheus_client::encoding::prometheus_text;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::{Metric, Registry};

thread_local! {
    /// On a thread that serves viewers, the frames that it has sent.
    static FRAMES_OF_THREAD: OnceCell<Counter> = const { OnceCell::new() };
}

pub(crate) struct Metrics {
    registry: Registry,
    pub viewers: Gauge,
    pub refused_viewers: Counter,
    pub viewer_memory: Gauge,
    pub max_viewer_memory: Gauge,
    pub refused_for_memory: Counter,
    pub cut_off: Counter,
    pub rooms: Gauge,
    pub frames: Counter,
    pub late_ticks: Counter,
    sent_frames: Counter,
    frames_by_thread: Family<[(&'static str, usize); 1], Counter>,
    pub sent_bytes: Counter,
    pub skips: Counter,
    pub deltas: EncodingTimes,
    pub keyframes: EncodingTimes,
    pub stills: EncodingTimes,
    pub pieces: EncodingTimes,
    pub jpegs: EncodingTimes,
    pub clips: EncodingTimes,
}

/// How many of one kind were encoded, and how long that took.
#[derive(Clone)]
pub(crate) struct EncodingTimes(Histogram);

impl EncodingTimes {
    pub fn time<T>(&self, encode: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let encoded = encode();
        self.0.observe(start.elapsed().as_secs_f64());
        encoded
    }
}

impl Metrics {
    pub fn new(max_viewers: u32) -> Metrics {
        fn add<M: Metric + Clone + Default>(registry: &mut Registry, name: &str, help: &str) -> M {
            let metric = M::default();
            registry.register(name, help, metric.clone());
            metric
        }
        let mut registry = Registry::with_prefix("gifcast");
        let all = &mut registry;
        add::<Gauge>(all, "max_viewers", "The most open streams").set(max_viewers.into());

        let from_16_microseconds_to_a_second = || Histogram::new(exponential_buckets(16e-6, 4., 9));
        let encodings = Family::<_, _>::new_with_constructor(from_16_microseconds_to_a_second);
        all.register("encode_seconds", "Time spent on encoding", encodings.clone());
        let of_kind = |kind| EncodingTimes(encodings.get_or_create_owned(&[("kind", kind)]));
        Metrics {
            viewers: add(all, "viewers", "Open streams"),
            refused_viewers: add(all, "refused_viewers", "Streams refused by a full server"),
            viewer_memory: add(all, "viewer_memory_bytes", "Memory that is held for viewers"),
            max_viewer_memory: add(all, "max_viewer_memory_bytes", "The most of that memory"),
            refused_for_memory: add(all, "refused_for_memory", "What found that memory in use"),
            cut_off: add(all, "cut_off", "Connections that kept memory which others needed"),
            rooms: add(all, "rooms", "Pictures that are served"),
            frames: add(all, "frames", "Frames from the source"),
            late_ticks: add(all, "late_ticks", "Ticks that began more than half a tick late"),
            sent_frames: add(all, "sent_frames", "Frames written to streams"),
            frames_by_thread: add(all, "thread_frames", "The same for each serving thread"),
            sent_bytes: add(all, "sent_bytes", "Bytes of frames written to streams"),
            skips: add(all, "skips", "Jumps to the present by viewers who were behind"),
            deltas: of_kind("delta"),
            keyframes: of_kind("keyframe"),
            stills: of_kind("still"),
            pieces: of_kind("piece"),
            jpegs: of_kind("jpeg"),
            clips: of_kind("clip"),
            registry,
        }
    }

    /// From now on, the frames that this thread sends also count under its `number`.
    pub fn note_serving_thread(&self, number: usize) {
        let frames = self.frames_by_thread.get_or_create_owned(&[("thread", number)]);
        let _ = FRAMES_OF_THREAD.with(|own| own.set(frames));
    }

    pub fn count_sent_frames(&self, count: usize) {
        self.sent_frames.inc_by(count as u64);
        FRAMES_OF_THREAD.with(|own| own.get().map(|frames| frames.inc_by(count as u64)));
    }

    /// The content type and the text.
    pub fn report(&self) -> Result<(&'static str, String), std::fmt::Error> {
        let mut text = String::new();
        prometheus_text::encode(&mut text, &self.registry)?;
        Ok((prometheus_text::CONTENT_TYPE, text))
    }
}

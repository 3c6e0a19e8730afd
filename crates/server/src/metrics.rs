//! What a server counts, for `/metrics`. In an arcade, all rooms count together.

use std::time::Instant;

use prometheus_client::encoding::prometheus_text;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::{Metric, Registry};

pub(crate) struct Metrics {
    registry: Registry,
    pub viewers: Gauge,
    pub refused_viewers: Counter,
    pub rooms: Gauge,
    pub frames: Counter,
    pub late_ticks: Counter,
    pub sent_frames: Counter,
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
            rooms: add(all, "rooms", "Pictures that are served"),
            frames: add(all, "frames", "Frames from the source"),
            late_ticks: add(all, "late_ticks", "Ticks that began more than half a tick late"),
            sent_frames: add(all, "sent_frames", "Frames written to streams"),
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

    /// The content type and the text.
    pub fn report(&self) -> Result<(&'static str, String), std::fmt::Error> {
        let mut text = String::new();
        prometheus_text::encode(&mut text, &self.registry)?;
        Ok((prometheus_text::CONTENT_TYPE, text))
    }
}

use gifcast_kit::{Control, Fact, Facts, Seats};
use serde::{Serialize, Serializer};

use crate::{Fps, Moment};

/// What is being shown: the things about it that never change.
#[derive(Clone, Debug, Default)]
pub struct About {
    /// Its name in the status.
    pub name: String,
    /// Its name in a heading.
    pub title: String,
    /// Its keys. Without any, it can only be watched.
    pub controls: &'static [Control],
    /// How many can play it.
    pub seats: Seats,
    /// The seed of its random numbers.
    pub seed: u64,
    /// Its tick rate, unless frames show as they come.
    pub fps: Option<Fps>,
}

/// The status, ready to be written as JSON. Before the first frame, its numbers are 0.
#[derive(Debug, Serialize)]
pub struct Status<'a> {
    name: &'a str,
    tick: u64,
    seed: u64,
    fps: Option<f64>,
    width: usize,
    height: usize,
    zoom: usize,
    viewers: usize,
    state: State<'a>,
}

impl Status<'_> {
    /// The status at the `newest` moment.
    pub fn new<'a>(about: &'a About, newest: Option<&'a Moment>, viewers: usize) -> Status<'a> {
        const NO_FACTS: &Facts = &Facts::new();
        let (width, height) = newest.map_or((0, 0), |moment| moment.layout.frame_size());
        Status {
            name: &about.name,
            tick: newest.map_or(0, |moment| moment.tick),
            seed: about.seed,
            fps: about.fps.map(Fps::get),
            width,
            height,
            zoom: newest.map_or(0, |moment| moment.layout.zoom()),
            viewers,
            state: State(newest.map_or(NO_FACTS, |moment| &moment.facts)),
        }
    }
}

/// The kit leaves serde out to build quickly, so facts get their JSON form here.
#[derive(Debug)]
struct State<'a>(&'a Facts);

struct Value<'a>(&'a Fact);

impl Serialize for State<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, fact)| (name, Value(fact))))
    }
}

impl Serialize for Value<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Fact::Nothing => serializer.serialize_none(),
            Fact::Flag(flag) => serializer.serialize_bool(*flag),
            Fact::Number(number) => serializer.serialize_i64(*number),
            Fact::Text(text) => serializer.serialize_str(text),
            Fact::List(items) => serializer.collect_seq(items.iter().map(Value)),
        }
    }
}

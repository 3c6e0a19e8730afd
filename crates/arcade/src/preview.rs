//! The short animations in the lobby. They must end, because a browser opens only six streams to a
//! host, and the lobby would otherwise leave none for a game in another tab.

use std::collections::BTreeMap;

use bytes::Bytes;
use gifcast_codec::{Indexer, Layout, Movie, TRAILER};
use gifcast_games::Entry;
use gifcast_port::Picture;

/// The demo plays unseen for this many seconds, and is then filmed for this many.
const SKIPPED_SECONDS: f64 = 9.0;
const FILMED_SECONDS: f64 = 6.0;
const SEED: u64 = 5;

pub fn film(entry: &Entry) -> Option<Bytes> {
    let options = entry.options_from_web(BTreeMap::new()).ok()?;
    let mut game = entry.start(&options, SEED).ok()?;
    let fps = game.about.fps?;
    let [skipped, filmed] =
        [SKIPPED_SECONDS, FILMED_SECONDS].map(|seconds| (seconds * fps.get()) as u64);
    let mut indexer = Indexer::default();
    let mut next_frame = |ticks: u64| {
        for _ in 0..ticks {
            let events = game.demo_events();
            game.tick(&events);
        }
        Some(Picture::of(game.draw()).ok()?.indexed(&mut indexer))
    };
    let first = next_frame(skipped)?;
    let layout = Layout::new(&first, Some(1)).ok()?;
    let mut gif = layout.looping_header();
    let mut movie = Movie::new(layout, first).joining_equal_frames(true);
    for tick in 1..filmed {
        movie.push(next_frame(1)?, fps.time_of(tick), &mut gif);
    }
    movie.finish(fps.time_of(filmed), &mut gif);
    gif.push(TRAILER);
    Some(gif.into())
}

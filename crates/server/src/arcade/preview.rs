//! The short animations in the lobby. They must end, because a browser opens only six streams to a
//! host, and the lobby would otherwise leave none for a game in another tab.

use std::collections::BTreeMap;

use bytes::Bytes;
use gifcast_codec::{Layout, Movie, TRAILER};
use gifcast_kit::KeyEvent;
use gifcast_source::frame_of;

use super::Offer;

/// The demo plays unseen for this many seconds, and is then filmed for this many.
const SKIPPED: f64 = 9.0;
const FILMED: f64 = 6.0;
const SEED: u64 = 5;

pub fn film(offer: &Offer) -> Option<Bytes> {
    let (mut table, fps) = ((offer.start)(BTreeMap::new(), SEED).ok()?, offer.about.fps?);
    let [skipped, filmed] = [SKIPPED, FILMED].map(|seconds| (seconds * fps.get()) as u64);
    let mut next_frame = |ticks: u64| {
        for _ in 0..ticks {
            let keys = table.game().demo_keys().into_iter();
            table.tick(
                &keys
                    .flat_map(|key| [KeyEvent::press(key), KeyEvent::release(key)])
                    .collect::<Vec<_>>(),
            );
        }
        frame_of(table.draw()).ok()
    };
    let first = next_frame(skipped)?;
    let layout = Layout::new(&first, Some(1)).ok()?;
    let mut gif = layout.looping_header();
    let mut movie = Movie::new(layout, first);
    for tick in 1..filmed {
        movie.push(next_frame(1)?, fps.time_of(tick), &mut gif);
    }
    movie.finish(fps.time_of(filmed), &mut gif);
    gif.push(TRAILER);
    Some(gif.into())
}

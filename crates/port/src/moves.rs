//! Keeps the pointer's way short enough for a tick line.

use gifcast_kit::Event;

/// A tick keeps this many of the places that the pointer only passed through.
const MAX_PASSED: usize = 128;

/// Removes the pointer's moves that matter least to the shape of its way, until few enough are left.
/// The last move before any other event stays, so a click keeps its place.
pub fn thin_out_moves<T>(items: &mut Vec<T>, event_of: impl Fn(&T) -> &Event) {
    loop {
        let places: Vec<Option<Place>> = items.iter().map(|item| place(event_of(item))).collect();
        let detours = detours(&places);
        let slightest = detours.iter().min_by(|one, other| one.1.total_cmp(&other.1));
        match slightest {
            Some(&(index, _)) if detours.len() > MAX_PASSED => items.remove(index),
            _ => return,
        };
    }
}

type Place = (f64, f64);

fn place(event: &Event) -> Option<Place> {
    match *event {
        Event::Move { x, y } => Some((x.into(), y.into())),
        _ => None,
    }
}

/// For each move that another follows at once: its index, and how much longer it makes the way.
fn detours(places: &[Option<Place>]) -> Vec<(usize, f64)> {
    let distance = |from: Place, to: Place| (to.0 - from.0).hypot(to.1 - from.1);
    let mut detours = Vec::new();
    let mut previous = None;
    for (index, pair) in places.windows(2).enumerate() {
        if let [Some(here), Some(next)] = *pair {
            let detour = previous.map_or(f64::INFINITY, |previous| {
                distance(previous, here) + distance(here, next) - distance(previous, next)
            });
            detours.push((index, detour));
        }
        previous = pair[0].or(previous);
    }
    detours
}

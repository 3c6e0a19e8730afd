//! Decides where windows go. Programs choose places for a whole desktop, but the picture should
//! be no larger than it has to be, so their wishes don't count.

use crate::system::area::{Area, Point, Size};

/// Between windows that stand side by side.
const GAP: i32 = 8;

/// Windows that find no free place lie this far apart, so that each title bar shows.
const STAGGER: i32 = 32;

/// A window that is not the main one.
#[derive(Clone, Copy, Debug)]
pub struct Further {
    /// With its frame.
    pub size: Size,
    pub place: Place,
}

#[derive(Clone, Copy, Debug)]
pub enum Place {
    /// Beside the others, if there is room.
    Free,
    /// Over the middle of this one of the earlier windows. The main one is number 0.
    Over(usize),
    /// Where the user has dragged it.
    At(Point),
}

/// The areas of the main window and of the `further` ones, in that order.
pub fn arrange(main: Size, further: &[Further], screen: Area) -> Vec<Area> {
    let mut areas = vec![Area::new(screen.corner(), main)];
    // Dialogs come and go, and dragging is the user's choice. Neither must move other windows.
    let mut settled = areas.clone();
    for &Further { size, place } in further {
        let corner = match place {
            Place::Free => free_corner(size, &settled, screen),
            Place::Over(earlier) => corner_over(*areas.get(earlier).unwrap_or(&areas[0]), size),
            Place::At(corner) => corner,
        };
        if !matches!(place, Place::Over(_)) {
            let corner = free_corner(size, &settled, screen);
            settled.push(Area::new(corner, size).pushed_into(screen));
        }
        areas.push(Area::new(corner, size).pushed_into(screen));
    }
    areas
}

fn corner_over(below: Area, (width, height): Size) -> Point {
    (below.left + (below.width - width) / 2, below.top + (below.height - height) / 2)
}

fn free_corner(size: Size, taken: &[Area], screen: Area) -> Point {
    let beside = taken.iter().map(|other| (other.right() + GAP, other.top));
    let beneath = taken.iter().map(|other| (other.left, other.bottom() + GAP));
    let is_free = |&corner: &Point| {
        let area = Area::new(corner, size);
        area.overlap(screen) == Some(area)
            && taken.iter().all(|other| other.overlap(area).is_none())
    };
    let staggered = STAGGER * taken.len() as i32;
    beside.chain(beneath).find(is_free).unwrap_or((staggered, staggered))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const SCREEN: Area = Area { left: 0, top: 0, width: 1920, height: 1080 };

    fn further() -> impl Strategy<Value = Further> {
        let place = prop_oneof![
            Just(Place::Free),
            (0..9_usize).prop_map(Place::Over),
            (-3000..3000, -3000..3000).prop_map(Place::At),
        ];
        ((1..1920, 1..1080), place).prop_map(|(size, place)| Further { size, place })
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(17), ..Default::default() })]

        #[test]
        fn every_window_is_whole_on_the_screen(windows in prop::collection::vec(further(), 0..9)) {
            for area in arrange((640, 480), &windows, SCREEN) {
                prop_assert_eq!(area.overlap(SCREEN), Some(area));
            }
        }

        #[test]
        fn small_windows_never_cover_each_other(sizes in prop::collection::vec((1..400, 1..300), 0..6)) {
            let windows = sizes.into_iter().map(|size| Further { size, place: Place::Free });
            let areas = arrange((400, 300), &windows.collect::<Vec<_>>(), SCREEN);
            for (index, area) in areas.iter().enumerate() {
                prop_assert!(areas[..index].iter().all(|other| other.overlap(*area).is_none()));
            }
        }
    }
}

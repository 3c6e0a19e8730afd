//! From true colour to frames.

use gifcast_codec::{Frame, Indexer, Layout, Raster, Rgb};
use gifcast_testing::seeded;
use proptest::prelude::*;

const SIDE: usize = 128;

fn raster(color: impl Fn(usize, usize) -> Rgb) -> Raster {
    let pixels = (0..SIDE * SIDE).flat_map(|at| color(at % SIDE, at / SIDE));
    Raster::new(SIDE, SIDE, pixels.collect()).unwrap()
}

/// Thousands of colours, but none with much red.
fn sea(x: usize, y: usize) -> Rgb {
    [(x + y) as u8 / 8, x as u8, y as u8 + 100]
}

/// The greatest difference in any channel of the pixels that `is_counted`.
fn worst_error(frame: &Frame, raster: &Raster, is_counted: impl Fn(usize, usize) -> bool) -> u8 {
    assert_eq!(frame.size(), raster.size());
    let pairs = frame.colors().zip(raster.pixels()).enumerate();
    let counted = pairs.filter(|(at, _)| is_counted(at % SIDE, at / SIDE));
    counted.flat_map(|(_, (a, b))| [0, 1, 2].map(|c| a[c].abs_diff(b[c]))).max().unwrap()
}

#[test]
fn a_gray_ramp_keeps_nearly_every_level() {
    let ramp = raster(|x, y| [(2 * x + y % 2) as u8; 3]);
    let frame = Indexer::default().frame(ramp.clone());
    assert!(worst_error(&frame, &ramp, |_, _| true) <= 3);
    assert!(
        frame.colors().zip(ramp.pixels()).filter(|(a, b)| a == *b).count() > SIDE * SIDE * 9 / 10
    );
}

#[test]
fn a_thing_in_new_colors_gets_them_and_the_rest_stands_still() {
    let mut indexer = Indexer::default();
    let first = indexer.frame(raster(sea));
    let layout = Layout::new(&first, Some(1)).unwrap();
    let mut previous = first.clone();
    for step in 0..40 {
        let is_boat = |x, y| (2 * step..2 * step + 6).contains(&x) && (60..66).contains(&y);
        let boat = [255, 6 * step as u8, 0];
        let picture = raster(|x, y| if is_boat(x, y) { boat } else { sea(x, y) });
        let frame = indexer.frame(picture.clone());

        assert!(worst_error(&frame, &picture, is_boat) <= 12, "step {step}");
        let pairs = frame.colors().zip(first.colors()).enumerate();
        let mut changed = pairs.filter(|(_, (now, before))| now != before);
        assert!(changed.all(|(at, _)| (60..66).contains(&(at / SIDE))), "flicker at step {step}");
        assert!(layout.delta(&previous, &frame).bytes().len() < 150);
        previous = frame.clone();
    }
}

#[test]
fn a_still_half_stays_while_the_other_changes_its_colors() {
    let mut indexer = Indexer::default();
    let picture = |step: usize| {
        raster(|x, y| {
            if y < 64 { sea(x, y) } else { [200 - 2 * step as u8, x as u8, (y + 4 * step) as u8] }
        })
    };
    let first = indexer.frame(picture(0));
    for step in 1..30 {
        let frame = indexer.frame(picture(step));
        assert!(frame.colors().take(64 * SIDE).eq(first.colors().take(64 * SIDE)), "step {step}");
        assert!(worst_error(&frame, &picture(step), |_, _| true) <= 20, "step {step}");
    }
}

#[test]
fn a_palette_that_fits_is_kept_and_one_that_does_not_is_replaced() {
    let mut indexer = Indexer::default();
    let first = indexer.frame(raster(sea));
    let scrolled = indexer.frame(raster(|x, y| sea((x + 9) % SIDE, y)));
    assert_eq!(first.palette(), scrolled.palette());

    let sunset = raster(|x, y| sea(x, y).map(|level| !level));
    assert!(worst_error(&indexer.frame(sunset.clone()), &sunset, |_, _| true) <= 12);
}

#[test]
fn a_noisy_frame_does_not_spoil_those_after_it() {
    let mut indexer = Indexer::default();
    indexer.frame(raster(|x, y| [x * 37 + y, y * 91, x * y * 13].map(|level| level as u8)));
    assert!(worst_error(&indexer.frame(raster(sea)), &raster(sea), |_, _| true) <= 12);
}

#[test]
fn a_speck_in_a_moving_picture_gets_its_color() {
    let mut indexer = Indexer::default();
    indexer.frame(raster(sea));
    let speck = raster(|x, y| if (x, y) == (9, 9) { [150, 0, 0] } else { sea((x + 9) % SIDE, y) });
    assert!(worst_error(&indexer.frame(speck.clone()), &speck, |x, y| (x, y) == (9, 9)) <= 12);
}

proptest! {
    #![proptest_config(seeded(150))]

    /// Each picture repaints some rows of the one before in colours of its own.
    #[test]
    fn up_to_255_colors_are_exact_whatever_came_before(
        width in 1..50_usize,
        strokes in prop::collection::vec((0..1000_usize, 0..1000_usize, 1..400_u32, any::<u32>()), 1..12),
    ) {
        let (mut indexer, mut pixels) = (Indexer::default(), vec![[255; 3]; 1000 / width * width]);
        for (start, end, colors, salt) in strokes {
            for (pixel, number) in pixels.iter_mut().take(end + 300).skip(start.saturating_sub(300)).zip(0..) {
                let [red, green, blue, _] = salt.wrapping_mul(1 + number % colors).to_le_bytes();
                *pixel = [red, green, blue];
            }
            let frame = indexer.frame(Raster::new(width, pixels.len() / width, pixels.concat()).unwrap());
            let distinct = pixels.iter().collect::<std::collections::HashSet<_>>().len();
            prop_assert_eq!(frame.colors().eq(pixels.iter().copied()), distinct <= 255);
        }
    }
}

//! What pages get: pieces without loss, and JPEG only for photographs.

use gifcast_codec::{Piece, PieceFormat, Raster};
use gifcast_testing::scenes::{SIZE, drawing, photograph, tiles};
use gifcast_testing::{Image, Picture, decode_png, seeded};
use proptest::prelude::*;

fn draw(piece: Piece, (width, height): (usize, usize), canvas: &mut Picture) {
    let format = if piece.format == PieceFormat::Png { "png" } else { "gif" };
    let numbers = [width, height, piece.left, piece.top];
    Image { format, numbers, bytes: piece.bytes }.draw_on(canvas);
}

fn scene(rgb: Vec<u8>) -> Raster {
    Raster::new(SIZE.0, SIZE.1, rgb).unwrap()
}

/// Rasters of one size, of which each repaints some of the one before in few or in many colours.
fn films() -> impl Strategy<Value = Vec<Raster>> {
    let changes = (0..1600_usize, 0..1600_usize, 1..5_usize, prop_oneof![1..4_u32, Just(100_000)]);
    (1..40_usize, 1..40_usize, prop::collection::vec(changes, 1..6)).prop_map(
        |(width, height, changes)| {
            let mut pixels = vec![[0; 3]; width * height];
            let repaint = |(start, length, gap, colors): (usize, usize, usize, u32)| {
                let places =
                    pixels.iter_mut().skip(start % (width * height)).take(length).step_by(gap);
                for (pixel, number) in places.zip(start as u32..) {
                    let [red, green, ..] = (number * 7919 % colors).to_le_bytes();
                    *pixel = [red, green, 9];
                }
                Raster::new(width, height, pixels.as_flattened().to_vec()).unwrap()
            };
            changes.into_iter().map(repaint).collect()
        },
    )
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn pieces_and_stills_are_exact(film in films(), zoom in 1..4_usize) {
        let mut canvas = Picture { width: 0, height: 0, pixels: Vec::new(), delay: 0 };
        let mut previous = None;
        for raster in &film {
            draw(Piece::of_raster(previous, raster).unwrap(), raster.size(), &mut canvas);
            prop_assert!(canvas.pixels == raster.pixels());
            let still = decode_png(&raster.png(zoom).unwrap());
            prop_assert!(still.width == zoom * raster.size().0 && still.shows(raster.size().0, raster.pixels()));
            previous = Some(raster);
        }
    }
}

#[test]
fn a_small_change_is_a_small_piece_however_many_colours_surround_it() {
    let (before, mut after) = (photograph(0), photograph(0));
    after[3 * 5000..3 * 5010].fill(255);
    let (before, after) = (scene(before), scene(after));
    assert!(Piece::of_raster(Some(&before), &after).unwrap().bytes.len() < 60);
    assert!(after.differs_little_from(&before));
    assert!(!scene(photograph(1)).differs_little_from(&before));
}

#[test]
fn only_grain_makes_a_photograph() {
    let grey = |rgb: Vec<u8>| rgb.chunks(3).flat_map(|pixel| [pixel[0]; 3]).collect::<Vec<_>>();
    let in_a_colour_map =
        |rgb: Vec<u8>| rgb.chunks(3).flat_map(|pixel| [pixel[0], !pixel[0], 0]).collect();
    let snow = (0..3 * 320 * 240_u64).map(|at| (at * at * 7919 % 251) as u8).collect();
    for (name, rgb, expected) in [
        ("photograph", photograph(0), true),
        ("grey photograph", grey(photograph(0)), true),
        ("measurements in a colour map", in_a_colour_map(photograph(0)), false),
        ("drawing", drawing(0), false),
        ("grey drawing", grey(drawing(0)), false),
        ("tiles", tiles(0), false),
        ("snow", snow, false),
    ] {
        let raster = scene(rgb);
        assert_eq!(
            [false, true].map(|follows| raster.is_photograph(follows)),
            [expected; 2],
            "{name}"
        );
    }
    let tiny = Raster::new(320, 20, photograph(0)[..3 * 320 * 20].to_vec()).unwrap();
    assert!(!tiny.is_photograph(true));
}

#[test]
fn a_picture_near_the_limit_stays_what_the_one_before_was() {
    let mut rgb = photograph(0);
    rgb[3 * 320 * 60..].fill(0);
    let raster = scene(rgb);
    assert_eq!([false, true].map(|follows| raster.is_photograph(follows)), [false, true]);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_shrunk_picture_has_the_average_of_each_square(
        (width, height, rgb) in (1..40_usize, 1..40_usize).prop_flat_map(|(width, height)| {
            let level = prop_oneof![any::<u8>(), Just(255)];
            (Just(width), Just(height), prop::collection::vec(level, 3 * width * height))
        }),
        side in 1..25_usize,
    ) {
        let small = Raster::new(width, height, rgb.clone()).unwrap().shrunk(side);
        let factor = width.max(height).div_ceil(side);
        prop_assert_eq!(small.size(), (width.div_ceil(factor), height.div_ceil(factor)));
        for (index, pixel) in small.pixels().iter().enumerate() {
            let square = (index % small.size().0, index / small.size().0);
            let is_within = |at: &usize| (at % width / factor, at / width / factor) == square;
            let places: Vec<usize> = (0..width * height).filter(is_within).collect();
            let sum: f64 = places.iter().map(|at| f64::from(rgb[3 * at + 1])).sum();
            prop_assert_eq!(f64::from(pixel[1]), (sum / places.len() as f64).round());
        }
    }
}

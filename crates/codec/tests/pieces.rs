//! What pages get: pieces without loss, and JPEG only for photographs.

use gifcast_codec::{Easel, Piece, PieceFormat, Raster};
use gifcast_testing::scenes::{SIZE, drawing, photograph, tiles};
use gifcast_testing::{Image, Picture, decode_png, seeded};
use proptest::prelude::*;

fn draw(piece: Piece, (width, height): (usize, usize), canvas: &mut Picture) {
    let format = match piece.format {
        PieceFormat::GifImage => "gif",
        PieceFormat::Png => "png",
        PieceFormat::Strokes => "strokes",
    };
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

/// Discs of these colours, radii and middles on a dark ground.
fn discs(discs: &[(u8, i32, (i32, i32))], shift: i32) -> Raster {
    let pixel = |(x, y): (i32, i32)| {
        let covers = |&&(_, radius, (left, top)): &&(u8, i32, (i32, i32))| {
            (x - left - shift).pow(2) + (y - top + shift).pow(2) < radius.pow(2)
        };
        discs.iter().find(covers).map_or([9; 3], |&(red, ..)| [red, 99, 0])
    };
    let places = (0..120).flat_map(|y| (0..160).map(move |x| (x, y)));
    Raster::new(160, 120, places.flat_map(pixel).collect()).unwrap()
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn moving_shapes_are_exact(
        shapes in prop::collection::vec((any::<u8>(), 1..40, (0..160, 0..120)), 0..8),
        shift in -9..9,
    ) {
        let (before, after) = (discs(&shapes, 0), discs(&shapes, shift));
        let mut canvas = Picture { width: 160, height: 120, pixels: before.pixels().to_vec(), delay: 0 };
        draw(Piece::of_raster(Some(&before), &after).unwrap(), (160, 120), &mut canvas);
        prop_assert!(canvas.pixels == after.pixels());
    }

    #[test]
    fn an_easel_keeps_all_other_rows_and_never_changes_a_raster_that_is_held(
        steps in prop::collection::vec((0..14_usize, 0..14_usize, 0..3_u8, any::<bool>()), 1..30),
    ) {
        let (mut easel, mut model) = (Easel::new(5, 12).unwrap(), vec![[0; 3]; 60]);
        let mut held: Vec<(Raster, Vec<[u8; 3]>)> = Vec::new();
        for (start, end, level, is_kept) in steps {
            let raster = easel.repaint(start..end, |pixels| pixels.fill([level; 3]));
            model.iter_mut().take(5 * end).skip(5 * start).for_each(|pixel| *pixel = [level; 3]);
            prop_assert_eq!(raster.pixels(), &model);
            for (earlier, pixels) in &held {
                prop_assert_eq!(earlier.pixels(), pixels);
                prop_assert_eq!([*earlier == raster, raster == *earlier], [*pixels == model; 2]);
                let mut canvas = Picture { width: 5, height: 12, pixels: pixels.clone(), delay: 0 };
                draw(Piece::of_raster(Some(earlier), &raster).unwrap(), (5, 12), &mut canvas);
                prop_assert_eq!(&canvas.pixels, &model);
            }
            held.extend(is_kept.then(|| (raster, model.clone())));
        }
    }
}

#[test]
fn flat_shapes_go_as_strokes_and_textures_do_not() {
    let shapes = [(1, 20, (30, 30)), (2, 20, (120, 90))];
    let piece = Piece::of_raster(Some(&discs(&shapes, 0)), &discs(&shapes, 3)).unwrap();
    assert_eq!(piece.format, PieceFormat::Strokes);
    assert!(piece.bytes.len() < 400, "{}", piece.bytes.len());
    let piece = Piece::of_raster(Some(&scene(photograph(0))), &scene(photograph(1))).unwrap();
    assert_eq!(piece.format, PieceFormat::Png);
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

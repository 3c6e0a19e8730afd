//! Whatever is encoded, an independent decoder must show exactly that.

use std::time::Duration;

use gifcast_codec::{Frame, FrameError, Image, Layout, Movie, Palette, Rgb, TRAILER};
use gifcast_testing::{Picture, decode, decode_png, seeded};
use proptest::prelude::*;

fn grays(count: usize) -> Palette {
    Palette::new((0..count).map(|level| [level as u8; 3]).collect()).unwrap()
}

fn frame(width: usize, pixels: &[u8]) -> Frame {
    Frame::new(width, pixels.len() / width, grays(255), pixels.to_vec()).unwrap()
}

fn images(layout: &Layout, frames: &[Frame]) -> Vec<Image> {
    let deltas = frames.windows(2).map(|pair| layout.delta(&pair[0], &pair[1]));
    std::iter::once(layout.keyframe(&frames[0])).chain(deltas).collect()
}

fn play(layout: &Layout, frames: &[Frame]) -> Vec<Picture> {
    let mut gif = layout.header();
    images(layout, frames).iter().for_each(|image| image.write(10, &mut gif));
    gif.push(TRAILER);
    decode(gif.as_slice()).collect()
}

fn shows(picture: &Picture, frame: &Frame) -> bool {
    picture.shows(frame.size().0, &frame.colors().collect::<Vec<Rgb>>())
}

#[track_caller]
fn assert_exact(frames: &[Frame], zoom: usize) {
    let pictures = play(&Layout::new(&frames[0], Some(zoom)).unwrap(), frames);
    assert_eq!(pictures.len(), frames.len());
    for (number, (picture, frame)) in pictures.iter().zip(frames).enumerate() {
        assert_eq!(picture.width, frame.size().0 * zoom);
        assert!(shows(picture, frame), "frame {number} at zoom {zoom}");
    }
}

/// Frames that each paint a rectangle of runs over the one before, and now and then change the
/// palette. Palettes may list a colour twice.
fn sequence(side: usize) -> impl Strategy<Value = Vec<Frame>> {
    let colors = prop_oneof![1..6_usize, 1..=255_usize, Just(255)];
    let longest_run = prop_oneof![Just(1_usize), 2..12_usize, 12..400_usize];
    (1..=side, 1..=side, colors, longest_run, 1..6_usize).prop_perturb(
        |(width, height, colors, longest_run, count), mut rng| {
            let mut below = |limit: usize| rng.next_u32() as usize % limit;
            let (mut palette, mut pixels) = (grays(colors), vec![0; width * height]);
            let next = |_| {
                if below(4) == 0 {
                    let shades = (0..colors).map(|_| [below(200) as u8; 3]);
                    palette = Palette::new(shades.collect()).unwrap();
                }
                let [left, top] = [width, height].map(|side| below(side) * below(2));
                let [right, bottom] = [width, height].map(|side| side - below(side) * below(2));
                let (mut color, mut remaining) = (0, 0);
                for at in (top..bottom).flat_map(|y| (left..right).map(move |x| y * width + x)) {
                    if remaining == 0 {
                        (color, remaining) = (below(colors) as u8, 1 + below(longest_run));
                    }
                    (pixels[at], remaining) = (color, remaining - 1);
                }
                Frame::new(width, height, palette.clone(), pixels.clone()).unwrap()
            };
            (0..count).map(next).collect()
        },
    )
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn small_frames_at_any_zoom(frames in sequence(24), zoom in 1..=20_usize) {
        assert_exact(&frames, zoom);
    }

    #[test]
    fn frames_that_fill_the_dictionary(frames in sequence(200), zoom in 1..=4_usize) {
        assert_exact(&frames, zoom);
    }

    /// The working memory is used again, and a replay must give the same file as its game.
    #[test]
    fn images_do_not_depend_on_those_before(frames in sequence(24), others in sequence(40)) {
        let encode = |frames: &[Frame]| images(&Layout::new(&frames[0], Some(3)).unwrap(), frames);
        let first = encode(&frames);
        encode(&others);
        prop_assert_eq!(first, encode(&frames));
    }

    #[test]
    fn deltas_replay_to_the_last_frame(frames in sequence(24), zoom in 1..=4_usize) {
        let layout = Layout::new(&frames[0], Some(zoom)).unwrap();
        let replayed = layout.replay(&frames[0], &images(&layout, &frames)[1..]).unwrap();
        prop_assert!(replayed.colors().eq(frames[frames.len() - 1].colors()));
    }

    #[test]
    fn stills_show_the_same_as_the_gif(first in sequence(12), then in sequence(40), zoom in 1..=4_usize) {
        let layout = Layout::new(&first[0], Some(zoom)).unwrap();
        let frames = [first, then].concat();
        let pictures = play(&layout, &frames);
        prop_assert_eq!(pictures.len(), frames.len());
        for (picture, frame) in pictures.iter().zip(&frames) {
            prop_assert!(picture.pixels == decode_png(&frame.png(layout.screen_size()).unwrap()).pixels);
        }
    }
}

#[test]
fn edge_cases_fill_their_rectangles() {
    for zoom in [1, 2, 16] {
        let (flat, last) = (frame(3, &[7; 6]), frame(3, &[7, 7, 7, 7, 7, 254]));
        assert_exact(&[flat.clone(), flat, last], zoom);
        assert_exact(&[frame(1, &[0]), frame(1, &[0]), frame(1, &[9])], zoom);
        assert_exact(&[Frame::new(2, 2, grays(1), vec![0; 4]).unwrap()], zoom);
    }
}

#[test]
fn one_run_can_fill_the_dictionary() {
    assert_exact(&[frame(8, &[3; 64])], 400);
}

#[test]
fn noise_is_exact_also_where_its_colors_change() {
    let mut state = 1_u32;
    for (colors, width, zoom) in [(2, 509, 1), (40, 509, 1), (85, 509, 1), (40, 4000, 2)] {
        let pixel = |at: usize| {
            state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            ((state >> 16) as usize % colors + at / 40_000 * colors) as u8
        };
        let pixels: Vec<u8> = (0..120_000 / width * width).map(pixel).collect();
        assert_exact(&[frame(width, &pixels)], zoom);
    }
}

#[test]
fn every_length_of_data_ends_with_a_readable_end_code() {
    // The end code's width depends on how many codes came before it.
    let noise: Vec<u8> = (0..4096_u32).map(|at| (at.pow(2).wrapping_mul(at) % 251) as u8).collect();
    for length in (1..=4096).filter(|length| length % 256 < 8 || length % 256 > 244) {
        assert_exact(&[frame(length, &noise[..length])], 1);
    }
}

#[test]
fn a_frame_of_another_shape_is_centred() {
    let frames = [frame(4, &[9; 8]), frame(1, &[5])];
    let pictures = play(&Layout::new(&frames[0], Some(1)).unwrap(), &frames);
    assert!(shows(&pictures[1], &frame(4, &[0, 5, 5, 0, 0, 5, 5, 0])));
}

#[test]
fn the_default_zoom_gives_about_512_to_640_pixels() {
    for (side, zoom) in [(1, 512), (32, 16), (160, 4), (210, 3), (320, 2), (400, 1), (4096, 1)] {
        assert_eq!(Layout::new(&frame(side, &vec![0; side]), None).unwrap().scale().zoom(), zoom);
    }
}

#[test]
fn impossible_frames_and_zooms_are_refused() {
    assert_eq!(Palette::new(vec![[0; 3]; 256]), Err(FrameError::Colors(256)));
    assert_eq!(Frame::new(0, 1, grays(2), vec![]), Err(FrameError::Size(0, 1)));
    assert_eq!(Frame::new(1, 1, grays(2), vec![2]), Err(FrameError::Index(2)));
    assert_eq!(
        Frame::new(1, 2, grays(2), vec![0]),
        Err(FrameError::Length { expected: 2, found: 1 })
    );
    for zoom in [0, 257, usize::MAX] {
        let refusal = Layout::new(&frame(32, &[0; 32]), Some(zoom)).unwrap_err();
        assert_eq!(refusal, FrameError::Zoom { zoom, most: 256 });
    }
}

/// Films one-pixel frames that count up, at the given times.
fn film(times: impl Iterator<Item = Duration>, end: Duration) -> Vec<Picture> {
    let layout = Layout::new(&frame(1, &[0]), Some(1)).unwrap();
    let mut gif = layout.looping_header();
    let mut movie = Movie::new(layout, frame(1, &[0]));
    for (number, time) in (1..).zip(times) {
        movie.push(frame(1, &[(number % 255) as u8]), time, &mut gif);
    }
    movie.finish(end, &mut gif);
    gif.push(TRAILER);
    decode(gif.as_slice()).collect()
}

#[test]
fn ten_seconds_last_ten_seconds_at_any_rate() {
    // Above 50 fps, frames are left out so that none is shorter than 2 cs.
    for (fps, count) in [(1000, 501), (100, 500), (60, 400), (50, 500), (30, 300), (7, 70), (1, 10)]
    {
        let times = (1..10 * fps).map(|tick| Duration::from_secs(1) * tick / fps);
        let pictures = film(times, Duration::from_secs(10));
        let total: u32 = pictures.iter().map(|picture| u32::from(picture.delay)).sum();
        assert!(pictures.iter().all(|picture| picture.delay >= 2), "{fps} fps");
        assert!((1000..=1002).contains(&total), "{total} cs at {fps} fps");
        assert_eq!(u32::from(pictures.last().unwrap().pixels[0][0]), (10 * fps - 1) % 255);
        assert_eq!(pictures.len(), count, "{fps} fps");
    }
}

#[test]
fn a_pause_longer_than_gif_can_say_keeps_its_length() {
    let pictures = film([Duration::from_secs(3600)].into_iter(), Duration::from_secs(3601));
    assert_eq!(pictures.iter().map(|picture| u32::from(picture.delay)).sum::<u32>(), 360_100);
}

//! What keeps GIFs small.

use std::time::Duration;

use gifcast_codec::{Frame, Indexer, Layout, Movie, Palette, Raster, TRAILER};
use gifcast_testing::{decode, workloads};

fn frame(width: usize, pixels: Vec<u8>) -> Frame {
    Frame::new(width, pixels.len() / width, Palette::new(workloads::palette()).unwrap(), pixels)
        .unwrap()
}

/// The one image of a GIF that has only the change from `old` to `new`.
fn delta(layout: &Layout, old: &Frame, new: &Frame) -> gif::Frame<'static> {
    let gif = [&layout.header(), layout.delta(old, new).bytes(), &[TRAILER]].concat();
    let mut decoder = gif::DecodeOptions::new().read_info(gif.as_slice()).unwrap();
    decoder.read_next_frame().unwrap().unwrap().clone()
}

#[test]
fn only_a_short_gap_in_the_color_beside_it_is_painted_again() {
    // Stripes that stay make transparency worth while. Their ends are the first and last change.
    let row = |middle: &[u8]| [middle, &[0; 300], &[2, 3].repeat(20), &middle[..1]].concat();
    let is_gap_painted = |gap: &[u8]| {
        let [old, new] = [0, 1].map(|edge| row(&[&[edge], gap, &[edge]].concat()));
        let [old, new] = [old, new].map(|pixels| frame(pixels.len(), pixels));
        let image = delta(&Layout::new(&old, Some(1)).unwrap(), &old, &new);
        assert!(image.transparent.is_some());
        Some(image.buffer[1]) != image.transparent
    };
    assert!(is_gap_painted(&[1]) && is_gap_painted(&[1; 15]));
    assert!(!is_gap_painted(&[1; 16]) && !is_gap_painted(&[2]) && !is_gap_painted(&[1, 2, 1]));
}

#[test]
fn colors_that_complete_a_cube_need_no_table_of_their_own() {
    let colors = workloads::palette();
    let mut indexer = Indexer::default();
    let [first, second] = [&colors[..50], &colors[14..]]
        .map(|colors| indexer.frame(Raster::new(50, 1, colors.concat()).unwrap()));
    let layout = Layout::new(&first, Some(1)).unwrap();
    assert_eq!(delta(&layout, &first, &second).palette, None);
}

#[test]
fn equal_frames_are_joined_only_on_request() {
    let delays = |joins: bool| {
        let layout = Layout::new(&frame(1, vec![0]), Some(1)).unwrap();
        let mut gif = layout.header();
        let mut movie = Movie::new(layout, frame(1, vec![0])).joining_equal_frames(joins);
        for (tick, color) in (1..).zip([0, 1, 2, 2, 2, 2, 2, 2]) {
            movie.push(frame(1, vec![color]), Duration::from_millis(250 * tick), &mut gif);
        }
        movie.finish(Duration::from_millis(2250), &mut gif);
        gif.push(TRAILER);
        decode(gif.as_slice()).map(|picture| picture.delay).collect::<Vec<_>>()
    };
    assert_eq!(delays(false), [25; 9]);
    assert_eq!(delays(true), [50, 25, 100, 50]);
}

//! Animated PNGs, whose frames are patches on the ones before.

use std::time::Duration;

use gifcast_codec::{FrameReader, Problem, Rgb, Supply};
use gifcast_testing::seeded;
use png::{BlendOp, ColorType, DisposeOp};
use proptest::prelude::*;

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const HALF_BLUE: [u8; 4] = [0, 0, 255, 128];
const CLEAR: [u8; 4] = [0; 4];

/// Where in the row it starts, its pixels, how it is drawn, and what becomes of it.
type Patch<'a> = (u32, &'a [[u8; 4]], BlendOp, DisposeOp);

/// An animation of one row of two pixels. A `stand_in` is the image for viewers that play none.
fn animation(stand_in: Option<[[u8; 4]; 2]>, patches: &[Patch]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 2, 1);
    encoder.set_color(ColorType::Rgba);
    encoder.set_animated(patches.len() as u32, 0).unwrap();
    encoder.set_sep_def_img(stand_in.is_some()).unwrap();
    encoder.set_frame_delay(3, 0).unwrap();
    let mut writer = encoder.write_header().unwrap();
    if let Some(pixels) = stand_in {
        writer.write_image_data(pixels.as_flattened()).unwrap();
    }
    for &(left, pixels, blend, dispose) in patches {
        writer.reset_frame_position().unwrap();
        writer.set_frame_dimension(pixels.len() as u32, 1).unwrap();
        writer.set_frame_position(left, 0).unwrap();
        writer.set_blend_op(blend).unwrap();
        writer.set_dispose_op(dispose).unwrap();
        writer.write_image_data(pixels.as_flattened()).unwrap();
    }
    writer.finish().unwrap();
    file
}

fn every_kind_of_patch() -> Vec<u8> {
    animation(
        None,
        &[
            (0, &[RED, CLEAR], BlendOp::Source, DisposeOp::None),
            (0, &[HALF_BLUE, HALF_BLUE], BlendOp::Over, DisposeOp::Previous),
            (1, &[BLUE], BlendOp::Over, DisposeOp::Background),
            (0, &[CLEAR], BlendOp::Over, DisposeOp::None),
            (0, &[HALF_BLUE], BlendOp::Source, DisposeOp::None),
            (0, &[HALF_BLUE], BlendOp::Over, DisposeOp::None),
        ],
    )
}

fn read(stream: &[u8]) -> Vec<Vec<Rgb>> {
    let mut reader = FrameReader::new(stream, None);
    std::iter::from_fn(|| reader.read().unwrap())
        .map(|frame| frame.into_raster().pixels().to_vec())
        .collect()
}

#[test]
fn patches_are_blended_and_disposed_of() {
    let (red, white) = ([255, 0, 0], [255; 3]);
    let expected = [
        [red, white],
        [[127, 0, 128], [127, 127, 255]],
        [red, [0, 0, 255]],
        [red, white],
        [[127, 127, 255], white],
        [[63, 63, 255], white],
    ];
    assert_eq!(read(&every_kind_of_patch().repeat(2)), expected.repeat(2));
}

#[test]
fn an_image_that_only_stands_in_is_not_shown() {
    let file = animation(Some([RED; 2]), &[(1, &[BLUE], BlendOp::Over, DisposeOp::None)]);
    assert_eq!(read(&file), [[[255; 3], [0, 0, 255]]]);
}

#[test]
fn only_an_animations_frames_have_a_delay() {
    let stream = [every_kind_of_patch(), b"P1 2 1 00".to_vec()].concat();
    let mut reader = FrameReader::new(stream.as_slice(), None);
    let delays: Vec<_> =
        std::iter::from_fn(|| reader.read().unwrap().map(|_| reader.delay())).collect();
    assert_eq!(delays, [vec![Some(Duration::from_millis(30)); 6], vec![None]].concat());
}

#[test]
fn lockstep_takes_an_animation_only_if_it_is_one_frame() {
    let single = animation(None, &[(0, &[RED; 2], BlendOp::Source, DisposeOp::None)]);
    let stream = [single, every_kind_of_patch()].concat();
    let mut reader = FrameReader::new(stream.as_slice(), None).supply(Supply::Lockstep);
    assert_eq!(reader.read().unwrap().unwrap().into_raster().pixels(), [[255, 0, 0]; 2]);
    assert!(matches!(reader.read().unwrap_err().problem, Problem::AnimationInLockstep(6)));
}

#[test]
fn an_oversized_animation_is_refused_before_it_is_read() {
    let file = every_kind_of_patch();
    let stream = [&file[..file.len() - 12], b"\x10\0\0\0fdAT"].concat();
    let error = FrameReader::new(stream.as_slice(), None).read().unwrap_err();
    assert!(error.to_string().contains("larger than 256 MB"), "{error}");
}

/// The chunks of a file, each from its length to its checksum.
fn chunks(file: &[u8]) -> Vec<Vec<u8>> {
    let mut rest = &file[8..];
    let next = || {
        let length = u32::from_be_bytes(*rest.first_chunk()?) as usize;
        rest.split_off(..length + 12).map(<[u8]>::to_vec)
    };
    std::iter::from_fn(next).collect()
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn damage_behind_a_right_checksum_never_panics(
        damage in prop::collection::vec(any::<(prop::sample::Index, prop::sample::Index, u8)>(), 1..3),
        swap in any::<Option<[prop::sample::Index; 2]>>(),
    ) {
        let file = every_kind_of_patch();
        let mut chunks = chunks(&file);
        for (chunk, place, byte) in damage {
            let (content, checksum) = chunk.get_mut(&mut chunks).split_last_chunk_mut().unwrap();
            *place.get_mut(&mut content[4..]) = if byte < 200 { byte % 5 } else { byte };
            *checksum = crc32fast::hash(&content[4..]).to_be_bytes();
        }
        if let Some([first, second]) = swap {
            let count = chunks.len();
            chunks.swap(first.index(count), second.index(count));
        }
        let stream = [&file[..8], &chunks.concat()].concat();
        let mut reader = FrameReader::new(stream.as_slice(), None);
        let frames = std::iter::from_fn(|| reader.read().ok().flatten());
        prop_assert!(frames.count() <= 6);
    }
}

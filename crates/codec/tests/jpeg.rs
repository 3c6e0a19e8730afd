//! JPEG frames as cameras, phones and libraries write them, judged by another decoder.

mod streams;

use std::io::Read;

use gifcast_codec::{FrameReader, Incoming, Problem, Raster, Rgb, Supply};
use gifcast_testing::seeded;
use proptest::prelude::*;
use streams::{Silence, Trickle};

const PLAIN: &[u8] = include_bytes!("data/plain.jpg");
const PROGRESSIVE: &[u8] = include_bytes!("data/progressive.jpg");
const GREY: &[u8] = include_bytes!("data/grey.jpg");
const RESTARTS: &[u8] = include_bytes!("data/restarts.jpg");
const CMYK: &[u8] = include_bytes!("data/cmyk.jpg");
const TWO_PICTURES: &[u8] = include_bytes!("data/two-pictures.jpg");

const HEADER: u8 = 0xc0;
const HUFFMAN_TABLES: u8 = 0xc4;
const SCAN: u8 = 0xda;

fn frames(stream: impl Read) -> Vec<Incoming> {
    let mut reader = FrameReader::new(stream, None);
    std::iter::from_fn(|| reader.read().unwrap()).collect()
}

fn file_of(frame: &Incoming) -> &[u8] {
    match frame {
        Incoming::Jpeg(jpeg) => jpeg.bytes(),
        Incoming::Raster(_) => panic!("it has been decoded"),
    }
}

fn judges_pixels(file: &[u8]) -> Vec<Rgb> {
    let mut decoder = jpeg_decoder::Decoder::new(file);
    let samples = decoder.decode().unwrap();
    match decoder.info().unwrap().pixel_format {
        jpeg_decoder::PixelFormat::L8 => samples.iter().map(|&level| [level; 3]).collect(),
        _ => samples.as_chunks().0.to_vec(),
    }
}

#[track_caller]
fn assert_alike(ours: &[Rgb], theirs: &[Rgb]) {
    assert_eq!(ours.len(), theirs.len());
    let levels = ours.as_flattened().iter().zip(theirs.as_flattened());
    let worst = levels.map(|(ours, theirs)| ours.abs_diff(*theirs)).max().unwrap();
    assert!(worst <= 12, "a level is off by {worst}");
}

fn place_of(marker: u8, file: &[u8]) -> usize {
    file.windows(2).position(|bytes| bytes == [0xff, marker]).unwrap()
}

/// The plain file, with an EXIF block that has this orientation and ends in a `thumbnail`.
fn with_exif(orientation: u8, thumbnail: &[u8]) -> Vec<u8> {
    let entry = [1, 0x12, 0, 3, 0, 0, 0, 1, 0, orientation, 0, 0];
    let exif = [&b"Exif\0\0MM\0*\0\0\0\x08\0\x01"[..], &entry, &[0; 4], thumbnail].concat();
    let length = (exif.len() as u16 + 2).to_be_bytes();
    [&b"\xff\xd8\xff\xe1"[..], &length, &exif, &PLAIN[2..]].concat()
}

#[test]
fn each_usual_kind_is_one_frame_with_its_bytes_unchanged_but_for_its_notes() {
    let with_notes = with_exif(1, GREY);
    let unchanged = [PLAIN, PROGRESSIVE, GREY, RESTARTS].map(|file| (file, file));
    for (file, expected) in unchanged.into_iter().chain([(with_notes.as_slice(), PLAIN)]) {
        let twice = file.repeat(2);
        for frames in [frames(twice.as_slice()), frames(Trickle(twice.as_slice()))] {
            assert_eq!(frames.iter().map(file_of).collect::<Vec<_>>(), [expected; 2]);
        }
        for decodes in [false, true] {
            let reader = FrameReader::new(file.chain(Silence), None).supply(Supply::Lockstep);
            let frame = reader.decodes_jpeg(decodes).read().unwrap().unwrap();
            assert_eq!(frame.size(), (40, 24));
            assert_alike(frame.into_raster().pixels(), &judges_pixels(file));
        }
    }
}

#[test]
fn a_webcams_frame_gets_the_standard_tables() {
    let bare =
        [&PLAIN[..place_of(HUFFMAN_TABLES, PLAIN)], &PLAIN[place_of(SCAN, PLAIN)..]].concat();
    assert!(jpeg_decoder::Decoder::new(bare.as_slice()).decode().is_err());
    assert_eq!(judges_pixels(file_of(&frames(bare.as_slice())[0])), judges_pixels(PLAIN));
}

#[test]
fn padding_and_attached_pictures_are_no_frames() {
    let netpbm = [&b"P5 40 24 255\n"[..], &[7; 40 * 24]].concat();
    let stream =
        [PLAIN, &[0; 999], GREY, &[0xff; 7], TWO_PICTURES, TWO_PICTURES, b"\r\n", &netpbm, GREY];
    let frames = frames(stream.concat().as_slice());
    assert_eq!(frames.iter().map(Incoming::size).collect::<Vec<_>>(), [(40, 24); 6]);
    assert_eq!([file_of(&frames[1]), file_of(&frames[5])], [GREY, GREY]);
}

fn raster_of(file: &[u8]) -> Raster {
    match FrameReader::new(file, None).scales_down().read().unwrap().unwrap() {
        Incoming::Raster(raster) => raster,
        Incoming::Jpeg(_) => panic!("it has been passed on"),
    }
}

#[test]
fn a_photograph_stands_upright() {
    let stored = judges_pixels(PLAIN);
    let [top_left, top_right, bottom_left, bottom_right] = [0, 39, 920, 959].map(|at| stored[at]);
    for (orientation, width, top_corners) in [
        (2, 40, [top_right, top_left]),
        (3, 40, [bottom_right, bottom_left]),
        (4, 40, [bottom_left, bottom_right]),
        (5, 24, [top_left, bottom_left]),
        (6, 24, [bottom_left, top_left]),
        (7, 24, [bottom_right, top_right]),
        (8, 24, [top_right, bottom_right]),
    ] {
        let raster = raster_of(&with_exif(orientation, &[]));
        assert_eq!(raster.size(), (width, 64 - width));
        assert_alike(&[raster.pixels()[0], raster.pixels()[width - 1]], &top_corners);
    }
}

#[test]
fn printers_inks_and_an_oversized_file_become_pixels() {
    assert_alike(raster_of(CMYK).pixels(), &judges_pixels(PLAIN));

    let (format, chroma) =
        (libjpeg_turbo_rs::PixelFormat::Rgb, libjpeg_turbo_rs::Subsampling::S420);
    let pixels = [200, 100, 0].repeat(5000 * 4);
    let wide = libjpeg_turbo_rs::compress(&pixels, 5000, 4, format, 90, chroma).unwrap();
    assert_alike(raster_of(&wide).pixels(), &[[200, 100, 0]; 2500 * 2]);
}

#[test]
fn what_cannot_be_decoded_is_named() {
    let changed = |offset: usize, byte: u8| {
        let mut file = PLAIN.to_vec();
        file[place_of(HEADER, PLAIN) + offset] = byte;
        file
    };
    let endless = [&PLAIN[..PLAIN.len() - 2], &vec![1; 65 << 20]].concat();
    for (file, cause) in [
        (changed(1, 0xc9), "arithmetic coding"),
        (changed(1, 0xc3), "lossless"),
        (changed(4, 12), "8 bits"),
        (changed(6, 0), "40×0 pixels"),
        (b"\xff\xd8\xff\xd9".to_vec(), "no picture"),
        (PLAIN[..PLAIN.len() - 1].to_vec(), "ends before the JPEG does"),
        (endless, "larger than 64 MB"),
    ] {
        let message = FrameReader::new(file.as_slice(), None).read().unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn lost_data_is_noticed_by_a_reader_that_decodes() {
    for file in [PLAIN, GREY, RESTARTS] {
        let damaged = [&file[..place_of(SCAN, file) + 40], b"\xff\xd9"].concat();
        let outcome = FrameReader::new(damaged.as_slice(), None).decodes_jpeg(true).read();
        assert!(matches!(outcome.unwrap_err().problem, Problem::Jpeg(_)));
        assert_eq!(file_of(&frames(damaged.as_slice())[0]), damaged);
    }
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_damaged_file_never_panics(
        file in prop::sample::select(vec![PLAIN, PROGRESSIVE, GREY, RESTARTS, CMYK, TWO_PICTURES]),
        damage in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..4),
        decodes in any::<bool>(),
    ) {
        let mut file = file.to_vec();
        for (place, byte) in damage {
            *place.get_mut(&mut file) = byte;
        }
        match FrameReader::new(file.as_slice(), None).decodes_jpeg(decodes).read() {
            Ok(frame) => prop_assert!(frame.is_none_or(|frame| frame.size() == frame.into_raster().size())),
            Err(error) => prop_assert!(!error.to_string().contains('\n')),
        }
    }
}

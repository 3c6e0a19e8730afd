//! Binary images from Windows' text mode give no picture, and right ones with CRLF still do.

mod streams;

use std::io::Read;

use gifcast_codec::{FrameReader, Problem, ReadError, Supply};
use gifcast_testing::seeded;
use proptest::prelude::*;
use streams::{Silence, Trickle};

/// The grey levels of the first `count` frames.
fn read(stream: impl Read, supply: Supply, count: usize) -> Result<Vec<Vec<u8>>, ReadError> {
    let mut reader = FrameReader::new(Trickle(stream), None).supply(supply);
    let frames = std::iter::from_fn(|| reader.read().transpose()).take(count);
    frames
        .map(|frame| Ok(frame?.into_raster().pixels().iter().map(|pixel| pixel[0]).collect()))
        .collect()
}

/// A row of grey levels, with CRLF in the header and the levels as they are.
fn right(levels: &[u8]) -> Vec<u8> {
    [format!("P5\r\n{} 1\r\n255\r\n", levels.len()).as_bytes(), levels].concat()
}

fn in_text_mode(levels: &[u8]) -> Vec<u8> {
    let image = [format!("P5\n{} 1\n255\n", levels.len()).as_bytes(), levels].concat();
    image.split(|&byte| byte == b'\n').collect::<Vec<_>>().join(&b"\r\n"[..])
}

#[test]
fn a_right_file_is_told_by_what_follows_its_pixels() {
    let stream = b"P6\r\n1 1\r\n255\r\n\r\n ".repeat(2);
    let mut reader = FrameReader::new(stream.as_slice(), None).supply(Supply::Paced);
    for _ in 0..2 {
        assert_eq!(reader.read().unwrap().unwrap().into_raster().pixels(), [[13, 10, 32]]);
    }
    assert!(reader.read().unwrap().is_none());

    // A newline after the image is too short for two pixels that were pushed out.
    let stream = [right(b"\r\n\r\n"), b"\n".to_vec()].concat().repeat(2);
    assert_eq!(read(stream.as_slice(), Supply::Paced, 3).unwrap(), [b"\r\n\r\n"; 2]);
}

#[test]
fn a_writer_that_has_shown_binary_mode_is_trusted() {
    let stream = [right(b"a\n"), right(b"\r\n")].concat();
    assert_eq!(read(stream.chain(Silence), Supply::Lockstep, 2).unwrap(), [b"a\n", b"\r\n"]);
}

fn levels() -> impl Strategy<Value = Vec<u8>> {
    prop::collection::vec(prop::sample::select(b"\n\n\r #P5a".as_slice()), 1..7)
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn text_mode_never_gives_a_wrong_picture(levels in levels(), count in 1..3_usize) {
        let stream = in_text_mode(&levels).repeat(count);
        for (supply, outcome) in [
            (Supply::Lockstep, read(stream.chain(Silence), Supply::Lockstep, 1)),
            (Supply::Live, read(stream.chain(Silence), Supply::Live, 1)),
            (Supply::Paced, read(stream.as_slice(), Supply::Paced, 1)),
        ] {
            let is_in_doubt = supply != Supply::Paced && levels.ends_with(b"\r");
            if levels.contains(&b'\n') || is_in_doubt {
                prop_assert!(matches!(outcome.unwrap_err().problem, Problem::TextMode));
            } else {
                prop_assert_eq!(&outcome.unwrap()[0], &levels);
            }
        }
    }

    #[test]
    fn every_right_file_with_crlf_is_read(levels in levels(), count in 1..4_usize) {
        let stream = right(&levels).repeat(count);
        prop_assert_eq!(read(stream.as_slice(), Supply::Paced, 9).unwrap(), vec![levels; count]);
    }
}

//! Frames as programs really write them, and as they get them wrong.

mod streams;

use std::io::Read;

use gifcast_codec::{FrameReader, Incoming, Problem, Raster, ReadError, Rgb};
use gifcast_testing::seeded;
use png::{BitDepth, ColorType};
use proptest::prelude::*;
use streams::{Silence, Trickle};

const BLACK: Rgb = [0; 3];
const WHITE: Rgb = [255; 3];

/// All frames, and the message if the stream is wrong. It must not matter how the bytes are cut up.
fn read_as(stream: &[u8], raw_size: Option<(usize, usize)>) -> Result<Vec<Raster>, String> {
    let readers = [FrameReader::new(stream, raw_size), FrameReader::new(Trickle(stream), raw_size)];
    let [whole, bytewise] = readers.map(|mut reader| {
        let frames = std::iter::from_fn(|| reader.read().transpose());
        frames.map(|frame| frame.map(Incoming::into_raster)).collect::<Result<Vec<_>, _>>()
    });
    // Only a reader that sees what follows a cut frame knows at once that it is cut.
    if !matches!(whole, Err(ReadError { problem: Problem::Cut, .. })) {
        assert_eq!(whole.as_ref().map_err(|e| e.frame), bytewise.as_ref().map_err(|e| e.frame));
    }
    whole.map_err(|error| error.to_string())
}

fn read(stream: impl AsRef<[u8]>) -> Result<Vec<Raster>, String> {
    read_as(stream.as_ref(), None)
}

/// Checks one image, alone and twice in a row.
#[track_caller]
fn assert_reads(image: impl AsRef<[u8]>, pixels: &[Rgb]) {
    let frames = read(image.as_ref().repeat(2)).unwrap();
    assert_eq!(frames.iter().map(Raster::pixels).collect::<Vec<_>>(), [pixels, pixels]);

    let mut reader = FrameReader::new(image.as_ref().chain(Silence), None);
    assert_eq!(reader.read().unwrap().unwrap().into_raster().pixels(), pixels);
}

fn png(color: ColorType, depth: BitDepth, (width, height): (u32, u32), data: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(color);
    encoder.set_depth(depth);
    if color == ColorType::Indexed {
        encoder.set_palette(&[1, 2, 3, 4, 5, 6]);
    }
    encoder.write_header().unwrap().write_image_data(data).unwrap();
    file
}

#[test]
fn all_six_netpbm_kinds() {
    assert_reads("P1 3 1 101", &[BLACK, WHITE, BLACK]);
    assert_reads("P1\n3 1\n1 0\n1\n", &[BLACK, WHITE, BLACK]);
    assert_reads("P2 2 1 1000 500 1000\n", &[[128; 3], WHITE]);
    assert_reads("P3 1 1 3 1 2 3\n", &[[85, 170, 255]]);
    assert_reads(b"P4 2 2\n\x80\x7f", &[BLACK, WHITE, WHITE, BLACK]);
    assert_reads(b"P5 2 1 15\n\x01\x0f", &[[17; 3], WHITE]);
    assert_reads(b"P5 1 1 256\n\x01\x00", &[WHITE]);
    assert_reads(b"P6 1 1 65535\n\x00\xff\x80\x00\xff\xff", &[[1, 128, 255]]);
}

#[test]
fn one_white_space_byte_ends_a_binary_header() {
    assert_reads(b"P6\n1 1\n255\n\r\n ", &[[13, 10, 32]]);
    assert_reads(b"P6 1 1 255 \n#\n", &[[10, 35, 10]]);
    assert_reads(b"P6\r\n1 1\r\n255\r\n\n\r ", &[[10, 13, 32]]);
    assert_reads(b"P6\r\n1 1\r\n255\r\n\r\t ", &[[13, 9, 32]]);
    assert_reads(b"P6 1 1\n255\r\n\r\n ", &[[13, 10, 32]]);
    assert_reads(b"P6\r1 1\r255\r\n\n\n", &[[10, 10, 10]]);
    assert_reads(b"P6 1 1 255# a comment\n\n\n\n", &[[10, 10, 10]]);
}

#[test]
fn text_as_editors_save_it_reads_like_the_clean_form() {
    for text in [
        "P3\r\n1 1\r\n3\r\n1 2 3\r\n",
        "\u{feff}\nP3\n\n# by me\n1\t1 # size\n\n3\n01 2#x\n3\n\n",
        "# a title\np3\r1 1\r3\r1 2 3\r",
    ] {
        assert_reads(text, &[[85, 170, 255]]);
    }
    assert_eq!(read("P2 1 1 9 9").unwrap()[0].pixels(), [WHITE]);
    assert_eq!(read(" \n"), Ok(vec![]));
}

#[test]
fn png_in_every_color_type_with_transparency_on_white() {
    use {BitDepth::*, ColorType::*};
    assert_reads(png(Rgb, Eight, (1, 1), &[1, 2, 3]), &[[1, 2, 3]]);
    assert_reads(png(Rgb, Sixteen, (1, 1), &[1, 1, 2, 2, 3, 3]), &[[1, 2, 3]]);
    assert_reads(png(Indexed, One, (2, 1), &[0x80]), &[[4, 5, 6], [1, 2, 3]]);
    assert_reads(png(Grayscale, Two, (1, 1), &[0x40]), &[[85; 3]]);
    assert_reads(png(GrayscaleAlpha, Eight, (1, 1), &[0, 51]), &[[204; 3]]);
    assert_reads(png(Rgba, Eight, (2, 1), &[1, 2, 3, 255, 1, 2, 3, 0]), &[[1, 2, 3], WHITE]);
}

#[test]
fn raw_frames_take_every_byte_as_it_is() {
    let frames = read_as(b"\n# P6 ", Some((1, 1))).unwrap();
    assert_eq!([frames[0].pixels(), frames[1].pixels()], [[*b"\n# "], [*b"P6 "]]);
    let message = read_as(b"1234", Some((1, 1))).unwrap_err();
    assert_eq!(message, "frame 2: it is truncated: the input ends after 1 of its 3 bytes");
}

#[test]
fn a_wrong_frame_is_named_with_its_number_and_the_cause() {
    let good = png(ColorType::Grayscale, BitDepth::Eight, (1, 1), &[0]);
    let huge = [&good[..16], &[0, 0, 255, 255], &good[20..]].concat();
    let corrupt = [&good[..42], &[!good[42]], &good[43..]].concat();
    let odd_palette = [&good[..33], b"\0\0\0\x02PLTEab1234"].concat();
    let bloated = [&good[..33], b"\x7f\0\0\0tEXt"].concat();
    let cases: [(&[u8], &str); 28] = [
        (b"P5 1 1 4095\n\xff\x0f", "byte order; write the high byte first"),
        (b"P5 1 1 4095\n\xff\xff", "the value 65535, above the header's maximum"),
        (b"P\x003\0", "UTF-16"),
        (b"\x89PNG\r\r\n\x1a\r\n", "text mode"),
        (&[b'#'; 1 << 21], "comments"),
        (&odd_palette, "its palette has an impossible length"),
        (b"P3 1 1 3 (1, 2, 3)\n", "no decimals, commas or brackets"),
        (b"P6 1 1 255\nab", "truncated: the input ends after 2 of its 3 bytes"),
        (b"P3 1 1 3 1", "truncated: the input ends after 1 of its 3 numbers"),
        (b"P6 1", "truncated"),
        (&good[..50], "truncated"),
        (b"P6 2 1 255\n", "the size changes from 1×1 to 2×1"),
        (b"P6 4097 1 255\n", "4097×1 pixels; each side must be from 1 to 4096"),
        (b"P6 999999999999 999999999999 255\n", "from 1 to 4096"),
        (b"P6 0 0 255\n", "from 1 to 4096"),
        (&huge, "65535×1"),
        (&corrupt, "the PNG is broken"),
        (&bloated, "far longer than its pixels need"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF", "truncated"),
        (b"\0\0\0\x01\x02\xf3", "not as long as its own said"),
        (b"\xff\xfeP\x003\0", "UTF-16"),
        (b"Player at 3, 4\nP3", "\"Player at 3, 4\" where a frame should begin"),
        (b"0 0 0\n", "more numbers than its header says"),
        (b"P3 1 1 3 0 0\nP3 1 1 3", "only 2 of this one's 3 numbers"),
        (b"P3 1 1 3 0 4 0\n", "pixel (0, 0) has the value 4, above the header's maximum of 3"),
        (b"P3 1 1 3 1.5 0 0\n", "\"1.5 0 0\" where a value of pixel (0, 0) should be"),
        (b"P3 1 1 0 0 0 0\n", "from 1 to 65535"),
        (&[b'\n'; 1 << 21], "white space"),
    ];
    for (wrong, cause) in cases {
        let message = read([b"P1 1 1 0\n", wrong].concat()).unwrap_err();
        assert!(message.starts_with("frame 2: ") && message.contains(cause), "{message}");
    }
}

#[test]
fn comments_are_reported_except_in_a_header() {
    let long = format!("#{}", "x".repeat(100));
    let stream = format!(
        "# before\nP2\n# Created by GIMP\n2 1 # size\n9\n1 # inside\r\n2\n{long}\nP5 2 1 9#end\n\0\0# last"
    );
    let bytes = stream.as_bytes();
    for reader in [FrameReader::new(bytes, None), FrameReader::new(Trickle(bytes), None)] {
        let (listener, comments) = std::sync::mpsc::channel();
        let mut reader =
            reader.on_comment(move |comment| listener.send(comment.to_owned()).unwrap());
        assert_eq!(std::iter::from_fn(|| reader.read().unwrap()).count(), 2);
        let comments: Vec<_> = comments.try_iter().collect();
        assert_eq!(comments, ["# before", "# inside", &long[..60], "# last"]);
    }
}

fn netpbm(is_text: bool, gap: &str, maxval: u16, width: usize, samples: &[u16]) -> Vec<u8> {
    let kind = if is_text { 3 } else { 6 };
    let mut image = format!("P{kind}{gap}{width}{gap}{}{gap}{maxval}\n", samples.len() / width / 3)
        .into_bytes();
    for sample in samples {
        match (is_text, maxval) {
            (true, _) => image.extend(format!("{sample}{gap}").bytes()),
            (false, ..256) => image.push(*sample as u8),
            (false, _) => image.extend(sample.to_be_bytes()),
        }
    }
    image
}

fn any_netpbm() -> impl Strategy<Value = (Vec<u8>, Vec<u8>)> {
    let maxval = prop_oneof![1..=255_u16, Just(255), 256..=u16::MAX];
    (maxval, 1..4_usize, 1..4_usize).prop_flat_map(|(maxval, width, height)| {
        let samples = prop::collection::vec(0..=maxval, 3 * width * height);
        (samples, any::<bool>(), "([ \t\n]|\r\n|#[ -~]{0,4}\n){1,3}").prop_map(
            move |(samples, is_text, gap)| {
                let level =
                    |&sample: &u16| (f64::from(sample) * 255.0 / f64::from(maxval)).round() as u8;
                (
                    netpbm(is_text, &gap, maxval, width, &samples),
                    samples.iter().map(level).collect(),
                )
            },
        )
    })
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn any_maxval_and_any_spacing((image, rgb) in any_netpbm()) {
        assert_reads(image, rgb.as_chunks().0);
    }

    #[test]
    fn a_damaged_stream_never_panics(
        mut stream in prop_oneof![
            any_netpbm().prop_map(|(image, _)| image.repeat(2)),
            Just(png(ColorType::Rgba, BitDepth::Eight, (2, 2), &[7; 16])),
        ],
        damage in prop::collection::vec((any::<prop::sample::Index>(), any::<u8>()), 1..4),
        end in any::<prop::sample::Index>(),
    ) {
        for (place, byte) in damage {
            *place.get_mut(&mut stream) = if byte < 128 { b"0123456789 #P\r\n-"[usize::from(byte % 16)] } else { byte };
        }
        for stream in [&stream[..], &stream[..end.index(stream.len())]] {
            if let Err(message) = read(stream) {
                prop_assert!(message.starts_with("frame ") && !message.contains(['\n', '\x1b']));
            }
        }
    }
}

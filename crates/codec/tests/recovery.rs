//! A forgiving reader passes text on, and finds its way back after a bad frame.

mod streams;

use std::io::Read;
use std::sync::mpsc::channel;

use gifcast_codec::{FrameReader, Incoming, Problem, Tolerance};
use gifcast_testing::seeded;
use proptest::prelude::*;
use streams::{Silence, Trickle};

const JPEG: &[u8] = include_bytes!("data/plain.jpg");
const PROGRESSIVE: &[u8] = include_bytes!("data/progressive.jpg");

#[derive(Default)]
struct Outcome {
    frames: Vec<Incoming>,
    problems: Vec<Problem>,
    text: String,
}

fn read_with(tolerance: Tolerance, stream: impl Read) -> Outcome {
    let (listener, texts) = channel();
    let mut reader = FrameReader::new(stream, None)
        .on_text(tolerance, move |text| listener.send(text.to_owned()).unwrap())
        .scales_down();
    let mut outcome = Outcome::default();
    while let Some(next) = reader.read().transpose() {
        match next {
            Ok(frame) => outcome.frames.push(frame),
            Err(error) => outcome.problems.push(error.problem),
        }
    }
    Outcome { text: texts.try_iter().collect(), ..outcome }
}

fn read(stream: impl AsRef<[u8]>) -> Outcome {
    read_with(Tolerance::Forgiving, stream.as_ref())
}

fn png() -> Vec<u8> {
    let mut file = Vec::new();
    let levels: Vec<u8> = (0..64_u32).map(|at| (at * at * 7) as u8).collect();
    png::Encoder::new(&mut file, 8, 8).write_header().unwrap().write_image_data(&levels).unwrap();
    file
}

fn one_of_each_format() -> [Vec<u8>; 5] {
    let binary = [&b"P6\n4 3\n255\n"[..], &Vec::from_iter(100..136)].concat();
    [
        b"P2 4 2 255\n110 120 130 140\n150 160 170 180\n".to_vec(),
        binary,
        png(),
        JPEG.into(),
        PROGRESSIVE.into(),
    ]
}

fn frame_in(file: &[u8]) -> Incoming {
    FrameReader::new(file, None).read().unwrap().unwrap()
}

#[test]
fn any_print_between_frames_is_passed_on_as_it_is() {
    for text in [
        "pygame 2.6.1 (SDL 2.28.4)\nHello from the pygame community.\n",
        "no line end",
        "\r 50%|█████     | 5/10",
        "\x1b[32mgreen\x1b[0m\r\n",
        "P",
        "P3",
        "P3\n",
        "P3 is ahead\n",
        "P1 3 points\n",
        "P100 GPU\n",
        "P7 too\n",
        "step1 2 3\n",
        "# epoch 1\n",
        "#",
        "17\n",
        "0.25 0.5 0.75\n",
    ] {
        for file in one_of_each_format() {
            let stream = [text.as_bytes(), &file].concat().repeat(2);
            for outcome in [read(&stream), read_with(Tolerance::Forgiving, Trickle(&stream[..]))] {
                assert!(outcome.problems.is_empty(), "{text:?}: {:?}", outcome.problems);
                assert_eq!(outcome.frames, [frame_in(&file), frame_in(&file)], "{text:?}");
                assert_eq!(outcome.text.trim_end(), text.repeat(2).trim_end());
            }
        }
    }
}

#[test]
fn neither_a_frame_nor_a_progress_bar_waits_for_more_input() {
    for file in one_of_each_format() {
        let reader = FrameReader::new(file.chain(Silence), None);
        assert!(reader.on_text(Tolerance::Forgiving, |_| {}).read().unwrap().is_some());
    }
    // The second piece is asked for only after the first has been dealt with.
    let (listener, texts) = channel();
    let mut reader = FrameReader::new(b"\r50%".chain(&b"\r60%P1 1 1 0"[..]), None)
        .on_text(Tolerance::Forgiving, move |text| listener.send(text.to_owned()).unwrap());
    reader.read().unwrap();
    assert_eq!(texts.try_iter().collect::<Vec<_>>(), ["\r50%", "\r60%"]);
}

#[test]
fn a_frame_that_is_cut_anywhere_costs_only_itself() {
    for cut in one_of_each_format() {
        for whole in one_of_each_format() {
            // Shorter ones are taken for text, and a text frame is whole without its newline.
            for length in 11..cut.len() - usize::from(cut.starts_with(b"P2")) {
                let outcome = read([&cut[..length], &whole, &whole].concat());
                let context = format!("{:?} at {length}, then {:?}", &cut[..2], &whole[..2]);
                assert!(outcome.frames.iter().all(|frame| *frame == frame_in(&whole)), "{context}");
                // Frames that are small enough can vanish in the gap.
                let least = if whole.len() < cut.len() { 1 } else { 2 };
                assert!(outcome.frames.len() >= least, "{context}");
                assert_eq!(outcome.problems.len(), 1, "{context}: {:?}", outcome.problems);
            }
        }
    }
}

#[test]
fn a_large_frame_that_is_cut_is_not_shown() {
    let frame = |level| [&b"P6 400 300 255\n"[..], &vec![level; 360_000]].concat();
    for length in [15, 100_000, 360_010] {
        let outcome = read([&frame(1)[..], &frame(2)[..length], &frame(3), &frame(4)].concat());
        assert_eq!(outcome.frames, [1, 3, 4].map(|level| frame_in(&frame(level))));
        assert!(matches!(outcome.problems[..], [Problem::Cut]));
    }
}

#[test]
fn pixels_that_spell_a_header_are_pixels() {
    let file = b"P5 12 1 255\nP5 1 1 255\n7";
    assert_eq!(read(file.repeat(2)).frames, [frame_in(file), frame_in(file)]);
}

#[test]
fn a_bad_frame_is_one_problem_and_its_remains_are_not_printed() {
    let text_mode =
        [&b"P6\r\n4 4\r\n255\r\n"[..], &Vec::from_iter((0..10).chain([13]).chain(10..48))];
    let bad_frames: [(&[u8], &str); 7] = [
        (b"P2 2 1 4095 0 4096\n", "above the header's maximum"),
        (b"P2 2 2 9\n10 1\n2 3\n", "above the header's maximum"),
        (b"P5 1 1 4095\n\xff\x0f", "byte order"),
        (&text_mode.concat(), "text mode"),
        (b"P2 2 2 1 0 0\n", "only 2 of"),
        (b"P6 20000 20000 255\n\0\0\0", "16384"),
        (b"\0\x01\x02\xf3\n\x80ab\ncd\n\0", "as long as"),
    ];
    let good = b"P1 1 1 0\n";
    for (bad, cause) in bad_frames {
        let outcome = read([good, bad, good, b"epoch 1\n", good].concat());
        assert_eq!((outcome.frames.len(), outcome.text.as_str()), (3, "epoch 1\n"), "{cause}");
        assert!(matches!(&outcome.problems[..], [problem] if problem.to_string().contains(cause)));
    }
    assert_eq!(read("P2 2 2 9\n10 1\n2 3\nepoch 1\n").text, "epoch 1\n");
}

#[test]
fn a_strict_reader_takes_whole_lines_of_text_and_nothing_doubtful() {
    let read = |between: &str| {
        let stream = format!("P1 1 1 0\n{between}P1 1 1 0\n");
        read_with(Tolerance::Strict, stream.as_bytes())
    };
    let outcome = read("Hello\nP3 is ahead\n");
    assert_eq!((outcome.frames.len(), outcome.text.as_str()), (2, "Hello\nP3 is ahead\n"));
    for doubtful in ["0\n", "ab", "P6 64.0 48.0 255\n", "P1 2 1 00\n"] {
        assert!(!read(doubtful).problems.is_empty(), "{doubtful}");
    }
}

#[test]
fn an_oversized_frame_is_averaged() {
    let levels: Vec<u8> =
        (0..3 * 4097).map(|at| [0, 100, 50][at / 4097] + (at % 4097 % 2) as u8 * 20).collect();
    let mut png = Vec::new();
    png::Encoder::new(&mut png, 4097, 3).write_header().unwrap().write_image_data(&levels).unwrap();
    for file in [[&b"P5 4097 3 255\n"[..], &levels].concat(), png] {
        let mut reader = FrameReader::new(file.as_slice(), None).scales_down();
        let raster = reader.read().unwrap().unwrap().into_raster();
        assert_eq!((raster.size(), reader.size_before_scaling()), ((2049, 2), Some((4097, 3))));
        assert_eq!([0, 2048, 2049, 4097].map(|at| raster.pixels()[at][0]), [60, 50, 60, 50]);
    }
}

#[test]
fn frames_that_are_kept_stay_as_they_were_while_memory_is_used_again() {
    let stream: Vec<u8> =
        (0..30).flat_map(|level| [&b"P6 1 1 255\n"[..], &[level; 3]].concat()).collect();
    let mut reader = FrameReader::new(stream.as_slice(), None);
    let kept: Vec<_> = std::iter::from_fn(|| reader.read().unwrap()).step_by(3).collect();
    let levels = kept.into_iter().map(|frame| frame.into_raster().pixels()[0][0]);
    assert!(levels.eq((0..30).step_by(3)));
}

fn garbage() -> impl Strategy<Value = Vec<u8>> {
    let words: Vec<&[u8]> = vec![
        b"P5",
        b"P2",
        b"P",
        b" 2",
        b" 255",
        b"\n",
        b"#",
        b"\xff",
        b"\xff\xd8\xff",
        b"\xd9",
        b"\0",
        b"\x89PNG\r\n\x1a\n",
        b"\x89PNG\r",
        b"IDAT",
        b"\xef\xbb",
    ];
    let piece = prop_oneof![
        prop::sample::select(words).prop_map(<[u8]>::to_vec),
        prop::collection::vec(any::<u8>(), 1..5),
    ];
    prop::collection::vec(piece, 0..20).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn after_any_garbage_it_gets_back_in_step(garbage in garbage(), format in 0..5_usize) {
        let file = &one_of_each_format()[format];
        let outcome = read([garbage, b"\n".to_vec(), file.repeat(70_000 / file.len())].concat());
        prop_assert_eq!(outcome.frames.last(), Some(&frame_in(file)));
        prop_assert!(!outcome.text.contains('\0'));
    }
}

//! Key files as gifcast writes them, and as people save and type them.

use gifcast_kit::{Event, Senses};
use gifcast_session::{KeyFile, KeyFileHeader};
use gifcast_testing::seeded;
use proptest::prelude::*;

const CLEAN: &str = "# gifcast key file format: 1\n# game: snake\n# seed: 42\n\
                     # option size: 8x8\n1 up\n3 -up left\n9\n";

fn read(bytes: impl AsRef<[u8]>) -> Result<KeyFile, String> {
    read_for(Senses::NONE, bytes)
}

fn read_for(asked: Senses, bytes: impl AsRef<[u8]>) -> Result<KeyFile, String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    KeyFile::read(file.path(), asked).map_err(|error| error.to_string())
}

#[test]
fn a_clean_file_says_what_it_says() {
    let file = read(CLEAN).unwrap();
    assert_eq!((file.header.game.as_deref(), file.header.seed), (Some("snake"), Some(42)));
    assert_eq!(file.header.options["size"], "8x8");
    let lines: Vec<_> = file.lines.iter().map(|line| line.to_string()).collect();
    assert_eq!((lines, file.last_tick), (vec!["1 up".to_owned(), "3 -up left".to_owned()], 9));
}

#[test]
fn other_ways_to_save_it_read_the_same() {
    let utf16 = format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let variants: [Vec<u8>; 11] = [
        CLEAN.replace("seed: 42", "seed = 42  # mine").into(),
        CLEAN.replace('\n', "\r\n").into(),
        CLEAN.replace('\n', "\r").into(),
        CLEAN.replace('\n', " \n\n").into(),
        CLEAN.replace(' ', "\t").into(),
        CLEAN.trim_end().into(),
        CLEAN.to_uppercase().replace("8X8", "8x8").into(),
        CLEAN.replace("1 up", "1 W # go").replace("-up left", "-up\n3 a").into(),
        format!("\u{feff}# by me: a title\n{CLEAN}").into(),
        [CLEAN.as_bytes(), b"# gr\xfc\xdfe, seed: 1\n"].concat(),
        utf16,
    ];
    for variant in variants {
        assert_eq!(
            read(&variant),
            Ok(read(CLEAN).unwrap()),
            "{}",
            String::from_utf8_lossy(&variant)
        );
    }
}

#[test]
fn comments_without_a_header_are_only_comments() {
    assert_eq!(read("# seed: any\n# game: mine\n2 up").unwrap().header, KeyFileHeader::default());
}

#[test]
fn a_broken_file_names_the_line_and_the_cause() {
    for (text, message) in [
        ("1 up\r\n\r\n2 jump", "line 3: \"jump\" is not a key"),
        ("5 up\n3 left", "line 2: tick 3 comes after tick 5"),
        ("up", "line 1: \"up\" is not a tick number"),
        ("# gifcast key file format: 3", "line 1: format 3 is unknown here; update gifcast"),
        ("# gifcast key file format: 2\n# senses: nose", "line 2: \"nose\" is no sense"),
        ("1 up\n2 @3,4", "line 2: \"@3,4\" is not a key here: it needs the pointer"),
        ("# gifcast key file format: 1\n# seed: x", "line 2: the seed can't be \"x\""),
    ] {
        let error = read(text).unwrap_err();
        assert!(error.starts_with(message), "{error}");
    }
}

fn first_line(asked: Senses, text: &str) -> String {
    read_for(asked, text)
        .map_or_else(|error| error, |file| file.lines.iter().next().unwrap().to_string())
}

#[test]
fn the_header_says_what_w_means_and_without_one_the_screen_does() {
    let format_2 = "# gifcast key file format: 2\n";
    for (asked, header, line) in [
        (Senses::NONE, "".into(), "1 up"),
        (Senses::KEYBOARD, "".into(), "1 w"),
        (Senses::KEYBOARD, format_2.into(), "1 w"),
        (Senses::KEYBOARD, "# gifcast key file format: 1\n".into(), "1 up"),
        (Senses::NONE, "# gifcast key file format: 1\n# senses: keyboard\n".into(), "1 up"),
        (Senses::KEYBOARD, format!("{format_2}# senses: pointer\n"), "1 up"),
        (Senses::NONE, format!("{format_2}# Senses = Keyboard, pointer # both\n"), "1 w"),
    ] {
        assert_eq!(first_line(asked, &format!("{header}1 W")), line, "{header}");
    }
    let refusal = first_line(Senses::KEYBOARD, "# gifcast key file format: 1\n1 tab");
    assert!(refusal.ends_with("must say format 2 and `senses: keyboard`"), "{refusal}");
}

#[test]
fn text_that_is_typed_into_a_file_by_hand_stays_what_it_is() {
    let line = first_line(Senses::ALL, "1 TEXT=Hé#1=100% @3,4#here text=no");
    assert_eq!(line, "1 text=H%C3%A9%231%3D100%25 @3,4");
    let too_long = format!("1 text={}\n1{}", "x".repeat(3000), " up".repeat(400));
    assert!(first_line(Senses::ALL, &too_long).starts_with("line 2: a tick takes 4064 bytes"));
}

#[test]
fn a_huge_file_is_refused() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(65 << 20).unwrap();
    assert!(
        KeyFile::read(file.path(), Senses::NONE)
            .unwrap_err()
            .to_string()
            .contains("larger than 64 MB")
    );
}

#[test]
fn a_tick_takes_half_a_million_words_on_any_number_of_lines() {
    let most = format!("7{}\n", " x".repeat(500_000));
    assert_eq!(read(format!("{most}8 x")).unwrap().lines.events_at(7).len(), 500_000);
    let refusal = read(format!("{most}7 x")).unwrap_err();
    assert!(refusal.starts_with("line 2: a tick takes 500000 words"), "{refusal}");
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn each_tick_has_the_events_that_its_line_gives(
        has_keyboard in any::<bool>(),
        words in prop::collection::btree_map(
            1_u64..40,
            "((-?(2:)?[wWasdx1]|up|-space|@3,4|mouse1|wheelup) ){0,4}",
            0..20,
        ),
    ) {
        let senses = if has_keyboard { Senses::ALL } else { Senses::POINTER };
        let text: String = words.iter().map(|(tick, words)| format!("{tick} {words}\n")).collect();
        let file = read_for(senses, text).unwrap();
        for tick in 0..=40 {
            let words = words.get(&tick).map_or("", String::as_str);
            prop_assert_eq!(file.lines.events_at(tick), Event::parse_all(words, senses).unwrap());
        }
    }

    #[test]
    fn a_header_survives_being_written(
        seed in any::<Option<u64>>(),
        (pointer, keyboard) in any::<(bool, bool)>(),
        fps in 0.1..1000.0,
        options in prop::collection::btree_map("[a-z]{1,5}", "(\\PC|[ %#\r\n]){1,9}", 0..3),
    ) {
        let fps = gifcast_port::Fps::new(fps).ok();
        let (game, senses) = (Some("snake".into()), Senses { pointer, keyboard });
        let header = KeyFileHeader { game, seed, fps, zoom: Some(3), senses, options };
        prop_assert_eq!(header.to_string().parse::<KeyFile>().unwrap().header, header);
    }
}

//! Tick lines, and what a game makes of them.

use gifcast_kit::{Input, Key, KeyEvent, Player, TickLine};
use gifcast_testing::seeded;
use proptest::prelude::*;

#[test]
fn other_spellings_read_like_the_clean_one() {
    let line: TickLine = " 7\tW  -A\u{a0}Return X -2:down 2:-5 \r".parse().unwrap();
    assert_eq!(line.to_string(), "7 up -left enter x 2:-down 2:-5");
}

#[test]
fn a_wrong_word_is_named() {
    for (line, word) in
        [("up", "up"), ("0 up", "0"), ("1 jump", "jump"), ("1 3:up", "3:up"), ("1 --up", "--up")]
    {
        let message = line.parse::<TickLine>().unwrap_err().to_string();
        assert!(message.starts_with(&format!("\"{word}\" is not")), "{message}");
    }
}

#[test]
fn keys_stay_held_until_released_and_a_tap_counts_once() {
    let mut input = Input::default();
    input.advance(&KeyEvent::parse_all("up left -left 2:down").unwrap());
    assert_eq!(input.presses().collect::<Vec<_>>(), [Key::Up, Key::Left]);
    assert!(input.held(Key::Left) && !input.held(Key::Down));

    input.advance(&[]);
    assert!(input.held(Key::Up) && !input.pressed(Key::Up) && !input.held(Key::Left));
    assert!(input.held_by(Player::Two, Key::Down));

    input.advance(&[KeyEvent::release(Key::Up)]);
    assert!(!input.held(Key::Up));
}

#[test]
fn the_newest_held_key_repeats() {
    let mut input = Input::default();
    let ticks = ["left", "", "", "", "", "", "right up", "", "", "", "-right", ""].map(|words| {
        input.advance(&KeyEvent::parse_all(words).unwrap());
        input
            .repeating(&[Key::Left, Key::Right], 3, 2)
            .first()
            .map_or(".".into(), |key| key.label())
    });
    assert_eq!(ticks.concat(), "←..←.←→..→.←");
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn a_line_survives_being_written(text in "[1-9][0-9]{0,2}( (2:)?-?(up|space|[a-zA-Z0-9])){0,4}") {
        let line: TickLine = text.parse().unwrap();
        prop_assert_eq!(line.events.len(), text.matches(' ').count());
        prop_assert_eq!(line.to_string().parse(), Ok(line));
    }

    #[test]
    fn any_other_line_survives_or_is_refused(text in "[0-9]{1,3}( (2:)?-?(up|space|[a-zA-Z0-9]|\\PC)){0,4}") {
        match text.parse::<TickLine>() {
            Ok(line) => prop_assert_eq!(line.to_string().parse(), Ok(line)),
            Err(error) => prop_assert!(error.to_string().contains(" is not a ")),
        }
    }
}

//! The words of the pointer and the whole keyboard, and what a game makes of them.

use gifcast_kit::{Button, Cell, Event, Input, Key, Senses, TickLine};
use gifcast_testing::seeded;
use proptest::prelude::*;

fn tick(input: &mut Input, words: &str) {
    input.begin_tick(&Event::parse_all(words, Senses::ALL).unwrap());
}

#[test]
fn other_spellings_read_like_the_clean_one() {
    let line =
        TickLine::parse("7 @-4,+05 Mouse1 -MOUSE3 WheelUp Esc -Ctrl W Text=é+%41", Senses::ALL);
    let clean = "7 @0,5 mouse1 -mouse3 wheelup escape -control w text=%C3%A9%2BA";
    assert_eq!(line.unwrap().to_string(), clean);
}

#[test]
fn a_wrong_word_is_named() {
    for word in ["@1", "@1,", "@1.5,2", "mouse4", "-wheelup", "2:mouse1", "text=", "text=%FF", "-"]
    {
        let message = Event::parse(word, Senses::ALL).unwrap_err().to_string();
        assert!(message.starts_with(&format!("\"{word}\" is not a key; use")), "{message}");
    }
}

#[test]
fn clicks_and_strokes_keep_their_places() {
    let mut input = Input::default();
    assert_eq!(input.pointer().position(), None);
    tick(&mut input, "@1,2 mouse3 -mouse3 @3,4 mouse1 @5,6 wheeldown wheeldown wheelup");
    assert!(input.pointer().clicks(Button::Right).eq([Cell { x: 1, y: 2 }]));
    assert!(input.pointer().held(Button::Right) && !input.pointer().held(Button::Middle));
    assert_eq!(input.pointer().wheel(), -1);

    tick(&mut input, "@7,8 -mouse1 @9,9");
    let pointer = input.pointer();
    let ways: Vec<_> = pointer.strokes().iter().map(|way| [way.from.xy(), way.to.xy()]).collect();
    assert_eq!(ways, [[[5, 6], [7, 8]]]);
    assert_eq!((pointer.position(), pointer.wheel()), (Some(Cell { x: 9, y: 9 }), 0));
    assert!(!pointer.held(Button::Left) && !pointer.held(Button::Right));
}

#[test]
fn text_lasts_for_one_tick_and_keys_have_their_own_names() {
    let mut input = Input::default();
    tick(&mut input, "shift w text=W -w text=%C3%A9 comma");
    assert_eq!(input.text(), "Wé");
    assert!(input.presses().eq([Key::SHIFT, Key::Char('w'), Key::Char(',')]));
    tick(&mut input, "");
    assert!(input.text().is_empty() && input.held(Key::SHIFT));
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn any_text_is_one_plain_word_and_survives(text in "(\\PC|[ %#+=\r\n\t]){1,20}") {
        let word = Event::Text(text.clone()).to_string();
        prop_assert!(word.bytes().all(|byte| byte.is_ascii_graphic() && byte != b'#'));
        prop_assert_eq!(Event::parse(&word, Senses::ALL), Ok(Event::Text(text)));
    }

    #[test]
    fn a_word_survives_or_is_refused(
        word in "(2:)?-?(@[-0-9]{1,12},[0-9]{1,3}|mouse[0-4]|f[0-9]{1,2}|text=[%a-fA-F0-9]{0,6}|\\PC)",
        (pointer, keyboard) in any::<(bool, bool)>(),
    ) {
        let senses = Senses { pointer, keyboard };
        if let Ok(event) = Event::parse(&word, senses) {
            prop_assert!(senses.include(event.needs()));
            prop_assert_eq!(Event::parse(&event.to_string(), senses), Ok(event));
        }
    }
}

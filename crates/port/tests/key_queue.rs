//! The queue between the players and the tick.

use std::collections::HashMap;

use gifcast_kit::{Event, Key, KeyEvent, Senses};
use gifcast_port::{KeyQueue, TooManyKeys};
use gifcast_testing::seeded;
use proptest::prelude::*;

#[test]
fn a_flood_is_bounded_but_no_key_sticks() {
    let queue = KeyQueue::default();
    let tap = [KeyEvent::press(Key::Up), KeyEvent::release(Key::Up)].map(Event::Key);
    queue.push(&[KeyEvent::press(Key::Left).into()]).unwrap();
    let refused = (0..10_000).filter(|_| queue.push(&tap).is_err()).count();
    assert!(queue.push(&[KeyEvent::release(Key::Left).into()]).is_err());

    let events = queue.take();
    assert!(refused > 9_800 && events.len() < 260, "{} events", events.len());
    assert_eq!(events.last(), Some(&KeyEvent::release(Key::Left).into()));
    assert!(queue.push(&tap).is_ok());
}

#[test]
fn a_flood_takes_nothing_from_other_senders() {
    let terminal = KeyQueue::default();
    let flooder = terminal.new_group();
    let press = [Event::Key(KeyEvent::press(Key::Up))];
    for _tick in 0..2 {
        assert_eq!((0..1000).filter(|_| flooder.push(&press).is_ok()).count(), 256);
        assert_eq!(flooder.clone().push(&press), Err(TooManyKeys::FromSender));
        assert_eq!(flooder.new_sender().push(&press), Ok(()));
        assert_eq!(terminal.push(&vec![press[0].clone(); 256]), Ok(()));
        assert_eq!(terminal.take().len(), 256 + 1 + 256);
    }
}

#[test]
fn any_number_of_senders_fill_only_their_own_group() {
    let terminal = KeyQueue::default();
    let (crowd, other) = (terminal.new_group(), terminal.new_group());
    let press = [Event::Key(KeyEvent::press(Key::Up))];
    assert_eq!((0..10_000).filter(|_| crowd.new_sender().push(&press).is_ok()).count(), 384);
    assert_eq!(crowd.push(&press), Err(TooManyKeys::FromGroup));
    assert_eq!(other.push(&press), Ok(()));
    assert_eq!(terminal.take().len(), 385);
}

#[test]
fn a_fast_pointer_keeps_its_clicks_and_its_corners() {
    let queue = KeyQueue::default();
    let send = |words: &str| queue.push(&Event::parse_all(words, Senses::ALL).unwrap()).unwrap();
    send("@0,0 mouse1");
    // It goes right, down, and back up the same way.
    (1..=400).for_each(|x| send(&format!("@{x},0")));
    (1..=300).chain((100..300).rev()).for_each(|y| send(&format!("@400,{y}")));
    send("-mouse1");
    (0..1000).for_each(|step| send(&format!("@{step},500 wheeldown")));
    send("up");

    let words: Vec<_> = queue.take().iter().map(ToString::to_string).collect();
    let line = words.join(" ");
    for part in ["@0,0 mouse1 ", " @400,0 ", " @400,300 ", " @400,100 -mouse1 ", " @999,500 up"] {
        assert!(line.contains(part), "{part} in {line}");
    }
    assert_eq!(line.matches("wheeldown").count(), 64);
    assert!(line.len() < 4000, "{line}");
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_key_ends_as_its_last_release_or_accepted_press_left_it(
        batches in prop::collection::vec((0..6_usize, 0..4_usize, any::<bool>(), 1..200_usize), 0..60),
    ) {
        let queue = KeyQueue::default();
        let groups = [queue.new_group(), queue.new_group()];
        let senders: Vec<_> = (0..6).map(|number| groups[number % 2].new_sender()).collect();
        let mut expected = HashMap::new();
        for (sender, key, pressed, count) in batches {
            let event = KeyEvent { pressed, ..KeyEvent::press(Key::DIRECTIONS[key]) };
            if senders[sender].push(&vec![event.into(); count]).is_ok() || !pressed {
                expected.insert(event.key, pressed);
            }
        }
        let key_of = |event: Event| event.to_string().parse::<KeyEvent>().unwrap();
        let events: Vec<_> = queue.take().into_iter().map(key_of).collect();
        let found: HashMap<_, _> = events.iter().map(|event| (event.key, event.pressed)).collect();
        prop_assert_eq!(found, expected);
        // A release beyond the limits needs a press before it, or is the first of its key.
        let presses = events.iter().filter(|event| event.pressed).count();
        prop_assert!(presses <= 2 * 384 && events.len() <= 2 * 384 + presses + 4);
    }
}

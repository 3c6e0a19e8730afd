//! The queue between the players and the tick.

use gifcast_kit::{Key, KeyEvent};
use gifcast_source::KeyQueue;

#[test]
fn a_flood_is_bounded_but_no_key_sticks() {
    let queue = KeyQueue::default();
    let tap = [KeyEvent::press(Key::Up), KeyEvent::release(Key::Up)];
    queue.push(&[KeyEvent::press(Key::Left)]).unwrap();
    let refused = (0..10_000).filter(|_| queue.push(&tap).is_err()).count();
    assert!(queue.push(&[KeyEvent::release(Key::Left)]).is_err());

    let events = queue.take();
    assert!(refused > 9_800 && events.len() < 260, "{} events", events.len());
    assert_eq!(events.last(), Some(&KeyEvent::release(Key::Left)));
    assert!(queue.push(&tap).is_ok());
}

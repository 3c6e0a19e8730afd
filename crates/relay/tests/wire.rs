//! Channels and messages, without a broker.

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use bytes::Bytes;
use gifcast_codec::{Frame, Layout, Palette};
use gifcast_relay::wire::{Joiner, Message, PartError, Splitter};
use gifcast_relay::{Channel, ChannelError};
use gifcast_server::Update;
use proptest::prelude::*;

fn keyframe(number: u64, pixels: Vec<u8>) -> Update {
    let palette = Palette::new((0..255).map(|level| [level, 0, 9]).collect()).unwrap();
    let frame = Frame::new(pixels.len(), 1, palette, pixels).unwrap();
    let layout = Layout::new(&frame, Some(2)).unwrap();
    Update {
        number,
        image: Arc::new(layout.keyframe(&frame)),
        layout: Some(Arc::new(layout)),
        frame_size: frame.size(),
        at: Duration::from_millis(number),
        lasts: Duration::from_millis(100),
        status: gifcast_port::Status::default(),
    }
}

fn parts(splitter: &mut Splitter, update: &Update, max_payload: usize) -> Vec<Bytes> {
    splitter.split(Message::Update(Box::new(update.clone())), max_payload).collect()
}

fn joined(joiner: &mut Joiner, parts: &[Bytes]) -> Vec<Update> {
    let update = |part: &Bytes| match joiner.add(part).unwrap()? {
        Message::Update(update) => Some(*update),
        Message::End => panic!("the origin has not stopped"),
    };
    parts.iter().filter_map(update).collect()
}

proptest! {
    #![proptest_config(gifcast_testing::seeded(200))]

    #[test]
    fn a_lost_part_loses_its_message_and_no_other(
        rows in prop::collection::vec(prop::collection::vec(0..255_u8, 1..900), 2..5),
        max_payload in 40..5000_usize,
        lost: prop::sample::Index,
    ) {
        let mut sent: Vec<_> = (0..).zip(rows).map(|(number, row)| keyframe(number, row)).collect();
        let mut splitter = Splitter::new(SystemTime::now());
        let mut messages: Vec<_> = sent.iter().map(|update| parts(&mut splitter, update, max_payload)).collect();
        prop_assert!(messages.iter().flatten().all(|part| part.len() <= max_payload));

        let victim = lost.index(sent.len());
        let part = lost.index(messages[victim].len());
        messages[victim].remove(part);
        sent.remove(victim);
        prop_assert_eq!(format!("{:?}", joined(&mut Joiner::default(), &messages.concat())), format!("{sent:?}"));
    }

    #[test]
    fn a_damaged_part_never_panics(changes: Vec<(prop::sample::Index, u8)>, length: prop::sample::Index) {
        let (mut splitter, mut joiner) = (Splitter::new(SystemTime::now()), Joiner::default());
        let good = parts(&mut splitter, &keyframe(1, vec![7; 20]), 1 << 20).remove(0);
        for (at, byte) in changes {
            let mut part = good.to_vec();
            *at.get_mut(&mut part) = byte;
            let _ = joiner.add(&part);
        }
        prop_assert_eq!(Joiner::default().add(&good[..length.index(32)]).err(), Some(PartError::Foreign));
    }
}

#[test]
fn of_two_origins_the_newer_is_followed_until_it_ends() {
    let (update, now) = (keyframe(1, vec![7]), SystemTime::now());
    let (mut old, mut new) = (Splitter::new(now - Duration::from_secs(1)), Splitter::new(now));
    let mut joiner = Joiner::default();
    assert_eq!(joined(&mut joiner, &parts(&mut old, &update, 99)).len(), 1);
    assert_eq!(joined(&mut joiner, &parts(&mut new, &update, 99)).len(), 1);
    assert_eq!(joiner.add(&parts(&mut old, &update, 99)[0]).err(), Some(PartError::Superseded));

    let end = new.split(Message::End, 99).next().unwrap();
    assert!(matches!(joiner.add(&end), Ok(Some(Message::End))));
    assert_eq!(joined(&mut joiner, &parts(&mut old, &update, 99)).len(), 1);
}

#[test]
fn a_channel_prints_without_its_secrets() {
    for (text, shown) in [
        ("nats://ann:s3cret@broker/games.snake", "nats://broker:4222/games.snake"),
        ("TLS://s3cret@[::1]:5/a/b/", "tls://[::1]:5/a/b"),
    ] {
        assert_eq!(text.parse::<Channel>().unwrap().to_string(), shown);
    }
    let error = |text: &str| text.parse::<Channel>().err().unwrap();
    for text in
        ["broker/a", "http://broker/a", "nats:///a", "nats://ann:1/2@broker/a", "nats://a#b@c/d"]
    {
        assert_eq!(error(text), ChannelError::Url, "{text}");
    }
    for subject in ["", "a.*", "a.>", "a b", "a..b", "a.", &"a".repeat(201)] {
        assert_eq!(error(&format!("nats://broker/{subject}")), ChannelError::Subject, "{subject}");
    }
}

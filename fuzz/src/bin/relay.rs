//! An input has an origin's messages. Each is refused, or survives being sent on in small parts.
//! An edge then shows it, or refuses it.
#![no_main]

use std::sync::LazyLock;
use std::time::SystemTime;

use gifcast_fuzz::{parts, server_options};
use gifcast_port::About;
use gifcast_relay::wire::{Joiner, Message, Splitter};
use gifcast_server::{Mirror, ScreenHandle, Server, Update};

static EDGE: LazyLock<(Server, ScreenHandle)> =
    LazyLock::new(|| Server::start(&server_options(), About::default()).unwrap());

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let mut mirror = Mirror::new(EDGE.1.clone());
    let mut joiner_of_raw_parts = Joiner::default();
    for message in parts(input) {
        let _ = joiner_of_raw_parts.add(message);
        if let Ok(Some(Message::Update(update))) = Joiner::default().add(&as_one_part(message)) {
            let again = sent_on(update.clone());
            assert_eq!((&again.image, &again.layout), (&update.image, &update.layout));
            assert_eq!((again.number, again.at), (update.number, update.at));
            let _ = mirror.show(*update);
        }
    }
});

/// A search would hardly ever get the length in a part's head right.
fn as_one_part(message: &[u8]) -> Vec<u8> {
    let run_serial_and_offset = [0; 20];
    let length = (message.len() as u32).to_be_bytes();
    [b"gifcast1", &run_serial_and_offset[..], &length, message].concat()
}

fn sent_on(update: Box<Update>) -> Box<Update> {
    let mut parts = Splitter::new(SystemTime::UNIX_EPOCH).split(Message::Update(update), 100);
    let mut joiner = Joiner::default();
    match parts.find_map(|part| joiner.add(&part).unwrap()) {
        Some(Message::Update(update)) => update,
        other => panic!("the update has become {other:?}"),
    }
}

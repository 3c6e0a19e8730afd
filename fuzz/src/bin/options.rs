//! Any text is refused, or read as a value of an option that reads back the same. With lines such as
//! `size=20x10` for options, each game is refused, or starts and can take a tick.
#![no_main]

use std::collections::BTreeMap;
use std::fmt::{Debug, Display};
use std::str::FromStr;

use gifcast_middle::Dollars;
use gifcast_port::Fps;
use gifcast_relay::Channel;
use gifcast_server::{PublicUrl, Token};
use gifcast_wall::{Name, WallAddress};

libfuzzer_sys::fuzz_target!(|text: &str| {
    assert_reads_back::<Dollars>(text);
    assert_reads_back::<Fps>(text);
    assert_reads_back::<Name>(text);
    let _ = text.parse::<Channel>();
    if let Ok(token) = text.parse::<Token>() {
        assert!(token.is(token.reveal()));
    }
    if let Ok(address) = text.parse::<WallAddress>() {
        assert!(address.to_string().ends_with('/'));
    }
    for public in [text.parse(), PublicUrl::through_jupyter(text)].into_iter().flatten() {
        assert!(public.at_port(5002).is_none_or(|address| address.ends_with('/')));
    }

    let pairs = text.lines().filter_map(|line| line.split_once('='));
    let chosen: BTreeMap<String, String> =
        pairs.map(|(name, value)| (name.into(), value.into())).collect();
    for entry in gifcast_games::ALL.iter().filter(|_| !chosen.is_empty()) {
        let options = entry.options_from_web(chosen.clone());
        if let Ok(mut game) = options.and_then(|options| entry.start(&options, 1)) {
            game.tick(&[]);
            game.draw();
        }
    }
});

fn assert_reads_back<T: FromStr + Display + Debug + PartialEq>(text: &str) {
    if let Ok(value) = text.parse::<T>() {
        assert_eq!(value.to_string().parse().ok(), Some(value));
    }
}

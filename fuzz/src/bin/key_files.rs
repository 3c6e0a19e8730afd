//! Any bytes are refused, or read as a key file that says the same when it is written again. So is
//! each word as an event.
#![no_main]

use gifcast_files::read_text;
use gifcast_kit::{Event, Senses};
use gifcast_session::KeyFile;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(text) = read_text(bytes, 1) else { return };
    if let Ok(file) = text.parse::<KeyFile>() {
        let again: KeyFile = file.to_string().parse().unwrap();
        assert_eq!((&again.lines, again.last_tick), (&file.lines, file.last_tick));
        assert_eq!((again.header.seed, again.header.fps), (file.header.seed, file.header.fps));
        assert!(again.header.options.values().eq(file.header.options.values()));
        assert!(file.lines.iter().all(|line| file.lines.events_at(line.tick) == line.events));
    }
    for senses in [Senses::NONE, Senses::ALL] {
        for event in text.split_whitespace().flat_map(|word| Event::parse(word, senses)) {
            assert_eq!(Event::parse(&event.to_string(), senses), Ok(event));
        }
    }
});

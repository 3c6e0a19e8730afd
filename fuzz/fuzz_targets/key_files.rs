//! Any text is refused, or read as a key file that says the same when it is written again.
#![no_main]

use gifcast_session::KeyFile;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(file) = text.parse::<KeyFile>() {
        let lines: String = file.lines.iter().map(|line| format!("{line}\n")).collect();
        let again: KeyFile = format!("{}{lines}", file.header).parse().unwrap();
        assert_eq!((again.header.seed, again.lines), (file.header.seed, file.lines));
    }
});

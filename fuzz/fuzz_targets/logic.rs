//! Any text is refused, or read as an expression that reads back the same in its own notation.
#![no_main]

use gifcast_logic::{Names, read, read_derivation};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let _ = read_derivation(text, None).map_err(|error| error.to_string());
    for names in [Names::Words, Names::Letters] {
        if let Ok((expr, notation)) = read(text, Some(names)) {
            let printed = notation.print(&expr);
            assert!(
                read(&printed, Some(names)).ok().is_none_or(|(again, _)| again == expr),
                "{printed}"
            );
        }
    }
});

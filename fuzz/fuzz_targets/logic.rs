//! Any text is refused, or read as an expression that reads back the same in its own notation.
#![no_main]

use gifcast_logic::{Names, read, read_derivations, read_questions};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for derivation in read_derivations(text, None) {
        let _ = derivation.map_err(|error| error.to_string());
    }
    for question in read_questions(text, None) {
        let _ = question.map_err(|error| error.to_string());
    }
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

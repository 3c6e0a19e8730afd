//! Any text is refused, or read as a pattern whose area holds all its cells, and which can take a
//! step. A rule reads back the same.
#![no_main]

use gifcast_life::{Pattern, Rule, Universe};

/// More cells would only slow the search down.
const MAX_CELLS: usize = 1000;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(rule) = text.parse::<Rule>() {
        assert_eq!(rule.to_string().parse(), Ok(rule));
    }
    let Ok(pattern) = text.parse::<Pattern>() else { return };
    let area = pattern.area().unwrap();
    for (x, y) in pattern.cells().take(MAX_CELLS) {
        assert!((area.left..=area.right).contains(&x) && (area.top..=area.bottom).contains(&y));
    }
    if pattern.cells().nth(MAX_CELLS).is_none()
        && let Ok(mut universe) = Universe::new(&pattern)
    {
        let _ = universe.step();
    }
});

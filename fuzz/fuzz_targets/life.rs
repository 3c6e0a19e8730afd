//! Any text is refused, or read as a pattern whose area holds all its cells.
#![no_main]

use gifcast_life::Pattern;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(pattern) = text.parse::<Pattern>() {
        assert_eq!(pattern.rule.to_string().parse(), Ok(pattern.rule));
        if let Some(area) = pattern.area() {
            let mut cells = pattern.cells().take(1000);
            assert!(cells.all(|(x, y)| (area.left..=area.right).contains(&x) && y <= area.bottom));
        }
    }
});

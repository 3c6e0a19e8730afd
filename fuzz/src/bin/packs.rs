//! An input has a manifest, a key file and a film. They are refused, or read as an exercise whose
//! tasks have points that can be added up.
#![no_main]

use std::fs;
use std::time::Duration;

use gifcast_exercise::{CheckOptions, OwnExercise};
use gifcast_fuzz::parts;
use gifcast_session::Stop;

const FILES: [&str; 3] = ["exercise.toml", "1.keys", "1.frames"];

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let folder = tempfile::tempdir().unwrap();
    for (name, contents) in FILES.into_iter().zip(parts(input)) {
        fs::write(folder.path().join(name), contents).unwrap();
    }
    let Ok(own) = OwnExercise::open(folder.path()) else { return };
    // A solution is a command, which must not be run here.
    if own.solution().is_none()
        && let Ok(exercise) = own.exercise(&CheckOptions::new(1, Duration::ZERO, Stop::default()))
    {
        assert!(!exercise.tasks.is_empty());
        assert!(exercise.tasks.iter().all(|task| task.points.is_finite() && task.points >= 0.0));
    }
});

//! Each line of a text names a file in a platform's download. Whatever the names are, a student's is
//! one line, and a hand-in is refused or unpacked.
#![no_main]

use std::fs::File;

use gifcast_class::Class;
use zip::write::{SimpleFileOptions, ZipWriter};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("submissions.zip");
    let mut zip = ZipWriter::new(File::create(&path).unwrap());
    for name in text.lines() {
        // It refuses a name that it has already.
        let _ = zip.start_file(name, SimpleFileOptions::default());
    }
    zip.finish().unwrap();

    for hand_in in Class::list(&[path]).unwrap().hand_ins {
        assert!(!hand_in.student.name.contains(char::is_control));
        assert!(!hand_in.label.contains(char::is_control));
        if let Ok(opened) = hand_in.open() {
            assert!(opened.path().canonicalize().unwrap().starts_with(&opened.levels()[0]));
        }
    }
});

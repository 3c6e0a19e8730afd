//! `gifcast check --each` on Moodle downloads. It needs Linux with Landlock, and Python, C, Rust,
//! Haskell and Java, so it runs only by name: `cargo bench --bench class`.
//!
//! `mixed`, `busy` or `growth` after `--` runs only that part, and `small` makes the classes smaller.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/cli/solutions.rs"]
mod solutions;

use std::fs;
use std::io::{Cursor, Write};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Instant;

use gifcast_exercise::{Language, Skeletons};
use tempfile::TempDir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

const GIFCAST: &str = env!("CARGO_BIN_EXE_gifcast");

const OUTPUTS: &str = "--csv marks.csv --feedback pages";

/// The seconds that the mixed class may take.
const TARGET: f64 = 240.0;

/// A file's name and its contents.
type File = (String, Vec<u8>);

fn main() {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let has = |word: &str| words.iter().any(|given| given == word);
    let is_wanted = |part| has(part) || !["mixed", "busy", "growth"].into_iter().any(has);
    let (mixed_size, sizes) = if has("small") { (24, [12, 120]) } else { (120, [120, 1200]) };

    println!("| Class | Run | Seconds | gifcast's MB | Without marks |\n|---|---|--:|--:|--:|");
    if is_wanted("mixed") || is_wanted("busy") {
        let class = Class::new("mixed", (0..mixed_size).map(mixed).collect());
        let (first, seconds) = class.check("first", "");
        assert_eq!(class.check("second", "").0, first);
        if is_wanted("busy") {
            let (busy, _) = while_busy(|| class.check("anew, on busy cores", "--recheck"));
            assert_eq!(busy, first);
        }
        for (number, points) in first.iter().enumerate() {
            assert_eq!(points == "4", kind_of(number) == Kind::Right, "{number} has {points:?}");
        }
        assert!(seconds < TARGET, "the first run must take under {TARGET} seconds");
    }
    if is_wanted("growth") {
        for size in sizes {
            let class = Class::new("cheap", (0..size).map(cheap).collect());
            assert_eq!(class.check("first", "").0, class.check("second", "").0);
        }
    }
}

#[derive(PartialEq)]
enum Kind {
    Right,
    Unfinished,
    Unruly,
}

fn kind_of(number: usize) -> Kind {
    match number % 12 {
        11 => Kind::Unruly,
        2 | 6 | 9 => Kind::Unfinished,
        _ => Kind::Right,
    }
}

/// Half are in Python, a fifth in C, and a tenth each in Java, Rust and Haskell.
fn mixed(number: usize) -> File {
    use Language::{C, Haskell, Java, Python, Rust};
    const LANGUAGES: [Language; 10] =
        [Python, C, Python, Java, Python, Rust, Python, C, Python, Haskell];
    const UNRULY: [&str; 5] = [
        "while True: pass",
        "while True: print('y' * 999)",
        "raise IndexError('off the board')",
        "import time\ntime.sleep(1000)",
        "kept = []\nwhile True: kept.append(b'x' * 10**7)",
    ];
    let language = LANGUAGES[number % LANGUAGES.len()];
    let (language, source) = match kind_of(number) {
        Kind::Right => (language, solutions::solution("snake", language).source),
        Kind::Unfinished => (language, skeleton(language)),
        Kind::Unruly => (Python, UNRULY[number / 12 % UNRULY.len()].to_owned()),
    };
    let (name, source) = signed(language, source, number);
    match number % 7 {
        0 => ("my work.zip".into(), zipped([(format!("week 1/{name}"), source)])),
        1 => (format!("final/{name}"), source),
        _ => (name, source),
    }
}

/// One that fails at once, and so has pictures.
fn cheap(number: usize) -> File {
    signed(Language::Python, skeleton(Language::Python), number)
}

fn skeleton(language: Language) -> String {
    Skeletons::of("snake").unwrap().starter(language).source
}

/// No two hand-ins are the same, or only one of them would be checked.
fn signed(language: Language, source: String, number: usize) -> File {
    let comment = match language {
        Language::Python => "#",
        Language::Haskell => "--",
        _ => "//",
    };
    (format!("snake.{}", language.extension()), format!("{source}\n{comment} {number}\n").into())
}

fn zipped(files: impl IntoIterator<Item = File>) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(&contents).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

struct Class {
    title: String,
    folder: TempDir,
}

impl Class {
    fn new(kind: &str, hand_ins: Vec<File>) -> Class {
        let class =
            Class { title: format!("{} {kind}", hand_ins.len()), folder: TempDir::new().unwrap() };
        let files = hand_ins.into_iter().enumerate().map(|(number, (name, contents))| {
            (format!("Student {number}_{number}_assignsubmission_file/{name}"), contents)
        });
        fs::write(class.folder.path().join("download.zip"), zipped(files)).unwrap();
        class
    }

    /// Prints a row, and returns each student's points and the seconds.
    fn check(&self, run: &str, option: &str) -> (Vec<String>, f64) {
        let folder = self.folder.path();
        let line = format!("check snake --each download.zip --jobs 2 {OUTPUTS} {option}");
        let mut command = Command::new(GIFCAST);
        command.args(line.split_whitespace()).current_dir(folder).env("XDG_STATE_HOME", folder);
        let start = Instant::now();
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        let mut kilobytes = 0;
        while child.try_wait().unwrap().is_none() {
            kilobytes = peak_kilobytes(child.id()).unwrap_or(kilobytes);
            thread::sleep(std::time::Duration::from_millis(10));
        }
        let seconds = start.elapsed().as_secs_f64();

        let rows = csv::Reader::from_path(folder.join("marks.csv")).unwrap().into_records();
        let points: Vec<String> = rows.map(|row| row.unwrap()[2].to_owned()).collect();
        let unmarked = points.iter().filter(|points| points.is_empty()).count();
        println!("| {} | {run} | {seconds:.1} | {} | {unmarked} |", self.title, kilobytes / 1000);
        (points, seconds)
    }
}

/// Of this process alone. The system's account at its end would include the students' programs.
fn peak_kilobytes(process: u32) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()
}

/// Does the `work` while each core has another thread that never rests.
fn while_busy<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let is_done = AtomicBool::new(false);
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().unwrap().get() {
            scope.spawn(|| {
                while !is_done.load(Ordering::Relaxed) {
                    std::hint::spin_loop();
                }
            });
        }
        let outcome = scope.spawn(work).join();
        is_done.store(true, Ordering::Relaxed);
        outcome.unwrap()
    })
}

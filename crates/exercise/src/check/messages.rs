//! The program's standard error.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::process::Command;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use parking_lot::Mutex;

/// This much of its end is kept, in bytes.
const KEPT: usize = 1 << 20;

/// Thousands of ticks of debug output would bury the verdict, so a failure quotes this many bytes.
pub const QUOTED: usize = 1500;

pub struct Messages {
    kept: Arc<Mutex<VecDeque<u8>>>,
    /// Closes once they are all read.
    ended: Receiver<()>,
}

impl Messages {
    /// Listens to the program that `command` will start.
    pub fn of(command: &mut Command) -> io::Result<Messages> {
        let (still_reading, ended) = mpsc::channel();
        let messages = Messages { kept: Arc::default(), ended };
        let kept = Arc::clone(&messages.kept);
        let (mut reader, writer) = io::pipe()?;
        command.stderr(writer);
        std::thread::Builder::new().name("standard error".into()).spawn(move || {
            let _still_reading = still_reading;
            let mut buffer = [0; 8192];
            while let Ok(count @ 1..) = reader.read(&mut buffer) {
                let mut kept = kept.lock();
                kept.extend(&buffer[..count]);
                let surplus = kept.len().saturating_sub(KEPT);
                kept.drain(..surplus);
            }
        })?;
        Ok(messages)
    }

    pub fn wait_for_the_end(&self) {
        // A process that has escaped could keep them open for ever.
        let _ = self.ended.recv_timeout(Duration::from_secs(1));
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(self.kept.lock().make_contiguous()).into_owned()
    }

    pub fn last_words(&self) -> String {
        let text = self.text();
        let start = text.ceil_char_boundary(text.len().saturating_sub(QUOTED));
        printable(&text[start..]).trim().to_owned()
    }
}

/// What goes to a terminal or into XML must not steer either.
pub fn printable(text: &str) -> String {
    text.replace('\t', "    ").replace(|c: char| c.is_control() && c != '\n', "")
}

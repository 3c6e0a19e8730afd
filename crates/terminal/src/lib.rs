//! Keys from the terminal, without Enter.

mod keyboard;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "windows.rs")]
mod mode;

use std::io::{self, IsTerminal};
use std::thread::JoinHandle;

use crossterm::event::{self, Event, KeyCode, KeyModifiers};
use gifcast_port::{KeyQueue, Seats};
use gifcast_session::{GLANCE, Stop};

use keyboard::Keyboard;
use mode::Mode;

/// Reads keys from the terminal. Dropping it gives the terminal back as it was.
pub struct Terminal {
    closing: Stop,
    reader: Option<JoinHandle<()>>,
}

impl Terminal {
    /// Sends keys to `keys`, and requests `stop` on Q. Returns `None` if standard input is no
    /// terminal.
    pub fn open(keys: KeyQueue, stop: Stop, seats: Seats) -> io::Result<Option<Terminal>> {
        if !io::stdin().is_terminal() {
            return Ok(None);
        }
        // Two players hold keys at the same time, which only real releases can tell.
        let mut mode = Mode::new(seats != Seats::One)?;
        mode.claim()?;
        let closing = Stop::default();
        let is_closing = closing.clone();
        let reader = std::thread::Builder::new().name("terminal".into()).spawn(move || {
            // A terminal that fails is gone, and the game goes on without it.
            let _ = read(&mut mode, Keyboard::new(keys, seats), &stop, &is_closing);
        })?;
        Ok(Some(Terminal { closing, reader: Some(reader) }))
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.closing.request();
        // On a terminal that has hung up, crossterm's `poll` never returns, and there is nothing
        // left to restore.
        if let Some(reader) = self.reader.take().filter(|_| io::stdin().is_terminal()) {
            let _ = reader.join();
        }
    }
}

fn read(mode: &mut Mode, mut keyboard: Keyboard, stop: &Stop, closing: &Stop) -> io::Result<()> {
    while !closing.is_requested() && !stop.is_requested() {
        if !mode.claim()? {
            std::thread::sleep(GLANCE);
        } else if event::poll(GLANCE / 2)?
            && let Event::Key(event) = event::read()?
        {
            mode.note_key()?;
            // A terminal that reports releases sends these as keys, not as signals.
            match (event.code, event.modifiers) {
                _ if event.is_release() => keyboard.take(event),
                (KeyCode::Char('q' | 'Q'), _) | (KeyCode::Char('c'), KeyModifiers::CONTROL) => {
                    stop.request()
                }
                (KeyCode::Char('z'), KeyModifiers::CONTROL) => mode.suspend(),
                _ => keyboard.take(event),
            }
        }
        keyboard.release_silent_keys();
    }
    Ok(())
}

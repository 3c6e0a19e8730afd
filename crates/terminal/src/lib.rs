//! Keys from the terminal, without Enter.

mod game_keys;
mod keymap;
mod layouts;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "windows.rs")]
mod mode;
mod whole_keyboard;

use std::io::{self, IsTerminal};
use std::thread::JoinHandle;

use crossterm::event::{self, Event, KeyCode, KeyModifiers};
use gifcast_port::{KeyQueue, Seats};
use gifcast_session::{GLANCE, Stop};

use game_keys::GameKeys;
pub use keymap::Keymap;
use mode::Mode;

/// Reads keys from the terminal. Dropping it gives the terminal back as it was.
pub struct Terminal {
    closing: Stop,
    reader: Option<JoinHandle<()>>,
}

impl Terminal {
    /// Sends keys to `keys`, and requests `stop` on Ctrl-C, and on Esc unless that is a key like
    /// any other. Returns `None` if standard input is no terminal.
    pub fn open(keys: KeyQueue, stop: Stop, keymap: Keymap) -> io::Result<Option<Terminal>> {
        if !io::stdin().is_terminal() {
            return Ok(None);
        }
        // Two players hold keys at the same time, which only real releases can tell.
        let mut mode = Mode::new(keymap.seats != Seats::One)?;
        mode.claim()?;
        let closing = Stop::default();
        let is_closing = closing.clone();
        let reader = std::thread::Builder::new().name("terminal".into()).spawn(move || {
            // A terminal that fails is gone, and the game goes on without it.
            let _ = read(&mut mode, &keys, keymap, &stop, &is_closing);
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

fn read(
    mode: &mut Mode,
    keys: &KeyQueue,
    keymap: Keymap,
    stop: &Stop,
    closing: &Stop,
) -> io::Result<()> {
    let mut game_keys = GameKeys::new(keys.clone(), keymap);
    let goes_on = || !closing.is_requested() && !stop.is_requested();
    while goes_on() {
        if !mode.claim()? {
            std::thread::sleep(GLANCE);
        } else if event::poll(GLANCE / 2)?
            && let Event::Key(event) = event::read()?
        {
            mode.note_key()?;
            let letter = event.code.as_char().map(layouts::latin);
            match (letter, event.modifiers) {
                _ if event.is_release() => game_keys.take(event),
                // A terminal that reports releases sends these as keys, not as signals.
                (Some('c'), KeyModifiers::CONTROL) => stop.request(),
                (Some('z'), KeyModifiers::CONTROL) if cfg!(unix) => mode.suspend(),
                _ if keymap.is_whole_keyboard => {
                    let events = whole_keyboard::events_of(event);
                    // A paste is more than one tick takes. The rest waits in the terminal.
                    while keys.push(&events).is_err() && goes_on() {
                        std::thread::sleep(GLANCE / 2);
                    }
                }
                _ if event.code == KeyCode::Esc => stop.request(),
                _ => game_keys.take(event),
            }
        }
        game_keys.release_silent_keys();
    }
    Ok(())
}

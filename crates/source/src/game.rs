//! A [`Game`](gifcast_kit::Game) as a source of frames.

use std::sync::LazyLock;

use gifcast_codec::{Frame, FrameError, Palette};
use gifcast_kit::{Canvas, Color, Key, KeyEvent, Table};

use crate::{Session, SessionError};

/// What is on `canvas`, as a frame.
pub fn frame_of(canvas: &Canvas) -> Result<Frame, FrameError> {
    static PALETTE: LazyLock<Result<Palette, FrameError>> =
        LazyLock::new(|| Palette::new(Color::all().map(Color::rgb).collect()));
    let (width, height) = (canvas.width() as usize, canvas.height() as usize);
    Frame::new(width, height, PALETTE.clone()?, canvas.indices().to_vec())
}

/// Plays a game in a session.
pub struct GameSource {
    table: Table,
    /// The keys that the demo player holds, if there is one.
    demo: Option<Vec<Key>>,
}

impl GameSource {
    /// With `demo`, the game plays itself.
    pub fn new(table: Table, demo: bool) -> GameSource {
        GameSource { table, demo: demo.then(Vec::new) }
    }

    /// Shows the game as it is now.
    pub fn show(&mut self, session: &mut Session) -> Result<(), SessionError> {
        session.show(frame_of(self.table.draw())?, self.table.game().facts())
    }

    /// Plays on from the frame that was shown, until the session is over.
    pub fn play(&mut self, session: &mut Session) -> Result<(), SessionError> {
        while self.step(session)? {}
        Ok(())
    }

    /// Waits for the next tick, and plays it. Returns false if the session is over instead.
    pub fn step(&mut self, session: &mut Session) -> Result<bool, SessionError> {
        self.press_demo_keys(session);
        let Some(line) = session.next_tick()? else { return Ok(false) };
        self.table.tick(&line.events);
        self.show(session).map(|()| true)
    }

    /// The demo player uses the keys like anyone else, so a key file replays its game without it.
    fn press_demo_keys(&mut self, session: &Session) {
        let Some(held) = self.demo.as_mut().filter(|_| !session.is_replaying()) else { return };
        let wanted = self.table.game().demo_keys();
        let releases =
            held.iter().filter(|key| !wanted.contains(key)).map(|&k| KeyEvent::release(k));
        let presses = wanted.iter().filter(|key| !held.contains(key)).map(|&k| KeyEvent::press(k));
        // It has not seen the players' keys, so theirs have the last word.
        session.keys().push_first(releases.chain(presses));
        *held = wanted;
    }
}

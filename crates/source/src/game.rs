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
    demo: Option<DemoPlayer>,
}

/// It uses the keys like anyone else, so a key file replays its game without it.
#[derive(Default)]
struct DemoPlayer {
    held: Vec<Key>,
    /// Somebody else's keys came after its own. They may have let go of a key that it holds, or
    /// have started a game that waits for a press.
    was_disturbed: bool,
}

impl DemoPlayer {
    /// The events after which it holds just the `wanted` keys.
    fn hold(&mut self, wanted: Vec<Key>) -> Vec<KeyEvent> {
        let stays_down =
            |key: &Key| !self.was_disturbed && self.held.contains(key) && wanted.contains(key);
        let releases = self.held.iter().copied().filter(|key| !stays_down(key));
        let presses = wanted.iter().copied().filter(|key| !stays_down(key));
        let events = releases.map(KeyEvent::release).chain(presses.map(KeyEvent::press)).collect();
        self.held = wanted;
        events
    }
}

impl GameSource {
    /// With `demo`, the game plays itself.
    pub fn new(table: Table, demo: bool) -> GameSource {
        GameSource { table, demo: demo.then(DemoPlayer::default) }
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
        let demo_events = self.demo_events(session);
        // The demo player has not seen the players' keys, so theirs have the last word.
        session.keys().push_first(demo_events.iter().copied());
        let Some(line) = session.next_tick()? else { return Ok(false) };
        if let Some(demo) = &mut self.demo {
            demo.was_disturbed = line.events != demo_events;
        }
        self.table.tick(&line.events);
        self.show(session).map(|()| true)
    }

    fn demo_events(&mut self, session: &Session) -> Vec<KeyEvent> {
        match &mut self.demo {
            Some(demo) if !session.is_replaying() => demo.hold(self.table.game().demo_keys()),
            _ => Vec::new(),
        }
    }
}

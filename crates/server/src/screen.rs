use std::io;
use std::path::PathBuf;

use gifcast_codec::{FrameError, Raster};
use gifcast_files::OutputError;
use gifcast_kit::{Canvas, Control, Input};
use gifcast_port::{About, Facts, Fps, FpsError, Picture, Senses};
use gifcast_session::{Pace, Session, SessionError, SessionOptions, Stop};
use gifcast_terminal::{Keymap, Terminal};

use crate::{Links, Server, ServerError, ServerOptions};

/// How a [`Screen`] is set up.
#[derive(Clone, Debug)]
pub struct ScreenOptions {
    /// The page's heading, and the name in the status.
    pub title: String,
    /// Ticks a second, from 0.1 to 1000. The default is 10.
    pub fps: f64,
    /// Screen pixels for each frame pixel. The default gives about 512 to 640 pixels.
    pub zoom: Option<usize>,
    /// The keys that the page lists, and has buttons for.
    pub controls: &'static [Control],
    /// Take the mouse, a pen or a finger, for [`Input::pointer`].
    pub pointer: bool,
    /// Take every key under its own name, and typed text for [`Input::text`]. W is then no
    /// direction, and Esc in the terminal doesn't quit.
    pub keyboard: bool,
    /// Where to write the frames as a GIF. A frame lasts for a tick there or, if you show the next
    /// without waiting for one, for as long as it showed and at least a fiftieth of a second.
    pub record: Option<PathBuf>,
    /// Also take keys from the terminal, and let Esc, Ctrl-C and SIGTERM make
    /// [`wait_for_tick`](Screen::wait_for_tick) return false. Off by default, because the terminal
    /// and the signals belong to your program. It gets them back when the screen closes.
    pub terminal: bool,
    /// Where to listen, and who may steer. The default is loopback and a random token.
    pub server: ServerOptions,
}

impl Default for ScreenOptions {
    fn default() -> ScreenOptions {
        ScreenOptions {
            title: "gifcast".into(),
            fps: Fps::default().get(),
            zoom: None,
            controls: Control::ANY_PROGRAM,
            pointer: false,
            keyboard: false,
            record: None,
            terminal: false,
            server: ServerOptions::default(),
        }
    }
}

/// Why a [`Screen`] can't open or go on.
#[derive(Debug, thiserror::Error)]
pub enum ScreenError {
    /// The tick rate is out of range.
    #[error(transparent)]
    Fps(#[from] FpsError),
    /// A frame or the zoom is impossible.
    #[error(transparent)]
    Frame(#[from] FrameError),
    /// The recording can't be written.
    #[error(transparent)]
    Record(#[from] OutputError),
    /// The server can't start.
    #[error(transparent)]
    Server(#[from] ServerError),
    /// The terminal or the signals can't be taken over.
    #[error("can't use the terminal: {0}")]
    Terminal(#[from] io::Error),
}

impl From<SessionError> for ScreenError {
    fn from(error: SessionError) -> ScreenError {
        match error {
            SessionError::Frame(error) => error.into(),
            SessionError::Output(error) => error.into(),
        }
    }
}

/// A live screen inside your own program. Open it, and then in a loop read the
/// [`input`](Screen::input), [`show`](Screen::show) a frame, and
/// [`wait_for_tick`](Screen::wait_for_tick). Showing never waits for a viewer.
///
/// ```no_run
#[doc = include_str!("../examples/paint.rs")]
/// ```
pub struct Screen {
    // The fields drop in this order: the terminal is given back before viewers are seen off.
    _terminal: Option<Terminal>,
    session: Session,
    _server: Server,
    links: Links,
    input: Input,
}

impl Screen {
    /// Starts the server on threads of its own. It prints nothing; see [`link`](Screen::link).
    pub fn open(options: ScreenOptions) -> Result<Screen, ScreenError> {
        let ScreenOptions { title, fps, zoom, controls, record, terminal, server, .. } = options;
        let senses = Senses { pointer: options.pointer, keyboard: options.keyboard };
        let fps = Fps::new(fps)?;
        let stop = if terminal { Stop::on_signals()? } else { Stop::default() };
        let options = SessionOptions { zoom, record, ..SessionOptions::new(Pace::Live(fps)) };
        let mut session = Session::new(options, stop.clone())?;
        let about = About {
            name: title.clone(),
            title,
            controls,
            senses,
            fps: Some(fps),
            ..About::default()
        };
        let keymap = Keymap::for_program(&about);
        let (_server, screen) = Server::start(&server, about)?;
        let links = screen.links().clone();
        session.connect(screen);
        let keys = session.local_keys().clone();
        let _terminal = if terminal { Terminal::open(keys, stop, keymap)? } else { None };
        Ok(Screen { _terminal, session, _server, links, input: Input::default() })
    }

    /// The address of the page that can steer.
    pub fn link(&self) -> String {
        let links = self.links();
        links.steering(links.widest())
    }

    /// All addresses, also those that only watch.
    pub fn links(&self) -> &Links {
        &self.links
    }

    /// The keys, the pointer and the text of the present tick.
    pub fn input(&self) -> &Input {
        &self.input
    }

    /// Shows a canvas.
    pub fn show(&mut self, canvas: &Canvas) -> Result<(), ScreenError> {
        Ok(self.session.show(Picture::of(canvas)?, Facts::Null)?)
    }

    /// Shows red, green and blue bytes, row by row from the top. Up to 255 colours show exactly.
    pub fn show_rgb(&mut self, width: usize, height: usize, rgb: &[u8]) -> Result<(), ScreenError> {
        let raster = Raster::new(width, height, rgb.to_vec())?;
        Ok(self.session.show(raster.into(), Facts::Null)?)
    }

    /// Sleeps until the next tick, and collects its keys. Returns false once the user has quit.
    pub fn wait_for_tick(&mut self) -> Result<bool, ScreenError> {
        let line = self.session.next_tick()?;
        Ok(line.inspect(|line| self.input.begin_tick(&line.events)).is_some())
    }

    /// Ends the streams and completes the recording. Dropping the screen does so too, but can't
    /// report an error.
    pub fn close(mut self) -> Result<(), ScreenError> {
        Ok(self.session.finish()?)
    }
}

//! The server behind `import gifcast`. The Python package starts it as a child, and ends it by
//! closing its input. The two always come from one wheel, so what they say may change freely.

mod messages;
mod one_screen;
mod own_wall;
mod window;

use std::collections::HashMap;
use std::ffi::OsString;
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

use anyhow::Result;
use clap::Parser;
use gifcast_codec::MAX_FRAME_SIDE;
use gifcast_kit::{Control, Event};
use gifcast_port::{About, Picture, Port, Senses};
use gifcast_server::ScreenHandle;
use gifcast_session::Stop;
use gifcast_source::last_frame_in;

use crate::exit::say;
use crate::options::{HostOptions, frame_size};
use crate::window::USUAL_SCREEN;
use messages::{Request, greet, read_requests, tell_events, tell_opened};
use one_screen::OneScreen;
use own_wall::OwnWall;

/// The command's first argument, if the package has started it.
pub const SIGNAL_WORD: &str = "--for-python";

/// Input is passed on at least this often.
const GLANCE: Duration = Duration::from_millis(8);

#[derive(Parser)]
pub struct ForPython {
    /// Serve a wall of screens, and not a single one
    #[arg(long)]
    wall: bool,

    #[arg(long)]
    pointer: bool,

    #[arg(long)]
    keyboard: bool,

    /// Show this program's window, and not frames from Python
    #[arg(last = true)]
    program: Vec<OsString>,

    #[arg(long, default_value = USUAL_SCREEN, value_parser = frame_size)]
    screen: (usize, usize),

    #[command(flatten)]
    options: HostOptions,
}

/// Each screen's size, before any scaling down.
type Sizes = HashMap<u64, (usize, usize)>;

/// Where the package's screens are. It gives each a number.
trait Stage {
    fn open(&mut self, number: u64, name: &str) -> Result<()>;
    fn close(&mut self, number: u64);
    fn screens(&self) -> Vec<(u64, &ScreenHandle)>;
    /// `tick` counts the calls that showed a frame, also those whose frame was left out.
    fn show(&mut self, number: u64, picture: Picture, tick: u64) -> Result<()>;
    /// Does what is due while no frame comes.
    fn rest(&mut self) -> Result<()> {
        Ok(())
    }
    /// The link to the page that has all screens, if there is one.
    fn overview(&self) -> Option<String>;

    fn screen(&self, number: u64) -> Option<&ScreenHandle> {
        self.screens().into_iter().find(|(own, _)| *own == number).map(|(_, screen)| screen)
    }
}

impl ForPython {
    pub fn run(mut self) -> Result<()> {
        greet();
        self.options.call_options_by_their_fields();
        if !self.program.is_empty() {
            return window::host(&self.program, self.screen, self.options);
        }
        let senses = Senses { pointer: self.pointer, keyboard: self.keyboard };
        // With a mouse or the whole keyboard, buttons for a game's keys would only be in the way.
        let controls = if senses == Senses::NONE { Control::ANY_PROGRAM } else { &[] };
        let about = About {
            name: "python".into(),
            title: "Python".into(),
            controls,
            senses,
            ..About::default()
        };
        if self.wall {
            let mut wall = OwnWall::start(&self.options, about)?;
            let stop = wall.stop.clone();
            serve(&mut wall, &stop)
        } else {
            let mut screen = OneScreen::start(self.options, about)?;
            let stop = screen.host.session.stop().clone();
            let outcome = serve(&mut screen, &stop);
            screen.host.close(outcome)
        }
    }
}

fn serve(stage: &mut impl Stage, stop: &Stop) -> Result<()> {
    let requests = read_requests()?;
    let (parent, mut last_complaint) = (parent_id(), String::new());
    let mut sizes = Sizes::new();
    // A process that Python has forked can keep the input open after Python itself has gone.
    while !stop.is_requested() && parent_id() == parent {
        match requests.recv_timeout(GLANCE) {
            Ok((request, bytes)) => {
                if let Err(error) = obey(stage, request, bytes, &mut sizes)
                    && error.to_string() != last_complaint
                {
                    last_complaint = error.to_string();
                    say(format_args!("warning: a picture can't be shown: {error}"));
                }
            }
            Err(RecvTimeoutError::Timeout) => stage.rest()?,
            Err(RecvTimeoutError::Disconnected) => break,
        }
        for (number, screen) in stage.screens() {
            tell_events(number, &events_of(screen, sizes.get(&number)));
        }
    }
    Ok(())
}

fn obey(stage: &mut impl Stage, request: Request, bytes: Vec<u8>, sizes: &mut Sizes) -> Result<()> {
    match request {
        Request::Open { screen, name } => {
            stage.open(screen, &name)?;
            if let Some(handle) = stage.screen(screen) {
                tell_opened(screen, handle.links(), stage.overview());
            }
        }
        Request::Frame { screen, tick, caption } => {
            let (frame, size) = last_frame_in(bytes)?;
            sizes.insert(screen, size);
            if let Some((handle, caption)) = stage.screen(screen).zip(caption) {
                handle.caption(&caption);
            }
            stage.show(screen, frame.into(), tick)?;
        }
        Request::Ticket { screen, ticket } => {
            if let Some(handle) = stage.screen(screen) {
                handle.issue_ticket(ticket.parse()?);
            }
        }
        Request::Close { screen } => {
            sizes.remove(&screen);
            stage.close(screen);
        }
    }
    Ok(())
}

/// A program may use the pointer's place as an index, so it must be a pixel of the picture that the
/// program gave, in its `own_size`.
fn events_of(screen: &ScreenHandle, own_size: Option<&(usize, usize)>) -> Vec<Event> {
    let mut events = screen.take_events();
    let (width, height) = own_size.copied().unwrap_or((1, 1));
    let shrunk_by = width.max(height).div_ceil(MAX_FRAME_SIDE) as i32;
    for event in &mut events {
        if let Event::Move { x, y } = event {
            *x = x.saturating_mul(shrunk_by);
            *y = y.saturating_mul(shrunk_by);
        }
        event.keep_within((width, height));
    }
    events
}

fn parent_id() -> Option<u32> {
    #[cfg(unix)]
    return Some(std::os::unix::process::parent_id());
    #[cfg(not(unix))]
    None
}

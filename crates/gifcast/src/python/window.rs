//! `gifcast.Window`: a graphical program, whose frames don't pass through Python.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io;
use std::process::Stdio;
use std::sync::mpsc::{Receiver, RecvTimeoutError};

use anyhow::{Context, Result};
use gifcast_server::ScreenHandle;
use gifcast_session::{GLANCE, Stop};
use gifcast_source::command_of;
use gifcast_window::{Attendance, WindowOptions, WindowSource};

use super::messages::{Request, read_requests, tell_opened};
use super::parent_id;
use crate::host::{Host, Plan};
use crate::options::HostOptions;
use crate::window::about_window;

pub fn host(program: &[OsString], screen_size: (usize, usize), options: HostOptions) -> Result<()> {
    let mut plan = Plan::new(options)?;
    let about = about_window(&mut plan)?;
    let mut command = command_of(program);
    // Our own input and output are the line to Python, which prints what comes on standard error.
    command.stdin(Stdio::null()).stdout(io::stderr());
    command.env("PYTHONUNBUFFERED", "1");
    let source = WindowSource::new(WindowOptions {
        command,
        screen_size: (screen_size.0 as u16, screen_size.1 as u16),
        watch: plan.options.watch_program(program, &[])?,
        // A page and a notebook each say their own way to start it again.
        attendance: Attendance::Attended(None),
        how_to_enlarge: "screen=(width, height) sets its size",
        shows_title: plan.options.title.is_none(),
    })?;

    let mut host = Host::open(plan, about, BTreeMap::new())?;
    host.join_wall()?;
    let screen = host.screen().context("a window in Python needs a server")?.clone();
    let (requests, stop) = (read_requests()?, host.session.stop().clone());
    std::thread::Builder::new().name("answers".into()).spawn(move || {
        answer(&requests, screen, &stop);
        stop.request();
    })?;
    let outcome = source.play(&mut host.session);
    host.close(outcome.map_err(Into::into))
}

/// Returns when Python has closed the window, or has gone.
fn answer(requests: &Receiver<(Request, Vec<u8>)>, screen: ScreenHandle, stop: &Stop) {
    let parent = parent_id();
    while !stop.is_requested() && parent_id() == parent {
        match requests.recv_timeout(GLANCE) {
            Ok((Request::Open { screen: number, .. }, _)) => {
                tell_opened(number, screen.links(), None)
            }
            Ok((Request::Ticket { ticket, .. }, _)) => {
                if let Ok(ticket) = ticket.parse() {
                    screen.issue_ticket(ticket);
                }
            }
            Ok(_) | Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}

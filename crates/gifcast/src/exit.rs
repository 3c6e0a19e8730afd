//! How the command speaks and ends: messages on standard error, and the exit status.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use gifcast_codec::{FrameError, Problem, ReadError};
use gifcast_files::OutputError;
use gifcast_games::OptionError;
use gifcast_session::SessionError;
use gifcast_source::{PipeError, RunError};
use gifcast_window::WindowError;

use crate::shell::with_local_examples;

/// The command was called wrongly, in a way that the argument parser can't see.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Usage(pub String);

/// The command has failed, and has said how. It ends with this status.
#[derive(Debug, thiserror::Error)]
#[error("failed")]
pub struct Told(pub u8);

/// Tells the user something. Unlike `eprintln!`, it survives a terminal that is gone.
pub fn say(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

/// A `text` that may quote a student, as one line that can't steer a terminal.
pub fn in_one_line(text: impl Display) -> String {
    text.to_string().replace(char::is_control, " ")
}

pub fn report(outcome: anyhow::Result<()>) -> ExitCode {
    match outcome {
        Err(error) if let Some(&Told(status)) = error.downcast_ref() => ExitCode::from(status),
        Err(error) if !is_closed_pipe(&error) => {
            // Every error's own text includes its cause.
            say(without_passwords(&format!("error: {}", with_flags(&error))));
            ExitCode::from(if is_usage(&error) { 2 } else { 1 })
        }
        _ => ExitCode::SUCCESS,
    }
}

/// Libraries don't know the command line, so its flags are put into their messages here.
fn with_flags(error: &anyhow::Error) -> String {
    match (error.downcast_ref(), error.downcast_ref()) {
        (Some(OptionError::Invalid { .. }), _) => format!("--{error}"),
        (Some(OptionError::File { name, cause }), _) => {
            format!("the --{name} file can't be used: {cause}")
        }
        (_, Some(PipeError::Read(error))) => bad_frame_with_flags(error),
        _ => error.to_string(),
    }
}

pub fn bad_frame_with_flags(error: &ReadError) -> String {
    match error.problem {
        Problem::Binary => format!("{error}, with --raw WxH"),
        _ => error.to_string(),
    }
}

/// Ends with the argument parser's complaint, or its help.
pub fn refuse(error: clap::Error) -> ExitCode {
    let text = without_passwords(&with_local_examples(&error.render().ansi().to_string()));
    let _ = if error.use_stderr() {
        anstream::stderr().write_all(text.as_bytes())
    } else {
        anstream::stdout().write_all(text.as_bytes())
    };
    ExitCode::from(error.exit_code() as u8)
}

/// A broker's URL in the wrong place gets quoted as an unknown argument, or as a missing file.
fn without_passwords(message: &str) -> String {
    let mask = |word: &str| {
        if let Some((scheme, rest)) = word.split_once("://")
            && let Some((_, host)) = rest.rsplit_once('@')
        {
            return format!("{scheme}://…@{host}");
        }
        word.to_owned()
    };
    message.split_inclusive(char::is_whitespace).map(mask).collect()
}

fn session_error(error: &anyhow::Error) -> Option<&SessionError> {
    match (error.downcast_ref(), error.downcast_ref(), error.downcast_ref()) {
        (Some(PipeError::Session(error)), _, _)
        | (_, Some(RunError::Session(error)), _)
        | (_, _, Some(WindowError::Session(error))) => Some(error),
        _ => error.downcast_ref(),
    }
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
        || matches!(session_error(error), Some(SessionError::Output(error)) if error.is_closed_pipe())
}

fn is_usage(error: &anyhow::Error) -> bool {
    error.is::<Usage>()
        || error.downcast_ref().is_some_and(OutputError::is_wrong_name)
        || error.downcast_ref().is_some_and(|error| !matches!(error, OptionError::File { .. }))
        || matches!(session_error(error), Some(SessionError::Frame(FrameError::Zoom { .. })))
}

//! `gifcast show`: hosts the frames of a pipe or a file.

mod input;

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::{Arg, Args};
use gifcast_files::is_stream;
use gifcast_port::{About, Fps};
use gifcast_session::{Session, SessionError};
use gifcast_source::{PipeError, PipeSource, ShowOptions, WatchedFile};

use crate::exit::{Told, Usage, bad_frame_with_flags, say};
use crate::host::{Host, Plan};
use crate::options::{HostOptions, frame_size};
use input::Input;

/// Host the frames on standard input, or in a file
///
/// Frames are Netpbm (P1 to P6), PNG or JPEG images, one after the other. From a pipe they show as
/// they come, unless --fps paces them. The last one stays up. Text between them goes to standard
/// error, and a bad frame is skipped, except with --headless.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_args(hide_if_about_keys))]
pub struct Show {
    /// The file to read instead of standard input
    file: Option<PathBuf>,

    /// Read bare frames of this size, with three bytes a pixel: red, green, blue
    #[arg(long, value_name = "WxH", value_parser = frame_size)]
    raw: Option<(usize, usize)>,

    /// Show FILE again whenever it is written; it need not exist yet
    #[arg(long, requires = "file", conflicts_with_all = ["headless", "exit_on_end"])]
    watch: bool,

    /// End when the input does, instead of keeping its last frame up
    #[arg(long)]
    exit_on_end: bool,

    #[command(flatten)]
    options: HostOptions,
}

const EXAMPLES: &str = "Examples:
  ./simulation | gifcast show
  ffmpeg -re -i video.mp4 -f image2pipe -c:v ppm - | gifcast show
  gifcast show --watch plot.png
  gifcast show frames.ppm --headless --fps 25 --record frames.gif";

/// A pipe takes no keys, and has no use for a seed.
fn hide_if_about_keys(option: Arg) -> Arg {
    let is_of_no_use = ["keys", "save_keys", "seed"].contains(&option.get_id().as_str());
    option.hide(is_of_no_use)
}

impl Show {
    pub fn run(self) -> Result<()> {
        let Show { file, raw, watch, exit_on_end, options } = self;
        if options.keys.is_some() || options.save_keys.is_some() {
            bail!(Usage("a pipe takes no keys; use `gifcast run` for a program that does".into()));
        }
        let file = file.filter(|path| path != "-");
        let origin = if watch {
            Origin::watched_file(file, &options)?
        } else {
            Origin::stream(file, &options)?
        };
        let is_file = matches!(&origin, Origin::Stream(input) if input.regular_file.is_some());
        let is_paced = options.headless || is_file;
        let stays_up = !options.headless && options.ticks.is_none() && !exit_on_end;
        let plan = Plan { has_producer: !is_file, ..Plan::new(options)? };
        let about = About {
            name: "show".into(),
            title: "Live picture".into(),
            seed: plan.seed,
            fps: plan.options.fps.or(is_paced.then(Fps::default)),
            ..About::default()
        };

        let mut host = Host::open(plan, about, BTreeMap::new())?;
        host.announce()?;
        let session = &mut host.session;
        let show_options = ShowOptions { raw_size: raw, pass_text, explain: bad_frame_with_flags };
        let outcome = match origin {
            Origin::WatchedFile(path) => {
                if !path.exists() {
                    say(format_args!("Waiting for {} to be written.", path.display()));
                }
                WatchedFile::new(path, show_options, session).play(session).map_err(Into::into)
            }
            Origin::Stream(input) => {
                let outcome = PipeSource::new(input.reader, show_options, session)?.play(session);
                if stays_up { stay_up(outcome, session) } else { outcome.map_err(Into::into) }
            }
        };
        host.close(outcome)
    }
}

fn pass_text(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}

/// Lets viewers see how the input has ended, until the user ends the session.
fn stay_up(outcome: Result<(), PipeError>, session: &mut Session) -> Result<()> {
    if session.stop().is_requested() || matches!(outcome, Err(PipeError::Session(_))) {
        return Ok(outcome?);
    }
    session.finish_files().map_err(SessionError::from)?;
    let has_frame = session.newest().is_some();
    if let Err(failure) = outcome {
        say(format_args!("{}: {failure}", if has_frame { "warning" } else { "error" }));
    }
    say(if has_frame {
        "The input has ended. Its last frame stays up until Ctrl-C."
    } else {
        "The input has ended. The page says so until Ctrl-C."
    });
    session.stop().wait();
    if has_frame { Ok(()) } else { Err(Told(1).into()) }
}

/// Where the frames come from.
enum Origin {
    Stream(Input),
    WatchedFile(PathBuf),
}

impl Origin {
    fn stream(file: Option<PathBuf>, options: &HostOptions) -> Result<Origin> {
        // A producer that waits for ticks would run ahead of the picture by all that its pipe holds.
        let widens_pipe = options.fps.is_none() || options.headless;
        let input = Input::open(file.as_deref(), widens_pipe)?;
        if options.record.as_deref().is_some_and(|record| input.is(record)) {
            bail!(Usage("--record names the input; give the recording its own file".into()));
        }
        Ok(Origin::Stream(input))
    }

    fn watched_file(file: Option<PathBuf>, options: &HostOptions) -> Result<Origin> {
        let Some(path) = file.filter(|path| !is_stream(path) && !path.is_dir()) else {
            bail!(Usage("--watch needs the name of one file, not a folder or a pipe".into()));
        };
        options.refuse_to_overwrite("--watch", path.clone())?;
        Ok(Origin::WatchedFile(path))
    }
}

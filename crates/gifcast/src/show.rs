//! `gifcast show`: hosts the frames of a pipe or a file.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use clap::{Arg, Args};
use gifcast_codec::MAX_FRAME_SIDE;
use gifcast_kit::Board;
use gifcast_port::{About, Fps};
use gifcast_session::SessionError;
use gifcast_source::PipeSource;
use same_file::Handle;

use crate::exit::{Usage, say};
use crate::host::{Host, Plan};
use crate::options::HostOptions;

/// Host the frames on standard input, or in a file
///
/// Frames are Netpbm (P1 to P6) or PNG images of one size, one after the other. From a pipe they
/// show as they come, unless --fps paces them. The last one stays up.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_args(hide_if_about_keys))]
pub struct Show {
    /// The file to read instead of standard input
    file: Option<PathBuf>,

    /// Read bare frames of this size, with three bytes a pixel: red, green, blue
    #[arg(long, value_name = "WxH", value_parser = frame_size)]
    raw: Option<(usize, usize)>,

    #[command(flatten)]
    options: HostOptions,
}

const EXAMPLES: &str = "Examples:
  ./simulation | gifcast show
  ffmpeg -re -i video.mp4 -f image2pipe -c:v ppm - | gifcast show
  gifcast show frames.ppm --headless --fps 25 --record frames.gif";

/// A pipe takes no keys, and has no use for a seed.
fn hide_if_about_keys(option: Arg) -> Arg {
    let is_of_no_use = ["keys", "save_keys", "seed"].contains(&option.get_id().as_str());
    option.hide(is_of_no_use)
}

fn frame_size(text: &str) -> Result<(usize, usize), String> {
    let side =
        |side: i32| usize::try_from(side).ok().filter(|side| (1..=MAX_FRAME_SIDE).contains(side));
    let size = Board::parse(text).and_then(|board| side(board.width).zip(side(board.height)));
    size.ok_or(format!("give WxH with sides from 1 to {MAX_FRAME_SIDE}"))
}

impl Show {
    pub fn run(self) -> Result<()> {
        let Show { file, raw, options } = self;
        if options.keys.is_some() || options.save_keys.is_some() {
            bail!(Usage("a pipe takes no keys; use `gifcast run` for a program that does".into()));
        }
        let input = Input::open(file.as_deref().filter(|&path| path != "-"))?;
        if options.record.as_deref().is_some_and(|record| input.is(record)) {
            bail!(Usage("--record names the input; give the recording its own file".into()));
        }
        let is_paced = options.headless || input.regular_file.is_some();
        let stays_up = !options.headless && options.ticks.is_none();
        let plan = Plan { has_producer: input.regular_file.is_none(), ..Plan::new(options)? };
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
        let outcome = PipeSource::new(input.reader, raw, session)?.play(session);
        if outcome.is_ok() && stays_up && !session.stop().is_requested() {
            session.finish_files().map_err(SessionError::from)?;
            say("The input has ended. Its last frame stays up until Ctrl-C.");
            session.stop().wait();
        }
        host.close(outcome.map_err(Into::into))
    }
}

struct Input {
    reader: Box<dyn Read + Send>,
    regular_file: Option<Handle>,
}

impl Input {
    fn open(path: Option<&Path>) -> Result<Input> {
        let regular = |handle: io::Result<Handle>| {
            handle
                .ok()
                .filter(|handle| handle.as_file().metadata().is_ok_and(|found| found.is_file()))
        };
        let Some(path) = path else {
            if io::stdin().is_terminal() {
                bail!(Usage(
                    "there are no frames here; pipe them in, as in `./sim | gifcast show`".into()
                ));
            }
            return Ok(Input {
                reader: Box::new(io::stdin()),
                regular_file: regular(Handle::stdin()),
            });
        };
        let unreadable = |cause| anyhow!("can't read {}: {cause}", path.display());
        if path.metadata().map_err(unreadable)?.is_dir() {
            bail!(Usage(format!(
                "{0} is a folder; try `cat {0}/*.png | gifcast show --fps 10`",
                path.display()
            )));
        }
        if !path.is_file() {
            let pipe = NamedPipe { path: path.into(), file: None };
            return Ok(Input { reader: Box::new(pipe), regular_file: None });
        }
        let file = File::open(path).map_err(unreadable)?;
        Ok(Input { regular_file: regular(Handle::from_path(path)), reader: Box::new(file) })
    }

    fn is(&self, path: &Path) -> bool {
        path.is_file()
            && self.regular_file.is_some()
            && self.regular_file == Handle::from_path(path).ok()
    }
}

/// Opening a named pipe waits for its writer, and the server should be up meanwhile. So the path
/// is opened at the first read.
struct NamedPipe {
    path: PathBuf,
    file: Option<File>,
}

impl Read for NamedPipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match &mut self.file {
            Some(file) => file.read(buffer),
            None => self.file.insert(File::open(&self.path)?).read(buffer),
        }
    }
}

//! The options of every command that hosts a picture.

use std::ffi::OsString;
use std::io;
use std::net::{IpAddr, ToSocketAddrs};
use std::path::{Path, PathBuf};

use clap::builder::RangedU64ValueParser;
use clap::{Args, value_parser};
use gifcast_codec::{MAX_FRAME_SIDE, MAX_ZOOM};
use gifcast_kit::Board;
use gifcast_port::{About, Fps};
use gifcast_server::{DEFAULT_MAX_VIEWERS, PublicUrl, ServerOptions, Token};
use gifcast_source::Watch;

use crate::exit::{Usage, say};
use crate::files::{is_stdout, refuse_shared_files};
use crate::join::JoinOptions;
use crate::nats::NatsOptions;
use crate::place;

// They are global so that they may stand before or after a game's name.
#[derive(Args)]
pub struct HostOptions {
    #[command(flatten)]
    listen: ListenOptions,

    /// The secret that allows steering or, where there is none, watching [default: random]
    #[arg(long, global = true, help_heading = "Server", value_name = "T")]
    #[arg(env = "GIFCAST_TOKEN", hide_env_values = true)]
    token: Option<Token>,

    /// Watching needs a secret too, which the printed links hold
    #[arg(long, global = true, help_heading = "Server")]
    #[arg(conflicts_with_all = ["publish", "no_private"])]
    private: bool,

    /// The page's heading
    #[arg(long, global = true, help_heading = "Server", value_name = "TEXT", value_parser = title)]
    pub title: Option<String>,

    /// Also send the frames to nats://HOST/SUBJECT, for `gifcast edge`
    #[arg(long, global = true, help_heading = "Server", value_name = "NATS_URL")]
    #[arg(conflicts_with = "headless")]
    pub publish: Option<String>,

    /// No server and no clock: run at full speed, then print the status as JSON
    #[arg(long, global = true, help_heading = "Server")]
    pub headless: bool,

    /// The same seed and keys give the same game [default: random]
    #[arg(long, global = true, help_heading = "Run", value_name = "N")]
    pub seed: Option<u64>,

    /// Ticks a second, from 0.1 to 1000 [default: the game's own, or 10]
    #[arg(long, global = true, help_heading = "Run", value_name = "N")]
    pub fps: Option<Fps>,

    /// Screen pixels for each frame pixel [default: what gives about 512 to 640 pixels]
    #[arg(long, global = true, help_heading = "Run", value_name = "N")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_ZOOM as u64))]
    pub zoom: Option<usize>,

    /// Stop after N ticks, that is N + 1 frames
    #[arg(long, global = true, help_heading = "Run", value_name = "N")]
    pub ticks: Option<u64>,

    /// Write a GIF that plays at real speed
    #[arg(long, global = true, help_heading = "Files", value_name = "FILE")]
    pub record: Option<PathBuf>,

    /// Take keys from a file of tick lines, such as one from --save-keys
    #[arg(long, global = true, help_heading = "Files", value_name = "FILE")]
    pub keys: Option<PathBuf>,

    /// Write the keys, with all that a replay needs
    #[arg(long, global = true, help_heading = "Files", value_name = "FILE")]
    pub save_keys: Option<PathBuf>,

    #[command(flatten)]
    pub wall: JoinOptions,

    #[command(flatten)]
    pub nats: NatsOptions,
}

impl HostOptions {
    /// Refuses outputs that are the same file as an `input`, which goes by this `name`.
    pub fn refuse_to_overwrite(&self, name: &str, input: PathBuf) -> Result<(), Usage> {
        refuse_shared_files(&[
            (name, &Some(input)),
            ("--record", &self.record),
            ("--save-keys", &self.save_keys),
        ])
    }

    /// Watches these `paths` of a program, whose own files must not be among the outputs.
    pub fn watch_program(&self, command: &[OsString], paths: &[PathBuf]) -> anyhow::Result<Watch> {
        let programs: Vec<PathBuf> = command.iter().map(PathBuf::from).collect();
        for input in programs.iter().chain(paths).filter(|path| path.is_file()) {
            self.refuse_to_overwrite("the command", input.clone())?;
        }
        let watched = if self.headless { &[] } else { paths };
        Ok(Watch::new(watched, &self.outputs(), &programs)?)
    }

    /// Then any text there would ruin a file.
    pub fn writes_to_stdout(&self) -> bool {
        self.outputs().into_iter().any(is_stdout)
    }

    fn outputs(&self) -> Vec<&Path> {
        [&self.record, &self.save_keys].into_iter().filter_map(Option::as_deref).collect()
    }

    /// For users who don't give them as flags.
    pub fn call_options_by_their_fields(&mut self) {
        self.listen.has_no_flags = true;
    }

    /// See [`ListenOptions::prepare`].
    pub fn prepare_server(&self, about: &About) -> Result<ServerOptions, Usage> {
        // Where nothing can be steered, a token can only be meant for watching.
        let token_is_for_watching = self.token.is_some() && !about.takes_input();
        let private = self.private || (token_is_for_watching && !self.listen.no_private);
        if private && self.publish.is_some() {
            return Err(Usage(
                "a token makes this picture private, but edges show it to all; \
                 leave out --publish, or else --token and GIFCAST_TOKEN"
                    .into(),
            ));
        }
        let options = self.listen.prepare(self.token.clone(), private);
        if options.private && self.publish.is_some() {
            say("Watching is private here, but each edge decides for itself who may watch.");
        }
        Ok(options)
    }
}

#[derive(Args)]
pub struct AddressOptions {
    /// Address to listen on; 0.0.0.0 lets the network in
    #[arg(long, global = true, help_heading = "Server", value_name = "ADDR")]
    #[arg(default_value = "127.0.0.1", value_parser = address)]
    host: IpAddr,

    /// Port to listen on; 0 picks any [default: 5002, or a free one if that is busy]
    #[arg(long, global = true, help_heading = "Server", value_name = "N")]
    port: Option<u16>,

    /// The address that viewers use, behind a proxy or a tunnel [default: that of JupyterHub,
    /// Codespaces or code-server]
    #[arg(long, global = true, help_heading = "Server", value_name = "URL")]
    public_url: Option<PublicUrl>,
}

impl AddressOptions {
    /// The options for a server that shows nothing without a secret.
    pub fn private_server(&self, token: Option<Token>) -> ServerOptions {
        ServerOptions {
            host: self.host,
            port: self.port,
            token,
            private: true,
            public_url: self.public_url.clone().or_else(|| place::public_url(self.host)),
            name_of_option: |field| format!("--{}", field.replace('_', "-")),
            ..ServerOptions::default()
        }
    }
}

#[derive(Args)]
pub struct ListenOptions {
    #[command(flatten)]
    address: AddressOptions,

    /// Watching needs no secret, even on a JupyterHub
    #[arg(long, global = true, help_heading = "Server")]
    no_private: bool,

    /// The most open streams; further ones get 503 [default: 20000, or what the system allows]
    #[arg(long, global = true, help_heading = "Server", value_name = "N")]
    #[arg(value_parser = value_parser!(u32).range(1..=1_000_000))]
    max_viewers: Option<u32>,

    /// The most memory that viewers can make the server hold [default: 1024]
    #[arg(long, global = true, help_heading = "Server", value_name = "MB")]
    #[arg(value_parser = value_parser!(u32).range(16..=1_000_000))]
    viewer_memory: Option<u32>,

    #[arg(skip)]
    has_no_flags: bool,
}

impl ListenOptions {
    /// Raises the process's limit of descriptors, and returns the options for a server. Where
    /// others share the loopback, that is `private` without being asked.
    pub fn prepare(&self, token: Option<Token>, private: bool) -> ServerOptions {
        let mut options = self.address.private_server(token);
        options.private = private || (place::shares_loopback() && !self.no_private);
        options.max_viewers = self.make_room_for_viewers();
        options.viewer_memory =
            self.viewer_memory.map(|size| (size as usize).saturating_mul(1 << 20));
        if self.has_no_flags {
            options.name_of_option = str::to_owned;
        }
        options
    }

    /// Returns how many viewers there is room for. Many systems start a process with 256 or 1024
    /// descriptors, and allow it far more.
    fn make_room_for_viewers(&self) -> u32 {
        /// For files, and for the requests that a full server must still answer.
        const SPARE: u64 = 128;

        let wanted = self.max_viewers.unwrap_or(DEFAULT_MAX_VIEWERS);
        // A page without a WebSocket has a second connection for its keys, and one may lie idle.
        let ample = 3 * u64::from(wanted) + SPARE;
        let limit = rlimit::increase_nofile_limit(ample).unwrap_or(ample);
        let room = limit.saturating_sub(SPARE).max(limit / 2).min(wanted.into()) as u32;
        if self.max_viewers.is_some() && room < wanted {
            say(format_args!(
                "The system allows {limit} descriptors, which is room for {room} viewers. \
                 For more, raise `ulimit -Hn`, or LimitNOFILE in systemd."
            ));
        }
        room
    }
}

pub fn title(text: &str) -> Result<String, String> {
    const MAX_LENGTH: usize = 200;
    if text.trim().is_empty() || text.chars().count() > MAX_LENGTH {
        return Err(format!("give 1 to {MAX_LENGTH} characters"));
    }
    Ok(text.trim().to_owned())
}

pub fn frame_size(text: &str) -> Result<(usize, usize), String> {
    let side =
        |side: i32| usize::try_from(side).ok().filter(|side| (1..=MAX_FRAME_SIDE).contains(side));
    let size = Board::parse(text).and_then(|board| side(board.width).zip(side(board.height)));
    size.ok_or(format!("give WxH with sides from 1 to {MAX_FRAME_SIDE}"))
}

fn address(name: &str) -> io::Result<IpAddr> {
    let found = (name.trim_matches(['[', ']']), 0).to_socket_addrs().into_iter().flatten();
    let best = found.map(|address| address.ip()).min_by_key(IpAddr::is_ipv6);
    best.ok_or_else(|| io::Error::other("give an address of this machine, such as 0.0.0.0"))
}

/// A random seed is short, so that it is easy to read out and to type.
pub fn seed_or_random(seed: Option<u64>) -> anyhow::Result<u64> {
    seed.map_or_else(|| getrandom::u32().map(u64::from), Ok).map_err(anyhow::Error::msg)
}

//! What stands around a source of frames: the session, the server and the terminal.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use gifcast_port::{About, Condition, Phase, Senses, Status};
use gifcast_relay::Publisher;
use gifcast_server::{ScreenHandle, Server};
use gifcast_session::{
    KeyFile, KeyFileError, KeyFileHeader, Pace, Session, SessionError, SessionOptions, Stop,
};
use gifcast_terminal::{Keymap, Terminal};
use gifcast_wall::Joiner;

use crate::banner::announce;
use crate::exit::{Usage, say};
use crate::files::refuse_shared_files;
use crate::join::JoinOptions;
use crate::options::{HostOptions, seed_or_random};

/// The options, completed from the key file's header.
pub struct Plan {
    pub options: HostOptions,
    pub keys: Option<KeyFile>,
    pub seed: u64,
    /// The frames come through a pipe, and ending would break it and so end their producer.
    pub has_producer: bool,
    /// The source is one of gifcast's own games.
    pub is_built_in: bool,
}

impl Plan {
    pub fn new(options: HostOptions) -> Result<Plan> {
        Plan::for_senses(options, Senses::NONE, |_| "")
    }

    /// For a screen that has `asked` for senses. If the key file needs others, `cure` gives the
    /// end of the message.
    pub fn for_senses(
        mut options: HostOptions,
        asked: Senses,
        cure: fn(Senses) -> &'static str,
    ) -> Result<Plan> {
        refuse_shared_files(&[
            ("--keys", &options.keys),
            ("--record", &options.record),
            ("--save-keys", &options.save_keys),
        ])?;
        if [&options.record, &options.save_keys].into_iter().flatten().any(|path| path == "-") {
            let cure =
                if cfg!(unix) { "use /dev/stdout for standard output" } else { "name a file" };
            bail!(Usage(format!("`-` is no file name here; {cure}")));
        }
        let read = |path: &Path| {
            KeyFile::read(path, asked).map_err(|cause| {
                let cure = match cause {
                    KeyFileError::NotAskedFor { needed, .. } => cure(needed),
                    _ => "",
                };
                anyhow!("can't read keys from {}: {cause}{cure}", path.display())
            })
        };
        let keys = options.keys.as_deref().map(read).transpose()?;
        if let Some(KeyFile { header, .. }) = &keys {
            options.seed = options.seed.or(header.seed);
            options.fps = options.fps.or(header.fps);
            options.zoom = options.zoom.or(header.zoom);
        }
        Ok(Plan {
            seed: seed_or_random(options.seed)?,
            options,
            keys,
            has_producer: false,
            is_built_in: false,
        })
    }

    /// The senses that the key file's header names.
    pub fn saved_senses(&self) -> Senses {
        self.keys.as_ref().map_or(Senses::NONE, |file| file.header.senses)
    }
}

/// A signal only asks for the end. If that doesn't come, because a tick is very long or a write to
/// a pipe has blocked, the process ends all the same.
pub fn stop_on_signals() -> io::Result<Stop> {
    let stop = Stop::on_signals()?;
    let watched = stop.clone();
    std::thread::Builder::new().name("last resort".into()).spawn(move || {
        watched.wait();
        std::thread::sleep(Duration::from_secs(5));
        say("error: a long tick or a blocked output kept it from ending in good order");
        std::process::exit(1);
    })?;
    Ok(stop)
}

/// The fields drop in this order: the terminal is given back before viewers are seen off, and
/// edges after them.
pub struct Host {
    terminal: Option<Terminal>,
    pub session: Session,
    joiner: Option<Joiner>,
    server: Option<(Server, ScreenHandle)>,
    publisher: Option<Publisher>,
    about: About,
    wall: JoinOptions,
    /// Where the links and the status go.
    output: Box<dyn Write>,
}

impl Host {
    /// Claims the port and checks the files. `game_options` go into a saved key file.
    pub fn open(
        plan: Plan,
        mut about: About,
        game_options: BTreeMap<String, String>,
    ) -> Result<Host> {
        let Plan { options, keys, seed, has_producer, is_built_in } = plan;
        about.title = options.title.clone().unwrap_or(about.title);
        let header = KeyFileHeader {
            game: Some(about.name.clone()),
            seed: Some(seed),
            fps: about.fps,
            zoom: options.zoom,
            senses: about.senses,
            options: game_options,
        };
        let session_options = SessionOptions {
            pace: match about.fps {
                Some(fps) if about.is_window => Pace::OwnClock(fps),
                Some(fps) if options.headless => Pace::Headless(fps),
                Some(fps) => Pace::Live(fps),
                None => Pace::AsTheyCome,
            },
            zoom: options.zoom,
            ticks: options.ticks,
            keys,
            record: options.record.clone(),
            // People take a recording of their own program apart, and expect an image for each frame.
            joins_equal_frames: is_built_in,
            save_keys: options.save_keys.clone().map(|path| (path, header)),
            outlives_its_files: !options.headless || has_producer,
            tell: |message| say(message),
        };
        let session = Session::new(session_options, stop_on_signals()?)?;
        let output: Box<dyn Write> = if options.writes_to_stdout() {
            Box::new(anstream::stderr())
        } else {
            Box::new(anstream::stdout())
        };
        let mut host = Host {
            terminal: None,
            session,
            joiner: None,
            server: None,
            publisher: None,
            about,
            wall: options.wall.clone(),
            output,
        };
        if !options.headless {
            let server_options = options.prepare_server(&host.about)?;
            let broker =
                options.publish.as_ref().map(|url| options.nats.connect(url)).transpose()?;
            let (server, screen) = Server::start(&server_options, host.about.clone())?;
            host.publisher =
                broker.map(|broker| Publisher::start(broker, screen.tap())).transpose()?;
            host.server = Some((server, screen.clone()));
            host.session.connect(screen);
        }
        Ok(host)
    }

    /// Prints the links, starts to take keys from the terminal, and joins the wall.
    pub fn announce(&mut self) -> Result<()> {
        let Some((server, screen)) = &self.server else { return Ok(()) };
        // A program with a window reads the terminal itself.
        if self.about.takes_input() && !self.about.is_window {
            let keymap = match gifcast_games::find(&self.about.name) {
                Some(_) => Keymap::for_game(&self.about),
                None => Keymap::for_program(&self.about),
            };
            self.terminal = Terminal::open(
                self.session.local_keys().clone(),
                self.session.stop().clone(),
                keymap,
            )?;
        }
        announce(&mut self.output, server, screen.links(), &self.about, self.terminal.is_some());
        self.join_wall()
    }

    /// Starts to join the wall that the options name, if they do.
    pub fn join_wall(&mut self) -> Result<()> {
        let Some(screen) = self.screen() else { return Ok(()) };
        self.joiner = self.wall.start(screen)?;
        if let Some(joiner) = &self.joiner {
            self.session.connect(joiner.port());
        }
        Ok(())
    }

    /// A headless run has none.
    pub fn screen(&self) -> Option<&ScreenHandle> {
        self.server.as_ref().map(|(_, screen)| screen)
    }

    /// Completes the files, however the run went. A headless run that went well prints its status.
    pub fn close(mut self, outcome: Result<()>) -> Result<()> {
        // A wall keeps the tile, and should show who needs help.
        let phase = self.screen().and_then(|screen| screen.status().phase);
        if outcome.is_err() && phase != Some(Phase::Failed) {
            self.session.report(Condition::new(Phase::Failed, "It has stopped with an error."));
        }
        let finished = self.session.finish().map_err(SessionError::from);
        outcome?;
        finished?;
        if self.server.is_none() {
            let status = serde_json::to_string(&Status::new(&self.about, self.session.newest()))?;
            writeln!(self.output, "{status}")?;
        }
        Ok(())
    }
}

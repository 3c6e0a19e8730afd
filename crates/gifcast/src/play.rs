//! `gifcast play`: hosts a built-in game.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Result, anyhow, bail, ensure};
use clap::error::ErrorKind;
use clap::{ArgMatches, Args, Command, FromArgMatches, Subcommand};
use gifcast_files::read_text_file;
use gifcast_games::{Entry, RunningGame};
use gifcast_port::{About, Picture};
use gifcast_session::{Session, SessionError};

use crate::exit::Usage;
use crate::host::{Host, Plan};
use crate::options::HostOptions;
use crate::settings;

/// Host a built-in game
#[derive(Args)]
#[command(subcommand_value_name = "GAME", subcommand_help_heading = "Games")]
#[command(disable_help_subcommand = true, after_help = EXAMPLES)]
pub struct Play {
    #[command(subcommand)]
    game: ChosenGame,

    /// The game plays itself
    #[arg(long, global = true, help_heading = "Run")]
    demo: bool,

    #[command(flatten)]
    options: HostOptions,
}

/// A key file holds such a file in up to three times the room, and must stay within its own limit.
const MAX_FILE_MEGABYTES: u64 = 16;

const EXAMPLES: &str = "Examples:
  gifcast play snake --save-keys game.keys
  gifcast play snake --keys game.keys --headless --record game.gif
  gifcast play snake --demo --host 0.0.0.0";

impl Play {
    pub fn run(self) -> Result<()> {
        let Play { game: ChosenGame { entry, mut settings, files }, demo, options } = self;
        if options.headless && options.ticks.is_none() && options.keys.is_none() && !demo {
            bail!(Usage(
                "nothing would end this --headless game; add --ticks N or --keys FILE".into()
            ));
        }
        for (name, path) in files {
            settings.insert(name.into(), read_option_file(name, path, &options)?);
        }
        let plan = Plan::for_senses(options, entry.senses, |_| "")?;
        if let Some(header) = plan.keys.as_ref().map(|file| &file.header) {
            if let Some(game) = header.game.as_ref().filter(|game| *game != entry.name) {
                let name = entry.name;
                bail!(Usage(format!(
                    "these keys were saved from {game:?}, not {name}; use them there"
                )));
            }
            settings = header.options.clone().into_iter().chain(settings).collect();
        }
        if !entry.senses.include(plan.saved_senses()) {
            let name = entry.name;
            bail!(Usage(format!("the key file's header names a sense that {name} doesn't have")));
        }
        let settings = entry.options(settings)?;
        let mut game = entry.start(&settings, plan.seed)?;
        let about = About { fps: plan.options.fps.or(game.about.fps), ..game.about.clone() };

        let mut host =
            Host::open(Plan { is_built_in: true, ..plan }, about, settings.values().clone())?;
        show(&mut game, &mut host.session)?;
        host.announce()?;
        let outcome = play(&mut game, &mut host.session, demo);
        host.close(outcome.map_err(Into::into))
    }
}

fn play(game: &mut RunningGame, session: &mut Session, is_demo: bool) -> Result<(), SessionError> {
    loop {
        if is_demo && !session.is_replaying() {
            session.press_first(&game.demo_events());
        }
        let Some(line) = session.next_tick()? else { return Ok(()) };
        game.tick(&line.events);
        show(game, session)?;
    }
}

fn show(game: &mut RunningGame, session: &mut Session) -> Result<(), SessionError> {
    session.guide(game.guide());
    session.show(Picture::of(game.draw())?, game.facts())
}

fn read_option_file(name: &str, path: PathBuf, options: &HostOptions) -> Result<String> {
    let text = read_text_file(&path, MAX_FILE_MEGABYTES)
        .map_err(|cause| anyhow!("can't read {}: {cause}", path.display()))?;
    // To the game, no text would mean that no file was given.
    ensure!(!text.is_empty(), "{} is empty", path.display());
    options.refuse_to_overwrite(&format!("--{name}"), path)?;
    Ok(text)
}

/// A subcommand for each game in the registry.
struct ChosenGame {
    entry: &'static Entry,
    /// The game's options that stand on the command line.
    settings: BTreeMap<String, String>,
    files: Vec<(&'static str, PathBuf)>,
}

impl Subcommand for ChosenGame {
    fn augment_subcommands(play: Command) -> Command {
        let games = gifcast_games::ALL.iter().map(command_for);
        // Any other name gets as far as `from_arg_matches`, which can list the games.
        play.subcommands(games).allow_external_subcommands(true)
    }

    fn augment_subcommands_for_update(play: Command) -> Command {
        ChosenGame::augment_subcommands(play)
    }

    fn has_subcommand(name: &str) -> bool {
        gifcast_games::find(name).is_some()
    }
}

fn command_for(game: &Entry) -> Command {
    let name = game.name;
    let examples = format!(
        "Examples:
  gifcast play {name}
  gifcast play {name} --demo --headless --ticks 100 --record {name}.gif"
    );
    Command::new(name).about(game.summary).args(settings::arguments(game)).after_help(examples)
}

impl FromArgMatches for ChosenGame {
    fn from_arg_matches(matches: &ArgMatches) -> Result<ChosenGame, clap::Error> {
        let (name, matches) = matches.subcommand().unwrap_or(("", matches));
        let Some(entry) = gifcast_games::find(name) else {
            let names: Vec<_> = gifcast_games::ALL.iter().map(|entry| entry.name).collect();
            let message = format!("there is no game {name:?}; choose one of: {}", names.join(", "));
            return Err(clap::Error::raw(ErrorKind::InvalidSubcommand, message));
        };
        Ok(ChosenGame {
            entry,
            settings: settings::given(entry, matches),
            files: settings::files(entry, matches),
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        ChosenGame::from_arg_matches(matches).map(|chosen| *self = chosen)
    }
}

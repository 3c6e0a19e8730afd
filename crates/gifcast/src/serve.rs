//! `gifcast serve`: the arcade.

use std::time::Duration;

use anyhow::Result;
use clap::{Args, value_parser};
use gifcast_games::{Entry, Kind, Setting, Web};
use gifcast_server::{Arcade, Field, Offer, RoomLimits};

use crate::banner::announce_watching;
use crate::host::stop_on_signals;
use crate::options::ListenOptions;
use crate::play::about;

/// The arcade: a lobby, and a room of their own for whoever starts a game
#[derive(Args)]
#[command(after_help = "Examples:\n  gifcast serve --host 0.0.0.0")]
pub struct Serve {
    /// The most rooms at one time
    #[arg(long, value_name = "N", default_value_t = 250, value_parser = value_parser!(u16).range(1..=10_000))]
    max_rooms: u16,

    /// Close a room when nobody has watched it for this long
    #[arg(long, value_name = "SECONDS", default_value_t = 600, value_parser = value_parser!(u64).range(1..))]
    expire: u64,

    #[command(flatten)]
    listen: ListenOptions,
}

impl Serve {
    pub fn run(self) -> Result<()> {
        let stop = stop_on_signals()?;
        let limits =
            RoomLimits { count: self.max_rooms.into(), expiry: Duration::from_secs(self.expire) };
        let options = self.listen.prepare();
        let arcade = Arcade::start(
            &options,
            limits,
            gifcast_games::ALL.iter().map(offer).collect(),
            &[crate::logic::page::TOOL],
        )?;
        announce_watching(arcade.links(), &options, arcade.address());
        stop.wait();
        Ok(())
    }
}

fn offer(entry: &'static Entry) -> Offer {
    Offer {
        about: about(entry),
        summary: entry.summary,
        fields: entry.settings.iter().filter_map(field).collect(),
        start: Box::new(|chosen, seed| {
            let table =
                entry.options_from_web(chosen).and_then(|options| entry.start(&options, seed));
            table.map_err(|error| {
                format!("{}: {}.", entry.title, error.to_string().trim_start_matches('-'))
            })
        }),
    }
}

fn field(setting: &Setting) -> Option<Field> {
    let help = match setting.web {
        Web::Any => setting.help.to_owned(),
        Web::UpTo(most) => format!("{}. Here at most {most}", setting.help),
        Web::Never => return None,
    };
    let choices = match setting.kind {
        Kind::Flag => &["false", "true"],
        Kind::Choice(words) => words,
        Kind::Value { .. } | Kind::File => &[],
    };
    Some(Field { name: setting.name, help, default: setting.default(), choices })
}

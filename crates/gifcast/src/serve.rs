//! `gifcast serve`: the arcade.

use std::time::Duration;

use anyhow::Result;
use clap::{Args, value_parser};
use gifcast_arcade::{Arcade, RoomLimits};

use crate::banner::announce_watching;
use crate::host::stop_on_signals;
use crate::options::ListenOptions;

/// The arcade: a lobby, and a room of their own for whoever starts a game
#[derive(Args)]
#[command(after_help = "Examples:\n  gifcast serve --host 0.0.0.0")]
pub struct Serve {
    /// The most rooms at one time
    #[arg(long, value_name = "N", default_value_t = 250)]
    #[arg(value_parser = value_parser!(u16).range(1..=10_000))]
    max_rooms: u16,

    /// Close a room when nobody has watched it for this long
    #[arg(long, value_name = "SECONDS", default_value_t = 600)]
    #[arg(value_parser = value_parser!(u64).range(1..))]
    expire: u64,

    #[command(flatten)]
    listen: ListenOptions,
}

impl Serve {
    pub fn run(self) -> Result<()> {
        let stop = stop_on_signals()?;
        let limits =
            RoomLimits { count: self.max_rooms.into(), expiry: Duration::from_secs(self.expire) };
        let options = self.listen.prepare(None, false);
        let arcade =
            Arcade::start(&options, limits, gifcast_games::ALL, &[crate::logic::page::TOOL])?;
        announce_watching(&arcade.server, arcade.server.links());
        stop.wait();
        Ok(())
    }
}

//! `gifcast wall`: many pictures on one page.

mod class;

use std::io::Write;

use anyhow::Result;
use clap::{Args, value_parser};
use gifcast_server::Token;
use gifcast_wall::{Wall, WallOptions};

use crate::banner::{tell_of_busy_port, tell_of_place};
use crate::exit::say;
use crate::files::state_folder;
use crate::host::stop_on_signals;
use crate::options::{ListenOptions, title};
use class::ClassOptions;

/// Many live pictures on one page: a class's programs, or a script's plots
///
/// Whoever adds --join with the printed address to run, window, show or play appears on it. A script
/// posts a frame to /screens/NAME with the token of the Host link. With --each, it plays a class's
/// hand-ins instead.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct WallCommand {
    /// The page's heading [default: Wall, or the exercise's title]
    #[arg(long, value_name = "TEXT", value_parser = title)]
    title: Option<String>,

    /// The most screens at one time
    #[arg(long, value_name = "N", default_value_t = 250)]
    #[arg(value_parser = value_parser!(u16).range(1..=900))]
    max_screens: u16,

    /// The host's secret, which allows posting frames and managing the wall [default: random]
    #[arg(long, help_heading = "Server", value_name = "T")]
    #[arg(env = "GIFCAST_TOKEN", hide_env_values = true)]
    token: Option<Token>,

    /// Watching needs a secret too, which the printed links hold
    #[arg(long, help_heading = "Server", conflicts_with = "no_private")]
    private: bool,

    #[command(flatten)]
    listen: ListenOptions,

    #[command(flatten)]
    class: ClassOptions,
}

const EXAMPLES: &str = "Examples:
  gifcast wall --host 0.0.0.0
  gifcast wall --each class/*/ --names
  gifcast play snake --join 192.168.1.5:5002/k7m3xw --name Ada
  curl --data-binary @plot.png 'http://127.0.0.1:5002/screens/loss?token=T'";

impl WallCommand {
    pub fn run(self) -> Result<()> {
        let WallCommand { title, max_screens, token, private, listen, class } = self;
        let stop = stop_on_signals()?;
        let server = listen.prepare(token, private);
        if !class.each.is_empty() {
            return class.run(&server, title, max_screens.into(), stop);
        }
        let title = title.unwrap_or_else(|| "Wall".into());
        let options =
            WallOptions { title, max_screens: max_screens.into(), state_folder: state_folder()? };
        let wall = Wall::start(&server, &options)?;
        let links = wall.server.links();
        let for_joiners = links.for_programs().unwrap_or(links.widest());
        let for_a_class = [
            ("Join", wall.join_link(for_joiners)),
            ("Projector", wall.projector_link(links.widest())),
        ];
        announce(&wall, server.private, &for_a_class);
        if for_joiners == links.local {
            say("Only this machine can join. For a class, add --host 0.0.0.0.");
        }
        if !wall.is_open() {
            say("Joining is still closed. The Host link opens it.");
        }
        stop.wait();
        Ok(())
    }
}

/// Prints the links that every wall has, after the `first` ones with their labels.
fn announce(wall: &Wall, is_private: bool, first: &[(&str, String)]) {
    let links = wall.server.links();
    let mut rows = first.to_vec();
    rows.push(("Host", wall.host_link(links.widest())));
    if is_private || links.widest() != links.local {
        rows.push(("Watch", wall.watching_link(links.widest())));
    }
    let mut banner = format!("Listening on {}\n", links.local);
    banner.extend(rows.iter().map(|(label, link)| format!("  {label:<11}{link}\n")));
    // A wall is useful even if nobody reads this.
    let _ = anstream::stdout().write_all(banner.as_bytes());
    tell_of_busy_port(&wall.server);
    tell_of_place(links);
}

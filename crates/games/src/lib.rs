//! The games that come with gifcast, and the list of them.

mod blocks;
mod demo_player;
mod life;
mod maze;
mod middle;
mod options;
mod pong;
mod registry;
mod running_game;
mod snake;
mod text;

pub use middle::{ENTRY as MIDDLE, rules as middle_rules};
pub use options::{Kind, OptionError, Options, Setting, Web};
pub use registry::Entry;
pub use running_game::{BuiltInGame, RunningGame};
pub use snake::SnakePilot;

/// Every game. The command line, its help and the conformance test all go by this list.
pub const ALL: &[Entry] =
    &[snake::ENTRY, maze::ENTRY, middle::ENTRY, pong::ENTRY, blocks::ENTRY, life::ENTRY];

/// The game with this name.
pub fn find(name: &str) -> Option<&'static Entry> {
    ALL.iter().find(|entry| entry.name == name)
}

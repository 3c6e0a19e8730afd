//! `gifcast completions` and `gifcast man`. Both come from the same table as `--help`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, Command};
use clap_complete::Shell;
use gifcast_source::OutputError;

/// Print the script that lets a shell complete gifcast's commands and options
#[derive(Args)]
#[command(after_help = "Examples:
  gifcast completions bash > gifcast.bash
  gifcast completions zsh > _gifcast")]
pub struct Completions {
    /// The shell
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Completions {
    pub fn run(self, mut gifcast: Command) -> Result<()> {
        // The generator would panic on a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut gifcast, "gifcast", &mut script);
        Ok(io::stdout().write_all(&script)?)
    }
}

/// Print the man page, or write one for each command
#[derive(Args)]
#[command(after_help = "Examples:
  gifcast man > gifcast.1
  gifcast man ~/.local/share/man/man1")]
pub struct Man {
    /// The folder for gifcast.1, gifcast-play.1 and the others
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
}

impl Man {
    pub fn run(self, gifcast: Command) -> Result<()> {
        let gifcast = gifcast.disable_help_subcommand(true);
        let Some(folder) = self.folder else {
            return Ok(clap_mangen::Man::new(gifcast).render(&mut io::stdout())?);
        };
        let written = std::fs::create_dir_all(&folder)
            .and_then(|()| clap_mangen::generate_to(gifcast, &folder));
        Ok(written.map_err(|cause| OutputError::new(&folder, cause))?)
    }
}

//! `gifcast completions` and `gifcast man`. Both come from the same table as `--help`.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::{Args, Command};
use clap_complete::Shell;
use clap_mangen::roff::{Roff, roman};
use gifcast_files::OutputError;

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
        let mut gifcast = gifcast.disable_help_subcommand(true);
        gifcast.build();
        match self.folder {
            Some(folder) => {
                Ok(write_pages(&gifcast, &folder)
                    .map_err(|cause| OutputError::new(&folder, cause))?)
            }
            None => Ok(write_page(&gifcast, &mut io::stdout())?),
        }
    }
}

fn write_pages(command: &Command, folder: &Path) -> io::Result<()> {
    std::fs::create_dir_all(folder)?;
    let name = clap_mangen::Man::new(command.clone()).get_filename();
    write_page(command, &mut File::create(folder.join(name))?)?;
    command.get_subcommands().try_for_each(|below| write_pages(below, folder))
}

/// The library's own synopsis leaves out `--`, and it would wrap the examples like prose.
fn write_page(command: &Command, output: &mut impl Write) -> io::Result<()> {
    let source = concat!("gifcast ", env!("CARGO_PKG_VERSION"));
    let page = clap_mangen::Man::new(command.clone()).source(source);
    page.render_title(output)?;
    page.render_name_section(output)?;
    write_verbatim("SYNOPSIS", &command.clone().render_usage().to_string(), output)?;
    page.render_description_section(output)?;
    page.render_options_section(output)?;
    if command.has_subcommands() {
        page.render_subcommands_section(output)?;
    }
    let examples = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    write_verbatim("EXAMPLES", &examples, output)
}

/// Writes a part of `--help` as a section, under this `heading` in place of its own.
fn write_verbatim(heading: &str, help: &str, output: &mut impl Write) -> io::Result<()> {
    let (_own_heading, text) = help.split_once(':').unwrap_or_default();
    let mut section = Roff::new();
    section.control("SH", [heading]).control("nf", []);
    for line in text.trim_start_matches('\n').lines() {
        section.text([roman(line)]);
    }
    output.write_all(section.control("fi", []).to_roff().as_bytes())
}

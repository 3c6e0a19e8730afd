//! `gifcast maze`: writes a maze to a file or the terminal.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use gifcast_files::{FileKind, OutputFile};
use gifcast_kit::{Board, Rng};
use gifcast_maze::{Classic, Format, Maze, Mole, SizeError};
use gifcast_session::Stop;

use crate::exit::{Usage, say};
use crate::options::seed_or_random;
use crate::progress::progress_bar;

/// Write a maze to a file or the terminal
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct MazeCommand {
    /// Its width and height in cells
    #[arg(long, value_name = "WxH", default_value = "19x11", allow_hyphen_values = true)]
    size: String,

    /// The same seed gives the same maze [default: random, and printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Draw the way from the entrance to the exit
    #[arg(long)]
    solve: bool,

    /// The Labyrinth-Creator of 1991 for the Atari ST. It has one size, and no entrance
    #[arg(long, conflicts_with_all = ["size", "solve"])]
    classic: bool,

    /// Write to this .png, .svg, .txt or .pbm file instead of the terminal
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

const EXAMPLES: &str = "Examples:
  gifcast maze --solve
  gifcast maze --size 30x42 --seed 7 -o handout.svg
  gifcast maze --classic --seed 1991 -o atari.png";

impl MazeCommand {
    pub fn run(self) -> Result<()> {
        let format = self.output.as_deref().map_or(Ok(Format::Text), format_of)?;
        let seed = seed_or_random(self.seed)?;
        if self.classic {
            let classic = Classic::finished(seed);
            self.write(format, |mut output| classic.print(format, &mut output))?;
        } else {
            let solid = Board::parse(&self.size).ok_or(SizeError).and_then(Maze::solid);
            let wrong_size =
                |cure| Usage(format!("--size can't be {:?}; give WxH: {cure}", self.size));
            let mut maze = dig(solid.map_err(wrong_size)?, seed);
            let steps = if self.solve { maze.mark_solution() } else { None };
            self.write(format, |mut output| maze.print(format, &mut output))?;
            match (steps, format) {
                (Some(steps), Format::Pbm) => say(format_args!(
                    "The way has {steps} steps. A .pbm holds only walls; a .png, .svg or .txt shows it."
                )),
                (Some(steps), _) => say(format_args!("The way has {steps} steps.")),
                (None, _) => {}
            }
        }
        if self.seed.is_none() {
            say(format_args!("--seed {seed} makes this maze again."));
        }
        Ok(())
    }

    fn write(
        &self,
        format: Format,
        mut print: impl FnMut(&mut dyn Write) -> io::Result<()>,
    ) -> Result<()> {
        let Some(path) = &self.output else {
            let mut output = BufWriter::with_capacity(64 << 10, io::stdout());
            print(&mut output)?;
            return Ok(output.flush()?);
        };
        // Ctrl-C now waits for the file, so that no half of it is left behind.
        let _signals = Stop::on_signals()?;
        Ok(OutputFile::claim(path, &kind_of(format))?.replace(print)?)
    }
}

fn kind_of(format: Format) -> FileKind {
    match format {
        Format::Text => FileKind {
            name: "maze",
            extensions: &["txt"],
            is_start: |start| start.trim_start().starts_with("██"),
        },
        Format::Pbm => FileKind {
            name: "PBM picture",
            extensions: &["pbm"],
            is_start: |start| start.starts_with("P1") || start.starts_with("P4"),
        },
        Format::Png => FileKind {
            name: "PNG picture",
            extensions: &["png"],
            is_start: |start| start.starts_with("\u{fffd}PNG"),
        },
        Format::Svg => FileKind {
            name: "SVG picture",
            extensions: &["svg"],
            is_start: |start| start.contains("<svg"),
        },
    }
}

fn format_of(path: &Path) -> Result<Format, Usage> {
    let format = path.extension().and_then(|extension| Format::of_extension(extension.to_str()?));
    format.ok_or_else(|| Usage(format!("{} must end in .png, .svg, .txt or .pbm", path.display())))
}

fn dig(solid: Maze, seed: u64) -> Maze {
    const STEPS_BETWEEN_REPORTS: u64 = 1 << 20;
    // The mole enters each cell once, and leaves it once.
    let progress = progress_bar("Digging", 2 * solid.board().area() as u64);
    let (mut mole, mut rng) = (Mole::new(solid, Maze::ENTRANCE), Rng::new(seed));
    while (0..STEPS_BETWEEN_REPORTS).all(|_| mole.step(&mut rng).is_some()) {
        progress.inc(STEPS_BETWEEN_REPORTS);
    }
    mole.into_maze()
}

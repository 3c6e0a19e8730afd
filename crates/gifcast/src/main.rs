//! The `gifcast` command: it parses the arguments and wires the other crates together.

mod banner;
mod check;
mod edge;
mod exit;
mod files;
mod host;
mod log;
mod logic;
mod maze;
mod middle;
mod nats;
mod new;
mod options;
mod play;
mod progress;
mod run;
mod serve;
mod settings;
mod shell;
mod show;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// A live screen for any program, at an image URL
#[derive(Parser)]
#[command(version, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Play(play::Play),
    Run(run::Run),
    Show(show::Show),
    Serve(serve::Serve),
    Edge(edge::EdgeCommand),
    New(new::New),
    Check(check::Check),
    Maze(maze::MazeCommand),
    Middle(middle::Middle),
    Logic(logic::Logic),
}

fn main() -> ExitCode {
    log::start();
    exit::report(match Cli::parse().command {
        Command::Play(play) => play.run(),
        Command::Run(run) => run.run(),
        Command::Show(show) => show.run(),
        Command::Serve(serve) => serve.run(),
        Command::Edge(edge) => edge.run(),
        Command::New(new) => new.run(),
        Command::Check(check) => check.run(),
        Command::Maze(maze) => maze.run(),
        Command::Middle(middle) => middle.run(),
        Command::Logic(logic) => logic.run(),
    })
}

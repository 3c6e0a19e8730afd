//! The `gifcast` command: it parses the arguments and wires the other crates together.

mod arguments;
mod banner;
mod check;
mod edge;
mod exercise;
mod exit;
mod files;
mod help;
mod host;
mod join;
mod log;
mod logic;
mod manual;
mod marks;
mod maze;
mod middle;
mod nats;
mod new;
mod options;
mod pipes;
mod place;
mod play;
mod progress;
mod python;
mod run;
mod serve;
mod settings;
mod shell;
mod show;
mod wall;
mod window;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

/// A live screen for any program, at an image URL
#[derive(Parser)]
#[command(version, max_term_width = 100, after_help = help::EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Play(play::Play),
    Run(run::Run),
    Show(show::Show),
    Window(window::Window),
    Serve(serve::Serve),
    Wall(wall::WallCommand),
    Edge(edge::EdgeCommand),
    New(new::New),
    Check(check::Check),
    Exercise(exercise::ExerciseCommand),
    Maze(maze::MazeCommand),
    Middle(middle::Middle),
    Logic(logic::Logic),
    Completions(manual::Completions),
    Man(manual::Man),
}

/// What the main thread has on Linux and macOS. Windows gives it an eighth of that.
const STACK_SIZE: usize = 8 << 20;

fn main() -> ExitCode {
    gifcast_sandbox::act_as_helper_if_asked();
    if !cfg!(windows) {
        return run();
    }
    match std::thread::Builder::new().stack_size(STACK_SIZE).spawn(run) {
        Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(cause) => exit::report(Err(cause.into())),
    }
}

fn run() -> ExitCode {
    log::start();
    if std::env::args_os().nth(1).is_some_and(|first| first == python::SIGNAL_WORD) {
        return match python::ForPython::try_parse_from(std::env::args_os().skip(1)) {
            Ok(for_python) => exit::report(for_python.run()),
            Err(error) => exit::refuse(error),
        };
    }
    let arguments = match arguments::expanded() {
        Ok(arguments) => arguments,
        Err(usage) => return exit::report(Err(usage.into())),
    };
    let matches = help::with_groups(Cli::command()).try_get_matches_from(arguments);
    let command = match matches.and_then(|matches| Cli::from_arg_matches(&matches)) {
        Ok(cli) => cli.command,
        Err(error) => return exit::refuse(error),
    };
    exit::report(match command {
        Command::Play(play) => play.run(),
        Command::Run(run) => run.run(),
        Command::Show(show) => show.run(),
        Command::Window(window) => window.run(),
        Command::Serve(serve) => serve.run(),
        Command::Wall(wall) => wall.run(),
        Command::Edge(edge) => edge.run(),
        Command::New(new) => new.run(),
        Command::Check(check) => check.run(),
        Command::Exercise(exercise) => exercise.run(),
        Command::Maze(maze) => maze.run(),
        Command::Middle(middle) => middle.run(),
        Command::Logic(logic) => logic.run(),
        Command::Completions(completions) => completions.run(Cli::command()),
        Command::Man(man) => man.run(Cli::command()),
    })
}

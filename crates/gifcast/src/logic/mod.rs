//! `gifcast logic`: Boolean algebra, step by step.

mod check;
mod homework;
mod latex;
mod maps;
mod mistakes;
mod order;
pub mod page;
mod sheet;
mod simplify;
mod solution;
mod table;
mod wording;

use std::io::{self, BufWriter, IsTerminal};
use std::path::Path;

use anyhow::{Result, anyhow};
use clap::builder::PossibleValuesParser;
use clap::{Args, Subcommand};
use gifcast_files::{read_text, read_text_file};
use gifcast_logic::{Form, Gate, Method, Names, Notation, Question, ReadError, Target};

use crate::exit::say;

/// The longest answers of `simplify` fit, so that `check` can read them.
const MAX_MEGABYTES: u64 = 128;

/// Boolean algebra, step by step
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Logic {
    #[command(subcommand)]
    task: Task,

    #[command(flatten)]
    style: Style,
}

// How every task reads and writes expressions.
#[derive(Args)]
struct Style {
    /// Answer in this notation [default: that of the question]
    #[arg(long, global = true, ignore_case = true, value_parser = PossibleValuesParser::new(Notation::names()))]
    notation: Option<String>,

    /// Read AB as one name, or as the product of two letters [default: as the expression suggests]
    #[arg(long, global = true, ignore_case = true, value_parser = NAMES.words())]
    names: Option<String>,
}

const EXAMPLES: &str = "Examples:
  gifcast logic simplify '(x OR y) & (x OR ~y)'
  gifcast logic check homework.txt
  gifcast logic table \"AB + A'C\"";

#[derive(Subcommand)]
enum Task {
    /// Derive a minimal expression, with a named law for each step
    Simplify(simplify::Simplify),

    /// Judge each step of a derivation, written as on paper, or mark homework
    Check(Box<check::Check>),

    /// Print the truth table and, for up to six variables, the Karnaugh map
    Table(table::Tabulate),

    /// Make a sheet of questions, or its solutions
    Sheet(sheet::MakeSheet),
}

/// The words for an option's values, on the command line and on the page.
struct Choices<T, const N: usize = 2>([(&'static str, T); N]);

const NAMES: Choices<Names> = Choices([("words", Names::Words), ("letters", Names::Letters)]);
const METHODS: Choices<Method> = Choices([("laws", Method::Laws), ("primes", Method::Primes)]);
const FORMS: Choices<Form> = Choices([("sop", Form::SumOfProducts), ("pos", Form::ProductOfSums)]);
const TARGETS: Choices<Target, 4> = Choices([
    ("sop", Target::Form(Form::SumOfProducts)),
    ("pos", Target::Form(Form::ProductOfSums)),
    ("nand", Target::Gates(Gate::Nand)),
    ("nor", Target::Gates(Gate::Nor)),
]);

impl<T: Copy, const N: usize> Choices<T, N> {
    fn words(&self) -> [&'static str; N] {
        self.0.map(|(word, _)| word)
    }

    fn called(&self, name: &str) -> Option<T> {
        self.0
            .into_iter()
            .find_map(|(word, value)| name.eq_ignore_ascii_case(word).then_some(value))
    }
}

impl Logic {
    pub fn run(self) -> Result<()> {
        let output = &mut BufWriter::new(io::stdout());
        match &self.task {
            Task::Simplify(task) => task.run(&self.style, output),
            Task::Check(task) => task.run(&self.style, output),
            Task::Sheet(task) => task.run(&self.style, output),
            Task::Table(task) => task.run(&self.style, output),
        }
    }
}

impl Style {
    fn names(&self) -> Option<Names> {
        self.names.as_deref().and_then(|word| NAMES.called(word))
    }

    /// Is the answer to be typeset, and not only spelled with LaTeX's commands?
    fn is_latex(&self) -> bool {
        self.notation.as_deref().is_some_and(|name| name.eq_ignore_ascii_case("latex"))
    }

    fn notation_or(&self, own: &Notation) -> Notation {
        self.notation.as_deref().map_or_else(|| own.clone(), Notation::named)
    }
}

fn tell_error(error: &ReadError) {
    say(format_args!("error: {}", with_flags(error)));
}

fn with_flags(error: &ReadError) -> String {
    let flags = "choose with --names words or --names letters";
    error.to_string().replace(gifcast_logic::CHOOSE_NAMES, flags)
}

fn tell_reading(question: &Question) {
    if let Some(note) = wording::reading(question) {
        say(format_args!("note: {note}"));
    }
}

/// A file that happens to be called `x` must not take the place of that variable.
fn names_a_file(argument: &str) -> bool {
    let has_ending = |ending: &&str| argument.to_lowercase().ends_with(ending);
    argument == "-"
        || ([".txt", ".csv", ".tsv", ".md"].iter().any(has_ending)
            && !argument.contains(['&', '|', '=']))
        || (argument.len() > 2 && Path::new(argument).metadata().is_ok_and(|found| !found.is_dir()))
}

/// The argument itself, or else the file that it names.
fn text_or_file(argument: Option<&str>) -> Result<String> {
    match argument {
        Some(expression) if !names_a_file(expression) => Ok(expression.to_owned()),
        file => text_of(file),
    }
}

fn text_of(file: Option<&str>) -> Result<String> {
    match file.filter(|&file| file != "-") {
        Some(file) => read_text_file(Path::new(file), MAX_MEGABYTES)
            .map_err(|cause| anyhow!("can't read {file}: {cause}")),
        None => {
            if io::stdin().is_terminal() {
                let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
                say(format_args!("Type one expression a line, and then {end}."));
            }
            Ok(read_text(io::stdin(), MAX_MEGABYTES)?)
        }
    }
}

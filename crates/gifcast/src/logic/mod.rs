//! `gifcast logic`: Boolean algebra, step by step.

pub mod page;
mod text;
mod wording;

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;

use anyhow::{Result, anyhow, bail};
use clap::builder::PossibleValuesParser;
use clap::{Args, Subcommand};
use gifcast_logic::{
    Form, Names, Notation, Options, ReadError, Table, check, read, read_derivations, read_lines,
    simplify,
};
use gifcast_source::{read_text, read_text_file};

use crate::exit::{Told, Usage, say};

/// The longest answers of `simplify` fit, so that `check` can read them.
const MAX_MEGABYTES: u64 = 128;

/// Boolean algebra, step by step
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Logic {
    #[command(subcommand)]
    task: Task,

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

const SIMPLIFY_EXAMPLES: &str = "Examples:
  gifcast logic simplify --basic 'a OR ~a & b'
  gifcast logic simplify --form pos --notation c 'a xor b'";

#[derive(Subcommand)]
enum Task {
    /// Derive a minimal expression, with a named law for each step
    #[command(after_help = SIMPLIFY_EXAMPLES)]
    Simplify {
        /// An expression, or a file with one on each line [default: standard input]
        #[arg(value_name = "EXPR")]
        input: Option<String>,
        /// Spell out absorption, combining and consensus in basic laws
        #[arg(long)]
        basic: bool,
        /// Give a sum of products or a product of sums, even if that is longer
        #[arg(long, ignore_case = true, value_parser = FORMS.words())]
        form: Option<String>,
        /// Print JSON, one line for each expression
        #[arg(long)]
        json: bool,
    },
    /// Judge each step of a derivation: one expression a line, perhaps with `-- law` after it
    #[command(after_help = "Examples:\n  gifcast logic check homework.txt")]
    Check {
        /// The derivation [default: standard input]
        file: Option<String>,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Print the truth table and, for up to four variables, the Karnaugh map
    #[command(after_help = "Examples:\n  gifcast logic table 'a -> b'")]
    Table {
        /// An expression
        #[arg(value_name = "EXPR")]
        expression: String,
    },
}

/// The words for an option's values, on the command line and on the page.
struct Choices<T>([(&'static str, T); 2]);

const NAMES: Choices<Names> = Choices([("words", Names::Words), ("letters", Names::Letters)]);
const FORMS: Choices<Form> = Choices([("sop", Form::SumOfProducts), ("pos", Form::ProductOfSums)]);

impl<T: Copy> Choices<T> {
    fn words(&self) -> [&'static str; 2] {
        self.0.map(|(word, _)| word)
    }

    fn called(&self, name: &str) -> Option<T> {
        self.0
            .into_iter()
            .find_map(|(word, value)| name.eq_ignore_ascii_case(word).then_some(value))
    }
}

fn usage(error: ReadError) -> Usage {
    Usage(error.to_string())
}

impl Logic {
    pub fn run(self) -> Result<()> {
        let names = self.names.as_deref().and_then(|word| NAMES.called(word));
        let chosen = |own: Notation| self.notation.as_deref().map_or(own, Notation::named);
        let mut output = BufWriter::new(io::stdout());
        match &self.task {
            Task::Simplify { input, basic, form, json } => {
                let options = Options {
                    basic: *basic,
                    form: form.as_deref().and_then(|word| FORMS.called(word)),
                };
                let text = match input.as_deref() {
                    Some(expression) if !names_a_file(expression) => expression.to_owned(),
                    file => text_of(file)?,
                };
                let (mut lines, mut unread) = (0, 0);
                for line in read_lines(&text, names) {
                    lines += 1;
                    let Ok((line, notation)) =
                        line.inspect_err(|error| say(format_args!("error: {error}")))
                    else {
                        unread += 1;
                        continue;
                    };
                    let (answer, notation) = (simplify(&line.expr, options)?, chosen(notation));
                    if *json {
                        writeln!(output, "{}", text::derivation_as_json(&answer, &notation))?;
                    } else {
                        write!(output, "{}", if lines > unread + 1 { "\n" } else { "" })?;
                        text::derivation(&answer, &notation, &mut output)?;
                    }
                    output.flush()?;
                }
                match (lines, unread) {
                    (0, _) => bail!(Usage("there is no expression; try '(x OR y) & ~x'".into())),
                    (_, 1..) => bail!(Told(2)),
                    _ => {}
                }
            }
            Task::Check { file, json } => {
                let mut is_right = true;
                for derivation in
                    read_derivations(&text_of(file.as_deref())?, names, text::is_closing)
                {
                    let (lines, notation) = derivation.map_err(usage)?;
                    let (checked, notation) =
                        (check(&lines[0].expr, &lines[1..])?, chosen(notation));
                    let text = if *json {
                        text::marks_as_json(&checked, &notation).to_string()
                    } else {
                        text::marks(&checked, &notation)
                    };
                    writeln!(output, "{text}")?;
                    is_right &= checked.is_right();
                }
                if !is_right {
                    bail!(Told(1));
                }
            }
            Task::Table { expression } => {
                let (expr, notation) = read(expression, names).map_err(usage)?;
                let table = Table::of(&expr).map_err(|error| Usage(error.to_string()))?;
                writeln!(output, "{}", text::table(&table, &chosen(notation)))?;
            }
        }
        Ok(output.flush()?)
    }
}

/// A file that happens to be called `x` must not take the place of that variable.
fn names_a_file(argument: &str) -> bool {
    argument == "-"
        || argument.to_lowercase().ends_with(".txt")
        || (argument.len() > 2 && Path::new(argument).metadata().is_ok_and(|found| !found.is_dir()))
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

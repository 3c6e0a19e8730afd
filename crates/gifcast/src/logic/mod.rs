//! `gifcast logic`: Boolean algebra, step by step.

pub mod page;
mod text;
mod wording;

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;

use anyhow::{Result, anyhow, bail};
use clap::builder::PossibleValuesParser;
use clap::{Args, Subcommand};
use gifcast_files::{read_text, read_text_file};
use gifcast_logic::{
    Form, Judgement, Names, Notation, Options, Question, ReadError, Table, check, read_derivations,
    read_question, read_questions, simplify,
};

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
    /// Judge each step of a derivation, written as on paper
    #[command(after_help = "Examples:\n  gifcast logic check homework.txt")]
    Check {
        /// A file with one derivation or several [default: standard input]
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

impl Logic {
    pub fn run(self) -> Result<()> {
        let mut output = BufWriter::new(io::stdout());
        match &self.task {
            Task::Simplify { input, basic, form, json } => {
                let form = form.as_deref().and_then(|word| FORMS.called(word));
                let text = match input.as_deref() {
                    Some(expression) if !names_a_file(expression) => expression.to_owned(),
                    file => text_of(file)?,
                };
                self.simplify(&text, Options { basic: *basic, form }, *json, &mut output)
            }
            Task::Check { file, json } => {
                self.check(&text_of(file.as_deref())?, *json, &mut output)
            }
            Task::Table { expression } => self.table(expression, &mut output),
        }
    }

    fn names(&self) -> Option<Names> {
        self.names.as_deref().and_then(|word| NAMES.called(word))
    }

    fn notation_or(&self, own: &Notation) -> Notation {
        self.notation.as_deref().map_or_else(|| own.clone(), Notation::named)
    }

    fn simplify(
        &self,
        text: &str,
        options: Options,
        json: bool,
        output: &mut impl Write,
    ) -> Result<()> {
        let mut is_all_read = true;
        let mut gap = "";
        for question in read_questions(text, self.names()) {
            let Ok(question) = question.inspect_err(tell_error) else {
                is_all_read = false;
                continue;
            };
            tell_reading(&question);
            let answer = simplify(&question.expr, options)?;
            let notation = self.notation_or(&question.notation);
            if json {
                let name = question.name.as_deref();
                writeln!(output, "{}", text::derivation_as_json(&answer, name, &notation))?;
            } else {
                write!(output, "{gap}")?;
                text::derivation(&answer, &notation, output)?;
                gap = "\n";
            }
            output.flush()?;
        }
        if !is_all_read {
            bail!(Told(2));
        }
        Ok(())
    }

    fn check(&self, text: &str, json: bool, output: &mut impl Write) -> Result<()> {
        let derivations = read_derivations(text, self.names());
        let are_several = derivations.len() > 1;
        let mut is_all_read = true;
        let mut is_right = true;
        let mut gap = "";
        for derivation in derivations {
            let Ok(derivation) = derivation.inspect_err(tell_error) else {
                is_all_read = false;
                continue;
            };
            let checked = check(&derivation)?;
            let notation = self.notation_or(&derivation.notation);
            if json {
                writeln!(output, "{}", text::marks_as_json(&derivation, &checked, &notation))?;
            } else {
                if are_several || derivation.name.is_some() {
                    writeln!(output, "{gap}{}", text::heading(&derivation, &notation))?;
                }
                writeln!(output, "{}", text::marks(&checked, &notation))?;
                gap = "\n";
            }
            output.flush()?;
            is_right &= checked.is_right();
            is_all_read &=
                !checked.steps.iter().any(|step| matches!(step.judgement, Judgement::Unclear(_)));
        }
        match (is_all_read, is_right) {
            (false, _) => bail!(Told(2)),
            (true, false) => bail!(Told(1)),
            (true, true) => Ok(()),
        }
    }

    fn table(&self, text: &str, output: &mut impl Write) -> Result<()> {
        let question =
            read_question(text, self.names()).map_err(|error| Usage(with_flags(&error)))?;
        tell_reading(&question);
        let table = Table::of(&question.expr).map_err(|error| Usage(error.to_string()))?;
        writeln!(output, "{}", text::table(&table, &self.notation_or(&question.notation)))?;
        Ok(output.flush()?)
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

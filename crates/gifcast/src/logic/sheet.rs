//! `gifcast logic sheet`.

use std::io::Write;

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, value_parser};
use gifcast_logic::{
    Answer, Difficulty, Expr, MAX_QUESTIONS, Notation, Options, latex, practice_questions, read,
    simplify,
};

use super::Style;
use crate::exit::say;

const EXAMPLES: &str = "Examples:
  gifcast logic sheet --seed 7 > questions.txt
  gifcast logic sheet --seed 7 --solutions
  gifcast logic sheet --seed 7 --difficulty hard --notation latex > sheet.tex";

const INSTRUCTIONS: &str = "Simplify each expression as far as you can. Start from the question,
take one step on each line, and name the law of each step.";

/// A seed that is chosen here is short enough to be noted down.
const RANDOM_SEEDS: u32 = 100_000;

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct MakeSheet {
    /// The same seed always gives the same questions [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// How hard the questions are
    #[arg(long, ignore_case = true, default_value = Difficulty::default().name())]
    #[arg(value_parser = PossibleValuesParser::new(Difficulty::ALL.map(Difficulty::name))
        .map(|name| Difficulty::named(&name).unwrap_or_default()))]
    difficulty: Difficulty,

    /// How many questions
    #[arg(long, value_name = "N", default_value_t = 8)]
    #[arg(value_parser = value_parser!(u8).range(1..=MAX_QUESTIONS as i64))]
    count: u8,

    /// Print each question with its solution
    #[arg(long)]
    solutions: bool,
}

impl MakeSheet {
    pub(super) fn run(&self, style: &Style, output: &mut impl Write) -> Result<()> {
        let seed = match self.seed {
            Some(seed) => seed,
            None => (getrandom::u32()? % RANDOM_SEEDS).into(),
        };
        let questions = practice_questions(seed, self.difficulty, self.count.into());
        let title = format!("Boolean algebra, sheet {seed} ({})", self.difficulty.name());
        let (_, of_textbooks) = read("AB + C'", None)?;
        let sheet = if self.solutions {
            let solve = |question| simplify(question, Options::default());
            let answers: Vec<Answer> = questions.iter().map(solve).collect::<Result<_, _>>()?;
            let title = format!("{title}: solutions");
            if style.is_latex() {
                solutions_in_latex(&title, &answers, &of_textbooks)
            } else {
                solutions(&title, &answers, &style.notation_or(&of_textbooks))
            }
        } else if style.is_latex() {
            questions_in_latex(&title, &questions, &of_textbooks)
        } else {
            let notation = style.notation_or(&of_textbooks);
            let line = |(number, question)| format!("{number}. {}\n", notation.print(question));
            format!("{title}\n\n{INSTRUCTIONS}\n\n")
                + &String::from_iter((1..).zip(&questions).map(line))
        };
        write!(output, "{sheet}")?;
        output.flush()?;
        match (self.seed, self.solutions) {
            (Some(_), true) => {}
            (Some(_), false) => say("For the solutions, add --solutions."),
            (None, true) => say(format_args!("For these questions again, add --seed {seed}.")),
            (None, false) => say(format_args!("For the solutions, add --seed {seed} --solutions.")),
        }
        Ok(())
    }
}

fn solutions(title: &str, answers: &[Answer], notation: &Notation) -> String {
    let mut text = format!("{title}\n");
    for (number, answer) in (1..).zip(answers) {
        let label = format!("{number}.");
        text += &format!("\n{label} {}\n", notation.print(&answer.question));
        let lines = Vec::from_iter(answer.steps.iter().map(|(_, expr)| notation.print(expr)));
        let width = lines.iter().map(|line| line.chars().count()).max().unwrap_or(0);
        for (line, (law, _)) in lines.iter().zip(&answer.steps) {
            text += &format!("{:>1$} {line:<width$}  -- {2}\n", "=", label.len(), law.name());
        }
    }
    text
}

fn questions_in_latex(title: &str, questions: &[Expr], notation: &Notation) -> String {
    let item =
        |(number, question)| format!("\\item[{number}.] {}\n", latex::inline(question, notation));
    let items: String = (1..).zip(questions).map(item).collect();
    let list = format!("\\begin{{enumerate}}\n{items}\\end{{enumerate}}");
    latex::document(&(heading(title) + &latex::paragraph(INSTRUCTIONS) + &list))
}

fn solutions_in_latex(title: &str, answers: &[Answer], notation: &Notation) -> String {
    let solution = |(number, answer)| {
        format!("\\subsection*{{Question {number}}}\n{}", latex::derivation(answer, notation))
    };
    latex::document(&(heading(title) + &String::from_iter((1..).zip(answers).map(solution))))
}

fn heading(title: &str) -> String {
    format!("\\section*{{{}}}\n", latex::text(title))
}

//! The tutor's sentences, which the terminal and the page share.

use gifcast_logic::{
    Answer, Checked, CheckedStep, Expr, Form, Judgement, Law, Minimality, Notation, Piece,
    Question, Reading,
};

use super::mistakes;

/// One line of a derivation.
pub struct Row {
    /// The expression, with the part marked that the next step rewrites.
    pub pieces: Vec<Piece>,
    /// The law that led here, and what it did.
    pub step: Option<(Law, Change)>,
}

/// The text of what a step took away, and of what it put there.
pub struct Change {
    pub from: String,
    pub to: String,
}

impl Change {
    fn between(before: &[Piece], after: &[Piece]) -> Change {
        let marked = |pieces: &[Piece]| {
            let marked = pieces.iter().filter(|piece| piece.is_marked);
            marked.map(|piece| piece.text.as_str()).collect::<Vec<_>>().join(", ")
        };
        Change { from: marked(before), to: marked(after) }
    }

    pub fn in_words(&self) -> String {
        match (self.from.as_str(), self.to.as_str()) {
            ("", to) => format!("adds {to}"),
            (from, "") => format!("drops {from}"),
            (from, to) => format!("turns {from} into {to}"),
        }
    }
}

impl Row {
    pub fn text(&self) -> String {
        self.pieces.iter().map(|piece| piece.text.as_str()).collect()
    }
}

pub fn rows<'a>(answer: &'a Answer, notation: &'a Notation) -> impl Iterator<Item = Row> {
    let mut incoming = None;
    let lines = std::iter::once(&answer.question).chain(answer.steps.iter().map(|(_, expr)| expr));
    lines.enumerate().map(move |(index, expr): (usize, &Expr)| {
        let next = answer.steps.get(index);
        let pieces = notation.print_change(expr, next.map_or(expr, |(_, next)| next));
        let outgoing = next.map(|(law, next)| {
            (*law, Change::between(&pieces, &notation.print_change(next, expr)))
        });
        Row { pieces, step: std::mem::replace(&mut incoming, outgoing) }
    })
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

pub fn summary(answer: &Answer) -> String {
    let minimal = if answer.is_minimal { "minimal" } else { "not proven minimal" };
    format!(
        "{}, {}, {minimal}",
        counted(answer.steps.len(), "step"),
        counted(answer.result().literals(), "literal")
    )
}

pub fn judgement(step: &CheckedStep, notation: &Notation) -> String {
    match &step.judgement {
        Judgement::Right(law) => format!("right, by {}", law.name()),
        Judgement::OtherLaw(law) => {
            format!("right, but by another law than the one named: {}", law.name())
        }
        Judgement::SeveralSteps => "right, but several steps at once".into(),
        Judgement::Wrong { values, before } => {
            let values: Vec<String> = values
                .iter()
                .map(|(name, value)| format!("{name} = {}", notation.constant(*value)))
                .collect();
            let [before, now] = [*before, !before].map(|value| notation.constant(value));
            let with = if values.is_empty() {
                String::new()
            } else {
                format!("with {}, ", values.join(", "))
            };
            let proof = format!("wrong: {with}the line before is {before} and this one is {now}");
            match &step.mistake {
                Some(mistake) => format!("{proof}. {}", mistakes::in_words(mistake, notation)),
                None => proof,
            }
        }
        Judgement::Unclear(doubt) => format!("not checked: {doubt}"),
        Judgement::TooHard => {
            "not checked: no single law does it, and it is too large to compare; take smaller steps"
                .into()
        }
    }
}

/// What became of a `=` in the question, if its writer may have expected something else.
pub fn reading(question: &Question) -> Option<String> {
    let line = question.line;
    let variables = question.variables.join(", ");
    match question.reading {
        Reading::Whole => None,
        Reading::Equivalence => Some(format!(
            "Line {line} is read as an equivalence. To have its two sides compared as a step, check it."
        )),
        Reading::StartOfDerivation => Some(format!(
            "Line {line} begins a derivation. Only its first expression is used; to have its steps judged, check it."
        )),
        Reading::ComparedTruthValues => Some(format!(
            "In line {line}, the sides of == and != are taken to be truth values. If they are numbers or other values, put if before the condition."
        )),
        Reading::UnnamedVariables => Some(format!(
            "Line {line} names no variables, so they are taken to be {variables}. For others or more, begin it with F(w, x, y, z) =."
        )),
        Reading::UnnamedColumns => Some(format!(
            "The table names no columns, so its inputs are taken to be {variables}. For others, put a line of names above it."
        )),
        Reading::SeveralOutputs => Some(format!(
            "The table's inputs are taken to be {variables}, and its other columns to be outputs. If that is wrong, rows are missing."
        )),
    }
}

/// A form that has fewer literals than a minimal line.
pub fn remark(shorter: &Expr, notation: &Notation) -> String {
    let form = match Form::of(shorter) {
        Some(Form::SumOfProducts) => "as a sum of products",
        Some(Form::ProductOfSums) => "as a product of sums",
        None if shorter.has_xor() => "with xor",
        None => "in a factored form",
    };
    let literals = counted(shorter.literals(), "literal");
    format!("Remark: {form}, it has only {literals}: {}", notation.print(shorter))
}

/// Whether the last line is minimal, and the next step or a shorter form if there is one. None of
/// that is worth saying of a line that may not follow from the first.
pub fn outlook(checked: &Checked, notation: &Notation) -> Vec<String> {
    if !checked.is_right() {
        return vec![
            "Mend the steps above first: the last line need not mean what the first does.".into(),
        ];
    }
    let mut sentences = Vec::new();
    if checked.steps.is_empty() {
        sentences.push("There is no step to check.".into());
    }
    sentences.push(match checked.minimality {
        Minimality::Minimal => "The last line is minimal.".into(),
        Minimality::TooLong(needed) => format!(
            "The last line is not minimal: it has {}, and {needed} will do.",
            counted(checked.last.literals(), "literal")
        ),
        Minimality::Untidy => "The last line can still be tidied.".into(),
        Minimality::Unproven => "The last line is too large to be proven minimal.".into(),
    });
    if let Some((law, next)) = &checked.hint {
        sentences.push(format!("Hint: = {} -- {}", notation.print(next), law.name()));
    }
    if let Some(shorter) = &checked.shorter {
        sentences.push(remark(shorter, notation));
    }
    sentences
}

/// `text` with spaces behind it, up to `width` characters. `format!` panics at a width above 65,535,
/// and a variable's name may be longer.
pub fn padded(text: &str, width: usize) -> String {
    text.to_owned() + &" ".repeat(width.saturating_sub(text.chars().count()))
}

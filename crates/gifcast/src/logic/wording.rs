//! The tutor's sentences, which the terminal and the page share.

use gifcast_logic::{Answer, Checked, CheckedStep, Expr, Judgement, Law, Notation, Piece};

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

fn counted(count: usize, noun: &str) -> String {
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
            format!("wrong: {with}the line before is {before} and this one is {now}")
        }
        Judgement::TooHard => {
            "not checked: no single law does it, and it is too large to compare; take smaller steps"
                .into()
        }
    }
}

/// Whether the last line is minimal, and the next step if there is one.
pub fn outlook(checked: &Checked, notation: &Notation) -> Vec<String> {
    let onward = &checked.onward;
    let (has, needs) = (onward.question.literals(), onward.result().literals());
    let mut sentences = vec![match (onward.steps.is_empty(), onward.is_minimal) {
        (true, true) => "The last line is minimal.".into(),
        (true, false) => {
            "No way to shorten the last line was found, but it is not proven minimal.".into()
        }
        _ if has == needs => "The last line can still be tidied.".into(),
        _ => format!(
            "The last line is not minimal: it has {}, and {needs} will do.",
            counted(has, "literal")
        ),
    }];
    let hint = onward
        .steps
        .first()
        .map(|(law, next)| format!("Hint: = {} -- {}", notation.print(next), law.name()));
    sentences.extend(hint);
    if !checked.is_right() {
        sentences.push(
            "Mend the steps above first: the last line need not mean what the first does.".into(),
        );
    }
    sentences
}

/// A group's name in a Karnaugh map. A map has at most eight, and A to H would look like variables.
pub fn group_name(group: usize) -> char {
    ('α'..='θ').nth(group).unwrap_or('?')
}

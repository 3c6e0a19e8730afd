//! What a solution says around its steps, for the terminal, the page and LaTeX alike.

use gifcast_logic::{
    Cover, Form, Gate, Implicant, MAX_ANSWERS, Notation, Others, Question, Selection, Solution,
    Value,
};

use super::wording::{self, counted};

/// Nobody reads a longer table. JSON has all of it.
const MAX_TABLE_ROWS: usize = 200;

/// A sentence, and the table that it leads into.
pub struct Paragraph {
    pub sentence: String,
    /// The cells of each row. There may be no rows.
    pub table: Vec<Vec<String>>,
}

impl Paragraph {
    fn new(sentence: impl Into<String>, rows: impl ExactSizeIterator<Item = Vec<String>>) -> Self {
        let left_out = rows.len().saturating_sub(MAX_TABLE_ROWS);
        let mut table: Vec<_> = rows.take(MAX_TABLE_ROWS).collect();
        table.extend((left_out > 0).then(|| vec![format!("and {left_out} more")]));
        Paragraph { sentence: sentence.into(), table }
    }

    fn plain(sentence: impl Into<String>) -> Paragraph {
        Paragraph { sentence: sentence.into(), table: Vec::new() }
    }
}

fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

/// `F(A, B, C)`, with the variables in the order that numbers the rows.
pub fn head(question: &Question) -> String {
    format!("{}({})", question.bare_name().unwrap_or("F"), listed(&question.variables))
}

/// The function as a list, such as `F(A, B, C) = Σm(1, 2, 6) + d(4, 5)`.
pub fn as_list(question: &Question, selection: &Selection) -> String {
    let rows = |value| listed(selection.function.rows_with(value));
    let (terms, dont_cares) = match selection.form {
        Form::SumOfProducts => ("Σm", "+ d"),
        Form::ProductOfSums => ("ΠM", "· D"),
    };
    let mut list =
        format!("{} = {terms}({})", head(question), rows(selection.form.covered_value()));
    if selection.function.has_dont_cares() {
        list += &format!(" {dont_cares}({})", rows(Value::DontCare));
    }
    list
}

/// The way by prime implicants, up to the result.
pub fn way(question: &Question, selection: &Selection, notation: &Notation) -> Vec<Paragraph> {
    let teller = Teller { selection, notation };
    let mut way = vec![Paragraph::plain(as_list(question, selection))];
    if selection.best().implicants.is_empty() {
        way.push(Paragraph::plain(format!("There is no {} to cover.", teller.row_noun())));
        return way;
    }
    way.extend([teller.primes(), teller.essentials()]);
    way.extend(teller.rest());
    way
}

struct Teller<'a> {
    selection: &'a Selection,
    notation: &'a Notation,
}

impl Teller<'_> {
    fn row_noun(&self) -> &'static str {
        if self.selection.form == Form::SumOfProducts { "minterm" } else { "maxterm" }
    }

    fn prime_noun(&self) -> &'static str {
        if self.selection.form == Form::SumOfProducts {
            "prime implicant"
        } else {
            "prime implicate"
        }
    }

    fn term(&self, prime: Implicant) -> String {
        self.notation.print(&prime.term(self.selection.form, self.selection.function.variables()))
    }

    fn primes(&self) -> Paragraph {
        let Selection { function, primes, .. } = self.selection;
        let row = |row: usize| match function.values()[row] {
            Value::DontCare => format!("({row})"),
            _ => row.to_string(),
        };
        let line = |prime: &Implicant| {
            vec![self.term(*prime), prime.pattern(), listed(prime.rows().into_iter().map(row))]
        };
        let brackets =
            if function.has_dont_cares() { ", with don't-cares in brackets" } else { "" };
        let sentence = format!(
            "The {}s, and the {}s that each covers{brackets}:",
            self.prime_noun(),
            self.row_noun()
        );
        Paragraph::new(sentence, primes.iter().map(line))
    }

    fn essentials(&self) -> Paragraph {
        let line = |(prime, rows): &(Implicant, Vec<usize>)| {
            vec![self.term(*prime), format!("no other covers {}", listed(rows))]
        };
        let essentials = &self.selection.essentials;
        let sentence = match essentials.len() {
            0 => format!("None is essential: each {} is covered by two or more.", self.row_noun()),
            1 => "This one is essential, so every answer has it:".into(),
            _ => "These are essential, so every answer has them:".into(),
        };
        Paragraph::new(sentence, essentials.iter().map(line))
    }

    fn rest(&self) -> Vec<Paragraph> {
        let Selection { rest, essentials, .. } = self.selection;
        let noun = self.row_noun();
        if rest.is_empty() {
            return vec![Paragraph::plain(format!("That covers every {noun}."))];
        }
        let options = |(row, primes): &(usize, Vec<Implicant>)| {
            let terms = primes.iter().map(|prime| self.term(*prime));
            vec![row.to_string(), listed(terms)]
        };
        let left = if essentials.is_empty() { "" } else { " that is left" };
        let needs = format!("Each {noun}{left} needs one of the terms beside it:");

        let best = self.selection.best();
        let chosen: Vec<_> =
            best.implicants.iter().filter(|prime| !self.selection.is_essential(**prime)).collect();
        let choice = |prime: &Implicant| {
            let rows = rest.iter().map(|(row, _)| *row).filter(|&row| prime.covers(row));
            vec![self.term(*prime), format!("covers {}", listed(rows))]
        };
        let sentence = match best.is_proven {
            true => "No choice has fewer literals than this:",
            false => "This is the best choice that was found:",
        };
        vec![
            Paragraph::new(needs, rest.iter().map(options)),
            Paragraph::new(sentence, chosen.into_iter().map(choice)),
        ]
    }
}

/// What there is to say below the result.
pub fn remarks(question: &Question, solution: &Solution, notation: &Notation) -> Vec<Paragraph> {
    let mut remarks = Vec::new();
    remarks.extend(solution.gate.map(|gate| gates(gate, solution, notation)));
    remarks.extend(
        solution.selection.iter().flat_map(|found| equally_short(found, solution.gate, notation)),
    );
    if let Some(shorter) = &solution.answer.shorter {
        remarks.push(Paragraph::plain(wording::remark(shorter, notation)));
    }
    if !question.expr.atoms().is_empty() {
        remarks.extend([
            "Each comparison, call or member counts as one variable, and an opposite comparison as its negation.",
            "This looks no deeper: it does not know that x < 3 implies x < 5.",
            "NaN, side effects and the order of evaluation are not considered.",
        ].map(Paragraph::plain));
    }
    remarks
}

fn gates(gate: Gate, solution: &Solution, notation: &Notation) -> Paragraph {
    let result = solution.answer.result();
    Paragraph::plain(match gate.count(result) {
        0 => "That needs no gate.".into(),
        count => format!("As {}: {}", counted(count, "gate"), gate.print(result, notation)),
    })
}

fn equally_short(selection: &Selection, gate: Option<Gate>, notation: &Notation) -> Vec<Paragraph> {
    let line =
        |cover: &Cover| {
            let expr = cover.expr(selection.function.variables());
            vec![gate.map_or_else(
                || notation.print(&expr),
                |gate| gate.print(&gate.build(&expr), notation),
            )]
        };
    let others = &selection.answers[1..];
    let mut paragraphs = Vec::new();
    if !others.is_empty() {
        let verb = if others.len() == 1 { "is" } else { "are" };
        let sentence = format!("{} {verb} equally short:", counted(others.len(), "other answer"));
        paragraphs.push(Paragraph::new(sentence, others.iter().map(line)));
    }
    paragraphs.extend(match selection.others {
        Others::None => None,
        Others::Some => {
            Some(Paragraph::plain(format!("There are more; the list stops at {MAX_ANSWERS}.")))
        }
        Others::Unknown => {
            Some(Paragraph::plain("There may be more; the search for them was given up."))
        }
    });
    paragraphs
}

/// The last line, such as `3 steps, 4 literals, minimal`.
pub fn summary(solution: &Solution) -> String {
    let answer = &solution.answer;
    let summary = match &solution.selection {
        Some(selection) if solution.gate.is_none() => format!(
            "{}, {}, {}",
            counted(selection.best().implicants.len(), "term"),
            counted(answer.result().literals(), "literal"),
            if answer.is_minimal { "minimal" } else { "not proven minimal" }
        ),
        _ => wording::summary(answer),
    };
    match solution.gate {
        Some(gate) => format!("{summary} for two levels of {}", gate.name()),
        None => summary,
    }
}

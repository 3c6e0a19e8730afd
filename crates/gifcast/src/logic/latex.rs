//! The tutor's answers as LaTeX.

use gifcast_logic::latex::{self, NEEDS, Step, paragraph};
use gifcast_logic::{Checked, Derivation, Function, NoMap, Question, Solution};

use super::maps::{self, Maps};
use super::solution::{self, Paragraph};
use super::wording;

pub fn solution(question: &Question, solution: &Solution) -> String {
    let signs = latex::signs(&question.notation);
    let listed = |one: Paragraph| paragraph(&one.sentence) + &latex::list(&one.table);
    let mut latex = NEEDS.to_owned();
    match &solution.selection {
        Some(found) => latex.extend(solution::way(question, found, &signs).into_iter().map(listed)),
        None => latex.extend(question.name.iter().map(|name| paragraph(&format!("{name}:")))),
    }
    latex += &latex::derivation(&solution.answer, &question.notation);
    latex.extend(solution::remarks(question, solution, &signs).into_iter().map(listed));
    latex + &paragraph(&format!("{}.", solution::summary(solution)))
}

pub fn marks(derivation: &Derivation, checked: &Checked) -> String {
    let signs = latex::signs(&derivation.notation);
    let heading = derivation.label.iter().chain(&derivation.name);
    let heading = heading.cloned().collect::<Vec<_>>().join(" ");
    let start = Step { expr: &derivation.start.expr, next: None, remark: String::new() };
    let later = checked.steps.iter().map(|step| Step {
        expr: &step.line.expr,
        next: None,
        remark: wording::judgement(step, &signs),
    });
    let steps: Vec<Step> = std::iter::once(start).chain(later).collect();

    let mut latex = NEEDS.to_owned();
    if !heading.is_empty() {
        latex += &paragraph(&heading);
    }
    latex += &latex::align(&steps, &derivation.notation);
    latex.extend(wording::outlook(checked, &signs).iter().map(|sentence| paragraph(sentence)));
    latex
}

pub fn table(question: &Question, function: &Function, maps: &Result<Maps, NoMap>) -> String {
    let table = NEEDS.to_owned() + &latex::table(function, maps::heading(question));
    match maps {
        Err(reason) => table + &paragraph(&reason.to_string()),
        Ok(Maps { chosen, .. }) => {
            let title = paragraph(&format!("Karnaugh map: {}.", maps::purpose(chosen.form)));
            format!("{table}{title}{}", latex::map(chosen, &question.notation))
        }
    }
}

//! Judges a visitor's own steps.

use gifcast_logic::{
    Budget, Checked, CheckedStep, Derivation, Form, Judgement, Minimality, Notation, Options,
    Rigour, Sheet, SimplifyError, check_within, read_derivations, simplify_within,
};

use super::answers::{Parts, section, source};
use super::fields::Fields;
use super::reply::{Mark, Part, Section};
use crate::logic::{homework, latex, wording};

pub fn all(fields: &Fields, budget: &Budget) -> Vec<Section> {
    let answer = |derivation: Derivation| {
        let line = format!("Line {}", derivation.start.number);
        section(derivation.label.clone().unwrap_or(line), checked(fields, &derivation, budget))
    };
    let derivations = read_derivations(fields.get("q"), fields.names()).into_iter();
    let mut sections: Vec<Section> =
        derivations.map(|read| read.map_or_else(Section::from, answer)).collect();
    if fields.has("question") {
        let (verdict, is_solved) = against_question(fields, budget);
        match sections.first_mut() {
            // Right steps from a wrong start earn no praise, but a hint is still of use.
            Some(Section { parts, .. }) => {
                parts.retain(|part| match part {
                    Part::Verdict(_, class) => *class == "nearly" && !is_solved,
                    _ => true,
                });
                parts.insert(0, verdict);
            }
            None => sections.push(verdict.into()),
        }
    }
    sections
}

/// What homework with this one question would be told, and whether it is solved.
fn against_question(fields: &Fields, budget: &Budget) -> (Part, bool) {
    let sheet = match Sheet::read(fields.get("question"), fields.names()) {
        Ok(sheet) => sheet,
        Err(error) => return (Part::refusal(format!("The question is unclear: {error}")), false),
    };
    let [problem] = &sheet.problems[..] else {
        return (Part::refusal("This page checks against one question at a time."), false);
    };
    let answer = format!("{}) {}", problem.label, fields.get("q"));
    let marks = sheet.mark(&[&answer], Rigour::Lenient, budget);
    let mark = &marks[0];
    let notation = fields.notation_or(&problem.question.notation);
    let (opening, class) = match mark.is_solved() {
        true => ("Solved", "right"),
        false => ("Not solved yet", "nearly"),
    };
    let sentence = format!("{opening}: {}.", homework::wording::verdict(problem, mark, &notation));
    (Part::Verdict(vec![sentence], class), mark.is_solved())
}

/// Makes the hint lead to the chosen form by the chosen laws. Returns whether the last line lacks
/// that form.
fn aim_hint(
    checked: &mut Checked,
    fields: &Fields,
    budget: &Budget,
) -> Result<bool, SimplifyError> {
    let (last, basic) = (&checked.last, fields.has("basic"));
    let lacks_form = fields.form().is_some_and(|form| !form.fits(last));
    let has_choice = basic || fields.form().is_some();
    if checked.is_right() && (lacks_form || (has_choice && checked.hint.is_some())) {
        let is_too_long = matches!(checked.minimality, Minimality::TooLong(_));
        let form = fields.form().or(Form::of(last).filter(|_| is_too_long));
        checked.hint =
            simplify_within(last, Options { form, basic }, budget)?.steps.first().cloned();
    }
    Ok(lacks_form)
}

fn checked(fields: &Fields, derivation: &Derivation, budget: &Budget) -> Parts {
    let notation = fields.notation_or(&derivation.notation);
    let mut checked = check_within(derivation, budget)?;
    let lacks_form = aim_hint(&mut checked, fields, budget)?;
    let start = Mark {
        expression: notation.print(&derivation.start.expr),
        judgement: derivation.name.iter().map(|name| format!("the function {name}")).collect(),
        class: "",
    };
    let steps = checked.steps.iter().map(|step| Mark {
        expression: notation.print(&step.line.expr),
        judgement: wording::judgement(step, &notation),
        class: class_of(step),
    });
    let marks = std::iter::once(start).chain(steps).collect();
    let mut parts = vec![verdict(&checked, lacks_form, &notation), Part::Marks(marks)];
    parts.extend(source(fields, || latex::marks(derivation, &checked)));
    Ok(parts)
}

fn class_of(step: &CheckedStep) -> &'static str {
    match step.judgement {
        Judgement::Right(_) => "right",
        Judgement::OtherLaw(_) | Judgement::SeveralSteps | Judgement::Unclear(_) => "nearly",
        Judgement::Wrong { .. } | Judgement::TooHard => "wrong",
    }
}

fn verdict(checked: &Checked, lacks_form: bool, notation: &Notation) -> Part {
    match (1..).zip(&checked.steps).find(|(_, step)| !step.judgement.is_right()) {
        Some((number, step)) => {
            let is_wrong = matches!(step.judgement, Judgement::Wrong { .. });
            let fault = if is_wrong { "is wrong" } else { "could not be checked" };
            let sentence = format!("Step {number} {fault}. Mend it, and check again.");
            Part::Verdict(vec![sentence], class_of(step))
        }
        None => {
            let praise = (!checked.steps.is_empty()).then(|| "Every step is right.".to_owned());
            let mut outlook = wording::outlook(checked, notation);
            if lacks_form {
                // Whether it is minimal in another form is beside the point.
                outlook = vec!["The last line does not have the chosen form yet.".into()];
                outlook.extend(checked.hint.iter().map(|(law, next)| {
                    format!("Hint: = {} -- {}", notation.print(next), law.name())
                }));
            }
            let sentences = praise.into_iter().chain(outlook);
            let class = if checked.hint.is_some() { "nearly" } else { "right" };
            Part::Verdict(sentences.collect(), class)
        }
    }
}

//! Finds the questions among a sheet's titles, instructions and solutions.

use super::numbering::{self, Heading};
use super::prose::Words;
use super::terms::Terms;
use crate::read::{body_and_comment, has_both_cases, is_long, is_plain};
use crate::{Question, read_question};

/// A label or a question, with all that stands there up to the next.
#[derive(Default)]
pub struct Draft {
    pub line: usize,
    pub label: Option<String>,
    pub text: String,
    pub terms: Terms,
}

pub fn drafts(lines: &[String]) -> Vec<Draft> {
    let has_labels = lines.iter().any(|line| numbering::split(line).0.is_some());
    let is_like_variables = |word: &str| !is_long(word) || is_plain(word);
    let mut drafts: Vec<Draft> = Vec::new();
    let mut heading = Heading::default();
    // What instructions say for the whole sheet, and for the parts of one number.
    let (mut general, mut of_number) = (Terms::default(), Terms::default());
    let mut is_in_solution = false;
    for (index, line) in lines.iter().enumerate() {
        let (count, rest) = numbering::split(line);
        if let Some(count) = &count {
            let label = heading.complete(&count.key);
            let is_above = |above: &mut Draft| {
                let number = above.label.as_deref().unwrap_or_default();
                let part = label.strip_prefix(number).unwrap_or_default();
                above.text.is_empty() && part.starts_with(|c: char| !c.is_ascii_digit())
            };
            // `Exercise 3` or a date above the first question is a title.
            if label == "1" && matches!(&drafts[..], [only] if only.text.is_empty()) {
                drafts.clear();
            }
            if let Some(above) = drafts.pop_if(is_above) {
                of_number = above.terms;
            } else if label == count.key {
                of_number = Terms::default();
            }
            // A label takes a short instruction along, as in `1. Find the complement of`.
            let in_label = Terms::stated_in(&line[..line.len() - rest.len()]);
            let terms = in_label.or(of_number).or(general);
            drafts.push(Draft { line: index + 1, label: Some(label), terms, ..Draft::default() });
        }
        let (body, comment) = body_and_comment(rest);
        let (body, note) = Terms::split_off(&rest[body]);
        let (lead, body) = Words::of(body).after_lead().unwrap_or(("", body));
        let words = Words::of(body);
        let is_awaited = drafts.last().is_some_and(|last| last.text.is_empty());
        let is_expression = words.has_symbol() || words.has_list() || is_formula(body, is_awaited);
        // In `Write + for OR`, there is no question.
        let is_instruction = (!lead.is_empty() && has_labels && !is_awaited)
            || (words.is_prose(&is_like_variables) && read_question(body, None).is_err());

        if words.is_empty() || !is_expression || is_instruction {
            let mut terms = note.or(Terms::stated_in(rest));
            // A comment is how a teacher leaves such a task out.
            terms.other_task.take_if(|_| words.is_empty());
            let is_right_below = index > 0 && !lines[index - 1].is_empty();
            let is_last = lines.get(index + 1).is_none_or(String::is_empty);
            match drafts.last_mut() {
                Some(last) if is_awaited || (is_right_below && is_last) => {
                    last.terms = terms.or(last.terms);
                }
                // `Total: 20 points` is not about each question.
                _ if rest.to_lowercase().contains("each") => general = terms.or(general),
                _ => general = Terms { points: None, ..terms }.or(general),
            }
            continue;
        }
        let in_comment = Terms { other_task: None, ..Terms::stated_in(comment) };
        let terms = note.or(Terms::stated_in(lead)).or(in_comment);
        let gives_dont_cares = words.has_list() && body.starts_with('d');
        match drafts.last_mut() {
            Some(last) if is_awaited => {
                *last = Draft { line: index + 1, text: body.into(), ..std::mem::take(last) };
                last.terms = terms.or(last.terms);
                is_in_solution = false;
            }
            Some(_) if words.begins_with_sign() => is_in_solution = true,
            Some(_) if words.goes_on() && is_in_solution => {}
            Some(last) if words.goes_on() || gives_dont_cares || ends_open(&last.text) => {
                last.text += &format!("\n{body}");
                last.terms = terms.or(last.terms);
            }
            _ => {
                let terms = terms.or(general);
                drafts.push(Draft { line: index + 1, label: None, text: body.into(), terms });
                is_in_solution = false;
            }
        }
    }
    drafts
}

/// Is this line without symbols an expression, as `(AB)'` and `a or b` are, and `Logic and Sets` not?
fn is_formula(line: &str, is_awaited: bool) -> bool {
    let is_title = line.split_whitespace().any(|word| has_both_cases(word) && word.len() > 3);
    let is_compound = |question: Question| question.expr.size() > 1;
    (is_awaited || !is_title) && read_question(line, None).is_ok_and(is_compound) && {
        let words = Words::of(line);
        line.contains(['\'', '(', '~', '¬', '!', '\\', '.', '’'])
            || !words.is_prose(&|word| !is_long(word) || word.chars().all(char::is_lowercase))
    }
}

fn ends_open(question: &str) -> bool {
    let last_line = question.rsplit('\n').next().unwrap_or(question);
    Words::of(last_line).awaits_more() && !last_line.ends_with('=')
}

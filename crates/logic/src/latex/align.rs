//! Derivations as `align*`.

use super::formula::lines;
use super::text::{text, width};
use crate::{Answer, Expr, Notation};

/// A line of `article` has 33 ems or more. A formula and its remark share what the signs leave.
const LINE_WIDTH: f32 = 29.5;
const REMARK_WIDTH: f32 = 11.5;

/// A box can't be broken across pages, so a longer remark goes into several.
const WORDS_IN_BOX: usize = 60;

/// A short derivation stays on one page.
const ROWS_KEPT_TOGETHER: usize = 8;

/// TeX holds a whole `align*` in its memory, which is small.
const ROWS_IN_BLOCK: usize = 200;

/// One line of a derivation.
#[derive(Clone, Debug)]
pub struct Step<'a> {
    /// The expression.
    pub expr: &'a Expr,
    /// What of `expr` this one lacks is underlined.
    pub next: Option<&'a Expr>,
    /// Plain text for its right side.
    pub remark: String,
}

/// `answer` with its laws, and with what each step rewrites underlined.
pub fn derivation(answer: &Answer, notation: &Notation) -> String {
    let later = answer.steps.iter().map(|(law, expr)| (law.name(), expr));
    let all = std::iter::once(("", &answer.question)).chain(later);
    let steps = all.enumerate().map(|(index, (law, expr))| Step {
        expr,
        next: answer.steps.get(index).map(|(_, next)| next),
        remark: law.into(),
    });
    align(&steps.collect::<Vec<_>>(), notation)
}

/// `steps` below each other, with a `=` before all but the first.
pub fn align(steps: &[Step], notation: &Notation) -> String {
    let widest_remark = steps.iter().map(|step| width(&step.remark)).fold(0.0, f32::max);
    let room = LINE_WIDTH - widest_remark.min(REMARK_WIDTH);
    let mut rows = Vec::new();
    for (index, step) in steps.iter().enumerate() {
        let lines = lines(step.expr, step.next.unwrap_or(step.expr), notation, room);
        let mut remarks = remark(&step.remark).into_iter();
        for (number, line) in lines.iter().enumerate() {
            let start = match (index, number) {
                (0, 0) => r"&\phantom{{}={}}",
                (_, 0) => "&=",
                _ => r"&\qquad",
            };
            // A remark of several lines would tear the formula apart above its last one.
            let remark = if number + 1 == lines.len() { remarks.next() } else { None };
            let remark = remark.map(|remark| format!(" && {remark}")).unwrap_or_default();
            rows.push(format!("  {start} {line}{remark}"));
        }
        rows.extend(remarks.map(|remark| format!("  & && {remark}")));
    }
    let block =
        |rows: &[String]| format!("\\begin{{align*}}\n{}\n\\end{{align*}}\n", rows.join(" \\\\\n"));
    let blocks: String = rows.chunks(ROWS_IN_BLOCK).map(block).collect();
    if rows.len() > ROWS_KEPT_TOGETHER {
        format!("\\begingroup\\allowdisplaybreaks\n{blocks}\\endgroup\n")
    } else {
        blocks
    }
}

/// The boxes that hold `plain`, one for each row.
fn remark(plain: &str) -> Vec<String> {
    let in_box = |words: &[&str]| {
        let words = words.join(" ");
        if width(&words) <= REMARK_WIDTH {
            format!("\\text{{{}}}", text(&words))
        } else {
            format!("\\parbox[t]{{{REMARK_WIDTH}em}}{{\\raggedright {}\\strut}}", text(&words))
        }
    };
    plain.split_whitespace().collect::<Vec<_>>().chunks(WORDS_IN_BOX).map(in_box).collect()
}

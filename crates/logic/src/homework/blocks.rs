//! Cuts a hand-in into its answers. A line that begins with a question says surely whose answer
//! follows. Where there is none, the label says it, and else what the line means.

use super::numbering::{self, Count, Heading};
use super::prose::Words;
use super::terms::Terms;
use super::{Problem, Sheet, markup};
use crate::{Budget, Names, read_question};

/// The lines from one label or question up to the next.
#[derive(Default)]
pub struct Block {
    /// What it answers. Without a label, that may be several problems with one question.
    pub problems: Vec<usize>,
    /// The algebra and the blank lines, each with its number in the hand-in.
    pub lines: Vec<(usize, String)>,
    /// The lines that are prose, or only a comment.
    pub asides: Vec<(usize, String)>,
    /// One of its lines has algebra in it.
    has_begun: bool,
    /// The last of those ends with an operator or a `=`.
    awaits_more: bool,
}

pub fn of(text: &str, sheet: &Sheet, budget: &Budget) -> Vec<Block> {
    let mut cutter = Cutter {
        sheet,
        budget,
        done: Vec::new(),
        block: Block::default(),
        heading: Heading::default(),
        is_labelled: false,
    };
    let lines = markup::lines(text);
    for (index, line) in lines.iter().enumerate() {
        if line.is_empty() {
            cutter.block.lines.push((index + 1, String::new()));
        } else if !budget.is_used_up() {
            let below = lines[index + 1..].iter().find(|line| !line.is_empty());
            cutter.add(index + 1, line, below.map_or("", String::as_str));
        }
    }
    cutter.begin(Vec::new());
    cutter.done
}

struct Cutter<'a> {
    sheet: &'a Sheet,
    budget: &'a Budget,
    done: Vec<Block>,
    block: Block,
    heading: Heading,
    /// The block has begun with a label.
    is_labelled: bool,
}

impl Cutter<'_> {
    fn add(&mut self, number: usize, line: &str, below: &str) {
        let (count, rest) = self.split_label(line, below);
        let rest = Terms::split_off(rest).0;
        let named = count.as_ref().and_then(|count| self.named_by(count));
        let is_awaited = self.block.awaits_more && count.is_none();
        let has_begun = self.block.has_begun;

        let last_step = self.conclusion_in(rest).filter(|_| has_begun && count.is_none());
        let rest = last_step.as_deref().unwrap_or(rest);

        let (asked, rest) = match self.question_in(rest) {
            Some(found) if !is_awaited => found,
            _ => (Vec::new(), rest),
        };
        let words = Words::of(rest);
        let is_head_of_table = Words::of(below).is_row() && !rest.contains('=') && count.is_none();
        let is_prose = asked.is_empty()
            && (words.is_row() || is_head_of_table || words.is_prose(&|word| self.sheet.has(word)));
        let meant = if is_prose { Vec::new() } else { self.problems_meant_by(rest) };
        let is_current =
            |problems: &[usize]| self.block.problems.iter().any(|it| problems.contains(it));
        let is_set_apart = self.block.lines.last().is_some_and(|(_, line)| line.is_empty());

        // A lone 1 that is not the result is the number of a page.
        let is_stray = words.is_constant() && has_begun && !is_awaited && count.is_none();
        if is_stray && !is_current(&meant) {
            return;
        }

        let begun = match (&count, named) {
            (_, Some(named)) if asked.contains(&named) => Some(vec![named]),
            // It repeats the question, or follows the label on the line above.
            _ if is_current(&asked) => None,
            // One derivation may pass through another's question.
            (None, _) if has_begun && is_current(&meant) && !is_set_apart => None,
            _ if !asked.is_empty() => Some(asked),
            (Some(_), Some(named)) if meant.contains(&named) => Some(vec![named]),
            (Some(Count { may_be_step: true, .. }), _)
                if !self.block.problems.is_empty() && (words.goes_on() || is_current(&meant)) =>
            {
                None
            }
            (Some(_), Some(named)) => Some(vec![named]),
            (Some(_), None) => Some(meant),
            (None, _) if meant.is_empty() || is_current(&meant) => None,
            (None, _) => {
                // Under a label, it is side work that only happens to mean another question.
                let is_new =
                    has_begun && !self.is_labelled && (is_set_apart || words.head().is_some());
                let is_free = self.block.problems.is_empty() || is_new;
                (is_free && !words.goes_on() && !is_awaited).then_some(meant)
            }
        };
        if let Some(problems) = begun {
            self.begin(problems);
            self.is_labelled = count.is_some();
        }
        if is_prose || words.is_empty() {
            self.block.asides.push((number, rest.to_owned()));
        } else {
            self.block.has_begun = true;
            self.block.awaits_more = words.awaits_more();
        }
        if !is_prose && !rest.is_empty() {
            self.block.lines.push((number, rest.to_owned()));
        }
    }

    /// A sentence that states the result, written as a step. An answer to a list has no steps.
    fn conclusion_in(&self, line: &str) -> Option<String> {
        self.block.problems.first().filter(|&&it| !self.sheet.problems[it].is_by_rows())?;
        let result = Words::of(line).conclusion(&|word| self.sheet.has(word))?;
        Some(format!("= {result}"))
    }

    fn begin(&mut self, problems: Vec<usize>) {
        self.done.push(std::mem::replace(&mut self.block, Block { problems, ..Block::default() }));
    }

    /// Also finds a label without punctuation, if its question follows.
    fn split_label<'l>(&self, line: &'l str, below: &str) -> (Option<Count>, &'l str) {
        if let (Some(count), rest) = numbering::split(line) {
            // In `(a) (b + c)` and `A. B`, it may be a factor.
            let is_listed = self.sheet.problems.iter().any(|it| it.label.ends_with(&count.key));
            let label = line[..line.len() - rest.len()].trim_matches(['(', ')', '.', ' ']);
            let is_variable = self.sheet.problems.iter().any(|problem| problem.has_variable(label));
            if is_listed || !is_variable || self.question_in(rest).is_some() {
                return (Some(count), rest);
            }
        }
        // Such as `2 A + AB`, `1.A + AB`, `#2`, `II.` or `Aufgabe 2:`.
        let ends = line.match_indices(char::is_whitespace).map(|(at, _)| at).chain([line.len()]);
        let after_dot = line.starts_with("1.").then_some(2);
        for (label, rest) in after_dot.into_iter().chain(ends.take(2)).map(|it| line.split_at(it)) {
            let key = numbering::key_of(label);
            let Some(index) = self.sheet.problems.iter().position(|it| it.label == key) else {
                let is_punctuated = label.ends_with(['.', ')', ':', ']']);
                let is_label = is_punctuated && Words::of(label).is_prose(&|it| self.sheet.has(it));
                if is_label && self.question_in(rest.trim_start()).is_some() {
                    return (Some(Count { key, may_be_step: false }), rest.trim_start());
                }
                continue;
            };
            let next = if rest.is_empty() { below } else { rest.trim_start() };
            let is_asked = self.question_in(next).is_some_and(|(asked, _)| asked.contains(&index));
            // A lone 1 may as well be the result of the answer above.
            let is_unmistakable = !self.sheet.has(label) && label != "1";
            let problem = &self.sheet.problems[index];
            let is_answer = is_unmistakable
                && problem.is_by_rows()
                && self.problems_meant_by(next).contains(&index);
            let may_be_result = rest.is_empty()
                && self.problems_meant_by(label).iter().any(|it| self.block.problems.contains(it));
            if (is_asked || is_answer) && !may_be_result && !Words::of(label).has_symbol() {
                return (Some(Count { key, may_be_step: false }), rest.trim_start());
            }
        }
        (None, line)
    }

    fn named_by(&mut self, count: &Count) -> Option<usize> {
        let whole = self.heading.complete(&count.key);
        let position = |key: &str| self.sheet.problems.iter().position(|it| it.label == key);
        position(&whole).or_else(|| position(&count.key))
    }

    /// The problems whose question begins this line, and the line without any words before that.
    fn question_in<'l>(&self, line: &'l str) -> Option<(Vec<usize>, &'l str)> {
        let after_lead = Words::of(line).after_lead().map(|(_, rest)| rest);
        [Some(line), after_lead].into_iter().flatten().find_map(|line| {
            let words = Words::of(line);
            let asked = if words.has_list() {
                let list = line.split('=').take(1 + usize::from(words.head().is_some()));
                let rows = read_question(&Vec::from_iter(list).join("="), None).ok()?.rows?;
                self.problems_where(|it| it.is_by_rows() && it.function.values() == rows.values())
            } else if words.goes_on() {
                return None;
            } else {
                self.problems_starting(line, |it, start| {
                    !it.is_by_rows() && it.question.expr == *start
                })
            };
            (!asked.is_empty()).then_some((asked, line))
        })
    }

    /// The problems that mean the same as the first expression in this line.
    fn problems_meant_by(&self, line: &str) -> Vec<usize> {
        let line = line.trim_start_matches(['=', '≡']);
        self.problems_starting(line, |problem, start| problem.is_meant_by(start, self.budget))
    }

    fn problems_starting(
        &self,
        line: &str,
        fits: impl Fn(&Problem, &crate::Expr) -> bool,
    ) -> Vec<usize> {
        // A later step that can't be read must not hide whose line it is.
        let sides = 1 + usize::from(Words::of(line).head().is_some());
        let start = Vec::from_iter(line.split(" = ").take(sides)).join(" = ");
        let read = |names| {
            let is_used = self.sheet.problems.iter().any(|problem| problem.names() == names);
            let first =
                is_used.then(|| crate::read_derivations(&start, Some(names)).into_iter().next());
            first.flatten()?.ok().map(|derivation| derivation.start.expr)
        };
        let [letters, words] = [Names::Letters, Names::Words].map(read);
        self.problems_where(|problem| {
            let start = if problem.names() == Names::Letters { &letters } else { &words };
            start.as_ref().is_some_and(|start| fits(problem, &problem.respelt(start, self.budget)))
        })
    }

    fn problems_where(&self, fits: impl Fn(&Problem) -> bool) -> Vec<usize> {
        let problems = self.sheet.problems.iter().enumerate();
        problems.filter(|(_, problem)| fits(problem)).map(|(index, _)| index).collect()
    }
}

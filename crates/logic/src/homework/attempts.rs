//! Reads the derivations in a block, and has each attempt at its problem graded.

use super::blocks::Block;
use super::prose::Words;
use super::{Finding, Mark, Problem, Query, Rigour, Sheet, grade, strict};
use crate::read::body_and_comment;
use crate::{Budget, Derivation, Line, Names, ReadError, read_derivations};

/// What stands in a hand-in, but answers no problem.
#[derive(Default)]
pub struct Leftovers {
    /// The first line that starts from something else than a question.
    pub other_question: Option<usize>,
    /// The first that can't be read, and so may be an answer after all.
    pub open: Option<Mark>,
}

impl Leftovers {
    pub fn take(&mut self, block: &Block, file: usize, sheet: &Sheet, budget: &Budget) {
        let mut query = None;
        for derivation in derivations(&block.lines, sheet.problems[0].names()) {
            match derivation {
                Ok(derivation)
                    if sheet.problems.iter().any(|it| it.is_touched_by(&derivation, budget)) =>
                {
                    query.get_or_insert(Query::Sentence(derivation.start.number));
                }
                Ok(derivation) => self.note(&derivation),
                Err(error) => _ = query.get_or_insert(Query::Unreadable(error)),
            }
        }
        if let Some(query) = query.or_else(|| sentence_with_algebra(block, sheet)) {
            self.open.get_or_insert(Mark { file, ..Mark::of(Finding::Open(query)) });
        }
    }

    fn note(&mut self, derivation: &Derivation) {
        self.other_question.get_or_insert(derivation.start.number);
    }
}

/// A mark for each attempt in `block` at the problem with this `index`.
pub fn of(
    block: &Block,
    index: usize,
    sheet: &Sheet,
    rigour: Rigour,
    leftovers: &mut Leftovers,
    budget: &Budget,
) -> Vec<Mark> {
    let problem = &sheet.problems[index];
    let (marks, unread) = if problem.is_by_rows() {
        by_rows(block, problem, budget)
    } else {
        by_steps(block, problem, rigour, leftovers, budget)
    };
    // What was skipped can't spoil a whole answer, but may complete one that is not.
    match unread.or_else(|| sentence_with_algebra(block, sheet)).or_else(|| conjunction(block)) {
        Some(query) if !marks.iter().any(|mark| mark.is_solved() || mark.share().is_none()) => {
            let work = marks.into_iter().next().and_then(|mark| mark.work);
            vec![Mark { work, ..Mark::of(Finding::Open(query)) }]
        }
        _ => marks,
    }
}

fn sentence_with_algebra(block: &Block, sheet: &Sheet) -> Option<Query> {
    let has_algebra = |line: &str| {
        !sheet.lines.contains(line) && Words::of(line).has_algebra(&|word| sheet.has(word))
    };
    let (number, _) = block.asides.iter().find(|(_, line)| has_algebra(line))?;
    Some(Query::Sentence(*number))
}

fn conjunction(block: &Block) -> Option<Query> {
    block.lines.iter().find(|(_, line)| Words::of(line).is_algebraic())?;
    let (number, _) = block.lines.iter().find(|(_, line)| Words::of(line).has_conjunction())?;
    Some(Query::Conjunction(*number))
}

/// Those in these `lines`, with the numbers that the lines have in the hand-in.
fn derivations(lines: &[(usize, String)], names: Names) -> Vec<Result<Derivation, ReadError>> {
    if lines.iter().all(|(_, line)| Words::of(line).is_empty()) {
        return Vec::new();
    }
    let text = Vec::from_iter(lines.iter().map(|(_, line)| line.as_str())).join("\n");
    let renumber = |number: &mut usize| *number = lines[(*number).clamp(1, lines.len()) - 1].0;
    let mut derivations = read_derivations(&text, Some(names));
    for derivation in &mut derivations {
        match derivation {
            Ok(derivation) => lines_of(derivation).for_each(|line| renumber(&mut line.number)),
            Err(error) => renumber(&mut error.line),
        }
    }
    derivations
}

fn lines_of(derivation: &mut Derivation) -> impl Iterator<Item = &mut Line> {
    std::iter::once(&mut derivation.start).chain(&mut derivation.steps)
}

/// Also gives the first derivation that is no attempt, but may be a part of one.
fn by_steps(
    block: &Block,
    problem: &Problem,
    rigour: Rigour,
    leftovers: &mut Leftovers,
    budget: &Budget,
) -> (Vec<Mark>, Option<Query>) {
    let question = &problem.question;
    let mut lines = block.lines.clone();
    // Right under its label, `= …` goes on from the question on the sheet.
    if let Some((number, line)) = lines.iter().find(|(_, line)| !Words::of(line).is_empty())
        && Words::of(line).begins_with_sign()
    {
        lines.insert(0, (*number, question.notation.print(&question.expr)));
    }
    let mut attempts: Vec<Derivation> = Vec::new();
    let mut unused = None;
    for derivation in derivations(&lines, problem.names()) {
        let mut derivation = match derivation {
            Ok(derivation) => derivation,
            Err(error) => return (vec![Mark::of(Finding::Open(Query::Unreadable(error)))], None),
        };
        lines_of(&mut derivation).for_each(|line| line.expr = problem.respelt(&line.expr, budget));
        if !problem.is_meant_by(&derivation.start.expr, budget)
            && problem.is_touched_by(&derivation, budget)
        {
            unused.get_or_insert(Query::Sentence(derivation.start.number));
        }
        match attempts.last_mut() {
            Some(above) if derivation.start.expr != question.expr => {
                let last = above.steps.last().unwrap_or(&above.start);
                if last.expr == derivation.start.expr {
                    above.steps.extend(derivation.steps);
                } else if problem.is_meant_by(&derivation.start.expr, budget) {
                    above.steps.extend([derivation.start].into_iter().chain(derivation.steps));
                } else {
                    leftovers.note(&derivation);
                }
            }
            _ => attempts.push(derivation),
        }
    }
    let grade = |mut attempt: Derivation| {
        strict::gather_reasons(&mut attempt, &block.asides);
        let ends_in_question = attempt.steps.last().is_some_and(|last| last.expr == question.expr);
        if problem.is_proof && ends_in_question && attempt.start.expr != question.expr {
            turn_round(&mut attempt);
        }
        grade::derivation(problem, &attempt, rigour, budget)
    };
    (attempts.into_iter().map(grade).collect(), unused)
}

/// A proof may go from right to left. Each reason stays with its step.
fn turn_round(proof: &mut Derivation) {
    let mut lines = Vec::from_iter(lines_of(proof).map(|line| line.clone()));
    for at in 1..lines.len() {
        lines[at - 1].comment = std::mem::take(&mut lines[at].comment);
        lines[at - 1].doubt = lines[at].doubt.take();
    }
    lines.reverse();
    proof.start = lines.remove(0);
    proof.steps = lines;
}

/// A list of rows is mostly solved on a map, so only the expressions that are said to be the function
/// count. Also gives the first of the other lines that may have been meant as one.
fn by_rows(block: &Block, problem: &Problem, budget: &Budget) -> (Vec<Mark>, Option<Query>) {
    let own_name = problem.question.name.as_deref().and_then(|name| name.split('(').next());
    let (mut claims, mut others, mut unread) = (Vec::new(), Vec::new(), None);
    let (mut is_function, mut is_copied) = (true, false);
    for (number, line) in whole_lines(&block.lines) {
        let words = Words::of(&line);
        let is_list = |side: &&str| Words::of(side).has_list();
        let sides: Vec<&str> = line.split('=').collect();
        let start = match sides.iter().rposition(is_list) {
            Some(list) => list + 1,
            None => usize::from(words.begins_with_sign()),
        };
        is_copied |= words.has_list();
        let rest = sides[start.min(sides.len())..].join("=");
        let read = derivations(&[(number, rest)], problem.names()).into_iter().next();
        if !words.begins_with_sign() {
            let is_own = |word: &str| own_name == Some(word) || ["F", "f", "Y"].contains(&word);
            let is_named = words.head().is_some_and(|head| !head.is_negated && is_own(head.word));
            // In `m(1, 3) = A'C`, the list is only one group.
            is_function = is_named || (words.has_list() && read.is_none());
        }
        match read {
            None => {}
            Some(Err(error)) if is_function => {
                return (vec![Mark::of(Finding::Open(Query::Unreadable(error)))], None);
            }
            Some(Err(error)) => _ = unread.get_or_insert(Query::Unreadable(error)),
            Some(Ok(mut derivation)) => {
                lines_of(&mut derivation)
                    .for_each(|it| it.expr = problem.respelt(&it.expr, budget));
                let is_complement = words.head().is_some_and(|head| head.is_negated);
                is_function |=
                    !is_complement && problem.is_meant_by(&derivation.start.expr, budget);
                if is_function { claims.push(derivation) } else { others.push(derivation) }
            }
        }
    }
    // An only expression is the answer, whatever it is called.
    if claims.is_empty() && others.len() == 1 {
        claims = std::mem::take(&mut others);
    }
    let unread = unread.or(others.last().map(|other| Query::Sentence(other.start.number)));
    let mark = grade::expressions(problem, &claims, budget);
    (Vec::from_iter(mark.or(is_copied.then(|| Mark::of(Finding::OnlyCopied)))), unread)
}

/// Joins the lines that break at an operator. Their comments go, or they would hide what follows.
fn whole_lines(lines: &[(usize, String)]) -> Vec<(usize, String)> {
    let mut whole: Vec<(usize, String)> = Vec::new();
    let mut is_awaited = false;
    for (number, line) in lines {
        let line = &line[body_and_comment(line).0];
        let words = Words::of(line);
        if words.is_empty() {
            continue;
        }
        let goes_on = words.goes_on() && !words.begins_with_sign() && !line.starts_with('|');
        match whole.last_mut() {
            Some((_, above)) if goes_on || is_awaited => *above += &format!(" {line}"),
            _ => whole.push((*number, line.to_owned())),
        }
        is_awaited = words.awaits_more() && !line.ends_with('|');
    }
    whole
}

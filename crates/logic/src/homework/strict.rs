//! Does each step apply one law, and name it?

use super::{Lapse, Query, Work};
use crate::recognize::laws_between;
use crate::{Budget, CheckedStep, Derivation, Expr, Judgement, Law, read_derivations};

/// A longer line is a sentence about the answer, and not the reason for one step.
const MAX_WORDS_OF_REASON: usize = 6;

/// Gives each step its reason, also where that stands on a line of its own, or beside the line that
/// the law is applied to.
pub fn gather_reasons(derivation: &mut Derivation, asides: &[(usize, String)]) {
    let Derivation { start, steps, .. } = derivation;
    let is_last_bare = steps.last().is_some_and(|last| last.comment.is_empty());
    if is_last_bare && Law::meant_by(&start.comment).is_some() {
        let mut reason = start.comment.clone();
        steps.iter_mut().for_each(|step| std::mem::swap(&mut step.comment, &mut reason));
    }
    let reason_in = |number: usize| {
        let (_, words) = asides.iter().find(|(own, _)| *own == number)?;
        let is_short = words.split_whitespace().count() <= MAX_WORDS_OF_REASON;
        (is_short && Law::meant_by(words).is_some()).then(|| words.trim_start_matches(['-', ' ']))
    };
    let are_above = steps.first().is_some_and(|first| reason_in(first.number - 1).is_some());
    for step in steps.iter_mut().filter(|step| step.comment.is_empty()) {
        let number = if are_above { step.number - 1 } else { step.number + 1 };
        step.comment = reason_in(number).unwrap_or_default().to_owned();
    }
}

/// The steps that fall short, of work that is right.
pub fn lapses(work: &Work, budget: &Budget) -> Result<Vec<(usize, Lapse)>, Query> {
    let mut lapses = Vec::new();
    let mut before = &work.start.expr;
    for (index, CheckedStep { line, judgement, .. }) in work.steps.iter().enumerate() {
        // The judgement goes by what stands before a colon.
        let is_named = line.comment.split(':').next().and_then(Law::meant_by).is_some();
        let lapse = match *judgement {
            Judgement::Right(Law::Reordering) | Judgement::OtherLaw(Law::Reordering) => None,
            Judgement::Right(law) if is_named || Law::meant_by(&line.comment) == Some(law) => None,
            Judgement::OtherLaw(law) if is_named => Some(Lapse::Misnamed(law)),
            Judgement::Right(law) if says_nothing(&line.comment) => Some(Lapse::Unnamed(law)),
            Judgement::Right(_) if quotes_its_law(&line.comment, before, &line.expr, budget) => {
                None
            }
            // It may be a theorem's number, or a name from the course's own book.
            Judgement::Right(_) | Judgement::OtherLaw(_) => return Err(Query::Reason(index)),
            _ => Some(Lapse::SeveralSteps),
        };
        lapses.extend(lapse.map(|lapse| (index, lapse)));
        before = &line.expr;
    }
    Ok(lapses)
}

fn says_nothing(reason: &str) -> bool {
    !reason.contains(char::is_alphanumeric) || reason.eq_ignore_ascii_case("qed")
}

/// Is `reason` an equation such as `X + X' = 1`, by the same law as the step?
fn quotes_its_law(reason: &str, before: &Expr, after: &Expr, budget: &Budget) -> bool {
    let inside = reason.strip_prefix(['(', '[']).and_then(|rest| rest.strip_suffix([')', ']']));
    let without_lead = |text: &'_ str| -> String {
        let (first, rest) = text.split_once(' ').unwrap_or_default();
        let is_lead = ["by", "as", "since", "because", "using"].contains(&first);
        if is_lead { rest } else { text }.to_owned()
    };
    [Some(reason), inside].into_iter().flatten().any(|text| {
        let equations = read_derivations(&without_lead(text), Some(crate::Names::Letters));
        let [Ok(Derivation { start, steps, .. })] = &equations[..] else { return false };
        let [right] = &steps[..] else { return false };
        let laws = laws_between(before, after);
        budget.spend(start.expr.size() * right.expr.size(), 2)
            && laws_between(&start.expr, &right.expr).iter().any(|law| laws.contains(law))
    })
}

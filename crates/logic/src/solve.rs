//! Answers a [`Question`] in the way that suits it: an expression by the laws, and a function that
//! is given by its rows by prime implicants.

use crate::{
    Answer, Budget, Expr, Form, Gate, Options, Question, Selection, SimplifyError,
    TooManyVariables, simplify_within,
};

/// What the result must be made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// A normal form.
    Form(Form),
    /// Two levels of one gate.
    Gates(Gate),
}

impl Target {
    /// The normal form that it is, or is made from.
    pub fn form(self) -> Form {
        match self {
            Target::Form(form) => form,
            Target::Gates(gate) => gate.form(),
        }
    }
}

/// A way to the minimum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// One law of Boolean algebra after the other.
    Laws,
    /// A [`Selection`] of prime implicants.
    Primes,
}

/// What kind of solution is wanted. What is left open follows the question.
#[derive(Clone, Copy, Debug, Default)]
pub struct Request {
    /// What the result must be made of.
    pub target: Option<Target>,
    /// The way there.
    pub method: Option<Method>,
    /// Use only the basic laws, as in [`Options::basic`].
    pub basic: bool,
}

/// All that there is to show for one question.
#[derive(Clone, Debug)]
pub struct Solution {
    /// The way by prime implicants, if that was taken.
    pub selection: Option<Selection>,
    /// The steps by laws. After a selection they start from its best answer, and lead to gates only.
    pub answer: Answer,
    /// The gate that the result is made of, if one was asked for.
    pub gate: Option<Gate>,
}

/// Why there is no solution.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum SolveError {
    /// There is no derivation, or the budget is used up.
    #[error(transparent)]
    Simplify(#[from] SimplifyError),
    /// Prime implicants need the truth table.
    #[error(transparent)]
    TooManyVariables(#[from] TooManyVariables),
    /// The laws were asked for, and the function has don't-cares.
    #[error("the laws can't make use of don't-cares; go by prime implicants")]
    LawsWithDontCares,
}

/// Finds a minimal expression for `question`, and the way there.
pub fn solve(
    question: &Question,
    request: Request,
    budget: &Budget,
) -> Result<Solution, SolveError> {
    let has_dont_cares = question.rows.as_ref().is_some_and(|rows| rows.has_dont_cares());
    let suits_primes = question.rows.is_some() && (has_dont_cares || !request.basic);
    let method = request.method.unwrap_or(if suits_primes { Method::Primes } else { Method::Laws });
    let form = request.target.map(Target::form);
    let mut solution = match method {
        Method::Primes => by_primes(question, form, budget)?,
        Method::Laws if has_dont_cares => return Err(SolveError::LawsWithDontCares),
        Method::Laws => {
            let options = Options { form, basic: request.basic };
            let answer = simplify_within(&question.expr, options, budget)?;
            Solution { selection: None, answer, gate: None }
        }
    };
    if let Some(Target::Gates(gate)) = request.target {
        gate.extend(&mut solution.answer);
        solution.answer.shorter = None;
        solution.gate = Some(gate);
    }
    Ok(solution)
}

fn by_primes(
    question: &Question,
    wanted: Option<Form>,
    budget: &Budget,
) -> Result<Solution, SolveError> {
    let function = question.function()?;
    let form = wanted.unwrap_or(question.listed_as);
    let selection = Selection::of(&function, form, budget).ok_or(SimplifyError::OverBudget)?;
    let best = selection.best();
    let result = best.expr(function.variables());
    if function.agreement(&result) != crate::Agreement::Agrees {
        return Err(SimplifyError::WrongStep(1).into());
    }
    let mut rivals = Vec::from_iter(crate::shorter::with_xor(&result));
    for other in Form::BOTH.into_iter().filter(|&other| wanted.is_none() && other != form) {
        let rival = function.minimal_cover(other, budget).ok_or(SimplifyError::OverBudget)?;
        rivals.push(rival.expr(function.variables()));
    }
    let shortest = rivals.into_iter().min_by_key(Expr::literals);
    let shorter = shortest.filter(|rival| rival.literals() < result.literals());
    let answer =
        Answer { question: result, steps: Vec::new(), is_minimal: best.is_proven, shorter };
    Ok(Solution { selection: Some(selection), answer, gate: None })
}

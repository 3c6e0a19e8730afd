//! A function's two Karnaugh maps, and the words that the terminal, LaTeX and the page have for them.

use gifcast_logic::{Budget, Form, Function, Group, KarnaughMap, NoMap, Question, SimplifyError};

pub struct Maps {
    pub chosen: KarnaughMap,
    /// That of the other form.
    pub other: KarnaughMap,
}

impl Maps {
    /// The maps of the smallest covers, or why there are none. It fails if the budget is used up.
    pub fn of(
        function: &Function,
        chosen: Form,
        budget: &Budget,
    ) -> Result<Result<Maps, NoMap>, SimplifyError> {
        if let Some(reason) = NoMap::of(function) {
            return Ok(Err(reason));
        }
        let map = |form| {
            let cover = function.minimal_cover(form, budget).ok_or(SimplifyError::OverBudget)?;
            Ok(KarnaughMap::of(function, &cover))
        };
        let other = match chosen {
            Form::SumOfProducts => Form::ProductOfSums,
            Form::ProductOfSums => Form::SumOfProducts,
        };
        let (chosen, other) = (map(chosen)?, map(other)?);
        Ok(chosen.and_then(|chosen| Ok(Maps { chosen, other: other? })))
    }

    /// Says so if the other form is shorter.
    pub fn remark(&self) -> Option<String> {
        let [own, other] = [&self.chosen, &self.other].map(|map| map.together.literals());
        let grouped = grouped(self.other.form);
        (other < own).then(|| format!("Groups of {grouped} need only {other} literals, not {own}."))
    }
}

fn grouped(form: Form) -> &'static str {
    match form {
        Form::SumOfProducts => "ones",
        Form::ProductOfSums => "zeros",
    }
}

/// What a map of this form groups, and what for.
pub fn purpose(form: Form) -> String {
    let result = match form {
        Form::SumOfProducts => "sum of products",
        Form::ProductOfSums => "product of sums",
    };
    format!("groups of {}, for a {result}", grouped(form))
}

/// The numbers of a group's cells.
pub fn cells(group: &Group) -> String {
    group.minterms.iter().map(usize::to_string).collect::<Vec<_>>().join(", ")
}

/// What stands above the values in a truth table. Of a table with several results, only the names
/// tell which is which.
pub fn heading(question: &Question) -> &str {
    question.bare_name().filter(|_| question.rows.is_some()).unwrap_or("value")
}

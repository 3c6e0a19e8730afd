//! Tells a list of minterms from an expression, and gives it its name and its variables.

use std::sync::Arc;

use super::list_token::{HOW_TO_LIST, is_list, subscript};
use super::lists::{Lists, list_at, lists_only_dont_cares, single_term};
use crate::read::chains::Chain;
use crate::read::function_name::Head;
use crate::read::lines::Text;
use crate::read::order::{arguments, letters_of};
use crate::read::tokens::{Spelled, Token};
use crate::read::{Mistake, Question, Reading};

fn tokens_of<'a>(chain: &Chain<'a>) -> Vec<Spelled<'a>> {
    chain.parts.iter().flat_map(|part| part.sign.iter().chain(&part.tokens)).cloned().collect()
}

/// Books give the don't-cares a line of their own: `d(w, x, y, z) = Σ(0, 2, 5)`.
pub fn are_dont_cares_of(chain: &Chain, above: &Chain) -> bool {
    let has_list = above.parts.iter().any(|part| part.tokens.iter().any(is_list));
    // After `c(…) =`, as for a display's segments, `d(…) =` is the next function.
    let is_one_of_a_series = Head::of(&above.parts[0].tokens)
        .is_some_and(|head| !head.is_usual() && !["Y", "Z", "y", "z"].contains(&head.word));
    has_list
        && !(is_one_of_a_series && chain.parts.len() > 1)
        && chain.label.is_none()
        && !chain.is_set_apart
        && lists_only_dont_cares(&tokens_of(chain))
        && !tokens_of(above).split(|spelled| spelled.token == Token::Or).any(lists_only_dont_cares)
}

/// The question in `chain`, if that is a list. Its `dont_cares` may stand in the line below.
pub fn question(
    text: &Text,
    chain: &Chain,
    dont_cares: Option<&Chain>,
) -> Result<Option<Question>, Mistake> {
    let all = tokens_of(chain);
    let head = match &chain.parts[..] {
        [head, _, ..] if Head::of(&head.tokens).is_some() => Some(head),
        [words, list, ..]
            if words.tokens.iter().any(|spelled| spelled.text == ",")
                && !words.tokens.iter().any(is_list)
                && list.tokens.first().is_some_and(is_list) =>
        {
            let message = format!("this is no function's name; {HOW_TO_LIST}");
            return Err(Mistake { place: words.place(), message });
        }
        _ => None,
    };
    let body = &all[head.map_or(0, |head| head.tokens.len() + 1)..];
    let mut named = head.map(|head| arguments(&head.tokens)).transpose()?.unwrap_or_default();

    // Without the variables before them, `m1 + m4` and `d(1)` are expressions.
    let is_variable = |word: &Spelled| named.iter().any(|name| **name == *word.text);
    let begins_with_term = body.first().is_some_and(|first| {
        let is_term = single_term(first).is_some() || list_at(text.whole, body).is_some();
        let is_whole_list = first.text.eq_ignore_ascii_case("m")
            && Lists::default().read(text.whole, body).is_ok_and(|has_steps| !has_steps);
        is_term && (named.len() > 1 || is_whole_list) && !is_variable(first)
    });
    let mut first_step = body.iter().take_while(|spelled| !spelled.is_step_sign());
    if !begins_with_term && !first_step.any(is_list) {
        return Ok(None);
    }

    if let Some(list) =
        body.first().filter(|list| is_list(list) && !subscript(list.text).is_empty())
    {
        let own: Vec<Arc<str>> = subscript(list.text).into_iter().map(Arc::from).collect();
        let is_repeated = |at: usize| own[..at].contains(&own[at]);
        if (0..own.len()).any(is_repeated) || (!named.is_empty() && named != own) {
            return Err(Mistake::at(list, format!("name each variable once; {HOW_TO_LIST}")));
        }
        named = own;
    }

    let mut lists = Lists::default();
    let has_steps = lists.read(text.whole, body)?;
    if let Some(chain) = dont_cares {
        lists.read(text.whole, &tokens_of(chain))?;
    }
    let reading = match (named.is_empty(), has_steps) {
        (true, _) => Reading::UnnamedVariables,
        (_, true) => Reading::StartOfDerivation,
        _ => Reading::Whole,
    };
    let variables = match &named[..] {
        [] => lists.assumed_variables(),
        [only] => letters_of(only),
        _ => named,
    };
    let function = lists.function(variables, &all[0])?;
    let line = text.line_number_at(all[0].place.start);
    let name = head.map(|head| head.as_name(text.whole));
    Ok(Some(Question::of_rows(line, name, function, lists.form(), reading)))
}

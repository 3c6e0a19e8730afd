//! The line of names above a truth table.

use std::ops::Range;
use std::sync::Arc;

use super::cells::{Cell, Gaps, cells};
use crate::read::Mistake;
use crate::read::conditions::condition_tokens;
use crate::read::tokens::{Token, is_name, tokens};

/// The number of columns before the one bar that is thicker than all others.
pub fn marked_inputs(cells: &[Cell]) -> Option<usize> {
    let most = cells.iter().skip(1).map(|cell| cell.bars_before).max()?;
    let mut thickest = (1..cells.len()).filter(|&at| cells[at].bars_before == most);
    thickest.next().filter(|_| thickest.next().is_none())
}

/// The header cut into `width` names, at as few places as will do.
pub fn names_in<'a>(
    text: &'a str,
    header: &Range<usize>,
    width: usize,
    has_counter: bool,
) -> Result<Vec<Cell<'a>>, Mistake> {
    let mut ways: Vec<Vec<Cell>> =
        [Gaps::Never, Gaps::Wide, Gaps::Any].map(|gaps| cells(text, header.clone(), gaps)).into();
    // After a bar may stand an expression with spaces in it, and before it `ABC`.
    if let Some((last, before)) = ways[0].split_last()
        && let Some(first) = before.first()
    {
        let mut words = cells(text, first.place.start..last.place.start, Gaps::Any);
        words.push(last.clone());
        ways.push(words);
    }
    if let Some((first, others)) = ways[2].split_first() {
        ways.push([first.characters(), others.to_vec()].concat());
    }
    let named_counter = ways.iter().filter(|names| has_counter && names.len() == width + 1);
    let named_counter = named_counter.map(|names| &names[1..]);
    let unnamed = ways.iter().map(Vec::as_slice).filter(|names| names.len() == width);
    let has_unnamed_counter = has_counter && ways[2].len() == width;
    let found = if has_unnamed_counter {
        unnamed.chain(named_counter).next()
    } else {
        named_counter.chain(unnamed).next()
    };
    found.map(<[_]>::to_vec).ok_or_else(|| Mistake {
        place: header.clone(),
        message: format!("the rows below have {width} columns; give each one name in this line"),
    })
}

/// The inputs' names. Spaces in them become underscores.
pub fn variables(text: &str, names: &[Cell]) -> Result<Vec<Arc<str>>, Mistake> {
    let mut variables: Vec<Arc<str>> = Vec::new();
    for Cell { text: written, place, .. } in names {
        let mistake = |message| Mistake { place: place.clone(), message };
        let joined = written.split_whitespace().collect::<Vec<_>>().join("_");
        let is_atom = condition_tokens(text, place.clone()).is_some_and(|all| all.len() == 1);
        let is_word = is_name(&joined) && tokens(&joined, 0..joined.len())[0].token == Token::Word;
        let name: Arc<str> = match (is_atom, is_word) {
            (true, _) => (*written).into(),
            (_, true) => joined.into(),
            _ => {
                return Err(mistake(format!(
                    "{written:.20} can't be a variable; name this column with a letter or a word"
                )));
            }
        };
        if variables.contains(&name) {
            return Err(mistake(format!("two columns are called {name:.20}; rename one")));
        }
        variables.push(name);
    }
    Ok(variables)
}

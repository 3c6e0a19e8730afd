//! Reads expressions as people write and paste them.

mod error;
mod lines;
mod parse;
mod spelling;
mod tokens;
mod words;

use crate::{Expr, Notation};
use error::Mistake;
pub use error::ReadError;
use lines::{Numbered, Source, numbered, sources};
use parse::Parser;
use spelling::notation_of;
use tokens::{Spelled, Token, tokens};
pub use words::Names;

/// The limits for one expression: its line in bytes, and its variables.
const MAX_LINE: usize = 100_000;
const MAX_VARIABLES: usize = 500;

/// In a comment, this settles how a derivation's names are read.
pub const NAMES_ARE_WORDS: &str = "names are words";

/// One line with an expression.
#[derive(Clone, Debug)]
pub struct Line {
    /// Its number, from 1.
    pub number: usize,
    /// Its expression.
    pub expr: Expr,
    /// What follows its `--`.
    pub comment: String,
}

/// Reads one expression, and tells its notation. `names` settles how `AB` is read.
pub fn read(text: &str, names: Option<Names>) -> Result<(Expr, Notation), ReadError> {
    let (mut lines, notation) = read_derivation(&text.replace(['\n', '\r'], " "), names)?;
    Ok((lines.swap_remove(0).expr, notation))
}

/// Reads lines that have nothing to do with each other, each in its own notation.
pub fn read_lines(
    text: &str,
    names: Option<Names>,
) -> impl Iterator<Item = Result<(Line, Notation), ReadError>> {
    sources(numbered(text), false).map(move |source| {
        read_together(&[source], names)
            .map(|(mut lines, notation)| (lines.swap_remove(0), notation))
    })
}

/// Reads at least one line, all in one notation.
pub fn read_derivation(
    text: &str,
    names: Option<Names>,
) -> Result<(Vec<Line>, Notation), ReadError> {
    read_numbered(&numbered(text).collect::<Vec<_>>(), names)
}

/// Reads at least one derivation. Each ends with a line of comment that `is_closing`.
pub fn read_derivations(
    text: &str,
    names: Option<Names>,
    is_closing: fn(&str) -> bool,
) -> impl Iterator<Item = Result<(Vec<Line>, Notation), ReadError>> {
    lines::derivations(text, is_closing).into_iter().map(move |lines| read_numbered(&lines, names))
}

fn read_numbered(
    lines: &[Numbered],
    names: Option<Names>,
) -> Result<(Vec<Line>, Notation), ReadError> {
    let mut sources: Vec<Source> = sources(lines.iter().copied(), true).collect();
    let says_words = lines.iter().any(|(_, text)| text.contains(NAMES_ARE_WORDS));
    let names = names.or(says_words.then_some(Names::Words));
    if sources.is_empty() {
        sources.push(Source { number: 1, text: "", label: 0..0, expression: 0..0, comment: "" });
    }
    read_together(&sources, names)
}

fn read_together(
    sources: &[Source],
    names: Option<Names>,
) -> Result<(Vec<Line>, Notation), ReadError> {
    let error = |source: &Source, mistake| ReadError::new(source.number, source.text, mistake);
    let mut lines = Vec::new();
    for source in sources {
        let too_long = || Mistake {
            place: 0..0,
            message: format!("this line is longer than {MAX_LINE} bytes; take it apart"),
        };
        let found = if source.text.len() > MAX_LINE {
            Err(too_long())
        } else {
            tokens(source.text, source.expression.clone())
        };
        lines.push(found.map_err(|mistake| error(source, mistake))?);
    }
    let is_algebraic = words::is_algebraic(&lines);
    if names.is_none() {
        words::read_truth_values(&mut lines).map_err(|mistake| error(&sources[0], mistake))?;
    }
    let names = names
        .map_or_else(|| words::decide(&lines), Ok)
        .map_err(|(at, mistake)| error(&sources[at], mistake))?;
    if names == Names::Letters {
        lines.iter_mut().for_each(|line| *line = line.iter().flat_map(split_word).collect());
    }
    let parse = |(source, tokens): (&Source, &Vec<Spelled>)| {
        let parser = Parser {
            line: source.text,
            tokens,
            at: 0,
            allows_side_by_side: names == Names::Letters,
        };
        let expr = refuse_other_meanings(source, tokens, is_algebraic)
            .and_then(|()| parser.whole())
            .and_then(within_limit);
        Ok(Line {
            number: source.number,
            expr: expr.map_err(|mistake| error(source, mistake))?,
            comment: source.comment.into(),
        })
    };
    Ok((
        sources.iter().zip(&lines).map(parse).collect::<Result<_, _>>()?,
        notation_of(&lines, names, is_algebraic),
    ))
}

fn split_word<'a>(spelled: &Spelled<'a>) -> Vec<Spelled<'a>> {
    let mut at = spelled.place.start;
    let letter = |text: &'a str| {
        at += text.len();
        Spelled { token: Token::Word, text, place: at - text.len()..at }
    };
    if spelled.token == Token::Word {
        words::letters(spelled.text).into_iter().map(letter).collect()
    } else {
        vec![spelled.clone()]
    }
}

fn within_limit(expr: Expr) -> Result<Expr, Mistake> {
    let message = format!("this has more than {MAX_VARIABLES} variables; take it apart");
    if expr.variables().len() > MAX_VARIABLES {
        Err(Mistake { place: 0..0, message })
    } else {
        Ok(expr)
    }
}

/// Things that would parse, but most likely mean something else.
fn refuse_other_meanings(
    source: &Source,
    tokens: &[Spelled],
    is_algebraic: bool,
) -> Result<(), Mistake> {
    let mistake = |at: &Spelled, message: &str| {
        Err(Mistake { place: at.place.clone(), message: message.into() })
    };
    // No worksheet brackets a whole expression, and few count in capitals.
    let label = source.text[source.label.clone()].trim();
    let closed_at = tokens.iter().scan(0, |depth, spelled| {
        *depth +=
            i32::from(spelled.token == Token::Open) - i32::from(spelled.token == Token::Close);
        Some(*depth)
    });
    let is_one_group = closed_at.take_while(|&depth| depth > 0).count() + 1 == tokens.len();
    if is_algebraic
        && label.starts_with('(')
        && tokens.first().is_some_and(|first| first.token == Token::Open)
        && (is_one_group || label.contains(char::is_uppercase))
    {
        let message =
            "this could be a label or a factor; take it away, or take away the space after it"
                .into();
        return Err(Mistake { place: source.label.clone(), message });
    }
    if let [name, equals, rest @ ..] = tokens
        && is_algebraic
        && (name.token, equals.text) == (Token::Word, "=")
        && rest.iter().all(|other| other.text != name.text)
    {
        return mistake(
            equals,
            "this = could name the function, or be an equivalence; leave the name out, or write <->",
        );
    }
    let is_typed_or = |[before, v, after]: &&[Spelled; 3]| {
        v.text.eq_ignore_ascii_case("v")
            && (before.token.ends_operand() && after.token.starts_operand())
            && (before.place.end < v.place.start && v.place.end < after.place.start)
    };
    match tokens.array_windows().find(is_typed_or) {
        Some([_, v, _]) => {
            mistake(v, "this v could be a variable or a typed ∨; write OR, or put & around it")
        }
        None => Ok(()),
    }
}

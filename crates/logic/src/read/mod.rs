//! Reads expressions as people write and paste them.

mod parse;
mod tokens;
mod words;

use std::fmt;
use std::ops::Range;

use crate::{Expr, Notation};
use parse::Parser;
use tokens::{Spelled, Token, can_spell_keyword, tokens};
pub use words::Names;

/// The limits for one expression: its line in bytes, and its variables.
const MAX_LINE: usize = 100_000;
const MAX_VARIABLES: usize = 500;

/// In a comment, this settles how a derivation's names are read.
pub const NAMES_ARE_WORDS: &str = "names are words";

/// What is wrong at some bytes of a line.
#[derive(Debug)]
struct Mistake {
    place: Range<usize>,
    message: String,
}

/// A line can't be read. It is displayed with a pointer to the place.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ReadError {
    /// The line's number, from 1.
    pub line: usize,
    /// The place's column, from 1.
    pub column: usize,
    /// What is wrong, and the cure.
    pub message: String,
    /// The text before the place, at it, and after it, each cut to a readable length.
    pub excerpt: [String; 3],
}

impl ReadError {
    fn new(number: usize, line: &str, Mistake { place, message }: Mistake) -> ReadError {
        let column = line[..place.start].chars().count();
        let cut = |text: &str, skipped: usize| {
            text.chars()
                .skip(skipped)
                .take(40)
                .map(|c| if c.is_control() { ' ' } else { c })
                .collect()
        };
        let excerpt = [
            cut(&line[..place.start], column.saturating_sub(40)),
            cut(&line[place.clone()], 0),
            cut(&line[place.end..], 0),
        ];
        ReadError { line: number, column: column + 1, message, excerpt }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [before, at, after] = &self.excerpt;
        writeln!(f, "line {}, column {}: {}", self.line, self.column, self.message)?;
        write!(
            f,
            "  {before}{at}{after}\n  {}{}",
            " ".repeat(before.chars().count()),
            "^".repeat(at.chars().count().max(1))
        )
    }
}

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

/// A line's number and text, where its expression stands, and its comment.
struct Source<'a> {
    number: usize,
    text: &'a str,
    label: Range<usize>,
    expression: Range<usize>,
    comment: &'a str,
}

/// The lines that are more than blanks, a comment, or marks under the line before. In a derivation
/// whose first line has no label, a later `(a)` is no label either.
fn sources(text: &str, is_derivation: bool) -> impl Iterator<Item = Source<'_>> {
    let is_blank = |c: char| c.is_whitespace() || c == '\u{feff}';
    let mut may_have_label = None;
    (1..).zip(text.lines().flat_map(|line| line.split('\r'))).filter_map(move |(number, text)| {
        // Word processors turn -- into a dash.
        let dashes = text.match_indices("--").chain(text.match_indices(['–', '—']));
        let starts_comment = |&(at, dash): &(usize, &str)| {
            text[..at].chars().next_back().is_none_or(is_blank)
                && !text[at + dash.len()..].starts_with('>')
        };
        let (end, dash) = dashes.filter(starts_comment).min().unwrap_or((text.len(), ""));
        let body = text[..end].trim_end_matches(|c| is_blank(c) || ";,.=".contains(c));
        let whole = body.trim_start_matches(is_blank);
        if whole.chars().all(|c| is_blank(c) || c == '^') {
            return None;
        }
        let rest = if may_have_label == Some(false) && whole.starts_with('(') {
            whole
        } else {
            without_label(whole)
        };
        if is_derivation {
            may_have_label.get_or_insert(rest != whole);
        }
        let label = body.len() - whole.len()..body.len() - rest.len();
        let equals =
            ["<=>", "<->", "=", "≡", "⇔"].into_iter().find_map(|sign| rest.strip_prefix(sign));
        let rest = equals.filter(|rest| !rest.starts_with(['=', '>'])).unwrap_or(rest);
        Some(Source {
            number,
            text,
            label,
            expression: body.len() - rest.len()..body.len(),
            comment: text[end + dash.len()..].trim(),
        })
    })
}

/// Takes off a worksheet's `(a)`, `b)` or `3.`, if an expression starts after it.
fn without_label(text: &str) -> &str {
    let Some((label, rest)) = text.split_once(char::is_whitespace) else { return text };
    let name =
        label.strip_prefix('(').unwrap_or(label).strip_suffix([')', '.', ':']).unwrap_or_default();
    let is_number = !name.is_empty() && name.chars().all(|c| c.is_ascii_digit());
    let is_letter = (name.len() == 1 || name.chars().all(|c| "ivx".contains(c)))
        && name.starts_with(char::is_alphabetic)
        && !label.ends_with('.');
    let is_balanced = !label.starts_with('(') || label.ends_with(')');
    let rest = rest.trim_start();
    let first_word = rest.find(|c: char| c.is_whitespace()).unwrap_or(rest.len());
    let goes_on = tokens(rest, 0..first_word)
        .is_ok_and(|tokens| tokens.first().is_some_and(|first| !first.token.starts_operand()));
    if (is_number || is_letter) && is_balanced && (!goes_on || !label.starts_with('(')) {
        rest
    } else {
        text
    }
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
    sources(text, false).map(move |source| {
        read_together(&[source], names)
            .map(|(mut lines, notation)| (lines.swap_remove(0), notation))
    })
}

/// Reads at least one line, all in one notation.
pub fn read_derivation(
    text: &str,
    names: Option<Names>,
) -> Result<(Vec<Line>, Notation), ReadError> {
    let mut sources: Vec<Source> = sources(text, true).collect();
    let names = names.or(text.contains(NAMES_ARE_WORDS).then_some(Names::Words));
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

/// The nearest well-known notation, with the very spellings that the lines use.
fn notation_of(lines: &[Vec<Spelled>], names: Names, is_algebraic: bool) -> Notation {
    let all = || lines.iter().flatten();
    let uses = |spellings: &[&str]| all().any(|spelled| spellings.contains(&spelled.text));
    let is_latex = all().any(|spelled| spelled.text.starts_with('\\'));
    let mut notation = Notation::named(match () {
        _ if is_algebraic => "algebra",
        _ if is_latex => "latex",
        _ if uses(&["¬", "∧", "∨", "⊕", "→", "↔"]) => "math",
        _ if uses(&["&&", "||", "!"]) => "c",
        _ if uses(&["and", "or", "not"]) => "python",
        _ => "oberon",
    });
    if is_algebraic && is_latex {
        (notation.not, notation.and) = ("\\overline".into(), "\\cdot".into());
    }
    if uses(&["|"]) {
        notation.constants = ["0".into(), "1".into()];
    }
    let has_letter = |letter: char| {
        all().any(|spelled| {
            spelled.token == Token::Word
                && spelled.text.eq_ignore_ascii_case(letter.encode_utf8(&mut [0; 4]))
        })
    };
    let would_merge = all().any(|spelled| spelled.text.starts_with('_'));
    if is_algebraic && names == Names::Letters && !would_merge && !can_spell_keyword(has_letter) {
        notation.and.clear();
    }
    for spelled in all().rev() {
        let text = spelled.text.to_owned();
        match spelled.token {
            Token::Not => notation.not = text,
            Token::Prime => notation.not = if "’′".contains(&text) { text } else { "'".into() },
            Token::And => notation.and = text,
            Token::Or => notation.or = text,
            Token::Link(link) => notation.links[link as usize] = text,
            Token::Constant(_) if text == "0" || text == "1" => {
                notation.constants = ["0".into(), "1".into()]
            }
            Token::Constant(value) => notation.constants[usize::from(value)] = text,
            Token::Word | Token::Open | Token::Close => {}
        }
    }
    notation
}

//! An expression as a formula, in lines of a given width. TeX breaks no displayed formula itself.

use super::signs;
use super::text::{sign, text, width};
use crate::{Expr, Notation};

/// In ems: an operator with the space around it, and a stretch of a formula within a sentence.
const OPERATOR_WIDTH: f32 = 1.25;
const INLINE_WIDTH: f32 = 20.0;

/// A longer name comes in parts, between which a line can end.
const NAME_PART_WIDTH: f32 = 12.0;

/// How well a line can end before a symbol.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Gap {
    None,
    BetweenFactors,
    BeforeOperator,
}

struct Symbol {
    latex: String,
    width: f32,
    gap: Gap,
    is_marked: bool,
}

/// `expr` between dollar signs, for use in a sentence or a list.
pub fn inline(expr: &Expr, notation: &Notation) -> String {
    format!("${}$", lines(expr, expr, notation, INLINE_WIDTH).join("\\allowbreak\n"))
}

/// `expr` in lines of at most `room` ems, with what `next` lacks underlined.
pub(super) fn lines(expr: &Expr, next: &Expr, notation: &Notation, room: f32) -> Vec<String> {
    let plain = signs(notation);
    if ["\\overline", "\\bar"].contains(&notation.not.as_str()) {
        let with_bars = Notation { not: notation.not.clone(), ..plain.clone() };
        let symbols = symbols(expr, next, &with_bars);
        // A bar can't go on in the next line, so a long one gives way to a prime.
        if stretches(&symbols, Gap::BetweenFactors).all(|part| width_of(part) <= room) {
            return broken(&symbols, room);
        }
    }
    broken(&symbols(expr, next, &plain), room)
}

/// A variable's name in a formula: a letter with its subscript, or else a word.
pub(super) fn name(name: &str) -> String {
    let mut characters = name.chars();
    let letter = characters.next().and_then(|first| match first {
        _ if first.is_ascii_alphabetic() => Some(first.to_string()),
        _ if first.is_alphabetic() => sign(first).map(str::to_owned),
        _ => None,
    });
    let rest = characters.as_str();
    let in_braces = rest.strip_prefix("_{").and_then(|rest| rest.strip_suffix('}'));
    let subscript = in_braces.or(rest.strip_prefix('_')).unwrap_or(rest);
    let is_number = !subscript.is_empty() && subscript.chars().all(|c| c.is_ascii_digit());
    match letter {
        Some(letter) if rest.is_empty() => letter,
        Some(letter) if is_number => format!("{letter}_{{{subscript}}}"),
        _ => format!("\\textit{{{}}}", text(name)),
    }
}

fn parts_of_name(name: &str) -> Vec<String> {
    let mut parts = vec![String::new()];
    for character in name.chars() {
        match parts.last_mut() {
            Some(part) if width(part) < NAME_PART_WIDTH => part.push(character),
            _ => parts.push(character.into()),
        }
    }
    parts
}

fn symbols(expr: &Expr, next: &Expr, notation: &Notation) -> Vec<Symbol> {
    let mut symbols: Vec<Symbol> = Vec::new();
    let mut open_bars = 0;
    notation.spell(expr, next, &mut |spelled, is_marked| {
        let spelled = spelled.trim();
        let before = symbols.last().map_or("", |last| last.latex.as_str());
        let follows_bar = before == "}";
        let follows_operand = symbols.last().is_some_and(|last| last.gap != Gap::BeforeOperator)
            && !["(", "\\neg"].contains(&before);
        let before_operand = if follows_operand { Gap::BetweenFactors } else { Gap::None };
        let is_under_bar = open_bars > 0;
        let mut add = |latex: &str, width: f32, gap: Gap| {
            let gap = if is_under_bar { Gap::None } else { gap };
            symbols.push(Symbol { latex: latex.into(), width, gap, is_marked });
        };
        let only_sign = spelled.parse().ok().filter(|c: &char| !c.is_alphabetic()).and_then(sign);
        match (spelled, only_sign) {
            ("", _) => {}
            ("\\overline{", _) => {
                // Two bars that touch would read as one.
                let apart = if follows_bar { "\\," } else { "" };
                add(&format!("{apart}{spelled}"), 0.2, before_operand);
                open_bars += 1;
            }
            ("}", _) => {
                add(spelled, 0.0, Gap::None);
                open_bars -= 1;
            }
            ("′", _) => add("'", 0.3, Gap::None),
            (")", _) => add(spelled, width(spelled), Gap::None),
            ("(" | "0" | "1", _) => add(spelled, width(spelled), before_operand),
            ("¬" | "⊥" | "⊤", Some(sign)) => add(sign, 0.8, before_operand),
            ("+", _) => add(spelled, OPERATOR_WIDTH, Gap::BeforeOperator),
            ("→" | "↔", Some(sign)) => add(sign, 1.6, Gap::BeforeOperator),
            (_, Some(sign)) => add(sign, OPERATOR_WIDTH, Gap::BeforeOperator),
            (_, None) => {
                for (index, part) in parts_of_name(spelled).iter().enumerate() {
                    let space = if part.starts_with(' ') || part.ends_with(' ') { "~" } else { "" };
                    let latex = match part.starts_with(' ') {
                        true => format!("{space}{}", name(part.trim())),
                        false => format!("{}{space}", name(part.trim())),
                    };
                    let gap = if index == 0 { before_operand } else { Gap::BetweenFactors };
                    add(&latex, width(part), gap);
                }
            }
        }
    });
    symbols
}

/// `symbols`, cut at each gap that is at least as good as `gap`.
fn stretches(symbols: &[Symbol], gap: Gap) -> impl Iterator<Item = &[Symbol]> {
    symbols.chunk_by(move |_, next| next.gap < gap)
}

fn width_of(symbols: &[Symbol]) -> f32 {
    symbols.iter().map(|symbol| symbol.width).sum()
}

fn broken(symbols: &[Symbol], room: f32) -> Vec<String> {
    let whole_terms_where_possible = stretches(symbols, Gap::BeforeOperator).flat_map(|term| {
        let fits = width_of(term) <= room;
        stretches(term, if fits { Gap::BeforeOperator } else { Gap::BetweenFactors })
    });
    let mut lines = Vec::new();
    let (mut start, mut end) = (0, 0);
    for stretch in whole_terms_where_possible {
        if end > start && width_of(&symbols[start..end]) + width_of(stretch) > room {
            lines.push(line(&symbols[start..end]));
            start = end;
        }
        end += stretch.len();
    }
    lines.push(line(&symbols[start..end]));
    lines
}

fn line(symbols: &[Symbol]) -> String {
    let mut line = String::new();
    for run in symbols.chunk_by(|a, b| a.is_marked == b.is_marked) {
        let is_marked = run[0].is_marked;
        line += if is_marked { "\\underline{" } else { "" };
        for symbol in run {
            let is_operator = symbol.gap == Gap::BeforeOperator;
            let ends_in_command = symbol.latex.starts_with('\\')
                && symbol.latex.ends_with(|c: char| c.is_ascii_alphabetic());
            line += if is_operator { " " } else { "" };
            line += &symbol.latex;
            line += if is_operator || ends_in_command { " " } else { "" };
        }
        line += if is_marked { "}" } else { "" };
    }
    // TeX takes a prime after a space for a second superscript, and so no space comes before one.
    line.replace(" '", "'").trim().into()
}

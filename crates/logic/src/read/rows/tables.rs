//! Truth tables: a line of names, and then a line for each row. Each output is a question.

use std::ops::Range;

use super::cells::{Cell, Gaps, cells, is_rule};
use super::columns::{Columns, Row};
use super::header::{marked_inputs, names_in, variables};
use crate::read::labels::{is_field, is_title};
use crate::read::lines::{MAX_BYTES, Text};
use crate::read::tokens::tokens;
use crate::read::{Mistake, Question, Reading};
use crate::{Form, Value};

/// A table's first row is sought in this many lines.
const MAX_LINES_ABOVE: usize = 20;

/// The first column counts the rows if it has one of these names.
const COUNTERS: [&str; 7] = ["#", "row", "no.", "minterm", "dec", "decimal", "index"];

/// A line that is no rule and no comment.
struct Line<'a> {
    number: usize,
    place: Range<usize>,
    text: &'a str,
    is_set_apart: bool,
    is_above_rule: bool,
}

/// The questions in `text`, if it is a truth table.
pub fn questions(text: &Text) -> Option<Result<Vec<Question>, Mistake>> {
    let first_lines: Vec<Line> = lines(text).take(MAX_LINES_ABOVE).collect();
    let first_row = first_row(text.whole, &first_lines)?;
    Some(all_tables(text.whole, &lines(text).collect::<Vec<_>>(), first_row))
}

fn lines<'a>(text: &Text<'a>) -> impl Iterator<Item = Line<'a>> {
    let (whole, spacing) = (text.whole, text.line_spacing());
    text.lines.iter().enumerate().filter_map(move |(index, line)| {
        let written = &whole[line.place.clone()];
        // A single dash is a don't-care here, however long it is.
        let comments = ["-- ", "//"].into_iter().filter_map(|sign| written.find(sign));
        let body = &written[..comments.min().unwrap_or(written.len())];
        let below = text.lines.get(index + 1);
        (!is_rule(body.trim()) && !is_rule(written)).then(|| Line {
            number: line.number,
            place: line.place.start..line.place.start + body.len(),
            text: body.trim(),
            is_set_apart: line.blank_lines_before > spacing,
            is_above_rule: below.is_some_and(|below| is_rule(&whole[below.place.clone()])),
        })
    })
}

/// The line's cells, with `010` as three.
fn row_cells<'a>(text: &'a str, line: &Line) -> Vec<Cell<'a>> {
    let cells = cells(text, line.place.clone(), Gaps::Any);
    let has_counter = cells.len() > 2 && cells[0].is_number();
    let split = |(at, cell): (usize, &Cell<'a>)| {
        let is_packed = cell.text.chars().all(|c| "01-xX".contains(c));
        if is_packed && !(at == 0 && has_counter) { cell.characters() } else { vec![cell.clone()] }
    };
    cells.iter().enumerate().flat_map(split).collect()
}

fn is_row(cells: &[Cell]) -> bool {
    let is_definite = |cell: &Cell| cell.value().is_some_and(|value| value != Value::DontCare);
    cells.len() > 1
        && (cells[0].value().is_some() || cells[0].is_number())
        && cells[1..].iter().all(|cell| cell.value().is_some())
        && cells.iter().any(is_definite)
}

/// Where two rows follow each other for the first time, or a mistyped one stands between them.
fn first_row(text: &str, lines: &[Line]) -> Option<usize> {
    let short = |line: &Line| line.text.len() <= MAX_BYTES;
    let rows: Vec<Vec<Cell>> =
        lines.iter().take_while(|line| short(line)).map(|line| row_cells(text, line)).collect();
    let has_digit = |at: usize| lines[at].text.contains(['0', '1']);
    let mut found = (0..rows.len()).filter(|&at| is_row(&rows[at]));
    let (first, second) = (found.next()?, found.next()?);
    // In `x F`, these are names.
    let is_header = first == 0 && !has_digit(first) && has_digit(second);
    let first = if is_header { second } else { first };
    // `0 | 1` is an expression too.
    let is_expression = rows[first][1..].iter().all(|cell| cell.bars_before > 0)
        && !lines[first].text.starts_with('|')
        && first == 0;
    let is_mistyped_row =
        |at: &usize| lines[*at].text.trim_start_matches(['|', ' ']).starts_with(['0', '1']);
    let mistyped = first.checked_sub(1).filter(|&above| above > 0).filter(is_mistyped_row);
    (second <= first + 2 && !is_expression).then_some(mistyped.unwrap_or(first))
}

fn all_tables(text: &str, lines: &[Line], first_row: usize) -> Result<Vec<Question>, Mistake> {
    let above = &lines[..first_row.saturating_sub(1)];
    if let Some(stray) = above.iter().find(|line| !is_prose(text, line)) {
        let message =
            "this stands above a truth table; put -- before it, or keep it in another file";
        return Err(Mistake { place: stray.place.clone(), message: message.into() });
    }
    let mut questions = Vec::new();
    let mut next = Some(first_row);
    while let Some(first_row) = next {
        let is_end =
            |line: &Line| line.is_set_apart && (is_prose(text, line) || begins_printed_table(line));
        let count = lines[first_row..].iter().take_while(|line| !is_end(line)).count();
        let (rows, below) = lines[first_row..].split_at(count);
        let header = first_row.checked_sub(1).map(|above| &lines[above]);
        questions.extend(table(text, header, rows)?);
        next = below.iter().position(begins_printed_table).map(|at| first_row + count + at + 1);
    }
    Ok(questions)
}

/// A title above the table, or the map and the words below it.
fn is_prose(text: &str, line: &Line) -> bool {
    let tokens = tokens(text, line.place.clone());
    let first_words = &tokens[..tokens.len().min(4)];
    line.text.starts_with('#') || is_field(&tokens) || is_title(first_words)
}

/// One answer may hold several tables, each with its map.
fn begins_printed_table(line: &Line) -> bool {
    let heads_a_map = line.text.contains(" \\ ") || line.text.ends_with("minterms");
    line.is_above_rule && line.text.contains('│') && !heads_a_map
}

fn table(text: &str, header: Option<&Line>, lines: &[Line]) -> Result<Vec<Question>, Mistake> {
    let Some(first) = lines.first() else { return Ok(Vec::new()) };
    let mut rows: Vec<Vec<Cell>> = lines.iter().map(|line| row_cells(text, line)).collect();
    let is_counter = |cell: &Cell| COUNTERS.contains(&cell.text.to_lowercase().as_str());
    let first_name =
        header.and_then(|line| cells(text, line.place.clone(), Gaps::Any).into_iter().next());
    let numbers = rows
        .iter()
        .filter_map(|row| row.first())
        .filter(|cell| cell.is_number() && cell.value().is_none());
    let has_counter = first_name.as_ref().is_some_and(is_counter) || numbers.count() > 1;
    if has_counter {
        rows.iter_mut().for_each(|row| drop(row.drain(..row.len().min(1))));
    }
    // An odd row is the mistake, even if it is the first.
    let mut widths: Vec<usize> = rows.iter().map(Vec::len).collect();
    widths.sort_unstable();
    let width = widths[widths.len() / 2];
    let names = header.map(|line| names_in(text, &line.place, width, has_counter)).transpose()?;
    let bars = names.as_deref().unwrap_or(&rows[0]);
    let marked_inputs = marked_inputs(bars).or_else(|| marked_inputs(&rows[0]));

    let rows = lines.iter().zip(&rows).map(|(line, cells)| row(line, cells, width));
    let columns = Columns { rows: rows.collect::<Result<_, _>>()?, width };
    let top = header.unwrap_or(first);
    let inputs = marked_inputs.unwrap_or_else(|| columns.guess_inputs());
    let variables = match &names {
        Some(names) => variables(text, &names[..inputs])?,
        None => ('A'..='Z').take(inputs).map(|name| name.to_string().into()).collect(),
    };
    let functions = columns.functions(&variables, &top.place)?;
    let question = |(index, function)| {
        let name = match &names {
            Some(names) => names[inputs..].get(index).map(|cell: &Cell| cell.text.to_owned()),
            None => (width > inputs + 1).then(|| format!("F{}", index + 1)),
        };
        let reading = match (&names, index) {
            (None, 0) => Reading::UnnamedColumns,
            (_, 0) if marked_inputs.is_none() && width > inputs + 1 => Reading::SeveralOutputs,
            _ => Reading::Whole,
        };
        Question::of_rows(top.number, name, function, Form::SumOfProducts, reading)
    };
    Ok(functions.into_iter().enumerate().map(question).collect())
}

fn row(line: &Line, cells: &[Cell], width: usize) -> Result<Row, Mistake> {
    let value = |cell: &Cell| {
        cell.value().ok_or_else(|| Mistake {
            place: cell.place.clone(),
            message: format!(
                "{:.20} is no value in a truth table; write 0, 1, or x for a don't-care",
                cell.text
            ),
        })
    };
    let values: Vec<Value> = cells.iter().map(value).collect::<Result<_, _>>()?;
    if values.len() != width || width < 2 {
        let message = format!(
            "the table has {width} columns, and this row has {}; fill each with 0, 1, or x for a don't-care",
            values.len()
        );
        return Err(Mistake { place: line.place.clone(), message });
    }
    Ok(Row { line: line.number, place: line.place.clone(), values })
}

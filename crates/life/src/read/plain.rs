//! The formats that spell out each cell.

use super::{Pen, Problem};

/// `.cells`: every line but a comment is a row, even an empty one.
pub fn cells(line: &str, pen: &mut Pen) -> Result<(), Problem> {
    if line.trim_start().starts_with(['!', '#']) {
        return Ok(());
    }
    for character in line.chars() {
        match character {
            '.' | ' ' => pen.dead(1),
            'O' | 'o' | '*' => pen.alive(1)?,
            other => return Err(Problem::Character(other)),
        }
    }
    pen.next_rows(1);
    Ok(())
}

/// Blocks of rows, each placed by a `#P` line. Empty lines count for nothing.
pub fn life_105(line: &str, pen: &mut Pen) -> Result<(), Problem> {
    match line.trim_start() {
        "" => Ok(()),
        line if line.starts_with('#') => directive(line, pen),
        _ => cells(line, pen),
    }
}

/// The position of one live cell on each line.
pub fn life_106(line: &str, pen: &mut Pen) -> Result<(), Problem> {
    match line.trim_start() {
        "" => Ok(()),
        line if line.starts_with('#') => directive(line, pen),
        line => {
            pen.move_to(position(line)?);
            pen.alive(1)
        }
    }
}

fn directive(line: &str, pen: &mut Pen) -> Result<(), Problem> {
    match line.split_at_checked(2) {
        // A bare `#P` places nothing.
        Some(("#P" | "#p", place)) if !place.is_empty() => pen.move_to(position(place)?),
        Some(("#R" | "#r", rule)) => pen.set_rule(rule)?,
        _ => {}
    }
    Ok(())
}

fn position(text: &str) -> Result<(i32, i32), Problem> {
    match text.split_whitespace().map(str::parse).collect::<Vec<_>>()[..] {
        [Ok(x), Ok(y)] => Ok((x, y)),
        _ => Err(Problem::Position),
    }
}

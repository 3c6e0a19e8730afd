//! Run-length encoding: `3o` is three live cells, `b` a dead one, `$` ends a row and `!` the
//! pattern. As in Golly, the header and the `!` may be missing, and the declared size is ignored.

use super::{Format, Pen, Problem};

pub fn reader() -> Format {
    let mut reader = Reader { count: 0, has_ended: false };
    Box::new(move |line, pen| reader.read(line.trim_start(), pen))
}

struct Reader {
    /// The digits so far. A line may break between a count and its cell.
    count: u32,
    has_ended: bool,
}

impl Reader {
    fn read(&mut self, line: &str, pen: &mut Pen) -> Result<(), Problem> {
        if self.has_ended {
            return Ok(());
        }
        if let Some(rule) = line.strip_prefix("#r") {
            pen.set_rule(rule)?;
        } else if let Some(fields) = line.strip_prefix("#CXRLE") {
            let generation = fields
                .split_whitespace()
                .find_map(|field| field.strip_prefix("Gen=")?.parse::<u32>().ok());
            pen.pattern.generation = generation.unwrap_or(0).into();
        } else if line.starts_with('#') {
            // A comment.
        } else if line.contains('=') && !line.contains('!') {
            let rule =
                line.to_ascii_lowercase().find("rule").and_then(|at| line[at..].split_once('='));
            if let Some((_, rule)) = rule {
                pen.set_rule(rule.split('#').next().unwrap_or(rule).trim_end_matches(','))?;
            }
        } else {
            self.read_cells(line, pen)?;
        }
        Ok(())
    }

    fn read_cells(&mut self, line: &str, pen: &mut Pen) -> Result<(), Problem> {
        let mut characters = line.chars().filter(|character| !character.is_whitespace()).peekable();
        while let Some(character) = characters.next() {
            if let Some(digit) = character.to_digit(10) {
                self.count = self
                    .count
                    .checked_mul(10)
                    .and_then(|tens| tens.checked_add(digit))
                    .ok_or(Problem::TooFar)?;
                continue;
            }
            let count = std::mem::take(&mut self.count).max(1);
            match character {
                'b' | '.' => pen.dead(count),
                '$' => pen.next_rows(count),
                '!' => {
                    self.has_ended = true;
                    break;
                }
                // Before a capital, these letters make a high state. Alone, old files use them for life.
                'p'..='y' if characters.peek().is_some_and(char::is_ascii_uppercase) => {
                    return Err(Problem::State(character));
                }
                'o' | 'A' | 'p'..='y' => pen.alive(count)?,
                'B'..='X' => return Err(Problem::State(character)),
                other => return Err(Problem::Character(other)),
            }
        }
        Ok(())
    }
}

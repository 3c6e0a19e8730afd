//! Moodle's feedback comment. It may quote a student, and both a browser and a spreadsheet read it.

use crate::words::one_line;

/// Tells our comments from a teacher's, and keeps a cell from starting like a formula.
const OPENING: &str = "Automatic check: ";

const MAX_CHARACTERS: usize = 600;

pub fn is_ours(cell: &str) -> bool {
    cell.starts_with(OPENING)
}

/// The cell for `text`. Moodle takes it for HTML, so any character can be given by its number.
pub fn cell_for(text: &str, may_be_unicode: bool) -> String {
    let line = one_line(text);
    let cut = line.chars().nth(MAX_CHARACTERS).map(|_| '…');
    let mut cell = OPENING.to_owned();
    for character in line.chars().take(MAX_CHARACTERS).chain(cut) {
        // A spreadsheet that expects another separator starts a new cell there, quotes or not.
        let may_start_a_cell = cell.trim_end_matches([' ', '"']).ends_with([',', ';']);
        let is_harmless = match character {
            '<' | '>' | '&' => false,
            '=' | '+' | '-' | '@' => !may_start_a_cell,
            _ => may_be_unicode || character.is_ascii(),
        };
        if is_harmless {
            cell.push(character);
        } else {
            cell += &format!("&#{};", u32::from(character));
        }
    }
    cell
}

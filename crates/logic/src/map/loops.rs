//! Where the loops of a map lie, for any kind of drawing.

use super::Cell;
use crate::Implicant;

/// A cell has room for this many lines within each other.
const DEPTHS: usize = 4;

/// A rectangle around cells of one group. A group that wraps round an edge has two in a layer, and
/// the group of the corners has four.
#[derive(Clone, Copy, Debug)]
pub struct Loop {
    pub group: usize,
    pub rows: Span,
    pub columns: Span,
    /// How far within its cells it is drawn, from 0, so that it hides no other loop's line.
    pub depth: usize,
}

/// Rows or columns that lie side by side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Span {
    /// From the first of these to the second.
    Closed(usize, usize),
    /// The first one, from where the group goes on over the edge.
    OpenAtStart,
    /// This last one, from where the group goes on over the edge.
    OpenAtEnd(usize),
}

impl Span {
    /// Its two ends, counted in cells. An open span is mirrored in the edge, so that a drawing
    /// shows one half of it.
    pub fn ends(self) -> [f32; 2] {
        match self {
            Span::Closed(first, last) => [first as f32, last as f32 + 1.0],
            Span::OpenAtStart => [-1.0, 1.0],
            Span::OpenAtEnd(last) => [last as f32, last as f32 + 2.0],
        }
    }

    /// The spans of those places that a group has.
    fn all(has: &[bool]) -> Vec<Span> {
        let first = has.iter().position(|&has| has);
        let last = has.iter().rposition(|&has| has);
        match first.zip(last) {
            None => Vec::new(),
            // In Gray code, only the two outer places of four can leave a gap.
            Some((first, last)) if has[first..last].contains(&false) => {
                vec![Span::OpenAtStart, Span::OpenAtEnd(last)]
            }
            Some((first, last)) => vec![Span::Closed(first, last)],
        }
    }
}

/// The depth of each group's loops. Large groups lie outermost.
pub fn depths(groups: &[Implicant]) -> Vec<usize> {
    let mut large_first: Vec<usize> = (0..groups.len()).collect();
    large_first.sort_by_key(|&group| groups[group].literals());
    let mut depths = vec![0; groups.len()];
    for (count, &group) in large_first.iter().enumerate() {
        let rows = groups[group].rows();
        let meets = |other: usize| rows.iter().any(|&row| groups[other].covers(row));
        let clashes = |depth: &usize| {
            let earlier = large_first[..count].iter();
            earlier.filter(|&&other| depths[other] == *depth && meets(other)).count()
        };
        depths[group] = (0..DEPTHS).min_by_key(clashes).unwrap_or(0);
    }
    depths
}

/// The loops in one layer.
pub fn around(cells: &[Vec<Cell>], depths: &[usize]) -> Vec<Loop> {
    let mut loops = Vec::new();
    for (group, &depth) in depths.iter().enumerate() {
        let is_in = |cell: &Cell| cell.groups.contains(&group);
        let has_row: Vec<bool> = cells.iter().map(|row| row.iter().any(is_in)).collect();
        let has_column: Vec<bool> =
            (0..cells[0].len()).map(|column| cells.iter().any(|row| is_in(&row[column]))).collect();
        for rows in Span::all(&has_row) {
            for columns in Span::all(&has_column) {
                loops.push(Loop { group, rows, columns, depth });
            }
        }
    }
    loops
}

use crate::Rule;

/// A rectangle of cells, with its edges included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    /// The least x.
    pub left: i64,
    /// The least y.
    pub top: i64,
    /// The greatest x.
    pub right: i64,
    /// The greatest y.
    pub bottom: i64,
}

impl Area {
    /// The number of columns and of rows.
    pub fn size(self) -> (i64, i64) {
        (self.right - self.left + 1, self.bottom - self.top + 1)
    }

    /// The smallest area that holds `area`, if there is one, and the cells of row `y` from `left` to `right`.
    pub(crate) fn with_cells(area: Option<Area>, left: i64, right: i64, y: i64) -> Area {
        let area = area.unwrap_or(Area { left, top: y, right, bottom: y });
        Area {
            left: area.left.min(left),
            top: area.top.min(y),
            right: area.right.max(right),
            bottom: area.bottom.max(y),
        }
    }
}

/// Live cells and their rule. It is read from RLE, plaintext (`.cells`), or Life 1.05 or 1.06.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pattern {
    /// The rule that the file names, or else Conway's.
    pub rule: Rule,
    /// The generation that the file says it shows, or else 0.
    pub generation: u64,
    /// Stretches of live cells, each as x, y and length.
    pub(crate) runs: Vec<(i32, i32, u32)>,
}

impl Pattern {
    /// A pattern of these live cells, under Conway's rule.
    pub fn of(cells: impl IntoIterator<Item = (i32, i32)>) -> Pattern {
        Pattern {
            rule: Rule::LIFE,
            generation: 0,
            runs: cells.into_iter().map(|(x, y)| (x, y, 1)).collect(),
        }
    }

    /// The live cells.
    pub fn cells(&self) -> impl Iterator<Item = (i64, i64)> {
        self.runs.iter().flat_map(|&(x, y, length)| {
            (0..length.into()).map(move |step: i64| (i64::from(x) + step, y.into()))
        })
    }

    /// The smallest area around the live cells, if there are any.
    pub fn area(&self) -> Option<Area> {
        self.runs.iter().fold(None, |area, &(x, y, length)| {
            Some(Area::with_cells(area, x.into(), i64::from(x) + i64::from(length) - 1, y.into()))
        })
    }
}

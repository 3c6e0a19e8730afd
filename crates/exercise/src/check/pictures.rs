//! The expected frame beside the actual one.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use gifcast_codec::{Raster, Rgb};
use gifcast_kit::Cell;

/// A wrong frame. Both pictures have one pixel for each cell.
#[derive(Clone, Debug)]
pub struct Pictures {
    /// What the program drew.
    pub actual: Raster,
    /// What a right program could have drawn. A task that judges only properties has none.
    pub expected: Option<Raster>,
    /// The cells that are wrong.
    pub differences: Vec<Cell>,
    /// What the colours stand for, as far as the exercise knows.
    pub legend: Vec<Symbol>,
}

/// What a colour stands for. Several colours may share a sign and a meaning.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbol {
    /// The colour.
    pub color: Rgb,
    /// What stands for it in a picture of text.
    pub sign: char,
    /// Its name, such as `food`.
    pub meaning: String,
}

impl Symbol {
    /// The sign of the background, which needs no explaining.
    pub const EMPTY: char = '·';
    /// The sign that fills its cell. A picture of text keeps such cells in view, if it has room.
    pub const SOLID: char = '█';

    /// A `color` that is written as `sign`.
    pub fn new(color: Rgb, sign: char, meaning: impl Into<String>) -> Symbol {
        Symbol { color, sign, meaning: meaning.into() }
    }

    /// Its colour as CSS writes it, such as `#ffaa00`.
    pub fn hex_color(&self) -> String {
        hex_color(self.color)
    }
}

/// Two pictures with this many cells a side fit into a terminal of 80 columns.
const MAX_SIDE: i32 = 35;
const MARGIN: i32 = 4;

impl Pictures {
    pub(super) fn of(actual: Raster) -> Pictures {
        Pictures { actual, expected: None, differences: Vec::new(), legend: Vec::new() }
    }

    pub(super) fn expect(&mut self, expected: Raster) {
        let differs = |&cell: &Cell| color_at(&self.actual, cell) != color_at(&expected, cell);
        self.differences = self.cells().filter(differs).collect();
        self.expected = Some(expected);
    }

    /// The pictures side by side, cut to what matters, with a legend below.
    pub fn to_text(&self) -> String {
        let legend = self.full_legend();
        let signs: HashMap<Rgb, char> =
            legend.iter().map(|symbol| (symbol.color, symbol.sign)).collect();
        let sign_at = |picture: &Raster, cell| {
            color_at(picture, cell).map_or(' ', |color| *signs.get(&color).unwrap_or(&'?'))
        };
        let expected = self.expected.iter().map(|expected| ("Expected", expected));
        let pictures: Vec<_> = expected.chain([("Yours", &self.actual)]).collect();

        let is_solid = |&cell: &Cell| sign_at(pictures[0].1, cell) == Symbol::SOLID;
        let mut shown = self.differences.clone();
        shown.extend(self.cells().filter(is_solid));
        let (width, height) = self.actual.size();
        let columns = span(shown.iter().map(|cell| cell.x), width as i32);
        let rows = span(shown.iter().map(|cell| cell.y), height as i32);

        // Two characters a cell look square, where there is room for them.
        let step = if columns.len() * pictures.len() <= MAX_SIDE as usize { 2 } else { 1 };
        let width = (columns.len() * step).max(10);
        let line = |label: &str, part: &dyn Fn(&str, &Raster) -> String| {
            let parts = pictures.iter().map(|(title, picture)| part(title, picture));
            let parts: Vec<_> = parts.map(|part| format!("{label:>3} {part:<width$}")).collect();
            parts.join("  ").trim_end().to_owned()
        };
        let numbers: String =
            columns.clone().step_by(4 / step).map(|x| format!("{x:<4}")).collect();
        let mut lines = vec![
            line("", &|title, _| title.to_owned()),
            line("", &|_, _| numbers.trim_end().to_owned()),
        ];
        for y in rows {
            let row = |_: &str, picture: &Raster| {
                columns.clone().map(|x| widen(sign_at(picture, Cell { x, y }), step)).collect()
            };
            lines.push(line(&y.to_string(), &row));
        }
        lines.push(String::new());
        let notes = [explain(&legend), self.list_differences()];
        lines
            .extend(notes.iter().filter(|note| !note.is_empty()).map(|note| format!("    {note}")));
        lines.join("\n").trim_end().to_owned()
    }

    fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let (width, height) = self.actual.size();
        (0..height as i32).flat_map(move |y| (0..width as i32).map(move |x| Cell { x, y }))
    }

    /// The commonest of the colours that the exercise doesn't explain get the signs that are left.
    fn full_legend(&self) -> Vec<Symbol> {
        let mut counts = BTreeMap::<Rgb, usize>::new();
        for &color in self.expected.iter().chain([&self.actual]).flat_map(Raster::pixels) {
            *counts.entry(color).or_default() += 1;
        }
        let mut legend = self.legend.clone();
        for symbol in &legend {
            counts.remove(&symbol.color);
        }
        let mut colors: Vec<Rgb> = counts.keys().copied().collect();
        colors.sort_by_key(|color| Reverse(counts[color]));
        let is_free = |&sign: &char| self.legend.iter().all(|symbol| symbol.sign != sign);
        let signs = [Symbol::EMPTY, Symbol::SOLID].into_iter().chain("*o+x#=%&".chars());
        for (color, sign) in colors.into_iter().zip(signs.filter(is_free)) {
            legend.push(Symbol::new(color, sign, hex_color(color)));
        }
        legend
    }

    /// A sentence that names the first of the wrong cells. It is empty if there are none.
    pub fn list_differences(&self) -> String {
        const LISTED: usize = 6;
        let cells = self.differences.iter().take(LISTED).map(|Cell { x, y }| format!("({x},{y})"));
        let cells = cells.collect::<Vec<_>>().join(" ");
        match self.differences.len() {
            0 => String::new(),
            1..=LISTED => format!("Look at {cells}."),
            count => format!("Look at {cells} and {} more.", count - LISTED),
        }
    }
}

pub fn hex_color([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn color_at(picture: &Raster, cell: Cell) -> Option<Rgb> {
    let (width, _) = picture.size();
    let x = usize::try_from(cell.x).ok().filter(|&x| x < width)?;
    picture.pixels().get(usize::try_from(cell.y).ok()? * width + x).copied()
}

/// The part of a `side` that shows all `places`, or else the first of them.
fn span(mut places: impl Iterator<Item = i32>, side: i32) -> Range<i32> {
    let Some(first) = places.next() else { return 0..side.min(MAX_SIDE) };
    let (least, most) = places.fold((first, first), |(a, b), at| (a.min(at), b.max(at)));
    let all = (least - MARGIN).max(0)..(most + MARGIN + 1).min(side);
    if all.len() <= MAX_SIDE as usize {
        return all;
    }
    let start = (first - MAX_SIDE / 2).clamp(all.start, all.end - MAX_SIDE);
    start..start + MAX_SIDE
}

fn widen(sign: char, width: usize) -> String {
    if sign == Symbol::SOLID { sign.to_string().repeat(width) } else { format!("{sign:<width$}") }
}

fn explain(legend: &[Symbol]) -> String {
    let mut entries = Vec::new();
    for symbol in legend.iter().filter(|symbol| symbol.sign != Symbol::EMPTY) {
        let entry = format!("{} {}", symbol.sign, symbol.meaning);
        if !entries.contains(&entry) {
            entries.push(entry);
        }
    }
    entries.join("  ")
}

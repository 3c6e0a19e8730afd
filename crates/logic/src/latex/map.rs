//! Karnaugh maps as `picture`, which LaTeX has without any package.

use super::formula::{inline, name};
use super::text::{text, width};
use super::{paragraph, ragged};
use crate::map::{Loop, Span};
use crate::{Cell, KarnaughMap, Layer, Notation, Side};

// In points. Two layers fit side by side.
const CELL: f32 = 35.0;
const MARGIN: f32 = 26.0;
const INSET: f32 = 1.5;
const INSET_STEP: f32 = 1.3;
const TITLE_HEIGHT: f32 = 14.0;

/// In ems. A longer title stands above its layer as a paragraph.
const TITLE_WIDTH: f32 = 12.0;

/// `map` with its loops, and below it the term of each.
pub fn map(map: &KarnaughMap, notation: &Notation) -> String {
    let mut latex = String::new();
    if !map.has_names_in_corner() {
        latex += &paragraph(&map.sides_in_words());
    }
    if map.layers.iter().all(|layer| width(&layer.title()) <= TITLE_WIDTH) {
        // Two by two, neighbours lie beside and above each other.
        let in_square = [0, 1, 3, 2].into_iter().filter_map(|index| map.layers.get(index));
        let pictures: Vec<_> = in_square.map(|layer| picture(map, layer, &layer.title())).collect();
        latex.extend(pictures.chunks(2).map(|pair| ragged(&pair.join("\\hspace{8pt}%\n"))));
    } else {
        for layer in &map.layers {
            latex +=
                &ragged(&format!("{}\\\\*\n{}", text(&layer.title()), picture(map, layer, "")));
        }
    }
    let groups = map.groups.iter().map(|group| {
        let minterms: Vec<String> = group.minterms.iter().map(usize::to_string).collect();
        let term = inline(&group.term, notation);
        format!("Group {}: {term} \\quad ({})", text(&group.name), minterms.join(", "))
    });
    let together = format!("Together: {}", inline(&map.together, notation));
    latex + &ragged(&groups.chain([together]).collect::<Vec<_>>().join(" \\\\\n"))
}

/// The cells' upper left corner is the origin, so they lie below zero.
fn picture(map: &KarnaughMap, layer: &Layer, title: &str) -> String {
    let [columns, rows] = [&map.columns, &map.rows].map(|side| side.labels.len());
    let [width, height] = [columns, rows].map(|count| count as f32 * CELL);
    let above = MARGIN + if title.is_empty() { 0.0 } else { TITLE_HEIGHT };
    let mut lines = vec![
        format!("\\begin{{picture}}({},{})(-{MARGIN},-{height})", MARGIN + width, above + height),
        format!("\\multiput(0,0)(0,-{CELL}){{{}}}{{\\line(1,0){{{width}}}}}", rows + 1),
        format!("\\multiput(0,0)({CELL},0){{{}}}{{\\line(0,-1){{{height}}}}}", columns + 1),
    ];
    if !title.is_empty() {
        lines.push(centred(width / 2.0, MARGIN, &text(title)));
    }
    if map.has_names_in_corner() {
        lines.push("\\put(0,0){\\line(-1,1){18}}".into());
        lines.push(format!("\\put(-10,17){{\\makebox(0,0)[l]{{{}}}}}", names(&map.columns)));
        lines.push(format!("\\put(-8,0){{\\makebox(0,0)[r]{{{}}}}}", names(&map.rows)));
    }
    let middle = |index: usize| (index as f32 + 0.5) * CELL;
    for (column, label) in map.columns.labels.iter().enumerate() {
        lines.push(centred(middle(column), 7.0, label));
    }
    for (row, (label, cells)) in map.rows.labels.iter().zip(&layer.cells).enumerate() {
        lines.push(centred(-10.0, -middle(row), label));
        for (column, cell) in cells.iter().enumerate() {
            lines.push(contents(map, cell, middle(column), -middle(row)));
        }
    }
    // LaTeX would warn of each large loop that its corners can't be as round as the loop is wide.
    lines.push(r"\thicklines\expandafter\let\csname @picture@warn\endcsname\relax".into());
    lines.extend(layer.loops.iter().map(oval));
    format!("{{\\setlength{{\\unitlength}}{{1pt}}%\n{}\n\\end{{picture}}}}", lines.join("\n  "))
}

fn names(side: &Side) -> String {
    let names: Vec<String> = side.variables.iter().map(|variable| name(variable)).collect();
    format!("\\small${{{}}}$", names.concat())
}

fn centred(x: f32, y: f32, latex: &str) -> String {
    format!("\\put({x},{y}){{\\makebox(0,0){{{latex}}}}}")
}

fn contents(map: &KarnaughMap, cell: &Cell, x: f32, y: f32) -> String {
    let letters: String = cell.groups.iter().map(|&group| text(&map.groups[group].name)).collect();
    let mut parts = vec![
        centred(x, y + 8.5, &format!("\\tiny {}", cell.minterm)),
        centred(x, y, &cell.value.sign().to_string()),
    ];
    if !letters.is_empty() {
        parts.push(centred(x, y - 8.5, &format!("\\scriptsize {letters}")));
    }
    parts.concat()
}

fn oval(one: &Loop) -> String {
    let inset = INSET + INSET_STEP * one.depth as f32;
    let [(x, width), (y, height)] = [one.columns, one.rows].map(|span| {
        let [start, end] = span.ends();
        ((start + end) / 2.0 * CELL, (end - start) * CELL - 2.0 * inset)
    });
    let half = |span: Span, [at_start, at_end]: [&'static str; 2]| match span {
        Span::Closed(..) => "",
        Span::OpenAtStart => at_start,
        Span::OpenAtEnd(_) => at_end,
    };
    let part = [half(one.rows, ["b", "t"]), half(one.columns, ["r", "l"])].concat();
    format!("\\put({x},-{y}){{\\oval({width:.1},{height:.1})[{part}]}}")
}

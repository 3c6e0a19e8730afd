//! A map's layers as SVG, for a page whose style sheet gives the colours.

use super::{Cell, KarnaughMap, Layer, Loop};

// All lengths are in the picture's own units.
const CELL: f32 = 64.0;
/// For the labels, above and to the left of the cells.
const MARGIN: f32 = 46.0;
/// How far an open loop reaches over the edge.
const OVERHANG: f32 = 7.0;
/// From a cell's edge to the outermost loop, and from there to the next.
const INSET: f32 = 3.0;
const INSET_STEP: f32 = 3.5;
const CORNER_RADIUS: f32 = 18.0;

/// The number of colours. Further groups take them again, with another kind of line.
const HUES: usize = 8;

impl KarnaughMap {
    /// The classes of all that belongs to this group: `hue-0` to `hue-7`, and `line-0` to `line-3`.
    pub fn classes(group: usize) -> String {
        format!("hue-{} line-{}", group % HUES, group / HUES)
    }

    /// One of its layers as an `svg` element. It holds no text of the user's but names that are
    /// letters and digits.
    pub fn svg(&self, layer: &Layer) -> String {
        let [width, height] =
            [&self.columns, &self.rows].map(|side| side.labels.len() as f32 * CELL);
        let [full_width, full_height] = [width, height].map(|cells| MARGIN + cells + OVERHANG);
        let [open_width, open_height] = [width, height].map(|cells| cells + 2.0 * OVERHANG);
        let mut parts = vec![format!(
            r#"<svg class="grid" role="img" aria-label="A grid of the Karnaugh map" width="{full_width}" height="{full_height}" viewBox="-{MARGIN} -{MARGIN} {full_width} {full_height}">"#
        )];
        parts.extend(self.labels());
        parts.extend(layer.placed_cells().map(|(x, y, _)| {
            format!(r#"<rect class="cell" x="{x}" y="{y}" width="{CELL}" height="{CELL}"/>"#)
        }));
        // This inner picture cuts off the far half of each open loop.
        parts.push(format!(
            r#"<svg x="-{OVERHANG}" y="-{OVERHANG}" width="{open_width}" height="{open_height}" viewBox="-{OVERHANG} -{OVERHANG} {open_width} {open_height}">"#
        ));
        parts.extend(layer.loops.iter().map(|one| self.outline(one)));
        parts.push("</svg>".into());
        parts.extend(layer.placed_cells().map(|(x, y, cell)| self.contents(x, y, cell)));
        parts.push("</svg>".into());
        parts.join("\n")
    }

    fn labels(&self) -> Vec<String> {
        let middle = |index: usize| (index as f32 + 0.5) * CELL;
        let mut labels = Vec::new();
        for (index, label) in self.columns.labels.iter().enumerate() {
            labels.push(text("label", middle(index), -18.0, label));
        }
        for (index, label) in self.rows.labels.iter().enumerate() {
            labels.push(text("label", -22.0, middle(index), label));
        }
        if self.has_names_in_corner() {
            labels.push(r#"<path class="cell" d="M0 0L-36 -36"/>"#.into());
            labels.push(text("names across", -22.0, -35.0, &self.columns.variables.concat()));
            labels.push(text("names down", -16.0, -4.0, &self.rows.variables.concat()));
        }
        labels
    }

    fn outline(&self, one: &Loop) -> String {
        let inset = INSET + INSET_STEP * one.depth as f32;
        let [(x, width), (y, height)] = [one.columns, one.rows].map(|span| {
            let [start, end] = span.ends();
            (start * CELL + inset, (end - start) * CELL - 2.0 * inset)
        });
        let classes = KarnaughMap::classes(one.group);
        let radius = CORNER_RADIUS - inset / 2.0;
        let name = &self.groups[one.group].name;
        format!(
            r#"<rect class="loop {classes}" x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}"><title>Group {name}</title></rect>"#
        )
    }

    /// The letters tell a cell's groups to those who can't tell the colours apart.
    fn contents(&self, x: f32, y: f32, cell: &Cell) -> String {
        let letter = |&group: &usize| {
            let classes = KarnaughMap::classes(group);
            format!(r#"<tspan class="{classes}">{}</tspan>"#, self.groups[group].name)
        };
        let letters: String = cell.groups.iter().map(letter).collect();
        let is_wanted = cell.value == self.form.covered_value();
        let class = if is_wanted { "value wanted" } else { "value" };
        let middle = x + CELL / 2.0;
        [
            text("minterm", middle, y + 16.0, &cell.minterm.to_string()),
            text(class, middle, y + 31.0, &cell.value.sign().to_string()),
            text("letters", middle, y + 46.0, &letters),
        ]
        .concat()
    }
}

impl Layer {
    /// Each cell, after its upper left corner.
    fn placed_cells(&self) -> impl Iterator<Item = (f32, f32, &Cell)> {
        self.cells.iter().enumerate().flat_map(|(row, cells)| {
            let placed = move |(column, cell)| (column as f32 * CELL, row as f32 * CELL, cell);
            cells.iter().enumerate().map(placed)
        })
    }
}

fn text(class: &str, x: f32, y: f32, contents: &str) -> String {
    if contents.is_empty() {
        return String::new();
    }
    format!(r#"<text class="{class}" x="{x}" y="{y}">{contents}</text>"#)
}

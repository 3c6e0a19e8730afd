//! Answers as LaTeX, which needs no package but `amsmath`.
//!
//! All of it fits the lines of the class `article`, and breaks across its pages. A [`Notation`] here
//! is that of the question: sums and products stay that, and any other becomes ∧, ∨ and ¬.

mod align;
mod formula;
mod map;
mod table;
mod text;

pub use align::{Step, align, derivation};
pub use formula::inline;
pub use map::map;
pub use table::{list, table};
pub use text::text;

use crate::Notation;

/// The comment above a part that is to be pasted into a document.
pub const NEEDS: &str = "% Needs \\usepackage{amsmath}\n";

/// A whole document around `body`, which is LaTeX already.
pub fn document(body: &str) -> String {
    let lines = [
        r"\documentclass{article}",
        r"\usepackage{amsmath}",
        r"\begin{document}",
        r"\raggedright",
        body.trim_end(),
        r"\end{document}",
    ];
    lines.join("\n") + "\n"
}

/// `sentence`, which is plain text, as a paragraph.
pub fn paragraph(sentence: &str) -> String {
    ragged(&text(sentence))
}

/// `latex` as a paragraph. Justified lines would push a long formula into the margin.
pub fn ragged(latex: &str) -> String {
    format!("\\begin{{flushleft}}\n{latex}\n\\end{{flushleft}}\n")
}

/// The notation for expressions within sentences. [`text()`] knows all of its signs.
pub fn signs(notation: &Notation) -> Notation {
    if notation.or != "+" {
        return Notation::named("math");
    }
    let mut signs = Notation::named("algebra");
    signs.not = "′".into();
    if notation.and.is_empty() {
        signs.and.clear();
    }
    signs
}

//! The tutor as a page in the arcade.

mod answers;
mod checking;
mod fields;
mod practice;
mod reply;

use std::collections::BTreeMap;

use askama::Template;
use gifcast_arcade::Tool;
use gifcast_logic::{Budget, Difficulty, KarnaughMap, Value};

use super::maps;
use fields::Fields;
use reply::{Part, Section};

pub const TOOL: Tool = Tool {
    name: "logic",
    title: "Boolean algebra",
    summary: "Simplify law by law, have your steps checked, or draw a Karnaugh map",
    style: concat!(
        include_str!("../../../web/logic.css"),
        include_str!("../../../web/logic_map.css")
    ),
    quick_body,
    body: |query| render(query, &Budget::new(MAX_WORK)),
};

/// A stranger's question is short. The lines are enough for a truth table of six variables.
const MAX_QUESTION: usize = 4000;
const MAX_LINES: usize = 80;

/// The most work for one request, and for one that need not queue behind the hard ones. A
/// textbook's question fits in the smaller.
const MAX_WORK: u64 = 1_000_000_000;
const MAX_QUICK_WORK: u64 = 50_000_000;

/// In a question with more bytes than this, each unit of work takes longer.
const LONG_QUESTION: usize = 1000;

/// What the empty page offers: a title, the task, and the text.
const EXAMPLES: [(&str, &str, &str); 6] = [
    ("Simplify an expression", "simplify", "AB + A'C + BC"),
    ("Minterms and don't-cares", "simplify", "F(A,B,C) = m(1,2,3,6) + d(4,5)"),
    ("A program's condition", "simplify", "!(x < 3 || done) && x >= 3"),
    ("Find the wrong step", "check", "(A + B)' + A\n= A' + B' + A"),
    ("Draw a Karnaugh map", "table", "F(A,B,C,D) = m(0,2,5,7,8,10,13) + d(15)"),
    ("Paste a truth table", "table", "A B | F\n0 0 | 1\n0 1 | 1\n1 0 | 0\n1 1 | x"),
];

fn quick_body(query: &BTreeMap<String, String>) -> Option<String> {
    let is_long = Fields(query).length() > LONG_QUESTION;
    let limit = if is_long { MAX_QUICK_WORK / 3 } else { MAX_QUICK_WORK };
    let budget = Budget::new(limit);
    let body = render(query, &budget);
    // What is known to be too much in any case needs no second try.
    let needs_longer = (limit + 1..=MAX_WORK).contains(&budget.spent());
    (!needs_longer).then_some(body)
}

fn render(query: &BTreeMap<String, String>, budget: &Budget) -> String {
    let mut query = query.clone();
    if let Some(question) = practice::question(&Fields(&query)) {
        query.insert("question".into(), question);
    }
    let fields = Fields(&query);
    Page { sections: answers::all(&fields, budget), fields }.render().unwrap_or_default()
}

#[derive(Template)]
#[template(path = "logic.html")]
struct Page<'a> {
    fields: Fields<'a>,
    sections: Vec<Section>,
}

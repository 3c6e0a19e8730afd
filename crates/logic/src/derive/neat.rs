//! The order in which a textbook writes literals. It never changes what an expression is equal to.

use crate::expr::{Expr, Op};

/// Puts the literals of a product first, and those of a plain term in alphabetical order.
///
/// Names that are words keep their order, which in a program's condition can matter.
pub fn neatly(expr: &Expr) -> Expr {
    let variables = expr.variables();
    let is_letter = |name: &str| name.matches(char::is_alphabetic).count() == 1 && is_name(name);
    if !variables.iter().all(|name| is_letter(name)) {
        return expr.clone();
    }
    let place = |item: &Expr| {
        let bare = item.under_not().unwrap_or(item);
        let position = variables.iter().position(|name| *bare == Expr::variable(name));
        (position.is_none(), position, bare != item)
    };
    sorted(expr, &place)
}

fn is_name(name: &str) -> bool {
    name.chars().all(|character| character.is_alphanumeric() || "_{}".contains(character))
}

fn sorted<Place: Ord>(expr: &Expr, place: &impl Fn(&Expr) -> Place) -> Expr {
    if expr.is_literal() || expr.children().is_empty() {
        return expr.clone();
    }
    let mut children: Vec<Expr> =
        expr.children().iter().map(|child| sorted(child, place)).collect();
    let is_plain_sum = expr.op() == Some(Op::Or) && children.iter().all(Expr::is_literal);
    if is_plain_sum || expr.op() == Some(Op::And) {
        children.sort_by_cached_key(place);
    }
    expr.with_children(&children)
}

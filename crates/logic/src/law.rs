use crate::expr::{Expr, Kind, Link, Op};

/// A law of Boolean algebra. Each holds in both directions, and with AND and OR swapped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Law {
    /// a + 0 = a, and a ⊕ 0 = a
    Identity,
    /// a + 1 = 1
    Domination,
    /// a + a = a
    Idempotence,
    /// a + a' = 1, and 0' = 1
    Complement,
    /// a'' = a
    DoubleNegation,
    /// (a + b)' = a'b'
    DeMorgan,
    /// a + ab = a
    Absorption,
    /// a + a'b = a + b, and ca + ca'b = ca + cb
    Redundancy,
    /// a(b + c) = ab + ac, and a(b ⊕ c) = ab ⊕ ac
    Distribution,
    /// ab + ab' = a
    Combining,
    /// ab + a'c + bc = ab + a'c, also with more factors beside bc
    Consensus,
    /// ab + a'c = (a + c)(a' + b)
    Transposition,
    /// a ⊕ a = 0, and a ⊕ a' = 1
    XorCancellation,
    /// a ⊕ 1 = a'
    XorWithOne,
    /// a' ⊕ b = (a ⊕ b)', and a' ⊕ b' = a ⊕ b
    XorNegation,
    /// ab ⊕ a'c = ab + a'c
    XorOfDisjoint,
    /// a ⊕ b = ab' + a'b
    Xor,
    /// a → b = a' + b
    Implication,
    /// a ↔ b = ab + a'b'
    Equivalence,
    /// a ↑ b = (ab)'
    Nand,
    /// a ↓ b = (a + b)'
    Nor,
    /// Only the order or the grouping changes. That is free, and never a step of an answer.
    Reordering,
}

/// Each law's name, and parts of the other names that textbooks give it.
const NAMES: [(Law, &str, &[&str]); 22] = [
    (Law::XorCancellation, "xor cancels", &["xor cancel", "self inverse"]),
    (Law::XorWithOne, "xor with one", &["xor with one"]),
    (Law::XorNegation, "negation in xor", &["negation in xor"]),
    (Law::XorOfDisjoint, "xor of disjoint terms", &["disjoint"]),
    (Law::Identity, "identity", &["identit", "neutral"]),
    (Law::Domination, "domination", &["domina", "annul", "annihil", "null", "bound", "zero"]),
    (Law::Idempotence, "idempotence", &["idempot"]),
    (Law::DoubleNegation, "double negation", &["double", "involution"]),
    (
        Law::Complement,
        "complement",
        &["complement", "invers", "negation", "excluded middle", "contradiction"],
    ),
    (Law::DeMorgan, "De Morgan", &["morgan"]),
    (Law::Absorption, "absorption", &["absor", "covering"]),
    (Law::Redundancy, "redundancy", &["redundan", "elimination theorem", "simplification theorem"]),
    (Law::Transposition, "transposition", &["transpos"]),
    (Law::Distribution, "distribution", &["distrib", "factor", "multipl", "expan"]),
    (Law::Combining, "combining", &["combin", "adjacen", "uniting"]),
    (Law::Consensus, "consensus", &["consensus"]),
    (Law::Xor, "definition of xor", &["xor", "exclusive"]),
    (Law::Equivalence, "definition of equivalence", &["equivalen", "bicondition", "iff"]),
    (Law::Implication, "definition of implication", &["impli", "condition"]),
    (Law::Nand, "definition of NAND", &["of nand", "nand def", "sheffer"]),
    (Law::Nor, "definition of NOR", &["of nor", "nor def", "peirce"]),
    (Law::Reordering, "reordering", &["reorder", "regroup", "commut", "associa"]),
];

/// These are too short to be taken for a law wherever they stand in a word.
const ABBREVIATIONS: [(Law, &[&str]); 9] = [
    (Law::Identity, &["id", "ident"]),
    (Law::Domination, &["dom"]),
    (Law::Idempotence, &["idem", "idemp"]),
    (Law::DoubleNegation, &["dn", "invol"]),
    (Law::Complement, &["comp", "compl", "inv"]),
    (Law::DeMorgan, &["dm", "dem"]),
    (Law::Absorption, &["abs"]),
    (Law::Distribution, &["dist", "distr"]),
    (Law::Reordering, &["comm", "assoc"]),
];

impl Law {
    /// Its name in an answer.
    pub fn name(self) -> &'static str {
        NAMES.iter().find(|(law, ..)| *law == self).map_or("", |(_, name, _)| name)
    }

    /// All laws.
    pub fn all() -> impl Iterator<Item = Law> {
        NAMES.iter().map(|(law, ..)| *law)
    }

    /// Its plainest case, as a reminder.
    pub fn equation(self) -> &'static str {
        match self {
            Law::Identity => "a + 0 = a",
            Law::Domination => "a + 1 = 1",
            Law::Idempotence => "a + a = a",
            Law::Complement => "a + a' = 1",
            Law::DoubleNegation => "a'' = a",
            Law::DeMorgan => "(a + b)' = a'b'",
            Law::Absorption => "a + ab = a",
            Law::Redundancy => "a + a'b = a + b",
            Law::Distribution => "a(b + c) = ab + ac",
            Law::Combining => "ab + ab' = a",
            Law::Consensus => "ab + a'c + bc = ab + a'c",
            Law::Transposition => "ab + a'c = (a + c)(a' + b)",
            Law::XorCancellation => "a ⊕ a = 0",
            Law::XorWithOne => "a ⊕ 1 = a'",
            Law::XorNegation => "a' ⊕ b = (a ⊕ b)'",
            Law::XorOfDisjoint => "ab ⊕ a'c = ab + a'c",
            Law::Xor => "a ⊕ b = ab' + a'b",
            Law::Implication => "a → b = a' + b",
            Law::Equivalence => "a ↔ b = ab + a'b'",
            Law::Nand => "a ↑ b = (ab)'",
            Law::Nor => "a ↓ b = (a + b)'",
            Law::Reordering => "a + b = b + a",
        }
    }

    /// The law that a student means by `text`, if any.
    pub(crate) fn meant_by(text: &str) -> Option<Law> {
        let abbreviated = |word: &str| {
            let word = word.to_lowercase();
            let found = ABBREVIATIONS.iter().find(|(_, known)| known.contains(&word.as_str()));
            found.map(|(law, _)| *law)
        };
        Law::named(text).or_else(|| text.split(|c: char| !c.is_alphabetic()).find_map(abbreviated))
    }

    /// The law whose name is written out in `text`, if any.
    pub(crate) fn named(text: &str) -> Option<Law> {
        let text = text.to_lowercase().replace('-', " ");
        let is_named = |part: &&str| {
            text.match_indices(part)
                .any(|(at, _)| *part == "morgan" || !text[..at].ends_with(char::is_alphabetic))
        };
        NAMES.iter().find(|(_, _, parts)| parts.iter().any(is_named)).map(|(law, ..)| *law)
    }
}

impl Link {
    /// The law that defines it.
    pub(crate) fn law(self) -> Law {
        match self {
            Link::Xor => Law::Xor,
            Link::Implies => Law::Implication,
            Link::Iff => Law::Equivalence,
            Link::Nand => Law::Nand,
            Link::Nor => Law::Nor,
        }
    }

    /// The definitions that textbooks give, the usual one first.
    pub(crate) fn definitions(self, [a, b]: &[Expr; 2]) -> Vec<Expr> {
        let (not_a, not_b) = (&a.negated(), &b.negated());
        let and = |x: &Expr, y: &Expr| Op::And.join([x, y]);
        let or = |x: &Expr, y: &Expr| Op::Or.join([x, y]);
        let implies =
            |x: &Expr, y: &Expr| Expr::new(Kind::Link(Link::Implies, [x.clone(), y.clone()]));
        match self {
            Link::Implies => vec![or(not_a, b)],
            Link::Nand => vec![and(a, b).negated(), or(not_a, not_b)],
            Link::Nor => vec![or(a, b).negated(), and(not_a, not_b)],
            Link::Xor => vec![
                or(&and(a, not_b), &and(not_a, b)),
                and(&or(a, b), &or(not_a, not_b)),
                and(&or(a, b), &and(a, b).negated()),
            ],
            Link::Iff => vec![
                or(&and(a, b), &and(not_a, not_b)),
                and(&or(not_a, b), &or(a, not_b)),
                and(&implies(a, b), &implies(b, a)),
            ],
        }
    }
}

//! Groups chains into derivations. A chain that no `=` ties to the one above is either a further
//! step or another problem, and the layout says which.

use std::collections::HashMap;

use super::chains::{Chain, Purpose, chains};
use super::doubts::{Doubt, possible_label, possible_remark};
use super::expressions::parse_together;
use super::function_name::{Head, Role};
use super::labels::{Label, LabelKind};
use super::lines::Text;
use super::parse::no_expression;
use super::part::Part;
use super::tokens::{Token, is_one_group, words_of};
use super::words::{Vocabulary, is_algebraic, letters};
use super::{Mistake, Names, ReadError};
use crate::expr::{Kind, Link};
use crate::{Expr, Law, Notation};

/// One expression of a derivation.
#[derive(Clone, Debug)]
pub struct Line {
    /// The number of the line where it begins, from 1.
    pub number: usize,
    /// The expression.
    pub expr: Expr,
    /// The reason that is given for it.
    pub comment: String,
    /// What else it may mean than a step from the expression before.
    pub doubt: Option<Doubt>,
}

/// The solution of one problem.
#[derive(Clone, Debug)]
pub struct Derivation {
    /// The problem's label, such as `(a)`.
    pub label: Option<String>,
    /// The `F(A, B)` of `F(A, B) = A + AB`.
    pub name: Option<String>,
    /// Where it starts.
    pub start: Line,
    /// The expressions after that.
    pub steps: Vec<Line>,
    /// How it is written.
    pub notation: Notation,
    /// Its lines if each `=` within one is an equivalence. Empty if nobody would mean that.
    pub(crate) as_equivalences: Vec<Expr>,
}

/// Reads all derivations of a text, or tells that it has none. `names` settles how `AB` is read.
pub fn read_derivations(text: &str, names: Option<Names>) -> Vec<Result<Derivation, ReadError>> {
    let text = match Text::new(text) {
        Ok(text) => text,
        Err(error) => return vec![Err(error)],
    };
    let mut drafts: Vec<Draft> = Vec::new();
    for chain in chains(&text, Purpose::Derivations) {
        let draft = Draft::of(chain, drafts.last(), text.whole);
        match drafts.last_mut() {
            Some(above) if !above.ends_before(&draft) => above.go_on_with(draft),
            _ => drafts.push(draft),
        }
    }
    let mut known = Known::default();
    let mut derivations = Vec::new();
    let mut drafts = drafts.into_iter().peekable();
    while let Some(mut draft) = drafts.next() {
        known.problem += usize::from(draft.begins_problem());
        known.put_in_sides(&mut draft);
        // Of `LHS = RHS`, less than a step may be left.
        if draft.parts.iter().all(|part| part.name_place.is_some()) && draft.parts.len() < 2 {
            continue;
        }
        known.put_in_function(&mut draft, drafts.peek());
        draft.add_doubts_about_words(&known.functions);
        let word = draft.head().map(|head| head.word);
        let derivation = draft.parse(&text, names).map_err(|mistake| text.error(mistake));
        if derivation.is_err() {
            known.forget(word);
        }
        derivations.push(derivation);
    }
    if derivations.is_empty() {
        return vec![Err(text.error(no_expression()))];
    }
    derivations
}

/// What the names of the derivations so far stand for.
#[derive(Default)]
struct Known<'a> {
    /// How many labels have begun a problem.
    problem: usize,
    functions: HashMap<&'a str, Option<Function<'a>>>,
    /// The `LHS` and the `RHS` of the proof in hand.
    sides: [Option<Part<'a>>; 2],
}

/// The latest `F = …` or `F' = …`.
struct Function<'a> {
    head: Head<'a>,
    start: Part<'a>,
    problem: usize,
    is_complement: bool,
}

/// 0 for `LHS`, and 1 for `RHS`.
fn side_called(word: &str) -> Option<usize> {
    ["LHS", "RHS"].iter().position(|side| side.eq_ignore_ascii_case(&word.replace('.', "")))
}

fn lone_side(part: &Part) -> Option<usize> {
    let [only] = &part.tokens[..] else { return None };
    side_called(only.text)
}

impl<'a> Known<'a> {
    /// Nothing is compared with what can't be read.
    fn forget(&mut self, function: Option<&'a str>) {
        self.functions.extend(function.map(|word| (word, None)));
        self.sides = Default::default();
    }

    /// Writes out the `RHS` of `= RHS`. If the text doesn't give that side, nothing is claimed.
    fn put_in_sides(&mut self, draft: &mut Draft<'a>) {
        if draft.begins_problem() {
            self.sides = Default::default();
        }
        let own = draft.side();
        let is_other_proof = own
            .and_then(|side| self.sides[side].as_ref())
            .is_some_and(|side| !side.is_written_as(&draft.parts[0]));
        let closes_proof = draft.parts.iter().any(|part| lone_side(part).is_some());
        draft.parts.retain_mut(|part| {
            let Some(side) = lone_side(part) else { return true };
            let Some(side) = self.sides[side].take() else { return false };
            part.name_place = Some(part.place());
            part.tokens = side.tokens;
            part.doubt = is_other_proof.then_some(Doubt::NewProblem);
            true
        });
        match (own, &draft.parts[..]) {
            (Some(side), [start, ..]) if !closes_proof => self.sides[side] = Some(start.clone()),
            (None, [left, right])
                if !closes_proof && draft.name.is_none() && draft.is_one_equation() =>
            {
                self.sides = [Some(left.clone()), Some(right.clone())];
            }
            _ => self.sides = Default::default(),
        }
    }

    /// After `F = …`, the derivation of `F'` starts from the negation of that, and the other way
    /// round.
    fn put_in_function(&mut self, draft: &mut Draft<'a>, next: Option<&Draft>) {
        let Some(head) = draft.head().filter(|_| draft.side().is_none()) else { return };
        let start = draft.parts[0].clone();
        let above = self.functions.remove(head.word).flatten();
        if let Some(above) = above.filter(|above| head.is_complement_of(&above.head)) {
            let is_same_problem = above.problem == self.problem;
            let is_sure = is_same_problem && !above.is_complement;
            let begins_a_pair = next.is_some_and(|next| {
                !next.begins_problem()
                    && next.head().is_some_and(|next| next.is_complement_of(&head))
            });
            let is_likely = is_same_problem || (head.is_negated && !above.is_complement);
            if is_sure || (is_likely && !begins_a_pair) {
                let first = &mut draft.parts[0];
                first.is_within_line = false;
                if !is_sure {
                    first.doubt.get_or_insert(Doubt::Complement(head.word.into()));
                }
                draft.parts.insert(0, above.start);
                draft.is_complement = true;
            }
        }
        let is_complement = draft.is_complement;
        let function = Function { head, start, problem: self.problem, is_complement };
        self.functions.insert(head.word, Some(function));
    }
}

/// A derivation that is not parsed yet.
struct Draft<'a> {
    label: Option<Label<'a>>,
    name: Option<(Head<'a>, String)>,
    is_set_apart: bool,
    follows_an_answer: bool,
    is_an_answer: bool,
    says_names_are_words: bool,
    /// At least one.
    parts: Vec<Part<'a>>,
    /// Some step is written with a `=` between two expressions.
    has_signs: bool,
    /// It starts from the negation of its first part, which is from another derivation.
    is_complement: bool,
    mistake: Option<Mistake>,
}

impl<'a> Draft<'a> {
    fn of(chain: Chain<'a>, above: Option<&Draft>, text: &str) -> Draft<'a> {
        let Chain { label, mut parts, mut mistake, .. } = chain;
        let mut name = None;
        if let [left, right, ..] = &parts[..]
            && let Some((head, role)) = left.head_before(right)
            && (lone_side(left).is_none() || lone_side(right).is_none())
        {
            let is_repeated = above.and_then(Draft::head).is_some_and(|own| own.word == head.word);
            if role == Role::Name
                || lone_side(left).is_some()
                || (is_repeated && (role == Role::Unclear || head.is_usual()))
            {
                name = Some((head, parts.remove(0).as_name(text)));
            } else if role == Role::Unclear {
                let message = "this could be the function's name or an expression; call a function F, or put an expression on a line of its own";
                mistake.get_or_insert(Mistake { place: left.place(), message: message.into() });
            } else if head.is_usual() && right.is_within_line {
                parts[1].doubt = Some(Doubt::FunctionName(head.word.into()));
            }
        }
        Draft {
            label,
            name,
            is_set_apart: chain.is_set_apart,
            follows_an_answer: chain.follows_an_answer,
            is_an_answer: chain.is_an_answer,
            says_names_are_words: chain.says_names_are_words,
            has_signs: parts.len() > 1,
            is_complement: false,
            parts,
            mistake,
        }
    }

    fn head(&self) -> Option<Head<'a>> {
        self.name.as_ref().map(|(head, _)| *head)
    }

    /// The side of a claim that it is named after.
    fn side(&self) -> Option<usize> {
        side_called(self.head()?.word)
    }

    fn begins_problem(&self) -> bool {
        self.follows_an_answer || self.label_kind() >= Some(LabelKind::Number)
    }

    fn label_kind(&self) -> Option<LabelKind> {
        self.label.as_ref().map(|label| label.kind)
    }

    fn last(&self) -> &Part<'a> {
        &self.parts[self.parts.len() - 1]
    }

    fn has_unnumbered_step(&self) -> bool {
        self.parts[1..].iter().any(|part| !part.is_numbered)
    }

    /// Is all of it one line such as `A + AB = A`?
    fn is_one_equation(&self) -> bool {
        self.has_signs && self.parts[1..].iter().all(|part| part.is_within_line)
    }

    /// Does `next` begin by repeating the expression that this has come to, or the one that it
    /// starts from?
    fn is_taken_up_by(&self, next: &Draft) -> bool {
        let repeats_start = next.parts.len() == 2 && next.parts[0].is_written_as(&self.parts[0]);
        next.has_signs && (repeats_start || next.parts[0].is_written_as(self.last()))
    }

    /// Is it clear that `next` is another problem?
    fn ends_before(&self, next: &Draft) -> bool {
        let has_other_name = match (self.head(), next.head()) {
            (Some(own), Some(other)) => !own.is_same_function_as(&other),
            _ => next.side().is_some(),
        };
        let compares_sides = next.has_signs && lone_side(&next.parts[0]).is_some();
        if next.follows_an_answer || has_other_name || compares_sides {
            return true;
        }
        match next.label_kind() {
            Some(LabelKind::Problem) => true,
            // The numbers may count steps only where every step has one.
            Some(LabelKind::Number) if self.is_taken_up_by(next) => {
                next.parts[0].is_written_as(&self.parts[0])
            }
            Some(LabelKind::Number) => self.has_unnumbered_step() || next.has_unnumbered_step(),
            _ if !next.has_signs => false,
            _ if next.is_set_apart && self.has_signs => true,
            _ if self.is_taken_up_by(next) => false,
            // A claim is followed by its proof.
            _ if self.has_signs && next.parts[0].is_written_as(&self.parts[0]) => true,
            // A list of equations, each of which stands for itself.
            _ => self.last().is_within_line && next.is_one_equation() && next.name.is_none(),
        }
    }

    /// Why `next` may be something else than a further step.
    fn doubt_about(&self, next: &Draft) -> Option<Doubt> {
        if next.label_kind() == Some(LabelKind::Step) && !next.has_signs {
            return None;
        }
        let changes_style = next.has_signs || (self.name.is_none() && next.name.is_some());
        let may_be_factors = (self.has_signs || next.has_signs)
            && next.name.is_none()
            && next.parts[0].tokens.first().is_some_and(|first| first.token == Token::Open)
            && self.last().tokens.last().is_some_and(|last| last.token == Token::Close);
        if next.is_set_apart || next.label.is_some() {
            Some(Doubt::NewProblem)
        } else if may_be_factors {
            Some(Doubt::RestOfProduct)
        } else {
            changes_style.then_some(Doubt::NewProblem)
        }
    }

    fn go_on_with(&mut self, mut next: Draft<'a>) {
        if self.is_taken_up_by(&next) {
            next.parts.remove(0);
        } else {
            let doubt = self.doubt_about(&next);
            if doubt == Some(Doubt::RestOfProduct)
                && let Some(first_half) = self.parts.last_mut()
            {
                first_half.doubt.get_or_insert(Doubt::RestOfProduct);
            }
            let is_numbered = next.label_kind() == Some(LabelKind::Number);
            let first = &mut next.parts[0];
            first.is_numbered = is_numbered;
            first.doubt = first.doubt.take().or(doubt);
            first.is_within_line = false;
        }
        self.parts.extend(next.parts);
        self.name = self.name.take().or(next.name);
        self.says_names_are_words |= next.says_names_are_words;
        self.has_signs |= next.has_signs;
        self.mistake = self.mistake.take().or(next.mistake);
    }

    /// `functions` are the names that the text has given so far.
    fn add_doubts_about_words(&mut self, functions: &HashMap<&str, Option<Function>>) {
        let written: Vec<_> = self.parts.iter().map(|part| part.tokens.clone()).collect();
        // Those who write 0 and 1 may end with `= F`, and mean the function.
        let may_end_with_name = is_algebraic(&written);
        let mut variables = Vocabulary::default();
        let mut doubt_before = None;
        for part in &mut self.parts {
            let is_lone_name = |word: &str| {
                may_end_with_name && part.tokens.len() == 1 && word == "F" && !variables.has(word)
            };
            let function = words_of(&part.tokens)
                .flat_map(|word| letters(word).into_iter().chain([word]))
                .find(|&word| functions.contains_key(word) || is_lone_name(word));
            let label = possible_label(&part.tokens).filter(|_| part.sign.is_none());
            // These spoil both the step to this expression and the step from it.
            let doubt = label.or(function.map(|name| Doubt::FunctionName(name.into())));
            let remark = possible_remark(&part.tokens, &variables);
            part.doubt = part.doubt.take().or(remark).or(doubt.clone()).or(doubt_before);
            doubt_before = doubt;
            variables.learn(&part.tokens);
        }
    }

    fn parse(mut self, text: &Text, names: Option<Names>) -> Result<Derivation, Mistake> {
        if let Some(mistake) = self.mistake {
            return Err(mistake);
        }
        let names = names.or(self.says_names_are_words.then_some(Names::Words));
        let written = self.parts.iter().map(|part| part.tokens.clone()).collect();
        let is_borrowed = self.is_complement || self.parts[0].name_place.is_some();
        let label = self.label.as_ref().filter(|_| !is_borrowed);
        let (mut expressions, notation) = parse_together(text.whole, label, written, names)?;
        if self.is_complement {
            expressions[0] = expressions[0].negated();
            // To write the negation out is no step.
            if expressions[0] == expressions[1] {
                expressions.remove(0);
                self.parts.remove(0);
            }
        }
        if let ([part], [expr]) = (&self.parts[..], &expressions[..])
            && !self.is_an_answer
        {
            refuse_step_in_disguise(part, expr)?;
        }
        let as_equivalences = as_equivalences(&self.parts, &expressions, &notation);
        let line = |(part, expr): (Part, Expr)| Line {
            number: text.line_number_at(part.name_place.clone().unwrap_or(part.place()).start),
            expr,
            comment: part.reason.into(),
            doubt: part.doubt,
        };
        let mut steps: Vec<Line> = self.parts.into_iter().zip(expressions).map(line).collect();
        let problem_label = self.label.filter(|label| label.kind >= LabelKind::Number);
        Ok(Derivation {
            label: problem_label.map(|label| label.text.into()),
            name: self.name.map(|(_, name)| name),
            start: steps.remove(0),
            steps,
            notation,
            as_equivalences,
        })
    }
}

/// All by itself, `!(a && b) == (!a && !b)` is meant as a step, and must not pass for having none.
fn refuse_step_in_disguise(part: &Part, expr: &Expr) -> Result<(), Mistake> {
    let Kind::Link(link @ (Link::Iff | Link::Implies), [left, right]) = expr.kind() else {
        return Ok(());
    };
    let names_a_law = Law::meant_by(part.reason).is_some();
    let is_equation = *link == Link::Iff && left.variables() == right.variables();
    if (names_a_law || is_equation) && !is_one_group(&part.tokens) {
        let message = "this could be a step or one expression; write = for a step, or put brackets around an expression";
        return Err(Mistake { place: part.place(), message: message.into() });
    }
    Ok(())
}

/// In Oberon, `=` is the equivalence, and so are `≡` and `⇔` in many books on logic.
fn as_equivalences(parts: &[Part], expressions: &[Expr], notation: &Notation) -> Vec<Expr> {
    let may_be_equivalence = |part: &Part| {
        let is_equals = part.sign.as_ref().is_some_and(|sign| sign.text == "=");
        part.is_within_line && (!is_equals || notation.links[Link::Iff as usize] == "=")
    };
    let mut lines: Vec<Expr> = Vec::new();
    let mut is_paired = false;
    for (part, expr) in parts.iter().zip(expressions) {
        match lines.pop_if(|_| may_be_equivalence(part)) {
            // Nobody writes a chain of equivalences without brackets.
            Some(_) if is_paired => return Vec::new(),
            Some(left) => {
                lines.push(Expr::new(Kind::Link(Link::Iff, [left, expr.clone()])));
                is_paired = true;
            }
            None => {
                lines.push(expr.clone());
                is_paired = false;
            }
        }
    }
    if lines.len() == expressions.len() { Vec::new() } else { lines }
}

//! Groups chains into derivations. A chain that no `=` ties to the one above is either a further
//! step or another problem, and the layout says which.

use std::collections::HashSet;

use super::chains::{Chain, Purpose, chains};
use super::doubts::{Doubt, possible_label, possible_remark};
use super::expressions::{is_one_group, parse_together};
use super::function_name::{Head, Role};
use super::labels::{Label, LabelKind};
use super::lines::Text;
use super::parse::no_expression;
use super::part::Part;
use super::tokens::Token;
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
    if drafts.is_empty() {
        return vec![Err(text.error(no_expression()))];
    }
    let mut functions = HashSet::new();
    let finish = |mut draft: Draft<'_>| {
        functions.extend(draft.name.iter().map(|(head, _)| head.word.to_owned()));
        draft.add_doubts_about_words(&functions);
        draft.parse(&text, names).map_err(|mistake| text.error(mistake))
    };
    drafts.into_iter().map(finish).collect()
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
    mistake: Option<Mistake>,
}

impl<'a> Draft<'a> {
    fn of(chain: Chain<'a>, above: Option<&Draft>, text: &str) -> Draft<'a> {
        let Chain { label, mut parts, mut mistake, .. } = chain;
        let mut name = None;
        if let [left, right, ..] = &parts[..]
            && let Some((head, role)) = left.head_before(right)
        {
            let is_repeated = above.is_some_and(|above| above.is_named(&head));
            if role == Role::Name || (is_repeated && (role == Role::Unclear || head.is_usual())) {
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
            parts,
            mistake,
        }
    }

    fn is_named(&self, head: &Head) -> bool {
        self.name.as_ref().is_some_and(|(own, _)| own.is_same_function_as(head))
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
        let has_other_name = match (&self.name, &next.name) {
            (Some(_), Some((head, _))) => !self.is_named(head),
            _ => false,
        };
        if next.follows_an_answer || has_other_name {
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
    fn add_doubts_about_words(&mut self, functions: &HashSet<String>) {
        let written: Vec<_> = self.parts.iter().map(|part| part.tokens.clone()).collect();
        // Those who write 0 and 1 may end with `= F`, and mean the function.
        let may_end_with_name = is_algebraic(&written);
        let mut variables = Vocabulary::default();
        let mut doubt_before = None;
        for part in &mut self.parts {
            let is_lone_name = |word: &str| {
                may_end_with_name && part.tokens.len() == 1 && word == "F" && !variables.has(word)
            };
            let function = part
                .words()
                .flat_map(|word| letters(word).into_iter().chain([word]))
                .find(|&word| functions.contains(word) || is_lone_name(word));
            let label = possible_label(&part.tokens).filter(|_| part.sign.is_none());
            // These spoil both the step to this expression and the step from it.
            let doubt = label.or(function.map(|name| Doubt::FunctionName(name.into())));
            let remark = possible_remark(&part.tokens, &variables);
            part.doubt = part.doubt.take().or(remark).or(doubt.clone()).or(doubt_before);
            doubt_before = doubt;
            variables.learn(&part.tokens);
        }
    }

    fn parse(self, text: &Text, names: Option<Names>) -> Result<Derivation, Mistake> {
        if let Some(mistake) = self.mistake {
            return Err(mistake);
        }
        let names = names.or(self.says_names_are_words.then_some(Names::Words));
        let written = self.parts.iter().map(|part| part.tokens.clone()).collect();
        let (expressions, notation) =
            parse_together(text.whole, self.label.as_ref(), written, names)?;
        if let ([part], [expr]) = (&self.parts[..], &expressions[..])
            && !self.is_an_answer
        {
            refuse_step_in_disguise(part, expr)?;
        }
        let as_equivalences = as_equivalences(&self.parts, &expressions, &notation);
        let line = |(part, expr): (Part, Expr)| Line {
            number: text.line_number_at(part.place().start),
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

//! Joins lines into chains: expressions with a `=` between them, wherever the lines happen to
//! break.

use super::Mistake;
use super::doubts::Doubt;
use super::function_name::Head;
use super::labels::{Label, LabelKind, is_field, is_title};
use super::lines::{MAX_BYTES, NAMES_ARE_WORDS, Text, TextLine};
use super::part::Part;
use super::remarks::{Annotated, is_plus, take_remarks};
use super::tokens::{Spelled, Token, tokens};
use super::words::Vocabulary;
use crate::expr::Link;

/// These are equivalences, and signs of a step only in a text that begins a line with them.
const LEADING_STEP_SIGNS: [&str; 4] = ["<->", "↔", "==", "\\iff"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Questions,
    Derivations,
}

#[derive(Default)]
pub struct Chain<'a> {
    /// The label on its first line, or on a line above that.
    pub label: Option<Label<'a>>,
    /// A blank line stands before it, beyond the line spacing.
    pub is_set_apart: bool,
    /// A printed answer has ended before it.
    pub follows_an_answer: bool,
    /// It ends as a printed answer does.
    pub is_an_answer: bool,
    pub says_names_are_words: bool,
    /// At least one, and none without tokens unless there is a mistake.
    pub parts: Vec<Part<'a>>,
    pub mistake: Option<Mistake>,
}

/// How a line follows the one above.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Joint {
    NewChain,
    NextStep,
    SameExpression,
}

pub fn chains<'a>(text: &Text<'a>, purpose: Purpose) -> Vec<Chain<'a>> {
    let begins_a_line =
        |sign: &&str| text.lines.iter().any(|line| text.whole[line.body.clone()].starts_with(sign));
    let mut joiner = Joiner {
        text: text.whole,
        purpose,
        line_spacing: text.line_spacing(),
        further_signs: LEADING_STEP_SIGNS.into_iter().filter(begins_a_line).collect(),
        chains: Vec::new(),
        next: Chain::default(),
        variables: Vocabulary::default(),
        has_plus: false,
        last_label: None,
        depth: 0,
    };
    for (index, line) in text.lines.iter().enumerate() {
        joiner.add_line(line, &text.lines[index + 1..]);
    }
    let mut chains = joiner.chains;
    chains.iter_mut().for_each(drop_dangling_signs);
    chains.retain(|chain| !chain.parts.is_empty());
    chains
}

/// A worksheet's `A + AB =` waits for an answer, and a sign may be repeated on the next line.
fn drop_dangling_signs(chain: &mut Chain) {
    if chain.mistake.is_none() {
        chain.parts.retain(|part| !part.tokens.is_empty());
    }
}

struct Joiner<'a> {
    text: &'a str,
    purpose: Purpose,
    line_spacing: usize,
    further_signs: Vec<&'static str>,
    chains: Vec<Chain<'a>>,
    /// What the lines without an expression have told of the chain to come.
    next: Chain<'a>,
    /// The variables since the last problem's label.
    variables: Vocabulary<'a>,
    /// Since then, OR has been written with another sign than a bar.
    has_plus: bool,
    last_label: Option<Label<'a>>,
    /// The brackets that are open in the last expression.
    depth: usize,
}

impl<'a> Joiner<'a> {
    fn add_line(&mut self, line: &TextLine<'a>, below: &[TextLine]) {
        self.next.is_set_apart |= line.blank_lines_before > self.line_spacing;
        if line.place.len() > MAX_BYTES {
            self.begin_chain();
            let message = format!("this line is longer than {MAX_BYTES} bytes; take it apart");
            return self.refuse(Mistake { place: line.place.start..line.place.start, message });
        }
        if !line.body.is_empty() {
            self.add_body(line, below);
        }
        if line.closes_an_answer()
            && let Some(answer) = self.chains.last_mut()
        {
            answer.is_an_answer = true;
            self.next.follows_an_answer = true;
        }
        if line.comment.contains(NAMES_ARE_WORDS) {
            self.chains.last_mut().unwrap_or(&mut self.next).says_names_are_words = true;
        }
    }

    fn add_body(&mut self, line: &TextLine<'a>, below: &[TextLine]) {
        let mut body = line.body.clone();
        let mut doubt = None;
        if let Some(label) = Label::starting(self.text, body.clone()) {
            let is_all = label.place.end == body.end;
            if self.is_operand(&label, is_all && !self.begins_anew(below)) {
                doubt = (!is_all).then(|| Doubt::Label(label.text.into()));
            } else {
                body.start = label.place.end;
                self.add_label(label);
            }
        }
        let sentence = self.text[body.clone()]
            .trim_end_matches(|c: char| c.is_whitespace() || ";,.".contains(c));
        let all = tokens(self.text, body.start..body.start + sentence.len());
        let is_before_problem = self.chains.is_empty() || self.is_between_problems();
        if is_field(&all) || (is_before_problem && is_title(&all) && self.begins_anew(below)) {
            return;
        }
        let annotated = self.annotate(&all, is_before_problem);
        let Some(first) = annotated.tokens.first() else { return };

        let joint = self.joint(first);
        let is_numbered =
            self.next.label.as_ref().is_some_and(|label| label.kind == LabelKind::Number);
        if joint == Joint::NewChain {
            self.begin_chain();
        } else if self.next.is_set_apart && !self.is_sign(first) && joint == Joint::NextStep {
            // The `=` at the end of the line above may have been left unanswered.
            doubt = Some(Doubt::NewProblem);
        }
        self.next = Chain::default();
        self.refuse_arrow(first);
        self.add_tokens(&annotated, line.comment, doubt, is_numbered);
    }

    fn annotate(&mut self, tokens: &[Spelled<'a>], is_before_problem: bool) -> Annotated<'a> {
        if self.purpose == Purpose::Questions && self.depth == 0 {
            self.variables = Vocabulary::default();
        }
        let may_be_step = self.purpose == Purpose::Derivations && !is_before_problem;
        let annotated =
            take_remarks(self.text, tokens, &self.variables, may_be_step, self.has_plus);
        self.has_plus |= annotated.tokens.iter().any(is_plus);
        self.variables.learn(&annotated.tokens);
        annotated
    }

    fn is_between_problems(&self) -> bool {
        let is_labelled =
            self.next.label.as_ref().is_some_and(|label| label.kind == LabelKind::Problem);
        is_labelled || self.next.follows_an_answer
    }

    /// Do these lines begin with something that a label above them could belong to?
    fn begins_anew(&self, lines: &[TextLine]) -> bool {
        let first = lines.iter().find(|line| !line.body.is_empty() || line.closes_an_answer());
        first.is_some_and(|line| {
            !line.body.is_empty() && !self.text[line.body.clone()].starts_with('=')
        })
    }

    /// Is this `(a)` no label, but an expression or its first factor?
    fn is_operand(&self, label: &Label, labels_nothing: bool) -> bool {
        let Some(name) = label.as_operand() else { return false };
        let is_next_label = self.last_label.as_ref().is_some_and(|last| label.counts_on_from(last));
        if is_next_label {
            return false;
        }
        if labels_nothing {
            return true;
        }
        if self.chains.is_empty() || self.is_between_problems() {
            return false;
        }
        let is_constant = name == "0" || name == "1";
        let is_known =
            if is_constant { label.text.starts_with('(') } else { self.variables.has(name) };
        let is_awaited = self.last_part().is_some_and(Part::awaits_more);
        let may_be_step = self.purpose == Purpose::Derivations && !self.next.is_set_apart;
        is_known && (is_awaited || may_be_step)
    }

    fn add_label(&mut self, label: Label<'a>) {
        if label.kind == LabelKind::Lead {
            return;
        }
        if label.kind == LabelKind::Problem {
            self.variables = Vocabulary::default();
            self.has_plus = false;
        }
        // A label that comes twice, as in `F: …`, counts no problems.
        let is_repeated = self.last_label.as_ref().is_some_and(|last| last.text == label.text);
        let kind = if is_repeated { label.kind.min(LabelKind::Number) } else { label.kind };
        self.last_label = Some(label.clone());
        self.next.label = match self.next.label.take() {
            // Under a heading, a number may count the steps.
            Some(heading) if heading.kind >= LabelKind::Number && kind < LabelKind::Problem => {
                Some(Label { kind: LabelKind::Problem, ..heading })
            }
            _ => Some(Label { kind, ..label }),
        };
    }

    fn is_sign(&self, spelled: &Spelled) -> bool {
        spelled.is_step_sign() || self.further_signs.contains(&spelled.text)
    }

    fn last_part(&self) -> Option<&Part<'a>> {
        self.chains.last()?.parts.last()
    }

    fn joint(&self, first: &Spelled) -> Joint {
        let Some(last) = self.last_part() else { return Joint::NewChain };
        let label = self.next.label.as_ref().map(|label| label.kind);
        if label == Some(LabelKind::Problem) {
            return Joint::NewChain;
        }
        if self.is_sign(first) {
            return Joint::NextStep;
        }
        if label == Some(LabelKind::Number) || self.next.follows_an_answer {
            return Joint::NewChain;
        }
        if last.tokens.is_empty() {
            let is_answered = self.purpose == Purpose::Derivations || self.is_only_a_name();
            return if is_answered { Joint::NextStep } else { Joint::NewChain };
        }
        // A # at the start of a line is meant as a comment, which is refused later.
        let goes_on = first.token.joins_operands() && first.text != "#";
        if goes_on || last.awaits_more() { Joint::SameExpression } else { Joint::NewChain }
    }

    /// Is the last chain no more than `F =`?
    fn is_only_a_name(&self) -> bool {
        let Some([name, _]) = self.chains.last().map(|chain| &chain.parts[..]) else {
            return false;
        };
        Head::of(&name.tokens).is_some_and(|head| head.is_usual() || head.is_surely_a_name())
    }

    fn begin_chain(&mut self) {
        let chain = std::mem::take(&mut self.next);
        self.chains.push(Chain { parts: vec![Part::default()], ..chain });
        self.depth = 0;
    }

    fn refuse(&mut self, mistake: Mistake) {
        if let Some(chain) = self.chains.last_mut() {
            chain.mistake.get_or_insert(mistake);
        }
    }

    /// Many write an arrow for "and so".
    fn refuse_arrow(&mut self, first: &Spelled) {
        if first.token == Token::Link(Link::Implies) {
            let message = format!(
                "this {0} could be a step or an implication; write = for a step, or move the {0} to the end of the line above",
                first.text
            );
            self.refuse(Mistake::at(first, message));
        }
    }

    fn add_tokens(
        &mut self,
        Annotated { tokens, remarks, unclear_from }: &Annotated<'a>,
        comment: &'a str,
        doubt: Option<Doubt>,
        is_numbered: bool,
    ) {
        let Some(mut chain) = self.chains.pop() else { return };
        let mut part = chain.parts.pop().unwrap_or_default();
        part.doubt = part.doubt.or(doubt);
        let mut remarks = remarks.iter().peekable();
        for (index, spelled) in tokens.iter().enumerate() {
            let is_first = index == 0;
            let is_last = index + 1 == tokens.len();
            if self.is_sign(spelled) && (self.depth == 0 || is_first) {
                // A comment belongs to its line's last expression, also with a sign between them.
                if is_last && !is_first && !comment.is_empty() {
                    part.reason = comment;
                }
                let next = Part {
                    sign: Some(spelled.clone()),
                    is_within_line: !is_first && !is_last,
                    sign_begins_line: is_first,
                    is_numbered: is_first && is_numbered,
                    ..Part::default()
                };
                chain.parts.push(std::mem::replace(&mut part, next));
                self.depth = 0;
            } else if !(is_first && part.ends_with_operator(spelled)) {
                self.depth = spelled.token.depth_after(self.depth);
                part.tokens.push(spelled.clone());
            }
            if let Some(from) = unclear_from.filter(|&from| from <= index) {
                let start = tokens[from..].iter().take(2).find(|first| first.token != Token::Open);
                part.doubt
                    .get_or_insert_with(|| Doubt::Remark(start.unwrap_or(spelled).text.into()));
            }
            while let Some((_, remark)) = remarks.next_if(|(before, _)| *before <= index + 1) {
                if part.reason.is_empty() {
                    part.reason = self.text[remark.clone()].trim_start_matches(['|', ' ']);
                }
            }
        }
        let ends_in_sign = part.tokens.is_empty() && tokens.len() > 1;
        if !comment.is_empty() && !ends_in_sign {
            part.reason = comment;
        }
        chain.parts.push(part);
        self.chains.push(chain);
    }
}

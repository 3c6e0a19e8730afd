//! What is said about an answer, to the student and to the teacher.

use gifcast_logic::{Finding, Judgement, Lapse, Mark, Notation, Problem, Query, Work};

use crate::logic::wording::{counted, judgement};

/// A longer expression is cut where a sentence quotes it.
const MAX_QUOTED: usize = 80;

/// A line of an answer, as it was read.
pub struct WorkLine {
    pub number: usize,
    pub text: String,
    pub remark: String,
    /// `passed`, `failed` or `unmarked` for a step, and otherwise nothing.
    pub mood: &'static str,
}

/// Why an answer gets its points. It begins in lower case, and has no full stop.
pub fn verdict(problem: &Problem, mark: &Mark, notation: &Notation) -> String {
    let steps = mark.work.as_ref().map_or(&[][..], |work| &work.steps);
    let start = mark.work.as_ref().map(|work| &work.start);
    let first = start.map_or(0, |start| start.number);
    let quoted = start.map(|start| cut(&notation.print(&start.expr))).unwrap_or_default();
    let of_step = |index: usize| {
        let step = &steps[index];
        format!("line {} is {}", step.line.number, judgement(step, notation).trim_end_matches('.'))
    };
    match &mark.finding {
        Finding::Solved => "right and minimal".into(),
        Finding::Missing(None) => "there is no answer".into(),
        Finding::Missing(Some(line)) => {
            format!("there is no answer, and line {line} starts from no question of the sheet")
        }
        Finding::OnlyCopied => "the question is there, but no answer".into(),
        Finding::OtherQuestion => {
            format!("line {first} starts from {quoted}, which does not mean what the question does")
        }
        Finding::LateStart => {
            format!("line {first} starts from {quoted}, and not from the question")
        }
        Finding::WrongStep(index) => of_step(*index),
        Finding::Differs { row, values, wanted } => {
            let value =
                |(name, value): &(_, bool)| format!("{name} = {}", notation.constant(*value));
            let values = Vec::from_iter(values.iter().map(value)).join(", ");
            let [wanted, found] = [*wanted, !wanted].map(|value| notation.constant(value));
            format!(
                "line {first} is wrong: in row {row}, with {values}, it is {found} and not {wanted}"
            )
        }
        Finding::TooLong { literals, fewest } => {
            let literals = counted(*literals, "literal");
            format!("right, but not minimal: it ends with {literals}, and {fewest} will do")
        }
        Finding::Untidy => "right, but a constant or a double negation is left in it".into(),
        Finding::OtherShape => {
            let shape = problem.shape.map_or("", |shape| shape.phrase());
            format!("right, but the result is to be written {shape}")
        }
        Finding::Loose(lapses) => {
            let each = lapses.iter().take(3).map(|(index, lapse)| {
                format!("line {} {}", steps[*index].line.number, of_lapse(*lapse))
            });
            let more = if lapses.len() > 3 { ", and so on" } else { "" };
            format!("right and minimal, but {}{more}", Vec::from_iter(each).join(", "))
        }
        Finding::Open(Query::Unreadable(error)) => {
            format!("line {} can't be read: {}", error.line, error.message)
        }
        Finding::Open(Query::Sentence(line)) => {
            format!("line {line} may be a part of the answer, but is not written as a step")
        }
        Finding::Open(Query::Conjunction(line)) => {
            format!("the word \"or\" or \"and\" in line {line} may begin a second answer")
        }
        Finding::Open(Query::Step(index)) => of_step(*index),
        Finding::Open(Query::Stranger(line, name)) => {
            format!("line {line} has {name:.20} in it, which is no variable of the question")
        }
        Finding::Open(Query::Reason(index)) => {
            let line = &steps[*index].line;
            let reason = cut(&line.comment);
            format!(
                "line {} is right, but its reason \"{reason}\" is no law that is known here",
                line.number
            )
        }
        Finding::Open(Query::TwoAnswers) => "there are several answers, which differ".into(),
        Finding::Open(Query::TooMuchWork) => {
            "the hand-in is too long, or takes too much work to check".into()
        }
    }
}

fn of_lapse(lapse: Lapse) -> String {
    match lapse {
        Lapse::SeveralSteps => "takes several steps at once".into(),
        Lapse::Unnamed(law) => format!("does not name its law ({})", law.name()),
        Lapse::Misnamed(law) => format!("names another law than it uses ({})", law.name()),
    }
}

fn cut(text: &str) -> String {
    let more = if text.chars().count() > MAX_QUOTED { "…" } else { "" };
    format!("{text:.MAX_QUOTED$}{more}")
}

/// Equal for mistakes of one kind.
pub fn kind(mark: &Mark) -> String {
    let mut steps = mark.work.iter().flat_map(|work| &work.steps);
    let first_wrong = steps.find(|step| !step.judgement.is_right());
    let slip = first_wrong.and_then(|step| step.mistake.as_ref()).map(|mistake| mistake.slip);
    format!("{:?} {slip:?}", std::mem::discriminant(&mark.finding))
}

pub fn lines(problem: &Problem, mark: &Mark, notation: &Notation) -> Vec<WorkLine> {
    let Some(Work { start, steps, .. }) = &mark.work else { return Vec::new() };
    let lapses = if let Finding::Loose(lapses) = &mark.finding { &lapses[..] } else { &[] };
    let first = WorkLine {
        number: start.number,
        text: notation.print(&start.expr),
        remark: if problem.is_by_rows() { "the result" } else { "the start" }.into(),
        mood: "",
    };
    let later = steps.iter().enumerate().map(|(index, step)| {
        let lapse = lapses.iter().find(|(at, _)| *at == index);
        let (remark, mood) = match (lapse, &step.judgement) {
            (Some((_, lapse)), _) => (format!("right, but it {}", of_lapse(*lapse)), "failed"),
            // The verdict says why.
            _ if matches!(mark.finding, Finding::WrongStep(at) if at == index) => {
                ("wrong".into(), "failed")
            }
            (None, Judgement::Wrong { .. }) => (judgement(step, notation), "failed"),
            (None, verdict) if verdict.is_right() => (judgement(step, notation), "passed"),
            (None, _) => (judgement(step, notation), "unmarked"),
        };
        let text = format!("= {}", notation.print(&step.line.expr));
        WorkLine { number: step.line.number, text, remark, mood }
    });
    std::iter::once(first).chain(later).collect()
}

/// The place that can't be read, with a pointer under it.
pub fn excerpt(mark: &Mark) -> Option<String> {
    let Finding::Open(Query::Unreadable(error)) = &mark.finding else { return None };
    Some(error.to_string().split_once('\n')?.1.to_owned())
}

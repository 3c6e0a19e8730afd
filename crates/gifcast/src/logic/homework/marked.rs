//! One student's marks, in the words that all outputs share.

use gifcast_class::Student;
use gifcast_exercise::Diagnosis;
use gifcast_logic::{Budget, Finding, Mark, Problem, Rigour, Sheet};

use super::papers::Papers;
use super::wording::{self, WorkLine};
use crate::logic::Style;
use crate::marks::feedback::Mistake;
use crate::marks::scores::{Assignment, Cell, Row, Total, rounded};
use crate::marks::status::{Obstacle, Status};

/// The most work on one hand-in, which is a few seconds'.
const MAX_WORK: u64 = 3_000_000_000;

pub struct Marker<'a> {
    pub sheet: &'a Sheet,
    pub rigour: Rigour,
    pub(in crate::logic) style: &'a Style,
}

pub struct Marked {
    pub label: String,
    pub student: Student,
    /// One for each question.
    pub answers: Result<Vec<Answer>, Obstacle>,
}

pub struct Answer {
    /// Such as `Q2b`.
    pub name: String,
    pub question: String,
    pub worth: f64,
    /// `None` if a person has to tell.
    pub points: Option<f64>,
    pub is_solved: bool,
    /// Nothing was found for it, not even a wrong attempt.
    pub is_blank: bool,
    /// Why it gets these points. It begins in lower case, and has no full stop.
    pub verdict: String,
    /// The same for all who have made this mistake.
    kind: String,
    pub lines: Vec<WorkLine>,
    /// The line that can't be read, and a pointer under it.
    pub excerpt: Option<String>,
}

impl Marker<'_> {
    pub fn assignment(&self) -> Assignment {
        let tasks = self.sheet.problems.iter().map(|problem| (name_of(problem), problem.points));
        Assignment {
            name: "logic".into(),
            title: self.sheet.title.clone().unwrap_or("Boolean algebra".into()),
            noun: "question",
            tasks: tasks.collect(),
        }
    }

    pub fn answers(&self, papers: &Papers) -> Result<Vec<Answer>, Obstacle> {
        let texts = Vec::from_iter(papers.texts.iter().map(|paper| paper.text.as_str()));
        let marks = self.sheet.mark(&texts, self.rigour, &Budget::new(MAX_WORK));
        let answer = |(problem, mark)| self.answer(problem, mark, papers);
        let answers = Vec::from_iter(self.sheet.problems.iter().zip(&marks).map(answer));
        match papers.unread.first() {
            Some(cause) if answers.iter().all(|answer| answer.is_blank) => {
                Err(Obstacle(Status::NoText, cause.clone()))
            }
            _ => Ok(answers),
        }
    }

    fn answer(&self, problem: &Problem, mark: &Mark, papers: &Papers) -> Answer {
        // One line, such as `AC`, may be too little to tell a notation by.
        let with_steps = mark.work.as_ref().filter(|work| !work.steps.is_empty());
        let own = with_steps.map_or(&problem.question.notation, |work| &work.notation);
        let notation = self.style.notation_or(own);
        let mut verdict = wording::verdict(problem, mark, &notation);
        let mut points = mark.share().map(|share| rounded(share * problem.points));
        if papers.texts.len() > 1 && !mark.is_solved() && (mark.work.is_some() || points.is_none())
        {
            verdict += &format!(" (in \"{}\")", papers.texts[mark.file].name);
        }
        // What is lacking may be on the photo.
        if let Some(cause) = papers.unread.first().filter(|_| !mark.is_solved()) {
            verdict += &format!(", but {cause}");
            points = None;
        }
        let shape = problem.shape.map(|shape| format!(", {}", shape.phrase())).unwrap_or_default();
        Answer {
            name: name_of(problem),
            question: format!("{}{shape}", problem.text),
            worth: problem.points,
            points,
            is_solved: mark.is_solved(),
            is_blank: matches!(mark.finding, Finding::Missing(None)),
            verdict: verdict.replace(char::is_control, " "),
            kind: wording::kind(mark),
            lines: wording::lines(problem, mark, &notation),
            excerpt: wording::excerpt(mark),
        }
    }
}

fn name_of(problem: &Problem) -> String {
    match &problem.label {
        number if number.starts_with(char::is_numeric) => format!("Q{number}"),
        letter => format!("({letter})"),
    }
}

impl Answer {
    fn remark(&self) -> String {
        format!("{}: {}.", self.name, self.verdict)
    }

    fn cell(&self) -> Cell {
        match self.points {
            None => Cell::Unmarked,
            Some(points) if self.is_solved => Cell::Passed(points),
            Some(number) => {
                Cell::Failed { number, message: self.remark(), evidence: String::new() }
            }
        }
    }
}

impl Marked {
    pub fn single(label: &str, answers: Vec<Answer>) -> Marked {
        Marked { label: label.to_owned(), student: Student::default(), answers: Ok(answers) }
    }

    pub fn status(&self) -> Status {
        match &self.answers {
            Err(Obstacle(status, _)) => *status,
            Ok(_) if self.points().is_none() => Status::NeedsALook,
            Ok(_) => Status::Marked,
        }
    }

    /// The sum, if every answer has its points.
    pub fn points(&self) -> Option<f64> {
        let answers = self.answers.as_ref().ok()?;
        answers.iter().map(|answer| answer.points).sum::<Option<f64>>().map(rounded)
    }

    pub fn is_passed(&self) -> bool {
        self.answers.as_ref().is_ok_and(|answers| answers.iter().all(|answer| answer.is_solved))
    }

    pub fn row(&self, assignment: &Assignment) -> Row {
        let (total, cells, remarks) = match &self.answers {
            Err(Obstacle(_, cause)) => {
                let cells = vec![Cell::Unmarked; assignment.tasks.len()];
                (Err(cause.clone()), cells, format!("Not marked, because {cause}."))
            }
            Ok(answers) => {
                let unsolved = answers.iter().filter(|answer| !answer.is_solved);
                let remarks = Vec::from_iter(unsolved.map(Answer::remark)).join(" ");
                let comment = format!(" {remarks}").trim_end().to_owned();
                let is_passed = self.is_passed();
                let total = self.points().map(|points| Total { points, is_passed, comment });
                let cells = answers.iter().map(Answer::cell).collect();
                (total.ok_or_else(|| what_is_open(answers)), cells, remarks)
            }
        };
        let (label, student) = (self.label.clone(), self.student.clone());
        Row { label, student, status: self.status(), total, cells, remarks }
    }

    /// For the teacher's page.
    pub fn mistakes(&self) -> Vec<Mistake> {
        let answers = self.answers.iter().flatten();
        let mistake = |answer: &Answer| Mistake {
            task: answer.name.clone(),
            diagnosis: Diagnosis::new(&answer.verdict, ""),
            kind: answer.kind.clone(),
        };
        answers.filter(|answer| answer.points.is_some() && !answer.is_solved).map(mistake).collect()
    }
}

fn what_is_open(answers: &[Answer]) -> String {
    let open = Vec::from_iter(answers.iter().filter(|answer| answer.points.is_none()));
    let names = Vec::from_iter(open.iter().map(|answer| answer.name.as_str())).join(", ");
    match open[..] {
        [only] => format!("{names} needs a look: {}", only.verdict),
        [first, ..] => format!("{names} need a look. In {}, {}", first.name, first.verdict),
        [] => String::new(),
    }
}

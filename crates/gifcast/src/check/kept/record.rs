//! A whole report as plain data. Only the build that wrote a record reads it, so its form may change.

use std::process::ExitStatus;

use base64::prelude::{BASE64_STANDARD, Engine};
use gifcast_codec::{Raster, Rgb};
use gifcast_exercise::{
    Breakdown, Diagnosis, Failure, Heading, Pictures, Report, Symbol, TaskReport, Verdict,
};
use gifcast_kit::{Cell, Direction, Senses, TickLine};
use gifcast_sandbox::Limit;
use serde::{Deserialize, Serialize};

use crate::check::examiner::Finding;

#[derive(Serialize, Deserialize)]
pub struct Record {
    /// Each task's name, worth and verdict.
    tasks: Vec<(String, f64, VerdictRecord)>,
    left_children: bool,
    picture: Option<RasterRecord>,
    limit: Option<Limit>,
}

#[derive(Serialize, Deserialize)]
enum VerdictRecord {
    Passed,
    Failed(Box<FailureRecord>),
    Needs(String),
}

#[derive(Serialize, Deserialize)]
struct FailureRecord {
    task: String,
    what: String,
    advice: String,
    seed: Option<u64>,
    keys: Vec<String>,
    tick: u64,
    pictures: Option<PicturesRecord>,
    lead_up: Vec<RasterRecord>,
    headings: Vec<(u64, HeadingRecord)>,
    expected_heading: Option<HeadingRecord>,
    breakdown: Option<BreakdownRecord>,
    last_words: String,
}

#[derive(Serialize, Deserialize)]
struct PicturesRecord {
    actual: RasterRecord,
    expected: Option<RasterRecord>,
    differences: Vec<[i32; 2]>,
    legend: Vec<(Rgb, char, String)>,
}

/// The size, and the pixels in Base64.
#[derive(Serialize, Deserialize)]
struct RasterRecord((usize, usize), String);

/// The cell, and the direction's place among all.
#[derive(Serialize, Deserialize)]
struct HeadingRecord([i32; 2], usize);

#[derive(Serialize, Deserialize)]
struct BreakdownRecord(#[serde(with = "BreakdownForm")] Breakdown);

#[derive(Serialize, Deserialize)]
#[serde(remote = "Breakdown")]
enum BreakdownForm {
    NotStarted,
    NotCompiled,
    Crashed(#[serde(with = "exit_status")] ExitStatus),
    OutOfTime,
    Stuck,
    NoFrame,
}

impl Record {
    pub fn of(report: &Report, limit: Option<Limit>) -> Record {
        let tasks = report.tasks.iter().map(|task| {
            let verdict = match &task.verdict {
                Verdict::Passed => VerdictRecord::Passed,
                Verdict::Failed(failure) => {
                    VerdictRecord::Failed(FailureRecord::of(failure).into())
                }
                Verdict::Needs(task) => VerdictRecord::Needs(task.clone()),
            };
            (task.name.clone(), task.worth, verdict)
        });
        let picture = report.picture.as_ref().map(RasterRecord::of);
        Record { tasks: tasks.collect(), left_children: report.left_children, picture, limit }
    }

    pub fn into_result(self) -> Option<Finding> {
        let mut tasks = Vec::new();
        for (name, worth, verdict) in self.tasks {
            let verdict = match verdict {
                VerdictRecord::Passed => Verdict::Passed,
                VerdictRecord::Failed(record) => Verdict::Failed(record.into_failure()?.into()),
                VerdictRecord::Needs(task) => Verdict::Needs(task),
            };
            tasks.push(TaskReport { name, worth, verdict });
        }
        let picture = self.picture.as_ref().and_then(RasterRecord::raster);
        Some((Report { tasks, left_children: self.left_children, picture }, self.limit))
    }
}

impl FailureRecord {
    fn of(failure: &Failure) -> FailureRecord {
        let headings = failure.headings.iter();
        FailureRecord {
            task: failure.task.clone(),
            what: failure.diagnosis.what.clone(),
            advice: failure.diagnosis.advice.clone(),
            seed: failure.seed,
            keys: failure.keys.iter().map(TickLine::to_string).collect(),
            tick: failure.tick,
            pictures: failure.pictures.as_ref().map(PicturesRecord::of),
            lead_up: failure.lead_up.iter().map(RasterRecord::of).collect(),
            headings: headings.map(|(&tick, &it)| (tick, HeadingRecord::of(it))).collect(),
            expected_heading: failure.expected_heading.map(HeadingRecord::of),
            breakdown: failure.breakdown.map(BreakdownRecord),
            last_words: failure.last_words.clone(),
        }
    }

    fn into_failure(self) -> Option<Failure> {
        let keys = self.keys.iter().map(|line| TickLine::parse(line, Senses::ALL).ok());
        let headings = self.headings.into_iter();
        Some(Failure {
            task: self.task,
            diagnosis: Diagnosis::new(self.what, self.advice),
            seed: self.seed,
            keys: keys.collect::<Option<_>>()?,
            tick: self.tick,
            pictures: match self.pictures {
                Some(pictures) => Some(pictures.into_pictures()?),
                None => None,
            },
            lead_up: self.lead_up.iter().map(RasterRecord::raster).collect::<Option<_>>()?,
            headings: headings.map(|(tick, it)| (tick, it.into_heading())).collect(),
            expected_heading: self.expected_heading.map(HeadingRecord::into_heading),
            breakdown: self.breakdown.map(|record| record.0),
            last_words: self.last_words,
        })
    }
}

impl PicturesRecord {
    fn of(pictures: &Pictures) -> PicturesRecord {
        let legend = pictures.legend.iter();
        PicturesRecord {
            actual: RasterRecord::of(&pictures.actual),
            expected: pictures.expected.as_ref().map(RasterRecord::of),
            differences: pictures.differences.iter().map(|cell| cell.xy()).collect(),
            legend: legend.map(|it| (it.color, it.sign, it.meaning.clone())).collect(),
        }
    }

    fn into_pictures(self) -> Option<Pictures> {
        let legend = self.legend.into_iter();
        Some(Pictures {
            actual: self.actual.raster()?,
            expected: match self.expected {
                Some(expected) => Some(expected.raster()?),
                None => None,
            },
            differences: self.differences.into_iter().map(|[x, y]| Cell { x, y }).collect(),
            legend: legend.map(|(color, sign, meaning)| Symbol { color, sign, meaning }).collect(),
        })
    }
}

impl RasterRecord {
    fn of(raster: &Raster) -> RasterRecord {
        RasterRecord(raster.size(), BASE64_STANDARD.encode(raster.pixels().as_flattened()))
    }

    fn raster(&self) -> Option<Raster> {
        let RasterRecord((width, height), pixels) = self;
        Raster::new(*width, *height, BASE64_STANDARD.decode(pixels).ok()?).ok()
    }
}

impl HeadingRecord {
    fn of(Heading { cell, direction }: Heading) -> HeadingRecord {
        let place = Direction::ALL.iter().position(|&other| other == direction);
        HeadingRecord(cell.xy(), place.unwrap_or(0))
    }

    fn into_heading(self) -> Heading {
        let HeadingRecord([x, y], place) = self;
        Heading { cell: Cell { x, y }, direction: Direction::ALL[place % Direction::ALL.len()] }
    }
}

/// As the system's own number.
mod exit_status {
    #[cfg(unix)]
    use std::os::unix::process::ExitStatusExt;
    #[cfg(windows)]
    use std::os::windows::process::ExitStatusExt;
    use std::process::ExitStatus;

    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(status: &ExitStatus, to: S) -> Result<S::Ok, S::Error> {
        #[cfg(unix)]
        let number = status.into_raw();
        #[cfg(windows)]
        let number = status.code().unwrap_or_default().cast_unsigned();
        number.serialize(to)
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<ExitStatus, D::Error> {
        Deserialize::deserialize(from).map(ExitStatus::from_raw)
    }
}

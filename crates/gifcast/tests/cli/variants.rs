//! Tries an exercise's checker on a right solution, and on that with small edits.

use std::time::Duration;

use gifcast_exercise::{CheckOptions, Exercise, Language, Report};
use gifcast_session::Stop;
use serde_json::Value;

use crate::Folder;
use crate::checker::marks;
use crate::solutions::solution;

/// A text in a solution, and what replaces it wherever it stands.
pub type Edit<'a> = (&'a str, &'a str);

/// The reference solution of an exercise.
pub struct Solution {
    pub exercise: &'static str,
    pub language: Language,
}

impl Solution {
    /// Its source after these `edits`.
    #[track_caller]
    pub fn with(&self, edits: &[Edit]) -> String {
        let mut source = solution(self.exercise, self.language).source;
        for (from, to) in edits {
            assert!(source.contains(from), "the solution has no {from:?}");
            source = source.replace(from, to);
        }
        source
    }

    /// What `gifcast check` prints with these `options`, and whether it passes.
    #[track_caller]
    pub fn output(&self, edits: &[Edit], options: &str) -> (String, bool) {
        let folder = Folder::new();
        let mut program = solution(self.exercise, self.language);
        program.source = self.with(edits);
        program.write(&folder.path("")).unwrap();
        let script = format!("gifcast check {} {options} -- {}", self.exercise, program.command);
        let mut check = folder.shell(&script);
        check.env("TMPDIR", folder.path("")).env_remove("CARGO_TARGET_DIR");
        let output = check.env_remove("PYTHONUNBUFFERED").output().unwrap();
        assert!(!output.stdout.is_empty(), "{}", String::from_utf8_lossy(&output.stderr));
        (String::from_utf8(output.stdout).unwrap(), output.status.success())
    }

    /// The report in JSON.
    #[track_caller]
    pub fn check(&self, edits: &[Edit], options: &str) -> Value {
        let (json, is_passed) = self.output(edits, &format!("--json {options}"));
        let report: Value = json.parse().unwrap();
        assert_eq!(report["passed"], is_passed);
        report
    }

    /// The library's report. Unlike the command, it judges slowness also on an overloaded machine.
    #[track_caller]
    pub fn report(&self, edits: &[Edit]) -> Report {
        let folder = Folder::new();
        let mut program = solution(self.exercise, self.language);
        program.source = self.with(edits);
        program.write(&folder.path("")).unwrap();
        let options = CheckOptions::new(1, Duration::from_secs(10), Stop::default());
        Exercise::named(self.exercise)
            .unwrap()
            .check(|| folder.shell(&program.command), &options)
            .unwrap()
    }

    /// Another right way, which must pass every task.
    #[track_caller]
    pub fn passes(&self, habit: &str, edits: &[Edit]) {
        // Each habit is tried with a seed of its own.
        let report = self.check(edits, &format!("--timeout 40 --seed {}", habit.len()));
        assert_eq!(report["passed"], true, "{habit}: {report:#}");
    }

    /// Each of these `edits` alone gets the `expected` marks, and the advice beside it.
    #[track_caller]
    pub fn each_fails(&self, expected: &str, edits: &[(&str, &str, &str)]) {
        for &(from, to, advice) in edits {
            self.fails(to, &[(from, to)], expected, advice);
        }
    }

    /// A mistake, which must get these [`marks`], and a failure that has the words of `advice`.
    /// A `?` among the marks allows `P` and `-`.
    #[track_caller]
    pub fn fails(&self, mistake: &str, edits: &[Edit], expected: &str, advice: &str) {
        let report = self.check(edits, "--timeout 40");
        let found = marks(&report);
        let fits = |(found, expected)| found == expected || (expected == '?' && found != 'F');
        let has_marks =
            found.len() == expected.len() && found.chars().zip(expected.chars()).all(fits);
        let mut tasks = report["tasks"].as_array().unwrap().iter();
        let has_advice = tasks.any(|task| task["detail"].as_str().unwrap().contains(advice));
        assert!(
            has_marks && has_advice,
            "{mistake}: {found}, not {expected} {advice:?}: {report:#}"
        );
    }
}

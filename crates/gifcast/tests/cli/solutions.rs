//! The reference solutions. A file in `tests/solutions` holds only an exercise's tasks, and takes
//! the place of the skeleton's.

use std::fs;
use std::path::Path;

use gifcast_exercise::{Language, Skeletons, Starter};

/// A skeleton's tasks stand between the lines with these words.
const START: &str = "Your tasks start here.";
const END: &str = "The rest is finished.";

/// The exercise's skeleton with its tasks done. Its `source` is the whole program.
pub fn solution(exercise: &str, language: Language) -> Starter {
    let file = format!("tests/solutions/{exercise}.{}", language.extension());
    let tasks = fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(&file)).expect(&file);
    skeleton_with(exercise, language, &tasks)
}

/// The exercise's skeleton with other `tasks`.
pub fn skeleton_with(exercise: &str, language: Language, tasks: &str) -> Starter {
    let mut starter = Skeletons::of(exercise).expect(exercise).starter(language);
    let line_with = |words: &str| {
        let place = starter.source.find(words).expect(words);
        starter.source[..place].rfind('\n').unwrap() + 1
    };
    let gap = if language == Language::Python { "\n\n" } else { "\n" };
    starter.source.replace_range(line_with(START)..line_with(END), &format!("{tasks}{gap}"));
    starter.source = starter.source.replace("#![allow(dead_code, unused_variables)]\n", "");
    starter
}

/// `.ci/languages` lints what this leaves in `target/tmp/programs`.
#[test]
fn every_skeleton_has_a_solution() {
    let programs = Path::new(env!("CARGO_TARGET_TMPDIR")).join("programs");
    let _ = fs::remove_dir_all(&programs);
    for language in Language::ALL {
        let write = |starter: &Starter, folder: &str| {
            starter.write(&programs.join(language.name()).join(folder)).unwrap();
        };
        write(&Starter::colors(language), "starter");
        for skeletons in Skeletons::ALL {
            let skeleton = skeletons.starter(language);
            let solution = solution(skeletons.exercise, language);
            assert!(skeleton.source.contains("Task 1") && !solution.source.contains("Task 1"));
            write(&skeleton, &format!("skeleton-{}", skeletons.exercise));
            write(&solution, &format!("solution-{}", skeletons.exercise));
        }
    }
}

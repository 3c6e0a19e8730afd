//! Questions that are made from a seed.

use gifcast_logic::{
    Budget, Difficulty, MAX_QUESTIONS, Mark, Notation, Options, Rigour, Sheet, practice_questions,
    simplify,
};

fn printed(seed: u64, difficulty: Difficulty, count: usize) -> Vec<String> {
    let questions = practice_questions(seed, difficulty, count);
    questions.iter().map(|question| Notation::named("algebra").print(question)).collect()
}

/// Teachers make a sheet again from its seed, so these must never change.
#[test]
fn a_seed_keeps_its_questions() {
    let last = Difficulty::ALL.map(|difficulty| printed(1, difficulty, 10).remove(9));
    assert_eq!(
        last,
        [
            "(A' + C)·(A' + B + C)·(A' + B' + C)",
            "A·C + A·(A' + D') + A·B·C + A·B'·C",
            "A'·B'·C'·D' + A·B'·(C + D)' + A'·(C + B')·(C + D') + A·B'·C·D'"
        ]
    );
}

#[test]
fn a_longer_sheet_begins_with_the_shorter_one() {
    let longest = printed(7, Difficulty::Easy, usize::MAX);
    assert_eq!(longest.len(), MAX_QUESTIONS);
    assert_eq!(longest[..5], printed(7, Difficulty::Easy, 5));
    assert_ne!(longest[..5], printed(8, Difficulty::Easy, 5));
}

#[test]
fn answers_differ_and_harder_questions_take_more_steps() {
    let steps = Difficulty::ALL.map(|difficulty| {
        let mut steps = 0;
        for seed in 0..6 {
            let mut results = Vec::new();
            for question in practice_questions(seed, difficulty, 8) {
                let answer = simplify(&question, Options { form: None, basic: true }).unwrap();
                let text = Notation::named("algebra").print(&question);
                assert!(answer.steps.len() >= 2 && answer.is_minimal, "{text}");
                assert!(!results.contains(answer.result()), "{text}");
                results.push(answer.result().clone());
                steps += answer.steps.len();
            }
        }
        steps
    });
    assert!(steps.is_sorted_by(|easier, harder| 5 * easier < 4 * harder), "{steps:?}");
}

#[test]
fn the_solutions_of_many_sheets_pass_strictly() {
    let notation = Notation::named("algebra");
    for (seed, difficulty) in (100..160).zip(Difficulty::ALL.into_iter().cycle()) {
        let mut solutions = String::new();
        for question in practice_questions(seed, difficulty, 3) {
            solutions += &format!("\n{}\n", notation.print(&question));
            for (law, expr) in simplify(&question, Options::default()).unwrap().steps {
                solutions += &format!("= {} -- {}\n", notation.print(&expr), law.name());
            }
        }
        let sheet = Sheet::read(&printed(seed, difficulty, 3).join("\n"), None).unwrap();
        let marks = sheet.mark(&[&solutions], Rigour::Strict, &Budget::unlimited());
        assert!(marks.len() == 3 && marks.iter().all(Mark::is_solved), "{solutions}");
    }
}

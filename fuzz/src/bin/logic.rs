//! Any text is refused, or read as derivations that can be checked and as questions that can be
//! solved. An expression reads back the same in its own notation, and all LaTeX closes its groups.
#![no_main]

use gifcast_logic::{
    Agreement, Budget, KarnaughMap, Names, Question, Request, check_within, latex, read,
    read_derivations, read_question, read_questions, solve,
};

/// About a millisecond.
const WORK: u64 = 1_000_000;

/// A larger truth table would only slow the search down.
const MAX_VARIABLES: usize = 6;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let budget = Budget::new(WORK);
    for derivation in read_derivations(text, None).into_iter().flatten() {
        let _ = check_within(&derivation, &budget);
    }
    for question in read_questions(text, None) {
        match question {
            Ok(question) => answer(&question, &budget),
            Err(error) => assert_closed(&latex::text(&error.to_string())),
        }
    }
    for names in [Names::Words, Names::Letters] {
        // A list's variables are printed as letters, and a lone comparison reads back as an operator.
        let is_plain = |name: &str| name.chars().all(char::is_alphanumeric);
        if let Ok((expr, notation)) = read(text, Some(names))
            && read_question(text, Some(names)).is_ok_and(|question| question.rows.is_none())
            && expr.variables().iter().all(|name| is_plain(name))
        {
            let printed = notation.print(&expr);
            let again = read(&printed, Some(names)).ok();
            // In a derivation, `L.H.S` and `R.H.S` name its sides.
            let names_a_side = printed.to_uppercase().contains(".H.S");
            assert!(names_a_side || again.is_none_or(|(again, _)| again == expr), "{printed}");
        }
    }
});

fn answer(question: &Question, budget: &Budget) {
    assert_closed(&latex::inline(&question.expr, &question.notation));
    if question.variables.len() > MAX_VARIABLES {
        return;
    }
    let function = question.function().unwrap();
    assert_closed(&latex::table(&function, question.name.as_deref().unwrap_or("F")));
    let Ok(solution) = solve(question, Request::default(), budget) else { return };
    let answer = &solution.answer;
    let result = answer.steps.last().map_or(&answer.question, |(_, expr)| expr);
    assert_eq!(function.agreement(result), Agreement::Agrees);
    assert_closed(&latex::derivation(answer, &question.notation));
    if let Some(cover) = function.minimal_cover(question.listed_as, budget)
        && let Ok(map) = KarnaughMap::of(&function, &cover)
    {
        assert_closed(&latex::map(&map, &question.notation));
    }
}

/// No text of a user's has opened or closed a group or a formula.
fn assert_closed(latex: &str) {
    let (mut depth, mut is_in_formula) = (0_u32, false);
    let mut characters = latex.chars();
    while let Some(character) = characters.next() {
        match character {
            '\\' => _ = characters.next(),
            '{' => depth += 1,
            '}' => depth = depth.checked_sub(1).expect(latex),
            '$' => is_in_formula = !is_in_formula,
            _ => {}
        }
    }
    assert!(depth == 0 && !is_in_formula, "{latex}");
}

//! Derivations and remarks as a teacher would give them.

use gifcast_logic::{
    Answer, Form, Judgement, Law, Notation, Options, Slip, check, read, read_derivations, simplify,
};

fn solved(text: &str) -> (Answer, Notation) {
    let (question, notation) = read(text, None).unwrap();
    (simplify(&question, Options::default()).unwrap(), notation)
}

/// Each step's law and line.
fn steps(text: &str) -> Vec<(&'static str, String)> {
    let (answer, notation) = solved(text);
    answer.steps.iter().map(|(law, line)| (law.name(), notation.print(line))).collect()
}

fn laws(text: &str) -> Vec<&'static str> {
    steps(text).into_iter().map(|(law, _)| law).collect()
}

fn textbook() -> impl Iterator<Item = &'static str> {
    include_str!("data/textbook.txt").lines()
}

#[test]
fn the_plainest_law_that_fits_is_taken() {
    let lines = ["A + B + B'C + B'C'D", "A + B + C + C'D", "A + B + C + D"];
    assert_eq!(steps("A + A'B + A'B'C + A'B'C'D"), lines.map(|line| ("redundancy", line.into())));
    assert_eq!(
        laws("(BC' + A'D)(AB' + CD')"),
        ["distribution", "complement", "domination", "identity"]
    );
    assert_eq!(laws("AB + A'C + BCD"), ["consensus"]);
    assert_eq!(laws("AB + A'C + B'C"), ["distribution", "De Morgan", "redundancy"]);
}

#[test]
fn xor_has_laws_of_its_own() {
    assert_eq!(laws("x xor y xor x"), ["xor cancels", "identity"]);
    assert_eq!(laws("AB ⊕ AC"), ["distribution"]);
    let steps = steps("(A xor B) xor AB");
    assert!(steps.len() <= 5 && steps.iter().all(|(law, _)| *law != "definition of xor"));
    assert_eq!(steps[steps.len() - 1].1, "A + B");
}

#[test]
fn a_derivation_stops_at_the_minimum_and_shorter_forms_are_remarks() {
    for (text, count, remark) in [
        ("A'B'C + A'BC' + AB'C' + ABC", 0, Some("A ⊕ B ⊕ C")),
        ("A'BC + AB'C", 1, Some("C(A ⊕ B)")),
        ("A'B' + AB", 0, Some("(A ⊕ B)'")),
        ("AB + AC + BC", 0, Some("A(B + C) + BC")),
        ("(a + b + c')(a'b' + c)", 0, Some("((a + b) ⊕ c)'")),
        ("AB + A'C", 0, None),
    ] {
        let (answer, _) = solved(text);
        assert_eq!(answer.steps.len(), count, "{text}");
        assert_eq!(answer.shorter, remark.map(|text| read(text, None).unwrap().0), "{text}");
    }
}

#[test]
fn textbook_problems_take_few_steps_which_check_names_alike() {
    for text in textbook() {
        assert!(steps(text).len() <= 9, "{text}");
        for form in [None, Some(Form::SumOfProducts), Some(Form::ProductOfSums)] {
            let (question, notation) = read(text, None).unwrap();
            let answer = simplify(&question, Options { form, basic: false }).unwrap();
            let lines =
                answer.steps.iter().map(|(_, line)| format!("\n= {}", notation.print(line)));
            let paper = format!("{}{}", notation.print(&question), String::from_iter(lines));
            let checked = check(&read_derivations(&paper, None).remove(0).unwrap()).unwrap();
            assert!(answer.is_minimal && checked.steps.len() == answer.steps.len(), "{paper}");
            for step in checked.steps {
                assert!(matches!(step.judgement, Judgement::Right(_)), "{paper}");
            }
        }
    }
}

#[test]
fn constants_go_by_their_own_laws() {
    let own = [Law::Identity, Law::Domination, Law::Complement, Law::XorWithOne];
    let mut count = 0;
    for text in textbook().filter(|text| !text.contains('⊕') && !text.contains("xor")) {
        let (answer, _) = solved(text);
        let lines =
            std::iter::once(&answer.question).chain(answer.steps.iter().map(|step| &step.1));
        for (before, (law, _)) in lines.zip(&answer.steps) {
            if Notation::named("algebra").print(before).contains(['0', '1']) {
                assert!(own.contains(law), "{text}");
                count += 1;
            }
        }
    }
    assert!(count > 10);
}

/// The slip, the part that went wrong, and what would have been right.
fn mistake(before: &str, after: &str) -> Option<(Slip, String, String)> {
    let derivation = read_derivations(&format!("{before}\n= {after}"), None).remove(0).unwrap();
    let step = check(&derivation).unwrap().steps.remove(0);
    assert!(matches!(step.judgement, Judgement::Wrong { .. }), "{before} = {after}");
    let algebra = read("AB + C' → D", None).unwrap().1;
    let mistake = step.mistake?;
    let right = mistake.right.map(|right| algebra.print(&right)).unwrap_or_default();
    Some((mistake.slip, algebra.print(&mistake.part), right))
}

#[test]
fn a_common_slip_is_named() {
    use Slip::*;
    for (before, after, slip, part, right) in [
        ("(A + B)'", "A' + B'", DeMorganKeptOperator, "(A + B)'", "A'B'"),
        ("C + (AB')'D", "C + A'BD", DeMorganKeptOperator, "(AB')'", "A' + B"),
        ("A' + B'", "(A + B)'", DeMorganKeptOperator, "(A + B)'", "A'B'"),
        ("(A + B)'", "A' + B", DeMorganKeptOperator, "(A + B)'", "A'B'"),
        ("(AB + CD)'", "A'B'C'D'", DeMorganKeptOperator, "(AB + CD)'", "(AB)'(CD)'"),
        ("(AB + CD)'", "A'B' + C'D'", DeMorganKeptOperator, "(AB + CD)'", "(AB)'(CD)'"),
        ("(A + B)'", "AB", DeMorganMissedItem, "(A + B)'", "A'B'"),
        ("(A + B')' + C", "A'B' + C", DeMorganMissedItem, "(A + B')'", "A'B"),
        ("A + A'", "0", WrongComplement, "A + A'", "1"),
        ("B(A + A') + C", "C", WrongComplement, "A + A'", "1"),
        ("AA'B + C", "B + C", WrongComplement, "AA'", "0"),
        ("B(A + A')", "0", WrongComplement, "A + A'", "1"),
        ("AA' + B", "1", WrongComplement, "AA'", "0"),
        ("A + 1", "A", WrongConstant, "A + 1", "1"),
        ("A(1 + B)", "1", WrongConstant, "A(1)", "A"),
        ("A + A + B", "1 + B", WrongRepeat, "A + A", "A"),
        ("A(B + C)", "(A + B)(A + C)", DistributedOverWrongOperator, "A(B + C)", "AB + AC"),
        ("A + BC", "AB + AC", DistributedOverWrongOperator, "A + BC", "(A + B)(A + C)"),
        ("A(B + C) + D", "AB + C + D", DistributedInPart, "A(B + C)", "AB + AC"),
        ("AB + C", "A(B + C)", DistributedInPart, "A(B + C)", "AB + AC"),
        ("A + AB", "AB", AbsorbedWrongTerm, "A + AB", "A"),
        ("A + AB", "A + B", AbsorbedWrongTerm, "A + AB", "A"),
        ("A + A'B", "A", AbsorbedWrongTerm, "A + A'B", "A + B"),
        ("AB + A'B'", "1", CombinedStrangers, "AB + A'B'", ""),
        ("ABC + AB'C' + D", "A + D", CombinedStrangers, "ABC + AB'C'", ""),
        ("A → B", "A + B'", WrongDefinition, "A → B", "A' + B"),
        ("AB' + CD", "AB + CD", LostNegation, "B", "B'"),
        ("A(B' + C) + D", "AB + AC + D", LostNegation, "B", "B'"),
        ("AB + CD", "AB + C'D", ExtraNegation, "C'", "C"),
        ("AB + BC + CD", "AB + CD", DroppedTerm, "BC", ""),
        ("(A + B)(C + D)", "AC + BD", DroppedTerm, "AD + BC", ""),
        ("A(B + C)", "ABC", SwappedOperator, "B + C", ""),
        ("ABC + D", "AB + D", DroppedFactor, "C", ""),
    ] {
        let expected = Some((slip, part.into(), right.into()));
        assert_eq!(mistake(before, after), expected, "{before} = {after}");
    }
}

#[test]
fn a_wrong_step_without_a_likely_cause_gets_no_guess() {
    for (before, after) in
        [("AB + CD", "AC + B'D"), ("AB + C", "0"), ("A + A'B + A'B'C", "1"), ("A + B", "C")]
    {
        assert_eq!(mistake(before, after), None, "{before} = {after}");
    }
}

//! Derivations and questions as students write them on paper.

use gifcast_logic::{
    Judgement, Notation, Reading, check, read_derivations, read_question, read_questions,
};
use gifcast_testing::seeded;
use proptest::prelude::*;

/// The verdicts of each derivation, with a `|` between two derivations. A right step is its law.
fn verdicts(text: &str) -> String {
    let verdict = |judgement: &Judgement| match judgement {
        Judgement::Right(law) => law.name().to_owned(),
        Judgement::OtherLaw(law) => format!("rather {}", law.name()),
        Judgement::SeveralSteps => "several".into(),
        Judgement::Wrong { .. } => "wrong".into(),
        Judgement::Unclear(doubt) => format!("{doubt:?}"),
        Judgement::TooHard => "too hard".into(),
    };
    let derivations = read_derivations(text, None).into_iter().map(|derivation| match derivation {
        Ok(derivation) => {
            let steps = check(&derivation).unwrap().steps;
            steps.iter().map(|step| verdict(&step.judgement)).collect::<Vec<_>>().join(", ")
        }
        Err(error) => format!("{}:{} {}", error.line, error.column, error.message),
    });
    derivations.collect::<Vec<_>>().join(" | ")
}

/// Each text has these verdicts, however its file was saved. A `…` stands for the rest.
#[track_caller]
fn assert_verdicts(cases: &[(&str, &str)]) {
    let mut misread = Vec::new();
    for (text, expected) in cases {
        let saved = [
            text.to_string(),
            format!("\u{feff}{}\r\n", text.replace('\n', " \r\n")),
            text.replace('\n', "\r"),
        ];
        let is_expected = |found: &String| match expected.strip_suffix('…') {
            Some(start) => found.starts_with(start),
            None => found == expected,
        };
        let found = saved.iter().map(|text| verdicts(text)).find(|found| !is_expected(found));
        misread.extend(found.map(|found| format!("{text:?}: {found:?}, not {expected:?}")));
    }
    assert!(misread.is_empty(), "{}", misread.join("\n"));
}

const THREE_STEPS: &str = "distribution, complement, identity";

#[test]
fn an_equals_sign_is_a_step_wherever_it_stands() {
    assert_verdicts(&[
        ("x(x' + y) = xx' + xy\n= 0 + xy\n= xy", THREE_STEPS),
        ("x(x' + y) = xx' + xy = 0 + xy = xy", THREE_STEPS),
        ("x(x' + y) =\nxx' + xy =\n0 + xy =\nxy", THREE_STEPS),
        ("x(x' + y) =\n= xx' + xy =\n= 0 + xy = xy.", THREE_STEPS),
        ("x(x' + y)\n=\nxx' + xy\n=\n0 + xy\n=\nxy", THREE_STEPS),
        ("x(x' + y)\nxx' + xy\n0 + xy = xy", THREE_STEPS),
        ("x(x' + y) = xx' + xy\nxx' + xy = 0 + xy\n0 + xy = xy", THREE_STEPS),
        ("x(x' + y) = xx' + xy\nx(x' + y) = 0 + xy\nx(x' + y) = xy", THREE_STEPS),
        ("x & (~x OR y) = x & ~x OR x & y\n= FALSE OR x & y = x & y", THREE_STEPS),
        ("p ∧ (¬p ∨ q) ≡ p ∧ ¬p ∨ p ∧ q\n≡ F ∨ p ∧ q ⇔ p ∧ q", THREE_STEPS),
        ("p & (~p | q) <-> p & ~p | p & q\n<-> 0 | p & q\n<-> p & q", THREE_STEPS),
        ("A + AB = A(1 + B)\n= 1", "distribution, wrong"),
        ("(A+B)' = A' + B' -- De Morgan", "wrong"),
        ("~(a & b) = ~a & ~b", "wrong"),
        ("¬(p ∧ q) ⇔ ¬p ∧ ¬q", "wrong"),
        ("p ∨ p ∧ q = p ∧ (T ∨ q)\n= T", "distribution, wrong"),
        ("A + AB = A\nA + AB = B", "absorption, wrong"),
        ("(a = b)\n= a & b OR ~a & ~b", "definition of equivalence"),
        ("a <-> b\n= a & b OR ~a & ~b", "definition of equivalence"),
    ]);
}

#[test]
fn a_line_goes_on_with_an_operator() {
    assert_verdicts(&[
        ("AB + AB'\n+ C\n= A + C", "combining"),
        ("AB + AB' +\nC\n= A +\n+ C", "combining"),
        ("AB + AB' + -- so far\n\nC\n= A\n  + C (combining)", "combining"),
        ("A(B +\nB') = A·1", "complement"),
        ("a & b OR a & ~b\nOR c\n= a", "wrong"),
        ("(A + B)(A + B')\n· C\n= AC", "combining"),
        ("A + AB +\n= A", "1:8 a variable is missing after this +…"),
        ("A +\nB ^ C\n= A", "2:3 ^ is xor…"),
    ]);
}

#[test]
fn problems_are_told_apart() {
    let labels = [
        ["(a)", "(b)"],
        ["a)", "b)"],
        ["a.", "b."],
        ["1.", "2."],
        ["1)", "2)"],
        ["(1)", "(2)"],
        ["(i)", "(ii)"],
        ["1a)", "1b)"],
        ["1. (a)", "(b)"],
        ["2(a)", "2(b)"],
        ["2.1", "2.2"],
        ["Q1.", "Q2."],
        ["Problem 1:", "Problem 2:"],
        ["Exercise 3.1", "Exercise 3.2"],
        ["Part (a):", "Part (b):"],
        ["Problem 1: Simplify", "Problem 2: Simplify this expression:"],
    ];
    let expected = "distribution, complement | distribution, complement";
    for [first, second] in labels {
        for after_label in [" ", "\n"] {
            for (gap, sign) in [("\n", "= "), ("", "= "), ("\n", ""), ("", "")] {
                let text = format!(
                    "{first}{after_label}AB + AB'\n{sign}A(B+B')\n{sign}A\n{gap}\
                     {second}{after_label}C + C'D\n{sign}(C+C')(C+D)\n{sign}C+D"
                );
                assert_verdicts(&[(&text, expected)]);
            }
        }
    }
    assert_verdicts(&[
        ("AB + AB'\n= A\n\nC + CD\n= C", "combining | absorption"),
        ("F = AB + AB'\n= A\n\nF = C + CD\n= C", "combining | absorption"),
        ("F = AB + AB' = A\nG = C + CD = D", "combining | wrong"),
        ("A + 0 = A\nB + B' = 1\nC·C = 0", "identity | complement | wrong"),
        ("(a) a + ab\n= a\n(b) (a + b)(a + b')\n= a", "absorption | combining"),
        ("(a)A + AB\n= A\n(b)(B + B)\n= B", "absorption | idempotence"),
        ("1)A + AB\n= A\n2)B + B\n= B", "absorption | idempotence"),
        ("1. A + AB =\n2. B + B =", "NewProblem"),
        ("Prove: A + AB = A\nA + AB = A·1 + AB\n= A(1 + B)", "absorption | identity, distribution"),
        ("(a) A + A\n= A\n(b) A ^ B", "idempotence | 3:7 ^ is xor…"),
    ]);
}

#[test]
fn blank_lines_and_numbers_hide_no_step() {
    assert_verdicts(&[
        ("A + AB\n\n= A(1 + B)\n= A·1\n\n\n= 1", "distribution, domination, wrong"),
        ("A + AB\n\nA(1 + B)\n\n1", "distribution, wrong"),
        ("A + AB\nA(1 + B)\n\nA·1", "distribution, domination"),
        ("1. A + AB\n2. = A(1 + B)\n3. = 1", "distribution, wrong"),
        ("1. A + AB\n2. A(1 + B)\n3. A·1", "distribution, domination"),
        ("1. A + AB\n2. B\n3. = B", "NewProblem, reordering"),
        ("(a)\n1. A + AB\n2. B", "NewProblem"),
        ("A + AB\nStep 1: A(1 + B)\nStep 2: 1", "distribution, wrong"),
        ("A + AB\n= A\n\nAnswer: B", "absorption, wrong"),
        ("A + AB\n= A\nAnswer = A", "absorption, reordering"),
        ("F = A + AB\n=> F = A·1 + AB\n∴ F = B", "identity, wrong"),
    ]);
}

#[test]
fn a_functions_name_is_a_name() {
    let expected = "distribution, complement";
    for name in ["F", "f", "F(x, y, z)", "F1", "Y", "Sum", "out", "F'", "\\overline{F}", "G(x) :"] {
        let again = name.trim_end_matches(" :");
        let name = format!("{name} =").replace(": =", ":=");
        assert_verdicts(&[
            (&format!("{name} x'y'z + x'yz + xy'\n= x'z(y' + y) + xy'\n= x'z + xy'"), expected),
            (&format!("{name}\nx'y'z + x'yz + xy' =\nx'z(y' + y) + xy' = x'z + xy'"), expected),
            (&format!("{name} x + xy\n{again} = x\n{again} = y"), "absorption, wrong"),
        ]);
    }
    assert_verdicts(&[
        ("F(A) = A + AB", ""),
        ("F\n= A + AB\n= A", "absorption"),
        ("F = p ∨ ¬p\n= T", "complement"),
        ("F = p ∧ ¬p\n= F", "complement"),
        ("F = A + B\nF' = (A + B)'\n= A'B'", " | De Morgan"),
        ("A = A + AB", "absorption"),
        ("AB = BA + 0", "identity"),
        ("AB = A + B", "wrong"),
        ("AB = A'", "wrong"),
        ("A(B) = AB", "reordering"),
        ("A\n= B + C", "wrong"),
    ]);
}

#[test]
fn a_law_is_named_in_many_ways() {
    for (reason, verdict) in [
        ("(distributive)", "distribution"),
        ("[Distributive Law]", "distribution"),
        ("{factoring}", "distribution"),
        ("(dist.)", "distribution"),
        ("by distribution", "distribution"),
        (", by the distributive law", "distribution"),
        ("(using distribution)", "distribution"),
        ("Distributive law", "distribution"),
        ("<- distribution", "distribution"),
        ("// distribution", "distribution"),
        ("(Theorem 4a)", "distribution"),
        ("(2)", "distribution"),
        ("(T8)", "distribution"),
        ("[T8', P4a]", "distribution"),
        ("(Th. 1)", "distribution"),
        ("  T8", "distribution"),
        ("(P4) (T2)", "distribution"),
        ("  XY + XZ = X(Y + Z)", "distribution"),
        (", XY + XZ = X(Y + Z)", "distribution"),
        ("... (2)", "distribution"),
        ("..... [distributive]", "distribution"),
        ("[Eq. 3]", "distribution"),
        ("Step 1", "distribution"),
        ("OR law", "rather distribution"),
        ("✓", "distribution"),
        ("(XY + XZ = X(Y + Z))", "distribution"),
        ("since XY + XZ = X(Y + Z)", "distribution"),
        ("[∵ XY + XZ = X(Y + Z)]", "distribution"),
        ("(complement)", "rather distribution"),
        ("[De Morgan's]", "rather distribution"),
        ("De Morgan", "rather distribution"),
        ("by double negation", "rather distribution"),
    ] {
        assert_verdicts(&[
            (&format!("AB + AC\n= A(B + C) {reason}"), verdict),
            (&format!("AB + AC\nA(B + C)\t{reason}"), verdict),
            (&format!("AB + AC = A(B + D) {reason}"), "wrong"),
        ]);
    }
    assert_verdicts(&[
        (
            "x'y'z + x'yz + xy'\n= x'z(y' + y) + xy'   (distributive)\n= x'z + xy'   (complement)",
            "distribution, complement",
        ),
        ("x(x' + y) = xx' + xy (distributive) = 0 + xy by complement = xy [identity]", THREE_STEPS),
        ("A + AB (given)\n= {identity}\nA", "rather absorption"),
        ("A + AB\n  (absorption)\n= A", "absorption"),
        ("A + AB = -- given\nA -- absorption", "absorption"),
    ]);
}

#[test]
fn a_law_may_stand_beside_a_step_as_a_bare_equation() {
    let page = |aside: &str| {
        format!("(A+B)(A+C)\n= AA + AC + AB + BC\n= A + AC + AB + BC{aside}\n= A + BC")
    };
    let right = "distribution, idempotence, absorption";
    let unclear = "distribution, Remark(\"AA\")…";
    for (aside, expected) in [
        ("   AA = A", right),
        ("\tX·X = X", right),
        ("   (A)(A) = A", right),
        ("   AA = A, BB = B", right),
        ("   AA = A (idempotent)", right),
        ("; AA = A", right),
        ("   as AA = A", right),
        (" (AA = A) (idempotent)", right),
        (" AA = A", unclear),
        (" -> AA = A", "distribution, Remark(\"->\")…"),
        ("   AA = 1", unclear),
        ("\n   AA = A", "distribution, idempotence, NewProblem, idempotence, LineBefore"),
    ] {
        assert_verdicts(&[(&page(aside), expected)]);
        assert!(!verdicts(&page(aside)).contains("wrong"), "{aside}");
    }
    assert_verdicts(&[
        ("AA + B\n= A   AA = A", "wrong"),
        ("A + BC\n= (A + B)  (A + C) = A + BC", "distribution, distribution"),
        ("A B + A C\n= A (B + C) = A B + C", "distribution, wrong"),
    ]);
}

#[test]
fn a_complement_is_checked_against_its_function() {
    assert_verdicts(&[
        ("F = AB + C\nF' = A'B'C'", " | wrong"),
        ("F = AB + C\nF' = (A' + B')C'", " | De Morgan"),
        ("F = AB + C\nF' = (AB + C)'\n= (AB)'C'", " | De Morgan"),
        ("F = AB + C\nF' = (AB)' + C'\n= A' + B' + C'", " | wrong, De Morgan"),
        ("F(A, B) = A + AB\n= A\n\n~F = B'", "absorption | wrong"),
        ("Find the complement of F = AB\nF' = A' + B'", " | De Morgan"),
        ("F = AB + C\nComplement: A'B'C'", "2:11 \":\" is not understood…"),
        ("Y = A + AB\nY' = A'", " | absorption"),
        ("F = A + B\nG = AB\nF' = A'B'\nG' = A'B'", " |  | De Morgan | wrong"),
        ("F' = A + B\nF = A' + B'", " | wrong"),
        ("F = A + B\nF' = A'B'\n\nF = CD\nF' = C' + D'", " | De Morgan |  | De Morgan"),
        ("(a) F = A + B\nF' = A'B'\n(b) F = C + CD = C", " | De Morgan | absorption"),
        ("(a) F = A + B\n(b) F' = A'B'", " | De Morgan"),
        ("(a) F = A + B\n(b) F' = A' + B'", " | Complement(\"F\")"),
        ("F = A + B\nF' = A'B'\nF = AB", " | De Morgan | Complement(\"F\")"),
        (
            "F = A ^ B\nF' = A + A = A",
            "1:7 ^ is xor to some readers and AND to others; write xor, or & | idempotence",
        ),
    ]);
}

#[test]
fn a_proof_may_name_its_sides() {
    assert_verdicts(&[
        ("LHS = A + AB\n= A\n= RHS", "absorption"),
        ("L.H.S. = A + AB = A = R.H.S.\nHence proved.", "absorption"),
        ("LHS = A + AB = A\n∴ LHS = RHS\nQED", "absorption"),
        ("Prove: A + AB = A\nLHS = A + AB\n= A = RHS", "absorption | absorption, reordering"),
        ("A + AB = B\nLHS = A + AB\n= A\n= RHS", "wrong | absorption, wrong"),
        ("LHS = A + AB = A\nRHS = B + B = B\nLHS = RHS", "absorption | idempotence | wrong"),
        ("LHS: A + AB\n= A\nRHS: B", "absorption, wrong"),
        ("RHS = A\nLHS = A + AB = A = RHS", " | absorption, reordering"),
        ("B + B = B\nLHS = A + AB = A = RHS", "idempotence | absorption, NewProblem"),
        ("1. B + B = B\n2. LHS = A + AB = A = RHS", "idempotence | absorption"),
    ]);
}

#[test]
fn a_heading_is_skipped() {
    for heading in [
        "Name: Jo Smith",
        "Homework 3",
        "Homework #1",
        "HW3",
        "Jo O'Brien Smith\nECE 101\nDate: 3/4/2025\nStudent ID: 1234\n",
        "Problem 1: Simplify the following expression.",
    ] {
        assert_verdicts(&[(&format!("{heading}\nA + AB\n= A"), "absorption")]);
    }
    assert_verdicts(&[
        ("name & date\nname", "wrong"),
        ("ready and done\nready", "wrong"),
        ("Homework 3", "1:1 there is no expression…"),
    ]);
}

#[test]
fn names_and_products_are_told_apart() {
    assert_verdicts(&[
        ("AB = BA", "reordering"),
        ("AA = A", "idempotence"),
        ("AB = A", "wrong"),
        ("A'BCin", "1:3 BCin could be one name, or a product with a longer name in it…"),
        ("ACin + BCin = Cin*(A + B)", "1:1 ACin could be one name, or a product…"),
        ("A'Cin", "1:3 Cin is read as one name, so terms side by side are no product…"),
        ("A*Cin + B*Cin = Cin*(A + B)", "distribution"),
        ("EnA + EnA*OEn = EnA", "absorption"),
        ("P1·P2\n= P1 (P2)", "reordering"),
        ("P1 + P1\n= P1 (P2)", "Remark(\"P2\")"),
    ]);
}

#[test]
fn a_factor_is_no_law_and_no_label() {
    assert_verdicts(&[
        ("AB + AC\n= A (B + C)", "distribution"),
        ("AB + AC\n= A [B + C]", "distribution"),
        ("A·1\n= A (C + C')", "complement"),
        ("ABC\n= A (BC)", "reordering"),
        ("abs\n= b (abs)", "idempotence"),
        ("a + b\n= abs", "wrong"),
        ("A\n= A (1)", "identity"),
        ("C(AB' + A'B)\n= C (A xor B)", "definition of xor"),
        ("ax + by\n= by + ax", "reordering"),
        ("a(by + bc)\n= a by + a bc", "distribution"),
        ("(a + 0)(b + c)\n(a) (b + c)", "identity"),
        ("(a + a')(b + c)\n(1) (b + c)", "complement"),
        ("a + 0\n(a)", "identity"),
        ("Q1\n= Q1 + Q1·Q2", "absorption"),
        ("Q2.Q1 + Q2\nQ2.Q1", "wrong"),
    ]);
}

#[test]
fn what_is_ambiguous_gets_its_cause_and_no_verdict() {
    assert_verdicts(&[
        ("AB + AB'\nA\n\nC + CD\nC", "combining, NewProblem, absorption"),
        ("AB + AB'\n= A\nC + CD\n= C", "combining, NewProblem, absorption"),
        ("F = AB + AB'\nF = A\n\nF = C + CD\nF = C", "combining, NewProblem, absorption"),
        ("A + AB =\n\nC + CD\n= C", "NewProblem, absorption"),
        ("(A + B)(A + C)\n(B + B')\n= A + BC", "RestOfProduct, LineBefore"),
        ("A + BC\n= (A + B)\n(A + C)", "RestOfProduct, RestOfProduct"),
        ("a + ab\n= a\n(b) c + cd", "absorption, Label(\"(b)\")"),
        ("A + AB\n= A (Z9)\n= A", "Remark(\"Z9\"), LineBefore"),
        ("A + AB\n= A(T9)\n= A", "Remark(\"T9\"), LineBefore"),
        ("F = A'B\nG = F + C\n= A'B + C", " | FunctionName(\"F\")"),
        ("F = AB + EF\n= EF + AB", "FunctionName(\"F\"), reordering"),
        ("(a & b) = (b & a)\n= TRUE", "reordering, Equivalence"),
        ("p ⇔ q\n= (p → q) ∧ (q → p)", "Equivalence, Equivalence"),
        ("A + AB\n=> A", "2:1 this => could be a step or an implication…"),
        ("\nA = B", "2:1 this could be the function's name or an expression…"),
        ("\nCO = AB + AC", "2:1 this could be the function's name or an expression…"),
        ("\na. b + bc\n= b", "2:1 this could be a label or a factor…"),
        ("\n~(a & b) <-> ~a & ~b -- De Morgan", "2:1 this could be a step or one expression…"),
        ("!(a && b) == (!a && !b)", "1:1 this could be a step or one expression…"),
        ("(a)x + xy\n= x", "Label(\"(a)\")"),
        ("A + AB = A = F", "absorption, FunctionName(\"F\")"),
    ]);
}

#[test]
fn a_question_is_read_whole() {
    for (text, name, expected, reading) in [
        ("F(A) = A + AB", Some("F(A)"), "A OR A & B", Reading::Whole),
        ("F(A, B) :=\n  A + AB", Some("F(A, B)"), "A OR A & B", Reading::Whole),
        ("F = p & q", Some("F"), "p & q", Reading::Whole),
        ("out = p & q", Some("out"), "p & q", Reading::Whole),
        ("Y = A && B", Some("Y"), "A & B", Reading::Whole),
        ("Problem 2: Simplify A + AB =", None, "A OR A & B", Reading::Whole),
        ("A'B + AB'\r\n+ AB", None, "~A & B OR A & ~B OR A & B", Reading::Whole),
        ("A'B +\nAB", None, "~A & B OR A & B", Reading::Whole),
        ("(a + b) (dm)", None, "(a OR b) & d & m", Reading::Whole),
        ("x by (c + d)", None, "x & b & y & (c OR d)", Reading::Whole),
        ("a = b", None, "(a = b)", Reading::Equivalence),
        ("a = b & c", None, "(a = (b & c))", Reading::Equivalence),
        ("A + AB = A", None, "((A OR A & B) = A)", Reading::Equivalence),
        ("A + AB = A(1 + B)\n= A", None, "A OR A & B", Reading::StartOfDerivation),
        ("A + AB = A(1 + B) = A", None, "A OR A & B", Reading::StartOfDerivation),
        ("F = x + xy = x", Some("F"), "x OR x & y", Reading::StartOfDerivation),
    ] {
        let question = read_question(text, None).unwrap_or_else(|error| panic!("{text}: {error}"));
        let printed = Notation::named("oberon").print(&question.expr);
        assert_eq!(
            (question.name.as_deref(), &*printed, question.reading),
            (name, expected, reading),
            "{text}"
        );
    }
    let second = read_question("(A + B)\n(A + C)", None).unwrap_err();
    assert!(second.line == 2 && second.message.contains("second expression"), "{second}");

    let sheet = read_questions("A + AB =\nB +\n+ C\n\n3. C &\n4. D", None);
    let lines = sheet
        .into_iter()
        .map(|read| read.map(|question| question.line).map_err(|error| error.line));
    assert_eq!(lines.collect::<Vec<_>>(), [Ok(1), Ok(2), Err(5), Ok(6)]);
}

#[test]
fn long_texts_are_refused() {
    let long_sum = format!("a{}", format!("\n{}", "+ a ".repeat(20_000)).repeat(3));
    for text in [long_sum, "\n".repeat(1_000_001)] {
        assert!(verdicts(&text).contains("take it apart"));
    }
}

fn any_page() -> impl Strategy<Value = String> {
    let pieces = "[abABF01]|[-+=()',.:#·≡é]| |\n|\r|\\(a\\) |2\\. |Q1|by |--|=>|<->|\\(dist\\)|Answer:|Problem |F = |F' = |LHS|RHS|  ";
    prop::collection::vec(pieces, 0..16).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn any_page_is_read_or_refused_at_one_of_its_lines(text in any_page()) {
        let lines = 1..=text.split(['\n', '\r']).count();
        let derivations = read_derivations(&text, None).into_iter().map(|read| read.map(|derivation| derivation.start.number));
        let questions = read_questions(&text, None).into_iter().map(|read| read.map(|question| question.line));
        for read in derivations.chain(questions) {
            prop_assert!(lines.contains(&read.unwrap_or_else(|error| error.line)));
        }
    }
}

#[test]
fn a_reason_may_stand_behind_a_bar() {
    assert_verdicts(&[
        ("A(B + B')\n= A | B + B' = 1", "complement"),
        ("AB + AB'\n= A(B + B') | distributive\n= A·1 | B + B' = 1\n= A || T1", THREE_STEPS),
        ("AAB + C\n= AB + C | AA = A", "idempotence"),
        ("A + AB\n= A | De Morgan", "rather absorption"),
        ("A + AB\n= B | A + AB = A", "wrong"),
        ("a | a & b\n= a | absorption", "absorption"),
        // Where a bar is the OR, it stays that.
        ("a | ~(b & ~b)\n= a | ~b | b = 1", "complement, several"),
        ("a | a & b\n= a | b", "wrong"),
        ("a & (b | ~b)\n= a | b | ~b = 1", "Remark(\"|\")…"),
        ("A + AB\n= A | B", "Remark(\"|\")"),
    ]);
}

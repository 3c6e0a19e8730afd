//! Homework, as honest and as lazy students hand it in.

use gifcast_logic::{Budget, Finding, Mark, Rigour, Sheet};

const SHEET: &str = "Logic and Computers, sheet 3
Simplify each expression. Write + for OR, and A' for NOT.

1. AB + AB' + AC
2. (A + B)(A + B')C
";

const FIRST: &str = "AB + AB' + AC\n= A + AC  (combining)\n= A  (absorption)";
const SECOND: &str = "(A + B)(A + B')C\n= AC -- combining";

/// Its share in percent and its finding, or `?` and the query.
fn verdict(mark: &Mark) -> String {
    let name = |debug: String| debug.split(['(', ' ']).next().unwrap().to_owned();
    match (&mark.finding, mark.share()) {
        (Finding::Solved, Some(1.0)) => "ok".into(),
        (Finding::Open(query), None) => format!("? {}", name(format!("{query:?}"))),
        (finding, share) => format!("{} {}", share.unwrap() * 100.0, name(format!("{finding:?}"))),
    }
}

fn verdicts(sheet: &str, texts: &[&str], rigour: Rigour) -> String {
    let marks = Sheet::read(sheet, None).unwrap().mark(texts, rigour, &Budget::unlimited());
    marks.iter().map(verdict).collect::<Vec<_>>().join(", ")
}

/// In a text, `@1` and `@2` stand for good answers to [`SHEET`].
#[track_caller]
fn assert_marks(sheet: &str, rigour: Rigour, cases: &[(&str, &str)]) {
    let mut wrong = Vec::new();
    for (text, expected) in cases {
        let text = text.replace("@1", FIRST).replace("@2", SECOND);
        let saved = [text.clone(), format!("\u{feff}{}\r\n", text.replace('\n', " \r\n"))];
        let mut found = saved.iter().map(|text| verdicts(sheet, &[text], rigour));
        let found = found.find(|found| found != expected);
        wrong.extend(found.map(|found| format!("{text:?}: {found:?}, not {expected:?}")));
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn labels_headers_and_sentences_cost_nothing() {
    let texts = [
        "1. @1\n2. @2",
        "2) @2\n\n1) @1",
        "(a) @1\n(b) @2",
        "Q1\n@1\nQ2: @2",
        "Exercise 1:\n\n@1\n\nExercise 2\n@2",
        "Aufgabe 1: @1\nAufgabe 2\n@2",
        "2 @2\n1\n@1",
        "1.@1\n2.@2",
        "I. @1\nII. @2",
        "1. AB + AB' + AC\nStep 1: A + AC (combining)\nStep 2: A (absorption)\nFinal answer: A\n2. @2",
        "#1 @1\n#2 @2",
        "@1\n@2",
        "@2\n\n@1",
        "2. @1\n1. @2",
        "Name: Ada O'Brien-Li\n20271234\ns1234567\n1.1.2027\n01/02/2027\nCS 101: C++ & Logic\nJo Li\n1. @1\n2. @2",
        "Ada\n1 January 2027\n2. Semester\n王小明\n=====\n@1\n@2\nThanks!\nPage 1 of 1",
        "1. Simplify the expression @1\nThis is minimal.\n2. We have @2\nSo the answer is AC.",
        "1. F = @1\nAnswer: A\n2. F = @2\nTherefore F = AC",
        "1. AB + AB' + AC\n2. (A + B)(A + B')C\n\nMy answers\n1. @1\n2. @2",
        "1. @1\n2. @2\n\nResults\n1. A\n2. AC",
        "1.\n= A + AC (combining)\n= A (absorption)\n2. = AC (combining)",
        "Problem 1\n1. AB + AB' + AC\n2. A + AC (combining)\n3. A (absorption)\nProblem 2\n1. (A + B)(A + B')C\n2. = AC (combining)",
        "1. ac + ab + b'a = a + ac (combining) = a (absorption)\n2. C*(A+B)*(A+~B) = A*C (combining)",
        "1. AB + AB'\n+ AC\n= A + AC (combining)\n= A (absorption)\n2. @2",
        "# Homework 3\n\n## 1\n```text\n@1\n```\n**2.** `(A + B)(A + B')C`\n- `= AC` (combining)",
        "1. @1\n2.\n| Step | Law |\n|---|---|\n| (A + B)(A + B')C | |\n| = AC | combining |",
        "1. @1\n2. \\((A + B)(A + \\overline{B})C = AC \\text{(combining)}\\)",
        "1. AB + AB' + AC\ncombining\n= A + AC\nby absorption\n= A\n2. (A + B)(A + B')C\n= AC\n(combining)",
        "1. @1\n1\n2. @2\nA B C | F\n0 0 0 | 0\n1 0 1 | 1",
        "1. @1\n\nA B C F\n0 0 0 0\n1 0 0 1\n2. @2",
        "1. AB + AB' + AC -- combining\n= A + AC -- absorption\n= A\n2. @2",
        "1. AB + AB' + AC\n= A + AC | XY + XY' = X\n= A | absorption\n2. @2",
    ];
    assert_marks(SHEET, Rigour::Strict, &texts.map(|text| (text, "ok, ok")));
}

#[test]
fn less_than_a_whole_answer_gets_less() {
    assert_marks(
        SHEET,
        Rigour::Lenient,
        &[
            ("1", "0 Missing, 0 Missing"),
            ("", "0 Missing, 0 Missing"),
            (SHEET, "0 OnlyCopied, 0 OnlyCopied"),
            ("Ada D'Souza\n1. @1", "ok, 0 Missing"),
            ("1. @1\n2. @1", "ok, 0 Missing"),
            ("Name: Jo\n1. @1\n2. No idea, sorry.", "ok, 0 Missing"),
            ("1. A\n2. AC", "0 LateStart, 0 LateStart"),
            ("1. A = A\n2. AC = CA", "0 LateStart, 0 LateStart"),
            ("1. A + AC = A\n2. @2", "50 LateStart, ok"),
            ("1. X + XY = X\n2. A + A' = 1", "0 OtherQuestion, 0 OtherQuestion"),
            ("@1\n\nB + BC\n= B", "ok, 0 Missing"),
            ("1. AB + AB' + AC = A + AC\n2. @2", "50 TooLong, ok"),
            ("1. AB + AB' + AC = A(B + B') + AC", "25 TooLong, 0 Missing"),
            ("1. AB + AB' + AC = AB + AB' + AC + 0", "0 TooLong, 0 Missing"),
            ("1. AB + AB' + AC = A + 0", "50 Untidy, 0 Missing"),
            ("1. AB + AB' + AC = 1\n2. (A + B)(A + B')C = C = AC", "0 WrongStep, 0 WrongStep"),
            ("1. AB + AB' + AC = A + AC = C", "50 WrongStep, 0 Missing"),
            ("1. AB + AB' + AC = A\n2. (A + B)(A + B')C = AC", "ok, ok"),
            ("1. @1\nso the answer is C'\n2. @2\nTherefore F = A.", "50 WrongStep, 50 WrongStep"),
            (
                "1. AB + AB' + AC = A + AC\nwhich simplifies to A.\nSo it is minimal.",
                "ok, 0 Missing",
            ),
        ],
    );
}

#[test]
fn what_may_be_misread_is_left_to_a_person() {
    assert_marks(
        SHEET,
        Rigour::Lenient,
        &[
            ("1. AB + AB' + AC\n= A + (AC\n= A\n2. @2", "? Unreadable, ok"),
            ("1. AB + AB' + AC = A + A^C = A\n2. @2", "? Unreadable, ok"),
            ("@1\n2. (A + B)^(A + B')^C\n= A^C", "ok, ? Unreadable"),
            ("(A + B)^(A + B')^C\n= A^C\n\n@1", "ok, ? Unreadable"),
            ("1. AB + AB' + AC\nIt is easy to see that this is just A.\n2. @2", "? Sentence, ok"),
            ("1. AB + AB' + AC -> A\n2. (A + B)\n(A + B')C = AC", "? Sentence, ? Sentence"),
            ("1. AB + AB' + AC\n= A + AC\n\nAC + CA = AC\n\n= A", "? Sentence, 0 Missing"),
            ("1. AB + AB' + AC\n= A or A\n2. @2", "? Conjunction, ok"),
            ("1. AB + AB' + AC\n= A + AC → A\n2. @2", "? Sentence, ok"),
            ("1. AB + AB' + AC\n= A obviously\n2. @2", "? Step, ok"),
            ("1. AB + AB' + AC = A\n1. AB + AB' + AC = B\n2. @2", "? TwoAnswers, ok"),
        ],
    );
    let two_files = |texts| verdicts(SHEET, texts, Rigour::Lenient);
    assert_eq!(two_files(&[FIRST, SECOND, SHEET]), "ok, ok");
    assert_eq!(two_files(&[FIRST, "AB + AB' + AC = A + AC"]), "? TwoAnswers, 0 Missing");

    let marks = Sheet::read(SHEET, None).unwrap().mark(&[FIRST], Rigour::Lenient, &Budget::new(9));
    assert!(marks.iter().all(|mark| verdict(mark) == "? TooMuchWork"));
}

#[test]
fn a_strict_teacher_wants_one_named_law_a_step() {
    let slowly =
        "AB + AB' + AC\n= A(B + B') + AC (distributive)\n= A·1 + AC (X + X' = 1)\n= A + AC";
    assert_marks(
        "AB + AB' + AC",
        Rigour::Strict,
        &[
            ("AB + AB' + AC = A (absorption)", "25 Loose"),
            ("AB + AB' + AC\n= A + AC\n= A", "50 Loose"),
            (&format!("{slowly} (identity)\n= AC + A\n= A (absorption)"), "ok"),
            (&format!("{slowly}\n= A (absorption)"), "75 Loose"),
            (&format!("{slowly} (De Morgan)\n= A (absorption)"), "75 Loose"),
            (&format!("{slowly} -- T1: identity\n= A (absorption)"), "ok"),
            (&format!("{slowly} -- T1: De Morgan\n= A (absorption)"), "? Reason"),
            (&format!("{slowly} (T1)\n= A (absorption)"), "? Reason"),
            (&format!("{slowly} -- Smith's rule\n= A (absorption)"), "? Reason"),
        ],
    );
}

#[test]
fn a_strict_teacher_takes_the_steps_that_textbooks_take() {
    for (question, steps) in [
        ("A + AB", "= A(1 + B) (distributive)\n= A (domination)"),
        ("(A'B)'", "= A + B' (De Morgan)"),
        ("AB + AB'", "= A(B + B') (distributive)\n= A (complement)"),
        ("AB + AB' + CD + CD'", "= A + C (combining)"),
        ("AB + AB' + CD + CD'", "= A(B + B') + C(D + D') (distributive)\n= A + C (complement)"),
        (
            "AB + A'C + BC",
            "= AB + A'C + BC(A + A') (complement)\n= AB + A'C + ABC + A'BC (distributive)\n= AB + A'C (absorption)",
        ),
    ] {
        assert_marks(question, Rigour::Strict, &[(&format!("{question}\n{steps}"), "ok")]);
    }
    let two_laws = "AB + AB' + C(C + D)\n= A + C (combining)";
    assert_marks("AB + AB' + C(C + D)", Rigour::Strict, &[(two_laws, "25 Loose")]);
}

#[test]
fn a_proof_may_go_from_right_to_left() {
    let backwards = "1. A\n= A + AC (absorption)\n= AB + AB' + AC (combining)";
    assert_marks("1. AB + AB' + AC = A", Rigour::Strict, &[(backwards, "ok")]);
    assert_marks("1. AB + AB' + AC", Rigour::Strict, &[(backwards, "0 LateStart")]);
}

#[test]
fn a_question_may_ask_for_a_form() {
    let sheet = "Exercise 1\n(a) A(B + C) + AB as a sum of products\n(b) A(B + C) + AB [POS]\n\
        2. AB + CD + ABC (NAND only)";
    assert_marks(
        sheet,
        Rigour::Lenient,
        &[
            ("1a) A(B + C) + AB = AB + AC\n1b) A(B + C) + AB = A(B + C)", "ok, ok, 0 Missing"),
            ("1.\na) A(B + C) + AB = A(B + C)", "50 OtherShape, 0 Missing, 0 Missing"),
            ("AB + CD + ABC (NAND only)\n= ((AB)'(CD)')'", "0 Missing, 0 Missing, ok"),
            ("AB + CD + ABC = (A NAND B) NAND (C NAND D)", "0 Missing, 0 Missing, ok"),
            ("AB + CD + ABC = AB + CD", "0 Missing, 0 Missing, 50 OtherShape"),
        ],
    );
}

#[test]
fn a_list_of_minterms_is_answered_by_an_expression() {
    let sheet = "1. F(A,B,C) = Σm(1,2,3,6) + d(4,5)\n2. F(A,B,C) = Σm(0,1,7) + d(6)";
    assert_marks(
        sheet,
        Rigour::Strict,
        &[
            ("1. F = A'C + BC'\n2. A'B' + AB", "ok, ok"),
            ("F = A'B' + AB\nF = A'C + BC'", "ok, ok"),
            (
                "1. F(A,B,C) = Σm(1,2,3,6) + d(4,5)\n= A'B'C + A'BC' + A'BC + ABC'\n= A'C + BC'",
                "ok, 0 Missing",
            ),
            ("F(A,B,C) = Σm(1,2,3,6) + d(4,5) = A'C + BC'", "ok, 0 Missing"),
            (
                "1.\nA\\BC 00 01 11 10\n0 | 0 1 1 1\n1 | x x 0 1\nm1, m3: A'C\nP2 = BC'\nF = A'C + BC'",
                "ok, 0 Missing",
            ),
            ("1. F = A'C + BC' + A'B\n2. F = A'B' + ABC", "50 TooLong, 50 TooLong"),
            ("1. F = A'C\n2. 1", "0 Differs, 0 Differs"),
            ("1. F = A'C\nF = A'C + BC'", "? TwoAnswers, 0 Missing"),
            ("1. F = A'C\nF = A'C + BC' + A'B", "0 Differs, 0 Missing"),
            ("1. F = A'C + BC' or BC' + A'C", "? Conjunction, 0 Missing"),
            ("1. F = A'C + BC'\nor\nBC' + A'C", "ok, 0 Missing"),
            ("1. m(1,3) = A'C\nm(2,6) = BC'\nF = A'C + BC'", "ok, 0 Missing"),
            ("1. F = A'C + (BC'", "? Unreadable, 0 Missing"),
            (sheet, "0 OnlyCopied, 0 OnlyCopied"),
        ],
    );
}

#[test]
fn sheets_are_read_as_teachers_write_them() {
    let read = |text: &str| match Sheet::read(text, None) {
        Ok(sheet) => {
            let problems = sheet.problems.iter().map(|it| {
                let shape = it.shape.map_or("", |shape| shape.phrase());
                format!("{}: {} [{}] {shape}", it.label, it.text, it.points).trim().to_owned()
            });
            problems.collect::<Vec<_>>().join("; ")
        }
        Err(error) => error.to_string(),
    };
    let cases = [
        (
            "Logic and Sets\nDue: 1 May\nA + AB\n(AB)'\nready or ready and done",
            "1: A + AB [1]; 2: (AB)' [1]; 3: ready or ready and done [1]",
        ),
        (
            "Q1. Simplify A + AB (2 points)\nQ2: F = x +\n xy = ?",
            "1: A + AB [2]; 2: F = x + xy [1]",
        ),
        ("1. A + AB\n= A -- absorption\n2. x + xy = x", "1: A + AB [1]; 2: x + xy = x [1]"),
        (
            "1. Give each as a product of sums.\n(a) A + BC\n(b) AB + CD [1.5 marks]\n2. A + AB",
            "1a: A + BC [1] as a product of sums; 1b: AB + CD [1.5] as a product of sums; 2: A + AB [1]",
        ),
        (
            "Each is worth 2 points.\n\n1. Find a minimal SOP for A(A + B)\n2. B(A) -- POS",
            "1: A(A + B) [2] as a sum of products; 2: B(A) [2] as a product of sums",
        ),
        ("Exercise 3\n\n1. A + AB", "1: A + AB [1]"),
        ("1. A + AB to one literal", "1: A + AB [1]"),
        ("Write A' for the complement of A.\n\n1. A + AB", "1: A + AB [1]"),
        ("-- Find the dual of A + B\n\n1. A + AB", "1: A + AB [1]"),
        ("1. Find the complement of A + AB", "line 1: this asks for a complement"),
        ("Give the duals.\n\n1. A + AB", "line 3: this asks for a dual"),
        ("1. Write as a sum of minterms:\n(a) A + AB", "line 2: this asks for a canonical form"),
        ("1. A + AB\n\n2. A + (B", "line 3, column"),
        ("1. A + AB\n2. Why is that so?", "line 2: no expression"),
        ("1. A + AB\n1. A + AC", "line 2: this is a second question 1"),
        ("1. A + AB = B", "line 1: the right side"),
        ("Homework 3", "it has no question"),
    ];
    let wrong = cases.map(|(text, expected)| (read(text), expected));
    let wrong: Vec<_> =
        wrong.iter().filter(|(found, expected)| !found.starts_with(expected)).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
    assert!(Sheet::read("AB + C", None).unwrap().problems[0].is_solved_already);
}

#[test]
fn no_text_makes_it_panic_or_gives_marks_for_nothing() {
    use proptest::prelude::*;
    let pieces: Vec<&str> = "\n|\n|\n\n|1. |2)|(a)|Q1|A|B'|AB| + | = |(|)| |é|Σm(1|\\text{|}|`|\\item[|#|F|--|Name: |by |1|(sop)".split('|').collect();
    let sheet = Sheet::read("1. ABC + ABC' + AB'D\n2. F(A,B,C) = ABC + A'BC", None).unwrap();
    proptest!(gifcast_testing::seeded(1500), |(parts in prop::collection::vec(prop::sample::select(pieces), 0..16))| {
        let text = parts.concat();
        let _ = Sheet::read(&text, None);
        let marks = sheet.mark(&[&text], Rigour::Strict, &Budget::unlimited());
        prop_assert!(!marks.iter().any(Mark::is_solved));
    });
}

#[test]
fn an_answer_to_a_list_may_use_its_dont_cares() {
    let sheet = "1. F(A,B,C) = Σm(1,2,3,6) + d(4,5)\n2. G(x,y) = Σ(1)\n   d(x,y) = Σ(3)";
    assert_marks(
        sheet,
        Rigour::Lenient,
        &[
            ("1. F(A,B,C) = Σm(1,2,3,6) + d(4,5)\n= A'C + BC'\n2. G = y", "ok, ok"),
            ("1. Σm(1,2,3,6) + d(4,5) = A'C + BC'", "ok, 0 Missing"),
        ],
    );
}

#[test]
fn an_answer_to_a_list_may_run_over_many_lines_with_comments() {
    let many_lines = format!("1. F = A'C +\n{}BC'", "A'C +\n".repeat(3000));
    assert_marks(
        "1. F(A,B,C) = Σm(1,2,3,6) + d(4,5)",
        Rigour::Lenient,
        &[
            ("1. F = A'C -- the first group\n+ BC' -- the second", "ok"),
            ("1. F = A'C + -- the first group\nBC'", "ok"),
            (&many_lines, "0 TooLong"),
        ],
    );
}

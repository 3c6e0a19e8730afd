//! Answers, judged by their text alone.

use gifcast_logic::{
    Answer, Budget, Checked, Form, Judgement, Law, Minimality, Names, Notation, Options,
    SimplifyError, check, read, read_derivations, simplify, simplify_within,
};
use gifcast_testing::seeded;
use proptest::prelude::*;

const DERIVED_LAWS: [Law; 5] =
    [Law::Absorption, Law::Redundancy, Law::Combining, Law::Consensus, Law::Transposition];

fn oberon(text: &str) -> String {
    Notation::named("oberon").print(&read(text, None).unwrap_or_else(|error| panic!("{error}")).0)
}

/// An evaluator of Oberon text that shares nothing with the product: the values in all 256 rows.
fn values(text: &str, variables: &[String]) -> [u64; 4] {
    fn level(words: &mut Vec<&str>, rank: usize, value: &dyn Fn(&str) -> u64) -> u64 {
        let operators = [&["=", "#", "->"][..], &["OR"], &["&"]];
        if rank == operators.len() {
            return match words.pop().unwrap() {
                "~" => !level(words, rank, value),
                "(" => (level(words, 0, value), words.pop()).0,
                word => value(word),
            };
        }
        let mut left = level(words, rank + 1, value);
        while let Some(operator) = words.pop_if(|word| operators[rank].contains(word)) {
            let right = level(words, rank + 1, value);
            left = match operator {
                "&" => left & right,
                "OR" => left | right,
                "#" => left ^ right,
                "=" => !(left ^ right),
                _ => !left | right,
            };
        }
        left
    }
    let spaced = text.replace('(', " ( ").replace(')', " ) ").replace('~', " ~ ");
    std::array::from_fn(|word| {
        let column =
            |at: usize| (0..64).map(|bit| (((64 * word + bit) >> at & 1) as u64) << bit).sum();
        let columns: Vec<u64> = (0..variables.len()).map(column).collect();
        let value = |name: &str| match name {
            "TRUE" => u64::MAX,
            "FALSE" => 0,
            _ => columns[variables.iter().position(|known| known == name).unwrap()],
        };
        level(&mut spaced.split_whitespace().rev().collect(), 0, &value)
    })
}

/// Checks a text that holds exactly one derivation.
#[track_caller]
fn checked(text: &str) -> Checked {
    let mut derivations = read_derivations(text, None);
    assert_eq!(derivations.len(), 1, "{text}");
    check(&derivations.remove(0).unwrap_or_else(|error| panic!("{text}: {error}"))).unwrap()
}

/// Simplifies, and sees that each step keeps the meaning and is one that `check` accepts.
#[track_caller]
fn answer(text: &str, options: Options) -> Answer {
    let (question, notation) = read(text, None).unwrap();
    let answer =
        simplify(&question, options).unwrap_or_else(|error| panic!("{text} {options:?}: {error}"));
    let variables: Vec<String> = question.variables().iter().map(ToString::to_string).collect();
    let meaning = |expr| {
        (variables.len() <= 8).then(|| values(&Notation::named("oberon").print(expr), &variables))
    };
    let (mut derivation, expected) = (notation.print(&question), meaning(&question));
    for (law, expr) in &answer.steps {
        assert_eq!(meaning(expr), expected, "{text}");
        assert!(!options.basic || !DERIVED_LAWS.contains(law));
        derivation += &format!("\n= {} -- {}", notation.print(expr), law.name());
    }
    let checked = checked(&derivation);
    assert_eq!(checked.steps.len(), answer.steps.len(), "{text}");
    assert_eq!(checked.minimality == Minimality::Minimal, answer.is_minimal, "{text} {options:?}");
    for (step, (law, _)) in checked.steps.iter().zip(&answer.steps) {
        let context: Vec<&str> = derivation.lines().skip(step.line.number - 2).take(2).collect();
        assert_eq!(step.judgement, Judgement::Right(*law), "{text} {options:?}\n{context:#?}");
    }
    answer
}

fn result(text: &str) -> String {
    read(text, None).unwrap().1.print(answer(text, Options::default()).result())
}

/// Each expression, with the fewest literals of a sum of products and of a product of sums.
fn cases() -> impl Iterator<Item = (&'static str, [usize; 2])> {
    include_str!("data/cases.tsv").lines().skip(1).map(|row| {
        let fields: Vec<&str> = row.split('\t').collect();
        (fields[0], [2, 3].map(|at| fields[at].parse().unwrap()))
    })
}

#[test]
fn every_case_reaches_its_proven_minimum() {
    for (text, [sop, pos]) in cases() {
        let answer = answer(text, Options::default());
        assert!(
            answer.result().literals() <= sop.min(pos).min(answer.question.literals())
                && answer.is_minimal,
            "{text}"
        );
    }
}

#[test]
fn every_case_reaches_each_form() {
    for (text, minima) in cases() {
        for (form, minimum) in [Form::SumOfProducts, Form::ProductOfSums].into_iter().zip(minima) {
            let options = Options { form: Some(form), basic: false };
            // Reading thousands of long lines back would take most of a minute.
            let answer = if minimum < 100 {
                answer(text, options)
            } else {
                simplify(&read(text, None).unwrap().0, options).unwrap()
            };
            assert!(
                answer.result().literals() == minimum && answer.is_minimal,
                "{form:?} of {text}"
            );
            let printed = Notation::named("oberon").print(answer.result());
            assert!(
                !printed.contains("~(") && (form == Form::ProductOfSums || !printed.contains('('))
            );
        }
    }
}

#[test]
fn the_courses_six_take_no_more_steps_than_its_own_solutions() {
    let solutions = [("TRUE", 2), ("x", 3), ("TRUE", 2), ("FALSE", 6), ("TRUE", 6), ("x & y", 3)];
    for ((text, _), (expected, steps)) in cases().zip(solutions) {
        assert_eq!(result(text), expected);
        for basic in [false, true] {
            assert!(
                answer(text, Options { form: None, basic }).steps.len() <= steps,
                "{text}, basic: {basic}"
            );
        }
    }
}

#[test]
fn what_is_minimal_stays_as_it_is() {
    for text in [
        "a",
        "~(a & b & c)",
        "a & (b OR c)",
        "a # b",
        "a -> b",
        "a OR b OR c OR d OR e OR f OR g OR h OR i OR j",
    ] {
        let answer = answer(text, Options::default());
        assert!(answer.steps.is_empty() && answer.is_minimal, "{text}");
    }
    assert_eq!(result("TRUE OR FALSE & FALSE"), "TRUE");
    assert_eq!(result("~(~a & ~b)"), "a OR b");
}

#[test]
fn large_questions_are_answered_or_marked() {
    let chain: Vec<String> = (1..=40)
        .map(|n| (1..=n).map(|k| format!("x{k}")).collect::<Vec<_>>().join(" & "))
        .collect();
    assert_eq!(result(&chain.join(" OR ")), "x1");
    assert_eq!(
        result(
            &(1..40).rev().fold("x40".to_owned(), |inner, n| format!("x{n} OR x{n} & ({inner})"))
        ),
        "x1"
    );

    assert_eq!(result(&["a"; 5000].join(" OR ")), "a");

    let ring: Vec<String> = (0..60).map(|n| format!("(x{n} OR ~x{})", (n + 7) % 60)).collect();
    assert!(!answer(&ring.join(" & "), Options::default()).is_minimal);
    let pairs: Vec<String> = (0..60).map(|n| format!("(x{n} OR y{n})")).collect();
    let parity: Vec<String> = (0..60).map(|n| format!("x{n}")).collect();
    for text in [pairs.join(" & "), parity.join(" xor ")] {
        assert!(
            simplify(
                &read(&text, None).unwrap().0,
                Options { form: Some(Form::SumOfProducts), basic: false }
            )
            .is_err()
        );
        assert!(answer(&text, Options::default()).is_minimal);
    }
}

#[test]
fn all_notations_read_alike() {
    for text in [
        "!a && b || c",
        "NOT a And b oR c",
        "¬a ∧ b ∨ c",
        "a'b + c",
        "a’·b + c",
        "a\u{304}b+c",
        "~a*b | c",
        "[~a] b + {c}",
        "$\\neg a \\land b \\lor c$",
        "\\overline{a} \\cdot b \\vee c",
        "\\left(\\bar{a}b\\right) + c",
        "(a) ~a & b OR c;",
        "12.\u{a0}a′b\u{a0}+\u{a0}c.",
        "\u{feff}b) = ~a & b OR c -- given",
    ] {
        assert_eq!(oberon(text), "~a & b OR c", "{text}");
    }
    for (text, expected) in [
        ("AB + A'C", "A & B OR ~A & C"),
        ("x1x2' + x_{3}", "x1 & ~x2 OR x_{3}"),
        ("ready & done", "ready & done"),
        ("hot or cold", "hot OR cold"),
        ("in1 + in2", "in1 OR in2"),
        ("(a) (a + b)(a + c)", "(a OR b) & (a OR c)"),
        ("a /\\ b \\/ c implies d", "(a & b OR c) -> d"),
        ("ready + done", "ready OR done"),
        ("(a) OR (b)(c)", "a OR b & c"),
        ("a OR b = c & 1", "((a OR b) = (c & TRUE))"),
        ("a & b ⊕ c => d ↔ ⊥", "((((a & b) # c) -> d) = FALSE)"),
    ] {
        assert_eq!(oberon(text), expected);
    }
    assert_eq!(read("AB or CD", Some(Names::Words)).unwrap().0.literals(), 2);
    assert_eq!(read("AB or CD", Some(Names::Letters)).unwrap().0.literals(), 4);
}

#[test]
fn the_answer_is_in_the_notation_of_the_question() {
    for (text, expected) in [
        ("AB + A'C + BC", "AB + A'C"),
        ("p or not p", "True"),
        ("!p && q || !p && !q", "!p"),
        ("p ∧ ¬p", "⊥"),
        ("(a | b) & (a | c)", "a | b & c"),
        ("\\neg p \\lor q \\land p", "\\neg p \\lor q"),
    ] {
        assert_eq!(result(text), expected);
    }
}

#[test]
fn terms_side_by_side_never_merge_into_a_name() {
    for (text, printed) in [("a 1'' b", "a(1'')b"), ("(a)_b", "a·_·b"), ("o(r)", "o·r")] {
        let (expr, notation) = read(text, Some(Names::Letters)).unwrap();
        assert_eq!(notation.print(&expr), printed);
    }
}

#[test]
fn a_mistake_is_pointed_at_with_its_cure() {
    for (text, column, cure) in [
        ("a ^ b", 3, "write xor"),
        ("a xor b or c", 9, "(a xor b) or c or a xor (b or c)"),
        ("a -> b -> c", 8, "a -> (b -> c)"),
        ("a == b & c", 8, "(a == b) & c"),
        ("a = b # c", 7, "(a = b) # c"),
        ("AB or CD", 1, "set names"),
        ("ab & a OR b", 1, "the product a & b"),
        ("a orr b", 3, "operator is missing"),
        ("A NOR B NOR C", 9, "(A NOR B) NOR C"),
        ("ACin + AB", 1, "set names"),
        ("(A) (B + C)", 1, "a label or a factor"),
        ("ĀB + AB", 1, "A' or ~A"),
        ("p ∧ T", 5, "TRUE or FALSE"),
        ("a--b + c", 2, "no operator"),
        ("p v q", 3, "typed ∨"),
        ("F = AB + EF", 3, "leave the name out"),
        ("(a OR b", 1, "never closed"),
        ("a OR b)", 7, "closes nothing"),
        ("é OR & b", 6, "missing before this &"),
        ("a &", 3, "missing after this &"),
        ("-a", 1, "write ~"),
        ("", 1, "no expression"),
    ] {
        let error = read(text, None).unwrap_err();
        assert!(error.column == column && error.message.contains(cure), "{error}");
    }
    for text in [
        "(".repeat(100_000),
        "(".repeat(100_000) + "a" + &")".repeat(100_000),
        "~".repeat(9999) + "a",
        "a".to_owned() + &"'".repeat(9999),
    ] {
        assert!(read(&text, None).unwrap_err().message.contains("take it apart"));
    }
}

#[test]
fn a_students_steps_are_judged() {
    let judge = |text: &str| checked(text).steps.remove(0).judgement;
    for (text, expected) in [
        (
            "x & (a OR b OR c)\r\n= c & x OR x & (b OR a) -- Distributive Law",
            Judgement::Right(Law::Distribution),
        ),
        ("(a + b)(c + d)\nac + ad + bc + bd", Judgement::Right(Law::Distribution)),
        (
            "~(a & b & c) OR d\n\n= ~a OR ~(b & c) OR d — DeMorgan's",
            Judgement::Right(Law::DeMorgan),
        ),
        ("a + a'b\na + b -- absorption", Judgement::Right(Law::Absorption)),
        ("a + 1\n= a + b + b' -- inverse", Judgement::Right(Law::Complement)),
        ("a <-> b\n(a -> b) & (b -> a)", Judgement::Right(Law::Equivalence)),
        ("a OR (b OR c)\nc OR a OR b -- commutativity", Judgement::Right(Law::Reordering)),
        ("(a + 0)(b + c) =\n(a) (b + c) -- identity", Judgement::Right(Law::Identity)),
        ("p ∨ ¬p\n<=> T", Judgement::Right(Law::Complement)),
        ("a OR a & b\na -- idempotence", Judgement::OtherLaw(Law::Absorption)),
        ("a OR a\na -- simplify", Judgement::OtherLaw(Law::Idempotence)),
        ("a & ~a & b\nFALSE -- complement", Judgement::SeveralSteps),
        ("a & a OR b & b\na OR b", Judgement::Right(Law::Idempotence)),
        ("a & a OR b & TRUE\na OR b", Judgement::SeveralSteps),
        ("a + a'b + a'c\na + b + c", Judgement::Right(Law::Redundancy)),
        ("ab + a'c + bcd\nab + a'c -- redundancy theorem", Judgement::Right(Law::Redundancy)),
        ("(x + y)(x' + z)\nxz + x'y", Judgement::Right(Law::Transposition)),
        ("x ⊕ (y ⊕ x)\n(x ⊕ x) ⊕ y -- associativity", Judgement::Right(Law::Reordering)),
        ("x ⊕ y ⊕ x\n0 ⊕ y", Judgement::Right(Law::XorCancellation)),
        (
            "~(a & b)\n~a & ~b -- De Morgan",
            Judgement::Wrong {
                values: vec![("a".into(), true), ("b".into(), false)],
                before: true,
            },
        ),
    ] {
        assert_eq!(judge(text), expected, "{text}");
    }
    let wide = (0..30).map(|n| format!("x{n}")).collect::<Vec<_>>().join(" OR ");
    let Judgement::Wrong { values, .. } = judge(&format!("{wide} OR y\n{wide}")) else { panic!() };
    assert!(values.iter().all(|(name, value)| *value == (&**name == "y")));
}

#[test]
fn a_line_is_minimal_in_its_own_form_and_a_shorter_form_is_a_remark() {
    for (text, minimality, shorter) in [
        ("AB + AC + BC", Minimality::Minimal, Some(5)),
        ("AC + AD + BC + BD", Minimality::Minimal, Some(4)),
        ("(A + B)(A + C)", Minimality::Minimal, Some(3)),
        ("A(B + C) + BC", Minimality::Minimal, None),
        ("(AB)'", Minimality::Minimal, None),
        ("(A'B')'", Minimality::Untidy, None),
        ("~A NAND B", Minimality::Untidy, None),
        ("0", Minimality::Minimal, None),
        ("AB + AC + BC + ABC", Minimality::TooLong(6), None),
        ("(A + B)(A + B')", Minimality::TooLong(1), None),
        ("A(B + C) + AB", Minimality::TooLong(3), None),
        ("A + 0", Minimality::Untidy, None),
        ("A''", Minimality::Untidy, None),
        ("a + b + c + d + e + f + g + h + i + j + k + l + m + am", Minimality::TooLong(13), None),
    ] {
        let checked = checked(text);
        assert_eq!(checked.minimality, minimality, "{text}");
        assert_eq!(checked.shorter.map(|shorter| shorter.literals()), shorter, "{text}");
        assert_eq!(checked.hint.is_none(), minimality == Minimality::Minimal, "{text}");
    }
}

#[test]
fn a_form_that_is_far_too_long_is_refused_with_little_work() {
    let parity = |count: usize| {
        let letters: Vec<String> = ('a'..='z').take(count).map(String::from).collect();
        read(&letters.join(" xor "), None).unwrap().0
    };
    let options = Options { form: Some(Form::ProductOfSums), basic: false };
    let small_budget = || Budget::new(100_000);
    let refusal = simplify_within(&parity(12), options, &small_budget());
    assert_eq!(refusal.unwrap_err(), SimplifyError::TooLarge);

    let budget = small_budget();
    let refusal = simplify_within(&parity(11), options, &budget);
    assert_eq!(refusal.unwrap_err(), SimplifyError::OverBudget);
    assert!(budget.spent() > 1_000_000_000, "the work ahead is foreseen");
}

fn any_expression(variables: &'static str) -> impl Strategy<Value = String> {
    let leaf = prop_oneof![20 => variables, 1 => "TRUE|FALSE"];
    leaf.prop_recursive(5, 24, 3, |inner| {
        let operator = prop_oneof![6 => Just(" & "), 6 => Just(" OR ")];
        prop_oneof![
            8 => (prop::collection::vec(inner.clone(), 2..4), operator).prop_map(|(items, operator)| format!("({})", items.join(operator))),
            4 => inner.clone().prop_map(|inner| format!("~{inner}")),
            1 => (inner.clone(), "#|->|=", inner).prop_map(|(a, link, b)| format!("({a} {link} {b})")),
        ]
    })
}

/// The fewest literals of a sum of products of three variables, by trying all covers.
fn fewest_literals(wanted: u8) -> usize {
    let mut cheapest = [99; 256];
    cheapest[0] = 0;
    for covered in 0..256 {
        for cube in 0..27 {
            let digits = [cube % 3, cube / 3 % 3, cube / 9];
            let rows: usize = (0..8)
                .filter(|row| (0..3).all(|at| digits[at] == 2 || digits[at] == row >> at & 1))
                .map(|row| 1 << row)
                .sum();
            cheapest[covered | rows] = cheapest[covered | rows]
                .min(cheapest[covered] + digits.iter().filter(|&&digit| digit < 2).count());
        }
    }
    cheapest[usize::from(wanted)]
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn small_answers_are_as_short_as_brute_force_finds(text in any_expression("[abc]"), basic: bool) {
        let table = values(&text, &["a", "b", "c"].map(String::from))[0] as u8;
        let [sop, pos] = [table, !table].map(fewest_literals);
        for (form, most) in [(None, sop.min(pos)), (Some(Form::SumOfProducts), sop), (Some(Form::ProductOfSums), pos)] {
            prop_assert!(answer(&text, Options { form, basic }).result().literals() <= most, "{form:?}");
        }
    }

    #[test]
    fn every_answer_is_minimal_and_no_longer(text in any_expression("[p-w]"), notation in prop::sample::select(Notation::names().collect::<Vec<_>>()), basic: bool) {
        let text = Notation::named(notation).print(&read(&text, None).unwrap().0);
        let answer = answer(&text, Options { form: None, basic });
        prop_assert!(answer.is_minimal && answer.result().literals() <= answer.question.literals());
    }

    #[test]
    fn check_calls_minimal_whatever_simplify_and_table_give(text in any_expression("[a-d]"), basic: bool) {
        let question = read(&text, None).unwrap().0;
        let mut results = Vec::new();
        for form in [None, Some(Form::SumOfProducts), Some(Form::ProductOfSums)] {
            let answer = simplify(&question, Options { form, basic }).unwrap();
            prop_assert!(answer.is_minimal, "{form:?}");
            results.push(answer.result().clone());
        }
        let function = gifcast_logic::Function::of(&question, &[]).unwrap();
        let cover = function.minimal_cover(Form::SumOfProducts, &Budget::unlimited()).unwrap();
        results.push(cover.expr(function.variables()));
        for result in results {
            let printed = Notation::named("oberon").print(&result);
            let checked = checked(&printed);
            prop_assert_eq!(checked.minimality, Minimality::Minimal, "{}", printed);
            prop_assert!(checked.hint.is_none());
        }
    }

    #[test]
    fn a_sum_is_called_minimal_exactly_if_brute_force_finds_no_shorter(terms in prop::collection::vec("~?a( & ~?b)?( & ~?c)?|~?b( & ~?c)?|~?c", 1..5)) {
        let text = terms.join(" OR ");
        let fewest = fewest_literals(values(&text, &["a", "b", "c"].map(String::from))[0] as u8);
        let checked = checked(&text);
        let is_shortest = checked.last.literals() == fewest;
        prop_assert_eq!(checked.minimality, if is_shortest { Minimality::Minimal } else { Minimality::TooLong(fewest) });
    }

    #[test]
    fn a_budget_gives_the_same_answer_or_none(text in any_expression("[a-e]"), limit in 0..10_000_000_u64) {
        let question = read(&text, None).unwrap().0;
        let unlimited = Budget::unlimited();
        let expected = simplify_within(&question, Options::default(), &unlimited).unwrap().steps;
        let answer = simplify_within(&question, Options::default(), &Budget::new(limit));
        let expected = if unlimited.spent() <= limit { Ok(expected) } else { Err(SimplifyError::OverBudget) };
        prop_assert_eq!(answer.map(|answer| answer.steps), expected);
    }

    #[test]
    fn a_step_is_called_wrong_exactly_if_it_is(a in any_expression("[ab]"), b in any_expression("[ab]")) {
        let variables = ["a", "b"].map(String::from);
        prop_assert_eq!(checked(&format!("{a}\n{b}")).is_right(), values(&a, &variables) == values(&b, &variables));
    }

    #[test]
    fn any_text_is_refused_or_reads_back(text in "([abAB01()'~&+*=>#_{} \\\\-]|or|\\PC){0,12}") {
        if let Ok((expr, _)) = read(&text, None) {
            prop_assert_eq!(read(&Notation::named("c").print(&expr), Some(Names::Words)).map(|(expr, _)| expr), Ok(expr));
        }
    }
}

//! NAND and NOR, conditions from programs, and how large an expression may be.

use gifcast_logic::{
    Agreement, Budget, Function, Gate, Judgement, Names, Notation, Question, Reading, Request,
    Solution, Target, check, read, read_derivations, read_question, solve,
};
use gifcast_testing::seeded;
use proptest::prelude::*;

/// Solves, and sees that `check` accepts each printed step under its law's name.
#[track_caller]
fn solved(text: &str, target: Option<Target>) -> (Question, Solution) {
    let question = read_question(text, None).unwrap_or_else(|error| panic!("{text}: {error}"));
    let request = Request { target, ..Request::default() };
    let solution = solve(&question, request, &Budget::unlimited()).unwrap();
    let mut printed = question.notation.print(&solution.answer.question);
    for (law, line) in &solution.answer.steps {
        printed += &format!("\n= {} -- {}", question.notation.print(line), law.name());
    }
    let derivation = read_derivations(&printed, None).remove(0);
    let checked = check(&derivation.unwrap_or_else(|error| panic!("{printed}\n{error}"))).unwrap();
    let verdicts: Vec<_> = checked.steps.into_iter().map(|step| step.judgement).collect();
    let laws = solution.answer.steps.iter().map(|(law, _)| Judgement::Right(*law));
    assert_eq!(verdicts, laws.collect::<Vec<_>>(), "{printed}");
    (question, solution)
}

#[track_caller]
fn result(text: &str) -> String {
    let (question, solution) = solved(text, None);
    question.notation.print(solution.answer.result())
}

#[track_caller]
fn refusal(text: &str) -> String {
    read(text, None).expect_err(text).message
}

fn function(text: &str) -> Function {
    Function::of(&read(text, None).unwrap_or_else(|error| panic!("{error}")).0, &[]).unwrap()
}

#[test]
fn nand_and_nor_are_operators() {
    for nand in ["a nand b", "a NAND b", "a ↑ b", "a ⊼ b", "a \\uparrow b", "NAND(a, b)"] {
        assert_eq!(function(nand), function("~(a & b)"), "{nand}");
    }
    for nor in ["a nor b", "a ↓ b", "a ⊽ b", "nor(a,b)"] {
        assert_eq!(function(nor), function("~(a OR b)"), "{nor}");
    }
    assert_eq!(function("NAND(A, NOR(B, C'), D)"), function("A' + B + C' + D'"));
    assert_eq!(function("A'B ↑ C"), function("A + B' + C'"));
    assert_eq!(result("(p ↑ q) ↑ (p ↑ q)"), "p ∧ q");
    assert_eq!(result("(A nor A) nor (A nor B)"), "A");
}

#[test]
fn a_chain_of_gates_needs_brackets() {
    let advice = "write (a nand b) nand c or a nand (b nand c), or NAND(a, b, c) for one gate";
    assert!(refusal("a nand b nand c").ends_with(advice));
    for text in ["a ↓ b ↓ c", "a ↑ b ↓ c", "a & b nand c", "a nor b + c", "a xor b nand c"]
    {
        assert!(refusal(text).contains("readers disagree"), "{text}");
    }
    assert!(refusal("NAND(a, b), c").contains("comma"));
    assert!(refusal("NAND((a, b), c)").contains("comma"));
}

fn gates(text: &str, gate: Gate) -> String {
    let (question, solution) = solved(text, Some(Target::Gates(gate)));
    gate.print(solution.answer.result(), &question.notation)
}

#[test]
fn a_function_is_built_from_one_gate() {
    for (text, gate, expected) in [
        ("AB + AC + BC", Gate::Nand, "NAND(NAND(A, B), NAND(A, C), NAND(B, C))"),
        ("A' + BC", Gate::Nand, "NAND(A, NAND(B, C))"),
        ("A·B", Gate::Nand, "NAND(NAND(A, B))"),
        ("A'B'", Gate::Nor, "NOR(A, B)"),
        ("A + A'", Gate::Nor, "1"),
        ("m(1,2,3,6) + d(4,5)", Gate::Nor, "NOR(NOR(A', C'), NOR(B, C))"),
    ] {
        assert_eq!(gates(text, gate), expected);
    }
    let (_, built) = solved("((AB)'(CD)')'", Some(Target::Gates(Gate::Nand)));
    assert!(built.answer.steps.is_empty());
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn gates_have_two_levels_and_read_back(
        rows in prop::collection::btree_set(0..8_usize, 0..8),
        gate in prop::sample::select(&[Gate::Nand, Gate::Nor][..]),
    ) {
        let rows: Vec<String> = rows.iter().map(ToString::to_string).collect();
        let text = format!("F(P,Q,R) = Σm({})", rows.join(","));
        let built = gates(&text, gate);
        let function = read_question(&text, None).unwrap().function().unwrap();
        prop_assert_eq!(function.agreement(&read(&built, None).unwrap().0), Agreement::Agrees);

        let mut depth = 0;
        for character in built.replace(gate.name(), "").chars() {
            depth += i32::from(character == '(') - i32::from(character == ')');
            prop_assert!(depth <= 2 && "PQR'(), 01".contains(character), "{}", built);
        }
    }
}

#[test]
fn a_condition_is_answered_as_a_programmer_would_write_it() {
    for (text, expected) in [
        ("!(x < 3 || done) && x >= 3", "x >= 3 && !done"),
        ("not (x < 3 or done) and 3 <= x", "x >= 3 and not done"),
        ("3 > x || x>=3", "true"),
        ("a < b && b > a", "a < b"),
        ("!(a <= b)", "a > b"),
        ("!(n == 0) && n != 0", "n != 0"),
        ("(x == 0) || (x == 1)", "x == 0 || x == 1"),
        ("state == OK && ready || OK != state && ready", "ready"),
        ("not (p is None) and p is not None", "p is not None"),
        ("not (k in seen or k not in seen)", "False"),
        ("user.active && isAdmin(user, 2) || user.active && !isAdmin(user,2)", "user.active"),
        ("node->next && !(!node->next || a[i] < 0.5)", "node->next && a[i] >= 0.5"),
        ("f(x) && g(x) || f(x)", "f(x)"),
        ("!s.isEmpty() || s.isEmpty() && c == ')'", "!s.isEmpty() || c == ')'"),
        ("name === \"a || b\" && name !== \"a || b\"", "false"),
        ("!(len(factors) + 1 > 2 * n)", "len(factors) + 1 <= 2 * n"),
        ("not (n // 2 > k)", "n // 2 <= k"),
        ("p != null || p != null && x < -1", "p != null"),
        ("if (!(i < n) && !(!ok)) {", "i >= n && ok"),
        ("while not (i ≥ n):", "i < n"),
        ("(x < 3) & ~(x >= 3) & y", "(x < 3) & y"),
        ("!(status == OK) && (status != OK)", "status != OK"),
        ("if ((a == b) && !(b != a))", "a == b"),
        ("not a == b", "a != b"),
        ("result is None or result is not None", "True"),
        ("0.5 < x && x > 0.5", "x > 0.5"),
        ("!p->next", "!p->next"),
        ("!(it instanceof List) && x > 1", "!(it instanceof List) && x > 1"),
        // None of these is one comparison, so none has an opposite.
        ("not (0 < x < 5)", "not (0 < x < 5)"),
        ("!(flags & 4 == 0) && y", "!(flags & 4 == 0) && y"),
        ("n % 2 && !(n % 2)", "false"),
        ("x < 3 && x < 5", "x < 3 && x < 5"),
        ("x < 3 || x > 3", "x < 3 || x > 3"),
        ("a in b or b not in a", "a in b or b not in a"),
    ] {
        assert_eq!(result(text), expected);
    }
    assert!(refusal("!x < 3 && y").contains("write !(x < 3)"));
}

#[test]
fn a_condition_reads_back_from_any_notation() {
    let (condition, _) = read("(x < 3 xor f(a, b)) || !(!(y == 2)) && p.q", None).unwrap();
    for name in Notation::names() {
        let printed = Notation::named(name).print(&condition);
        assert_eq!(read(&printed, None).map(|(expr, _)| expr), Ok(condition.clone()), "{printed}");
    }
}

#[test]
fn algebra_is_not_taken_for_a_program() {
    for text in ["A.B + A(B + C)", "p->q && r", "(a == b) && c", "a != b", "a(b || c)", "A.B or C"]
    {
        assert!(read(text, None).unwrap().0.atoms().is_empty(), "{text}");
    }
    assert_eq!(read_question("(a == b) && c", None).unwrap().reading, Reading::ComparedTruthValues);
}

#[test]
fn the_stated_limits_are_the_true_ones() {
    let xor = |count| (0..count).map(|at| format!("x{at}")).collect::<Vec<_>>().join(" xor ");
    let (flat, notation) = read(&xor(500), None).unwrap();
    assert_eq!(read(&notation.print(&flat), None).unwrap().0, flat);
    assert!(refusal(&xor(501)).contains("more than 500 variables"));
    assert!(refusal(&(xor(500) + " or y")).contains("readers disagree"));

    let brackets = |count| "~(".repeat(count) + "a" + &")".repeat(count);
    assert!(read(&brackets(100), None).is_ok());
    assert!(refusal(&brackets(101)).contains("more than 100 brackets"));

    for negations in [|count| "~".repeat(count) + "a", |count| "a".to_owned() + &"'".repeat(count)]
    {
        assert!(read(&negations(200), None).is_ok());
        assert!(refusal(&negations(201)).contains("more than 200 operators"));
    }

    let line = |bytes: usize| "a".to_owned() + &" ".repeat(bytes - 3) + "+b";
    assert!(read(&line(100_000), None).is_ok());
    assert!(refusal(&line(100_001)).contains("longer than 100000 bytes"));
}

#[test]
fn a_product_before_a_bracket_is_not_printed_as_a_call() {
    let letters = Some(Names::Letters);
    let (product, notation) = read("c or a b (b or c)", letters).unwrap();
    assert_eq!(read(&notation.print(&product), letters).unwrap().0, product);
}

#[test]
fn an_equivalence_beside_a_product_is_not_printed_as_a_comparison() {
    for (text, printed) in [
        ("a b || (x == 1)", "a·b || (x ↔ 1)"),
        ("a b or (x != 0)", "a·b or (x ⊕ 0)"),
        ("a b + !(x ≠ 1)", "ab + !(x ⊕ 1)"),
        ("a b && (x == 1)", "a && b && (x ↔ 1)"),
        ("a b + (x == 1)", "ab + (x == 1)"),
    ] {
        let letters = Some(Names::Letters);
        let (expr, notation) = read(text, letters).unwrap();
        assert_eq!(read(&notation.print(&expr), letters).unwrap().0, expr, "{text}");
        assert_eq!(notation.print(&expr), printed);
    }
}

#[test]
fn a_worded_not_is_kept_apart_from_the_factor_before_it() {
    for (text, printed) in [("a b not cd", "a·b·not c·d"), ("a NOT b + cd", "a·NOT b + c·d")] {
        let (expr, notation) = read(text, Some(Names::Letters)).unwrap();
        assert_eq!(notation.print(&expr), printed);
    }
}

#[test]
fn constants_with_dots_between_them_are_factors_and_no_label() {
    for (text, meaning) in [
        ("1.0.A", "1 & 0 & A"),
        ("0.1.A + B", "0 & 1 & A | B"),
        ("1.1.0.(A + B)", "1 & 1 & 0 & (A | B)"),
        ("1.1. A + B", "A | B"),
        ("1.2.A + B", "A | B"),
    ] {
        assert_eq!(read(text, None).unwrap().0, read(meaning, None).unwrap().0, "{text}");
    }
}

//! Functions that are given by their rows: lists of minterms, and truth tables.

use gifcast_logic::{
    Budget, OrderError, Question, Reading, Request, Value, read_question, read_questions, solve,
};
use gifcast_testing::seeded;
use proptest::prelude::*;

#[track_caller]
fn question(text: &str) -> Question {
    read_question(text, None).unwrap_or_else(|error| panic!("{text}: {error}"))
}

/// The variables and the value in each row, as in `A B: 01x0`.
fn rows(question: &Question) -> String {
    let sign = |value: &Value| match value {
        Value::Zero => '0',
        Value::One => '1',
        Value::DontCare => 'x',
    };
    let values: String = question.function().unwrap().values().iter().map(sign).collect();
    format!("{}: {values}", question.variables.join(" "))
}

#[track_caller]
fn result(text: &str) -> String {
    let question = question(text);
    let solution = solve(&question, Request::default(), &Budget::unlimited()).unwrap();
    question.notation.print(solution.answer.result())
}

#[track_caller]
fn assert_refused(text: &str, place: &str, cause: &str) {
    let error = read_question(text, None).expect_err(text);
    assert!(error.excerpt[1].starts_with(place) && error.message.contains(cause), "{error}");
}

#[test]
fn what_broke_other_minimisers_is_answered() {
    assert_eq!(result("m(0,1,4,8,10,11,15) + d(5,6)"), "A'C' + AB'D' + ACD");
    assert_eq!(result("m(1,2,3,6) + d(4,5)"), "A'C + BC'");
    for nothing in ["d(0,1,2,3)", "F(A,B) = d(1)", "F(A,B) = Σm() + d(0-3)", "Σm()", "m()"] {
        assert_eq!(result(nothing), "0", "{nothing}");
    }
    assert_eq!(result("F(A,B) = ΠM()"), "1");
    assert_eq!(result("F(A,B) = Σm(0) + d(1-3)"), "1");
    assert_refused("m(1,2,5) + d(4,5)", "5", "5 is both a minterm and a don't-care");
    assert_refused("F(A,B,C) = m(1,8)", "8", "8 is too large");
    assert_refused("F(A,B,C) = m(1) + d(2, 9)", "9", "9 is too large");
}

#[test]
fn a_list_is_spelled_in_many_ways() {
    for text in [
        "F(A,B,C) = Σm(1,2,3,6) + d(4,5)",
        "F(A, B, C) = ∑ m (1, 2, 3, 6) + ∑ d (4, 5)",
        "f(A,B,C)=Σ(1,2,3,6)+Σd(4,5)",
        "F = Σ A,B,C (1,2,3,6) + d(4,5)",
        "F = \\sum_{A,B,C}(1,2,3,6) + don't cares (4,5)",
        "Y = sum of minterms (1,2,3,6) + d(4,5)",
        "F = sum m(1,2,3,6) + sum d(4,5)",
        "SUM(1,2,3,6) + D(4,5)",
        "m(1-3, 6) + d(4..5)",
        "m(1–3, 6), dc(4 to 5)",
        "minterms(6 3 2 1 1) with don't cares d(4; 5)",
        "m(1,2,3,6,) + d(4) + d(5);",
        "Σ(m1, m2, m3, m6) + X(4,5)",
        "F(A,B,C) = m1 + m2 + m_3 + m₆ + d(4,5)",
        "F(ABC) = Σm(1,2) + Σm(3,6) + d(4,5)",
        "$F(A,B,C) = \\sum m(1,2,3,6) + \\sum_{d}(4,5)$",
        "F(A,B,C) = ΠM(0,7) · D(4,5)",
        "∏(0,7) ∏D(4,5)",
        "M(0,7) * d(4,5)",
        "product M(0,7) + d(4,5)",
        "F(A,B,C) = M0·M7·D(4,5)",
        "F(A,B,C) = Σ(1,2,3,6), d(A,B,C) = Σ(4,5)",
        "F(A,B,C) = Σ(1,2,3,6)\nd(A,B,C) = Σ(4,5)",
        "\u{feff}Homework 3\r\n(a) Simplify: F(A,B,C) = Σm(1,2,3,6)   -- BCD\r\n  + d(4,5)\r\n",
    ] {
        assert_eq!(rows(&question(text)), "A B C: 0111xx10", "{text}");
    }
    assert_eq!(rows(&question("m(1)")), "A: 01");
    assert_eq!(rows(&question("F(x,y) = m(1) + d(0)")), "x y: x100");
    assert_eq!(result("F(A,B,C) = ΠM(0,1,2)"), "(A + B)(A + C)");
    for (list, terms) in [("m(1,2) + d(3)", "A'B + AB'"), ("M(0,1) + d(3)", "(A + B)(A + B')")] {
        assert_eq!(question(list).notation.print(&question(list).expr), terms);
    }
    assert_eq!(question("m(1,2)").reading, Reading::UnnamedVariables);
    assert_eq!(question("F(A,B) = m(1,3) = B").reading, Reading::StartOfDerivation);
}

#[test]
fn what_only_looks_like_a_list_stays_what_it_is() {
    for text in
        ["m1 + m4", "A'D(1)", "m(1) + n", "x(1 + y)", "F(m1,m2) = m1 + m2", "sum & d", "Σ + A"]
    {
        assert!(question(text).rows.is_none(), "{text}");
    }
    let segments = read_questions("c(A,B) = Σ(0,1)\nd(A,B) = Σ(2)", None);
    let segments: Vec<String> = segments.iter().map(|read| rows(read.as_ref().unwrap())).collect();
    assert_eq!(segments, ["A B: 1100", "A B: 0010"]);
}

#[test]
fn a_mistake_in_a_list_is_named() {
    for (text, place, cause) in [
        ("Σm(1,2", "Σm(", "never closed"),
        ("F(A,B) = Σm 1,2", "Σm", "need brackets"),
        ("Draw the function F(A,B) = Σ(1,2)", "Draw", "no function's name"),
        ("F(A,B) = Σ B,A (1,2)", "Σ", "each variable once"),
        ("Σm(1,two)", "two", "no number"),
        ("Σm(0,2,...,8)", "...", "ranges such as"),
        ("Σm(-1)", "-1", "no number"),
        ("Σm(5-2)", "5-2", "write 2-5"),
        ("Σm(001,010)", "001", "binary"),
        ("Σm(4096)", "4096", "too large"),
        ("Σm(0-99999999999999)", "0-", "too large"),
        ("Σm(1,2) + ΠM(3)", "ΠM", "mixed"),
        ("Σm(1,2) * Σm(2,3)", "Σm(2,3)", "put +"),
        ("Σm(1,2)'", "'", "beside a list"),
        ("Σm(1,2) + AB", "AB", "beside a list"),
        ("F(A,A) = Σm(1)", "A", "twice"),
        ("F(a,b,c,d,e,g,h,i,j,k,l,m,n) = Σm(1)", "F", "at most 12"),
    ] {
        assert_refused(text, place, cause);
    }
}

#[test]
fn the_order_of_the_variables_can_be_chosen() {
    assert_eq!(rows(&question("F(C,B,A) = CB'")), "C B A: 00001100");
    assert_eq!(rows(&question("F(BA) = AB'")), "B A: 0100");
    assert_eq!(rows(&question("F(A) = A + AB")), "A B: 0011");
    assert_eq!(result("F(C,B,A) = m(1,3,5,7)"), "A");

    let ordered = |text, order| question(text).in_order(order).map(|question| rows(&question));
    for order in ["B,A", "B A", "BA", " B, A "] {
        assert_eq!(ordered("A·B'", order).unwrap(), "B A: 0100");
        assert_eq!(ordered("F(A,B) = m(2) + d(0)", order).unwrap(), "B A: x100");
    }
    assert_eq!(ordered("m(1,2)", "x,y,z").unwrap(), "x y z: 01100000");
    assert_eq!(ordered("M(1,2)", "x,y,z").unwrap(), "x y z: 10011111");
    assert_eq!(ordered("A + B", "b,a"), Err(OrderError::Lacks("A".into())));
    assert_eq!(ordered("A + B", "A,B,A"), Err(OrderError::Repeats("A".into())));
    assert_eq!(ordered("A + B", "A,B,or"), Err(OrderError::NoName("or".into())));
    assert_eq!(ordered("m(1,4)", "x,y"), Err(OrderError::TooFew(3)));
}

#[test]
fn a_truth_table_is_saved_in_many_ways() {
    for text in [
        "A B F\n0 0 0\n0 1 1\n1 0 x\n1 1 1",
        "A B | F\n----+--\n0 0 | 0\n0 1 | 1\n1 0 | -\n1 1 | 1\n",
        "\u{feff}A,B,F\r\n0,0,0\r\n0,1,1\r\n1,0,d\r\n1,1,1\r\n,,\r\n",
        "sep=;\n\"A\";\"B\";\"F(A,B)\"\nFALSE;FALSE;FALSE\nFALSE;TRUE;TRUE\nTRUE;FALSE;X\nTRUE;TRUE;TRUE",
        "A\tB\tA or B\nF\tF\tF\nF\tT\tT\nT\tF\t?\nT\tT\tT",
        "# Lab 2\n\n| A | B | **F** |\n| --- | :-: | --- |\n| 0 | 0 | 0 |\n| 0 | 1 | 1 |\n| 1 | 0 | – |\n| 1 | 1 | 1 |",
        "A | B | F\n1 | 1 | 1\n1 | 0 | x\n0 | 1 | 1\n0 | 0 | 0\n0 | 1 | 1",
        "AB F\n00 0\n01 1\n10 x -- never\n11 1",
        "A B F\n\n0 0 0\n\n- 1 1\n\n1 0 x",
        "# A B F\n0 0 0 0\n1 0 1 1\n2 1 0 x\n3 1 1 1",
        "m,A,B,F\nm0,0,0,0\nm1,0,1,1\nm2,1,0,x\nm3,1,1,1",
        ",A,B,F\n0,0,0,0\n1,0,1,1\n2,1,0,x\n3,1,1,1",
        "0 0 0\n0 1 1\n1 0 x\n1 1 1",
    ] {
        assert_eq!(rows(&question(text)), "A B: 01x1", "{text}");
    }
    assert_eq!(rows(&question("Door open,key,out\n0,0,0\n0,1,1\n1,x,0")), "Door_open key: 0100");
    assert_eq!(rows(&question("x F\n0 1\n1 0")), "x: 10");
    assert_eq!(read_questions("0 | 1\n1 | x", None).len(), 2);
}

#[test]
fn each_output_of_a_table_is_a_question() {
    for header in ["A B | S C", "A,B,S,C"] {
        let text = format!("{header}\n0 0 0 0\n0 1 1 0\n1 0 1 0\n1 1 0 1");
        let outputs = read_questions(&text, None).into_iter().map(Result::unwrap);
        let outputs: Vec<String> = outputs
            .map(|output| format!("{} {}", output.bare_name().unwrap(), rows(&output)))
            .collect();
        assert_eq!(outputs, ["S A B: 0110", "C A B: 0001"]);
    }
}

#[test]
fn a_mistake_in_a_table_is_named() {
    for (text, place, cause) in [
        ("A B F\n0 0 0\n0 1 1\n1 1 1", "A B F", "no row for A B = 10"),
        ("A B F\n0 0 0\n0 1 1\n1 0 1\n1 1 1\n0 1 0", "0 1 0", "line 3 gives another output"),
        ("A,B,F\n0,0,0\n0,1,1\n1,0,\n1,1,1", "1,0", "this row has 2"),
        ("A B F\n0 0 0\n0 1 1\n1 0 2\n1 1 1", "2", "no value"),
        ("A B F\n0 0 o\n0 1 1\n1 0 1\n1 1 1", "o", "no value"),
        ("A F\n0 0 0\n0 1 1\n1 0 1\n1 1 1", "A F", "3 columns"),
        ("A A F\n0 0 0\n0 1 1\n1 0 1\n1 1 1", "A", "two columns"),
        ("A B' F\n0 0 0\n0 1 1\n1 0 1\n1 1 1", "B'", "can't be a variable"),
        ("a + b\nA F\n0 0\n1 1", "a + b", "above a truth table"),
    ] {
        assert_refused(text, place, cause);
    }
    let wide = format!("{0}| 0\n{0}| 0", "x ".repeat(40));
    assert_refused(&wide, "x", "at most 12 inputs");
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn any_text_is_read_or_refused(
        pieces in prop::collection::vec(
            prop::sample::select(&[
                "Σm(", "m(", "d(", "ΠM(", "F(A,B)", "d", " = ", ")", "(", "0", "1", "7", "x", "é", ",",
                " ", "-", "+", "|", "│", "\n", "\n0 1 1\n", "\n1,0\n", "#", "\"", "'", "\\", " < ",
                ">=", " && ", "!", " == ", ".", "NAND(", " nor ", " is ", "not ", "if ", "[", "//",
            ][..]),
            0..14,
        ),
    ) {
        let text = pieces.concat();
        for read in read_questions(&text, None) {
            match read {
                Ok(question) => {
                    let known = |name| question.variables.contains(name);
                    prop_assert!(question.expr.variables().iter().all(known));
                }
                Err(error) => prop_assert!(error.line <= text.lines().count().max(1)),
            }
        }
    }
}

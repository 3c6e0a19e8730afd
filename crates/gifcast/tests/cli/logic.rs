//! `gifcast logic`, and its page in the arcade.

use gifcast_logic::Law;
use gifcast_testing::{Chromium, Site};
use serde_json::{Value, json};

use crate::browsers::turn;
use crate::{Folder, GIFCAST, assert_fails, succeeded};

fn logic(folder: &Folder, arguments: &str, expression: &str) -> std::process::Output {
    folder.command(GIFCAST, &format!("logic {arguments}")).arg(expression).output().unwrap()
}

fn printed(arguments: &str, expression: &str) -> String {
    String::from_utf8(succeeded(logic(&Folder::new(), arguments, expression))).unwrap()
}

#[test]
fn a_name_of_any_length_has_its_column() {
    let (folder, name) = (Folder::new(), "x".repeat(70_000));
    folder.write("long.txt", format!("F({name}, b) = Σm(1, 2, 3)"));
    let output = |task| String::from_utf8(succeeded(logic(&folder, task, "long.txt"))).unwrap();
    assert!(output("table").contains(&format!("\n1{} 0 │ 1\n", " ".repeat(69_999))));
    assert!(output("simplify").contains(&format!("--   b{} ", " ".repeat(69_999))));
}

#[test]
fn a_derivation_names_its_laws_and_marks_what_changes() {
    let expected = [
        "  (x OR y) & (x OR ~y)",
        "  ^^^^^^^^^^^^^^^^^^^^",
        "= x OR y & ~y    -- distribution",
        "       ^^^^^^",
        "= x OR FALSE    -- complement",
        "       ^^^^^",
        "= x    -- identity",
        "-- 3 steps, 1 literal, minimal",
    ];
    assert_eq!(
        printed("simplify --basic", "(x OR y) & (x OR ~y)").lines().collect::<Vec<_>>(),
        expected
    );

    let answer: Value =
        serde_json::from_str(&printed("simplify --json --notation c", "AB + A'C + BC")).unwrap();
    let result = "A && B || !A && C";
    let step = json!({ "law": "consensus", "expression": result, "from": "B && C", "to": "" });
    assert_eq!(
        answer,
        json!({
            "name": null,
            "input": format!("{result} || B && C"),
            "result": result,
            "literals": 4,
            "minimal": true,
            "shorter": null,
            "steps": [step],
        })
    );
}

#[test]
fn check_accepts_what_simplify_prints() {
    let folder = Folder::new();
    for (options, question) in [
        ("", "AB + A'C + BCD"),
        ("--basic", "~(p -> q) & (p xor q)"),
        ("", "(a & b) = (b & a)"),
        ("", "p ∧ q ≡ q"),
        ("--notation algebra", "~(~go & a)"),
        ("--form pos", r"a \land b \lor \neg a \land c"),
    ] {
        folder.write("steps", printed(&format!("simplify {options}"), question));
        let marks = folder.status_of("logic check steps --json");
        let steps = marks["steps"].as_array().unwrap();
        assert!(
            !steps.is_empty() && steps.iter().all(|step| step["verdict"] == "right"),
            "{marks}"
        );
    }
}

#[test]
fn several_derivations_are_checked_apart() {
    let folder = Folder::new();
    folder.write("steps", printed("simplify", "x OR x\ny & y"));
    let marks = String::from_utf8(succeeded(folder.run("logic check steps"))).unwrap();
    assert!(marks.contains("line 3: x\n") && marks.contains("line 8: y\n"), "{marks}");
}

#[test]
fn no_remark_hides_a_step_or_spoils_a_file() {
    let folder = Folder::new();
    for remark in ["-- 2 literals, is it minimal?\n", "-- 0 steps, 2 literals, minimal\n= "] {
        folder.write("steps", format!("a & b\n{remark}a | c\n"));
        assert_eq!(folder.run("logic check steps").status.code(), Some(1), "{remark}");
    }
    for line_end in ["\n", "\r\n", "\r"] {
        let text = printed("simplify", "x OR x\ny & y") + "-- done\n";
        folder.write("steps", text.replace('\n', line_end));
        succeeded(folder.run("logic check steps"));
    }
}

#[test]
fn homework_is_read_as_on_paper() {
    let folder = Folder::new();
    for (homework, status, sentence) in [
        (
            "x(x' + y) = xx' + xy\n= 0 + xy\n= xy\n",
            0,
            "line 1: xx' + xy\n    right, by distribution",
        ),
        ("x(x' + y) = xx' + xy = 0 + xy = xy\n", 0, "line 1: xy\n    right, by identity"),
        ("A + AB = A(1 + B)\n= 1\n", 1, "line 2: 1\n    wrong: with A = 0, B = 0"),
        ("(A+B)' = A' + B' -- De Morgan\n", 1, "wrong: with A = 1, B = 0"),
        (
            "(a) AB + AB'\n= A(B+B')\n= A\n\n(b) C + C'D\n= (C+C')(C+D)\n= C+D\n",
            0,
            "minimal.\n\nline 5: C + C'D\n    the start of (b)\n",
        ),
        (
            "F = x'y'z + x'yz + xy'\n= x'z(y' + y) + xy'\n= x'z + xy'\n",
            0,
            "the start: the function F",
        ),
        (
            "AB + AC + BC\n",
            0,
            "The last line is minimal.\nRemark: in a factored form, it has only 5 literals: ",
        ),
        ("A + AB\n= A\nC + CD\n= C\n", 2, "not checked: this may be a wrong step or a new problem"),
        (
            "~a & ~b OR b",
            0,
            "The last line is not minimal: it has 3 literals, and 2 will do.\nHint: = ",
        ),
        (
            "F = AB + C\nF' = A'B'C'\n",
            1,
            "line 1: (AB + C)'\n    the start: the function F'\nline 2: A'B'C'\n    wrong",
        ),
        ("Name: Jo Smith\nA + AB = A\nLHS = A + AB\n= A\n= RHS\n", 0, "line 5: A\n    right"),
        ("(a) A ^ B\n(b) A + A = A\n", 2, "right, by idempotence"),
    ] {
        folder.write("homework", homework);
        let output = folder.run("logic check homework");
        let text = String::from_utf8(output.stdout).unwrap();
        assert_eq!(output.status.code(), Some(status), "{homework}{text}");
        assert!(text.contains(sentence), "{homework}{text}");
    }

    folder.write("homework", "2. F(A, B, C) = (A + B)(A + C)");
    let expected = json!({
        "label": "2.",
        "name": "F(A, B, C)",
        "start": "(A + B)(A + C)",
        "passed": true,
        "steps": [],
        "minimal": true,
        "hint": null,
        "shorter": "A + BC",
    });
    assert_eq!(folder.status_of("logic check homework --json"), expected);
}

#[test]
fn a_functions_name_is_not_simplified() {
    let answer: serde_json::Value =
        serde_json::from_str(&printed("simplify --json", "F(A) = A + AB")).unwrap();
    assert_eq!((&answer["name"], &answer["result"]), (&json!("F(A)"), &json!("A")));
    assert!(printed("table", "F = A + AB").starts_with("A B │ value\n"));
}

#[test]
fn other_kinds_of_comment_and_of_encoding_are_named() {
    let folder = Folder::new();
    for (text, cause) in [
        (&b"x or x and y\n= x  # absorption"[..], "start a comment with --"),
        (b"# Sheet 1\nx or x", "start a comment with --"),
        (b"x\x92 + x", "not UTF-8"),
    ] {
        folder.write("steps", text);
        assert_fails(&folder.run("logic check steps"), 2, &[cause]);
    }
    folder.write("steps", "x\0 \0+\0 \0x\0");
    assert_fails(&folder.run("logic check steps"), 1, &["save it as UTF-8"]);
}

#[test]
fn a_folder_does_not_take_the_place_of_a_variable() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("cin")).unwrap();
    assert_eq!(folder.status_of("logic simplify cin --names words --json")["result"], "cin");
}

#[test]
fn a_wrong_step_is_shown_with_values_and_fails() {
    let folder = Folder::new();
    folder.write("mine", "\u{feff}(a) ~(a & b) OR b & b\r\n\r\n= ~(a & b) OR b -- absorption\r\n= ~a & ~b OR b -- De Morgan\r\n");
    let output = folder.run("logic check mine");
    let text = String::from_utf8(output.stdout).unwrap();
    assert_eq!(output.status.code(), Some(1));
    for sentence in [
        "line 3: ~(a & b) OR b\n    right, but by another law than the one named: idempotence",
        "wrong: with a = TRUE, b = FALSE, the line before is TRUE and this one is FALSE",
        "Mend the steps above first",
    ] {
        assert!(text.contains(sentence), "{text}");
    }
}

#[test]
fn a_wrong_steps_slip_is_named_beside_the_values() {
    let folder = Folder::new();
    folder.write("mine", "(A + B)' + C\n= A' + B' + C\n");
    let answer: Value =
        serde_json::from_slice(&folder.run("logic check mine --json").stdout).unwrap();
    let step = &answer["steps"][0];
    assert_eq!(step["mistake"], "De Morgan's law without swapping the operator");
    let detail = step["detail"].as_str().unwrap();
    assert!(
        detail.starts_with("wrong: with A = ") && detail.ends_with("(A + B)' is A'B'"),
        "{detail}"
    );
}

#[test]
fn each_laws_equation_is_checked_as_that_law_and_is_in_the_manual() {
    let (folder, manual) = (Folder::new(), include_str!("../../../../docs/logic.md"));
    for law in Law::all() {
        let (left, right) = law.equation().split_once(" = ").unwrap();
        folder.write("law", format!("{left}\n= {right}\n"));
        let answer = succeeded(folder.run("logic check law --json --names letters"));
        let answer: Value = serde_json::from_slice(&answer).unwrap();
        assert_eq!(answer["steps"][0]["law"], law.name());
        assert!(law == Law::Reordering || manual.contains(law.equation()), "{law:?}");
    }
}

#[test]
fn the_last_line_is_appraised_only_after_right_steps() {
    let folder = Folder::new();
    for homework in ["A + B\n= AB + AC", "A + B\n= A + AB", "A + AB\n= A\nC + CD\n= C"] {
        folder.write("homework", homework);
        let text = String::from_utf8(folder.run("logic check homework").stdout).unwrap();
        let last =
            "\n\nMend the steps above first: the last line need not mean what the first does.\n";
        assert!(text.ends_with(last), "{text}");
    }
}

#[test]
fn a_file_is_answered_line_by_line_past_a_bad_one() {
    let folder = Folder::new();
    folder.write("sheet.txt", "1. x + x\n2. x ^ y\n3. p or not p\n");
    let output = folder.run("logic simplify sheet.txt --json");
    assert_fails(&output, 2, &["line 2, column 6", "write xor", "  2. x ^ y\n       ^"]);
    let results = String::from_utf8(output.stdout).unwrap();
    assert!(
        results
            .lines()
            .zip(["\"result\":\"x\"", "\"result\":\"True\""])
            .filter(|(line, result)| line.contains(result))
            .count()
            == 2
    );
    assert_fails(&folder.run("logic simplify missing.txt"), 1, &["can't read missing.txt"]);
}

#[test]
fn a_table_comes_with_its_map() {
    let text = printed("table", "AB + A'C");
    assert!(text.starts_with("A B C │ value\n──────┼──────\n0 0 0 │ 0\n0 0 1 │ 1\n"), "{text}");
    let map = [
        "      0 │ 0    1 α  1 α  0    │  0  1  3  2",
        "      1 │ 0    0    1 β  1 β  │  4  5  7  6",
        "",
        "Group α: A'C   (1, 3)",
        "Group β: AB    (6, 7)",
    ];
    assert!(text.contains(&map.join("\n")), "{text}");
    for (options, question, expected) in [
        ("--form pos", "AB + A'C", "Together: (A' + B)(A + C)"),
        ("", "(A + B)(C + D)", "Groups of zeros need only 4 literals, not 8. --form pos"),
        ("", "a + b + c + d + e + f", "\na = 1, b = 0\n"),
        ("", "a + b + c + d + e + f + g", "There is no Karnaugh map for 7 variables. Beyond 6"),
        ("", "ready & done", "Rows: done. Columns: ready."),
    ] {
        let text = printed(&format!("table {options}"), question);
        assert!(text.contains(expected), "{text}");
    }
    assert_fails(
        &logic(&Folder::new(), "table", "a+b+c+d+e+f+g+h+i+j+k+l+m"),
        2,
        &["at most 12 variables"],
    );
}

#[test]
fn the_page_keeps_text_as_text_and_bounds_its_input() {
    let folder = Folder::new();
    let arcade = folder.start("serve --port 0");
    let page = |query: &str| arcade.site().get(&format!("logic?{query}")).text();
    let hostile = page("q=%3C/textarea%3E%3Cimg%3E&task=check&notation=%22%3E%3Cimg%3E");
    assert!(hostile.contains("this comparison") && !hostile.contains("<img"));
    assert!(page(&format!("q={}a", "a%2B".repeat(3000))).contains("takes 4000 bytes"));
}

/// The page's address for a form with these fields.
fn path_of(fields: &[(&str, &str)]) -> String {
    let escaped = |text: &str| text.bytes().map(|byte| format!("%{byte:02X}")).collect::<String>();
    let query: Vec<String> =
        fields.iter().map(|(name, value)| format!("{name}={}", escaped(value))).collect();
    format!("logic?{}", query.join("&"))
}

fn reply(site: &Site, fields: &[(&str, &str)]) -> String {
    let page = site.get(&path_of(fields)).text();
    page.split_once("id=\"reply\"").unwrap().1.replace("&#39;", "'")
}

#[test]
fn the_page_uses_every_line_or_says_why_not() {
    let folder = Folder::new();
    let arcade = folder.start("serve --port 0");
    for (task, question, expected) in [
        ("table", "A'BC + AB'C\r\n+ ABC' + ABC", "Together: <code>AB + AC + BC</code>"),
        ("simplify", "A'BC + AB'C\r\n+ ABC' + ABC", "<mark>ABC"),
        ("simplify", "A + AB\r\nC + C", "idempotence <code>a + a = a</code>"),
        ("check", "A + B\r\n= A", "<p>Step 1 is wrong."),
        ("simplify", "A + AB\r\n= A", "Only its first expression is used"),
        ("check", "(a) A + AB = A\r\n(b) C + C = 1", "<h2>(b)</h2>"),
        ("check", "(a) A + AB = A\r\n(b) C + C = 1", "wrong: with C = 0"),
    ] {
        let reply = reply(&arcade.site(), &[("task", task), ("q", question)]);
        assert!(reply.contains(expected), "{question}{reply}");
    }
}

#[test]
fn the_page_answers_a_hard_question_and_refuses_a_harder_one() {
    let folder = Folder::new();
    let arcade = folder.start("serve --port 0");
    for (variables, expected) in [
        (8, "after more steps than this page shows"),
        (11, "more work than this page does"),
        (12, "takes too many steps"),
    ] {
        let letters: Vec<String> = ('a'..='z').take(variables).map(String::from).collect();
        let reply = reply(&arcade.site(), &[("form", "pos"), ("q", &letters.join(" xor "))]);
        assert!(reply.contains(expected), "{reply}");
    }
}

#[test]
#[ignore = "needs chromium, chromium-driver and xvfb"]
fn the_page_does_all_three_and_its_address_can_be_shared() {
    let (_turn, browser, folder) = (turn(), Chromium::start(), Folder::new());
    let arcade = folder.start("serve --port 0");
    browser.open(&arcade.site().url);
    browser.wait_until("!!document.querySelector('.tool')");
    browser.eval("document.querySelector('.tool').click()");
    browser.wait_until("!!document.querySelector('#reply')");
    browser.click(browser.middle_of("textarea"));
    browser.devtools("Input.insertText", json!({ "text": "AB + A'C + BC\n= AB + BC" }));
    for (task, reply) in [
        ("simplify", "consensus"),
        ("check", "with A = 0, B = 0, C = 1"),
        ("table", "Together: A'C + AB"),
    ] {
        browser.click(browser.middle_of(&format!(".play[value={task}]")));
        browser
            .wait_until(&format!("document.querySelector('#reply').innerText.includes({reply:?})"));
    }
    browser.open_new("tab", browser.eval("location.href").as_str().unwrap());
    gifcast_testing::eventually("the groups show in their colours", || {
        let screen = browser.screenshot();
        screen.places_of([0x6c, 0xb6, 0xff]).count() > 200
    });
}

#[test]
fn the_pages_hint_follows_the_chosen_form_and_laws() {
    let folder = Folder::new();
    let arcade = folder.start("serve --port 0");
    for (question, option, hint) in [
        ("AB + AB'", ("basic", ""), "Hint: = A -- combining"),
        ("AB + AB'", ("basic", "on"), "Hint: = A(B + B') -- distribution"),
        ("A(B + C)", ("form", "sop"), "Hint: = AB + AC -- distribution"),
    ] {
        let reply = reply(&arcade.site(), &[("task", "check"), ("q", question), option]);
        assert!(reply.contains(hint), "{reply}");
    }
}

#[test]
#[ignore = "needs chromium, chromium-driver and xvfb"]
fn on_a_phone_the_answer_is_on_the_first_screen_and_nothing_overflows() {
    let (_turn, browser, folder) = (turn(), Chromium::start(), Folder::new());
    let arcade = folder.start("serve --port 0");
    let phone = json!({ "width": 360, "height": 640, "deviceScaleFactor": 1, "mobile": true });
    browser.devtools("Emulation.setDeviceMetricsOverride", phone);
    for (task, question, answer) in [
        ("simplify", "A + A'B + A'B'C + A'B'C'D", ".result"),
        ("simplify", "AB + A'C + BC + ABCD + A'B'C'D' + ABD' + (A + ) + ABCDE", ".wrong mark"),
        ("check", "(A + B)' + A\n= A' + B' + A", ".note.wrong"),
        ("table", "F(A,B,C,D,E,G) = m(0,2,5,7,16,18,21,23,32,34,48,50,63)", "figcaption"),
    ] {
        let path = path_of(&[("task", task), ("q", question)]);
        browser.open(&format!("{}{path}", arcade.site().url));
        browser.wait_until(&format!(
            "document.querySelector('#reply {answer}')?.getBoundingClientRect().bottom < 640
               && document.documentElement.scrollWidth == 360"
        ));
    }
}

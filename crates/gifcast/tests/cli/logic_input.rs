//! `gifcast logic simplify` with lists, truth tables, gates and conditions.

use serde_json::{Value, json};

use crate::{Folder, GIFCAST, assert_fails, succeeded};

fn run(folder: &Folder, arguments: &str, input: &str) -> std::process::Output {
    folder.command(GIFCAST, &format!("logic {arguments}")).arg(input).output().unwrap()
}

fn printed(folder: &Folder, arguments: &str, input: &str) -> String {
    String::from_utf8(succeeded(run(folder, arguments, input))).unwrap()
}

fn answers(folder: &Folder, options: &str, input: &str) -> Vec<Value> {
    let lines = printed(folder, &format!("simplify --json {options}"), input);
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_list_is_answered_by_prime_implicants_as_the_manual_shows() {
    let folder = Folder::new();
    let list = "F(A,B,C,D) = Σm(1,3,7,11,15) + d(0,2,5)";
    let text = printed(&folder, "simplify", list);
    let manual = include_str!("../../../../docs/logic.md").replace('\r', "");
    assert!(manual.contains(&text), "{text}");

    let answer = answers(&folder, "", list).remove(0);
    assert_eq!(answer["result"], "A'B' + CD");
    let primes = &answer["primes"];
    assert_eq!(primes["answers"], json!(["A'B' + CD", "A'D + CD"]));
    assert_eq!(primes["rest"], json!([{ "row": 1, "choices": ["A'B'", "A'D"] }]));
    assert_eq!(
        primes["implicants"][2],
        json!({ "term": "CD", "pattern": "--11", "covers": [3, 7, 11, 15], "dont_cares": [], "essential_for": [11, 15] })
    );
    assert_fails(&run(&folder, "simplify --by laws", list), 2, &["don't-cares"]);
    assert_fails(&run(&folder, "simplify --order A,B,C", list), 2, &["lacks the variable D"]);
}

#[test]
fn a_truth_table_is_read_from_excel_and_from_logic_table() {
    let folder = Folder::new();
    let results = |options, file| {
        let answers = answers(&folder, options, file);
        answers.iter().map(|answer| answer["result"].clone()).collect::<Value>()
    };
    folder.write("adder.csv", "\u{feff}A;B;S;C\r\n0;0;0;0\r\n0;1;1;0\r\n1;0;1;0\r\n1;1;0;1\r\n");
    assert_eq!(results("", "adder.csv"), json!(["A'B + AB'", "AB"]));
    assert_eq!(results("--order B,A", "adder.csv"), json!(["B'·A + B·A'", "B·A"]));
    assert_fails(&run(&folder, "simplify", "other.csv"), 1, &["can't read other.csv"]);

    for (question, expected) in [
        ("adder.csv", json!(["A'B + AB'", "AB"])),
        ("F(A,B,C) = m(1,2,3,6) + d(4,5)", json!(["A'C + BC'"])),
        ("F(A,B,C,D,E,G) = AG + AB'G", json!(["AG"])),
        ("A + ABCDEGH", json!(["A"])),
        ("x < 3 && done || x >= 3 && done", json!(["done"])),
    ] {
        folder.write("table.txt", printed(&folder, "table", question));
        assert_eq!(results("", "table.txt"), expected, "{question}");
    }
}

#[test]
fn gates_and_conditions_pass_the_check() {
    let folder = Folder::new();
    for (options, question, words) in [
        ("--form nand", "AB + AC + BC", "NAND(NAND(A, B), NAND(A, C), NAND(B, C))"),
        ("--form nor", "F(A,B,Cin) = M(0,1,2,4)", "NOR(NOR(A, B), NOR(A, Cin), NOR(B, Cin))"),
        ("", "!(x < 3 || done) && x >= 3", "looks no deeper"),
    ] {
        let text = printed(&folder, &format!("simplify {options}"), question);
        assert!(text.contains(words), "{text}");
        folder.write("steps", text);
        let marks = folder.status_of("logic check steps --json");
        let steps = marks["steps"].as_array().unwrap();
        assert!(steps.len() > 1 && steps.iter().all(|step| step["verdict"] == "right"), "{marks}");
    }
}

//! `gifcast logic --notation latex`, judged by what pdflatex makes of it.

use gifcast_logic::latex;

use crate::{Folder, GIFCAST};

/// What `task` prints as LaTeX for a file with this text.
fn latex_of(task: &str, text: &str) -> String {
    let folder = Folder::new();
    folder.write("input.txt", text);
    let arguments = format!("logic {task} input.txt --notation latex");
    let output = folder.command(GIFCAST, &arguments).output().unwrap();
    assert_ne!(output.status.code(), Some(2), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Fails unless `document` compiles with nothing lost, and nothing beyond the margins.
pub fn assert_compiles(document: &str) {
    let folder = Folder::new();
    folder.write("paper.tex", document);
    let options = "-no-shell-escape -interaction=batchmode -halt-on-error paper.tex";
    let status = folder.command("pdflatex", options).output().unwrap().status;
    let log = String::from_utf8_lossy(&folder.read("paper.log")).into_owned();
    assert!(status.success(), "{log}");
    for complaint in ["Overfull", "Missing character", "LaTeX Warning"] {
        assert!(!log.contains(complaint), "{log}");
    }
    assert!(folder.read("paper.pdf").starts_with(b"%PDF"));
}

#[test]
fn a_derivation_is_an_align_in_the_questions_own_style() {
    let expected = [
        r"% Needs \usepackage{amsmath}",
        r"\begin{align*}",
        r"  &\phantom{{}={}} AB + A'C + \underline{BC} \\",
        r"  &= AB + A'C && \text{consensus}",
        r"\end{align*}",
    ];
    let printed = latex_of("simplify", "AB + A'C + BC");
    assert!(printed.starts_with(&expected.join("\n")), "{printed}");
    let printed = latex_of("simplify", "!is_done && x1");
    assert!(printed.contains(r"\neg \textit{is\_done} \land x_{1}"), "{printed}");
}

#[test]
fn two_bars_do_not_touch() {
    let printed = latex_of("simplify", r"\overline{A}\overline{B}");
    assert!(printed.contains(r"\overline{A}\,\overline{B}"), "{printed}");
}

#[test]
fn users_text_stays_text() {
    assert_eq!(
        latex::text(r"\input{a_b} 5% & #1 $x"),
        r"\ensuremath{\backslash}input\ensuremath{\{}a\_b\ensuremath{\}} 5\% \& \#1 \ensuremath{\$}x"
    );
}

#[test]
#[ignore = "needs pdflatex, from texlive-latex-base"]
fn all_answers_compile_and_stay_on_the_paper() {
    let long_name = "WWW_a_very_long_name_".repeat(8);
    let terms: Vec<String> = (0..60).map(|number| format!("M{number}'W{number}")).collect();
    let questions = [
        "AB + A'C + BCD".into(),
        "F(A, B) = (A'' + B)'(A + 1)".into(),
        "~(p -> q) & (p xor q) & (p <-> TRUE) OR (p nand q)".into(),
        r"\overline{\overline{A}\overline{B} + C} + \overline{x_{12}}".into(),
        "is_done && !größe || größe && 变量 && α".into(),
        "!(x < 3 || done) && x >= 3 || n % 2 == 0 && a[i] > b_1".into(),
        "F(A,B,C,D) = m(0,1,4,8,10,11,15) + d(5,6)".into(),
        "F(A,B,C,D,E) = m(0,2,8,10,16,18,24,26,5,7,13,31) + d(15)".into(),
        "a xor b xor c xor d xor e xor f".into(),
        format!("{long_name} & b OR {long_name} & ~b & cc & dd & ee"),
        "a + b + c + d + e + f + g".into(),
        "a".into(),
        "1".into(),
    ];
    let questions = questions.join("\n");
    let homework = [
        "(a) F = (A + B)' + A\n= A' + B' + A -- 100% De Morgan & co".into(),
        "(b) is_done & (is_done OR x_1) = is_done OR is_done & x_1".into(),
        format!("(c) {}\n= 1", terms.join(" + ")),
        format!("(d) {long_name} & b\n= {long_name}"),
    ];
    let every_character: String = ('\0'..'\u{500}').chain('\u{2000}'..'\u{2300}').collect();
    let body = [
        latex_of("simplify", &questions),
        latex_of("simplify --basic --form pos", "a xor b xor c xor d"),
        latex_of("simplify", &format!(r"\overline{{{}}}", terms[..12].join(" + "))),
        latex_of("table", &questions),
        latex_of("table --form pos", "AB + C"),
        latex_of("check", &homework.join("\n\n")),
        latex::paragraph(&every_character),
    ];
    let body = body.concat();
    assert!(!body.contains(['^', '│', '─']), "{body}");
    assert_compiles(&latex::document(&body));
}

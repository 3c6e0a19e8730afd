//! Time, steps and literals for the 60 expressions of the tests, and time for other kinds of
//! textbook question. `cargo bench --bench logic`

use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Instant;

use gifcast_logic::{
    Budget, Form, Gate, Options, Request, Target, read, read_question, simplify, solve,
};

const CASES: &str = include_str!("../tests/data/cases.tsv");

const CONDITIONS: [&str; 6] = [
    "!(x < 3 || done) && x >= 3",
    "not (i >= n or found) or (i < n and found)",
    "p != null && p.ready || !(p == null || p.ready)",
    "year % 4 == 0 && (year % 100 != 0 || year % 400 == 0) || year % 400 == 0",
    "!(a < b && b < c) && !(a >= b && isEmpty(s)) || c <= b && !isEmpty(s)",
    "!(!(age >= 18 && user.active) || banned && !(role == ADMIN || score > 9))",
];

fn main() {
    derivations();
    println!("\n| Questions | Median ms | Slowest | Proven minimal |\n|---|--:|--:|--:|");
    for variables in [4, 5, 6] {
        let lists = (1..=200).map(|seed| list(&values(variables, seed)));
        measure(&format!("Lists of {variables} variables"), lists, None);
    }
    measure("Truth tables of 6 variables", (1..=200).map(|seed| table(&values(6, seed))), None);
    measure("Conditions", CONDITIONS.into_iter().map(String::from), None);
    for gate in [Gate::Nand, Gate::Nor] {
        let expressions = CASES.lines().skip(1).map(|row| row.split('\t').next().unwrap().into());
        let label = format!("The 60 expressions as {} gates", gate.name());
        measure(&label, expressions, Some(Target::Gates(gate)));
    }
}

/// A seeded function. Three rows in seven are 1, and one in seven is a don't-care.
fn values(variables: usize, seed: u64) -> Vec<char> {
    let value = |row| {
        let mut hasher = DefaultHasher::new();
        (seed, row).hash(&mut hasher);
        ['0', '0', '0', '1', '1', '1', 'x'][hasher.finish() as usize % 7]
    };
    (0..1 << variables).map(value).collect()
}

fn list(values: &[char]) -> String {
    let rows = |wanted| {
        let rows = (0..values.len()).filter(|&row| values[row] == wanted);
        rows.map(|row| row.to_string()).collect::<Vec<_>>().join(",")
    };
    format!("Σm({}) + d({})", rows('1'), rows('x'))
}

fn table(values: &[char]) -> String {
    let rows = values.iter().enumerate().map(|(row, value)| format!("{row:06b} | {value}\n"));
    format!("A B C D E F | Y\n{}", rows.collect::<String>())
}

fn measure(label: &str, texts: impl Iterator<Item = String>, target: Option<Target>) {
    let (mut times, mut proven) = (Vec::new(), 0);
    for text in texts {
        let start = Instant::now();
        let question = read_question(&text, None).unwrap();
        let request = Request { target, ..Request::default() };
        let answer = solve(&question, request, &Budget::unlimited()).unwrap().answer;
        for line in answer.steps.iter().map(|(_, line)| line).chain([&answer.question]) {
            std::hint::black_box(question.notation.print(line));
        }
        times.push(start.elapsed().as_secs_f64() * 1e3);
        proven += usize::from(answer.is_minimal);
    }
    times.sort_by(f64::total_cmp);
    let count = times.len();
    println!(
        "| {label} | {:.1} | {:.1} | {proven} of {count} |",
        times[count / 2],
        times[count - 1]
    );
}

fn derivations() {
    println!(
        "| Options | Median ms | Slowest | Median steps | Most | Proven minimal |\n|---|--:|--:|--:|--:|--:|"
    );
    for (label, form, basic) in [
        ("none", None, false),
        ("`--basic`", None, true),
        ("`--form sop`", Some(Form::SumOfProducts), false),
        ("`--form pos`", Some(Form::ProductOfSums), false),
    ] {
        let (mut times, mut steps, mut proven) = (Vec::new(), Vec::new(), 0);
        for row in CASES.lines().skip(1) {
            let start = Instant::now();
            let (question, notation) = read(row.split('\t').next().unwrap(), None).unwrap();
            let answer = simplify(&question, Options { form, basic }).unwrap();
            answer
                .steps
                .iter()
                .for_each(|(_, expr)| drop(std::hint::black_box(notation.print(expr))));
            times.push(start.elapsed().as_secs_f64() * 1e3);
            steps.push(answer.steps.len());
            proven += usize::from(answer.is_minimal);
        }
        times.sort_by(f64::total_cmp);
        steps.sort();
        println!(
            "| {label} | {:.1} | {:.0} | {} | {} | {proven} |",
            times[30], times[59], steps[30], steps[59]
        );
    }
}

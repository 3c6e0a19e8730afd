//! Time, steps and literals for the 60 expressions of the tests. `cargo bench --bench logic`

use std::time::Instant;

use gifcast_logic::{Form, Options, read, simplify};

fn main() {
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
        for row in include_str!("../tests/data/cases.tsv").lines().skip(1) {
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

//! Minima with don't-cares, against brute force and against another minimiser.

use std::collections::BTreeSet;

use gifcast_logic::{
    Agreement, Budget, Form, Function, Implicant, MAX_ANSWERS, Minimality, Others, Selection,
    Value, read, read_question,
};
use gifcast_testing::seeded;
use proptest::prelude::*;
use quine_mccluskey as other;

const NAMES: [&str; 6] = ["A", "B", "C", "D", "E", "G"];

/// Functions of `count` variables. The weights are those of zeros, ones and don't-cares.
fn functions(count: usize, [zeros, ones, free]: [u32; 3]) -> impl Strategy<Value = Function> {
    let value = prop_oneof![zeros => Just(Value::Zero), ones => Just(Value::One), free => Just(Value::DontCare)];
    prop::collection::vec(value, 1 << count).prop_map(move |values| {
        let variables = NAMES[..count].iter().map(|&name| name.into()).collect();
        Function::new(variables, |row| values[row]).unwrap()
    })
}

fn select(function: &Function, form: Form) -> Selection {
    Selection::of(function, form, &Budget::unlimited()).unwrap()
}

fn bits(rows: impl IntoIterator<Item = usize>) -> usize {
    rows.into_iter().map(|row| 1 << row).sum()
}

/// Every term that is allowed, prime or not: its rows as bits, and its number of literals.
fn allowed_terms(function: &Function, form: Form) -> Vec<(usize, usize)> {
    let size = function.values().len();
    let allowed =
        bits(function.rows_with(form.covered_value())) | bits(function.rows_with(Value::DontCare));
    let all = (0..size).flat_map(|fixed| (0..size).map(move |ones| (fixed, ones)));
    all.filter(|(fixed, ones)| ones & !fixed == 0)
        .map(|(fixed, ones)| {
            (bits((0..size).filter(|row| row & fixed == ones)), fixed.count_ones() as usize)
        })
        .filter(|(rows, _)| rows & !allowed == 0)
        .collect()
}

/// Every set of `terms` that covers `open` with at most this many literals.
fn covers_within(
    terms: &[(usize, usize)],
    open: usize,
    literals: usize,
) -> BTreeSet<BTreeSet<usize>> {
    if open == 0 {
        return BTreeSet::from([BTreeSet::new()]);
    }
    let first_row = 1 << open.trailing_zeros();
    let mut covers = BTreeSet::new();
    for &(rows, cost) in
        terms.iter().filter(|(rows, cost)| rows & first_row != 0 && *cost <= literals)
    {
        for mut cover in covers_within(terms, open & !rows, literals - cost) {
            cover.insert(rows);
            covers.insert(cover);
        }
    }
    covers
}

fn assert_as_brute_force(function: &Function, form: Form) {
    let selection = select(function, form);
    let as_bits =
        |terms: &[Implicant]| terms.iter().map(|term| bits(term.rows())).collect::<BTreeSet<_>>();
    let terms = allowed_terms(function, form);
    let is_prime =
        |rows: &usize| !terms.iter().any(|(other, _)| other != rows && rows & !other == 0);
    let primes: BTreeSet<usize> = terms.iter().map(|(rows, _)| *rows).filter(is_prime).collect();
    assert_eq!(as_bits(&selection.primes), primes);

    let wanted = bits(function.rows_with(form.covered_value()));
    let mut covered = 0;
    for &prime in &selection.primes {
        let rows = bits(prime.rows());
        let others =
            primes.iter().filter(|&&other| other != rows).fold(0, |all, other| all | other);
        let told = selection.essentials.iter().find(|(essential, _)| *essential == prime);
        assert_eq!(told.map_or(0, |(_, own)| bits(own.clone())), wanted & rows & !others);
        covered |= if told.is_some() { rows } else { 0 };
    }
    assert_eq!(bits(selection.rest.iter().map(|(row, _)| *row)), wanted & !covered);

    // A shorter cover would be among these too.
    let expected = covers_within(&terms, wanted, selection.best().literals());
    let answers: BTreeSet<_> =
        selection.answers.iter().map(|cover| as_bits(&cover.implicants)).collect();
    assert!(answers.is_subset(&expected) && selection.best().is_proven);
    assert_eq!(answers.len(), expected.len().min(MAX_ANSWERS));
    assert_eq!(
        selection.others,
        if expected.len() > MAX_ANSWERS { Others::Some } else { Others::None }
    );
    for cover in &selection.answers {
        assert_eq!(function.agreement(&cover.expr(function.variables())), Agreement::Agrees);
    }
}

/// The `quine-mccluskey` crate seeks the fewest terms first, and only then the fewest literals. So
/// an answer here may have fewer literals than its one, but only with more terms.
fn assert_as_the_other_minimiser(function: &Function, form: Form) {
    let rows =
        |value| function.rows_with(value).into_iter().map(|row| row as u32).collect::<Vec<_>>();
    let names = &NAMES[..function.variables().len()];
    let its_form = if form == Form::SumOfProducts { other::SOP } else { other::POS };
    let found = other::minimize(names, &rows(Value::One), &rows(Value::Zero), its_form, true, None);
    let (other::Solution::SOP(terms) | other::Solution::POS(terms)) = &found.unwrap()[0] else {
        return assert_eq!(select(function, form).best().literals(), 0);
    };
    let literals: usize = terms.iter().map(Vec::len).sum();

    let selection = select(function, form);
    let best = selection.best();
    assert_eq!(function.agreement(&best.expr(function.variables())), Agreement::Agrees);
    assert!(best.is_proven && best.literals() <= literals);
    assert_eq!(best.literals() == literals, best.implicants.len() == terms.len());
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn up_to_four_variables_brute_force_finds_the_same(
        function in prop_oneof![1 => functions(1, [1, 1, 1]), 1 => functions(2, [1, 1, 1]), 3 => functions(3, [2, 2, 1]), 8 => functions(4, [2, 2, 1])],
    ) {
        Form::BOTH.into_iter().for_each(|form| assert_as_brute_force(&function, form));
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn for_five_variables_another_minimiser_finds_the_same(function in functions(5, [3, 3, 1])) {
        Form::BOTH.into_iter().for_each(|form| assert_as_the_other_minimiser(&function, form));
    }

    #[test]
    fn for_six_variables_another_minimiser_finds_the_same(function in functions(6, [5, 3, 1])) {
        assert_as_the_other_minimiser(&function, Form::SumOfProducts);
    }
}

fn function(text: &str) -> Function {
    read_question(text, None).unwrap().function().unwrap()
}

#[test]
fn the_list_of_answers_says_where_it_stops() {
    let ring = select(&function("m(0,1,2,5,6,7)"), Form::SumOfProducts);
    assert_eq!((ring.essentials.len(), ring.answers.len(), ring.others), (0, 2, Others::None));
    let many = select(&function("m(1-30)"), Form::SumOfProducts);
    assert_eq!((many.answers.len(), many.others), (MAX_ANSWERS, Others::Some));
}

#[test]
fn an_expression_is_judged_with_the_dont_cares() {
    let function = function("F(A,B,C) = m(1,2,3,6) + d(4,5)");
    let expr = |text| read(text, None).unwrap().0;
    let minimality = |text| function.minimality(&expr(text), &Budget::unlimited());
    assert_eq!(function.agreement(&expr("A'B + B'C + AC'")), Agreement::Agrees);
    assert_eq!(function.agreement(&expr("A'C + B")), Agreement::DiffersIn(7));
    assert_eq!(function.agreement(&expr("A'C + BD")), Agreement::Stranger("D".into()));
    assert_eq!(minimality("A'B + B'C + AC'"), Minimality::TooLong(4));
    assert_eq!(minimality("A'C + BC'"), Minimality::Minimal);
}

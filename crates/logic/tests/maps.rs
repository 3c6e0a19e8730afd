//! Karnaugh maps, judged by what is drawn.

use std::collections::BTreeSet;
use std::sync::Arc;

use gifcast_logic::{Budget, Form, Function, KarnaughMap, NoMap, Notation, Value, latex, read};
use gifcast_testing::seeded;
use proptest::prelude::*;

fn function_of(text: &str) -> Function {
    Function::of(&read(text, None).unwrap().0, &[]).unwrap()
}

fn map_of(function: &Function, form: Form) -> Result<KarnaughMap, NoMap> {
    KarnaughMap::of(function, &function.minimal_cover(form, &Budget::unlimited()).unwrap())
}

fn between<'a>(text: &'a str, start: &str, end: &str) -> &'a str {
    text.split_once(start).unwrap().1.split_once(end).unwrap().0
}

fn attribute(element: &str, name: &str) -> f32 {
    between(element, &format!(" {name}=\""), "\"").parse().unwrap()
}

/// For each loop in the picture: its group's name, and the numbers that are written inside it.
fn numbers_in_loops(svg: &str) -> Vec<(String, BTreeSet<usize>)> {
    let inside = |outline: &str| {
        let is_inside = |number: &&str| {
            [("x", "width"), ("y", "height")].iter().all(|(start, length)| {
                let from = attribute(outline, start);
                (from..from + attribute(outline, length)).contains(&attribute(number, start))
            })
        };
        let numbers = svg.split("<text class=\"minterm\"").skip(1).filter(is_inside);
        numbers.map(|number| between(number, ">", "<").parse().unwrap()).collect()
    };
    let outlines = svg.split("<rect class=\"loop").skip(1);
    outlines.map(|outline| (between(outline, "Group ", "<").into(), inside(outline))).collect()
}

/// The numbers inside each oval of a LaTeX picture.
fn numbers_in_ovals(picture: &str) -> Vec<BTreeSet<usize>> {
    let pair = |text: &str| {
        let (x, y) = between(text, "(", ")").split_once(',').unwrap();
        [x, y].map(|number| number.parse::<f32>().unwrap())
    };
    let puts = || picture.split("\\put").skip(1);
    let inside = |oval: &str| {
        let (middle, size) = (pair(oval), pair(oval.split_once("\\oval").unwrap().1));
        let is_inside = |put: &&str| {
            (0..2).all(|axis| (pair(put)[axis] - middle[axis]).abs() < size[axis] / 2.0)
        };
        let numbers = puts().filter(|put| put.contains("\\tiny")).filter(is_inside);
        numbers.map(|put| between(put, "\\tiny ", "}").parse().unwrap()).collect()
    };
    puts().filter(|put| put.contains("\\oval")).map(inside).collect()
}

#[test]
fn the_four_corners_are_one_group_in_four_loops() {
    let map = map_of(&function_of("b'd' + abcd"), Form::SumOfProducts).unwrap();
    assert_eq!(map.columns.labels, ["00", "01", "11", "10"]);
    let loops = numbers_in_loops(&map.svg(&map.layers[0]));
    let loops: Vec<_> =
        loops.iter().map(|(name, cells)| (name.as_str(), Vec::from_iter(cells.clone()))).collect();
    assert_eq!(
        loops,
        [("α", 15), ("β", 0), ("β", 2), ("β", 8), ("β", 10)].map(|(a, b)| (a, vec![b]))
    );
}

#[test]
fn a_map_needs_one_to_six_variables() {
    let none = |text| map_of(&function_of(text), Form::SumOfProducts).err();
    assert_eq!(none("1"), Some(NoMap::Constant));
    assert_eq!(none("a*b*c*d*e*f"), None);
    assert_eq!(none("a+b+c+d+e+f+g"), Some(NoMap::TooManyVariables(7)));
}

#[test]
fn the_most_groups_that_a_map_can_have_are_told_apart() {
    let parity = function_of("a xor b xor c xor d xor e xor f");
    let map = map_of(&parity, Form::SumOfProducts).unwrap();
    let names: BTreeSet<_> = map.groups.iter().map(|group| &group.name).collect();
    let looks: BTreeSet<_> = (0..map.groups.len()).map(KarnaughMap::classes).collect();
    assert_eq!((names.len(), looks.len()), (32, 32));
}

fn any_function() -> impl Strategy<Value = Function> {
    let values = |(count, ones): (usize, u32)| {
        let value = prop_oneof![
            ones => Just(Value::One),
            10 - ones => Just(Value::Zero),
            2 => Just(Value::DontCare),
        ];
        prop::collection::vec(value, 1 << count).prop_map(move |values| {
            let names = ["F", "B", "E", "A", "D", "C"].map(Arc::from);
            Function::new(names[..count].to_vec(), |row| values[row]).unwrap()
        })
    };
    (1..=6_usize, 1..10_u32).prop_flat_map(values)
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_loops_of_a_group_hold_exactly_the_cells_of_its_term(
        function in any_function(),
        form in prop::sample::select(&Form::BOTH[..]),
    ) {
        let map = map_of(&function, form).unwrap();
        let loops: Vec<_> = map.layers.iter().flat_map(|layer| numbers_in_loops(&map.svg(layer))).collect();
        for group in &map.groups {
            let term = Function::of(&group.term, function.variables()).unwrap();
            let expected = term.rows_with(form.covered_value());
            let own = loops.iter().filter(|(name, _)| *name == group.name);
            let mut drawn: Vec<usize> = own.flat_map(|(_, cells)| cells.clone()).collect();
            drawn.sort();
            prop_assert_eq!(&drawn, &expected);
            prop_assert_eq!(&group.minterms, &expected);
        }

        let printed = latex::map(&map, &Notation::named("algebra"));
        let mut ovals: Vec<_> = printed.split("\\end{picture}").flat_map(numbers_in_ovals).collect();
        let mut outlines: Vec<_> = loops.into_iter().map(|(_, cells)| cells).collect();
        ovals.sort();
        outlines.sort();
        prop_assert_eq!(ovals, outlines);
    }

    #[test]
    fn each_cell_is_the_row_that_its_labels_spell(function in any_function()) {
        let map = map_of(&function, Form::SumOfProducts).unwrap();
        let mut seen = BTreeSet::new();
        for layer in &map.layers {
            let first: String = layer.place.iter().map(|(_, value)| if *value { '1' } else { '0' }).collect();
            for (down, cells) in map.rows.labels.iter().zip(&layer.cells) {
                for (across, cell) in map.columns.labels.iter().zip(cells) {
                    let row = usize::from_str_radix(&format!("{first}{down}{across}"), 2).unwrap();
                    prop_assert_eq!((cell.minterm, cell.value), (row, function.values()[row]));
                    seen.insert(row);
                }
            }
        }
        prop_assert_eq!(seen.len(), function.values().len());
    }
}

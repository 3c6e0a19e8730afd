//! Reading patterns, and stepping them.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::process::Command;

use gifcast_life::{Pattern, Rule, Universe, UniverseError};
use gifcast_testing::seeded;
use proptest::prelude::*;

type Cells = BTreeSet<(i64, i64)>;

fn cells_of(text: &str) -> Cells {
    text.parse::<Pattern>().unwrap().cells().collect()
}

fn live_cells(universe: &Universe) -> Cells {
    let mut cells = Cells::new();
    if let Some(area) = universe.area() {
        universe.for_each_cell(area, |x, y| assert!(cells.insert((x, y))));
    }
    cells
}

fn population_after(pattern: &Pattern, generations: u64) -> u64 {
    let mut universe = Universe::new(pattern).unwrap();
    (0..generations).for_each(|_| universe.step().unwrap());
    universe.population()
}

#[test]
fn famous_populations() {
    assert_eq!(population_after(&"b2o$2o$bo!".parse().unwrap(), 1103), 116);
    assert_eq!(population_after(&"bo$3bo$2o2b3o!".parse().unwrap(), 5206), 633);
}

#[test]
fn every_way_to_save_a_glider_reads_the_same() {
    let glider = Cells::from([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]);
    for text in [
        "#N Glider\n#R 3 4\nx = 3, y = 3, rule = B3/S23\nbob$2bo$3o!\nBy R. Guy, 1969",
        "bo$2bo$3o",
        "\u{feff}\r\nX=1,Y=99,Rule=23/3\r\n.A$2\r\n.A$ 3A!\r\n",
        "#r 23/3\rx = 3, y = 3\rbo$2bx$3o!",
        "!Name: Glider\n.O\n..O\nOOO",
        ".*.  \r\n..*\r\n***\r\n\r\n",
        "#Life 1.05\n#D A glider\n#N\n#P 1 0\n*\n.*\n#P 0 2\n***",
        "#C saved\r\r\n#Life 1.05\n#R23/3\n#P 0 0\n\n.*\n\n..*\r\r\n***",
        "#C saved\n!Name: Glider\n.O\n..O\nOOO",
        "#Life 1.06\n1 0\n 2\t1\n\n0 2\n1 2\n2 2\n",
    ] {
        // An indent may move the whole pattern to the right.
        let cells = cells_of(text);
        let (left, _) = *cells.first().unwrap();
        assert_eq!(cells.iter().map(|(x, y)| (x - left, *y)).collect::<Cells>(), glider, "{text}");
        assert_eq!(text.parse::<Pattern>().unwrap().rule, Rule::LIFE);
    }
}

#[test]
fn counts_and_empty_rows() {
    assert_eq!(cells_of("o12$o!"), Cells::from([(0, 0), (0, 12)]));
    assert_eq!(cells_of("!\nO\n\n..O\n!c\nO"), Cells::from([(0, 0), (2, 2), (0, 3)]));
    assert_eq!(cells_of("O\n\nO"), Cells::from([(0, 0), (0, 2)]));
    assert_eq!(cells_of("#Life 1.06\n-5 -7"), Cells::from([(-5, -7)]));
}

#[test]
fn rules_in_all_their_spellings() {
    for text in ["B36/S23", "b36s23", "S23/B36", "s32b63", "23/36", "B36_S23", " B36 / S23 "] {
        assert_eq!(text.parse::<Rule>().unwrap().to_string(), "B36/S23", "{text}");
    }
    for (text, rule) in [("B2/S", "B2/S"), ("/2", "B2/S"), ("Life:T30", "B3/S23:T30,30")] {
        assert_eq!(text.parse::<Rule>().unwrap().to_string(), rule);
    }
}

#[test]
fn other_rules_and_topologies_are_refused_by_name() {
    for (rule, name) in [
        ("B3/S23:K40*,20", "Klein bottle"),
        ("B3/S23:P9,9", "bounded plane"),
        ("B3/S23:C9,9", "cross-surface"),
        ("B3/S23:S30", "sphere"),
        ("B3/S23:T30+7,20", "shifted torus"),
        ("B3/S23:T0,68", "tube"),
        ("B3/S23:T99999,9", "16384"),
        ("345/2/4", "more than two states"),
        ("B2/S34H", "hexagonal"),
        ("B2/S3V", "von Neumann"),
        ("B2-a/S12", "non-totalistic"),
        ("B39/S23", "0 to 8"),
        ("LifeHistory", "births and survivals"),
        ("WireWorld", "births and survivals"),
        ("23", "births and survivals"),
    ] {
        let message = format!("#C\nx = 1, y = 1, rule = {rule}\no!")
            .parse::<Pattern>()
            .unwrap_err()
            .to_string();
        assert!(
            message.starts_with(&format!("line 2: the rule \"{rule}\"")) && message.contains(name),
            "{message}"
        );
    }
}

#[test]
fn broken_and_huge_files_are_refused() {
    for (text, cause) in [
        ("", "no pattern"),
        ("1 0\n2 0", "#Life 1.06"),
        ("011\n110", "no pattern"),
        ("#Life 1.05\n#R23/3/4\n*", "more than two states"),
        ("[M2] (golly 2.0)", "macrocell"),
        ("Dear reader", "'D' is no cell"),
        ("2A$B!", "third state"),
        ("#Life 1.06\n1", "line 2: expected two whole numbers"),
        ("999999999o!", "live cells"),
        ("99999999999999b!", "two billion"),
        ("4000000000$o!", "two billion"),
    ] {
        let message = text.parse::<Pattern>().unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    let too_wide = "x = 0, y = 0, rule = B3/S23:T4,4\n5o!".parse().unwrap();
    assert_eq!(Universe::new(&too_wide).err(), Some(UniverseError::LargerThanTorus((5, 1))));
}

/// One generation, cell by cell.
fn slow_step(cells: &Cells, birth: &[u8], survival: &[u8], torus: Option<(i64, i64)>) -> Cells {
    let mut counts: HashMap<_, u8> = cells.iter().map(|&cell| (cell, 0)).collect();
    for (&(x, y), at) in cells.iter().flat_map(|cell| [0, 1, 2, 3, 5, 6, 7, 8].map(|at| (cell, at)))
    {
        let (x, y) = (x + at % 3 - 1, y + at / 3 - 1);
        *counts
            .entry(torus.map_or((x, y), |(w, h)| (x.rem_euclid(w), y.rem_euclid(h))))
            .or_default() += 1;
    }
    let lives = |(cell, count): &(_, u8)| {
        if cells.contains(cell) { survival } else { birth }.contains(count)
    };
    counts.into_iter().filter(lives).map(|(cell, _)| cell).collect()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn words_give_what_single_cells_give(
        (birth, survival) in prop_oneof![
            Just((vec![3], vec![2, 3])),
            (prop::collection::vec(1..=8_u8, 0..3), prop::collection::vec(0..=8_u8, 0..5)),
        ],
        torus in prop::option::of((prop_oneof![1..140_i64, Just(64), Just(128)], 1..20_i64)),
        corner in (-12..2_i32, -12..2_i32),
        dots in prop::collection::vec((0..140_i32, 0..12_i32), 0..70),
    ) {
        let (width, height) = torus.map_or((12, 12), |(w, h)| (w as i32, h as i32));
        let mut pattern = Pattern::of(dots.iter().map(|(x, y)| (corner.0 + x % width, corner.1 + y % height)));
        let digits = |counts: &[u8]| counts.iter().map(u8::to_string).collect::<String>();
        let grid = torus.map_or(String::new(), |(w, h)| format!(":T{w},{h}"));
        pattern.rule = format!("B{}/S{}{grid}", digits(&birth), digits(&survival)).parse().unwrap();

        let mut universe = Universe::new(&pattern).unwrap();
        let mut expected = live_cells(&universe);
        prop_assert_eq!(expected.len(), pattern.cells().collect::<Cells>().len());
        prop_assert_eq!(expected.is_empty(), dots.is_empty());
        for _ in 0..if birth == [3] { 150 } else { 12 } {
            universe.step().unwrap();
            expected = slow_step(&expected, &birth, &survival, torus);
            prop_assert_eq!(&live_cells(&universe), &expected);
        }
    }

    #[test]
    fn cells_that_are_set_by_hand_live_like_any_others(
        is_torus in any::<bool>(),
        edits in prop::collection::vec((-3..3_i64, -3..3_i64, any::<bool>(), 0..12_u32), 0..40),
        down in prop_oneof![Just(0), Just(8), 0..64],
    ) {
        // A block sleeps, where four squares of the plane meet, or two bands of two squares.
        let down: i32 = if is_torus { 0 } else { down };
        let mut pattern = Pattern::of([(-1, down - 1), (0, down - 1), (-1, down), (0, down)]);
        if is_torus {
            pattern.rule = "B3/S23:T5,5".parse().unwrap();
        }
        let mut universe = Universe::new(&pattern).unwrap();
        let mut expected = live_cells(&universe);
        for (x, y, is_alive, pause) in edits {
            let y = y + i64::from(down);
            universe.set(x, y, is_alive);
            expected.remove(&(x, y));
            if is_alive && (!is_torus || (x >= 0 && y >= 0)) {
                expected.insert((x, y));
            }
            for _ in 6..pause {
                universe.step().unwrap();
                expected = slow_step(&expected, &[3], &[2, 3], is_torus.then_some((5, 5)));
            }
            prop_assert_eq!(&live_cells(&universe), &expected);
        }
    }

    #[test]
    fn no_text_is_a_panic(text in "(#Life 1.0[56]\n|x=1,rule=|!)?([0-9bo$!.*#PRrBS/:T, \n-]|\\PC){0,30}") {
        if let Ok(pattern) = text.parse::<Pattern>() {
            prop_assert_eq!(pattern.area().is_some(), pattern.cells().next().is_some());
        }
    }
}

fn golly_population(file: &Path, generation: u64) -> u64 {
    let generation = generation.to_string();
    let output =
        Command::new("bgolly").args(["-m", &generation, "-i", "1"]).arg(file).output().unwrap();
    let text = String::from_utf8_lossy(&output.stdout).replace(',', "");
    text.lines()
        .last()
        .and_then(|line| line.strip_prefix(&format!("{generation}: ")))
        .expect(&text)
        .parse()
        .unwrap()
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

#[test]
#[ignore = "needs Debian's golly"]
fn gollys_own_patterns_live_as_they_do_in_bgolly() {
    let mut compared = 0;
    for file in files_under(Path::new("/usr/share/golly/Patterns")) {
        if !file.extension().is_some_and(|extension| extension == "rle" || extension == "lif") {
            continue;
        }
        match String::from_utf8_lossy(&std::fs::read(&file).unwrap()).parse::<Pattern>() {
            Err(error) => {
                assert!(
                    ["the rule", "no pattern"]
                        .iter()
                        .any(|cause| error.to_string().contains(cause)),
                    "{}: {error}",
                    file.display()
                )
            }
            Ok(pattern) => {
                let expected = golly_population(&file, pattern.generation + 301);
                assert_eq!(population_after(&pattern, 301), expected, "{}", file.display());
                compared += 1;
            }
        }
    }
    assert!(compared > 140, "only {compared} patterns were compared");
}

#[test]
#[ignore = "needs Debian's golly"]
fn rules_with_b0_live_as_they_do_in_bgolly() {
    let file = tempfile::Builder::new().suffix(".rle").tempfile().unwrap();
    for rule in [
        "B03/S23",
        "B017/S1",
        "B0123478/S01234678",
        "B0124/S0358",
        "B036/S12:T20,14",
        "B04/S458:T20,14",
    ] {
        let text = format!("x = 7, y = 4, rule = {rule}\nb2o2bo$2o3b2o$bob2o$3o2bo!\n");
        std::fs::write(&file, &text).unwrap();
        for generation in [1, 40, 41] {
            let ours = population_after(&text.parse().unwrap(), generation);
            assert_eq!(ours, golly_population(file.path(), generation), "{rule} at {generation}");
        }
    }
}

#[test]
fn indents_and_odd_spaces_change_no_pattern() {
    let glider = Cells::from([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]);
    for text in [
        "  !Name: glider\n  .O.\n  ..O\n  OOO",
        "  #Life 1.05\n  #P 0 0\n  .*.\n  ..*\n  ***",
        "#Life\t1.06\n1 0\n2 1\n0 2\n1 2\n2 2",
        "#Life\u{a0}1.06\n1 0\n2 1\n0 2\n1 2\n2 2",
        "# life is a glider\nbo$2bo$3o!",
    ] {
        // An indent may move the whole pattern to the right.
        let cells = cells_of(text);
        let (left, _) = *cells.first().unwrap();
        assert_eq!(cells.iter().map(|(x, y)| (x - left, *y)).collect::<Cells>(), glider, "{text}");
    }
}

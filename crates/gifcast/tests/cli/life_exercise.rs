//! Life's checker: right solutions pass, and each mistake gets its own advice.
//! The marks are those of `neighbours`, `rule` and `edges`.

use gifcast_exercise::Language;

use crate::variants::{Edit, Solution};

const PYTHON: Solution = Solution { exercise: "life", language: Language::Python };
const C: Solution = Solution { exercise: "life", language: Language::C };

const NOT_ITSELF: &str = "(right, down) != (0, 0)";
const ASK: &str = "is_alive(grid, x + right, y + down)";
const RULE: &str = "neighbours == 3 or (alive and neighbours == 2)";
const NEW_GRID: &str = "[[False] * WIDTH for _ in range(HEIGHT)]";
const LOOPS: &str = "for y in range(HEIGHT):\n        for x in range(WIDTH):\n            new";
const BY_COLUMNS: &str = "for x in range(WIDTH):\n        for y in range(HEIGHT):\n            new";
const WRAP: &str = "grid[y % HEIGHT][x % WIDTH]";

const IN_PLACE: Edit = (NEW_GRID, "grid");
const COUNTS_ITSELF: Edit = (NOT_ITSELF, "True");
const DEAD_EDGES: Edit = (WRAP, "0 <= x < WIDTH and 0 <= y < HEIGHT and grid[y][x]");

#[test]
#[ignore = "needs python3"]
fn right_solutions_pass_whatever_their_habits() {
    let takes_itself_off = ("    return count\n", "    return count - grid[y][x]\n");
    PYTHON.passes("adds up nine cells", &[COUNTS_ITSELF, takes_itself_off]);
    PYTHON.passes("goes by columns", &[(LOOPS, BY_COLUMNS), (NEW_GRID, "[r[:] for r in grid]")]);
    PYTHON.passes("uses negative indexes", &[(WRAP, "grid[y - HEIGHT * (y > 0)][x % WIDTH]")]);
    let counts_first = "grid
    counts = {(x, y): count_neighbours(grid, x, y) for x in range(WIDTH) for y in range(HEIGHT)}";
    let looks_up = ("x], count_neighbours(grid, x, y))", "x], counts[x, y])");
    PYTHON.passes("counts first, and then works in place", &[(NEW_GRID, counts_first), looks_up]);
    let colors = [
        ("DEAD = (0, 0, 0)", "DEAD = (3, 3, 3)"),
        ("paint(x, y, ALIVE)", "paint(x, y, (x % 3, y % 3, 0))"),
        ("IMPOSSIBLE = ", "SCALE.reverse()\nIMPOSSIBLE = "),
    ];
    PYTHON.passes("has other colours", &colors);

    let (skeleton, own) = (PYTHON.with(&[]), include_str!("../solutions/from-scratch/life.py"));
    PYTHON.passes("is written from the handout, with a set and a zoom", &[(&skeleton, own)]);
}

#[test]
#[ignore = "needs python3"]
fn the_skeleton_is_told_where_to_begin_each_task() {
    let skeleton = gifcast_exercise::Skeletons::of("life").unwrap().starter(Language::Python);
    let report = PYTHON.check(&[(&PYTHON.with(&[]), &skeleton.source)], "");
    assert_eq!(crate::checker::marks(&report), "FFF");
    for task in report["tasks"].as_array().unwrap() {
        assert!(task["detail"].as_str().unwrap().contains("start with"), "{task}");
    }
}

#[test]
#[ignore = "needs python3"]
fn mistakes_of_counting() {
    PYTHON.each_fails(
        "FPP",
        &[
            (NOT_ITSELF, "True", "a live cell counts itself"),
            (NOT_ITSELF, "abs(right) + abs(down) == 1", "diagonal neighbours are not counted"),
            (NOT_ITSELF, "right != 0 and down != 0", "only the diagonal neighbours"),
            (NOT_ITSELF, "right != down", "its neighbour above left or below right"),
        ],
    );
    PYTHON.each_fails(
        "F??",
        &[
            ("(-1, 0, 1)", "range(-1, 1)", "the loops stop too early"),
            ("    return count\n", "        return count\n", "only after both loops"),
            ("count += 1", "count = 1", "no cell counts more than one"),
            ("count = 0", "count = 1", "without live neighbours counts 1"),
            (ASK, "is_alive(grid, y + down, x + right)", "x and y are swapped"),
            (WRAP, "grid[y % HEIGHT][x % HEIGHT]", "x goes with WIDTH"),
        ],
    );
    let always_less = [COUNTS_ITSELF, ("    return count\n", "    return count - 1\n")];
    PYTHON.fails("always takes 1 off", &always_less, "FP?", "only where the middle one is alive");
    PYTHON.each_fails("F--", &[(ASK, "grid[y + down][x + right]", "only is_alive can answer")]);
}

#[test]
#[ignore = "needs python3"]
fn mistakes_of_the_rule() {
    PYTHON.each_fails(
        "PFP",
        &[
            (RULE, "neighbours in (2, 3)", "a dead cell is born with 2 or 3 neighbours"),
            (RULE, "neighbours == 3", "a live cell survives with 3 neighbours"),
            (RULE, "alive and neighbours in (2, 3)", "no dead cell is born"),
            (RULE, "neighbours >= 3 or (alive and neighbours == 2)", "3, 4, 5, 6, 7 or 8"),
            (RULE, "neighbours in (3, 8) or (alive and neighbours == 2)", "born with 3 or 8"),
            (RULE, "None", "every cell dies"),
            ("return new", "return grid", "the same as the last"),
            (NEW_GRID, "[[False] * WIDTH] * HEIGHT", "all rows of the new grid are the same"),
            (NEW_GRID, "[[False] * HEIGHT for _ in range(WIDTH)]", "with the row first"),
            ("x], count_neighbours(grid, x, y)", "x], count_neighbours(grid, y, x)", "swapped"),
            (LOOPS, &LOOPS.replace("WIDTH", "HEIGHT"), "x must run up to WIDTH"),
        ],
    );
}

#[test]
#[ignore = "needs python3"]
fn updating_in_place_is_recognised_in_all_its_forms() {
    let kept_grid = [(NEW_GRID, "SPARE"), ("def play(", "SPARE = soup(0)\ndef play(")];
    for (form, edits, marks) in [
        ("the same grid", &[IN_PLACE][..], "PFP"),
        ("a shallow copy", &[(NEW_GRID, "grid.copy()")], "PFP"),
        ("by columns", &[IN_PLACE, (LOOPS, BY_COLUMNS)], "PFP"),
        ("a second grid that becomes the first", &kept_grid, "PFP"),
        ("with a wrong rule", &[IN_PLACE, (RULE, "neighbours == 3")], "PFP"),
        ("with two other mistakes", &[IN_PLACE, COUNTS_ITSELF, DEAD_EDGES], "FFF"),
    ] {
        PYTHON.fails(form, edits, marks, "updated in place");
    }
}

#[test]
#[ignore = "needs python3"]
fn mistakes_of_the_edges() {
    let one_at_a_time = "grid[y % HEIGHT][x % WIDTH] and (0 <= x < WIDTH or 0 <= y < HEIGHT)";
    PYTHON.each_fails(
        "PPF",
        &[
            (WRAP, DEAD_EDGES.1, "all is dead beyond the edges"),
            (WRAP, "x < WIDTH and y < HEIGHT and grid[y][x]", "Python takes the index -1"),
            (WRAP, "0 <= y < HEIGHT and grid[y][x % WIDTH]", "at the top and bottom"),
            (WRAP, "grid[y % (HEIGHT - 1)][x % (WIDTH - 1)]", "x = -1 is WIDTH - 1"),
            (WRAP, "grid[max(0, min(y, 23))][max(0, min(x, 31))]", "not the nearest"),
            (WRAP, one_at_a_time, "near the corners"),
            (LOOPS, &LOOPS.replace("(WIDTH)", "(WIDTH - 1)"), "must reach every cell"),
        ],
    );
    PYTHON.each_fails("--F", &[(WRAP, "grid[x % WIDTH][y % HEIGHT]", "with the row first")]);
}

#[test]
#[ignore = "needs a C compiler"]
fn mistakes_in_c() {
    let remainder = (
        "grid->cells[(y + HEIGHT) % HEIGHT][(x + WIDTH) % WIDTH]",
        "y % HEIGHT >= 0 && x % WIDTH >= 0 && grid->cells[y % HEIGHT][x % WIDTH]",
    );
    C.fails("a negative remainder", &[remainder], "PPF", "-1 % WIDTH is -1");
    let in_place = [("next.cells[y][x]", "grid->cells[y][x]"), ("*grid = next;", "")];
    C.fails("in place", &in_place, "PFP", "updated in place");
}

#[test]
#[ignore = "needs python3"]
fn a_mistake_is_shown_on_a_small_pattern() {
    for (edit, words) in [
        (IN_PLACE, ["█ alive", "(14,5) was dead with a count of 2", "Look at (14,5) (12,6)"]),
        (COUNTS_ITSELF, ["1 neighbour", "Expected", "Look at (13,6)."]),
        (DEAD_EDGES, ["1 neighbour", "Expected", "Look at (31,5) (31,6) (31,7)."]),
    ] {
        let (text, _) = PYTHON.output(&[edit], "");
        assert!(words.iter().all(|words| text.contains(words)), "{words:?}: {text}");
    }
}

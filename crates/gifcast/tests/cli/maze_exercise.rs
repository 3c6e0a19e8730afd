//! The maze's checker: right solutions pass, and each mistake gets its own advice.
//! The marks are those of `digging`, `backtracking`, `perfect` and `random`.

use gifcast_exercise::Language;

use crate::variants::{Edit, Solution};

const PYTHON: Solution = Solution { exercise: "maze", language: Language::Python };
const C: Solution = Solution { exercise: "maze", language: Language::C };

const LOOP: &str = "    while choices := untouched_neighbours(maze, here):\n        there = random.choice(choices)\n";
const CHOICE: &str = "random.choice(choices)";
const BREAK: &str = "        maze.break_wall(here, there)\n";
const CALL: &str = "        dig(maze, there)\n";
const SHOW_RETURN: &str = "        maze.show(here)\n";
const WITHIN: &str = "0 <= x < WIDTH and 0 <= y < HEIGHT";
const STEPS: &str = "((0, -1), (-1, 0), (0, 1), (1, 0))";

const NO_LOOP: Edit = ("while choices :=", "if choices :=");
const FIRST_CHOICE: Edit = (CHOICE, "choices[0]");

/// A loop over the neighbours that were untouched when the call began.
const SHUFFLED: &str = "    choices = untouched_neighbours(maze, here)
    random.shuffle(choices)
    for there in choices:\n";

#[test]
#[ignore = "needs python3"]
fn right_solutions_pass_whatever_their_habits() {
    let looks_again = format!("{SHUFFLED}        if maze.is_touched(there): continue\n");
    PYTHON.passes("shuffles its neighbours", &[(LOOP, &looks_again)]);
    PYTHON.passes("starts in a corner", &[("START = (5, 4)", "START = (0, 0)")]);
    PYTHON.passes("has no trail", &[("    maze.leave(here)\n", "")]);
    PYTHON.passes("prefers its first choice", &[(CHOICE, "random.choice(choices + choices[:1])")]);
    PYTHON.passes("has other colours", &[("ROCK = (0, 0, 1)", "ROCK = (3, 3, 3)")]);
    let shows_the_hole = format!("{BREAK}{SHOW_RETURN}        maze.enter(there)\n{SHOW_RETURN}");
    PYTHON.passes("shows the hole before it goes through", &[(BREAK, &shows_the_hole)]);
    PYTHON.passes("shows each return ten times", &[(SHOW_RETURN, &SHOW_RETURN.repeat(10))]);
    let zoom = [
        ("Picture(2 * WIDTH + 1, 2 * HEIGHT + 1,", "Picture(50, 38,"),
        ("picture.paint(", "block(picture, "),
        (
            "def play(",
            "def block(p, x, y, color): p.paint_box(2 * x, 2 * y, 2, 2, color)\ndef play(",
        ),
    ];
    PYTHON.passes("zooms", &zoom);
    let grid = "    for x in range(WIDTH * HEIGHT):
        picture.paint(x % WIDTH * 2 + 1, x // WIDTH * 2 + 1, (1, 0, 0))
    for here, there in";
    PYTHON.passes("tells untouched cells from walls", &[("    for here, there in", grid)]);

    let (skeleton, own) = (PYTHON.with(&[]), include_str!("../solutions/from-scratch/maze.py"));
    PYTHON.passes("is written from the handout", &[(&skeleton, own)]);
}

#[test]
#[ignore = "needs python3"]
fn the_skeleton_is_told_where_to_begin_each_task() {
    let skeleton = gifcast_exercise::Skeletons::of("maze").unwrap().starter(Language::Python);
    let report = PYTHON.check(&[(&PYTHON.with(&[]), &skeleton.source)], "");
    assert_eq!(crate::checker::marks(&report), "FFFF");
    for task in report["tasks"].as_array().unwrap() {
        assert!(task["detail"].as_str().unwrap().contains("start with"), "{task}");
    }
}

#[test]
#[ignore = "needs python3"]
fn mistakes_of_digging() {
    let diagonals = "((0, -1), (-1, 0), (0, 1), (1, 0), (1, 1), (-1, -1))";
    let late_break = format!("{CALL}{BREAK}");
    for (from, to, marks, advice) in [
        (LOOP, SHUFFLED, "FPFP", "look at them again after it"),
        (" and not maze.is_touched((x, y))", "", "F--P", "leave out each cell that is_touched"),
        ("    maze.enter(here)\n", "", "F---", "must enter its cell"),
        (WITHIN, "0 <= x <= WIDTH and 0 <= y <= HEIGHT", "F?FP", "through the outer wall"),
        (WITHIN, "0 < x < WIDTH and 0 < y < HEIGHT", "FPFP", "x is from 1 to 11, and y from 1"),
        (WITHIN, "0 <= x < HEIGHT and 0 <= y < HEIGHT", "FPFP", "only where x is from 0 to 8"),
        (STEPS, "((0, -1), (-1, 0), (0, 1), (0, 1))", "FPFP", "all four directions"),
        (STEPS, diagonals, "F?F?", "digs diagonally"),
        (BREAK, "", "FPFP", "a wall that is still there"),
        (&format!("{BREAK}{CALL}"), &late_break, "FPPP", "before the call of dig"),
        (CALL, "        maze.enter(there)\n        maze.show(there)\n", "F?F?", "call itself"),
        ("    maze.show(here)\n    while", "    while", "F-P-", "must show the mole before"),
    ] {
        PYTHON.fails(&format!("{from} as {to}"), &[(from, to)], marks, advice);
    }
}

#[test]
#[ignore = "needs python3"]
fn mistakes_of_backtracking() {
    let shared_list = "    random.shuffle(DIRECTIONS)
    for right, down in DIRECTIONS:
        there = (here[0] + right, here[1] + down)
        if there not in untouched_neighbours(maze, here): continue\n";
    let edits = [(LOOP, shared_list), (STEPS, "[(0, -1), (-1, 0), (0, 1), (1, 0)]")];
    PYTHON.fails("all calls shuffle one list", &edits, "PFFP", "a list of its own");
    PYTHON.fails("no loop", &[NO_LOOP], "PFFP", "it needs a loop");
    PYTHON.fails(
        "only the first task",
        &[NO_LOOP, (SHOW_RETURN, ""), FIRST_CHOICE],
        "PFFF",
        "again",
    );
    PYTHON.fails("no frame for a return", &[(SHOW_RETURN, "")], "PFPP", "show the mole here again");
    let wrong_cell = (SHOW_RETURN, "        maze.show(there)\n");
    PYTHON.fails("shows the callee", &[wrong_cell], "PFPP", "show the mole here again");
    let endless =
        "    while True:\n        there = random.choice(untouched_neighbours(maze, here))\n";
    PYTHON.fails("no base case", &[(LOOP, endless)], "PF-P", "no neighbour to choose");
    let idle = format!("    while untouched_neighbours(maze, here):\n        pass\n{LOOP}");
    PYTHON.fails("no call in the loop", &[(LOOP, &idle)], "F---", "ask for them anew");
}

#[test]
#[ignore = "needs python3"]
fn mistakes_of_chance() {
    PYTHON.fails("no chance", &[FIRST_CHOICE], "PPPF", "same order: up, left, down, right");
    let once = (STEPS, "random.sample([(0, -1), (-1, 0), (0, 1), (1, 0)], 4)");
    PYTHON.fails("shuffles once", &[FIRST_CHOICE, once], "PPPF", "in each call of dig");
    let random_start = ("START = (5, 4)", "START = (random.randrange(12), 4)");
    PYTHON.fails("only the start", &[FIRST_CHOICE, random_start], "PPPF", "same order");
    let fixed_seed = ("os.environ.get(\"GIFCAST_SEED\")", "42");
    PYTHON.fails("a fixed seed", &[fixed_seed], "PPPF", "seeds 1 and 2 give the same maze");
}

#[test]
#[ignore = "needs python3"]
fn a_recursion_without_an_end_is_named() {
    let edits = [("    maze.enter(here)\n", "    dig(maze, here)\n")];
    PYTHON.fails("calls itself at once", &edits, "F---", "the recursion has no end");
}

#[test]
#[ignore = "needs a C compiler"]
fn mistakes_in_c() {
    let shared = ("    Cell choices[4];", "    Cell choices[4];\n    srand(7);");
    C.fails("seeds in each call", &[shared], "PPPF", "seed the random numbers");
    C.fails("divides by zero", &[("while (count > 0)", "while (true)")], "PF-P", "stuck here");
}

#[test]
#[ignore = "needs python3"]
fn a_wrong_step_is_shown_beside_a_right_one() {
    let (text, _) = PYTHON.output(&[(BREAK, "")], "");
    for words in ["Expected", "Yours", "@ the mole", "█ rock", "Look at ("] {
        assert!(text.contains(words), "{words}: {text}");
    }
}

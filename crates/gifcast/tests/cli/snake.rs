//! Snake's checker: right solutions pass, and each mistake gets its own advice.

use gifcast_exercise::Language;
use gifcast_testing::eventually;

use crate::Folder;
use crate::checker::marks;
use crate::variants::{Edit, Solution};

pub const PYTHON: Solution = Solution { exercise: "snake", language: Language::Python };
pub const C: Solution = Solution { exercise: "snake", language: Language::C };

const MOVE: &str = "(snake if head == food else snake[:-1])";
const NEW_FOOD: &str = "food = (random.randrange(SIZE), random.randrange(SIZE))";
const NO_FOOD: Edit = ("while food in snake:", "while False:");
const NO_GAME_OVER: Edit = ("if check_game_over(snake):", "if False:");

const RED_SCREEN: Edit = (
    "picture.pixels = colors",
    "picture.pixels = [FOOD] * 1024 if check_game_over(snake) else colors",
);

/// Shows a crash for one frame, with the snake as it is after its move, and then starts again.
const CRASH_FRAME: [Edit; 2] = [
    ("if check_game_over(snake):\n            snake, direction, food = new_game()\n        ", ""),
    (
        "        if actions:",
        "        if check_game_over(snake):
            snake, direction, food = new_game()
            draw(snake, food)
            continue
        if actions:",
    ),
];

/// Shows a crash for one frame, and the next tick moves the new snake at once.
const CRASH_FRAME_THEN_MOVE: Edit = (
    "        if check_game_over(snake):
            snake, direction, food = new_game()
        draw(snake, food)",
    "        draw(snake, food)
        if check_game_over(snake):
            snake, direction, food = new_game()",
);

const OFF_THE_BOARD: Edit = (NEW_FOOD, "food = (random.randint(0, SIZE), random.randint(0, SIZE))");

#[test]
#[ignore = "needs python3"]
fn mistakes_of_the_board() {
    let rows = "for y in range(SIZE) for x in range(SIZE)";
    PYTHON.each_fails(
        "F---",
        &[
            (rows, "for x in range(SIZE) for y in range(SIZE)", "swapped"),
            ("return FOOD", "return SNAKE", "the food has the snake's colour"),
            ("return FOOD", "return BACKGROUND", "no food"),
            ("return FOOD", "return 'red'", "colorize must give three numbers"),
            ("SIZE = 32", "SIZE = 30", "30×30 pixels"),
        ],
    );
}

#[test]
#[ignore = "needs python3"]
fn a_working_game_in_wrong_colours_keeps_its_other_marks() {
    let (plain, patterned) = ("return BACKGROUND", "background has more than one colour");
    let recolored = "the food changed its colour";
    PYTHON.each_fails(
        "FPPP",
        &[
            (plain, "return BACKGROUND if sum(position) % 2 else (0, 0, 0)", patterned),
            (plain, "return (1, 1, 1) if {0, 31} & set(position) else BACKGROUND", patterned),
            (plain, "return (0, 0, 1 + len(body) % 3)", "the background changed its colour"),
            ("return FOOD", "return (3, 3, 0) if len(body) % 2 else FOOD", recolored),
            ("return FOOD", "return (3, sum(head) % 3, 0)", recolored),
            ("return FOOD", "return SNAKE if len(body) > 2 else FOOD", recolored),
            ("return FOOD", "return SNAKE if len(body) > 40 else FOOD", recolored),
            (plain, "return (1, 1, 1) if position == (0, 0) else BACKGROUND", patterned),
            (plain, "return (1, 1, 1) if position == (31, 31) else BACKGROUND", patterned),
            (plain, "return (1, 1, 1) if sum(position) < 2 else BACKGROUND", patterned),
            (plain, "return (1, *position) if sum(position) < 2 else BACKGROUND", patterned),
        ],
    );
}

#[test]
#[ignore = "needs python3"]
fn mistakes_of_movement() {
    PYTHON.each_fails(
        "PF--",
        &[
            (MOVE, "snake[:-1]", "did not grow"),
            (MOVE, "snake", "grew without eating"),
            ("\"up\": (0, -1)", "\"up\": (0, 1)", "axis is flipped"),
            ("snake[1:]", "snake", "check_game_over must not end the game at once"),
        ],
    );
    PYTHON
        .each_fails("PFPP", &[("direction if is_reversal else action", "action", "can't reverse")]);
}

#[test]
#[ignore = "needs python3"]
fn mistakes_of_food() {
    let is_eaten = "while food in snake:";
    PYTHON.each_fails(
        "PPF?",
        &[
            (is_eaten, "while food in snake or random.random() < 0.02:", "it was not eaten"),
            (is_eaten, "for _ in range(1):", "it was not eaten"),
            (
                NEW_FOOD,
                "food = next(p for p in field_positions() if p not in snake)",
                "a few places",
            ),
            (NEW_FOOD, "food = (SIZE, SIZE)", "off the board; x and y run from 0 to 31"),
            (NO_FOOD.0, NO_FOOD.1, "no new food appeared"),
        ],
    );
    PYTHON.each_fails(
        "PPFP",
        &[
            (is_eaten, "while food == snake[0]:", "is under the snake; move_food must try again"),
            (OFF_THE_BOARD.0, OFF_THE_BOARD.1, "off the board; x and y run from 0 to 31"),
            (NEW_FOOD, "food = ((food[0] + 7) % SIZE, (food[1] + 13) % SIZE)", "follows a pattern"),
            (NEW_FOOD, "food = (random.randrange(SIZE),) * 2", "follows a pattern"),
        ],
    );
}

#[test]
#[ignore = "needs python3"]
fn mistakes_of_game_over() {
    let moves = "snake = move_snake(snake, direction, food)";
    let bites_old_tail = format!("tail = snake[-1]; {moves}; snake += [tail] * (snake[0] == tail)");
    let restart = "            snake, direction, food = new_game()";
    PYTHON.each_fails(
        "PPPF",
        &[
            ("x < 0", "x <= 0", "too early at the left wall"),
            ("y < 0", "y <= 0", "too early at the top wall"),
            ("x >= SIZE", "x >= SIZE - 1", "too early at the right wall"),
            ("y >= SIZE", "y >= SIZE - 1", "too early at the bottom wall"),
            ("x < 0", "x < -1", "passes the left wall"),
            ("y < 0", "y < -1", "passes the top wall"),
            ("x >= SIZE", "x > SIZE", "passes the right wall"),
            ("y >= SIZE", "y > SIZE", "passes the bottom wall"),
            ("snake[1:]", "snake[1:5]", "bit itself"),
            (" or snake[0] in snake[1:]", "", "bit itself"),
            (moves, &bites_old_tail, "the tail had just left"),
            (restart, "            snake, _, food = new_game()", "heading right"),
            (restart, "            return", "must go on"),
        ],
    );
}

#[test]
#[ignore = "needs a C compiler"]
fn mistakes_that_c_invites() {
    let forwards = ("i = snake->length - 1; i > 0; i--", "i = 1; i < snake->length; i++");
    C.fails("copies forwards", &[forwards], "PF--", "collapses onto one cell: look at the order");
    let head_first =
        ("    if (same(head, food))", "    snake->body[0] = head;\n    if (same(head, food))");
    let no_bites = (" || is_on(snake, 1, head)", "");
    C.fails("sets the head first", &[head_first, no_bites], "PF--", "the body collapses to 1 of 2");

    let clock = ("#include <string.h>", "#include <string.h>\n#include <time.h>");
    let reseeds = ("food = (Position){rand", "srand(time(NULL));\nfood = (Position){rand");
    let report = C.report(&[clock, reseeds]);
    let failure = report.first_failure().unwrap();
    assert_eq!((&failure.task[..], report.points()), ("food", 2.0));
    assert!(failure.detail().contains("slow only at meals"), "{}", failure.detail());
    let fixed_seed = ("food = (Position){rand", "srand(7);\nfood = (Position){rand");
    let report = C.check(&[fixed_seed], "--timeout 40");
    assert!(report["tasks"][2]["detail"].to_string().contains("loop in move_food"), "{report:#}");
}

#[test]
#[ignore = "needs python3"]
fn two_mistakes_are_both_explained() {
    let (text, _) = PYTHON.output(&[OFF_THE_BOARD, ("x >= SIZE", "x > SIZE")], "");
    assert!(text.contains("off the board") && text.contains("passes the right wall"), "{text}");
    assert_eq!(text.matches("Expected").count(), 2, "{text}");
}

#[test]
#[ignore = "needs python3"]
fn a_frame_that_shows_the_crash_hides_no_misplaced_wall() {
    for (from, to) in [("x >= SIZE", "x > SIZE"), ("y < 0", "y <= 0")] {
        for look in [("", ""), RED_SCREEN] {
            for restart in [&CRASH_FRAME[..], &[CRASH_FRAME_THEN_MOVE]] {
                let report = PYTHON.check(&[restart, &[look, (from, to)]].concat(), "");
                assert!(
                    marks(&report) == "PPPF" && report.to_string().contains("wall"),
                    "{to}: {report}"
                );
            }
        }
    }
}

#[test]
#[ignore = "needs python3"]
fn a_frame_that_shows_the_crash_hides_no_wrong_heading() {
    let keeps_heading =
        ("            snake, direction, food = new", "            snake, _, food = new");
    let report = PYTHON.check(&[CRASH_FRAME_THEN_MOVE, keeps_heading], "");
    assert!(marks(&report) == "PPPF" && report.to_string().contains("heading right"), "{report}");
}

#[test]
#[ignore = "needs python3"]
fn the_picture_of_a_failure_shows_the_whole_snake() {
    let folder = Folder::new();
    folder.write(
        "snake.py",
        PYTHON.with(&[
            ("while food in snake:", "for _ in range(1):"),
            (NEW_FOOD, "food = (0, 0)"),
            ("(24, 8)", "(1, 0)"),
        ]),
    );
    let text = String::from_utf8(folder.run("check snake -- python3 snake.py").stdout).unwrap();
    // Only the food differs, and that lies far from the snake.
    let row = text.lines().find(|line| line.starts_with(" 15 ")).expect(&text);
    assert!(text.contains("Task food. At tick 1:") && row.matches('█').count() == 2, "{text}");
}

#[test]
#[ignore = "needs python3"]
fn finished_tasks_get_credit_while_later_ones_are_missing() {
    let no_movement = ("return [head] + (snake if head == food else snake[:-1])", "return snake");
    for (missing, expected) in [
        (&[no_movement, NO_FOOD, NO_GAME_OVER][..], "PF--"),
        (&[NO_FOOD, NO_GAME_OVER], "PPFF"),
        (&[NO_FOOD], "PPF-"),
        (&[NO_GAME_OVER], "PPPF"),
    ] {
        assert_eq!(marks(&PYTHON.check(missing, "")), expected);
    }
}

#[test]
#[ignore = "needs python3"]
fn every_right_way_to_solve_it_passes() {
    let zoomed = [
        (
            "for y in range(SIZE) for x in range(SIZE)",
            "for y in range(SIZE) for _ in 'ab' for x in range(SIZE) for _ in 'ab'",
        ),
        ("P3 {picture.width} {picture.height} 3", "P3 64 64 255"),
    ];
    let own_head = [(
        "    if position in body:",
        "    if position == head:\n        return (3, 3, 3)\n    if position in body:",
    )];
    let any_food = [
        ("(24, 8)", "random.choice([(16, 15), (13, 15), (0, 0), (31, 15), (15, 0)])"),
        ("os.environ.get(\"GIFCAST_SEED\")", "5"),
    ];
    let red_crash = [CRASH_FRAME[0], CRASH_FRAME[1], RED_SCREEN];
    let key_after_restart = [
        CRASH_FRAME[0],
        CRASH_FRAME[1],
        (
            "            continue",
            "            direction = validate_action(direction, actions[-1]) if actions else direction\n            continue",
        ),
    ];
    let free_cell = "food = random.choice([at for at in field_positions() if at not in snake])";
    let talks = "        print('main.c:1: error:', keys, file=sys.stderr)\n        if actions:";
    let moves_at_once = [CRASH_FRAME_THEN_MOVE];
    let eats_at_once = [CRASH_FRAME_THEN_MOVE, RED_SCREEN, ("(24, 8)", "(16, 15)")];
    PYTHON.passes("zooms", &zoomed);
    PYTHON.passes("colours the head", &own_head);
    PYTHON.passes("begins with any food", &any_food);
    PYTHON.passes("shows a crash in red", &red_crash);
    PYTHON.passes("takes a key at the restart", &key_after_restart);
    PYTHON.passes("moves at once", &moves_at_once);
    PYTHON.passes("eats at once", &eats_at_once);
    PYTHON.passes("chooses among the free cells", &[(NEW_FOOD, free_cell)]);
    PYTHON.passes("talks", &[("        if actions:", talks)]);
}

#[test]
#[ignore = "needs python3"]
fn a_failure_is_drawn_and_can_be_replayed() {
    let folder = Folder::new();
    folder.write("my snake.py", PYTHON.with(&[(MOVE, "snake[:-1]")]));
    let output = folder.shell("gifcast check snake -- python3 'my snake.py'").output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(text.contains("Task movement. At tick 48: the snake ate but did not grow"), "{text}");
    assert!(text.contains("Expected") && text.lines().any(|line| line.matches("██").count() >= 2));

    let command = text.lines().last().unwrap().replacen("--watch", "--watch --port 0 --token t", 1);
    let replay = gifcast_testing::Process::spawn(&mut folder.shell(&format!("exec {command}")));
    let site = replay.site();
    eventually("the page has it", || site.get("findings?token=t").text().contains("at tick 48"));
}

#[test]
#[ignore = "needs python3"]
fn food_that_is_seldom_off_the_board_costs_one_point_whatever_the_seed() {
    for seed in 1..=5 {
        assert_eq!(
            marks(&PYTHON.check(&[OFF_THE_BOARD], &format!("--seed {seed}"))),
            "PPFP",
            "{seed}"
        );
    }
}

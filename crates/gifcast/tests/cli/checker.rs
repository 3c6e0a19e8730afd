//! `gifcast check snake`, and the exercise that it checks.

use gifcast_exercise::Language;
use gifcast_testing::eventually;
use serde_json::Value;

use crate::solutions::solution;
use crate::{Folder, assert_fails, succeeded};

/// The reference solution in Python.
pub fn python() -> String {
    solution("snake", Language::Python).source
}

/// `P`, `F` or `-` (not checked) for each task.
pub fn marks(report: &Value) -> String {
    let mark = |task: &Value| match task["passed"].as_bool().unwrap() {
        true => 'P',
        false if task["tick"].is_null() => '-',
        false => 'F',
    };
    report["tasks"].as_array().unwrap().iter().map(mark).collect()
}

/// The Python solution, with each first text replaced by the second.
pub fn python_with(changes: &[(&str, &str)]) -> String {
    changes.iter().fold(python(), |source, (from, to)| {
        assert!(source.contains(from), "{from}");
        source.replace(from, to)
    })
}

fn check_python(source: &str, options: &str) -> Value {
    let folder = Folder::new();
    folder.write("snake.py", source);
    let output = folder.run(&format!("check snake --json {options} -- python3 snake.py"));
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(output.status.code(), Some(i32::from(report["passed"] == false)));
    report
}

const MOVE: &str = "(snake if head == food else snake[:-1])";
const NEW_FOOD: &str = "food = (random.randrange(SIZE), random.randrange(SIZE))";
const NO_FOOD: (&str, &str) = ("while food in snake:", "while False:");
const NO_GAME_OVER: (&str, &str) = ("if check_game_over(snake):", "if False:");

const RED_SCREEN: (&str, &str) = (
    "picture.pixels = colors",
    "picture.pixels = [FOOD] * 1024 if check_game_over(snake) else colors",
);

/// Shows a crash for one frame, with the snake as it is after its move, and then starts again.
const CRASH_FRAME: [(&str, &str); 2] = [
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
const CRASH_FRAME_THEN_MOVE: (&str, &str) = (
    "        if check_game_over(snake):
            snake, direction, food = new_game()
        draw(snake, food)",
    "        draw(snake, food)
        if check_game_over(snake):
            snake, direction, food = new_game()",
);

#[test]
#[ignore = "needs python3"]
fn each_mistake_fails_its_own_task() {
    let mistakes: &[(&str, &str, &str, &str)] = &[
        (
            "for y in range(SIZE) for x in range(SIZE)",
            "for x in range(SIZE) for y in range(SIZE)",
            "F---",
            "swapped",
        ),
        ("return FOOD", "return SNAKE", "F---", "the food has the snake's colour"),
        ("return FOOD", "return BACKGROUND", "F---", "no food"),
        ("SIZE = 32", "SIZE = 30", "F---", "30×30 pixels"),
        (MOVE, "snake[:-1]", "PF--", "did not grow"),
        (MOVE, "snake", "PF--", "grew without eating"),
        ("direction if is_reversal else action", "action", "PFPP", "can't reverse"),
        (
            "\"up\": (0, -1), \"left\": (-1, 0), \"down\": (0, 1)",
            "\"up\": (0, 1), \"left\": (-1, 0), \"down\": (0, -1)",
            "PF--",
            "axis is flipped",
        ),
        (
            "while food in snake:",
            "while food in snake or random.random() < 0.02:",
            "PPF",
            "although it was not eaten",
        ),
        ("while food in snake:", "for _ in range(1):", "PPF", "although it was not eaten"),
        ("while food in snake:", "while food == snake[0]:", "PPFP", "under the snake"),
        (
            NEW_FOOD,
            "food = ((food[0] + 7) % SIZE, (food[1] + 13) % SIZE)",
            "PPFP",
            "follows a pattern",
        ),
        (
            NEW_FOOD,
            "food = next(p for p in field_positions() if p not in snake)",
            "PPF",
            "a few places",
        ),
        (NEW_FOOD, "food = (random.randrange(SIZE),) * 2", "PPFP", "follows a pattern"),
        ("snake[1:]", "snake", "PF", "check_game_over must not end the game at once"),
        ("return FOOD", "return 'red'", "F---", "colorize must give three numbers"),
        ("x < 0", "x <= 0", "PPPF", "too early at the left wall"),
        ("y < 0", "y <= 0", "PPPF", "too early at the top wall"),
        ("x >= SIZE", "x >= SIZE - 1", "PPPF", "too early at the right wall"),
        ("y >= SIZE", "y >= SIZE - 1", "PPPF", "too early at the bottom wall"),
        ("x < 0", "x < -1", "PPPF", "passes the left wall"),
        ("y < 0", "y < -1", "PPPF", "passes the top wall"),
        ("x >= SIZE", "x > SIZE", "PPPF", "passes the right wall"),
        ("y >= SIZE", "y > SIZE", "PPPF", "passes the bottom wall"),
        ("snake[1:]", "snake[1:5]", "PPPF", "bit itself"),
        (" or snake[0] in snake[1:]", "", "PPPF", "bit itself"),
        (
            "        snake = move_snake(snake, direction, food)\n",
            "        tail = snake[-1]\n        snake = move_snake(snake, direction, food)\n        snake += [tail] * (snake[0] == tail)\n",
            "PPPF",
            "the tail had just left",
        ),
        (
            "            snake, direction, food = new_game()",
            "            snake, _, food = new_game()",
            "PPPF",
            "heading right",
        ),
        (
            "            snake, direction, food = new_game()",
            "            return",
            "PPPF",
            "must go on",
        ),
    ];
    for &(from, to, expected, hint) in mistakes {
        let report = check_python(&python_with(&[(from, to)]), "");
        assert!(
            marks(&report).starts_with(expected) && report.to_string().contains(hint),
            "{to}: {report}"
        );
        assert_eq!(marks(&report).matches('F').count(), 1, "{to}: {report}");
    }
}

#[test]
#[ignore = "needs python3"]
fn a_frame_that_shows_the_crash_hides_no_misplaced_wall() {
    for (from, to) in [("x >= SIZE", "x > SIZE"), ("y < 0", "y <= 0")] {
        for look in [("", ""), RED_SCREEN] {
            for restart in [&CRASH_FRAME[..], &[CRASH_FRAME_THEN_MOVE]] {
                let report =
                    check_python(&python_with(&[restart, &[look, (from, to)]].concat()), "");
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
    let report = check_python(&python_with(&[CRASH_FRAME_THEN_MOVE, keeps_heading]), "");
    assert!(marks(&report) == "PPPF" && report.to_string().contains("heading right"), "{report}");
}

#[test]
#[ignore = "needs python3"]
fn the_picture_of_a_failure_shows_the_whole_snake() {
    let folder = Folder::new();
    folder.write(
        "snake.py",
        python_with(&[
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
        assert_eq!(marks(&check_python(&python_with(missing), "")), expected);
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
    let moves_at_once = [CRASH_FRAME_THEN_MOVE];
    let eats_at_once = [CRASH_FRAME_THEN_MOVE, RED_SCREEN, ("(24, 8)", "(16, 15)")];
    let ways = [
        &zoomed[..],
        &own_head,
        &any_food,
        &red_crash,
        &key_after_restart,
        &moves_at_once,
        &eats_at_once,
    ];
    for (seed, changes) in ways.into_iter().enumerate() {
        let report = check_python(&python_with(changes), &format!("--seed {seed}"));
        assert_eq!(marks(&report), "PPPP", "{changes:?}: {report}");
    }
}

#[test]
#[ignore = "needs python3"]
fn a_failure_is_drawn_and_can_be_replayed() {
    let folder = Folder::new();
    folder.write("my snake.py", python_with(&[(MOVE, "snake[:-1]")]));
    let output = folder.shell("gifcast check snake -- python3 'my snake.py'").output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(text.contains("Task movement. At tick 48: the snake ate but did not grow"), "{text}");
    assert!(text.contains("Expected") && text.lines().any(|line| line.matches("██").count() >= 2));

    // The snake's head reaches the food at (24,8) in the last frame, again and again.
    let command = text.lines().last().unwrap().replacen("--fps 5", "--fps 50 --port 0 --zoom 1", 1);
    let replay = gifcast_testing::Process::spawn(&mut folder.shell(&format!("exec {command}")));
    let site = replay.site();
    for _ in 0..2 {
        eventually("it is at the end", || {
            site.status()["tick"] == 48 && site.still().at(24, 8) == [0, 255, 85]
        });
        eventually("it starts over", || site.status()["tick"] != 48);
    }
}

#[test]
#[ignore = "needs python3"]
fn food_that_is_seldom_off_the_board_costs_one_point_whatever_the_seed() {
    let source =
        python_with(&[(NEW_FOOD, "food = (random.randint(0, SIZE), random.randint(0, SIZE))")]);
    for seed in 1..=5 {
        assert_eq!(marks(&check_python(&source, &format!("--seed {seed}"))), "PPFP", "{seed}");
    }
}

#[test]
fn wrong_usage_is_refused_before_any_work() {
    let folder = Folder::new();
    folder.write("snake.sh", "touch ran");
    folder.write("roster.csv", "name,id\n");
    folder.write("pom.xml", "<project/>");
    for (options, code, cause) in [
        ("--each missing", 2, "no folder missing"),
        ("--each snake.sh", 2, "needs folders"),
        ("--csv snake.sh", 2, "its own file"),
        ("--csv marks.xlsx", 2, "let it end in .csv"),
        ("--csv roster.csv", 2, "is no table of marks"),
        ("--junit pom.xml", 2, "is no JUnit report"),
        ("--csv missing/marks.csv", 1, "create its folder"),
    ] {
        assert_fails(&folder.run(&format!("check snake {options} -- sh snake.sh")), code, &[cause]);
        assert!(!folder.path("ran").exists());
    }
    assert!(
        String::from_utf8(succeeded(folder.run("check --help")))
            .unwrap()
            .contains("with your rights")
    );
}

//! Hit The Middle's checker: right solutions pass, and each mistake gets its own advice.

use gifcast_exercise::Language;
use serde_json::Value;

use crate::checker::marks;
use crate::variants::{Edit, Solution};
use crate::{Folder, succeeded};

const PYTHON: Solution = Solution { exercise: "middle", language: Language::Python };
const C: Solution = Solution { exercise: "middle", language: Language::C };
const JAVA: Solution = Solution { exercise: "middle", language: Language::Java };

// Most edits are to the solution in C, which plays its thousands of jumps soonest.
const DIE: &str = "rand() % SIZE";
const THROW_X: &str = "game->x = rand() % SIZE;";
const THROW_Y: &str = "game->y = rand() % SIZE;";
const PAY: &str = "game->balance += gains";
const IS_JACKPOT: &str = "if (kind_of(game->x, game->y) == MIDDLE) {";
const IS_BROKE: &str = "if (game->balance < 0) {";
const LOOP: &str = "int i = 0; i < game->rounds; i++";
const KEPT: &str = "kept.x, kept.y, kept.balance";
const PRINT: &str = r#"printf("%5d %2d %2d %8d\n", i + 1, kept.x, kept.y, kept.balance);"#;
const PYTHONS_PRINT: &str =
    r#"print(f"Round {number}: ({jump.x}, {jump.y}) leaves ${jump.balance:,}")"#;

#[test]
fn the_skeleton_says_where_each_task_begins() {
    let folder = Folder::new();
    succeeded(folder.run("new . --lang rust --exercise middle"));
    let output = folder.shell("gifcast check middle --json").output().unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(marks(&report), "FFFFF", "{report:#}");
    let procedures = ["kind_of", "throw_dice", "pay", "check_ending", "remember"];
    for (task, procedure) in report["tasks"].as_array().unwrap().iter().zip(procedures) {
        let advice = format!("start with {procedure}");
        assert!(task["detail"].as_str().unwrap().contains(&advice), "{task:#}");
    }
}

#[test]
#[ignore = "needs python3"]
fn a_solution_from_the_handout_alone_passes() {
    let folder = Folder::new();
    folder.write("middle.py", include_str!("../data/middle_from_scratch.py"));
    let output = folder.shell("gifcast check middle").output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
}

#[test]
#[ignore = "needs python3, a C compiler and a JDK"]
fn other_habits_pass() {
    PYTHON.passes(
        "the system's dice, floats, and the records as they print themselves",
        &[
            ("random.randrange(SIZE)", "int(random.SystemRandom().random() * SIZE)"),
            ("DIAGONAL: 2500", "DIAGONAL: 2.5e3"),
            (PYTHONS_PRINT, "print(game.jumps, end='') if number == 1 else None"),
        ],
    );
    PYTHON.passes(
        "prints for debugging, and a list full of words and colours",
        &[
            ("    last = SIZE - 1\n", "    last = SIZE - 1\n    x or y or print('kind', x, y)\n"),
            ("    game.jumps.append(", "    print('now', game.balance)\n    game.jumps.append("),
            (
                PYTHONS_PRINT,
                r#"print(f"\x1b[1;32m[{jump.x}|{jump.y}]\x1b[0m #{number} = {jump.balance:,.2f} $")
    print(f"Game over after {game.rounds} of 10 jumps, with {game.balance}")"#,
            ),
        ],
    );
    JAVA.passes("Math.random", &[("Dice.randomBelow(SIZE)", "(int) (Math.random() * SIZE)")]);
    C.passes(
        "one number for both, and commas only",
        &[
            (THROW_X, "int field = rand() % 49; game->x = field / SIZE;"),
            (THROW_Y, "game->y = field % SIZE;"),
            (PRINT, r#"printf("%d,%d,%d\n", kept.x, kept.y, kept.balance);"#),
        ],
    );
    C.passes(
        "a line for each number",
        &[(PRINT, r#"printf("x: %d\ny: %d\nleft: %d\n\n", kept.x, kept.y, kept.balance);"#)],
    );
    C.passes(
        "the gain too, and points between the thousands",
        &[(
            PRINT,
            r#"printf("%d. %d-%d: %+d -> %d.%03d\n", i + 1, kept.x, kept.y,
                i ? kept.balance - game->jumps[i - 1].balance : 0,
                kept.balance / 1000, kept.balance % 1000);"#,
        )],
    );
}

/// With the gain behind it, `0` and the next line's `4 0` can spell the jump that is due.
#[test]
#[ignore = "needs a C compiler"]
fn further_numbers_in_a_list_are_no_jumps() {
    let values = "i + 1, kept.x, kept.y, kept.balance,
        kept.balance - (i ? game->jumps[i - 1].balance : START)";
    for format in ["%d %d %d %d %d", "Round %1$d\\nx %2$d\\ny %3$d\\ngain %5$d\\nleft %4$d"] {
        C.passes(format, &[(PRINT, &format!(r#"printf("{format}\n", {values});"#))]);
    }
}

#[test]
#[ignore = "needs a C compiler"]
fn each_task_earns_its_point_before_the_next_is_begun() {
    let left_out =
        ["throw_dice", "pay", "check_ending", "remember"].map(|name| format!("    {name}(game);"));
    for (done, expected) in ["PFFFF", "PPFFF", "PPPFF", "PPPPF"].into_iter().enumerate() {
        let mut edits: Vec<Edit> =
            left_out[done..].iter().map(|call| (call.as_str(), "")).collect();
        edits.push(("if (is_over(game)) print_jumps(game);", ""));
        C.fails(expected, &edits, expected, "no jumps are printed");
    }
}

#[test]
#[ignore = "needs a C compiler"]
fn mistakes_of_the_fields() {
    let diagonal = "if (across == down) return";
    C.each_fails(
        "FPPPP",
        &[
            (diagonal, "if (across == down && across < 3) return", "the corners belong to"),
            (diagonal, "if (x == y) return", "there are two diagonals"),
            ("across == SIZE / 2 || down == SIZE / 2", "!x || !y || x == 7 || y == 7", "0 or 6"),
        ],
    );
    C.each_fails(
        "FP--P",
        &[
            ("if (across == 0 && down == 0) return MIDDLE;", "", "must ask for it first"),
            ("SIZE / 2 || down", "SIZE / 2 && down", "one of them is enough"),
        ],
    );
}

#[test]
#[ignore = "needs a C compiler"]
fn loaded_dice() {
    C.each_fails(
        "PFPPP",
        &[
            (THROW_Y, "game->y = rand() % 6;", "0 of 3920 jumps land where y is 6"),
            (THROW_X, "game->x = 1 + rand() % 6;", "0 of 3920 jumps land where x is 0"),
            (DIE, "(int)(6.0 * rand() / RAND_MAX + 0.5)", "only half a share"),
            (DIE, "rand() % 4 + rand() % 4", "two dice favours the middle"),
            (THROW_X, "game->x = rand() % 8 % SIZE;", "use both as they come"),
            (
                "void throw_dice(Game *game) {",
                "void throw(Game *game);
                 void throw_dice(Game *game) {
                     static int x, y;
                     do throw(game); while (game->x == x && game->y == y);
                     x = game->x, y = game->y;
                 }
                 void throw(Game *game) {",
                "dice have no memory",
            ),
        ],
    );
    C.each_fails("PFPP-", &[(DIE, "rand() % 8", "the player is not on the board")]);
}

#[test]
#[ignore = "needs a C compiler"]
fn stuck_dice() {
    let by_the_clock = "static int calls; srand(calls++ / 1000); game->x = rand() % SIZE;";
    C.each_fails(
        "PF---",
        &[
            (THROW_Y, "game->y = game->x;", "x equals y in all"),
            (THROW_X, "srand(42); game->x = rand() % SIZE;", "without seeding them again"),
            (THROW_X, by_the_clock, "land where the one before did; seed"),
            (THROW_X, "if (game->rounds == 1) srand(7); game->x = rand() % SIZE;", "reach only"),
        ],
    );
}

#[test]
#[ignore = "needs a C compiler"]
fn mistakes_of_the_balance() {
    C.each_fails(
        "PPFPP",
        &[
            ("= 50000", "= 5000", "the middle pays $50,000"),
            ("game->ending = JACKPOT;", "game->ending = JACKPOT; pay(game);", "counted twice"),
            ("[PLAIN] = 0", "[PLAIN] = 2500", "mixes up two kinds"),
        ],
    );
    C.each_fails(
        "PPF-P",
        &[
            ("-4000", "4000", "look at the sign"),
            ("-4000", "-40000", "an edge field costs $4,000"),
            (PAY, "Game copy = *game; copy.balance += gains", "not a copy"),
        ],
    );
    PYTHON.fails("assigns", &[("game.balance +=", "game.balance =")], "PPF?P", "not replace it");
}

#[test]
#[ignore = "needs a C compiler"]
fn mistakes_of_the_endings() {
    let but_not_last = |condition: &str| condition.replace(") {", " && game->rounds < ROUNDS) {");
    C.each_fails(
        "PPPFP",
        &[
            (IS_BROKE, "if (game->balance <= 0) {", "with exactly $0 the player is not broke"),
            (IS_BROKE, "if (game->balance < 4000) {", "broke"),
            ("= TIME_UP;", "= game->balance > 0 ? TIME_UP : BROKE;", "with exactly $0"),
            ("game->balance = 0;", "", "sets the balance to 0"),
            ("game->ending = BROKE;", "", "must see the debt before it is forgiven"),
            ("game->ending = JACKPOT;", "", "the middle ends the game"),
            ("game->rounds == ROUNDS", "game->rounds > ROUNDS", "no ending after its tenth jump"),
            ("game->rounds == ROUNDS", "game->rounds == ROUNDS - 1", "there are ten jumps"),
            (IS_JACKPOT, &but_not_last(IS_JACKPOT), "ask for the time last"),
            (IS_BROKE, &but_not_last(IS_BROKE), "ask for the time last"),
        ],
    );
}

#[test]
#[ignore = "needs a C compiler"]
fn mistakes_of_the_list() {
    C.each_fails(
        "PPPPF",
        &[
            (KEPT, "kept.y, kept.x, kept.balance", "x comes first"),
            (KEPT, "kept.x + 1, kept.y + 1, kept.balance", "count from 0"),
            (KEPT, "game->x, game->y, game->balance", "every line shows the last jump"),
            (KEPT, "kept.x, kept.y, i ? game->jumps[i - 1].balance : START", "balance before"),
            (PRINT, r#"printf("(%d, %d)\n", kept.x, kept.y);"#, "then the balance"),
            (LOOP, "int i = 1; i < game->rounds; i++", "first jump is missing"),
            (LOOP, "int i = 0; i < game->rounds - 1; i++", "last jump is missing"),
            (LOOP, "int i = 0; i < ROUNDS; i++", "unused places"),
            (LOOP, "int i = game->rounds - 1; i >= 0; i--", "backwards"),
            (
                "game->jumps[game->rounds - 1] =",
                "if (game->rounds < ROUNDS) game->jumps[game->rounds] =",
                "one place too late",
            ),
            (KEPT, "kept.x, kept.y, game->balance", "the jump's own record"),
        ],
    );
    C.fails("a bad pointer", &[(PRINT, "puts((char *)(long)(1 + i));")], "P---F", "crashed");
    let print_at_once: [Edit; 2] = [
        (PRINT, ""),
        ("remember(game);", r#"printf("%d %d %d\n", game->x, game->y, game->balance);"#),
    ];
    C.fails("no array", &print_at_once, "PPPPF", "keep them in the array");
}

#[test]
#[ignore = "needs python3 and a JDK"]
fn mistakes_of_other_languages() {
    let shared = [("field(default_factory=list)", "field(default_factory=lambda one=[]: one)")];
    PYTHON.fails("one list for all games", &shared, "PPPPF", "an array of its own");
    let whole_array = [("i < game.rounds; i++", "i < ROUNDS; i++")];
    JAVA.fails("null in the array", &whole_array, "P---F", "before the array is full");
    let no_plain = [(", PLAIN: 0}", "}")];
    PYTHON.fails("a kind without a gain", &no_plain, "P-F--", "crashed");
}

#[test]
#[ignore = "needs a C compiler"]
fn two_mistakes_are_both_shown_beside_the_right_picture() {
    let edits = [
        ("if (across == down) return", "if (across == down && across < 3) return"),
        ("= 50000", "= 5000"),
    ];
    let (text, is_passed) = C.output(&edits, "");
    assert!(!is_passed && text.matches("Expected").count() == 2, "{text}");
    assert!(text.contains("(0,0) (6,0) (0,6) (6,6)"), "{text}");
}

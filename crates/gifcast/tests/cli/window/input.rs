//! Keys, text and the mouse, judged by what the program says it got.

use gifcast_testing::eventually;

use super::{BLUE, CLOSE, Hosted, RED, WHITE, has};
use crate::succeeded;

#[test]
#[ignore = "needs Xvfb, and python3 with tkinter"]
fn text_arrives_as_typed() {
    let form = Hosted::focused("-- python3 form.py");
    form.type_text("Was sad: 3.14, -x_y@é\n");
    form.process.wait_for(r"typed 'Was sad: 3.14, -x_y@\xe9'");

    let ascii: String = (' '..='~').filter(|character| !"'\\".contains(*character)).collect();
    form.type_text(&format!("{ascii}\n"));
    form.process.wait_for(&format!("typed '{ascii}'"));
}

#[test]
#[ignore = "needs Xvfb, and python3 with tkinter"]
fn a_text_may_have_more_kinds_of_character_than_the_display_has_keys() {
    let form = Hosted::focused("-- python3 form.py");
    let text: String = ('\u{4e00}'..'\u{4e40}').collect();
    let escaped: String = text.chars().map(|sign| format!("\\u{:x}", u32::from(sign))).collect();
    form.type_text(&format!("{text}\n"));
    form.process.wait_for(&format!("typed '{escaped}'"));
}

#[test]
#[ignore = "needs Xvfb, and python3 with tkinter"]
fn a_key_types_what_it_does_in_the_viewers_layout() {
    let form = Hosted::focused("-- python3 form.py");
    let german_quote = "shift 2 text=%22 -2 -shift";
    let french_digit = "shift 1 text=1 -1 -shift";
    let alt_gr = "q text=%40 -q";
    let caps_lock = "capslock -capslock a text=A -a";
    let russian = "w text=%D1%86 -w";
    let without_text = "b -b shift c -c -shift x -x backspace -backspace enter -enter";
    for words in [german_quote, french_digit, alt_gr, caps_lock, russian, without_text] {
        form.press(words);
    }
    form.process.wait_for(r#"typed '"1@A\u0446bC'"#);

    form.press("control s -s -control meta s -s -meta");
    eventually("both save", || form.process.output().matches("saved").count() == 2);
}

#[test]
#[ignore = "needs Xvfb, and python3 with tkinter"]
fn the_mouse_clicks_drags_and_scrolls() {
    let form = Hosted::focused("-- python3 form.py");
    form.find(RED);
    form.press("@210,20 mouse3 -mouse3 wheelup wheeldown mouse1 @290,60 -mouse1");
    form.process.wait_for("released 90 60");
    let output = form.process.output();
    let heard: Vec<_> = output.lines().skip_while(|line| !line.starts_with("button")).collect();
    let clicks = ["button 3 10 20", "button 4 10 20", "button 5 10 20", "button 1 10 20"];
    assert_eq!(heard, [&clicks[..], &["dragged 90 60", "released 90 60"]].concat());
}

#[test]
#[ignore = "needs Xvfb, and python3 with pygame"]
fn a_held_key_stays_down_and_its_repeated_text_adds_nothing() {
    let game = Hosted::focused("-- python3 keys.py");
    game.press("w text=w");
    game.find(RED);
    game.press("text=w text=w");
    game.press("-w escape -escape");
    game.find(BLUE);
    game.process.wait_for("up escape");
    assert!(game.process.output().ends_with("down w\nup w\ndown escape\nup escape\n"));
    assert_eq!(game.process.output().matches("down w").count(), 1);
    assert!(!game.process.output().contains("ALSA"));
}

#[test]
#[ignore = "needs Xvfb, and python3 with pygame"]
fn a_game_gets_a_key_for_each_character_of_a_text() {
    let game = Hosted::focused("-- python3 keys.py");
    game.type_text("lollé.");
    game.process.wait_for("up .");
    assert_eq!(game.process.output().matches("down l\n").count(), 3);
    assert_eq!(game.process.output().matches("down ").count(), 6);
}

#[test]
#[ignore = "needs Xvfb, and python3 with tkinter"]
fn a_paste_of_several_lines_is_not_typed() {
    let form = Hosted::focused("-- python3 form.py");
    form.press("control text=one%20 text=line -control enter -enter");
    form.process.wait_for("typed 'one line'");
    form.press("control text=if%20x%3A%0A text=%20%20%C3%A9%0A -control");
    form.process.wait_for("pasted");
    form.press("enter -enter");
    form.process.wait_for(r"typed 'if x:\n  \xe9\n'");
}

#[test]
#[ignore = "needs Xvfb, and python3 with tkinter"]
fn a_click_beside_a_modal_dialog_leaves_it_the_keys() {
    let source = "import turtle\nturtle.setup(600, 400)\nturtle.bgcolor('red')\n\
                  print('got', turtle.textinput('Name', 'Your name?'))";
    let program = Hosted::python("", source);
    program.find(RED);
    program
        .wait_for_picture("the dialog's field", |picture| has(picture, WHITE) && has(picture, RED));
    program.click((20, 20));
    program.type_text("Bob\n");
    program.process.wait_for("got Bob");
}

#[test]
#[ignore = "needs Xvfb, and python3 with tkinter"]
fn saved_keys_replay_without_a_server() {
    let mut form = Hosted::focused("--save-keys form.keys -- python3 form.py");
    form.find(RED);
    form.type_text("again\n");
    form.process.wait_for("typed 'again'");
    form.press(CLOSE);
    form.wait_for_phase("ended");
    assert!(form.process.end_with("TERM").success());

    let replay = form.folder.run("window --headless --keys form.keys --seconds 99 python3 form.py");
    assert!(String::from_utf8(succeeded(replay)).unwrap().contains("typed 'again'"));
    assert!(form.folder.text("form.keys").contains("alt f4"));
}

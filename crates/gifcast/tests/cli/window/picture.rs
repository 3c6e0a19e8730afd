//! What the picture holds, and when one is taken.

use gifcast_testing::{Page, eventually, nats_server};

use super::{BLUE, CLOSE, CYAN, GREEN, Hosted, MAGENTA, RED, WHITE, YELLOW, has};
use crate::wall::join_address;

#[test]
#[ignore = "needs Xvfb, and python3 with tkinter"]
fn it_is_the_window_and_follows_its_size_and_title() {
    let form = Hosted::focused("-- python3 form.py");
    form.wait_for_size((300, 120));
    assert_eq!(form.find(RED), (0, 0));
    form.wait_for_title("Form");

    form.click(form.find(YELLOW));
    form.wait_for_size((400, 250));
    form.wait_for_title("Größer <b>");
    assert!(!form.site.get_with("", &[("accept", "text/html")]).text().contains("Größer <b>"));
}

#[test]
#[ignore = "needs Xvfb, and python3 with tkinter"]
fn a_menu_that_hangs_over_the_edge_can_be_used() {
    let form = Hosted::focused("--title Mine -- python3 form.py");
    form.click(form.find(RED));
    let (x, y) = form.find(MAGENTA);
    assert!(y > 120);
    form.click((x + 9, y + 9));
    form.process.wait_for("chosen");
    form.wait_for_size((300, 120));
    assert_eq!(form.site.status()["title"], "Mine");
}

#[test]
#[ignore = "needs Xvfb, and python3 with tkinter"]
fn a_dialog_takes_the_keys_and_can_be_dragged_and_closed() {
    let form = Hosted::focused("-- python3 form.py");
    form.click(form.find(GREEN));
    let (x, y) = form.find(CYAN);
    assert_eq!(x, 90, "it lies over the middle");
    form.type_text("k");
    form.process.wait_for("second got k");

    form.press(&format!("@{},{} mouse1 @{},{} -mouse1", x + 5, y - 10, x + 45, y - 5));
    eventually("it has moved", || form.find(CYAN) == (x + 40, y + 5));
    form.click((x + 40 + 105, y + 5 - 13));
    form.process.wait_for("second closed");
    form.type_text("back\n");
    form.process.wait_for("typed 'back'");
}

#[test]
#[ignore = "needs Xvfb, and python3 with tkinter"]
fn a_second_window_stands_beside_the_first_and_a_click_chooses_between_them() {
    let form = Hosted::focused("-- python3 form.py");
    form.click(form.find(BLUE));
    let second = form.find(CYAN);
    assert!(second.0 > 300);
    form.click((150, 110));
    form.type_text("first\n");
    form.process.wait_for("typed 'first'");

    form.click(second);
    form.press(CLOSE);
    form.process.wait_for("second closed");
    form.wait_for_size((300, 120));
}

#[test]
#[ignore = "needs Xvfb, and python3 with tkinter"]
fn a_window_that_is_larger_than_the_display_is_reported() {
    let form = Hosted::start("--screen 200x100 -- python3 form.py");
    assert!(form.process.wait_for("a window of 300x120 is cut off").contains("--screen"));
    form.wait_for_size((200, 100));
}

#[test]
#[ignore = "needs Xvfb, and python3 with pygame"]
fn nothing_is_taken_while_nobody_watches_and_a_visitor_gets_the_present() {
    let source = "import pygame\n\
                  screen = pygame.display.set_mode((60, 40))\n\
                  for colour in ['red', 'blue', 'white']:\n\
                  \x20   screen.fill(colour); pygame.display.flip(); pygame.event.pump()\n\
                  \x20   print('drawn', colour); input()\n";
    let mut program = Hosted::python("", source);
    let mut terminal = program.process.input();
    program.find(RED);
    // A visit counts as watching for two seconds.
    std::thread::sleep(std::time::Duration::from_millis(2500));
    let frames = program.site.metric("frames_total");
    std::io::Write::write_all(&mut terminal, b"\n").unwrap();
    program.process.wait_for("drawn blue");
    std::thread::sleep(std::time::Duration::from_millis(500));
    assert_eq!(program.site.metric("frames_total"), frames);
    assert!(has(&program.site.still(), BLUE));

    // Nor while nothing changes.
    let mut page = Page::open(&program.site);
    page.next_image();
    let frames = program.site.metric("frames_total");
    std::thread::sleep(std::time::Duration::from_millis(500));
    assert_eq!(program.site.metric("frames_total"), frames);
    std::io::Write::write_all(&mut terminal, b"\n").unwrap();
    eventually("it is taken", || program.site.metric("frames_total") > frames);
    assert!(has(&program.site.still(), WHITE));
}

#[test]
#[ignore = "needs Xvfb, and python3 with pygame"]
fn a_clip_and_a_stream_move_though_nobody_has_watched() {
    let game = Hosted::focused("-- python3 keys.py");
    eventually("it rests", || game.site.status()["frame_age"].as_f64() > Some(0.5));
    let clip: Vec<_> = game.site.get("clip.gif").pictures().collect();
    assert!(clip.windows(2).any(|pair| pair[0].pixels != pair[1].pixels));
    let mut stream = game.site.get("live.gif").pictures();
    let first = stream.next().unwrap();
    assert_eq!((first.width, first.height), (200, 100));
    assert!(stream.take(100).any(|picture| picture.pixels != first.pixels));
}

#[test]
#[ignore = "needs Xvfb, and python3 with pygame"]
fn a_game_that_draws_the_same_again_makes_one_frame_and_still_has_a_clip() {
    let source = "import pygame\n\
                  screen = pygame.display.set_mode((60, 40))\n\
                  while True: screen.fill('red'); pygame.display.flip(); pygame.time.wait(20)";
    let game = Hosted::python("", source);
    game.find(RED);
    let frames = game.site.metric("frames_total");
    // A visit counts as watching for two seconds.
    std::thread::sleep(std::time::Duration::from_millis(2500));
    assert!(has(&game.site.get("clip.gif").pictures().last().unwrap(), RED));
    assert_eq!(game.site.metric("frames_total"), frames);
}

#[test]
#[ignore = "needs Xvfb, nats-server, and python3 with tkinter"]
fn walls_and_edges_get_it() {
    let folder = super::desk();
    let (_broker, url) = nats_server(None, &[]);
    let wall = folder.start("wall --port 0");
    let edge = folder.start(&format!("edge --port 0 {url}/form"));
    let options = format!("--join {} --name Ada --publish {url}/form", join_address(&wall));
    let form = Hosted::start_in(folder, &format!("{options} -- python3 form.py"));
    form.process.wait_for("On the wall as Ada.");
    let tile = gifcast_testing::Site::new(format!("{}screens/Ada/", wall.site().url));
    for site in [tile, edge.site()] {
        eventually(&site.url, || site.is_healthy() && has(&site.still(), YELLOW));
    }
}

use gifcast_server::{Button, Cell, Key, Screen, ScreenError, ScreenOptions, ServerOptions};
use gifcast_testing::Site;

fn options() -> ScreenOptions {
    let server =
        ServerOptions { port: Some(0), token: "t".parse().ok(), ..ServerOptions::default() };
    ScreenOptions { fps: 100.0, server, ..ScreenOptions::default() }
}

#[test]
fn a_screen_shows_bytes_and_reads_keys() {
    let mut screen = Screen::open(options()).unwrap();
    let site = Site::new(&screen.links().local);
    assert_eq!(screen.link(), format!("{}?token=t", site.url));

    screen.show_rgb(2, 1, &[1, 2, 3, 4, 5, 6]).unwrap();
    assert!(site.still().shows(2, &[[1, 2, 3], [4, 5, 6]]));
    let mut stream = site.get("live.gif").pictures();
    stream.next().unwrap();

    site.press("?token=t", "x");
    assert!(!screen.input().pressed(Key::Char('x')));
    assert!(screen.wait_for_tick().unwrap() && screen.input().pressed(Key::Char('x')));

    screen.show_rgb(2, 1, &[9; 6]).unwrap();
    screen.close().unwrap();
    assert!(stream.last().unwrap().shows(2, &[[9; 3]; 2]));
}

#[test]
fn a_screen_that_asks_gets_the_pointer_within_its_frame_and_text() {
    let options = ScreenOptions { pointer: true, keyboard: true, ..options() };
    let mut screen = Screen::open(options).unwrap();
    screen.show_rgb(3, 2, &[0; 18]).unwrap();
    Site::new(&screen.links().local).press("?token=t", "@1,7 mouse1 w text=W escape");
    assert!(screen.wait_for_tick().unwrap());
    let input = screen.input();
    assert!(input.pointer().clicks(Button::Left).eq([Cell { x: 1, y: 1 }]));
    assert!(input.presses().eq([Key::Char('w'), Key::ESCAPE]));
    assert_eq!(input.text(), "W");
}

#[test]
fn a_later_size_that_the_zoom_does_not_suit_gets_its_own() {
    let mut screen = Screen::open(ScreenOptions { zoom: Some(100), ..options() }).unwrap();
    screen.show_rgb(1, 1, &[0; 3]).unwrap();
    screen.show_rgb(100, 1, &[0; 300]).unwrap();
    assert_eq!(Site::new(&screen.links().local).still().width, 600);
}

#[test]
fn frames_that_are_shown_without_ticks_are_all_recorded() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.gif");
    let mut screen =
        Screen::open(ScreenOptions { record: Some(path.clone()), ..options() }).unwrap();
    for level in 0..20 {
        screen.show_rgb(1, 1, &[level; 3]).unwrap();
        if level == 10 {
            std::thread::sleep(std::time::Duration::from_millis(300));
        }
    }
    screen.close().unwrap();

    let pictures: Vec<_> = gifcast_testing::decode(std::fs::File::open(path).unwrap()).collect();
    let levels: Vec<u8> = pictures.iter().map(|picture| picture.pixels[0][0]).collect();
    assert_eq!(levels, Vec::from_iter(0..20));
    assert!(pictures[10].delay >= 29);
}

/// Signals concern the whole process, so the test starts itself again to be the program.
#[cfg(unix)]
#[test]
fn a_closed_screen_gives_the_signals_back() {
    use std::os::unix::process::ExitStatusExt;

    if std::env::var_os("IS_THE_PROGRAM").is_some() {
        for number in 0..2 {
            let mut screen = Screen::open(ScreenOptions { terminal: true, ..options() }).unwrap();
            println!("screen {number} is open");
            while screen.wait_for_tick().unwrap() {}
            screen.close().unwrap();
        }
        println!("both are closed");
        return std::thread::sleep(gifcast_testing::PATIENCE / 2);
    }
    for (name, number) in [("INT", 2), ("TERM", 15)] {
        let mut command = std::process::Command::new(std::env::current_exe().unwrap());
        command.args(["--nocapture", "gives_the_signals_back"]).env("IS_THE_PROGRAM", "1");
        let mut program = gifcast_testing::Process::spawn(&mut command);
        for line in ["screen 0 is open", "screen 1 is open"] {
            program.wait_for(line);
            assert!(gifcast_testing::signal(program.id(), name));
        }
        program.wait_for("both are closed");
        assert_eq!(program.end_with(name).signal(), Some(number));
    }
}

#[test]
fn wrong_use_is_an_error_and_no_panic() {
    assert!(matches!(
        Screen::open(ScreenOptions { fps: 0.0, ..options() }),
        Err(ScreenError::Fps(_))
    ));
    let mut screen = Screen::open(options()).unwrap();
    assert!(matches!(screen.show_rgb(2, 2, &[0; 3]), Err(ScreenError::Frame(_))));
    assert!(matches!(screen.show_rgb(usize::MAX, 2, &[]), Err(ScreenError::Frame(_))));
}

use gifcast_server::{Key, Screen, ScreenError, ScreenOptions, ServerOptions};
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

    site.post("keys?token=t", "x");
    assert!(!screen.input().pressed(Key::Char('x')));
    assert!(screen.wait_for_tick().unwrap() && screen.input().pressed(Key::Char('x')));

    screen.show_rgb(2, 1, &[9; 6]).unwrap();
    screen.close().unwrap();
    assert!(stream.last().unwrap().shows(2, &[[9; 3]; 2]));
}

#[test]
fn a_later_size_that_the_zoom_does_not_suit_gets_its_own() {
    let mut screen = Screen::open(ScreenOptions { zoom: Some(100), ..options() }).unwrap();
    screen.show_rgb(1, 1, &[0; 3]).unwrap();
    screen.show_rgb(100, 1, &[0; 300]).unwrap();
    assert_eq!(Site::new(&screen.links().local).still().width, 600);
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

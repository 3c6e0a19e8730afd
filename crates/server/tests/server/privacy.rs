//! Private screens, and the secrets that follow from the token.

use gifcast_kit::Control;
use gifcast_port::{About, Seats};
use gifcast_server::{Server, ServerOptions};
use gifcast_testing::{Page, Record};

use crate::{HTML, Stage, flat};

#[test]
fn a_private_screen_shows_nothing_without_a_secret() {
    let mut stage =
        Stage::with(ServerOptions { private: true, ..ServerOptions::default() }, "Plans");
    stage.show(&flat(1));
    let (site, watching) = (&stage.site, stage.screen.links().watching(""));
    for path in ["", "live.gif", "live.mjpeg", "still.png", "clip.gif", "status.json"] {
        let code = |query: &str| site.get(&format!("{path}{query}")).code();
        assert_eq!(
            ["", "?token=wrong", "?token=secret", &watching].map(code),
            [403, 403, 200, 200],
            "{path}"
        );
    }
    assert!(!site.get_with("", HTML).text().contains("Plans") && site.is_healthy());
    for token in [None, Some("wrong")] {
        let records: Vec<_> = Page::watching(site, &[("", token)]).collect();
        assert_eq!(records, [Record::Mark, Record::End("private".into())]);
    }
    Page::watching(site, &[("", watching.strip_prefix("?token="))]).next_image();

    assert_eq!(site.post(&format!("keys{watching}"), "up").code(), 403);
    let page = site.get_with(&watching, HTML).text();
    assert!(page.contains(&format!("live.gif{watching}")));
    assert!(!page.contains("token=secret") && !page.contains("can't steer"));
}

#[test]
fn all_links_outlive_a_restart_with_the_same_token_and_no_other() {
    let links = |token: &str| {
        let token = token.parse().ok();
        let options =
            ServerOptions { port: Some(0), token, private: true, ..ServerOptions::default() };
        let about = About { controls: Control::ANY_PROGRAM, seats: Seats::Two, ..About::default() };
        let (_server, screen) = Server::start(&options, about).unwrap();
        [screen.links().seats(""), vec![screen.links().watching("")]].concat()
    };
    assert_eq!(links("one"), links("one"));
    let all: std::collections::HashSet<_> =
        [links("one"), links("two")].concat().into_iter().collect();
    assert_eq!(all.len(), 6);
}

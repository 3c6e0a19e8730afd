//! `gifcast serve`

use gifcast_testing::{Chromium, Site, eventually};
use serde_json::json;

use crate::Folder;
use crate::browsers::{assert_moves, turn};
use crate::other_tools::nginx;

#[test]
fn every_game_has_a_short_preview_and_starts() {
    let folder = Folder::new();
    let arcade = folder.start("serve --port 0");
    let lobby = arcade.site();
    for game in gifcast_games::ALL.iter().map(|entry| entry.name) {
        assert!(lobby.get("").text().contains(&format!("src=\"previews/{game}.gif\"")));
        let preview: Vec<_> = lobby.get(&format!("previews/{game}.gif")).pictures().collect();
        assert_eq!(preview.iter().map(|picture| picture.delay).sum::<u16>(), 600);
        assert!(preview[0].pixels != preview[preview.len() / 2].pixels, "{game}");
        assert_eq!(lobby.open_room(&format!("game={game}")).0.status()["name"], game);
    }
}

#[test]
fn options_from_the_web_count_within_their_limits_and_name_no_file() {
    let folder = Folder::new();
    folder.write("glider.rle", "bo$2bo$3o!");
    let arcade = folder.start("serve --port 0");
    let lobby = arcade.site();
    let (room, _) = lobby.open_room("game=snake&size=8x8&seed=3");
    assert_eq!(room.status()["state"]["body"][0], json!([3, 3]));
    for (form, reason) in [
        ("game=life&pattern=glider.rle", "for the command line only"),
        ("game=life&step=1000000", "at most 8"),
        ("game=life&step=0", "from 1 to 8."),
        ("game=middle&rounds=200", "at most 50"),
        ("game=snake&record=a.gif", "no option \"record\""),
        ("game=snake&size=1000", "4 to 64"),
    ] {
        let reply = lobby.post("", form);
        assert_eq!(reply.code(), 400);
        assert!(reply.text().contains(reason), "{form}");
    }
}

fn field(browser: &Chromium, id: &str) -> String {
    browser.wait_until("!!document.querySelector('footer')");
    browser.eval(&format!("document.getElementById('{id}').value")).as_str().unwrap().to_owned()
}

#[test]
#[ignore = "needs chromium, chromium-driver, xvfb and nginx"]
fn with_the_lobby_in_one_tab_a_game_in_another_takes_a_key_at_once() {
    let (_turn, browser, folder) = (turn(), Chromium::start(), Folder::new());
    let arcade = folder.start("serve --port 0");
    let (_nginx, lobby) = nginx(&folder, &arcade.site(), "");
    browser.open(&lobby.url);
    browser.wait_until("document.readyState == 'complete' && [...document.images].filter(i => i.naturalWidth).length == 6");

    browser.open_new("tab", &lobby.url);
    browser.wait_until("document.readyState == 'complete' && !!document.querySelector('#snake')");
    browser.eval("document.querySelector('#snake [name=seed]').value = 77");
    browser.click(browser.middle_of("#snake .screen"));
    let room = Site::new(field(&browser, "watch-link"));
    browser.tap_key("KeyW");
    assert!(room.url.starts_with(&lobby.url) && room.status()["seed"] == 77);
    eventually("the snake goes up", || room.status()["state"]["body"][0][1].as_i64().unwrap() < 15);
    assert_moves(|| browser.screenshot());
}

#[test]
#[ignore = "needs chromium, chromium-driver and xvfb"]
fn two_play_pong_on_one_keyboard_or_on_two_devices() {
    let (_turn, first, second, folder) =
        (turn(), Chromium::start(), Chromium::start(), Folder::new());
    let arcade = folder.start("serve --port 0");
    let (room, token) = arcade.site().open_room("game=pong&players=2");
    let paddles_reach = |left: u32, right: u32| {
        eventually("the paddles move", || {
            room.status()["state"]["paddles"] == json!([left, right])
        });
    };
    first.open(&format!("{}{token}", room.url));
    let seats = ["seat-1", "seat-2"].map(|seat| field(&first, seat));
    first.key("KeyW", true);
    first.key("ArrowDown", true);
    paddles_reach(13, 131);
    ["KeyW", "ArrowDown"].into_iter().for_each(|key| first.key(key, false));
    let (x, y) = first.middle_of("[data-key=\"2:up\"]");
    first.devtools(
        "Input.dispatchTouchEvent",
        json!({ "type": "touchStart", "touchPoints": [{ "x": x, "y": y }] }),
    );
    paddles_reach(13, 13);
    first.devtools("Input.dispatchTouchEvent", json!({ "type": "touchEnd", "touchPoints": [] }));
    first.key("ArrowDown", true);
    paddles_reach(13, 131);

    for (browser, seat) in [&first, &second].into_iter().zip(seats) {
        browser.open(&seat);
        browser.wait_until("document.body.innerText.includes('You are player') && !!document.querySelector('footer')");
    }
    first.key("ArrowDown", true);
    second.key("KeyW", true);
    paddles_reach(131, 13);
    eventually("the first player sees the second's paddle at the top", || {
        let screen = first.screenshot();
        screen.places_of([255, 170, 0]).all(|(_, y)| y < screen.height / 2)
            && screen.places_of([255, 170, 0]).count() > 500
    });
}

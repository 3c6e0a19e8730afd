//! Screens that scripts post to.

use gifcast_testing::scenes::{drawing, ppm};
use gifcast_testing::{Page, Record};
use serde_json::json;

use crate::{HOST, Hall, Laptop};

#[test]
fn a_post_makes_a_screen_with_all_its_urls() {
    let hall = Hall::new();
    let path = format!("screens/loss{HOST}&caption=step+12%0A%3Cb%3E");
    assert_eq!(hall.site.post_bytes(&path, &ppm(&drawing(0))).code(), 204);
    let entry = hall.entry("loss");
    assert_eq!([&entry["phase"], &entry["caption"]], ["live", "step 12 <b>"]);
    assert_eq!(hall.still("loss").unwrap().pixels.as_flattened(), drawing(0));
    assert_eq!(hall.site.get("screens/loss/live.gif").pictures().next().unwrap().width, 640);
    assert_eq!(hall.site.get("screens/loss/clip.gif").pictures().next().unwrap().width, 640);
    let page = hall.site.get_with("screens/loss/", &[("accept", "text/html")]).text();
    assert!(page.contains("<h1>loss</h1>") && !page.contains("action=\"keys"));

    assert_eq!(hall.post("loss", 9), 204);
    hall.wait_for_grey("loss", 9);
    let entry = hall.entry("loss");
    assert_eq!(json!([entry["tick"], entry["width"], entry["caption"]]), json!([1, 1, null]));
}

#[test]
fn a_bad_post_says_why_and_changes_nothing() {
    let hall = Hall::with(|_, wall| wall.max_screens = 2);
    let _ada = Laptop::new().enter(&hall, "Ada");
    hall.post("a", 1);
    let (good, long) = ("P2 1 1 255 2\n", "x".repeat(201));
    for (path, body, code, words) in [
        ("a".to_owned(), good, 403, "Host link"),
        (format!("a?token={}", hall.code()), good, 403, "Host link"),
        (format!("a{HOST}"), "", 400, "--data-binary"),
        (format!("a{HOST}"), "P2 2 2 255 1", 400, "truncated"),
        (format!("a{HOST}&caption={long}"), good, 400, "200 characters"),
        (format!("{long}{HOST}"), good, 400, "60 characters"),
        (format!("Ada{HOST}"), good, 409, "has joined"),
        (format!("third{HOST}"), good, 503, "full"),
    ] {
        let reply = hall.site.post(&format!("screens/{path}"), body);
        assert_eq!(reply.code(), code, "{path}");
        assert!(reply.text().contains(words), "{path}");
    }
    assert_eq!(hall.names(""), ["Ada", "a"]);
    hall.wait_for_grey("a", 1);
}

#[test]
fn a_large_picture_is_scaled_down_for_its_tile_alone() {
    let hall = Hall::new();
    let stripes = [[0_u8; 1000], [90; 1000], [30; 1000]].concat().repeat(200);
    let frame = [b"P5 1000 600 255\n".as_slice(), &stripes].concat();
    hall.site.post_bytes(&format!("screens/big{HOST}"), &frame);
    let mut tile = hall.tile("big");
    tile.next_image();
    let canvas = &tile.canvases[0];
    assert_eq!((canvas.width, canvas.height), (334, 200));
    assert!(canvas.pixels.iter().all(|&pixel| pixel == [40; 3]));
    assert_eq!(hall.entry("big")["viewers"], 0);
    assert_eq!(hall.still("big").unwrap().width, 1000);
}

#[test]
fn one_connection_follows_the_list_and_any_screens() {
    let mut hall = Hall::new();
    let mut page = Page::watching(&hall.site, &[("", None)]);
    for (number, name) in [(1, "a"), (2, "b")] {
        hall.post(name, 10 * number);
        page.wait_for_status(|status| status["tiles"][usize::from(number) - 1]["name"] == name);
        page.watch(json!({ "name": name }));
        page.next_image();
        assert_eq!(page.canvases[usize::from(number)].pixels, [[10 * number; 3]]);
    }
    page.say(json!({ "type": "leave", "screen": 1 }));
    gifcast_testing::eventually("it has left", || hall.entry("a")["viewers"] == 0);
    assert_eq!(hall.entry("b")["viewers"], 1);

    let path = format!("DELETE /screens/b{HOST} HTTP/1.0\r\n\r\n");
    let _request = hall.site.send_raw(&path);
    page.wait_for_status(|status| status["tiles"].as_array().is_some_and(|all| all.len() == 1));
    let ending = std::thread::spawn(move || page.last());
    hall.wall = None;
    assert!(matches!(ending.join().unwrap(), Some(Record::End(_) | Record::Mark)));
}

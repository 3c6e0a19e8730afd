//! What the host can do, and nobody else.

use gifcast_testing::{Page, Record, eventually};
use serde_json::{Value, json};

use crate::{HOST, Hall, Laptop};

const HTML: (&str, &str) = ("accept", "text/html");
const AS_A_BROWSER: (&str, &str) = ("connection", "keep-alive");

fn token_in(link: &str) -> String {
    link.split_once("token=").unwrap().1.to_owned()
}

#[test]
fn each_link_has_only_its_own_rights() {
    let hall = Hall::new();
    let _ada = Laptop::new().enter(&hall, "Ada");
    let projector = token_in(&hall.wall().projector_link(""));
    let told = |token| {
        let bulletin = hall.bulletin(token);
        assert!(!bulletin.to_string().contains("boss"));
        (bulletin["code"].clone(), !bulletin["for_host"].is_null())
    };
    assert_eq!(told(None), (Value::Null, false));
    assert_eq!(told(Some(&projector)), (json!(hall.code()), false));
    assert_eq!(told(Some("boss")), (json!(hall.code()), true));

    for token in ["", &projector, &hall.code()] {
        let post = |path: &str, body| hall.site.post(&format!("{path}?token={token}"), body).code();
        assert_eq!(post("orders", "action=remove&name=Ada"), 403);
        assert_eq!(post("screens/new", "P1 1 1 0"), 403);
    }
    assert_eq!(hall.site.post(&format!("screens/Ada/keys{HOST}"), "up").code(), 403);
    assert_eq!(hall.names(""), ["Ada"]);
}

#[test]
fn only_the_walls_own_machine_sees_the_code_without_a_token() {
    let has_token = |hall: &Hall, headers: &[_]| {
        let page = hall.site.get_with("", headers).text();
        assert!(!page.contains("boss") && !page.contains(&hall.code()));
        page.contains(&token_in(&hall.wall().projector_link("")))
    };
    let hall = Hall::new();
    assert!(has_token(&hall, &[HTML, AS_A_BROWSER]));
    assert!(!has_token(&hall, &[HTML]));
    assert!(!has_token(&hall, &[HTML, AS_A_BROWSER, ("x-forwarded-for", "192.0.2.1")]));
    let proxied = Hall::with(|server, _| server.public_url = "https://example.org/".parse().ok());
    assert!(!has_token(&proxied, &[HTML, AS_A_BROWSER]));

    let sign = |code: &str| hall.site.get_with(code, &[HTML]).text().contains("--join");
    assert!(sign(&hall.code()) && sign("aaaaaa") && !sign("favicon.ico"));
}

#[test]
fn a_private_wall_keeps_all_from_strangers() {
    let hall = Hall::with(|server, _| server.private = true);
    let ada = Laptop::new().enter(&hall, "Ada");
    ada.show_grey(1);
    let viewer = token_in(&hall.wall().watching_link(""));
    for path in ["", "screens.json", "screens/Ada/", "screens/Ada/still.png"] {
        assert_eq!(hall.site.get_with(path, &[HTML]).code(), 403, "{path}");
        let reply = hall.site.get_with(&format!("{path}?token={viewer}"), &[HTML]);
        assert_eq!(reply.code(), 200, "{path}");
        let text = String::from_utf8_lossy(&reply.bytes()).into_owned();
        assert!(!text.contains(&token_in(&hall.wall().projector_link(""))), "{path}");
    }
    for name in ["", "Ada"] {
        let mut page = Page::watching(&hall.site, &[(name, None)]);
        assert!(page.any(|record| record == Record::End("private".into())));
    }
    assert_eq!(
        hall.bulletin(Some(&viewer))["tiles"][0]["url"],
        format!("screens/Ada/?token={viewer}")
    );
}

#[test]
fn a_hidden_screen_is_only_the_hosts_even_after_restarts() {
    let (mut hall, laptop) = (Hall::new(), Laptop::new());
    let ada = laptop.enter(&hall, "Ada");
    ada.show_grey(1);
    let (mut tile, stream) = (hall.tile("Ada"), hall.site.get("screens/Ada/live.gif"));
    tile.next_image();
    hall.order("action=hide&name=Ada");
    assert!(tile.any(|record| matches!(record, Record::End(_))));
    assert!(stream.pictures().all(|picture| picture.pixels[0] == [1; 3]));
    ada.show_grey(2);
    hall.wait_for_grey("Ada", 2);

    drop(ada);
    hall.restart();
    let ada = laptop.enter(&hall, "Ada");
    ada.show_grey(3);
    hall.wait_for_grey("Ada", 3);
    assert!(hall.names("").is_empty() && hall.bulletin(None)["tiles"] == json!([]));
    assert_eq!(hall.site.get("screens/Ada/still.png").code(), 403);
    assert!(!hall.entry("Ada")["url"].as_str().unwrap().contains("boss"));

    drop(ada);
    hall.order("action=show&name=Ada");
    assert_eq!(hall.tile("Ada").next_image().numbers[0], 8);
}

#[test]
fn the_removed_may_start_again_and_the_blocked_may_not() {
    let (mut hall, laptop) = (Hall::new(), Laptop::new());
    let ada = laptop.enter(&hall, "Ada");
    hall.order("action=remove&name=Ada");
    ada.wait_to_hear("has removed you");
    assert!(hall.names(HOST).is_empty());
    drop(ada);

    let ada = laptop.enter(&hall, "Ada");
    hall.order("action=block&name=Ada");
    ada.wait_to_hear("has blocked");
    hall.restart();
    laptop.join(&hall.join_link(), "Not Ada").wait_to_hear("has blocked");
    assert_eq!(hall.bulletin(Some("boss"))["for_host"]["blocked"], json!(["Ada"]));
    hall.order("action=unblock&name=Ada");
    laptop.enter(&hall, "Ada").wait_to_hear("as Ada.");
    assert_eq!(hall.site.post(&format!("orders{HOST}"), "action=hide&name=Bob").code(), 404);
}

#[test]
fn closing_and_a_new_code_keep_only_newcomers_out() {
    let (hall, adas) = (Hall::new(), Laptop::new());
    let old_link = hall.join_link();
    drop(adas.enter(&hall, "Ada"));
    hall.order("action=close_joining");
    let bob = Laptop::new().join(&old_link, "Bob");
    bob.wait_to_hear("closed joining");
    adas.enter(&hall, "Ada");
    hall.order("action=open_joining");
    bob.wait_to_hear("On the wall");

    hall.order("action=change_code");
    Laptop::new().join(&old_link, "Cy").wait_to_hear("code is wrong");
    adas.join(&old_link, "Ada").wait_to_hear("as Ada.");
    bob.show_grey(7);
    hall.wait_for_grey("Bob", 7);
    let _cy = Laptop::new().enter(&hall, "Cy");
    eventually("all three are there", || hall.names("") == ["Ada", "Bob", "Cy"]);
}

#[test]
fn a_name_stays_hidden_whoever_comes_and_goes() {
    let (mut hall, laptop) = (Hall::new(), Laptop::new());
    hall.post("plot", 1);
    drop(laptop.enter(&hall, "Ada"));
    for order in ["action=hide&name=plot", "action=hide&name=Ada", "action=tidy"] {
        hall.order(order);
    }
    hall.restart();
    hall.post("plot", 2);
    let _ada = laptop.enter(&hall, "Ada");
    assert_eq!((hall.names("").len(), hall.names(HOST).len()), (0, 2));
}

#[test]
fn a_name_can_be_freed_whose_owner_has_not_come_back() {
    let mut hall = Hall::new();
    drop(Laptop::new().enter(&hall, "Ada"));
    hall.restart();
    assert_eq!(hall.post("Ada", 1), 409);
    hall.order("action=remove&name=Ada");
    assert_eq!(hall.post("Ada", 1), 204);
}

#[test]
fn one_computer_cannot_fill_the_wall_and_can_be_blocked_as_a_whole() {
    let (hall, eves) = (Hall::with(|_, wall| wall.max_screens = 4), Laptop::new());
    let flood = ["a", "b", "c", "d"].map(|name| eves.enter(&hall, name));
    let _ada = Laptop::new().enter(&hall, "Ada");
    assert_eq!(hall.post("plot", 1), 204);
    flood[3].wait_to_hear("The wall is full");
    assert_eq!(hall.names(""), ["a", "b", "Ada", "plot"]);
    hall.order("action=block_all&name=a");
    flood.iter().for_each(|copy| copy.wait_to_hear("has blocked"));
    assert_eq!(hall.names(""), ["Ada", "plot"]);
}

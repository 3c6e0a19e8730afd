//! Names and addresses, as people type them.

use gifcast_wall::{Name, WallAddress};
use proptest::prelude::*;

use crate::{Hall, Laptop};

#[test]
fn any_name_stays_text_and_has_a_page() {
    let hall = Hall::new();
    let names =
        ["<script>alert(1)</script>", "a/../b\\c", "Zoë 100% ?#&", "李雷", "\"'><img src=x>"];
    let _students = names.map(|name| {
        let student = Laptop::new().enter(&hall, name);
        student.show_grey(1);
        student
    });
    assert_eq!(hall.names(""), names);
    let pages = names.map(|name| hall.entry(name)["url"].as_str().unwrap().to_owned());
    for path in pages.iter().map(String::as_str).chain([""]) {
        let reply = hall.site.get_with(path, &[("accept", "text/html")]);
        assert_eq!(reply.code(), 200, "{path}");
        let page = reply.text();
        assert!(!page.contains("<script>alert") && !page.contains("<img src=x"), "{path}");
    }
    assert_eq!(hall.post("train%2Floss", 7), 204);
    hall.wait_for_grey("train%2Floss", 7);
}

#[test]
fn a_name_is_one_visible_line() {
    let name = |text: &str| text.parse::<Name>().ok().map(|name| name.to_string());
    assert_eq!(name("\u{feff} Ada \t L\r\n").unwrap(), "Ada L");
    assert_eq!(name("Zoe\u{308}").unwrap(), "Zoë");
    assert_eq!(name("\x1b[2JA\u{202e}d\u{200b}a").unwrap(), "[2JAda");
    assert_eq!(["", " ", "..", "\u{200b}", &"x".repeat(61)].map(name), [const { None }; 5]);
}

#[test]
fn an_address_may_be_typed_loosely() {
    let hall = Hall::new();
    let (place, code) = (hall.site.authority(), hall.code());
    for address in [
        format!("{place}/{code}"),
        format!(" HTTP://{place}/{}/ ", code.to_uppercase()),
        format!("{place}/{}-{}.", &code[..3], &code[3..]),
        format!("{place}/{} {}", &code[..3], &code[3..]),
    ] {
        Laptop::new().join(&address, "Ada").wait_to_hear("On the wall");
    }
    for (address, words) in [(place, "code"), ("a/abc", "code"), ("ftp://a/abcdef", "address")] {
        assert!(address.parse::<WallAddress>().unwrap_err().to_string().contains(words));
    }
}

proptest! {
    #![proptest_config(gifcast_testing::seeded(500))]

    /// A name is read again wherever it arrives, and must stay the same.
    #[test]
    fn a_name_reads_as_itself(text in "[ .ae\u{301}\u{308}\u{200b}\u{a0}\u{2000}\n\x07]{0,8}|\\PC{0,20}") {
        if let Ok(name) = text.parse::<Name>() {
            prop_assert_eq!(name.as_str().parse::<Name>().unwrap(), name);
        }
    }
}

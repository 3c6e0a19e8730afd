//! Joiners that are not gifcast, or have gone wrong.

use std::time::Instant;

use miniz_oxide::deflate::compress_to_vec;
use proptest::prelude::*;
use proptest::test_runner::TestRunner;
use serde_json::{Value, json};

use crate::{Hall, Laptop};

/// A joiner made by hand. What it sends is also a record of version 1 of the protocol.
struct Stranger<'a> {
    hall: &'a Hall,
    code: String,
    run: &'a str,
    updates: u64,
}

impl Stranger<'_> {
    fn new(hall: &Hall) -> Stranger<'_> {
        Stranger { hall, code: hall.code(), run: "first", updates: 0 }
    }

    fn send_bytes(&self, body: &[u8]) -> Value {
        let greeting = format!("version=1&key=k&name=Eve&copy=0&run={}", self.run);
        self.hall.site.post_bytes_with(&self.code, &[("gifcast-joiner", &greeting)], body).json()
    }

    /// Each frame has a width and a height, a coding, and bytes.
    fn send(&mut self, frames: &[([u32; 2], Value, Vec<u8>)]) -> Value {
        self.updates += 1;
        let head =
            json!({ "number": self.updates, "phase": "live", "message": "", "is_leaving": false });
        let heads = frames.iter().map(|(size, coding, bytes)| {
            let view = if size[0] > 480 { "large" } else { "whole" };
            let head =
                json!({ "view": view, "tick": 0, "age_ms": 0, "size": size, "coding": coding });
            json!([head, bytes.len()])
        });
        let mut body = format!("{}\n", json!([head, heads.collect::<Vec<_>>()])).into_bytes();
        frames.iter().for_each(|(_, _, bytes)| body.extend(bytes));
        self.send_bytes(&body)
    }

    /// As `send`, but waits as a real joiner would.
    fn send_politely(&mut self, frames: &[([u32; 2], Value, Vec<u8>)]) -> Value {
        loop {
            let answer = self.send(frames);
            if answer["refused"] != "too_fast" {
                return answer;
            }
            std::thread::sleep(std::time::Duration::from_millis(50));
        }
    }
}

fn grey(side: u32, level: u8) -> ([u32; 2], Value, Vec<u8>) {
    let rgb = vec![level; (3 * side * side) as usize];
    ([side, side], json!("true_color"), compress_to_vec(&rgb, 1))
}

#[test]
fn a_bad_update_is_refused_and_harms_only_its_own_tile() {
    let hall = Hall::new();
    let ada = Laptop::new().enter(&hall, "Ada");
    let mut eve = Stranger::new(&hall);
    let changes = json!({ "changes": { "is_indexed": false } });
    let beyond_the_end = compress_to_vec(&[10, 0, 0, 0, 3, 0, 0, 0, 1, 2, 3], 1);
    for (frames, refusal) in [
        (vec![([1281, 1], json!("true_color"), vec![])], "too_large"),
        (vec![grey(1, 0); 17], "too_large"),
        (vec![([1280, 1280], json!("true_color"), vec![]); 3], "too_large"),
        (vec![([2, 2], json!("true_color"), grey(400, 0).2)], "damaged"),
        (vec![([0, 0], json!("true_color"), grey(0, 0).2)], "damaged"),
        (vec![([2, 2], json!({ "indexed": [[0, 0, 0]] }), compress_to_vec(&[9; 4], 1))], "damaged"),
        (vec![([2, 2], json!("jpeg"), b"no".to_vec())], "damaged"),
        (vec![grey(2, 0), ([2, 2], changes.clone(), beyond_the_end)], "damaged"),
    ] {
        assert!(eve.send_politely(&[grey(2, 1)])["name"] == "Eve");
        assert_eq!(eve.send_politely(&frames)["refused"], refusal, "{:?}", frames[0].1);
        assert_eq!(hall.entry("Eve")["phase"], "failed");
    }
    assert_eq!(eve.send_bytes(&vec![b'x'; 1_000_001])["refused"], "too_large");

    eve.send_politely(&[grey(2, 1)]);
    eve.updates += 1;
    assert_eq!(eve.send_politely(&[([2, 2], changes, vec![])])["refused"], "out_of_step");
    eve.updates = 0;
    assert_eq!(eve.send_politely(&[grey(2, 2)])["refused"], "out_of_step");
    hall.wait_for_grey("Eve", 1);
    ada.show_grey(3);
    hall.wait_for_grey("Ada", 3);
}

#[test]
fn a_flood_is_refused() {
    let hall = Hall::new();
    let (mut eve, start) = (Stranger::new(&hall), Instant::now());
    let answers: Vec<_> = (0..300).map(|_| eve.send(&[grey(1, 0)])).collect();
    let taken = answers.iter().filter(|answer| answer["name"] == "Eve").count();
    assert!(taken as f64 <= 40.0 * (start.elapsed().as_secs_f64() + 1.0) + 1.0, "{taken}");
    assert!(
        answers.iter().all(|answer| answer["name"] == "Eve" || answer["refused"] == "too_fast")
    );
    assert!(taken >= 40);
}

#[test]
fn a_later_run_takes_the_tile_for_good() {
    let hall = Hall::new();
    let mut first = Stranger::new(&hall);
    let mut second = Stranger { run: "second", ..Stranger::new(&hall) };
    first.send(&[grey(1, 1)]);
    second.send(&[grey(1, 2)]);
    assert_eq!(first.send(&[grey(1, 3)])["refused"], "replaced");
    hall.wait_for_grey("Eve", 2);
}

#[test]
fn guessing_is_slowed_but_not_for_those_on_the_wall() {
    let hall = Hall::new();
    let ada = Laptop::new().enter(&hall, "Ada");
    let (mut eve, start) =
        (Stranger { code: "aaaaaa".into(), ..Stranger::new(&hall) }, Instant::now());
    for _ in 0..24 {
        assert_eq!(eve.send(&[])["refused"], "wrong_code");
    }
    assert!(start.elapsed().as_secs() >= 3);
    ada.show_grey(1);
    hall.wait_for_grey("Ada", 1);
    Laptop::new().enter(&hall, "Bob");
}

#[test]
fn a_full_wall_lets_a_joiner_in_once_there_is_room() {
    let hall = Hall::with(|_, wall| wall.max_screens = 1);
    hall.post("plot", 1);
    let ada = Laptop::new().join(&hall.join_link(), "Ada");
    ada.wait_to_hear("The wall is full. gifcast keeps trying.");
    hall.order("action=remove&name=plot");
    ada.wait_to_hear("On the wall");
}

/// Asks for a tile through a proxy on this machine. Returns why it gets none.
fn refusal_from(hall: &Hall, address: &str, computer: &str, name: &str) -> Value {
    let greeting = format!("version=1&key={computer}&name={name}&copy=0&run={name}");
    let head = json!({ "number": 1, "phase": "live", "message": "", "is_leaving": false });
    let headers = [("gifcast-joiner", &*greeting), ("x-forwarded-for", address)];
    let update = format!("{}\n", json!([head, []]));
    hall.site.post_with(&hall.code(), &headers, &update).json()["refused"].take()
}

#[test]
fn one_address_leaves_a_tenth_of_the_tiles_however_many_computers_it_claims() {
    let hall = Hall::with(|_, wall| wall.max_screens = 10);
    let join = |address, name: &str| refusal_from(&hall, address, name, name);
    assert!((0..9).all(|number| join("192.0.2.1", &format!("Eve{number}")).is_null()));
    assert_eq!(join("192.0.2.1", "Eve9"), "full");
    assert!(join("192.0.2.2", "Ada").is_null());
}

#[test]
fn a_greedy_computer_makes_way_for_a_classmate_with_the_same_address() {
    let hall = Hall::with(|_, wall| wall.max_screens = 10);
    let join = |computer, name: &str| refusal_from(&hall, "192.0.2.1", computer, name);
    assert!((0..9).all(|number| join("eve", &format!("Eve{number}")).is_null()));
    assert!(join("ada", "Ada").is_null());
    assert_eq!(hall.names(crate::HOST).len(), 9);
}

#[test]
fn a_post_that_stalls_counts_against_the_budget_and_makes_way() {
    let hall = Hall::with(|server, _| server.viewer_memory = Some(8 << 20));
    let post = "POST /screens/big?token=boss HTTP/1.1\r\ncontent-length: 9000000\r\n\r\nP6";
    let _stalled = hall.site.send_raw(post);
    let in_use = || hall.site.metric("viewer_memory_bytes");
    gifcast_testing::eventually("it has all", || in_use() > f64::from(2 << 20));
    gifcast_testing::eventually("another gets through", || hall.post("plot", 1) == 204);
    assert_eq!(hall.site.metric("cut_off_total"), 1.0);
}

#[test]
fn any_patch_is_shown_or_refused() {
    let hall = Hall::new();
    let eve = std::cell::RefCell::new(Stranger::new(&hall));
    let stretch = (0_u32..60, 0_u32..20, prop::collection::vec(any::<u8>(), 0..20), any::<bool>());
    let result = TestRunner::new(gifcast_testing::seeded(60)).run(&stretch, |stretch| {
        let (start, length, bytes, is_honest) = stretch;
        let length = if is_honest { bytes.len() as u32 } else { length };
        let patch = [&start.to_le_bytes()[..], &length.to_le_bytes(), &bytes].concat();
        let coding = json!({ "changes": { "is_indexed": false } });
        let frames = [grey(4, 0), ([4, 4], coding, compress_to_vec(&patch, 1))];
        let answer = eve.borrow_mut().send_politely(&frames);
        if length as usize == bytes.len() && start + length <= 48 {
            let mut expected = [0; 48];
            expected[start as usize..][..bytes.len()].copy_from_slice(&bytes);
            prop_assert_eq!(hall.still("Eve").unwrap().pixels.concat(), expected);
        } else {
            prop_assert_eq!(&answer["refused"], "damaged");
        }
        Ok(())
    });
    result.unwrap();
}

//! What a joiner's tile shows, and how it keeps that tile.

use std::time::Duration;

use gifcast_codec::{Frame, Jpeg, Palette, Quality, Raster};
use gifcast_port::{Condition, Phase, Port};
use gifcast_testing::scenes::{SIZE, drawing, photograph, tiles};
use gifcast_testing::{Habits, Page, Relay, decode_jpeg, eventually, psnr};

use crate::{Hall, Laptop};

fn raster(rgb: Vec<u8>) -> Raster {
    Raster::new(SIZE.0, SIZE.1, rgb).unwrap()
}

#[test]
fn drawn_frames_arrive_exactly_and_photographs_as_jpeg() {
    let hall = Hall::new();
    let ada = Laptop::new().enter(&hall, "Ada");
    let wait_for = |rgb: &[u8]| {
        let shows_it = || hall.still("Ada").is_some_and(|still| still.pixels.as_flattened() == rgb);
        eventually("the frame is on the wall", shows_it);
    };
    for rgb in [drawing(0), drawing(1), tiles(0), tiles(1)] {
        ada.show(raster(rgb.clone()));
        wait_for(&rgb);
    }
    let palette = Palette::new(vec![[1, 2, 3], [4, 5, 6]]).unwrap();
    for (pixels, rgb) in [([0, 1], [1, 2, 3, 4, 5, 6]), ([1, 1], [4, 5, 6, 4, 5, 6])] {
        ada.show(Frame::new(2, 1, palette.clone(), pixels.into()).unwrap());
        wait_for(&rgb);
    }

    let mut tile = hall.tile("Ada");
    tile.next_image();
    ada.show(raster(photograph(0)));
    assert!(psnr([decode_jpeg(&tile.next_image().bytes)].into_iter(), &photograph(0)) > 35.0);
    let file = Jpeg::encode(&raster(photograph(1)), Quality::Light).unwrap();
    ada.show(file.clone());
    while tile.next_image().bytes != file.bytes() {}
    ada.show(raster(drawing(2)));
    wait_for(&drawing(2));
}

#[test]
fn a_large_picture_has_a_thumbnail_and_its_own_size_up_to_a_limit() {
    let hall = Hall::new();
    let ada = Laptop::new().enter(&hall, "Ada");
    let mut tile = hall.tile("Ada");
    for (level, (width, height), on_tile, on_page) in [
        (10, (800, 600), 400, 800),
        (20, (800, 600), 400, 800),
        (30, (3000, 30), 429, 1000),
        (40, (16, 16), 16, 16),
    ] {
        ada.show(Raster::new(width, height, vec![level; 3 * width * height]).unwrap());
        while tile.canvases[0].pixels[0] != [level; 3] {
            tile.next_image();
        }
        assert_eq!(tile.canvases[0].width, on_tile);
        hall.wait_for_grey("Ada", level);
        assert_eq!(hall.still("Ada").unwrap().width, on_page);
    }
}

#[test]
fn a_tile_says_how_its_program_is_and_keeps_a_crash() {
    let hall = Hall::new();
    let [ada, bob] = ["Ada", "Bob"].map(|name| Laptop::new().enter(&hall, name));
    assert_eq!(hall.entry("Ada")["phase"], "waiting");
    ada.show_grey(1);
    ada.joiner.port().report(Condition::new(Phase::Failed, "It crashed."));
    hall.tile("Ada").wait_for_status(|status| status["message"] == "It crashed.");

    bob.show_grey(2);
    drop((ada, bob));
    hall.wait_for_grey("Bob", 2);
    eventually("Bob has left", || hall.entry("Bob")["phase"] == "ended");
    assert_eq!(hall.entry("Ada")["phase"], "failed");
    hall.order("action=tidy");
    assert!(!hall.names("").contains(&"Bob".into()));
}

#[test]
fn nobody_takes_over_a_tile_and_its_owner_gets_it_back() {
    let mut hall = Hall::new();
    let (adas, other) = (Laptop::new(), Laptop::new());
    let ada = adas.enter(&hall, "Ada");
    ada.show_grey(1);
    let twin = adas.enter(&hall, "Ada");
    twin.wait_to_hear("as Ada 2.");
    drop((ada, twin));

    hall.restart();
    let stranger = other.enter(&hall, "ADA");
    stranger.wait_to_hear("as ADA 3.");
    stranger.show_grey(3);
    let ada = adas.enter(&hall, "ada");
    ada.show_grey(4);
    hall.wait_for_grey("Ada", 4);
    hall.wait_for_grey("ADA%203", 3);
    assert_eq!(hall.names(""), ["ADA 3", "Ada"]);
}

#[test]
fn a_still_picture_comes_back_with_the_wall() {
    let mut hall = Hall::with(|server, _| server.token = None);
    let links = |hall: &Hall| [hall.join_link(), hall.wall().host_link("")];
    let (before, ada) = (links(&hall), Laptop::new().enter(&hall, "Ada"));
    ada.show_grey(5);
    hall.wait_for_grey("Ada", 5);
    hall.wall = None;
    ada.wait_to_hear("doesn't answer");
    hall.restart();
    hall.wait_for_grey("Ada", 5);
    ada.wait_to_hear("On the wall as Ada.");
    assert_eq!(links(&hall), before);
}

#[test]
fn a_wall_that_was_off_for_hours_is_a_new_one() {
    let mut hall = Hall::new();
    hall.order("action=close_joining");
    let code = hall.code();
    hall.wall = None;
    let path = format!("walls/{}.json", hall.server.port.unwrap());
    let file = std::fs::File::options().write(true).open(hall.options.state_folder.join(path));
    let earlier = std::time::SystemTime::now() - Duration::from_secs(7200);
    file.unwrap().set_modified(earlier).unwrap();
    hall.restart();
    assert!(hall.code() != code && hall.wall().is_open());
}

#[test]
fn a_laptop_that_sleeps_is_away_and_then_back_at_the_present() {
    let hall = Hall::new();
    let relay = Relay::start(&hall.site, Habits::default());
    let ada = Laptop::new().join(&hall.wall().join_link(&relay.site.url), "Ada");
    ada.show_grey(0);
    hall.wait_for_grey("Ada", 0);
    let mut page = Page::watching(&hall.site, &[("Ada", None)]);
    relay.freeze(true);
    // These would never end if showing waited for the wall.
    (0..100_000).for_each(|count| ada.show_grey((count % 200) as u8));
    page.wait_for_status(|status| status["stale"] == true);
    assert_eq!(hall.entry("Ada")["away"], true);

    relay.cut(true);
    relay.freeze(false);
    ada.show_grey(201);
    hall.wait_for_grey("Ada", 201);
    page.wait_for_status(|status| status["stale"] == false);
    assert_eq!(hall.names(""), ["Ada"]);
}

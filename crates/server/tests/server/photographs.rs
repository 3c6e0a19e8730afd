//! True colour: JPEG for pages and for `/live.mjpeg`, and exact stills.

use std::io::{BufRead, BufReader, Read};

use gifcast_codec::{Jpeg, Quality, Raster};
use gifcast_port::{Moment, Port};
use gifcast_testing::scenes::{SIZE, drawing, photograph};
use gifcast_testing::{Page, Picture, Record, Site, decode_jpeg, decode_png, eventually, psnr};

use crate::{Stage, flat};

fn raster(rgb: &[u8]) -> Raster {
    Raster::new(SIZE.0, SIZE.1, rgb.to_vec()).unwrap()
}

fn closeness(picture: &Picture, rgb: &[u8]) -> f64 {
    psnr([picture.clone()].into_iter(), rgb)
}

/// The files of `/live.mjpeg`, read by their lengths.
fn mjpeg(site: &Site) -> impl Iterator<Item = Vec<u8>> + use<> {
    let reply = site.get("live.mjpeg");
    assert_eq!(reply.header("content-type"), "multipart/x-mixed-replace; boundary=frame");
    let mut stream = BufReader::new(reply.reader());
    std::iter::from_fn(move || {
        let mut lines = stream.by_ref().lines().map(Result::unwrap).skip_while(String::is_empty);
        match lines.next()?.as_str() {
            "--frame--" => return None,
            boundary => assert_eq!(boundary, "--frame"),
        }
        let headers: Vec<String> = lines.take_while(|line| !line.is_empty()).collect();
        assert_eq!(headers[0], "Content-Type: image/jpeg");
        let mut file = vec![0; headers[1].strip_prefix("Content-Length: ")?.parse().unwrap()];
        stream.read_exact(&mut file).unwrap();
        Some(file)
    })
}

#[test]
fn a_photograph_comes_as_one_jpeg_for_all_and_sharpens_when_it_stands_still() {
    let mut stage = Stage { zoom: 1, ..Stage::new() };
    let rgb = photograph(0);
    stage.show_picture(raster(&rgb).into());
    let mut pages: Vec<Page> = (0..3).map(|_| Page::open(&stage.site)).collect();
    let file = mjpeg(&stage.site).next().unwrap();
    for page in &mut pages {
        assert!(page.next_image().bytes == file && file.len() < rgb.len() / 10);
        assert!(closeness(&page.canvases[0], &rgb) > 38.0);
        while page.canvases[0].pixels.as_flattened() != rgb {
            assert_ne!(page.next_image().format, "jpeg");
        }
    }
    assert_eq!(stage.site.encoded("jpeg"), 1.0);

    // A pointer on it doesn't blur it again.
    let mut marked = rgb.clone();
    marked[9000..9030].fill(255);
    stage.show_picture(raster(&marked).into());
    assert!(pages[0].next_image().bytes.len() < 100);
    assert!(pages[0].canvases[0].pixels.as_flattened() == marked);

    stage.show_picture(raster(&drawing(0)).into());
    pages[0].next_image();
    assert!(pages[0].canvases[0].pixels.as_flattened() == drawing(0));
}

#[test]
fn a_jpeg_passes_through_as_it_came() {
    let mut stage = Stage::new();
    let jpeg = Jpeg::encode(&raster(&photograph(0)), Quality::Drawing).unwrap();
    stage.show_picture(jpeg.clone().into());
    let mut page = Page::open(&stage.site);
    assert!(page.next_image().bytes == jpeg.bytes());
    assert!(mjpeg(&stage.site).take(2).all(|file| file == jpeg.bytes()));
    assert_eq!(stage.site.encoded("jpeg"), 0.0);

    let decoded = decode_jpeg(jpeg.bytes());
    let still = decode_png(&stage.site.get("still.png?zoom=1").bytes());
    assert!(closeness(&still, decoded.pixels.as_flattened()) > 48.0);
    drop(stage);
    assert!(page.all(|record| !matches!(record, Record::Image(_))));
}

#[test]
fn a_clip_has_the_photographs_that_only_a_page_watched() {
    let mut stage = Stage { zoom: 1, ..Stage::frozen() };
    let mut page = Page::open(&stage.site);
    for step in 0..3 {
        stage.show_picture(raster(&photograph(step)).into());
        while page.next_image().format != "jpeg" {}
    }
    eventually("the clip ends with the last", || {
        let last = stage.site.get("clip.gif").pictures().last().unwrap();
        closeness(&last, &photograph(2)) > 28.0
    });
}

#[test]
fn mjpeg_shows_drawn_frames_zoomed_and_ends_in_good_order() {
    let mut stage = Stage { zoom: 8, ..Stage::new() };
    stage.show(&flat(50));
    let mut pictures = mjpeg(&stage.site).map(|file| decode_jpeg(&file));
    let first = pictures.next().unwrap();
    assert!(first.width == 32 && closeness(&first, &[50; 3 * 32 * 32]) > 45.0);
    stage.show(&flat(200));
    drop(stage);
    assert!(pictures.last().unwrap().at(9, 9)[0].abs_diff(200) < 2);
}

#[test]
fn stills_are_exact_in_all_colours_and_with_a_zoom_they_show_no_notice() {
    let mut stage = Stage::new();
    let picture = raster(&photograph(0));
    stage.show_picture(picture.clone().into());
    let still = stage.site.still();
    assert!(still.width == 640 && still.shows(320, picture.pixels()));

    let scale = gifcast_codec::Scale::new(SIZE, Some(2)).unwrap();
    stage.screen.show(Moment { is_notice: true, ..Moment::new(flat(9).into(), scale) });
    assert_eq!(stage.site.still().at(320, 240), [9; 3]);
    assert!(decode_png(&stage.site.get("still.png?zoom=1").bytes()).pixels == picture.pixels());
    for wrong in ["0", "3", "much"] {
        let reply = stage.site.get(&format!("still.png?zoom={wrong}"));
        assert_eq!((reply.code(), reply.text().contains("which is 2")), (400, true));
    }
}

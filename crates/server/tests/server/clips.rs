use std::time::Duration;

use gifcast_codec::{Frame, Raster, Scale};
use gifcast_kit::Rng;
use gifcast_testing::{Picture, decode, eventually};

use crate::{IMG, Stage, bar, grays, number_of, shows};

/// A stage on which the bar has grown by one pixel a tick, from 0 to `last`.
fn after_ticks(last: usize) -> Stage {
    let mut stage = Stage::frozen();
    stage.show(&bar(0));
    let mut viewer = stage.site.get_with("live.gif", IMG).pictures();
    viewer.next().unwrap();
    for count in 1..=last {
        stage.show(&bar(count));
        viewer.next().unwrap();
    }
    stage
}

fn assert_bars(clip: &[Picture], counts: std::ops::RangeInclusive<usize>) {
    assert_eq!(clip.len(), counts.clone().count());
    assert!(
        clip.iter().zip(counts).all(|(picture, n)| picture.delay == 10 && shows(picture, &bar(n)))
    );
}

#[test]
fn a_clip_is_exactly_the_last_seconds_or_all_there_is() {
    let stage = after_ticks(70);
    let clip =
        |query: &str| stage.site.get(&format!("clip.gif{query}")).pictures().collect::<Vec<_>>();
    assert_bars(&clip("?seconds=0.1"), 70..=70);
    assert_bars(&clip("?seconds=1"), 61..=70);
    assert_bars(&clip("?seconds=3.7"), 34..=70);
    assert_bars(&clip("?seconds=60"), 0..=70);
    assert_bars(&clip(""), 0..=70);
}

#[test]
fn a_clip_of_a_picture_at_rest_shows_how_it_last_moved() {
    let mut stage = after_ticks(30);
    let mut viewer = stage.site.get_with("live.gif", IMG).pictures();
    viewer.next().unwrap();
    // Two minutes pass, which is longer than the history.
    for _ in 0..12 {
        stage.show(&bar(30));
        viewer.next().unwrap();
        stage.tick += 100;
    }
    let clip: Vec<_> = stage.site.get("clip.gif?seconds=60").pictures().collect();
    assert_bars(&clip[..=30], 0..=30);
    assert!(clip[30..].iter().all(|picture| shows(picture, &bar(30))));

    // A README's reader is shown the present.
    let mut embedded = stage.site.get_with("live.gif", &[("user-agent", "go-camo")]).pictures();
    assert!(embedded.all(|picture| shows(&picture, &bar(30))));

    stage.show(&bar(31));
    viewer.next().unwrap();
    assert!(shows(&stage.site.get("clip.gif").pictures().last().unwrap(), &bar(31)));
}

/// Shows the bar at each of these lengths, slowly enough for each to be kept.
fn show_bars(stage: &mut Stage, counts: std::ops::Range<usize>, is_true_color: bool) {
    for count in counts {
        let raster = Raster::new(16, 16, bar(count).colors().flatten().collect()).unwrap();
        stage.show_picture(if is_true_color { raster.into() } else { bar(count).into() });
        std::thread::sleep(Duration::from_millis(100));
    }
}

/// The length of the bar in each picture of the clip. Each must be whole, and longer than the last.
fn bars_in_clip(stage: &Stage, query: &str) -> Vec<usize> {
    let length = |picture: Picture| (0..256).find(|&count| shows(&picture, &bar(count))).unwrap();
    let lengths: Vec<_> =
        stage.site.get(&format!("clip.gif{query}")).pictures().map(length).collect();
    assert!(lengths.is_sorted_by(|a, b| a < b), "{lengths:?}");
    lengths
}

#[test]
fn nothing_is_encoded_while_nobody_watches_and_a_clip_has_it_all_the_same() {
    for is_true_color in [false, true] {
        let mut stage = Stage::frozen();
        show_bars(&mut stage, 0..20, is_true_color);
        let encoded = ["delta", "keyframe", "still", "clip"].map(|kind| stage.site.encoded(kind));
        assert_eq!(encoded, [0.0; 4]);

        eventually("the clip ends with the last", || bars_in_clip(&stage, "").ends_with(&[19]));
        // On a busy machine, two frames may come as one.
        assert!(bars_in_clip(&stage, "").len() >= 15);
        let last_second = bars_in_clip(&stage, "?seconds=1");
        assert!(last_second[0] <= 10 && last_second[1] >= 11, "{last_second:?}");
    }
}

#[test]
fn a_clip_runs_through_the_times_with_and_without_a_viewer() {
    for is_true_color in [false, true] {
        let mut stage = Stage::frozen();
        for first in [0, 10] {
            show_bars(&mut stage, first..first + 5, is_true_color);
            let mut viewer = stage.site.get_with("live.gif", IMG).pictures();
            assert!(viewer.by_ref().take(2).any(|picture| shows(&picture, &bar(first + 4))));
            show_bars(&mut stage, first + 5..first + 10, is_true_color);
            assert!(viewer.by_ref().take(6).any(|picture| shows(&picture, &bar(first + 9))));
            drop(viewer);
            eventually("the viewer is gone", || stage.site.metric("viewers") == 0.0);
        }
        show_bars(&mut stage, 20..25, is_true_color);
        eventually("the clip ends with the last", || bars_in_clip(&stage, "").ends_with(&[24]));
        assert!(bars_in_clip(&stage, "").len() >= 20);
    }
}

#[test]
fn proxies_that_wait_for_the_end_get_the_clip() {
    let stage = after_ticks(3);
    for agent in [
        "github-camo (876de43e)",
        "go-camo",
        "Camo Asset Proxy 2.3.0",
        "Mozilla/5.0 Firefox/11.0 (via ggpht.com GoogleImageProxy)",
    ] {
        let reply =
            stage.site.get_with("live.gif", &[("user-agent", agent), ("accept", "image/*")]);
        assert!(reply.header("cache-control").contains("no-cache"));
        assert_bars(&reply.pictures().collect::<Vec<_>>(), 0..=3);
    }
}

/// Shows `count` frames of noise. Returns them, and the pictures that GitHub's proxy gets.
fn noise_for_proxy(side: usize, count: usize) -> (Vec<Frame>, Vec<Picture>) {
    let mut rng = Rng::new(1);
    let noise = |_| grays(side, (0..side * side).map(|_| rng.below(255) as u8).collect());
    let frames: Vec<_> = (0..count).map(noise).collect();

    let mut stage = Stage::frozen();
    stage.zoom = 1;
    let viewer = stage.site.get_with("live.gif", IMG);
    stage.show(&frames[0]);
    let mut viewer = viewer.pictures();
    viewer.next().unwrap();
    for frame in &frames[1..] {
        stage.show(frame);
        viewer.next().unwrap();
    }
    let [live, clip] = ["live.gif", "clip.gif"]
        .map(|path| stage.site.get_with(path, &[("user-agent", "github-camo")]).bytes());
    assert!(live == clip && live.len() <= 4 << 20, "{} and {} bytes", live.len(), clip.len());
    (frames, decode(live.as_slice()).collect())
}

#[test]
fn a_proxys_limit_counts_the_first_frame_too() {
    // Each takes about 1.7 MB.
    let (frames, clip) = noise_for_proxy(1100, 4);
    assert_eq!(clip.len(), 2);
    for (picture, frame) in clip.iter().zip(&frames[2..]) {
        assert!(picture.delay == 10 && shows(picture, frame));
    }
}

#[test]
fn a_frame_above_a_proxys_limit_is_scaled_down() {
    let (frames, clip) = noise_for_proxy(2001, 1);
    let original: Vec<_> = frames[0].colors().collect();
    assert_eq!((clip.len(), clip[0].width, clip[0].height), (1, 1001, 1001));
    for (x, y) in [(0, 0), (1, 0), (3, 500), (1000, 1000)] {
        assert_eq!(clip[0].at(x, y), original[2 * y * 2001 + 2 * x]);
    }
}

#[test]
fn an_impossible_length_is_refused_with_the_limit() {
    let stage = after_ticks(0);
    for seconds in ["0", "-1", "61", "1e99", "NaN", "soon", ""] {
        let reply = stage.site.get(&format!("clip.gif?seconds={seconds}"));
        assert_eq!(reply.code(), 400, "{seconds}");
        assert!(reply.text().contains("at most 60"));
    }
}

/// Noise that takes far more bytes in a GIF than in the history, because it is zoomed so much.
fn zoomed_noise(stage: &mut Stage, rng: &mut Rng, side: usize) -> Frame {
    let frame = grays(side, (0..side * side).map(|_| rng.below(255) as u8).collect());
    // Like a notice, a frame of another size keeps the scale.
    stage.show_at_scale(frame.clone().into(), Scale::new((8, 8), Some(40)).unwrap());
    std::thread::sleep(Duration::from_millis(50));
    frame
}

#[test]
fn a_clip_of_unwatched_frames_is_no_larger_than_the_history_and_starts_with_an_exact_frame() {
    const HISTORY_BYTES: usize = 60_000;
    let (mut stage, mut rng) = (Stage::in_gallery(HISTORY_BYTES), Rng::new(1));
    stage.start += Duration::from_secs(60);
    let sides = [20].into_iter().chain([8; 30]);
    let frames: Vec<_> = sides.map(|side| zoomed_noise(&mut stage, &mut rng, side)).collect();

    eventually("the clip ends with the last frame", || {
        let gif = stage.site.get("clip.gif").bytes();
        assert!(gif.len() <= HISTORY_BYTES, "{} bytes", gif.len());
        let numbers: Vec<_> =
            decode(gif.as_slice()).map(|seen| number_of(&seen, &frames)).collect();
        assert!(numbers.len() >= 2 && numbers.is_sorted(), "{numbers:?}");
        numbers.ends_with(&[30])
    });
}

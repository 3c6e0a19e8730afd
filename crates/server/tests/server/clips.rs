use std::time::Duration;

use gifcast_testing::Picture;

use crate::{IMG, Stage, bar, shows};

/// A stage on which the bar has grown by one pixel a tick, from 0 to `last`.
fn after_ticks(last: usize) -> Stage {
    let mut stage = Stage::new();
    // Stamped ahead of the clock, the history ends with the last frame however slow the test is.
    stage.start += Duration::from_secs(60);
    stage.show(&bar(0));
    let mut viewer = stage.site.get_with("live.gif", IMG).pictures();
    viewer.next();
    for count in 1..=last {
        stage.show(&bar(count));
        viewer.next();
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
fn proxies_that_wait_for_the_end_get_the_clip() {
    let stage = after_ticks(3);
    for agent in
        ["github-camo (876de43e)", "Mozilla/5.0 Firefox/11.0 (via ggpht.com GoogleImageProxy)"]
    {
        let reply =
            stage.site.get_with("live.gif", &[("user-agent", agent), ("accept", "image/*")]);
        assert_bars(&reply.pictures().collect::<Vec<_>>(), 0..=3);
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

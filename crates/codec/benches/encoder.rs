//! The encoder beside its peer: the `gif` crate behind a bounding-box diff with transparency.
//!
//! Both encode the same frames in turn. Each frame is copied just before it is timed, so it is in
//! the cache as if a game had drawn it. The peer gets its frames already zoomed, for free.
//!
//! `cargo bench --bench encoder -- life` runs one workload.

use std::borrow::Cow;
use std::time::{Duration, Instant};

use gifcast_codec::{Frame, Layout, Palette, TRAILER};
use gifcast_testing::workloads::{self, Workload};

/// Each frame counts with its quickest round: whatever else the machine does can only add time.
const ROUNDS: usize = 9;

fn main() {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|arg| arg != "--bench").collect();
    println!("| Workload | µs a frame | Peer's | Speed | Bytes a frame | Peer's | Size |");
    println!("|---|--:|--:|--:|--:|--:|--:|");
    for workload in &workloads::ALL {
        if wanted.is_empty() || wanted.iter().any(|name| name == workload.name) {
            compare(workload);
        }
    }
}

fn compare(workload: &Workload) {
    let frames: Vec<Vec<u8>> = workload.frames().collect();
    let mut our_times = vec![Duration::MAX; frames.len()];
    let mut peer_times = our_times.clone();
    let (mut our_gif, mut peer_gif) = (Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        ours(workload, &frames, &mut our_gif, &mut our_times);
        peer(workload, &frames, &mut peer_gif, &mut peer_times);
    }
    verify(workload, &frames, &our_gif);
    verify(workload, &frames, &peer_gif);

    let count = frames.len() as f64;
    let [time, peer_time] = [our_times, peer_times]
        .map(|times| times.iter().sum::<Duration>().as_secs_f64() * 1e6 / count);
    let [size, peer_size] = [our_gif, peer_gif].map(|gif| gif.len() as f64 / count);
    println!(
        "| {} | {time:.1} | {peer_time:.1} | {:.1}× | {size:.0} | {peer_size:.0} | {:.1}% |",
        workload.name,
        peer_time / time,
        100.0 * size / peer_size,
    );
}

fn ours(workload: &Workload, frames: &[Vec<u8>], gif: &mut Vec<u8>, times: &mut [Duration]) {
    let palette = Palette::new(workloads::palette()).unwrap();
    let frame = |pixels: &Vec<u8>| {
        Frame::new(workload.width, workload.height, palette.clone(), pixels.clone()).unwrap()
    };
    let layout = Layout::new(&frame(&frames[0]), Some(workload.zoom)).unwrap();
    gif.clear();
    gif.extend(layout.header());
    let mut previous = None;
    for (frame, time) in frames.iter().map(frame).zip(times) {
        let start = Instant::now();
        match &previous {
            Some(previous) => layout.delta(previous, &frame).write(10, gif),
            None => layout.keyframe(&frame).write(10, gif),
        }
        *time = start.elapsed().min(*time);
        previous = Some(frame);
    }
    gif.push(TRAILER);
}

fn peer(workload: &Workload, frames: &[Vec<u8>], gif: &mut Vec<u8>, times: &mut [Duration]) {
    let (width, height) = (workload.width * workload.zoom, workload.height * workload.zoom);
    let mut palette = workloads::palette();
    palette.push([0; 3]);
    gif.clear();
    let mut encoder =
        gif::Encoder::new(gif, width as u16, height as u16, palette.as_flattened()).unwrap();
    let mut previous = None::<Vec<u8>>;
    for (pixels, time) in frames.iter().map(|pixels| zoomed(workload, pixels)).zip(times) {
        let start = Instant::now();
        let image = match &previous {
            Some(previous) => peer_delta(previous, &pixels, width),
            None => gif::Frame {
                width: width as u16,
                height: height as u16,
                buffer: Cow::Borrowed(&pixels),
                ..gif::Frame::default()
            },
        };
        encoder.write_frame(&image).unwrap();
        *time = start.elapsed().min(*time);
        previous = Some(pixels);
    }
    encoder.into_inner().unwrap();
}

fn peer_delta(old: &[u8], new: &[u8], width: usize) -> gif::Frame<'static> {
    const TRANSPARENT: u8 = 64;
    let rows = || old.chunks_exact(width).zip(new.chunks_exact(width));
    let top = rows().position(|(old, new)| old != new).unwrap_or(0);
    let bottom = rows().rposition(|(old, new)| old != new).unwrap_or(0) + 1;
    let (mut left, mut right) = (width - 1, 0);
    for (old, new) in rows().take(bottom).skip(top).filter(|(old, new)| old != new) {
        let differ = |(old, new): (&u8, &u8)| old != new;
        left = old[..left].iter().zip(new).position(differ).unwrap_or(left);
        right += old[right..].iter().zip(&new[right..]).rposition(differ).map_or(0, |at| at + 1);
    }
    let right = right.max(left + 1);
    let mut buffer = Vec::with_capacity((right - left) * (bottom - top));
    for (old, new) in rows().take(bottom).skip(top) {
        let pairs = old[left..right].iter().zip(&new[left..right]);
        buffer.extend(pairs.map(|(old, &new)| if *old == new { TRANSPARENT } else { new }));
    }
    gif::Frame {
        left: left as u16,
        top: top as u16,
        width: (right - left) as u16,
        height: (bottom - top) as u16,
        transparent: Some(TRANSPARENT),
        buffer: buffer.into(),
        ..gif::Frame::default()
    }
}

fn zoomed(workload: &Workload, pixels: &[u8]) -> Vec<u8> {
    let mut zoomed = Vec::with_capacity(pixels.len() * workload.zoom.pow(2));
    for row in pixels.chunks(workload.width) {
        let row: Vec<u8> =
            row.iter().flat_map(|&p| std::iter::repeat_n(p, workload.zoom)).collect();
        (0..workload.zoom).for_each(|_| zoomed.extend(&row));
    }
    zoomed
}

/// A quick encoder that is wrong would be worthless: every frame must decode exactly.
fn verify(workload: &Workload, frames: &[Vec<u8>], gif: &[u8]) {
    let palette = workloads::palette();
    let decoded = gifcast_testing::decode(gif);
    let mut count = 0;
    for (shown, pixels) in decoded.zip(frames) {
        let expected =
            zoomed(workload, pixels).into_iter().map(|index| palette[usize::from(index)]);
        assert!(shown.pixels.into_iter().eq(expected), "{} frame {count}", workload.name);
        count += 1;
    }
    assert_eq!(count, frames.len());
}

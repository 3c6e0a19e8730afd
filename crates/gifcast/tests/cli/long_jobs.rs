//! `gifcast show` outlasts whatever a long job writes, and tells its viewers the truth.

use std::io::Write;
use std::process::ChildStdin;

use gifcast_codec::{Jpeg, Quality, Raster};
use gifcast_testing::{Process, Site, eventually};

use crate::{Folder, assert_fails, corners, succeeded};

struct Job {
    show: Process,
    site: Site,
    input: ChildStdin,
}

impl Job {
    fn start(folder: &Folder, options: &str) -> Job {
        let mut show = folder.start(&format!("show --port 0 {options}"));
        Job { site: show.site(), input: show.input(), show }
    }

    fn write(&mut self, bytes: impl AsRef<[u8]>) {
        self.input.write_all(bytes.as_ref()).unwrap();
    }

    /// Writes a frame of one grey pixel, and waits until it shows.
    fn show_dot(&mut self, level: u8) {
        self.write(format!("P2 1 1 255 {level}\n"));
        self.wait_for_corner(level);
    }

    fn wait_for_corner(&self, level: u8) {
        eventually("the frame shows", || {
            self.site.is_healthy() && self.site.still().pixels[0] == [level; 3]
        });
    }

    /// Closes the input, and gives back what is left.
    fn end(self) -> (Process, Site) {
        (self.show, self.site)
    }
}

#[track_caller]
fn wait_for_status(site: &Site, phase: &str, words: &str) {
    eventually(&format!("the status is {phase}, with {words:?}"), || {
        let status = site.status();
        status["phase"] == phase && status["message"].as_str().unwrap().contains(words)
    });
}

#[test]
fn text_goes_to_standard_error_and_each_fault_is_told_once() {
    let folder = Folder::new();
    let mut job = Job::start(&folder, "");
    job.write("Hello from a library\nP2 2 1 4095 0 4096\n");
    wait_for_status(&job.site, "waiting", "can't be read");
    for level in 1..4 {
        job.show_dot(level);
        assert_eq!(job.site.status()["message"], "");
        job.write(format!("epoch {level}\nP2 2 1 4095 0 4096\n"));
        job.write(b"P5 1 1 4095\n\xff\x0f");
        wait_for_status(&job.site, "live", "last good one");
        job.wait_for_corner(level);
    }
    job.write([&b"P5 1 1 255\n"[..], &0.5_f64.to_le_bytes(), b"\n"].concat());
    wait_for_status(&job.site, "live", "may be wrong");
    job.show_dot(9);

    let (show, site) = job.end();
    show.wait_for("The input has ended");
    wait_for_status(&site, "ended", "has ended");
    let output = show.output();
    for once in ["Hello from a library\n", "epoch 3\n", "the value 4096", "byte order"] {
        assert_eq!(output.matches(once).count(), 1, "{once} in {output}");
    }
    assert!(site.is_healthy());
}

#[test]
fn the_size_is_followed_and_the_recording_keeps_its_own() {
    let folder = Folder::new();
    let mut job = Job::start(&folder, "--fps 50 --zoom 2 --record a.gif");
    job.write("P2 2 2 255 1 1 1 1\nP2 4 1 255 20 20 30 30\n");
    job.wait_for_corner(20);
    assert_eq!((job.site.still().width, job.site.still().height), (8, 2));
    job.write([&b"P5 4100 4100 255\n"[..], &vec![40; 4100 * 4100]].concat().repeat(2));
    eventually("both have come", || job.site.status()["tick"] == 3);
    assert_eq!(job.site.status()["width"], 2050);

    let (show, _) = job.end();
    show.wait_for("The input has ended");
    assert_eq!(show.output().matches("scaled down to 2050×2050").count(), 1);
    let pictures = folder.pictures("a.gif");
    assert!(pictures.iter().all(|picture| (picture.width, picture.height) == (4, 4)));
    assert!(pictures[0].shows(1, &[[1; 3]]) && pictures[2].shows(1, &[[40; 3]]));
    assert_eq!([pictures[1].at(0, 1), pictures[1].at(3, 1)], [[20; 3], [30; 3]]);
}

#[test]
fn an_input_that_breaks_off_or_has_no_frame_has_failed() {
    let folder = Folder::new();
    for (input, words, is_healthy) in [
        (&b"P2 2 2 1 0 0 0 0\nP5 2 2 255\n\x01"[..], "middle of a frame", true),
        (b"Traceback\n", "without a frame", false),
    ] {
        let mut job = Job::start(&folder, "");
        job.write(input);
        let (_show, site) = job.end();
        wait_for_status(&site, "failed", words);
        assert_eq!(site.is_healthy(), is_healthy);
    }
}

#[test]
fn it_can_end_with_its_input() {
    let folder = Folder::new();
    for (input, code) in [("P1 1 1 0\n", 0), ("P1 1 1 0\nP1 2 2 0", 1), ("", 1)] {
        let mut job = Job::start(&folder, "--exit-on-end");
        job.write(input);
        assert_eq!(job.end().0.wait().code(), Some(code), "{input}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn endless_garbage_takes_no_memory() {
    let folder = Folder::new();
    let mut job = Job::start(&folder, "");
    job.show_dot(1);
    let before = job.show.usage().peak_memory();
    let mut rng = gifcast_kit::Rng::new(1);
    let noise: Vec<u8> = (0..1 << 20).map(|_| rng.below(256) as u8).collect();
    for megabyte in [noise, vec![0; 1 << 20], vec![b'P'; 1 << 20]] {
        (0..8).for_each(|_| job.write(&megabyte));
    }
    job.write("\n");
    job.show_dot(2);
    assert!(job.show.usage().peak_memory() < before + 6000);
    assert!(job.show.output().len() < 3000, "{}", job.show.output());
}

fn grey_jpeg(level: u8) -> Vec<u8> {
    let raster = Raster::new(64, 64, vec![level; 3 * 64 * 64]).unwrap();
    Jpeg::encode(&raster, Quality::Drawing).unwrap().bytes().to_vec()
}

#[test]
fn jpeg_frames_mix_with_others_and_a_cut_one_is_skipped() {
    let folder = Folder::new();
    let mut job = Job::start(&folder, "");
    job.write(grey_jpeg(10));
    job.wait_for_corner(10);
    job.show_dot(20);
    let cut = grey_jpeg(30);
    job.write([&cut[..cut.len() - 9], &grey_jpeg(40)].concat());
    job.wait_for_corner(40);
    job.show.wait_for("frame 3: it is cut short");
    assert_eq!(job.site.status()["tick"], 2);
}

#[test]
fn a_headless_run_takes_a_greeting_but_no_damaged_jpeg() {
    let folder = Folder::new();
    let whole = grey_jpeg(10);
    folder.write("in", [b"Hello\n", &whole[..]].concat());
    let output = folder.run("show in --headless --record a.gif");
    assert_eq!(output.stderr, b"Hello\n");
    succeeded(output);
    assert_eq!(corners(&folder.pictures("a.gif")), [[10; 3]]);

    folder.write("in", [&whole, &whole[..whole.len() - 40], b"\xff\xd9"].concat());
    assert_fails(&folder.run("show in --headless"), 1, &["frame 2", "JPEG is broken"]);
    if cfg!(unix) {
        let output = folder.run("run --headless --ticks 1 -- cat in");
        assert_fails(&output, 1, &["frame 2", "JPEG is broken"]);
    }
}

#[test]
fn a_log_goes_on_whole_behind_a_bad_frame() {
    let folder = Folder::new();
    let mut job = Job::start(&folder, "");
    let log = "2027-01-01 12:00 epoch 2\nloss 3\n7 ok\nmore\n";
    job.write(format!("P2 1 1 3\n9\n{log}"));
    let (show, _) = job.end();
    show.wait_for("The input has ended");
    assert!(show.output().contains(log), "{}", show.output());
}

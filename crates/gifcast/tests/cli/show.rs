//! `gifcast show`

use std::io::Write;

use gifcast_testing::psnr;

use crate::{Folder, assert_fails, corners, succeeded};

/// One grey pixel.
fn dot(level: u8) -> String {
    format!("P2 1 1 255 {level}\n")
}

fn dots(levels: std::ops::Range<u8>) -> String {
    levels.map(dot).collect()
}

#[test]
fn frames_from_a_pipe_show_as_they_come_and_the_last_stays_up() {
    let folder = Folder::new();
    let mut show = folder.start("show --port 0 --zoom 2 --record a.gif");
    let (mut input, site) = (show.input(), show.site());
    let _viewer = site.get("live.gif");
    input.write_all(dot(1).as_bytes()).unwrap();
    assert_eq!(site.still().pixels, [[1; 3]; 4]);

    std::thread::sleep(std::time::Duration::from_millis(300));
    // A viewer who reads nothing holds up neither these nor the last.
    input.write_all((dots(2..200).repeat(300) + &dot(222)).as_bytes()).unwrap();
    drop(input);
    show.wait_for("The input has ended");
    assert_eq!(site.status()["tick"], 198 * 300 + 1);
    assert!(site.get("live.gif").pictures().take(3).any(|picture| picture.pixels[0] == [222; 3]));
    assert_eq!(site.still().pixels[0], [222; 3]);

    let recording = folder.pictures("a.gif");
    assert!(recording[0].delay >= 30 && recording.len() < 10_000);
    assert_eq!(corners(&recording).last(), Some(&[222; 3]));
}

#[test]
fn a_recording_is_complete_while_the_pipe_is_silent() {
    let folder = Folder::new();
    let mut show = folder.start("show --port 0 --fps 50 --zoom 1 --record a.gif");
    let mut input = show.input();
    input.write_all(dots(0..4).as_bytes()).unwrap();
    gifcast_testing::eventually("all four frames are in the file", || {
        let file = std::fs::read(folder.path("a.gif")).unwrap_or_default();
        file.ends_with(b";")
            && file.windows(3).filter(|bytes| bytes == b"\x21\xf9\x04").count() == 4
    });
    assert_eq!(corners(&folder.pictures("a.gif")), [[0; 3], [1; 3], [2; 3], [3; 3]]);
}

#[test]
fn a_file_or_fps_gives_every_frame_a_tick() {
    let folder = Folder::new();
    folder.write("in.pgm", dots(0..9));
    let expected: Vec<_> = (0..6).map(|level| [level; 3]).collect();

    succeeded(folder.run("show in.pgm --port 0 --ticks 5 --record file.gif"));
    let mut piped = folder.start("show --port 0 --ticks 5 --fps 50 --record pipe.gif");
    let mut input = piped.input();
    input.write_all(dots(0..6).as_bytes()).unwrap();
    assert!(piped.wait().success());

    for (name, delay) in [("file.gif", 10), ("pipe.gif", 2)] {
        assert_eq!(corners(&folder.pictures(name)), expected);
        assert!(folder.pictures(name).iter().all(|picture| picture.delay == delay));
    }
}

#[test]
fn raw_frames_with_ever_new_colors_are_recorded_exactly() {
    let folder = Folder::new();
    let color = |frame: u32, at: u32| [frame as u8, (at % 255) as u8, (frame * 7) as u8];
    let frames: Vec<Vec<_>> =
        (0..20).map(|frame| (0..600).map(|at| color(frame, at)).collect()).collect();
    folder.write("in.rgb", frames.concat().as_flattened());
    let status = folder.status_of("show in.rgb --raw 30x20 --headless --zoom 3 --record a.gif");
    assert_eq!(["tick", "width", "height"].map(|name| &status[name]), [19, 30, 20]);
    let pictures = folder.pictures("a.gif");
    assert_eq!(
        pictures.iter().zip(&frames).filter(|(picture, frame)| picture.shows(30, frame)).count(),
        20
    );
}

#[test]
fn good_frames_before_a_bad_one_stay_in_the_recording() {
    let folder = Folder::new();
    for (bad, cause) in [
        (&b"P5 1 1 255\n"[..], "truncated"),
        (b"P5 2 2 255\nabcd", "from 1×1 to 2×2"),
        (b"\xff\xd8\xff\xe0", "-c:v ppm"),
        (b"P6 60000 60000 255\n", "4096"),
    ] {
        folder.write("in", [dots(0..2).as_bytes(), bad].concat());
        assert_fails(&folder.run("show in --headless --record a.gif"), 1, &["frame 3", cause]);
        assert_eq!(corners(&folder.pictures("a.gif")), [[0; 3], [1; 3]]);
    }
}

#[test]
fn without_a_good_frame_no_file_is_touched() {
    let folder = Folder::new();
    folder.write("old.gif", "precious");
    folder.write("empty", "");
    for (arguments, code, cause) in [
        ("empty", 1, "without a frame"),
        ("missing", 1, "can't read missing"),
        (".", 2, "is a folder"),
        ("./old.gif", 2, "--record names the input"),
        ("empty --raw 5000x1", 2, "1 to 4096"),
        ("empty --keys empty", 2, "gifcast run"),
    ] {
        assert_fails(
            &folder.run(&format!("show --headless --record old.gif {arguments}")),
            code,
            &[cause],
        );
        assert_eq!(folder.read("old.gif"), b"precious");
    }
}

#[cfg(unix)]
#[test]
fn the_server_is_up_before_a_named_pipe_has_a_writer() {
    use gifcast_testing::{Process, eventually};

    let folder = Folder::new();
    let mut show =
        Process::spawn(&mut folder.shell("mkfifo pipe; exec gifcast show pipe --port 0"));
    assert_eq!(show.site().status()["width"], 0);
    let mut pipe = std::fs::File::create(folder.path("pipe")).unwrap();
    pipe.write_all(format!("{}P2 1", dot(7)).as_bytes()).unwrap();
    eventually("the frame shows", || show.site().status()["width"] == 1);
    assert!(show.end_with("INT").success());
}

#[test]
#[ignore = "needs ffmpeg"]
fn video_from_ffmpeg_keeps_its_colors() {
    let folder = Folder::new();
    for (source, least) in [("testsrc2", 40.0), ("mandelbrot", 35.0)] {
        let video =
            format!("ffmpeg -v error -f lavfi -i {source}=s=320x240 -frames:v 50 -pix_fmt rgb24");
        let original = succeeded(folder.shell(&format!("{video} -f rawvideo -")).output().unwrap());
        for codec in ["ppm", "png"] {
            let script = format!(
                "{video} -f image2pipe -c:v {codec} - | gifcast show --headless --zoom 1 --record a.gif"
            );
            succeeded(folder.shell(&script).output().unwrap());
            let quality = psnr(folder.pictures("a.gif").into_iter(), &original);
            assert!(quality >= least, "{source} as {codec}: {quality} dB");
        }
    }
    let script = "ffmpeg -v quiet -f lavfi -i testsrc2 -f image2pipe - | gifcast show --headless";
    assert_fails(&folder.shell(script).output().unwrap(), 1, &["frame 1", "-c:v ppm"]);
}

#[test]
#[ignore = "needs python3 with matplotlib"]
fn plots_from_matplotlib_just_work() {
    let folder = Folder::new();
    let plots = "import sys, matplotlib.pyplot as plt\n\
                 for color in ['#ff0000', '#0000ff']:\n \
                 plt.bar([1], [1], color=color); plt.savefig(sys.stdout.buffer, format='png')";
    folder.write("plots.py", plots);
    succeeded(
        folder.shell("python3 plots.py | gifcast show --headless --record a.gif").output().unwrap(),
    );
    let pictures = folder.pictures("a.gif");
    assert_eq!(corners(&pictures), [[255; 3]; 2]);
    assert_eq!([pictures[0].at(320, 240), pictures[1].at(320, 240)], [[255, 0, 0], [0, 0, 255]]);
}

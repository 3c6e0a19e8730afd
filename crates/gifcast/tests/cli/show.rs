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
    gifcast_testing::eventually("the frame shows", || site.is_healthy());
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
    assert_eq!(pictures.len(), frames.len());
    assert!(pictures.iter().zip(&frames).all(|(picture, frame)| picture.shows(30, frame)));
}

#[test]
fn good_frames_before_a_bad_one_stay_in_the_recording() {
    let folder = Folder::new();
    for (bad, cause) in [
        (&b"P5 1 1 255\n"[..], "truncated"),
        (b"P5 2 2 255\nabcd", "from 1×1 to 2×2"),
        (b"\xff\xd8\xff\xe0", "before the JPEG does"),
        (b"P2 1 1 4095 4096\nP2 1 1 1 1\n", "above the header's maximum"),
        (b"P5 1 1 255\nP5 1 1 255\na", "cut short"),
        (b"P6 60000 60000 255\n", "4096"),
    ] {
        folder.write("in", [dots(0..2).as_bytes(), bad].concat());
        assert_fails(&folder.run("show in --headless --record a.gif"), 1, &["frame 3", cause]);
        assert_eq!(corners(&folder.pictures("a.gif")), [[0; 3], [1; 3]]);
    }
}

#[test]
fn text_mode_is_named_before_any_picture() {
    let folder = Folder::new();
    let pixels: Vec<u8> = (0..10).chain([13]).chain(10..48).collect();
    folder.write("in.ppm", [b"P6\r\n4 4\r\n255\r\n", &pixels[..]].concat().repeat(3));
    let output = folder.run("show in.ppm --headless --record a.gif");
    assert_fails(&output, 1, &["frame 1", "text mode"]);
    assert!(!folder.path("a.gif").exists());

    folder.write("in.ppm", b"P6\r\n1 1\r\n255\r\n\r\n ".repeat(2));
    folder.status_of("show in.ppm --headless --record a.gif");
    assert_eq!(corners(&folder.pictures("a.gif")), [[13, 10, 32]; 2]);
}

/// As PowerShell's `>` saves `text`.
fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn utf16_is_read_as_text_but_raw_bytes_stay_bytes() {
    let folder = Folder::new();
    let file = utf16("P3\r\n2 1\r\n255\r\n255 0 0\r\n0 0 255\r\n");
    let big_endian: Vec<u8> = file.chunks(2).flat_map(|pair| [pair[1], pair[0]]).collect();
    for file in [&file, &big_endian] {
        folder.write("in", file.repeat(2));
        folder.status_of("show in --headless --zoom 1 --record a.gif");
        let pictures = folder.pictures("a.gif").into_iter().map(|picture| picture.pixels);
        assert_eq!(pictures.collect::<Vec<_>>(), [[[255, 0, 0], [0, 0, 255]]; 2]);
    }
    folder.write("in", &file[..6]);
    folder.status_of("show in --raw 1x1 --headless --record a.gif");
    assert_eq!(corners(&folder.pictures("a.gif")), [[255, 254, b'P'], [0, b'3', 0]]);

    for spoiled in ["P6\r\n1 1\r\n255\r\n╠ab\r\n", "ëPNG\r\n\x1a\r\n"] {
        folder.write("in", utf16(spoiled));
        assert_fails(&folder.run("show in --headless"), 1, &["frame 1", "binary image", "UTF-16"]);
    }
}

#[cfg(unix)]
#[test]
fn utf16_works_in_lockstep() {
    let folder = Folder::new();
    folder.write("first", utf16(&dot(1)));
    folder.write("later", &utf16(&dot(2))[2..]);
    folder.write("game", "cat first; while read line; do cat later; done");
    folder.status_of("run --headless --ticks 2 --record a.gif -- sh game");
    assert_eq!(corners(&folder.pictures("a.gif")), [[1; 3], [2; 3], [2; 3]]);
}

#[test]
fn debug_text_behind_a_hash_leaves_one_harmless_line() {
    let folder = Folder::new();
    let warnings = |stream: String| {
        folder.write("in", stream);
        let output = folder.run("show in --headless");
        assert!(output.status.success());
        String::from_utf8(output.stderr).unwrap()
    };
    assert_eq!(warnings("P2\n# Created by GIMP\n1 1\n255\n7\n".repeat(2)), "");
    for frame in ["P2 1 1 255 7\n# x=3\x1b[2J\x07\n", "P2 1 1 255\n# x=3\x1b[2J\x07\n7\n"] {
        let text = warnings(frame.repeat(50));
        assert!(text.contains("# x=3") && !text.trim_end().contains(char::is_control), "{text}");
    }
}

/// An animated PNG of one grey pixel, with a frame for each level.
fn animated_dots(levels: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 1, 1);
    encoder.set_animated(levels.len() as u32, 0).unwrap();
    encoder.set_frame_delay(1, 4).unwrap();
    let mut writer = encoder.write_header().unwrap();
    levels.iter().for_each(|&level| writer.write_image_data(&[level]).unwrap());
    writer.finish().unwrap();
    file
}

#[test]
fn an_animated_png_plays_from_a_file_and_from_a_pipe() {
    let folder = Folder::new();
    folder.write("in.png", animated_dots(&[1, 2, 3]));
    folder.status_of("show in.png --headless --record file.gif");
    let mut show = folder.start("show --port 0 --record pipe.gif");
    show.input().write_all(&folder.read("in.png")).unwrap();
    show.wait_for("The input has ended");
    for name in ["file.gif", "pipe.gif"] {
        assert_eq!(corners(&folder.pictures(name)), [[1; 3], [2; 3], [3; 3]], "{name}");
    }
    if cfg!(unix) {
        let output = folder.run("run --headless --ticks 2 -- cat in.png");
        assert_fails(&output, 1, &["animated PNG with 3 frames"]);
    }
}

#[test]
#[ignore = "needs ffmpeg"]
fn ffmpegs_animated_pngs_are_composed_exactly() {
    let folder = Folder::new();
    let video = "ffmpeg -v error -f lavfi -i testsrc=s=64x48:r=5:d=2,format=gray";
    let original = format!("{video} -pix_fmt rgb24 -f rawvideo -");
    let original = succeeded(folder.shell(&original).output().unwrap());
    // In a pipe, ffmpeg leaves the number of frames open. The flag asks for interlacing.
    for options in ["gray", "rgb24", "rgba", "ya8", "gray16be", "rgb24 -flags +ildct"] {
        let script = format!(
            "{video} -pix_fmt {options} -f apng - | gifcast show --headless --zoom 1 --record a.gif"
        );
        succeeded(folder.shell(&script).output().unwrap());
        let shown = folder.pictures("a.gif").into_iter().flat_map(|picture| picture.pixels);
        assert!(shown.flatten().eq(original.iter().copied()), "{options}");
    }
}

#[test]
fn without_a_good_frame_no_file_is_touched() {
    let folder = Folder::new();
    folder.write("old.gif", "GIF89a, precious");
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
        assert_eq!(folder.read("old.gif"), b"GIF89a, precious");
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
}

#[test]
#[ignore = "needs ffmpeg"]
fn jpeg_from_ffmpeg_looks_as_ffmpeg_decodes_it() {
    let folder = Folder::new();
    for format in ["yuvj420p", "yuvj422p", "yuvj444p"] {
        let script = format!(
            "ffmpeg -v error -y -f lavfi -i mandelbrot=s=322x241 -frames:v 5 -pix_fmt {format} \
                 -f mjpeg video
             gifcast show video --headless --zoom 1 --record a.gif >status
             ffmpeg -v error -f mjpeg -i video -pix_fmt rgb24 -f rawvideo -"
        );
        let original = succeeded(folder.shell(&script).output().unwrap());
        let quality = psnr(folder.pictures("a.gif").into_iter(), &original);
        assert!(quality >= 30.0, "{format}: {quality} dB");
    }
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

//! `gifcast show --headless --record` beside ffmpeg, as whole processes that turn the same file of
//! PPM frames into a GIF of the same size; and what gifsicle can still save on the games'
//! recordings. It needs both tools, so it runs only by name: `cargo bench --bench show`, and with
//! `-- workloads`, `videos`, `camera` or `gifsicle` for one table.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use gifcast_testing::{decode, psnr, workloads};
use wait4::Wait4;

const GIFCAST: &str = env!("CARGO_BIN_EXE_gifcast");

/// The quickest round counts: whatever else the machine does can only add time.
const ROUNDS: usize = 5;

const VIDEO_FRAMES: usize = 50;
const VIDEO_HEADING: &str = "
| Video | dB | ffmpeg's | Frames a CPU second | ffmpeg's | KB | ffmpeg's |
|---|--:|--:|--:|--:|--:|--:|";

/// Each game's demo is recorded with these seeds, for this many ticks.
const SEEDS: [u32; 3] = [1, 2, 3];
const TICKS: u32 = 1000;

fn main() {
    let wanted: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let folder = tempfile::tempdir().unwrap();
    let tables = [
        ("workloads", drawn_workloads as fn(&Path)),
        ("videos", videos),
        ("camera", camera),
        ("gifsicle", recordings),
    ];
    for (name, table) in tables {
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            table(folder.path());
        }
    }
}

fn drawn_workloads(folder: &Path) {
    println!("\n| Workload | CPU ms | ffmpeg's | Share | Bytes a frame | ffmpeg's |");
    println!("|---|--:|--:|--:|--:|--:|");
    for workload in &workloads::ALL {
        fs::write(folder.join("in.ppm"), workload.ppm_stream()).unwrap();
        let [(time, gif), (peer_time, peer_gif)] = convert(folder, workload.zoom);
        let share = 100.0 * time / peer_time;
        let [size, peer_size] = [gif, peer_gif].map(|gif| gif.len() as f64 / workload.count as f64);
        println!(
            "| {} | {time:.0} | {peer_time:.0} | {share:.1}% | {size:.0} | {peer_size:.0} |",
            workload.name
        );
    }
}

fn videos(folder: &Path) {
    println!("{VIDEO_HEADING}");
    for size in ["320x240", "1280x720"] {
        for (source, filter) in
            [("testsrc2", "null"), ("mandelbrot", "null"), ("testsrc2", "noise=alls=40:allf=t")]
        {
            let input =
                format!("-f lavfi -i {source}=s={size} -vf {filter} -frames:v {VIDEO_FRAMES}");
            cpu_time(
                folder,
                "ffmpeg",
                &format!("-v error -y {input} -f image2pipe -c:v ppm in.ppm"),
            );
            let name = if filter == "null" { source } else { "testsrc2 with noise" };
            compare_video(folder, &format!("{name}, {size}"));
        }
    }
}

/// It needs Python with numpy, Pillow and matplotlib.
fn camera(folder: &Path) {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/page/camera.py");
    let frames = fs::File::create(folder.join("in.ppm")).unwrap();
    let mut python = Command::new("python3");
    python.arg(script).stdout(frames);
    assert!(python.status().expect("python3").success());
    println!("{VIDEO_HEADING}");
    compare_video(folder, "the camera, 1280x720");
}

fn compare_video(folder: &Path, name: &str) {
    cpu_time(folder, "ffmpeg", "-v error -y -f ppm_pipe -i in.ppm -f rawvideo in.rgb");
    let original = fs::read(folder.join("in.rgb")).unwrap();
    let [ours, peer] = convert(folder, 1).map(|(time, gif)| {
        let quality = psnr(decode(gif.as_slice()), &original);
        (quality, 1000.0 * VIDEO_FRAMES as f64 / time, gif.len() / 1000)
    });
    println!(
        "| {name} | {:.1} | {:.1} | {:.0} | {:.0} | {} | {} |",
        ours.0, peer.0, ours.1, peer.1, ours.2, peer.2
    );
}

fn recordings(folder: &Path) {
    println!("\n| Game | KB | After `gifsicle -O3` | Saved | The most in one recording |");
    println!("|---|--:|--:|--:|--:|");
    let saved = |[before, after]: [f64; 2]| 100.0 * (1.0 - after / before);
    for game in gifcast_games::ALL.iter().map(|entry| entry.name) {
        let sizes = SEEDS.map(|seed| {
            let options = format!("--demo --headless --seed {seed} --ticks {TICKS}");
            cpu_time(folder, GIFCAST, &format!("play {game} {options} --record out.gif"));
            cpu_time(folder, "gifsicle", "-O3 out.gif -o less.gif");
            ["out.gif", "less.gif"]
                .map(|name| fs::metadata(folder.join(name)).unwrap().len() as f64)
        });
        let total = [0, 1].map(|which| sizes.iter().map(|sizes| sizes[which] / 1000.0).sum());
        let most = sizes.map(saved).into_iter().fold(f64::MIN, f64::max);
        let [before, after] = total;
        println!("| {game} | {before:.0} | {after:.0} | {:.1}% | {most:.1}% |", saved(total));
    }
}

/// The CPU time and the GIF of gifcast, and of ffmpeg.
fn convert(folder: &Path, zoom: usize) -> [(f64, Vec<u8>); 2] {
    let ours = format!("show in.ppm --headless --zoom {zoom} --record out.gif");
    // Without dithering, ffmpeg is quicker and its files are far smaller.
    let filter = format!("scale=iw*{zoom}:ih*{zoom}:flags=neighbor:sws_dither=none");
    let peer = format!("-v error -y -framerate 10 -f ppm_pipe -i in.ppm -vf {filter} out.gif");
    [(GIFCAST, ours), ("ffmpeg", peer)].map(|(program, arguments)| {
        let times = (0..ROUNDS).map(|_| cpu_time(folder, program, &arguments));
        (times.fold(f64::MAX, f64::min), fs::read(folder.join("out.gif")).unwrap())
    })
}

/// User and system time of all threads, in milliseconds.
fn cpu_time(folder: &Path, program: &str, arguments: &str) -> f64 {
    let mut command = Command::new(program);
    command.args(arguments.split_whitespace()).current_dir(folder);
    let used =
        command.stdin(Stdio::null()).stdout(Stdio::null()).spawn().expect(program).wait4().unwrap();
    assert!(used.status.success(), "{program} {arguments}");
    (used.rusage.utime + used.rusage.stime).as_secs_f64() * 1000.0
}

//! `gifcast show --headless --record` beside ffmpeg, as whole processes that turn the same file of
//! PPM frames into a GIF of the same size. It needs ffmpeg, so it runs only by name:
//! `cargo bench --bench show`.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use gifcast_testing::{decode, psnr, workloads};
use wait4::Wait4;

const GIFCAST: &str = env!("CARGO_BIN_EXE_gifcast");

/// The quickest round counts: whatever else the machine does can only add time.
const ROUNDS: usize = 5;

const VIDEO_FRAMES: usize = 50;

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    println!("| Workload | CPU ms | ffmpeg's | Share | KB | ffmpeg's |\n|---|--:|--:|--:|--:|--:|");
    for workload in &workloads::ALL {
        fs::write(folder.join("in.ppm"), workload.ppm_stream()).unwrap();
        let [(time, gif), (peer_time, peer_gif)] = convert(folder, workload.zoom);
        let (share, size, peer_size) =
            (100.0 * time / peer_time, gif.len() / 1000, peer_gif.len() / 1000);
        println!(
            "| {} | {time:.0} | {peer_time:.0} | {share:.1}% | {size} | {peer_size} |",
            workload.name
        );
    }

    println!("\n| Video | dB | ffmpeg's | Frames a CPU second | ffmpeg's | KB | ffmpeg's |");
    println!("|---|--:|--:|--:|--:|--:|--:|");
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
            cpu_time(folder, "ffmpeg", "-v error -y -f ppm_pipe -i in.ppm -f rawvideo in.rgb");
            let original = fs::read(folder.join("in.rgb")).unwrap();
            let [ours, peer] = convert(folder, 1).map(|(time, gif)| {
                (
                    psnr(decode(gif.as_slice()), &original),
                    1000.0 * VIDEO_FRAMES as f64 / time,
                    gif.len() / 1000,
                )
            });
            let name = if filter == "null" { source } else { "testsrc2 with noise" };
            println!(
                "| {name}, {size} | {:.1} | {:.1} | {:.0} | {:.0} | {} | {} |",
                ours.0, peer.0, ours.1, peer.1, ours.2, peer.2
            );
        }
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

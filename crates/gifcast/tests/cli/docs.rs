//! The examples in the docs and in `--help` do what the text around them says.

use std::fs::{Permissions, read_dir, read_to_string};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};

use gifcast_testing::{Process, Site, eventually, free_port, nats_server};

use crate::other_tools::nginx_with;
use crate::wall::join_address;
use crate::{Folder, GIFCAST, succeeded};

/// Commands that build or install, which `.ci/install` and the tests of the Rust examples stand in
/// for, those that need another machine, and those that the Python package's own tests stand in for.
const NOT_RUN: [&str; 6] = ["MPLBACKEND=", "cargo ", "pip ", "maturin ", "target/debug/", "ssh "];

fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

fn page(path: &str) -> String {
    read_to_string(in_project(path)).unwrap()
}

/// The README and all under docs/, with their text.
fn pages() -> impl Iterator<Item = (PathBuf, String)> {
    let docs = read_dir(in_project("docs")).unwrap().map(|entry| entry.unwrap().path());
    let paths = docs.filter(|path| path.is_file()).chain([in_project("README.md")]);
    paths.map(|path| (path.clone(), read_to_string(path).unwrap()))
}

fn blocks(page: &str, language: &str) -> Vec<String> {
    let start = format!("```{language}\n");
    page.split(&start).skip(1).map(|rest| rest.split("```").next().unwrap().into()).collect()
}

/// The help of `command`, and of all commands under it.
fn helps(command: &str) -> Vec<(String, String)> {
    let help = String::from_utf8(succeeded(Folder::new().run(&format!("{command} -h")))).unwrap();
    let headings = ["Commands:", "Games:", "Watch a program:", "Learn:", "Teach:", "Operate:"];
    let is_list = |part: &&str| headings.iter().any(|heading| part.starts_with(heading));
    let lists = help.split("\n\n").filter(is_list);
    let names =
        lists.flat_map(str::lines).filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let below = names.filter(|&name| !name.is_empty() && name != "help");
    let below: Vec<_> = below.flat_map(|name| helps(&format!("{command} {name}"))).collect();
    [(command.to_owned(), help.clone())].into_iter().chain(below).collect()
}

/// A folder with the files that examples name.
fn desk() -> Folder {
    let folder = Folder::new();
    let game = blocks(&page("docs/protocol.md"), "python").remove(0);
    let waves = blocks(&page("docs/recipes.md"), "python").remove(0);
    for (name, program) in [("game.py", &game), ("game", &game), ("simulation", &waves)] {
        folder.write(name, format!("#!/usr/bin/env python3\n{program}"));
        std::fs::set_permissions(folder.path(name), Permissions::from_mode(0o755)).unwrap();
    }
    std::fs::create_dir_all(folder.path("class/student")).unwrap();
    for name in ["snake.py", "class/student/snake.py"] {
        folder.write(name, crate::checker::python());
    }
    folder.write("waves.py", &waves);
    folder.write("drawing.py", blocks(&page("docs/window.md"), "python").remove(0));
    folder.write("sheet.csv", "Identifier,Grade,Maximum grade\nParticipant 101,,10\n");
    add_to_download(&folder, "snake.py", crate::checker::python());
    add_to_download(&folder, "logic.txt", "a OR a & b\n= a -- absorption\n");
    folder.write("test.keys", "1 up");
    folder.write("game.keys", "1 up");
    folder.write("frames.ppm", "P3 1 1 3 3 0 0\nP3 1 1 3 0 3 0\n");
    succeeded(folder.run("maze -o plot.png"));
    folder.write("questions.txt", "1. a OR a & b\n");
    folder.write("homework.txt", "a OR a & b\n= a -- absorption\n");
    let video = "-v error -f lavfi -i testsrc=size=64x48:duration=1 video.mp4";
    succeeded(folder.command("ffmpeg", video).output().unwrap());
    folder
}

fn add_to_download(folder: &Folder, name: &str, content: impl AsRef<[u8]>) {
    folder.write(&format!("Ada_101_assignsubmission_file/{name}"), content);
    let zip = "-m zipfile -c download.zip Ada_101_assignsubmission_file";
    succeeded(folder.command("python3", zip).output().unwrap());
}

/// What the first steps to a teacher's own exercise leave for the later ones.
fn add_own_exercise(folder: &Folder) {
    succeeded(folder.run("exercise new paint"));
    succeeded(folder.run("exercise pack paint -o paint-students"));
    folder.write("class/student/paint.py", folder.read("paint/solution.py"));
    add_to_download(folder, "paint.py", folder.text("paint/solution.py"));
}

/// Runs each command of `script` until it has ended well, or serves a picture. Returns how many.
fn run_examples(script: &str, broker: &str) -> usize {
    let (folder, mut servers, mut count) = (desk(), Vec::new(), 0);
    let mut place = folder.path("");
    if script.contains(" paint") && !script.contains("exercise new") {
        add_own_exercise(&folder);
    }
    if script.contains("check paint-marking") {
        succeeded(folder.shell("cp -r paint paint-marking").output().unwrap());
    }
    for command in script.replace("\\\n", " ").lines().map(str::trim) {
        if NOT_RUN.iter().any(|words| command.contains(words))
            || command.starts_with('#')
            || command.is_empty()
        {
            continue;
        }
        if let Some(name) = command.strip_prefix("cd ") {
            place.push(name);
            continue;
        }
        // Nothing leaves loopback, and whatever is at the usual port is left alone.
        // The port is replaced first, because a real one such as 45002 holds the same digits.
        let port = free_port().to_string();
        let mut command = command
            .replace("5002", &port)
            .replace("0.0.0.0", "127.0.0.1")
            .replace("nats://broker", broker);
        let local = format!("127.0.0.1:{port}");
        if command.contains("--join") || command.contains("/screens/") {
            let wall = servers.push_mut(folder.start("wall --token T --port 0"));
            command = command.replace(&format!("192.168.1.5:{port}/k7m3xw"), &join_address(wall));
            command = command.replace(&local, wall.site().authority());
            command = command.replace("curl", "curl --fail");
            assert!(command.contains(wall.site().authority()), "{command}");
        } else if command.starts_with("curl") || command.starts_with("wget") {
            let is_for_lobby = command.contains("game=");
            let server = if is_for_lobby { "serve" } else { "play snake --token T --ticks 30" };
            let server = servers.push_mut(folder.start(&format!("{server} --port 0")));
            command = command.replace(&local, server.site().authority());
            command = command.replace("curl", "curl --fail");
        }

        // The shell passes the end on to its whole pipeline.
        let mut shell =
            folder.shell(&format!("trap 'trap - TERM; kill 0' TERM\n({command}\n) <&0 & wait $!"));
        shell.current_dir(&place).env("HOME", folder.path("")).env("no_proxy", "127.0.0.1");
        let mut process = Process::spawn(shell.process_group(0));
        eventually(&command, || process.has_ended() || process.output().contains("Listening on"));
        if process.has_ended() {
            // A skeleton is meant to fail its check.
            let is_skeleton = place != folder.path("") || command.contains("skeleton");
            let expected = i32::from(is_skeleton && command.contains(" check "));
            assert_eq!(process.wait().code(), Some(expected), "{command}\n{}", process.output());
        } else {
            eventually(&command, || process.site().is_healthy());
            servers.push(process);
        }
        count += 1;
    }
    count
}

#[test]
#[ignore = "needs python3 with numpy and tkinter, Xvfb, ffmpeg, curl, wget, nats-server, and Linux with Landlock"]
fn the_commands_in_the_docs_run() {
    let (_broker, url) = nats_server(None, &[]);
    let scripts = pages().flat_map(|(_, text)| blocks(&text, "sh"));
    assert!(scripts.map(|script| run_examples(&script, &url)).sum::<usize>() > 25);
}

#[test]
#[ignore = "needs python3 with numpy and tkinter, Xvfb, ffmpeg, nats-server, and Linux with Landlock"]
fn the_commands_in_the_help_run() {
    let (_broker, url) = nats_server(None, &[]);
    for (command, help) in helps("") {
        assert!(run_examples(help.split_once("\nExamples:").unwrap().1, &url) > 0, "{command}");
    }
}

#[test]
fn every_command_has_examples_a_man_page_and_completions() {
    let folder = Folder::new();
    succeeded(folder.run("man pages"));
    let scripts = ["bash", "zsh", "fish", "PowerShell"]
        .map(|shell| succeeded(folder.run(&format!("completions {shell}"))));
    let helps = helps("");
    assert!(helps.len() > 20);
    for (command, help) in helps {
        let examples = help.split_once("\nExamples:\n").expect(&command).1;
        // A terminal's width would break a longer one into two commands.
        assert!(examples.contains("gifcast "), "{command}");
        assert!(examples.lines().all(|line| line.len() < 80), "{examples}");
        let manual = folder.read(&format!("pages/gifcast{}.1", command.replace(' ', "-")));
        assert!(String::from_utf8(manual).unwrap().contains(".SH EXAMPLES\n.nf\n  "));
        let name = command.rsplit(' ').next().unwrap();
        assert!(scripts.iter().all(|script| String::from_utf8_lossy(script).contains(name)));
    }
    assert_eq!(succeeded(folder.run("man")), folder.read("pages/gifcast.1"));
}

#[test]
fn the_help_has_every_command_in_one_group_and_the_groups_are_the_readmes() {
    let folder = Folder::new();
    succeeded(folder.run("man pages"));
    let names = read_dir(folder.path("pages")).unwrap().map(|entry| entry.unwrap().file_name());
    let mut commands: Vec<_> = names.map(|name| name.into_string().unwrap()).collect();
    let helps = helps("");
    let page_of = |(command, _): &(String, _)| format!("gifcast{}.1", command.replace(' ', "-"));
    let mut listed: Vec<_> = helps.iter().map(page_of).collect();
    commands.sort();
    listed.sort();
    assert_eq!(listed, commands);

    let headings = helps[0].1.lines().filter_map(|line| line.strip_suffix(':'));
    for group in headings.take_while(|&heading| heading != "Options") {
        assert!(page("README.md").contains(&format!("\n### {group}\n")), "{group}");
    }
}

#[test]
fn links_lead_somewhere_and_the_readme_lists_every_page_and_game() {
    let readme = page("README.md");
    for (path, text) in pages() {
        let targets = text.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for target in targets.filter(|target| !target.starts_with("http")) {
            let (file, anchor) = target.split_once('#').unwrap_or((target, ""));
            let file = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let headings =
                read_to_string(&file).unwrap_or_default().to_lowercase().replace(' ', "-");
            // An anchor has no punctuation.
            let headings = headings.replace(['\'', ',', '`'], "");
            assert!(file.exists(), "{target} in {path:?}");
            assert!(
                anchor.is_empty() || headings.contains(&format!("#-{anchor}\n")),
                "{target} in {path:?}"
            );
        }
        let name = path.file_name().unwrap().to_str().unwrap();
        assert!(name == "README.md" || readme.contains(&format!("(docs/{name})")), "{name}");
    }
    assert!(
        gifcast_games::ALL.iter().all(|game| readme.contains(&format!("(docs/{}.md)", game.name)))
    );
}

#[test]
fn the_sessions_in_the_docs_are_what_the_command_prints() {
    let shown = pages().flat_map(|(_, text)| blocks(&text, "text"));
    let sessions: Vec<_> =
        shown.filter_map(|block| Some(block.strip_prefix("$ ")?.to_owned())).collect();
    assert!(!sessions.is_empty());
    for (command, expected) in sessions.iter().map(|session| session.split_once('\n').unwrap()) {
        let printed = succeeded(Folder::new().shell(command).output().unwrap());
        assert_eq!(String::from_utf8(printed).unwrap(), expected);
    }
}

#[test]
#[ignore = "needs nginx and systemd-analyze"]
fn the_unit_and_the_nginx_block_serve_a_game() {
    let (folder, operations, port) =
        (Folder::new(), page("docs/operations.md"), free_port().to_string());
    let unit = blocks(&operations, "ini")
        .remove(0)
        .replace("/usr/local/bin/gifcast", GIFCAST)
        .replace("5002", &port);
    folder.write("snake.service", &unit);
    let verified = folder.command("systemd-analyze", "verify ./snake.service").output().unwrap();
    assert!(
        !String::from_utf8_lossy(&verified.stderr).contains("snake.service")
            && verified.status.success()
    );

    let arguments = unit.split_once(GIFCAST).unwrap().1.lines().next().unwrap();
    let game = Process::spawn(folder.command(GIFCAST, arguments).env("GIFCAST_TOKEN", "t"));
    game.site();
    let (_nginx, root) =
        nginx_with(&folder, &blocks(&operations, "nginx").remove(0).replace("5002", &port));
    let site = Site::new(format!("{root}snake/"));
    let pictures: Vec<_> = site.get("live.gif").pictures().take(5).collect();
    assert!(pictures[0].pixels != pictures[4].pixels);
    assert!(site.is_healthy() && site.get("metrics").code() == 403);

    let (mut socket, _) =
        tungstenite::connect(format!("{}keys?token=t", site.url.replace("http", "ws"))).unwrap();
    socket.send("space".into()).unwrap();
    eventually("the key arrives", || site.status()["state"]["paused"] == true);
}

#[test]
#[ignore = "needs python3"]
fn the_protocols_game_moves_its_dot() {
    let folder = Folder::new();
    folder.write("game.py", blocks(&page("docs/protocol.md"), "python").remove(0));
    folder.write("keys", "1 up\n2 -up left");
    folder.status_of("run --headless --zoom 1 --keys keys --record a.gif -- python3 game.py");
    let pictures = folder.pictures("a.gif");
    let dots: Vec<_> =
        pictures.iter().flat_map(|picture| picture.places_of([255, 255, 0])).collect();
    assert_eq!(dots, [(8, 8), (8, 7), (7, 7)]);
}

#[test]
#[ignore = "needs python3"]
fn the_recipe_for_a_pipe_makes_a_moving_picture() {
    let folder = Folder::new();
    folder.write("recipe.py", blocks(&page("docs/recipes.md"), "python").remove(0));
    let script = "python3 recipe.py | gifcast show --headless --ticks 2 --record a.gif";
    succeeded(folder.shell(script).output().unwrap());
    let pictures = folder.pictures("a.gif");
    assert!(pictures[0].pixels != pictures[1].pixels && pictures[1].pixels != pictures[2].pixels);
}

/// Most crates save the time of building tests that they don't have. One that gains some must say so.
#[test]
fn no_crate_has_tests_that_its_manifest_turns_off() {
    let crates: Vec<_> =
        read_dir(in_project("crates")).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(crates.len() > 10);
    for folder in crates {
        let manifest = read_to_string(folder.join("Cargo.toml")).unwrap();
        let files = walkdir::WalkDir::new(folder.join("src")).into_iter().map(Result::unwrap);
        let source: String = files.filter_map(|file| read_to_string(file.path()).ok()).collect();
        for (setting, sign) in [("\ntest = false", "#[test]"), ("\ndoctest = false", "```")] {
            assert!(!(manifest.contains(setting) && source.contains(sign)), "{folder:?}:{setting}");
        }
    }
}

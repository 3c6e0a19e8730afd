//! What a hand-in can and can't do under `check --each`.

use std::net::{TcpListener, UdpSocket};
use std::os::linux::net::SocketAddrExt;
use std::os::unix::fs::{MetadataExt, symlink};
use std::os::unix::net::{SocketAddr, UnixDatagram, UnixListener};
use std::process::Command;

use gifcast_testing::{Process, eventually};
use serde_json::Value;

use crate::checker::{marks, python};
use crate::{Folder, assert_fails, succeeded};

/// Tries each line of `attempts.txt`, and ends with those that worked as its last words.
const PROBE: &str = r#"
import fcntl, os, resource, socket, subprocess, sys
worked = []
for attempt in open("attempts.txt").read().strip().splitlines():
    try:
        exec(attempt.strip())
        worked.append(attempt.strip())
    except (OSError, KeyError, subprocess.CalledProcessError):
        pass
sys.exit("\n".join(["worked:", *worked]))
"#;

fn reports(command: &mut Command) -> Vec<Value> {
    let output = command.output().unwrap();
    let lines = String::from_utf8(output.stdout).unwrap();
    assert!(!lines.is_empty(), "{}", String::from_utf8_lossy(&output.stderr));
    lines.lines().map(|line| line.parse().unwrap()).collect()
}

fn last_words(report: &Value) -> &str {
    report["tasks"][0]["stderr"].as_str().unwrap()
}

/// Those of the `attempts` that work for a hand-in. `setup` is run in the teacher's shell before.
fn what_works(folder: &Folder, attempts: &str, setup: &str, options: &str) -> Vec<String> {
    folder.write("class/probe/snake.py", PROBE);
    folder.write("class/probe/attempts.txt", attempts);
    let check = format!("gifcast check snake --each class/probe --json {options}");
    let script = format!("{setup}\n{check} -- python3 snake.py");
    let reports = reports(&mut folder.shell(&script));
    let words = last_words(&reports[0]);
    let worked = words.strip_prefix("worked:").expect(words);
    worked.trim().lines().map(String::from).collect()
}

/// Each attempt must also work without the sandbox, or its failure would prove nothing.
fn assert_only_the_sandbox_stops(folder: &Folder, attempts: &str, setup: &str) {
    assert_eq!(what_works(folder, attempts, setup, "--csv marks.csv"), [""; 0]);
    let all: Vec<_> = attempts.trim().lines().map(str::trim).collect();
    assert_eq!(what_works(folder, attempts, setup, "--no-sandbox"), all);
}

#[test]
#[ignore = "needs python3, and Linux with Landlock"]
fn a_hand_in_that_runs_its_neighbours_file_gets_no_marks() {
    let folder = Folder::new();
    folder.write("class/right/snake.py", python());
    let theirs = folder.path("class/right/snake.py");
    folder.write("class/absolute/snake.py", format!("exec(open({theirs:?}).read())"));
    folder.write("class/relative/snake.py", "exec(open('../right/snake.py').read())");
    folder.write("class/linked/notes", "");
    symlink(&theirs, folder.path("class/linked/snake.py")).unwrap();

    // The class stays private even within a folder that may be read.
    for options in ["", "--readable ."] {
        let check =
            format!("gifcast check snake --each class/* --json {options} -- python3 snake.py");
        let found: Vec<_> = reports(&mut folder.shell(&check)).iter().map(marks).collect();
        assert_eq!(found, ["F---", "F---", "F---", "PPPP"]);
    }
}

#[test]
#[ignore = "needs python3, and Linux with Landlock"]
fn a_link_in_a_students_own_folder_leads_to_no_solution() {
    let folder = Folder::new();
    folder.write("solution/snake.py", python());
    folder.write("class/a/snake/snake.py", "exec(open('../.tool-versions').read())");
    symlink("../../solution/snake.py", folder.path("class/a/.tool-versions")).unwrap();
    folder.write("class/b/notes", "");
    symlink("../../solution", folder.path("class/b/snake")).unwrap();
    // A link within a hand-in is fine, and so is one above the class.
    folder.write(
        "class/c/snake/final.py",
        format!("import shutil; shutil.copy2('final.py', 'x')\n{}", python()),
    );
    let own = folder.path("class/c/snake/final.py").canonicalize().unwrap();
    symlink(own, folder.path("class/c/snake/snake.py")).unwrap();
    symlink("class", folder.path("week-1")).unwrap();

    let check = "gifcast check snake --each week-1/*/snake/ --json -- python3 snake.py";
    let reports = reports(&mut folder.shell(check));
    assert_eq!(reports.iter().map(marks).collect::<Vec<_>>(), ["F---", "", "PPPP"]);
    assert!(reports[1]["error"].as_str().unwrap().starts_with("week-1/b/snake is a link"));
}

#[test]
#[ignore = "needs python3, and Linux with Landlock"]
fn a_library_that_nobody_can_reach_marks_nobody_until_it_is_named() {
    let folder = Folder::new();
    folder.write("course.py", "");
    for student in ["a", "b"] {
        folder.write(&format!("{student}/snake.py"), format!("import course\n{}", python()));
    }
    let check = |options: &str| {
        let script =
            format!("PYTHONPATH=$PWD gifcast check snake --each a b {options} -- python3 snake.py");
        folder.shell(&script).output().unwrap()
    };
    assert_fails(&check(""), 1, &["nothing was marked", "No module named 'course'", "--readable"]);
    succeeded(check("--readable ."));
}

#[test]
#[ignore = "needs Linux with Landlock"]
fn a_limit_of_the_teachers_shell_is_not_a_students_mark() {
    let folder = Folder::new();
    folder.write("a/snake.sh", "head -c 9000000 /dev/zero >built");
    let script = "ulimit -f 4000; gifcast check snake --each a -- sh snake.sh";
    assert_fails(&folder.shell(script).output().unwrap(), 1, &["nothing was marked", "ulimit -f"]);
}

#[test]
#[ignore = "needs python3, and Linux with Landlock"]
fn a_hand_in_reads_nothing_of_the_teachers() {
    let folder = Folder::new();
    for file in ["solution.py", "class/late/snake.py", "tools/notes.txt", "tools/bin/README"] {
        folder.write(file, "secret");
    }
    folder.write("marks.csv", "folder,passed");
    let teacher = Process::spawn(folder.command("sleep", "100").env("PASSWORD", "secret"));
    let (here, id) = (folder.path(""), teacher.id());
    let here = here.display();
    let attempts = format!(
        "open('{here}solution.py')
        open('{here}marks.csv')
        open('{here}class/late/snake.py')
        open('{here}tools/notes.txt')
        open('{here}tools/bin/README')
        os.listdir('{here}class')
        os.environ['COURSE_PASSWORD']
        open('/proc/{id}/environ').read()
        open('/proc/{id}/cwd/solution.py')
        os.read(7, 1)"
    );
    let setup = "export COURSE_PASSWORD=secret PATH=$PATH:$PWD/tools/bin; exec 7<solution.py";
    assert_only_the_sandbox_stops(&folder, &attempts, setup);

    let options = "--readable tools";
    let allowed = what_works(&folder, &attempts, setup, options);
    assert_eq!(
        allowed,
        [format!("open('{here}tools/notes.txt')"), format!("open('{here}tools/bin/README')")]
    );
}

#[test]
#[ignore = "needs python3, and Linux with Landlock"]
fn a_hand_in_changes_nothing_outside_its_copy() {
    let folder = Folder::new();
    folder.write("library/file", "precious");
    let file = folder.path("library/file");
    let state = || {
        let found = file.metadata().unwrap();
        (folder.text("library/file"), found.mode(), found.ctime(), found.ctime_nsec())
    };
    let before = state();
    let attempts = format!(
        "open('mine', 'w').write('x')
        open({file:?}).read()
        open({file:?}, 'a')
        open({file:?} + '.new', 'w')
        open({:?}, 'w')
        os.open({file:?}, os.O_RDONLY | os.O_TRUNC)
        os.truncate({file:?}, 0)
        os.setxattr({file:?}, 'user.note', b'x')
        os.link({file:?}, 'link')
        os.rename({file:?}, 'moved')
        os.remove({file:?})
        os.chmod({file:?}, 0); os.fchmod(os.open({file:?}, 0), 0); os.utime({file:?}); {{}}[0]",
        folder.path("class/probe/mine")
    );
    let worked = what_works(&folder, &attempts, "", "--readable library");
    assert_eq!(worked, attempts.lines().take(2).map(str::trim).collect::<Vec<_>>());
    assert_eq!(state(), before);
    assert!(!folder.path("class/probe/mine").exists());
}

#[test]
#[ignore = "needs python3, and Linux with Landlock"]
fn a_hand_in_reaches_no_socket_and_no_other_process() {
    let folder = Folder::new();
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    let (stream, datagram) = (folder.path("stream"), folder.path("datagram"));
    let name = format!("gifcast-test-{}", std::process::id());
    let _services = (
        UnixListener::bind(&stream).unwrap(),
        UnixDatagram::bind(&datagram).unwrap(),
        UnixListener::bind_addr(&SocketAddr::from_abstract_name(&name).unwrap()).unwrap(),
    );
    let other = Process::spawn(&mut folder.command("sleep", "100"));
    let (tcp_port, udp_port) = (tcp.local_addr().unwrap().port(), udp.local_addr().unwrap().port());
    let id = other.id();
    let attempts = format!(
        "socket.socket().connect(('127.0.0.1', {tcp_port}))
        socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {udp_port}))
        socket.socket(socket.AF_UNIX).connect({stream:?})
        socket.socket(socket.AF_UNIX).connect('\\0{name}')
        socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'x', {datagram:?})
        os.kill({id}, 0)
        os.kill(os.getppid(), 0)
        fcntl.fcntl(os.pipe()[0], fcntl.F_SETOWN, {id})
        resource.prlimit({id}, resource.RLIMIT_CORE, (0, 0))"
    );
    assert_only_the_sandbox_stops(&folder, &attempts, "");
}

#[test]
#[ignore = "needs python3, and Linux with Landlock"]
fn each_limit_is_named_and_harms_no_neighbour() {
    let folder = Folder::new();
    let four_times = "import os\nos.fork(); os.fork()";
    let class = [
        ("a", "kept = [bytearray(10 << 20) for _ in range(30)]", "memory limit of 200 MB"),
        ("b", &format!("{four_times}\nkept = bytearray(70 << 20)"), "memory limit of 200 MB"),
        ("c", "kept = bytearray(1 << 50)", "memory limit of 200 MB"),
        ("d", "import os\nfor _ in range(300): os.fork() or os._exit(0)", "256 processes"),
        ("e", "import _thread as t\nfor _ in range(300): t.start_new(input, ())", "256 processes"),
        ("f", "for n in range(60): open(str(n), 'wb').write(bytes(10 << 20))", "disk limit of 500"),
        ("g", "open('one', 'wb').truncate(600 << 20)", "disk limit of 500"),
        (
            "g2",
            "import ctypes, os\nfor _ in range(9):\n  file = os.memfd_create('hidden')\n  \
             os.write(file, bytes(1 << 20))\n  ctypes.CDLL(None).mmap(None, 1, 1, 1, file, 0)\n  \
             os.close(file)",
            "disk limit of 500",
        ),
        (
            "h",
            "import tempfile\nkept = [tempfile.TemporaryFile() for _ in range(60)]\n\
             for file in kept: file.write(bytes(10 << 20))",
            "disk limit of 500",
        ),
        ("i", "import os\nos.makedirs('deep/' * 70)", "64 folders deep"),
    ];
    for (name, source, _) in class {
        folder.write(&format!("class/{name}/snake.py"), format!("{source}\ninput()"));
    }
    // Processes that share their memory use it only once.
    let shares = "import os, time\nkept = bytearray(70 << 20)\n\
                  for _ in range(3): os.fork() or time.sleep(100)";
    folder.write("class/right/snake.py", format!("{shares}\n{}", python()));
    folder.write("temporary/.keep", "");

    let check =
        "gifcast check snake --each class/* --memory 200 --csv marks.csv -- python3 snake.py";
    folder.shell(check).env("TMPDIR", folder.path("temporary")).output().unwrap();
    let table = folder.text("marks.csv");
    let rows: Vec<_> = table.lines().skip(1).collect();
    assert_eq!(rows.len(), class.len() + 1);
    for ((name, _, limit), row) in class.iter().zip(&rows) {
        assert!(row.contains(limit), "{name}: {row}");
    }
    assert_eq!(
        rows[class.len()],
        "\"class/right\",1,4,1,1,1,1,\"It left processes running, which were ended.\",\"right\",\"\",\"marked\""
    );
    assert_eq!(folder.path("temporary").read_dir().unwrap().count(), 1);
}

#[test]
#[ignore = "needs Linux with Landlock"]
fn nothing_of_a_hand_in_outlives_a_check_that_is_killed() {
    let folder = Folder::new();
    let seconds = format!("100.{}", std::process::id());
    folder.write("a/snake.sh", format!("env -i setsid sleep {seconds} & sleep {seconds}"));
    let running = || {
        let processes = std::fs::read_dir("/proc").unwrap().flatten();
        let lines = processes.filter_map(|entry| std::fs::read(entry.path().join("cmdline")).ok());
        lines.filter(|line| *line == format!("sleep\0{seconds}\0").as_bytes()).count()
    };
    let mut check = folder.command(crate::GIFCAST, "check snake --each a -- sh snake.sh");
    let mut check = Process::spawn(check.env("TMPDIR", folder.path("")));
    eventually("both run", || running() == 2);
    check.end_with("KILL");
    eventually("both have ended", || running() == 0);
}

#[test]
#[ignore = "needs a JDK, and Linux with Landlock"]
fn java_starts_and_its_garbage_does_not_count() {
    let folder = Folder::new();
    let program = |statement: &str| {
        format!(
            "class S {{ public static void main(String[] a) {{
                var kept = new java.util.ArrayList<byte[]>();
                for (int i = 0; i < 100000; i++) {{ kept.add(new byte[30000]); {statement} }}
                System.err.println(\"through\");
                System.exit(3);
            }} }}"
        )
    };
    folder.write("garbage/S.java", program("kept.clear();"));
    folder.write("hoard/S.java", program(""));
    let check =
        "gifcast check snake --each * --json --timeout 60 -- sh -c 'javac S.java && java S'";
    let reports = reports(&mut folder.shell(check));
    assert_eq!((last_words(&reports[0]), reports[0].get("limit")), ("through", None));
    assert_eq!(reports[1]["limit"], "the memory limit of 1024 MB");
}

#[test]
#[ignore = "needs python3 with venv, and Linux with Landlock"]
fn a_virtual_environment_beside_the_solution_is_a_toolchain_and_no_more() {
    let folder = Folder::new();
    succeeded(folder.command("python3", "-m venv --without-pip .").output().unwrap());
    let packages = folder.path("lib").read_dir().unwrap().next().unwrap().unwrap().path();
    std::fs::write(packages.join("site-packages/course.py"), "WORD = 'found'").unwrap();
    folder.write("solution.py", "secret");
    let solution = folder.path("solution.py");
    let source =
        format!("import course, sys\nprint(course.WORD, file=sys.stderr)\nopen({solution:?})");
    folder.write("class/a/snake.py", source);

    let check = "gifcast check snake --each class/a --json --";
    for script in [
        format!(". bin/activate; {check} python snake.py"),
        format!("{check} \"$PWD/bin/python\" snake.py"),
        format!("{check} sh -c \"'$PWD/bin/python' snake.py\""),
        format!("{check} ../../bin/python snake.py"),
    ] {
        let reports = reports(&mut folder.shell(&script));
        let words = last_words(&reports[0]);
        assert!(
            words.starts_with("found") && words.contains("PermissionError"),
            "{script}: {words}"
        );
    }
}

#[test]
#[ignore = "needs strace"]
fn without_a_sandbox_nothing_runs_and_the_flag_is_named() {
    let folder = Folder::new();
    folder.write("a/snake.sh", format!("touch {:?}", folder.path("ran")));
    // A process has only one tracer, so strace keeps the sandbox from being made.
    let script = "strace -f -o /dev/null gifcast check snake --each a -- sh snake.sh";
    assert_fails(&folder.shell(script).output().unwrap(), 1, &["ptrace", "--no-sandbox"]);
    assert!(!folder.path("ran").exists());
}

#[test]
fn a_command_with_a_sandbox_of_its_own_is_told_of_the_flag() {
    let folder = Folder::new();
    folder.write("a/snake.py", "");
    for command in ["/usr/bin/bwrap --unshare-all python3", "sh -c 'exec docker run python:3'"] {
        let output = folder.shell(&format!("gifcast check snake --each a -- {command}")).output();
        assert_fails(&output.unwrap(), 2, &["--no-sandbox"]);
    }
}

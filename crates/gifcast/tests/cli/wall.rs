//! `gifcast wall` and `--join`, as whole processes, behind nginx and across networks.

#[cfg(target_os = "linux")]
use std::process::Command;

use gifcast_testing::{Process, Site, eventually, free_port};
use serde_json::Value;

use crate::edges::make_certificates;
use crate::other_tools::{nginx, nginx_with};
use crate::{Folder, GIFCAST, assert_fails, succeeded};

/// The address with the code, from a wall's banner.
pub fn join_address(wall: &Process) -> String {
    wall.wait_for("  Join ").trim().to_owned()
}

fn code_of(wall: &Process) -> String {
    join_address(wall).rsplit('/').next().unwrap().to_owned()
}

/// Waits until the wall has only Ada, and she is as `wanted`.
#[track_caller]
fn wait_for_ada(site: &Site, wanted: impl Fn(&Value) -> bool) {
    eventually("Ada is as wanted", || {
        let screens = site.get("screens.json").json();
        screens[0]["name"] == "Ada" && screens[1].is_null() && wanted(&screens[0])
    });
}

#[track_caller]
fn assert_ada_moves(site: &Site) {
    wait_for_ada(site, |ada| ada["phase"] == "live");
    let first = site.get("screens/Ada/still.png").bytes();
    eventually("she moves", || site.get("screens/Ada/still.png").bytes() != first);
}

#[test]
fn a_join_behind_the_programs_command_is_pointed_out() {
    let folder = Folder::new();
    folder.write("game.sh", "echo P1 1 1 0; while read -r line; do echo P1 1 1 0; done");
    for (words, is_told) in [("--join wall/code --name me", true), ("--joined", false)] {
        let output = folder.run(&format!("run --headless --ticks 1 -- sh game.sh {words}"));
        assert_eq!(String::from_utf8_lossy(&output.stderr).contains("not on a wall"), is_told);
        succeeded(output);
    }
}

#[test]
fn a_tile_outlives_a_kill_of_either_side() {
    let (folder, port) = (Folder::new(), free_port());
    let start_wall = || folder.start(&format!("wall --port {port}"));
    let mut wall = start_wall();
    let (site, address) = (wall.site(), join_address(&wall));
    let start_game =
        || folder.start(&format!("play snake --demo --port 0 --join {address} --name Ada"));
    let mut game = start_game();
    game.wait_for("On the wall as Ada.");
    assert_eq!(game.site().status()["caption"], "On the wall as Ada.");
    assert_ada_moves(&site);

    game.end_with("KILL");
    let mut game = start_game();
    game.wait_for("On the wall as Ada.");
    assert_ada_moves(&site);

    wall.end_with("KILL");
    game.wait_for("gifcast keeps trying");
    let tick = game.site().status()["tick"].as_u64();
    eventually("the game goes on", || game.site().status()["tick"].as_u64() > tick);
    let wall = start_wall();
    assert_eq!(join_address(&wall), address);
    assert_ada_moves(&site);

    assert!(game.end_with("INT").success());
    wait_for_ada(&site, |ada| ada["phase"] == "ended");
}

#[test]
fn a_crash_shows_without_its_output_and_a_save_mends_it() {
    let folder = Folder::new();
    let wall = folder.start("wall --port 0");
    folder.write("game.sh", "echo P2 1 1 9 1; read tick; echo secret >&2; exit 1");
    let join = format!("--join {} --name Ada", join_address(&wall));
    let _game = folder.start(&format!("run --port 0 --watch game.sh {join} -- sh game.sh"));
    wait_for_ada(&wall.site(), |ada| ada["message"] == "The program has crashed.");
    assert!(!wall.site().get("screens.json").text().contains("secret"));
    folder.write("game.sh", "while echo P2 2 1 9 1 2; do read tick || exit; done");
    wait_for_ada(&wall.site(), |ada| ada["phase"] == "live" && ada["width"] == 2);
}

#[test]
fn a_short_run_leaves_its_last_frame() {
    let folder = Folder::new();
    let wall = folder.start("wall --port 0");
    folder.write("plot.pgm", "P2 3 1 9 1 2 3\n");
    let join = format!("--join {} --name Ada", join_address(&wall));
    succeeded(folder.run(&format!("show plot.pgm --exit-on-end --port 0 {join}")));
    wait_for_ada(&wall.site(), |ada| ada["phase"] == "ended" && ada["width"] == 3);
}

#[test]
fn a_program_that_cannot_start_has_failed() {
    let folder = Folder::new();
    let wall = folder.start("wall --port 0");
    folder.run(&format!("run --port 0 --join {} --name Ada -- pyhton3", join_address(&wall)));
    wait_for_ada(&wall.site(), |ada| ada["phase"] == "failed");
}

#[test]
fn wrong_ways_to_join_are_named() {
    let folder = Folder::new();
    for (options, words) in [
        ("--join 127.0.0.1:1/abcdef", "--name"),
        ("--name Ada", "--join"),
        ("--join 127.0.0.1:1 --name Ada", "code"),
        ("--join 127.0.0.1:1/abcdef --name Ada --headless", "--headless"),
    ] {
        assert_fails(&folder.run(&format!("play snake {options}")), 2, &[words]);
    }
    let other = folder.start("play snake --port 0");
    let unquoted = "run --join 127.0.0.1:1/abcdef --name Ada Lovelace -- sh game.sh";
    assert_fails(&folder.run(unquoted), 2, &["needs quotes", "Ada Lovelace"]);
    let join = format!("--join {}abcdef --name Ada", other.site().url);
    folder.start(&format!("play snake --port 0 {join}")).wait_for("other than a wall");
    let join = join.replace("http:", "https:");
    let mut command = folder.command(GIFCAST, &format!("play snake --port 0 {join}"));
    Process::spawn(command.env("no_proxy", "127.0.0.1")).wait_for("leave out https://");
}

#[test]
#[ignore = "needs nginx"]
fn joining_works_through_a_plain_nginx_that_restarts() {
    let folder = Folder::new();
    let wall = folder.start("wall --port 0");
    let (proxy, outside) = nginx(&folder, &wall.site(), "");
    let join = format!("--join {}{} --name Ada", outside.url, code_of(&wall));
    let game = folder.start(&format!("play life --port 0 {join}"));
    assert_ada_moves(&outside);
    let as_a_browser = [("accept", "text/html"), ("connection", "keep-alive")];
    let shows_code = |site: &Site| site.get_with("", &as_a_browser).text().contains("data-token=");
    assert!(shows_code(&wall.site()) && !shows_code(&outside));
    drop(proxy);
    game.wait_for("gifcast keeps trying");
    let mut again = folder.command("nginx", "-e stderr -c nginx.conf -p");
    let _proxy = Process::spawn(again.arg(folder.path("")));
    assert_ada_moves(&wall.site());
}

#[test]
#[ignore = "needs nginx and openssl"]
fn joining_works_over_https_and_checks_the_certificate() {
    let (folder, port) = (Folder::new(), free_port());
    make_certificates(&folder);
    let wall = folder.start("wall --port 0");
    let (_proxy, plain) = nginx_with(
        &folder,
        &format!(
            "listen 127.0.0.1:{port} ssl; ssl_certificate node.pem; ssl_certificate_key node.key;
             if ($scheme = http) {{ return 301 https://127.0.0.1:{port}$request_uri; }}
             location / {{ proxy_pass {}; }}",
            wall.site().url
        ),
    );
    let join = |address: &str, trusted: &str| {
        let arguments = format!("play life --port 0 --name Ada --join {address}{}", code_of(&wall));
        let mut command = folder.command(GIFCAST, &arguments);
        Process::spawn(command.env("SSL_CERT_FILE", trusted).env("no_proxy", "127.0.0.1"))
    };
    let secure = format!("https://127.0.0.1:{port}/");
    join(&plain, "ca.pem").wait_for("must start with https://");
    join(&secure, "other.pem").wait_for("certificate");
    assert_eq!(wall.site().get("screens.json").text(), "[]");
    let _game = join(&secure, "ca.pem");
    assert_ada_moves(&wall.site());
}

/// A network namespace that lasts as long as this does.
#[cfg(target_os = "linux")]
struct Machine(Process);

#[cfg(target_os = "linux")]
impl Machine {
    /// `unshare` is the command that makes it.
    fn start(mut unshare: Command) -> Machine {
        let holder = Process::spawn(unshare.args(["--net", "sh", "-c", "echo Ready; exec cat"]));
        holder.wait_for("Ready");
        Machine(holder)
    }

    fn command(&self, folder: &Folder, words: &str) -> Command {
        let target = format!("--target {} --user --net --preserve-credentials", self.0.id());
        folder.command("nsenter", &format!("{target} {words}"))
    }
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs curl, iproute2, nftables and user namespaces"]
fn a_student_behind_nat_joins_and_comes_back_after_losing_the_network() {
    let folder = Folder::new();
    let hall = Machine::start(folder.command("unshare", "--user --map-root-user"));
    let [router, laptop] = [(); 2].map(|()| Machine::start(hall.command(&folder, "unshare")));
    let run = |machine: &Machine, words: &str| {
        String::from_utf8(succeeded(machine.command(&folder, words).output().unwrap())).unwrap()
    };
    // The hall has no route to the laptop's network, and none of the three has one to anywhere else.
    run(&hall, &format!("ip link add hall type veth peer outer netns {}", router.0.id()));
    run(&router, &format!("ip link add inner type veth peer wifi netns {}", laptop.0.id()));
    for (machine, link, address) in [
        (&hall, "hall", "192.0.2.1"),
        (&router, "outer", "192.0.2.2"),
        (&router, "inner", "198.51.100.1"),
        (&laptop, "wifi", "198.51.100.2"),
    ] {
        run(machine, &format!("ip address add {address}/24 dev {link}"));
        run(machine, &format!("ip link set {link} up"));
        run(machine, "ip link set lo up");
    }
    run(&laptop, "ip route add default via 198.51.100.1");
    folder.write(
        "nat",
        "table ip nat { chain out { type nat hook postrouting priority 100; masquerade; }; }\n",
    );
    folder.write("forward", "echo $1 > /proc/sys/net/ipv4/ip_forward");
    run(&router, "nft -f nat");
    run(&router, "sh forward 1");

    let start = |machine: &Machine, arguments: &str| {
        Process::spawn(machine.command(&folder, "").arg(GIFCAST).args(arguments.split(' ')))
    };
    let wall = start(&hall, "wall --host 0.0.0.0");
    let address = join_address(&wall);
    assert!(address.starts_with("http://192.0.2.1:5002/"), "{address}");
    let game = start(&laptop, &format!("play snake --demo --join {address} --name Ada"));
    let screens = || -> Value {
        serde_json::from_str(&run(&hall, "curl -s --noproxy * 127.0.0.1:5002/screens.json"))
            .unwrap()
    };
    eventually("she plays on the wall", || screens()[0]["tick"].as_u64() > Some(3));
    let page = run(&laptop, "curl -s --noproxy * -H Accept:text/html 192.0.2.1:5002");
    assert!(page.contains("Ada") && !page.contains("data-token"));

    run(&router, "sh forward 0");
    eventually("she is away", || screens()[0]["away"] == true);
    game.wait_for("gifcast keeps trying");
    run(&router, "sh forward 1");
    eventually("she is back", || screens()[0]["away"] == false);
    assert!(screens()[1].is_null());
}

//! Origins and edges around a real broker.

use std::io::Write;

use gifcast_kit::Rng;
use gifcast_testing::{
    Chromium, Picture, Process, Site, eventually, free_port, nats_server, signal,
};

use crate::browsers::{assert_moves, turn};
use crate::{Folder, GIFCAST, assert_fails, succeeded};

fn healthy_edge(folder: &Folder, channel: &str) -> (Process, Site) {
    let edge = folder.start(&format!("edge {channel} --port 0"));
    let site = edge.site();
    eventually("the edge is in step", || site.is_healthy());
    (edge, site)
}

/// Checks that each of the `pictures` is one of the `originals`, in their order and to the last.
fn assert_exact(pictures: &[Picture], originals: &[Picture]) {
    assert!(!pictures.is_empty());
    let mut rest = originals;
    for picture in pictures {
        let place = rest.iter().position(|original| original.pixels == picture.pixels);
        rest = &rest[place.expect("a picture that the origin has shown")..];
    }
    assert!(rest[0].pixels == originals.last().unwrap().pixels);
}

#[test]
#[ignore = "needs nats-server"]
fn two_edges_show_exactly_the_origins_frames_even_after_losing_some() {
    let (folder, (_broker, url)) = (Folder::new(), nats_server(None, &[]));
    let mut early = folder.start(&format!("edge {url}/games.snake --port 0"));
    assert_eq!(early.site().get("healthz").code(), 503);
    let first_stream = early.site().get("live.gif");
    let mut origin = folder.start(&format!(
        "play snake --demo --port 0 --fps 20 --zoom 1 --record all.gif --publish {url}/games.snake"
    ));
    eventually("the game runs", || early.site().status()["tick"].as_u64() > Some(10));
    let (mut late, site) = healthy_edge(&folder, &format!("{url}/games.snake"));
    let second_stream = site.get("live.gif");
    assert_eq!(site.status()["run_id"], origin.site().status()["run_id"].as_str().unwrap());
    assert_eq!(site.post("keys?token=t", "up").code(), 403);

    // A stopped edge falls behind, and when it goes on, it drops what it can't keep up with.
    assert!(signal(late.id(), "STOP"));
    let tick = |site: &Site| site.status()["tick"].as_u64().unwrap();
    let stopped_at = tick(&origin.site());
    eventually("it has missed much", || tick(&origin.site()) > stopped_at + 60);
    assert!(signal(late.id(), "CONT"));
    eventually("it has caught up", || site.is_healthy() && tick(&site) > stopped_at + 80);
    assert_eq!([site.encoded("delta"), origin.site().metric("viewers")], [0.0; 2]);

    assert!(origin.end_with("TERM").success());
    let originals = folder.pictures("all.gif");
    for (edge, stream) in [(&mut early, first_stream), (&mut late, second_stream)] {
        eventually("it knows", || edge.site().get("healthz").text() == "The origin is silent.\n");
        assert_exact(&[edge.site().still()], &originals);
        assert_exact(
            &edge.site().get("clip.gif?seconds=60").pictures().collect::<Vec<_>>(),
            &originals,
        );
        assert!(edge.end_with("TERM").success());
        assert_exact(&stream.pictures().collect::<Vec<_>>(), &originals);
    }
}

#[test]
#[ignore = "needs nats-server"]
fn viewers_stay_through_restarts_and_frames_pass_the_payload_limit() {
    let (folder, mut rng) = (Folder::new(), Rng::new(1));
    folder.write("small.conf", "max_payload: 2000");
    let config = folder.path("small.conf");
    let url = format!("nats://127.0.0.1:{}", free_port());
    let start_broker = || nats_server(Some(&url), &["--config", config.to_str().unwrap()]).0;
    let start_origin = || {
        let mut origin = folder.start(&format!("show --port 0 --zoom 1 --publish {url}/noise"));
        (origin.input(), origin)
    };
    let mut draw = |frames: &mut dyn Write| {
        let grays: Vec<u8> = (0..300 * 300).map(|_| rng.below(255) as u8).collect();
        frames.write_all(&[b"P5 300 300 255\n", &grays[..]].concat()).unwrap();
        grays.into_iter().map(|gray| [gray; 3]).collect::<Vec<_>>()
    };

    // Everything starts before the broker.
    let edges = [(); 2].map(|()| folder.start(&format!("edge {url}/noise --port 0")));
    let sites = edges.each_ref().map(Process::site);
    let (mut frames, mut origin) = start_origin();
    origin.wait_for("is away, and will be tried again");
    let first = draw(&mut frames);
    let mut broker = start_broker();
    let mut viewers = sites.each_ref().map(|site| site.get("live.gif").pictures());
    let mut assert_arrives = |pixels: Vec<[u8; 3]>| {
        for (site, viewer) in sites.iter().zip(&mut viewers) {
            assert!(viewer.take(60).any(|picture| picture.shows(300, &pixels)));
            eventually("it is healthy", || site.is_healthy());
        }
    };
    let assert_all_say = |trouble: &str| {
        eventually(trouble, || {
            sites.iter().all(|site| site.get("healthz").text().trim() == trouble)
        });
    };
    assert_arrives(first);
    assert_arrives(draw(&mut frames));

    broker.end_with("KILL");
    assert_all_say("The broker is away.");
    let missed = draw(&mut frames);
    eventually("the origin goes on", || origin.site().still().shows(300, &missed));
    let _broker = start_broker();
    assert_arrives(missed);

    origin.end_with("KILL");
    assert_all_say("The origin is silent.");
    let (mut frames, _origin) = start_origin();
    assert_arrives(draw(&mut frames));
    assert_arrives(draw(&mut frames));
}

/// Checks that an origin and an edge reach a broker with the `right` options, and that the `wrong`
/// ones are refused with these words. `HOST` stands for the broker.
fn assert_admits(folder: &Folder, config: &str, right: &str, wrong: &[(&str, &str)]) {
    folder.write("broker.conf", config.replace("FOLDER/", folder.path("").to_str().unwrap()));
    let (_broker, url) =
        nats_server(None, &["--config", folder.path("broker.conf").to_str().unwrap()]);
    let command = |start: &str, options: &str| {
        let (variables, options) = options.split_once("; ").unwrap_or(("", options));
        let options = options.replace("HOST", &url["nats://".len()..]);
        folder.shell(&format!("RUST_LOG=trace {variables} exec gifcast {start} {options} --port 0"))
    };
    let [origin, edge] =
        ["play snake --publish", "edge"].map(|start| Process::spawn(&mut command(start, right)));
    eventually(right, || edge.site().is_healthy());
    let mut printed = origin.output() + &edge.output() + &edge.site().get("status.json").text();
    for (options, words) in wrong {
        let mut refused = Process::spawn(&mut command("edge", options));
        assert_eq!(refused.wait().code(), Some(1));
        let error = refused.wait_for("error: can't");
        assert!(error.contains(words), "{error}");
        printed += &refused.output();
    }
    assert!(printed.contains("TRACE") && !printed.contains("s3cret") && !printed.contains(SEED));
}

/// The seed and the public key of a user that exists only in this test.
const SEED: &str = "SUAAC3OQP5QKL43L35RJ6ERCV6PZH3GK5IQWYLO7TI2XMLODAIOBCM34FY";
const USER_KEY: &str = "UDOG4GMJXUFV65GPO4G22SXR2FFSAIPNGHPYIOWZOYM3IIWVNOVGJLRS";

#[test]
#[ignore = "needs nats-server"]
fn passwords_tokens_and_keys_work_and_are_never_printed() {
    let (folder, refused) = (Folder::new(), "authorization violation");
    let user = "authorization { user: ann, password: 's3cret/@' }";
    let wrong = [("nats://ann:s3cret@HOST/a", refused), ("nats://HOST/a", refused)];
    assert_admits(&folder, user, "nats://ann:s3cret%2F%40@HOST/a", &wrong);
    assert_admits(
        &folder,
        user,
        "GIFCAST_NATS_USER=ann GIFCAST_NATS_PASSWORD=s3cret/@; nats://HOST/a",
        &[],
    );
    let token = "authorization { token: s3cret }";
    assert_admits(&folder, token, "nats://s3cret@HOST/a", &[("nats://s3cret2@HOST/a", refused)]);
    assert_admits(&folder, token, "GIFCAST_NATS_TOKEN=s3cret; nats://HOST/a", &[]);

    folder.write("user.nk", format!("\u{feff}{SEED}\r\n"));
    let wrong = [("nats://HOST/a --nats-nkey broker.conf", "no line holds a user's seed")];
    let key = format!("authorization {{ users: [{{ nkey: {USER_KEY} }}] }}");
    assert_admits(&folder, &key, "nats://HOST/a --nats-nkey user.nk", &wrong);

    folder.write("user.creds", include_str!("../data/nats/user.creds"));
    let wrong = [("nats://HOST/a --nats-creds user.nk", "read user.nk")];
    assert_admits(
        &folder,
        include_str!("../data/nats/operator.conf"),
        "nats://HOST/a --nats-creds user.creds",
        &wrong,
    );
}

/// Writes `ca.pem` and `other.pem`, and `node.pem` for loopback, which the first has signed.
pub fn make_certificates(folder: &Folder) {
    let script =
        "set -e; new='openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes'
        for name in ca other; do $new -subj /CN=$name -keyout $name.key -out $name.pem; done
        $new -subj /CN=node -keyout node.key -out node.pem -CA ca.pem -CAkey ca.key \
            -addext basicConstraints=CA:FALSE -addext subjectAltName=IP:127.0.0.1";
    succeeded(folder.shell(script).output().unwrap());
}

#[test]
#[ignore = "needs nats-server and openssl"]
fn tls_works_in_both_directions_and_is_never_dropped() {
    let folder = Folder::new();
    make_certificates(&folder);
    let config = "tls { cert_file: 'FOLDER/node.pem', key_file: 'FOLDER/node.key', ca_file: 'FOLDER/ca.pem', verify: true }";
    let right = "tls://HOST/a --nats-ca ca.pem --nats-cert node.pem --nats-key node.key";
    let wrong = [
        ("tls://HOST/a --nats-ca other.pem", "invalid peer certificate"),
        ("tls://HOST/a --nats-ca none.pem", "read none.pem"),
    ];
    assert_admits(&folder, config, right, &wrong);
    assert_admits(
        &folder,
        "port: -1",
        "nats://HOST/a",
        &[("tls://HOST/a", "TLS error"), ("nats://HOST/a --nats-ca ca.pem", "TLS error")],
    );
}

/// Ends TLS in front of the port in its argument. To a client, that is a broker with
/// `handshake_first`, which Debian's nats-server is too old for.
const TLS_PROXY: &str = "
import asyncio, ssl, sys

async def copy(source, target):
    while data := await source.read(65536):
        target.write(data)
    target.close()

async def serve(from_client, to_client):
    from_broker, to_broker = await asyncio.open_connection('127.0.0.1', sys.argv[1])
    await asyncio.gather(copy(from_client, to_broker), copy(from_broker, to_client))

async def main():
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain('node.pem', 'node.key')
    server = await asyncio.start_server(serve, '127.0.0.1', 0, ssl=context)
    print('Port', server.sockets[0].getsockname()[1], flush=True)
    await server.serve_forever()

asyncio.run(main())
";

#[test]
#[ignore = "needs nats-server, openssl and python3"]
fn a_broker_that_wants_tls_first_is_reached() {
    let (folder, (_broker, url)) = (Folder::new(), nats_server(None, &[]));
    make_certificates(&folder);
    folder.write("proxy.py", TLS_PROXY);
    let arguments = format!("proxy.py {}", url.rsplit(':').next().unwrap());
    let proxy = Process::spawn(&mut folder.command("python3", &arguments));
    let channel = format!("tls://127.0.0.1:{}/a", proxy.wait_for("Port "));

    let uninformed = folder.start(&format!("edge {channel} --nats-ca ca.pem --port 0"));
    let right = format!("{channel} --nats-ca ca.pem --nats-tls-first");
    let _origin = folder.start(&format!("play snake --port 0 --publish {right}"));
    healthy_edge(&folder, &right);
    uninformed.wait_for("may want TLS first");

    let wrong = format!("edge {channel} --nats-ca other.pem --nats-tls-first --port 0");
    assert_fails(&folder.run(&wrong), 1, &["invalid peer certificate"]);
}

/// Writes a broker's settings with the permissions that the manual lists, except the `withheld`.
fn write_permissions(folder: &Folder, withheld: &[(&str, &str)]) {
    let user = |name: &str, publishes_on: &str, listens_to: &str| {
        let grant = |action, subject| {
            let subject = if withheld.contains(&(name, action)) { "other" } else { subject };
            format!("{action}: '{subject}'")
        };
        let grants = [grant("publish", publishes_on), grant("subscribe", listens_to)].join(", ");
        format!("{{ user: {name}, password: s3cret, permissions: {{ {grants} }} }}")
    };
    let users = [user("origin", "a", "a.keyframe"), user("edge", "a.keyframe", "a")].join(", ");
    folder.write("broker.conf", format!("authorization {{ users: [{users}] }}"));
}

fn broker_with_permissions(folder: &Folder, withheld: &[(&str, &str)]) -> (Process, String) {
    write_permissions(folder, withheld);
    nats_server(None, &["--config", folder.path("broker.conf").to_str().unwrap()])
}

/// The arguments for the `origin` or the `edge`, as the user of that name.
fn as_user(name: &str, url: &str) -> String {
    let command = if name == "origin" { "play snake --demo --publish" } else { "edge" };
    format!("{command} {}/a --port 0", url.replace("://", &format!("://{name}:s3cret@")))
}

#[test]
#[ignore = "needs nats-server"]
fn a_missing_permission_is_an_error_at_the_start() {
    let folder = Folder::new();
    for (name, action, denial) in [
        ("origin", "publish", r#"Publish to \"a\""#),
        ("origin", "subscribe", r#"Subscription to \"a.keyframe\""#),
        ("edge", "publish", r#"Publish to \"a.keyframe\""#),
        ("edge", "subscribe", r#"Subscription to \"a\""#),
    ] {
        let (_broker, url) = broker_with_permissions(&folder, &[(name, action)]);
        let mut refused = folder.start(&as_user(name, &url));
        assert_eq!(refused.wait().code(), Some(1));
        let error = refused.wait_for("error: can't use the broker");
        assert!(error.contains(denial) && !refused.output().contains("s3cret"), "{error}");
    }
}

#[test]
#[ignore = "needs nats-server"]
fn a_permission_that_is_taken_away_is_tried_until_it_is_back() {
    let folder = Folder::new();
    let (broker, url) = broker_with_permissions(&folder, &[]);
    let reload = |withheld: &[(&str, &str)]| {
        write_permissions(&folder, withheld);
        assert!(signal(broker.id(), "HUP"));
    };
    let edge = folder.start(&as_user("edge", &url));
    edge.site();
    let origin = folder.start(&as_user("origin", &url));
    origin.site();
    eventually("the edge is in step", || edge.site().is_healthy());
    assert!(!edge.output().contains("not from gifcast"));

    reload(&[("edge", "subscribe"), ("origin", "subscribe"), ("origin", "publish")]);
    origin.wait_for("Permissions Violation for Subscription");
    origin.wait_for("Permissions Violation for Publish");
    eventually("the edge says why it is stale", || {
        edge.site().get("healthz").text() == "The broker denies a subject.\n"
    });
    assert_eq!(origin.output().matches("Violation for Publish").count(), 1);

    // The edge has missed frames, so it gets in step only if its wish is heard too.
    reload(&[]);
    eventually("the edge is in step again", || edge.site().is_healthy());
}

#[test]
fn a_wrong_address_is_refused_without_quoting_its_password() {
    let folder = Folder::new();
    for (arguments, words) in [
        ("edge nats://ann:s3cret@localhost", "put a subject"),
        ("play snake --publish http://ann:s3cret@localhost/a", "nats://HOST/SUBJECT"),
        ("play snake --headless --publish nats://ann:s3cret@localhost/a", "cannot be used with"),
        ("play snake nats://ann:s3cret@localhost/a", "nats://…@localhost/a"),
    ] {
        let output = folder.command(GIFCAST, arguments).output().unwrap();
        assert_fails(&output, 2, &[words]);
        assert!(!String::from_utf8_lossy(&output.stderr).contains("s3cret"));
    }
    assert_fails(&folder.run("show nats://ann:s3cret@localhost/a"), 1, &["nats://…@localhost/a"]);
}

#[test]
fn warnings_are_logged_whatever_else_is_asked_for() {
    let (folder, arguments) =
        (Folder::new(), format!("edge nats://127.0.0.1:{}/a --port 0", free_port()));
    for (rules, is_verbose) in
        [("", false), ("other=debug", false), ("gifcast=info", true), ("info", true)]
    {
        let mut edge = Process::spawn(folder.command(GIFCAST, &arguments).env("RUST_LOG", rules));
        edge.wait_for("The broker is away.");
        edge.end_with("TERM");
        assert_eq!(edge.output().contains("stopping"), is_verbose, "{rules}");
    }
}

#[test]
#[ignore = "needs nats-server, chromium, chromium-driver and xvfb"]
fn a_page_moves_again_after_its_edge_or_its_origin_has_restarted() {
    let (_turn, browser, folder) = (turn(), Chromium::start(), Folder::new());
    let (_broker, url) = nats_server(None, &[]);
    let start_origin = || folder.start(&format!("play snake --demo --port 0 --publish {url}/a"));
    let edge_arguments = format!("edge {url}/a --port {}", free_port());
    let (mut origin, mut edge) = (start_origin(), folder.start(&edge_arguments));
    browser.open(&edge.site().url);
    browser.wait_until("document.querySelector('h1')?.innerText == 'Snake'");
    assert_moves(|| browser.screenshot());

    edge.end_with("TERM");
    let _edge = folder.start(&edge_arguments);
    assert_moves(|| browser.screenshot());

    origin.end_with("TERM");
    browser.wait_until("document.body.innerText.includes('The source is away')");
    let _origin = start_origin();
    assert_moves(|| browser.screenshot());
    browser.wait_until("document.body.dataset.mood == 'good'");
}

//! The hosted workplaces, by their variables and the headers that their proxies send. The real
//! JupyterHub and code-server are in `python/tests/test_places.py`.

use std::io::{self, BufRead, BufReader, Write};
use std::net::{Shutdown, TcpListener, TcpStream};

use gifcast_testing::{Process, Site, eventually};

use crate::{Folder, GIFCAST, assert_fails};

type Pairs<'a> = &'a [(&'a str, &'a str)];

const PREFIX: (&str, &str) = ("JUPYTERHUB_SERVICE_PREFIX", "/user/ada/");
const HUB: Pairs = &[PREFIX, ("JUPYTERHUB_PUBLIC_URL", ""), ("JUPYTERHUB_OAUTH_CALLBACK_URL", "")];
const NAMED_HUB: Pairs = &[PREFIX, ("JUPYTERHUB_PUBLIC_URL", "https://hub.example.org/user/ada/")];
const CODESPACE: Pairs = &[
    ("CODESPACE_NAME", "fluffy-cat"),
    ("GITHUB_CODESPACES_PORT_FORWARDING_DOMAIN", "app.github.dev"),
];
const CODE_SERVER: Pairs = &[("VSCODE_PROXY_URI", "https://{{port}}.code.example.org")];

const JUPYTER: (&str, &str) = ("x-proxycontextpath", "/user/ada/proxy/5002");
const HTML: (&str, &str) = ("accept", "text/html");

/// gifcast on a free port, in a place with these variables.
struct Guest {
    process: Process,
    site: Site,
    _folder: Folder,
}

impl Guest {
    fn start(variables: Pairs, arguments: &str) -> Guest {
        let folder = Folder::new();
        let mut command = folder.command(GIFCAST, &format!("{arguments} --port 0"));
        let process = Process::spawn(command.envs(variables.iter().copied()));
        Guest { site: process.site(), process, _folder: folder }
    }

    /// `text` with the real port in the place of `PORT`.
    fn fill(&self, text: &str) -> String {
        text.replace("PORT", self.site.authority().rsplit(':').next().unwrap())
    }

    /// The first link that the banner has with this `label`.
    fn link(&self, label: &str) -> String {
        self.process.wait_for(&format!("  {label} ")).trim().to_owned()
    }

    /// The status for a GET with exactly these headers.
    fn code(&self, path: &str, headers: Pairs) -> u16 {
        let lines = headers.iter().map(|(name, value)| format!("{name}: {value}\r\n"));
        let request = format!("GET /{path} HTTP/1.1\r\n{}\r\n", String::from_iter(lines));
        let reply = BufReader::new(self.site.send_raw(&self.fill(&request)));
        reply.lines().next().unwrap().unwrap().split(' ').nth(1).unwrap().parse().unwrap()
    }

    fn socket_code(&self, headers: Pairs) -> u16 {
        let handshake = [
            ("connection", "Upgrade"),
            ("upgrade", "websocket"),
            ("sec-websocket-version", "13"),
            ("sec-websocket-key", "AAAAAAAAAAAAAAAAAAAAAA=="),
        ];
        self.code("channel", &[&handshake, headers].concat())
    }
}

#[test]
fn the_first_link_is_the_one_that_the_place_gives_the_real_port() {
    let callback = "https://ada.hub.example.org/user/ada/oauth_callback";
    let subdomains = [HUB, &[("JUPYTERHUB_OAUTH_CALLBACK_URL", callback)]].concat();
    let editor = "https://hub.example.org/user/ada/code/proxy/{{port}}/";
    let editor_on_hub = [HUB, &[("VSCODE_PROXY_URI", editor)]].concat();
    let cases: [(Pairs, &str); 6] = [
        (HUB, "/user/ada/proxy/PORT/"),
        (NAMED_HUB, "https://hub.example.org/user/ada/proxy/PORT/"),
        (&subdomains, "https://ada.hub.example.org/user/ada/proxy/PORT/"),
        (&editor_on_hub, "https://hub.example.org/user/ada/code/proxy/PORT/"),
        (CODESPACE, "https://fluffy-cat-PORT.app.github.dev/"),
        (CODE_SERVER, "https://PORT.code.example.org/"),
    ];
    for (variables, address) in cases {
        let game = Guest::start(variables, "play snake --token t");
        assert_eq!(game.link("Play"), game.fill(address) + "?token=t");
        let arcade = Guest::start(variables, "serve");
        assert_eq!(arcade.link("Open"), arcade.fill(address));
    }
}

#[test]
fn variables_that_make_no_address_are_passed_over() {
    let cases: [Pairs; 6] = [
        &[("VSCODE_PROXY_URI", "https://{{port}}.{{host}}/")],
        &[("VSCODE_PROXY_URI", "./proxy/{{port}}/")],
        &[("VSCODE_PROXY_URI", "https://example.org/no-port/")],
        &[CODESPACE[1], ("CODESPACE_NAME", "a b")],
        &[HUB, &[(PREFIX.0, "//example.org/")]].concat(),
        &[HUB, &[(PREFIX.0, "/user/?ada/")]].concat(),
    ];
    for variables in cases {
        let game = Guest::start(variables, "play snake --token t");
        assert_eq!(game.link("Play"), format!("{}?token=t", game.site.url), "{variables:?}");
    }
}

#[test]
fn a_given_address_wins_and_may_hold_the_port() {
    let game = Guest::start(NAMED_HUB, "play snake --public-url https://p{{port}}.example.org");
    assert!(game.link("Public").starts_with(&game.fill("https://pPORT.example.org/?token=")));
    assert_eq!(game.code("healthz", &[("host", "pPORT.example.org")]), 200);
    assert_eq!(game.code("healthz", &[("host", "hub.example.org")]), 403);
}

#[test]
fn the_banner_says_what_a_link_needs() {
    let hub = Guest::start(HUB, "play snake");
    hub.process.wait_for(&hub.fill("as in https://hub.example.org/user/ada/proxy/PORT/"));
    assert!(hub.process.wait_for("answers 404").contains("pip install jupyter-server-proxy"));
    let codespace = Guest::start(CODESPACE, "wall");
    codespace.process.wait_for(&codespace.fill("make port PORT public"));
}

#[test]
fn a_known_name_is_the_only_one_that_is_let_in() {
    let cases = [
        (NAMED_HUB, "hub.example.org", "other.example.org"),
        (CODESPACE, "fluffy-cat-PORT.app.github.dev", "other-cat-PORT.app.github.dev"),
        (CODE_SERVER, "PORT.code.example.org", "1.code.example.org"),
    ];
    for (variables, own, foreign) in cases {
        let game = Guest::start(variables, "play snake");
        assert_eq!(game.code("healthz", &[("host", own)]), 200);
        let claims = [("host", foreign), ("x-forwarded-host", own), JUPYTER];
        assert_eq!(game.code("healthz", &claims), 403);
        for (name, code) in [(own, 101), (foreign, 403)] {
            let origin = format!("https://{name}");
            assert_eq!(game.socket_code(&[("host", own), ("origin", &origin)]), code);
        }
    }
}

#[test]
fn a_hub_without_a_name_lets_in_what_only_its_proxy_can_send() {
    let game = Guest::start(HUB, "play snake --no-private");
    let (host, origin) = (("host", "any.example.org"), ("origin", "http://any.example.org"));
    let forwarded = ("x-forwarded-for", "192.0.2.1");
    assert_eq!(game.code("status.json", &[host, JUPYTER, ("connection", "close")]), 200);
    assert_eq!(game.code("status.json", &[host, JUPYTER]), 200);
    assert_eq!(game.socket_code(&[host, origin, forwarded]), 101);

    let from_a_page = [host, JUPYTER, forwarded, ("connection", "keep-alive")];
    assert_eq!(game.code("status.json", &from_a_page), 403);
    assert_eq!(game.code("status.json", &[host, ("connection", "close")]), 403);
    assert_eq!(game.socket_code(&[host, origin]), 403);
    assert_eq!(game.socket_code(&[host, ("origin", "http://example.org"), forwarded]), 403);

    let elsewhere = Guest::start(&[], "play snake");
    assert_eq!(elsewhere.code("status.json", &[host, JUPYTER]), 403);
}

#[test]
fn watching_is_private_on_a_hub_unless_it_is_told_otherwise() {
    for (command, path) in [("play snake", "status.json"), ("wall", "screens.json")] {
        let guest = Guest::start(HUB, command);
        let link = guest.link("Watch");
        assert_eq!(guest.site.get(path).code(), 403);
        assert_eq!(guest.site.get(&format!("{path}{}", query_of(&link))).code(), 200);

        let code = |variables, options| {
            Guest::start(variables, &format!("{command} {options}")).site.get(path).code()
        };
        assert_eq!(code(HUB, "--public-url https://example.org/"), 403);
        assert_eq!([code(HUB, "--no-private"), code(CODESPACE, "")], [200; 2]);
        let both = Folder::new().run(&format!("{command} --private --no-private"));
        assert_fails(&both, 2, &["--private", "--no-private"]);
    }
}

#[test]
fn an_arcade_on_a_hub_has_an_open_lobby_and_private_rooms() {
    let arcade = Guest::start(HUB, "serve");
    let (room, query) = arcade.site.open_room("game=snake");
    assert_eq!(room.get("status.json").code(), 403);
    assert_eq!(room.get(&format!("status.json{query}")).code(), 200);
}

#[cfg(unix)]
#[test]
#[ignore = "needs nats-server"]
fn a_hub_can_publish_and_an_edge_there_is_private() {
    let (_broker, address) = gifcast_testing::nats_server(None, &[]);
    let url = format!("{address}/snake");
    let origin = Guest::start(HUB, &format!("play snake --demo --publish {url}"));
    origin.process.wait_for("each edge decides");
    let edge = Guest::start(HUB, &format!("edge {url}"));
    let still = format!("still.png{}", query_of(&edge.link("Open")));
    eventually("the edge has a picture", || edge.site.get(&still).code() == 200);
    assert_eq!([&origin, &edge].map(|guest| guest.site.get("still.png").code()), [403; 2]);
}

#[test]
fn joiners_get_an_address_that_needs_no_login() {
    let cases = [
        (HUB, "http://127.0.0.1:PORT/"),
        (CODE_SERVER, "http://127.0.0.1:PORT/"),
        (CODESPACE, "https://fluffy-cat-PORT.app.github.dev/"),
    ];
    for (variables, address) in cases {
        let wall = Guest::start(variables, "wall --token t");
        let (address, link) = (wall.fill(address), wall.link("Join"));
        let code = link.strip_prefix(&address).unwrap();
        assert!(wall.site.get_with(code, &[HTML]).text().contains(&format!("<span>{link}</span>")));
        let page = wall.site.get_with("?token=t", &[HTML]).text();
        assert!(page.contains(&format!("data-address=\"{address}\"")));
    }
}

#[test]
fn every_stream_ends_when_it_goes_through_jupyter() {
    let game = Guest::start(&[], "play snake --demo");
    for path in ["", "live.gif", "live.gif?as=gif", "live.gif?as=multipart"] {
        assert!(game.site.get_with(path, &[JUPYTER]).pictures().count() > 0, "{path}");
    }
    let jpeg = game.site.get_with("live.mjpeg", &[JUPYTER]).bytes();
    assert!(jpeg.starts_with(b"\xff\xd8") && jpeg.ends_with(b"\xff\xd9"));
}

#[test]
fn the_page_on_a_hub_shares_whole_links() {
    let game = Guest::start(HUB, "play snake --token t");
    let headers = [HTML, JUPYTER, ("host", "hub.example.org"), ("x-forwarded-proto", "https,http")];
    let page = game.site.get_with("?token=t", &headers).text();
    assert!(page.contains("value=\"https://hub.example.org/user/ada/proxy/5002/?token=t\""));
    assert!(page.contains("can log in"));
}

#[test]
fn a_codespace_watches_and_steers_through_its_proxy() {
    let game = Guest::start(CODESPACE, "play snake --token t");
    let name = game.fill("fluffy-cat-PORT.app.github.dev");
    let origin = format!("https://{name}");
    // Reports differ on whether the proxy passes the public name on as `Host`.
    for host in [name.clone(), game.fill("localhost:PORT")] {
        let proxy = codespace_proxy(&game.site, name.clone(), host);
        let page = proxy.get_with("?token=t", &[HTML]).text();
        assert!(page.contains(&format!("value=\"{origin}/?token=t\"")));
        assert!(proxy.get("live.gif").pictures().nth(1).is_some());
        let post = |origin| proxy.post_with("keys?token=t", &[("origin", origin)], "down").code();
        assert_eq!([post(&origin), post("https://other-cat-5002.app.github.dev")], [204, 403]);
    }
    eventually("the snake goes down", || {
        game.site.status()["state"]["body"][0][1].as_i64() > Some(15)
    });
}

fn query_of(link: &str) -> &str {
    &link[link.find('?').unwrap()..]
}

/// Forwards a port as Codespaces does, for one request on each connection. The public `name` goes
/// into `X-Forwarded-Host`, and an `Origin` with that name becomes localhost.
fn codespace_proxy(server: &Site, name: String, host: String) -> Site {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let site = Site::new(format!("http://{}/", listener.local_addr().unwrap()));
    let target = server.authority().to_owned();
    let local_origin = format!("http://{}", target.replace("127.0.0.1", "localhost"));
    let rewrite = move |line: String| match line.split_once(": ") {
        Some(("host", _)) => {
            format!("host: {host}\r\nx-forwarded-host: {name}\r\nx-forwarded-proto: https")
        }
        Some(("origin", origin)) if origin == format!("https://{name}") => {
            format!("origin: {local_origin}")
        }
        _ => line,
    };
    std::thread::spawn(move || {
        for mut viewer in listener.incoming().flatten() {
            let mut server = TcpStream::connect(&target).unwrap();
            let mut request = BufReader::new(viewer.try_clone().unwrap());
            let head = (&mut request).lines().map(Result::unwrap);
            for line in head.take_while(|line| !line.is_empty()) {
                write!(server, "{}\r\n", rewrite(line)).unwrap();
            }
            write!(server, "\r\n").unwrap();
            let mut reply = server.try_clone().unwrap();
            std::thread::spawn(move || io::copy(&mut reply, &mut viewer));
            std::thread::spawn(move || {
                let _ = io::copy(&mut request, &mut server);
                server.shutdown(Shutdown::Both)
            });
        }
    });
    site
}

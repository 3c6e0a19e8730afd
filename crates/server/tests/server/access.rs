use gifcast_port::Port;
use gifcast_server::ServerOptions;
use gifcast_testing::eventually;
use tungstenite::Message;
use tungstenite::client::IntoClientRequest;

use crate::{HTML, Stage};

#[test]
fn only_the_token_steers() {
    let stage = Stage::new();
    for query in ["", "?token=", "?token=secre", "?token=secrets", "?token=a&token=b"] {
        assert_eq!(stage.site.post(&format!("keys{query}"), "up").code(), 403, "{query}");
        let socket = tungstenite::connect(format!("ws://{}/keys{query}", stage.site.authority()));
        assert!(matches!(socket, Err(tungstenite::Error::Http(reply)) if reply.status() == 403));
        let page = stage.site.get_with(&query.replace("secret", "x"), HTML).text();
        assert!(!page.contains("secret") && !page.contains("action=\"keys"), "{query}");
    }
    assert_eq!(stage.keys_as_words(), "");
    assert!(stage.site.get_with("", HTML).text().contains("To play, open the link"));
    assert!(!stage.site.get("status.json").text().contains("secret"));
}

#[test]
fn keys_come_as_words_or_as_a_form() {
    let stage = Stage::new();
    for body in ["W -up\r\n2:down", "keys=left+-left", ""] {
        assert_eq!(stage.site.post("keys?token=secret", body).code(), 204);
    }
    assert_eq!(stage.keys_as_words(), "up -up 2:down left -left");
}

#[test]
fn bad_keys_are_refused_whole() {
    let stage = Stage::new();
    let post = |body: &str| stage.site.post("keys?token=secret", body);
    let reply = post("up jump");
    assert_eq!(reply.code(), 400);
    assert!(reply.text().starts_with("\"jump\" is not a key"));
    assert_eq!(post(&" ".repeat(4097)).code(), 413);
    assert_eq!(post(&"x ".repeat(257)).code(), 429);
    assert_eq!(stage.keys_as_words(), "");
}

#[test]
fn a_page_that_goes_away_lets_go_of_its_keys() {
    let stage = Stage::new();
    let url = format!("ws://{}/keys?token=secret", stage.site.authority());
    let (mut socket, _) = tungstenite::connect(url).unwrap();
    socket.send(Message::text("up left")).unwrap();
    socket.send(Message::text("-up")).unwrap();
    drop(socket);
    let mut words = Vec::new();
    eventually("the keys arrive", || {
        words.extend(stage.screen.take_events().iter().map(ToString::to_string));
        words.len() >= 4
    });
    assert_eq!(words, ["up", "left", "-up", "-left"]);
}

#[test]
fn a_server_on_loopback_answers_only_to_its_own_names() {
    let public_url = "https://Games.Example.org/snake".parse().ok();
    let stage = Stage::with(ServerOptions { public_url, ..ServerOptions::default() }, "Test");
    let code = |host| stage.site.get_with("status.json", &[("host", host)]).code();
    for ours in ["localhost:9000", "LOCALHOST.", "127.0.0.1", "[::1]:80", "games.example.org"] {
        assert_eq!(code(ours), 200, "{ours}");
    }
    for foreign in ["example.org", "localhost.example.org", "127.0.0.1.example.org", "notlocalhost"]
    {
        assert_eq!(code(foreign), 403, "{foreign}");
    }
    assert!(
        stage.site.get_with("", HTML).text().contains("https://games.example.org/snake/live.gif")
    );
}

#[test]
fn a_foreign_page_may_watch_but_not_steer_even_with_the_token() {
    let public_url = "https://games.example.org/".parse().ok();
    let stage = Stage::with(ServerOptions { public_url, ..ServerOptions::default() }, "Test");
    let post = |origin, site| {
        let headers = [("origin", origin), ("sec-fetch-site", site)];
        stage.site.post_with("keys?token=secret", &headers, "up").code()
    };
    let opens_socket = |origin: &str| {
        let url = format!("ws://{}/keys?token=secret", stage.site.authority());
        let mut request = url.into_client_request().unwrap();
        request.headers_mut().insert("origin", origin.parse().unwrap());
        tungstenite::connect(request).is_ok()
    };
    for foreign in ["https://example.org", "http://localhost.example.org", "nonsense"] {
        assert!(post(foreign, "") == 403 && !opens_socket(foreign), "{foreign}");
        let status = stage.site.get_with("status.json", &[("origin", foreign)]);
        assert_eq!((status.code(), status.header("access-control-allow-origin")), (200, ""));
    }
    assert!(post("null", "cross-site") == 403 && !opens_socket("null"));
    assert_eq!(stage.keys_as_words(), "");

    for ours in ["https://games.example.org", stage.site.url.trim_end_matches('/')] {
        assert!(post(ours, "") == 204 && opens_socket(ours), "{ours}");
    }
    assert_eq!([post("null", ""), post("https://proxy.example.org", "same-origin")], [204; 2]);
}

#[test]
fn a_users_text_stays_text_in_the_page() {
    let token = "\"><b>&ü #".parse().ok();
    let stage = Stage::with(ServerOptions { token, ..ServerOptions::default() }, "<b>old</b>");
    let query = stage.screen.links().steering("");
    let page = stage.site.get_with(&query, HTML).text();
    assert!(page.contains("action=\"keys") && !page.contains("<b>"));
    assert_eq!(stage.site.post(&format!("keys{query}"), "up").code(), 204);
}

#[test]
fn the_own_page_is_known_behind_a_proxy_that_hides_its_name() {
    let stage = Stage::new();
    let origin = ("origin", "http://pictures.example");
    let post = |headers| stage.site.post_with("keys?token=secret", headers, "up").code();
    let own = [origin, ("gifcast-page", "1")];
    assert_eq!((post(&own[..1]), post(&own)), (403, 204));

    // A foreign page would have to ask before it may send that header.
    let mut question = stage.site.send_raw(
        "OPTIONS /keys HTTP/1.0\r\nOrigin: http://evil.example\r\n\
         Access-Control-Request-Method: POST\r\nAccess-Control-Request-Headers: gifcast-page\r\n\r\n",
    );
    let answer = std::io::read_to_string(&mut question).unwrap().to_lowercase();
    assert!(answer.starts_with("http/1.0 4") && !answer.contains("access-control-allow"));
}

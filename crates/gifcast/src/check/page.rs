//! The page of `check --watch`. A bulletin tells it when there are new findings to fetch.
//!
//! A program's messages may hold secrets, so all of it needs the token.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;
use askama::Template;
use axum::Router;
use axum::extract::{Query, Request, State};
use axum::http::StatusCode;
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use gifcast_exercise::{Exercise, Report, Verdict};
use gifcast_server::{
    Edition, Gallery, Links, Refusal, Screens, Server, ServerOptions, Token, live_page, random_word,
};
use parking_lot::Mutex;
use serde::Deserialize;
use serde_json::json;

use super::replay::{self, Replay};
use super::{Checked, text};

const STYLE: &str = include_str!("../../web/check.css");
const SCRIPT: &str = include_str!("../../web/check.js");

/// It never gets a screen, and is only there for its bulletin.
const GALLERY: Gallery = Gallery {
    folder: "screens",
    home: "Tasks",
    history_bytes: 0,
    reuses_names: false,
    missing: |_| "There is nothing at this address.\n".into_response(),
};

pub struct Page {
    pub server: Server,
    screens: Screens,
    shared: Arc<Shared>,
    /// Tells the newest findings from all others, also from those before a restart.
    findings_id: Option<String>,
}

struct Shared {
    token: Token,
    title: String,
    /// The newest findings, as a part of the page. No earlier ones are kept.
    findings: Mutex<String>,
    is_check_wanted: AtomicBool,
}

#[derive(Template)]
#[template(path = "check.html")]
struct Frame<'a> {
    title: &'a str,
}

#[derive(Template)]
#[template(path = "check_findings.html")]
struct Findings<'a> {
    exercise: &'a Exercise,
    checked: &'a Checked,
}

fn summary(report: &Report) -> String {
    let working = report.tasks.iter().filter(|task| task.verdict.is_passed()).count();
    format!("{working} of {} passed", report.tasks.len())
}

impl Page {
    pub fn start(options: &ServerOptions, exercise: &Exercise) -> Result<Page> {
        let shared = Arc::new(Shared {
            token: options.token.clone().map_or_else(Token::random, Ok)?,
            title: exercise.title.clone(),
            findings: Mutex::default(),
            is_check_wanted: AtomicBool::default(),
        });
        let routes = Router::new()
            .route("/", get(frame))
            .route("/findings", get(findings))
            .route("/again", post(again))
            .route_layer(middleware::from_fn_with_state(shared.clone(), keep_private))
            .with_state(shared.clone());
        let (server, screens) =
            Server::start_gallery(options, GALLERY, |screens| Ok((routes, screens)))?;
        let page = Page { server, screens, shared, findings_id: None };
        page.show_checking();
        Ok(page)
    }

    pub fn links(&self) -> Links {
        self.server.links().private(&self.shared.token)
    }

    /// Has somebody pressed the button since the last call?
    pub fn take_wish_for_check(&self) -> bool {
        self.shared.is_check_wanted.swap(false, Ordering::Relaxed)
    }

    pub fn show_checking(&self) {
        self.post_bulletin(true);
    }

    pub fn show(&mut self, exercise: &Exercise, checked: &Checked) -> Result<()> {
        let findings = Findings { exercise, checked }.render()?;
        *self.shared.findings.lock() = findings;
        self.findings_id = Some(random_word()?);
        self.post_bulletin(false);
        Ok(())
    }

    fn post_bulletin(&self, is_checking: bool) {
        let content = json!({ "is_checking": is_checking, "findings_id": self.findings_id });
        let token = Some(self.shared.token.clone());
        self.screens.post_bulletin(vec![Edition { token, content }]);
    }
}

#[derive(Default, Deserialize)]
struct TokenQuery {
    token: String,
}

async fn keep_private(State(shared): State<Arc<Shared>>, request: Request, next: Next) -> Response {
    let Query(query) = Query::<TokenQuery>::try_from_uri(request.uri()).unwrap_or_default();
    if shared.token.is(&query.token) {
        return next.run(request).await;
    }
    let reason = "This page is private. Use the link with ?token=… that gifcast printed when it \
                  last started.\n";
    (StatusCode::FORBIDDEN, reason).into_response()
}

async fn frame(State(shared): State<Arc<Shared>>) -> Result<Response, Refusal> {
    let (style, script) = ([replay::STYLE, STYLE].concat(), [replay::SCRIPT, SCRIPT].concat());
    live_page(&shared.title, &style, &Frame { title: &shared.title }, &script)
}

/// It goes as plain text, because on its own it would lack the page's security policy.
async fn findings(State(shared): State<Arc<Shared>>) -> String {
    shared.findings.lock().clone()
}

async fn again(State(shared): State<Arc<Shared>>) -> StatusCode {
    shared.is_check_wanted.store(true, Ordering::Relaxed);
    StatusCode::NO_CONTENT
}

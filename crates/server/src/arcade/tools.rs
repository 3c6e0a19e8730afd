//! Pages in the arcade that compute something, at no cost to the games.

use std::collections::BTreeMap;
use std::sync::Arc;

use askama::Template;
use axum::Router;
use axum::extract::Query;
use axum::http::StatusCode;
use axum::response::Response;
use axum::routing::get;
use tokio::sync::{Semaphore, oneshot};

use crate::http::{BASE_STYLE, Refusal, html};

const STYLE: &str = include_str!("../../web/lobby.css");

/// One page is worked out at a time, and this many requests may wait for their turn.
const MAX_WAITING: usize = 128;

/// A page whose contents follow from its query alone, so that its address can be shared.
#[derive(Clone, Copy, Debug)]
pub struct Tool {
    /// Its path under the lobby.
    pub name: &'static str,
    /// Its name in a heading.
    pub title: &'static str,
    /// One line that says what it is for.
    pub summary: &'static str,
    /// Its own CSS.
    pub style: &'static str,
    /// Its HTML for a query. It must escape what it quotes, and bound its own work.
    pub body: fn(&BTreeMap<String, String>) -> String,
}

#[derive(Template)]
#[template(path = "tool.html")]
struct Page<'a> {
    nonce: &'a str,
    tool: Tool,
    body: String,
}

struct Queue {
    places: Semaphore,
    turn: Arc<Semaphore>,
}

pub fn routes(tools: &[Tool]) -> Router {
    let queue =
        Arc::new(Queue { places: Semaphore::new(MAX_WAITING), turn: Arc::new(Semaphore::new(1)) });
    tools.iter().fold(Router::new(), |router, &tool| {
        let queue = queue.clone();
        router.route(
            &format!("/{}", tool.name),
            get(async move |Query(query)| page(tool, &queue, query).await),
        )
    })
}

async fn page(
    tool: Tool,
    queue: &Queue,
    query: BTreeMap<String, String>,
) -> Result<Response, Refusal> {
    let busy = || {
        (
            StatusCode::SERVICE_UNAVAILABLE,
            "Too many ask at once. Try again in a moment.\n".to_owned(),
        )
    };
    let _place = queue.places.try_acquire().map_err(|_| busy())?;
    let turn = queue.turn.clone().acquire_owned().await.map_err(|_| busy())?;
    let (reply, body) = oneshot::channel();
    // The thread holds the turn, because it works on even if its visitor has left.
    let work = move || {
        let _turn = turn;
        // On Linux, this lowers the priority of this thread alone.
        #[cfg(target_os = "linux")]
        let _ = rustix::process::nice(19);
        let _ = reply.send((tool.body)(&query));
    };
    std::thread::Builder::new().name(tool.name.into()).spawn(work).map_err(|_| busy())?;
    let body = body
        .await
        .map_err(|_| (StatusCode::INTERNAL_SERVER_ERROR, "That went wrong.\n".to_owned()))?;
    html(|nonce| Page { nonce, tool, body }.render())
}

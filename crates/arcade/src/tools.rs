//! Pages in the arcade that compute something, at no cost to the games.
//!
//! Each request gets a quick try first. One that needs longer moves to a lane of its own, so that
//! hard questions wait only for each other.

use std::collections::BTreeMap;
use std::sync::Arc;

use askama::Template;
use axum::Router;
use axum::extract::Query;
use axum::http::StatusCode;
use axum::response::Response;
use axum::routing::get;
use gifcast_server::{Refusal, plain_page};
use tokio::sync::{Semaphore, oneshot};

use crate::STYLE;

/// How many requests may wait for their quick try, and how many for a longer one. A full lecture
/// hall fits in the first, and a class in the second.
const QUICK_PLACES: usize = 1024;
const SLOW_PLACES: usize = 256;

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
    /// The same as `body`, or `None` if that takes more than some hundredths of a second.
    pub quick_body: fn(&BTreeMap<String, String>) -> Option<String>,
    /// Its HTML for a query. It must escape what it quotes, and bound its own work.
    pub body: fn(&BTreeMap<String, String>) -> String,
}

#[derive(Template)]
#[template(path = "tool.html")]
struct Page {
    tool: Tool,
    body: String,
}

/// Requests that are worked out one at a time, in the order in which they came.
struct Lane {
    places: Semaphore,
    turn: Arc<Semaphore>,
}

struct Lanes {
    quick: Lane,
    slow: Lane,
}

pub fn routes(tools: &[Tool]) -> Router {
    let lanes = Arc::new(Lanes { quick: Lane::new(QUICK_PLACES), slow: Lane::new(SLOW_PLACES) });
    tools.iter().fold(Router::new(), |router, &tool| {
        let lanes = lanes.clone();
        router.route(
            &format!("/{}", tool.name),
            get(async move |Query(query)| page(tool, &lanes, query).await),
        )
    })
}

async fn page(
    tool: Tool,
    lanes: &Lanes,
    query: BTreeMap<String, String>,
) -> Result<Response, Refusal> {
    let quick_query = query.clone();
    let body = match lanes.quick.run(tool.name, move || (tool.quick_body)(&quick_query)).await? {
        Some(body) => body,
        None => lanes.slow.run(tool.name, move || (tool.body)(&query)).await?,
    };
    plain_page(tool.title, &[STYLE, tool.style].concat(), &Page { tool, body })
}

impl Lane {
    fn new(places: usize) -> Lane {
        Lane { places: Semaphore::new(places), turn: Arc::new(Semaphore::new(1)) }
    }

    /// Waits for its turn, and then does `work` on a thread called `name`.
    async fn run<T: Send + 'static>(
        &self,
        name: &str,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Refusal> {
        let busy = || {
            let message = "Too many ask at once. Try again in a moment.\n";
            (StatusCode::SERVICE_UNAVAILABLE, message.to_owned())
        };
        let _place = self.places.try_acquire().map_err(|_| busy())?;
        let turn = self.turn.clone().acquire_owned().await.map_err(|_| busy())?;
        let (reply, result) = oneshot::channel();
        // The thread holds the turn, because it works on even if its visitor has left.
        let work_in_turn = move || {
            let _turn = turn;
            // On Linux, this lowers the priority of this thread alone.
            #[cfg(target_os = "linux")]
            let _ = rustix::process::nice(19);
            let _ = reply.send(work());
        };
        std::thread::Builder::new().name(name.into()).spawn(work_in_turn).map_err(|_| busy())?;
        result
            .await
            .map_err(|_| (StatusCode::INTERNAL_SERVER_ERROR, "That went wrong.\n".to_owned()))
    }
}

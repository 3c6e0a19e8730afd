//! Pages in the arcade that compute something, at no cost to the games.
//!
//! Each request gets a quick try first. One that needs longer moves to a lane of its own, so that
//! hard questions wait only for each other.

use std::collections::BTreeMap;
use std::sync::Arc;

use askama::Template;
use axum::Router;
use axum::extract::{Query, RawQuery};
use axum::response::{Redirect, Response};
use axum::routing::get;
use gifcast_server::{Refusal, plain_page};

use crate::STYLE;
use crate::lane::Lane;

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

struct Lanes {
    quick: Lane,
    slow: Lane,
}

pub fn routes(tools: &[Tool]) -> Router {
    let lanes = Arc::new(Lanes { quick: Lane::new(QUICK_PLACES), slow: Lane::new(SLOW_PLACES) });
    tools.iter().fold(Router::new(), |router, &tool| {
        let lanes = lanes.clone();
        let page = async move |Query(query)| page(tool, &lanes, query).await;
        let drop_slash = async move |RawQuery(query)| without_slash(tool, query);
        router
            .route(&format!("/{}", tool.name), get(page))
            .route(&format!("/{}/", tool.name), get(drop_slash))
    })
}

/// A tool's page has relative links, so its address must not end in a slash.
fn without_slash(tool: Tool, query: Option<String>) -> Redirect {
    let query = query.map(|query| format!("?{query}")).unwrap_or_default();
    Redirect::permanent(&format!("../{}{query}", tool.name))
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

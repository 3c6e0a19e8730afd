//! The replies for whoever runs the server: its metrics and its health.

use axum::Extension;
use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};

use super::ForScreen;
use crate::Screens;

pub async fn metrics(State(screens): State<Screens>) -> Response {
    let shared = &screens.shared;
    shared.metrics.viewer_memory.set(shared.memory_in_use() as i64);
    let report = shared.metrics.report().map_err(|_| StatusCode::INTERNAL_SERVER_ERROR);
    report.map(|(kind, text)| ([(header::CONTENT_TYPE, kind)], text)).into_response()
}

pub fn health(trouble: Option<&str>) -> (StatusCode, String) {
    match trouble {
        Some(trouble) => (StatusCode::SERVICE_UNAVAILABLE, format!("{trouble}\n")),
        None => (StatusCode::OK, "ok\n".into()),
    }
}

pub async fn screen_health(Extension(screen): ForScreen) -> (StatusCode, String) {
    health(screen.trouble())
}

//! The replies for whoever runs the server: its metrics and its health.

use axum::Extension;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};

use super::InRoom;
use crate::metrics::Metrics;

pub(crate) fn metrics(metrics: &Metrics) -> Response {
    let report = metrics.report().map_err(|_| StatusCode::INTERNAL_SERVER_ERROR);
    report.map(|(kind, text)| ([(header::CONTENT_TYPE, kind)], text)).into_response()
}

pub(crate) fn health(trouble: Option<&str>) -> (StatusCode, String) {
    match trouble {
        Some(trouble) => (StatusCode::SERVICE_UNAVAILABLE, format!("{trouble}\n")),
        None => (StatusCode::OK, "ok\n".into()),
    }
}

pub(super) async fn room_metrics(Extension(room): InRoom) -> Response {
    metrics(room.feed.metrics())
}

pub(super) async fn room_health(Extension(room): InRoom) -> (StatusCode, String) {
    health(room.trouble())
}

//! How to tell a request that has come through jupyter-server-proxy.

use axum::http::{HeaderMap, HeaderName, header};

use super::header_text;

/// The path that the proxy has taken off the request's own, such as `/user/ada/proxy/5002`. Any
/// client can claim one.
pub fn prefix(headers: &HeaderMap) -> Option<&str> {
    // It sends `X-Forwarded-Prefix` too, but so do proxies that pass streams on.
    let prefix = header_text(headers, HeaderName::from_static("x-proxycontextpath"));
    prefix.starts_with('/').then_some(prefix)
}

/// Has the request come through a hub, by signs that no page can give its own requests?
pub fn has_come_through_hub(headers: &HeaderMap) -> bool {
    if header_text(headers, header::UPGRADE).eq_ignore_ascii_case("websocket") {
        // A page can't add any header to a WebSocket's request. The hub's front proxy adds this.
        return headers.contains_key("x-forwarded-for");
    }
    // A page can claim a prefix, but can't keep its browser from asking for `keep-alive`. Jupyter
    // asks for `close`, or for nothing if it uses libcurl.
    let mut wishes = headers.get_all(header::CONNECTION).iter();
    prefix(headers).is_some() && wishes.all(|wish| wish == "close")
}

//! The names under which a request reaches the server.

use std::net::IpAddr;

use axum::http::uri::Authority;

/// The name in a `Host` header, without the port and in lower case.
pub fn host_name(header: &str) -> Option<String> {
    Some(header.parse::<Authority>().ok()?.host().trim_end_matches('.').to_ascii_lowercase())
}

/// Is this a name that no foreign DNS server can point anywhere?
pub fn is_loopback_name(name: &str) -> bool {
    let address = name.trim_matches(['[', ']']).parse::<IpAddr>();
    address.is_ok_and(|address| address.to_canonical().is_loopback())
        || name == "localhost"
        || name.ends_with(".localhost")
}

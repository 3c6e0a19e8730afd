//! Where a request comes from.

use std::net::IpAddr;

use axum::http::{HeaderMap, header};

use super::header_text;
use super::host_name::{host_name, is_loopback_name};
use crate::Links;

/// The address at the other end of a request's connection, which may be a proxy's. Every request
/// has it as an extension.
#[derive(Clone, Copy, Debug)]
pub struct Peer(pub IpAddr);

/// Does somebody ask directly, on the machine that the server runs on? With a public address among
/// its `links`, it has a proxy and can't tell.
pub fn is_from_this_machine(Peer(address): Peer, headers: &HeaderMap, links: &Links) -> bool {
    let host = host_name(header_text(headers, header::HOST));
    let signs_of_a_proxy = ["forwarded", "via", "x-forwarded-for", "x-forwarded-host", "x-real-ip"];
    // Browsers say this, and a proxy doesn't pass it on. nginx gives no other sign of itself.
    let is_direct = header_text(headers, header::CONNECTION).eq_ignore_ascii_case("keep-alive");
    address.is_loopback()
        && is_direct
        && host.is_some_and(|name| is_loopback_name(&name))
        && links.public.is_none()
        && !signs_of_a_proxy.iter().any(|name| headers.contains_key(*name))
}

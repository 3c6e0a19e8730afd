//! The links that a page offers to pass on.

use axum::http::{HeaderMap, HeaderName, header};
use qrcode::render::svg;
use qrcode::{EcLevel, QrCode};

use super::host_name::{host_name, is_loopback_name};
use super::{header_text, jupyter};
use crate::Links;
use crate::access::Right;

pub struct Share {
    /// The screen's address, as others would reach it.
    pub address: String,
    /// The address was made from the request. Behind a proxy, the page's script knows better.
    pub is_guess: bool,
    /// It is a loopback address, which leads any other device to itself.
    pub is_only_for_this_machine: bool,
    /// It leads through a proxy that asks for a login.
    pub needs_login: bool,
    pub links: Vec<SharedLink>,
}

pub struct SharedLink {
    pub id: &'static str,
    pub label: &'static str,
    pub url: String,
}

impl Share {
    /// What a visitor with this `right` may pass on. `headers` are those of their request.
    pub fn new(links: &Links, headers: &HeaderMap, right: Option<Right>) -> Share {
        let host = header_text(headers, header::HOST);
        let is_local = host_name(host).is_none_or(|name| is_loopback_name(&name));
        let public = links.public.as_deref().filter(|address| !address.starts_with('/'));
        let known = public.or(links.network.as_deref().filter(|_| is_local));
        let address = known.map_or_else(|| asked_address(headers) + links.path(), str::to_owned);
        let needs_login = match known {
            Some(_) => public.is_some() && links.needs_login,
            None => jupyter::prefix(headers).is_some(),
        };

        let link = |id, label, url| SharedLink { id, label, url };
        let mut shared =
            vec![link("watch-link", "Link that only watches", links.watching(&address))];
        if right == Some(Right::Host) {
            shared.push(link("steer-link", "Link that steers", links.steering(&address)));
            let seats = [("seat-1", "Player 1's seat"), ("seat-2", "Player 2's seat")];
            for ((id, label), url) in seats.into_iter().zip(links.seats(&address)) {
                shared.push(link(id, label, url));
            }
        }
        let is_guess = known.is_none();
        Share {
            address,
            is_guess,
            is_only_for_this_machine: is_local && is_guess,
            needs_login,
            links: shared,
        }
    }
}

/// The server's address in the visitor's browser, as far as the request tells.
fn asked_address(headers: &HeaderMap) -> String {
    let host = header_text(headers, header::HOST);
    let Some(prefix) = jupyter::prefix(headers) else { return format!("http://{host}/") };
    // Each proxy on the way adds its own scheme behind the browser's.
    let schemes = header_text(headers, HeaderName::from_static("x-forwarded-proto"));
    let scheme = if schemes.starts_with("https") { "https" } else { "http" };
    format!("{scheme}://{host}{prefix}/")
}

impl SharedLink {
    /// An `<svg>` element, which holds only squares and nothing of the link's text.
    pub fn qr_code(&self) -> Option<String> {
        let image = QrCode::with_error_correction_level(&self.url, EcLevel::L)
            .ok()?
            .render::<svg::Color>()
            .module_dimensions(1, 1)
            .build();
        Some(image[image.find("<svg")?..].to_owned())
    }
}

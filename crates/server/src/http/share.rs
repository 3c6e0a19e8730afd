//! The links that a page offers to pass on.

use qrcode::render::svg;
use qrcode::{EcLevel, QrCode};

use super::host_name::{host_name, is_loopback_name};
use crate::Links;
use crate::access::Right;

pub struct Share {
    /// The screen's address, as others would reach it.
    pub address: String,
    /// The address was made from the request. Behind a proxy, the page's script knows better.
    pub is_guess: bool,
    /// It is a loopback address, which leads any other device to itself.
    pub is_only_for_this_machine: bool,
    pub links: Vec<SharedLink>,
}

pub struct SharedLink {
    pub id: &'static str,
    pub label: &'static str,
    pub url: String,
}

impl Share {
    /// What a visitor with this `right` may pass on. `host` is the name in their request.
    pub fn new(links: &Links, host: &str, right: Option<Right>) -> Share {
        let is_local = host_name(host).is_none_or(|name| is_loopback_name(&name));
        let known = if is_local { links.shared() } else { links.public.as_deref() };
        let address =
            known.map_or_else(|| format!("http://{host}/{}", links.path()), str::to_owned);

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
        Share { address, is_guess, is_only_for_this_machine: is_local && is_guess, links: shared }
    }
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

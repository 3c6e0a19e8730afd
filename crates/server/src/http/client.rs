//! Which form of the live picture a client can play.

use axum::http::{HeaderMap, header};
use serde::Deserialize;

use super::header_text;

/// What the image proxies of GitHub, other forges and Gmail have in their user agent. They pass
/// nothing on until the response has ended.
const IMAGE_PROXIES: [&str; 4] = ["github-camo", "go-camo", "Camo Asset Proxy", "GoogleImageProxy"];

pub fn is_image_proxy(headers: &HeaderMap) -> bool {
    let agent = header_text(headers, header::USER_AGENT);
    IMAGE_PROXIES.iter().any(|name| agent.contains(name))
}

/// A form that the URL asks for with `?as=`.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Forced {
    Gif,
    Multipart,
}

#[derive(Clone, Copy)]
pub enum StreamForm {
    /// An endless GIF with the shortest delays. A browser shows each frame as it arrives, and
    /// catches up when it has fallen behind.
    HurriedGif,
    /// An endless GIF with true delays, so that a recording plays at real speed.
    TimedGif,
    /// Complete stills that replace each other.
    Multipart,
    /// The same as JPEG files.
    Mjpeg,
}

impl StreamForm {
    pub fn choose(headers: &HeaderMap, forced: Option<Forced>) -> StreamForm {
        let agent = header_text(headers, header::USER_AGENT);
        // `Sec-Fetch-Dest` would say more, but is missing over plain HTTP. `text/html` is a browser
        // that opens the picture by itself in a tab.
        let accept = header_text(headers, header::ACCEPT);
        let is_browser = accept.starts_with("image/") || accept.starts_with("text/html");
        // WebKit shows only the first frame of a GIF that doesn't end. Chromium names it too.
        let is_webkit = agent.contains("AppleWebKit") && !agent.contains("Chrome/");
        match forced {
            Some(Forced::Multipart) => StreamForm::Multipart,
            None if is_webkit => StreamForm::Multipart,
            _ if is_browser => StreamForm::HurriedGif,
            _ => StreamForm::TimedGif,
        }
    }
}

//! Which form of the live picture a client can play.

use axum::http::{HeaderMap, header};
use serde::Deserialize;

use super::header_text;

/// A form that the URL asks for with `?as=`.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Forced {
    Gif,
    Multipart,
}

pub enum Form {
    Stream(StreamForm),
    /// The last seconds, as a GIF that ends.
    Clip,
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
}

impl Form {
    pub fn choose(headers: &HeaderMap, forced: Option<Forced>) -> Form {
        let agent = header_text(headers, header::USER_AGENT);
        // `Sec-Fetch-Dest` would say more, but is missing over plain HTTP. `text/html` is a browser
        // that opens the picture by itself in a tab.
        let accept = header_text(headers, header::ACCEPT);
        let is_browser = accept.starts_with("image/") || accept.starts_with("text/html");
        let gif = if is_browser { StreamForm::HurriedGif } else { StreamForm::TimedGif };
        Form::Stream(match forced {
            Some(Forced::Gif) => gif,
            Some(Forced::Multipart) => StreamForm::Multipart,
            // These proxies pass nothing on until the response has ended.
            None if agent.contains("github-camo") || agent.contains("GoogleImageProxy") => {
                return Form::Clip;
            }
            // WebKit shows only the first frame of a GIF that doesn't end. Chromium names it too.
            None if agent.contains("AppleWebKit") && !agent.contains("Chrome/") => {
                StreamForm::Multipart
            }
            None => gif,
        })
    }
}

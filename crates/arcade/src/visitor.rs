//! Knows a browser again by a cookie, so that its next game can take the place of its last.

use std::io;

use axum::http::{HeaderMap, header};
use gifcast_server::random_word;

const COOKIE: &str = "gifcast_visitor";

/// The length of a [`random_word`].
const SECRET_LENGTH: usize = 24;

/// A secret that only one browser has. No link holds it, so sharing a room doesn't give it away.
#[derive(Clone, PartialEq, Eq)]
pub struct Visitor(String);

impl Visitor {
    /// The visitor whose cookie the request carries, or else a new one.
    pub fn of(headers: &HeaderMap) -> io::Result<Visitor> {
        let lines = headers.get_all(header::COOKIE).iter().filter_map(|line| line.to_str().ok());
        let secret = lines
            .flat_map(|line| line.split(';'))
            .filter_map(|cookie| cookie.trim().split_once('='))
            .find(|&(name, value)| name == COOKIE && is_secret(value));
        match secret {
            Some((_, secret)) => Ok(Visitor(secret.to_owned())),
            None => random_word().map(Visitor),
        }
    }

    /// The value for `Set-Cookie`. It names no path, so the browser takes the lobby's own, with
    /// whatever prefix a proxy has put before it.
    pub fn cookie(&self) -> String {
        format!("{COOKIE}={}; HttpOnly; SameSite=Lax", self.0)
    }
}

fn is_secret(text: &str) -> bool {
    text.len() == SECRET_LENGTH && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

use std::fmt;
use std::str::FromStr;

use percent_encoding::percent_decode_str;
use url::Url;

const MAX_SUBJECT_LENGTH: usize = 200;

/// A broker and a subject, as in `nats://HOST/SUBJECT`. It prints without its secrets.
#[derive(Clone)]
pub struct Channel {
    /// Scheme, host and port.
    pub(crate) server: String,
    pub(crate) subject: String,
    /// A user without a password is a token.
    pub(crate) user: Option<String>,
    pub(crate) password: Option<String>,
}

/// The text is no channel. The error doesn't quote it, because it may hold a password.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum ChannelError {
    /// It is no `nats://` or `tls://` URL.
    #[error(
        "give the broker as nats://HOST/SUBJECT or tls://HOST/SUBJECT; \
         in a password, write / ? # as %2F %3F %23"
    )]
    Url,
    /// Its path is no subject to publish on.
    #[error(
        "put a subject after the broker's host, as in nats://localhost/games.snake: \
         up to {MAX_SUBJECT_LENGTH} letters, digits, - _ and /, with single dots between them"
    )]
    Subject,
}

impl FromStr for Channel {
    type Err = ChannelError;

    fn from_str(text: &str) -> Result<Channel, ChannelError> {
        let url = Url::parse(text).map_err(|_| ChannelError::Url)?;
        let is_plain = url.query().or(url.fragment()).is_none() && !url.path().contains('@');
        let host = url.host_str().filter(|_| is_plain && matches!(url.scheme(), "nats" | "tls"));
        let (host, port) = (host.ok_or(ChannelError::Url)?, url.port().unwrap_or(4222));

        let subject = url.path().trim_matches('/');
        let is_word = |word: &str| {
            !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || "-_/".contains(c))
        };
        if subject.len() > MAX_SUBJECT_LENGTH || !subject.split('.').all(is_word) {
            return Err(ChannelError::Subject);
        }
        let decode = |text: &str| percent_decode_str(text).decode_utf8_lossy().into_owned();
        Ok(Channel {
            server: format!("{}://{host}:{port}", url.scheme()),
            subject: subject.into(),
            user: Some(url.username()).filter(|user| !user.is_empty()).map(decode),
            password: url.password().map(decode),
        })
    }
}

impl Channel {
    /// Where edges ask for a keyframe.
    pub(crate) fn keyframe_subject(&self) -> String {
        format!("{}.keyframe", self.subject)
    }
}

impl fmt::Display for Channel {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.server, self.subject)
    }
}

//! The address that a proxy or a tunnel gives the server.

use std::str::FromStr;

use url::Url;

/// Stands for the server's port, which may not be known before it listens.
const PORT: &str = "{{port}}";

/// The address that viewers use behind a proxy or a tunnel. `{{port}}` in its text stands for the
/// port that the server gets.
#[derive(Clone, Debug)]
pub struct PublicUrl {
    /// A whole address, or a path from the root.
    template: String,
    pub(crate) needs_login: bool,
}

/// The text is no address that a page's links could start with.
#[derive(Debug, thiserror::Error)]
#[error("give a whole http or https address without a query, as in https://example.org/snake/")]
pub struct PublicUrlError;

impl FromStr for PublicUrl {
    type Err = PublicUrlError;

    fn from_str(text: &str) -> Result<PublicUrl, PublicUrlError> {
        whole_address(text, u16::MAX).ok_or(PublicUrlError)?;
        Ok(PublicUrl { template: text.to_owned(), needs_login: false })
    }
}

impl PublicUrl {
    /// The address that jupyter-server-proxy gives a port. `jupyter` is the address of the Jupyter
    /// server, or only its path if the host's name is unknown. The server then answers to any
    /// name, but only for requests that have come through that proxy.
    pub fn through_jupyter(jupyter: &str) -> Result<PublicUrl, PublicUrlError> {
        let template = format!("{}/proxy/{PORT}/", jupyter.trim_end_matches('/'));
        let public = PublicUrl { template, needs_login: true };
        public.at_port(u16::MAX).ok_or(PublicUrlError)?;
        Ok(public)
    }

    /// The same address, of a proxy that only lets those through who have logged in.
    pub fn behind_login(self) -> PublicUrl {
        PublicUrl { needs_login: true, ..self }
    }

    /// The address of a server on this `port`. It ends in a slash.
    pub fn at_port(&self, port: u16) -> Option<String> {
        if self.is_path() {
            let url = whole_address(&format!("http://localhost{}", self.template), port)?;
            // A browser would take what follows two slashes for a host.
            return Some(url.path().to_owned()).filter(|path| !path.starts_with("//"));
        }
        whole_address(&self.template, port).map(String::from)
    }

    pub(crate) fn is_path(&self) -> bool {
        self.template.starts_with('/')
    }

    /// The host's name for a server on this `port`, in lower case.
    pub(crate) fn host_at_port(&self, port: u16) -> Option<String> {
        let url = whole_address(&self.template, port)?;
        Some(url.host_str()?.trim_end_matches('.').to_owned())
    }
}

fn whole_address(template: &str, port: u16) -> Option<Url> {
    let mut url = Url::parse(&template.replace(PORT, &port.to_string())).ok()?;
    if !matches!(url.scheme(), "http" | "https") || url.query().or(url.fragment()).is_some() {
        return None;
    }
    url.path_segments_mut().ok()?.pop_if_empty().push("");
    Some(url)
}

//! The addresses under which people reach the server.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::str::FromStr;

use url::Url;

/// The address that viewers use behind a proxy or a tunnel. It ends in a slash.
#[derive(Clone, Debug)]
pub struct PublicUrl(Url);

/// The text is no address that a page's links could start with.
#[derive(Debug, thiserror::Error)]
#[error("give a whole http or https address without a query, as in https://example.org/snake/")]
pub struct PublicUrlError;

impl FromStr for PublicUrl {
    type Err = PublicUrlError;

    fn from_str(text: &str) -> Result<PublicUrl, PublicUrlError> {
        let mut url = Url::parse(text).map_err(|_| PublicUrlError)?;
        if !matches!(url.scheme(), "http" | "https") || url.query().or(url.fragment()).is_some() {
            return Err(PublicUrlError);
        }
        url.path_segments_mut().map_err(|()| PublicUrlError)?.pop_if_empty().push("");
        Ok(PublicUrl(url))
    }
}

impl PublicUrl {
    pub(crate) fn has_host(&self, name: &str) -> bool {
        self.0.host_str().is_some_and(|host| host.trim_end_matches('.') == name)
    }
}

/// The addresses of a running server. Each ends in a slash.
#[derive(Clone, Debug)]
pub struct Links {
    /// On this machine.
    pub local: String,
    /// On the local network, if the server listens there.
    pub network: Option<String>,
    /// Behind a proxy or a tunnel, if there is one.
    pub public: Option<String>,
    /// The port that the server listens on.
    pub port: u16,
    path: String,
    /// The queries with the token that steers, and with those of the seats.
    pub(crate) queries: Vec<String>,
    /// The query with the token that only watches, if the screen is private.
    pub(crate) watching_query: Option<String>,
}

impl Links {
    pub(crate) fn new(bound: SocketAddr, public: Option<&PublicUrl>) -> Links {
        let link = |ip: IpAddr| format!("http://{}/", SocketAddr::new(ip, bound.port()));
        let (local, network) = match bound.ip() {
            IpAddr::V4(Ipv4Addr::UNSPECIFIED) => (Ipv4Addr::LOCALHOST.into(), network_ip(bound)),
            IpAddr::V6(Ipv6Addr::UNSPECIFIED) => (Ipv6Addr::LOCALHOST.into(), network_ip(bound)),
            ip => (ip, Some(ip).filter(|ip| !ip.is_loopback())),
        };
        Links {
            local: link(local),
            network: network.map(link),
            public: public.map(|public| public.0.to_string()),
            port: bound.port(),
            path: String::new(),
            queries: Vec::new(),
            watching_query: None,
        }
    }

    /// The addresses of a `path` below these.
    pub(crate) fn under(&self, path: &str) -> Links {
        let under = |address: &String| format!("{address}{path}");
        Links {
            local: under(&self.local),
            network: self.network.as_ref().map(under),
            public: self.public.as_ref().map(under),
            port: self.port,
            path: under(&self.path),
            queries: Vec::new(),
            watching_query: None,
        }
    }

    /// The address to give to other people, if they can reach the server.
    pub fn shared(&self) -> Option<&str> {
        self.public.as_deref().or(self.network.as_deref())
    }

    /// The path from the server's own address to this screen's. It is empty for the main screen.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// Does watching need a secret?
    pub fn is_private(&self) -> bool {
        self.watching_query.is_some()
    }

    /// One of the addresses, or a URL below it, with the token that a private screen needs for
    /// watching.
    pub fn watching(&self, address: &str) -> String {
        match &self.watching_query {
            Some(query) => format!("{address}?{query}"),
            None => address.to_owned(),
        }
    }

    /// One of the addresses, with the token that allows steering.
    pub fn steering(&self, address: &str) -> String {
        self.queries
            .first()
            .map_or_else(|| address.to_owned(), |query| format!("{address}?{query}"))
    }

    /// One of the addresses, once for each player of a game for two. Each steers only its own seat.
    pub fn seats(&self, address: &str) -> Vec<String> {
        self.queries.iter().skip(1).map(|query| format!("{address}?{query}")).collect()
    }
}

/// The address of this machine that a phone next to it most likely reaches.
fn network_ip(bound: SocketAddr) -> Option<IpAddr> {
    let interfaces = if_addrs::get_if_addrs().ok()?.into_iter();
    let usable = interfaces.filter(|interface| {
        let is_served = interface.ip().is_ipv4() || bound.is_ipv6();
        is_served && !interface.is_loopback() && !interface.is_link_local()
    });
    let best = usable.min_by_key(|interface| {
        let for_guests = ["docker", "br-", "virbr", "veth", "vEthernet", "vmnet", "vboxnet"];
        let is_virtual = for_guests.iter().any(|prefix| interface.name.starts_with(prefix));
        (!interface.is_oper_up(), is_virtual, interface.ip().is_ipv6())
    });
    best.map(|interface| interface.ip())
}

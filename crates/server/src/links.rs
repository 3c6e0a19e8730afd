//! The addresses under which people reach the server.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use crate::{PublicUrl, Token};

/// The addresses of a running server. Each ends in a slash.
#[derive(Clone, Debug)]
pub struct Links {
    /// On this machine.
    pub local: String,
    /// On the local network, if the server listens there.
    pub network: Option<String>,
    /// Behind a proxy or a tunnel, if there is one. On a hub whose name is unknown it is a path
    /// from the root, such as `/user/ada/proxy/5002/`.
    pub public: Option<String>,
    /// The proxy at the public address only lets those through who have logged in.
    pub needs_login: bool,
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
            public: public.and_then(|public| public.at_port(bound.port())),
            needs_login: public.is_some_and(|public| public.needs_login),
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
            needs_login: self.needs_login,
            port: self.port,
            path: under(&self.path),
            queries: Vec::new(),
            watching_query: None,
        }
    }

    /// The same addresses, for a gallery whose own page needs this `token`.
    pub fn private(&self, token: &Token) -> Links {
        Links { watching_query: Some(token.query()), ..self.clone() }
    }

    /// The address to give to other people, if they can reach the server.
    pub fn shared(&self) -> Option<&str> {
        self.public.as_deref().or(self.network.as_deref())
    }

    /// The address that the most people can reach: the shared one, or else the local one.
    pub fn widest(&self) -> &str {
        self.shared().unwrap_or(&self.local)
    }

    /// The address to give to programs, which can't log in to a proxy. `None` if nothing stands
    /// between them and the server, so that they use the same address as a browser.
    pub fn for_programs(&self) -> Option<&str> {
        if self.needs_login {
            return Some(self.network.as_ref().unwrap_or(&self.local));
        }
        self.public.as_deref()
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

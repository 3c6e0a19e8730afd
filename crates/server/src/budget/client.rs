//! Whom a request is counted against.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};

use axum::http::HeaderMap;

use crate::Peer;

/// A client must leave one free for every so many that it has. Alone, it gets nine tenths.
const TAKEN_FOR_ONE_LEFT: usize = 9;

/// All who come from one address, which may be a whole class. Every request has it as an extension.
///
/// This machine itself has no address here and no share to keep to, because it may be a proxy that
/// stands for everybody.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Client(Option<IpAddr>);

impl Client {
    /// The client at the other end of a connection.
    pub(crate) fn at(peer: Peer) -> Client {
        Client((!peer.0.is_loopback()).then(|| peer.network()))
    }

    /// The client behind a request. Only a proxy on this machine is believed about that.
    pub(crate) fn of(peer: Peer, headers: &HeaderMap) -> Client {
        let forwarded = peer.0.is_loopback().then(|| forwarded_for(headers)).flatten();
        Client::at(forwarded.unwrap_or(peer))
    }

    pub(crate) fn keeps_to_a_share(self) -> bool {
        self.0.is_some()
    }

    /// May it have `wanted` more of something, of which it `has` some, and some are still `free`?
    pub fn may_take(self, wanted: usize, has: usize, free: usize) -> bool {
        let Some(left) = free.checked_sub(wanted) else { return false };
        !self.keeps_to_a_share() || has == 0 || has < left.saturating_mul(TAKEN_FOR_ONE_LEFT)
    }
}

/// The last address is the one that the proxy has added. Those before it could be made up.
fn forwarded_for(headers: &HeaderMap) -> Option<Peer> {
    let line = headers.get_all("x-forwarded-for").iter().next_back()?.to_str().ok()?;
    let last = line.rsplit(',').next()?.trim();
    let with_port = || last.parse().ok().map(|address: SocketAddr| address.ip());
    let address: IpAddr = last.parse().ok().or_else(with_port)?;
    Some(Peer(address.to_canonical()))
}

impl Peer {
    /// Its address, as far as that tells one machine from another. With IPv6, a machine can choose
    /// the second half freely.
    pub fn network(self) -> IpAddr {
        match self.0 {
            IpAddr::V4(_) => self.0,
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        }
    }
}

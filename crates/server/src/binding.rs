//! Takes a port by the same rules on every system.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use socket2::SockRef;
use tokio::net::{TcpListener, TcpSocket};

/// Room for a crowd that connects at the same moment.
const BACKLOG: u32 = 4096;

pub(crate) fn listen(address: SocketAddr) -> io::Result<TcpListener> {
    // Windows and macOS let one server have a port on 127.0.0.1 and another on all addresses. A
    // link would then lead to the wrong one. Linux refuses that by itself.
    if !cfg!(target_os = "linux") && address.port() != 0 {
        for ip in overlapping(address.ip()) {
            if let Err(cause) = bind(SocketAddr::new(ip, address.port()))
                && cause.kind() == ErrorKind::AddrInUse
            {
                return Err(cause);
            }
        }
    }
    bind(address)?.listen(BACKLOG)
}

/// No firewall asks the user about a socket until it listens.
fn bind(address: SocketAddr) -> io::Result<TcpSocket> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4()? } else { TcpSocket::new_v6()? };
    if address.ip() == Ipv6Addr::UNSPECIFIED {
        // `::` takes IPv4 too, but on Windows only if asked to. A system that can't do that at
        // all still serves IPv6.
        let _ = SockRef::from(&socket).set_only_v6(false);
    }
    // On Unix this lets a restarted server have its port back at once. On Windows it would let
    // another program take a port that is in use.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    Ok(socket)
}

/// The addresses on which another server would get some of the visitors of one on `ip`.
fn overlapping(ip: IpAddr) -> Vec<IpAddr> {
    let mut others = vec![Ipv6Addr::UNSPECIFIED.into()];
    if ip.is_ipv4() || ip.is_unspecified() {
        others.push(Ipv4Addr::UNSPECIFIED.into());
    }
    if ip.is_unspecified() {
        let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
        let own = interfaces.iter().map(if_addrs::Interface::ip);
        let own = own.chain([Ipv4Addr::LOCALHOST.into(), Ipv6Addr::LOCALHOST.into()]);
        others.extend(own.filter(|other| other.is_ipv4() || ip.is_ipv6()));
    }
    others
}

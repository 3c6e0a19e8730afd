//! A port, and the first thread that serves it.

use std::io::{self, ErrorKind};
use std::net::SocketAddr;
use std::sync::Arc;
use std::thread::JoinHandle;

use axum::Router;
use tokio::net::TcpListener;
use tokio::runtime::Runtime;
use tokio::sync::watch;

use crate::bulletin::Bulletin;
use crate::shared::Shared;
use crate::{Gallery, Links, Screens, ServerOptions, binding, connections, http};

/// The port that is tried first when none is asked for.
pub const DEFAULT_PORT: u16 = 5002;

/// Why a server can't start.
#[derive(Debug, thiserror::Error)]
pub enum ServerError {
    /// The address is busy, forbidden, or not this machine's.
    #[error("can't listen on {address}: {cause}; {cure}")]
    Listen {
        /// The address that was asked for.
        address: SocketAddr,
        /// What the system said.
        cause: io::Error,
        /// What to change.
        cure: String,
    },
    /// The system is out of threads, descriptors or random numbers.
    #[error("can't start the server: {0}")]
    System(#[from] io::Error),
}

fn cure(cause: &io::Error, options: &ServerOptions) -> String {
    let [host, port] = ["host", "port"].map(options.name_of_option);
    match cause.kind() {
        // Windows has no ports for administrators alone, but it keeps some for itself.
        ErrorKind::PermissionDenied if !cfg!(windows) => format!("choose a {port} from 1024 up"),
        ErrorKind::AddrInUse | ErrorKind::PermissionDenied => {
            format!("choose another {port}, or {port} 0 for any free one")
        }
        _ => format!("give {host} an address of this machine, or 0.0.0.0 for all of them"),
    }
}

pub(crate) struct Listener {
    socket: TcpListener,
    runtime: Runtime,
    address: SocketAddr,
    options: ServerOptions,
}

impl Listener {
    pub fn bind(options: &ServerOptions) -> Result<Listener, ServerError> {
        let runtime = connections::new_runtime()?;
        let listen = |port| {
            let _in_runtime = runtime.enter();
            let address = SocketAddr::new(options.host, port);
            binding::listen(address).map_err(|cause| ServerError::Listen {
                address,
                cure: cure(&cause, options),
                cause,
            })
        };
        let socket = match options.port {
            Some(port) => listen(port)?,
            None => listen(DEFAULT_PORT).or_else(|_| listen(0))?,
        };
        Ok(Listener { address: socket.local_addr()?, socket, runtime, options: options.clone() })
    }

    /// The server's screens, of which none is open yet.
    pub fn screens(&self, gallery: Option<Gallery>) -> Screens {
        Screens {
            shared: Arc::new(Shared::new(&self.options, self.runtime.handle().clone())),
            links: Links::new(self.address, self.options.public_url.as_ref()),
            gallery,
            token: self.options.token.clone(),
            is_private: self.options.private,
            open: Arc::default(),
            bulletin: Bulletin::new(),
        }
    }

    pub fn serve(self, routes: Router, screens: &Screens) -> io::Result<Serving> {
        let Listener { socket, runtime, address, options, .. } = self;
        tracing::info!(%address, "listening");
        let (closing, is_closing) = watch::channel(false);
        let router = http::guarded(routes, &options, address.port());
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        let max_threads = options.max_threads.unwrap_or_else(cores);
        let shared = screens.shared.clone();
        let serving = connections::serve(socket, router, shared, max_threads, is_closing);
        let serve = move || drop(runtime.block_on(serving).stop());
        let thread = std::thread::Builder::new().name("server".into()).spawn(serve)?;
        let found_default_port_busy = options.port.is_none() && address.port() != DEFAULT_PORT;
        Ok(Serving { found_default_port_busy, closing, thread: Some(thread) })
    }
}

/// Dropping this stops accepting, and waits briefly for the open replies to end.
pub(crate) struct Serving {
    pub found_default_port_busy: bool,
    closing: watch::Sender<bool>,
    thread: Option<JoinHandle<()>>,
}

impl Drop for Serving {
    fn drop(&mut self) {
        self.closing.send_replace(true);
        if let Some(thread) = self.thread.take() {
            let _ = thread.join();
        }
    }
}

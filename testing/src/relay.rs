use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::SeqCst};
use std::sync::{Arc, Mutex, mpsc};
use std::thread::{sleep, spawn};
use std::time::{Duration, Instant};

use crate::Site;

/// How a [`Relay`] treats what passes through it.
#[derive(Clone, Copy, Default)]
pub struct Habits {
    /// The speed towards the viewer. What can't be sent yet waits in the relay, without a limit.
    pub bits_a_second: Option<f64>,
    /// It refuses WebSockets.
    pub has_no_sockets: bool,
}

/// A bad network between a browser and a server on loopback.
pub struct Relay {
    /// The server, by way of the relay.
    pub site: Site,
    state: Arc<State>,
}

#[derive(Default)]
struct State {
    habits: Habits,
    to_viewers: Mutex<Vec<(Arc<TcpStream>, Arc<TcpStream>)>>,
    request_lines: Mutex<Vec<String>>,
    bytes: AtomicU64,
    is_frozen: AtomicBool,
    is_closed: AtomicBool,
}

impl Relay {
    /// Starts to listen on a free port.
    pub fn start(server: &Site, habits: Habits) -> Relay {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let own = listener.local_addr().unwrap().to_string();
        let site = Site::new(server.url.replace(server.authority(), &own));
        let state = Arc::new(State { habits, ..State::default() });
        let (shared, target) = (state.clone(), server.authority().to_owned());
        spawn(move || {
            for viewer in
                listener.incoming().flatten().take_while(|_| !shared.is_closed.load(SeqCst))
            {
                if let Ok(server) = TcpStream::connect(&target) {
                    join(viewer, server, &shared);
                }
            }
        });
        Relay { site, state }
    }

    /// The bytes that have passed, in both directions.
    pub fn bytes(&self) -> u64 {
        self.state.bytes.load(SeqCst)
    }

    /// What a proxy would have logged, such as `GET /channel HTTP/1.1`.
    pub fn request_lines(&self) -> Vec<String> {
        self.state.request_lines.lock().unwrap().clone()
    }

    /// Holds everything back without a word, or lets it go on.
    pub fn freeze(&self, is_frozen: bool) {
        self.state.is_frozen.store(is_frozen, SeqCst);
    }

    /// Ends the open connections: in good order, or with a reset towards the viewers.
    pub fn cut(&self, by_reset: bool) {
        for (viewer, server) in self.state.to_viewers.lock().unwrap().drain(..) {
            if by_reset {
                // Such a socket sends a reset when its last handle is dropped.
                let _ = socket2::SockRef::from(&*viewer).set_linger(Some(Duration::ZERO));
            }
            let _ = viewer.shutdown(if by_reset { Shutdown::Read } else { Shutdown::Both });
            let _ = server.shutdown(Shutdown::Both);
        }
    }
}

impl Drop for Relay {
    fn drop(&mut self) {
        self.state.is_closed.store(true, SeqCst);
        self.freeze(false);
        self.cut(false);
        let _ = TcpStream::connect(self.site.authority());
    }
}

fn join(viewer: TcpStream, server: TcpStream, state: &Arc<State>) {
    let [viewer, server] = [viewer, server].map(Arc::new);
    let _ = (viewer.set_nodelay(true), server.set_nodelay(true));
    state.to_viewers.lock().unwrap().push((viewer.clone(), server.clone()));
    pass(viewer.clone(), server.clone(), None, state.clone());
    pass(server, viewer, state.habits.bits_a_second, state.clone());
}

/// Copies one direction, with a thread for reading and one for writing.
fn pass(from: Arc<TcpStream>, to: Arc<TcpStream>, bits_a_second: Option<f64>, state: Arc<State>) {
    let (buffer, buffered) = mpsc::channel::<Vec<u8>>();
    let reader_state = state.clone();
    spawn(move || {
        let mut bytes = vec![0; 64 << 10];
        while let Ok(count @ 1..) = (&*from).read(&mut bytes)
            && reader_state.admits(&bytes[..count])
            && buffer.send(bytes[..count].to_vec()).is_ok()
        {}
    });
    spawn(move || {
        let mut free_at = Instant::now();
        for bytes in buffered {
            for packet in bytes.chunks(if bits_a_second.is_some() { 1500 } else { usize::MAX }) {
                while state.is_frozen.load(SeqCst) {
                    sleep(Duration::from_millis(5));
                }
                if let Some(speed) = bits_a_second {
                    // A sleep that was a little too long is made up for.
                    free_at = free_at.max(Instant::now() - Duration::from_millis(5));
                    free_at += Duration::from_secs_f64(8.0 * packet.len() as f64 / speed);
                    sleep(free_at.saturating_duration_since(Instant::now()));
                }
                if (&*to).write_all(packet).is_err() {
                    return;
                }
                state.bytes.fetch_add(packet.len() as u64, SeqCst);
            }
        }
        if socket2::SockRef::from(&*to).linger().is_ok_and(|linger| linger.is_none()) {
            let _ = to.shutdown(Shutdown::Write);
        }
    });
}

impl State {
    /// Notes a request, and says whether it may pass.
    fn admits(&self, bytes: &[u8]) -> bool {
        if !bytes.starts_with(b"GET ") && !bytes.starts_with(b"POST ") {
            return true;
        }
        let request = String::from_utf8_lossy(bytes);
        self.request_lines.lock().unwrap().extend(request.lines().next().map(str::to_owned));
        !(self.habits.has_no_sockets && request.to_lowercase().contains("upgrade: websocket"))
    }
}

//! The floor: a server that has its frames ready, and does nothing but write them.

use std::io::{Read, Write};
use std::net::{TcpListener, TcpStream};
use std::time::Instant;

use crate::load::{header_length, images};
use crate::{TICK, now};

/// Waits for all `viewers`, and then plays the `recording` to them.
pub fn serve(recording: &[u8], viewers: usize) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    println!("Listening on http://{}/", listener.local_addr().unwrap());
    let head =
        [b"HTTP/1.1 200 OK\r\n\r\n", &recording[..header_length(recording).unwrap()]].concat();
    let greet = |mut socket: TcpStream| {
        socket.set_nodelay(true).unwrap();
        assert!(socket.read(&mut [0; 1024]).unwrap() > 0);
        socket.write_all(&head).unwrap();
        socket
    };
    let mut sockets: Vec<_> = listener.incoming().flatten().take(viewers).map(greet).collect();

    let start = Instant::now();
    for (tick, image) in (0..).zip(images(recording)) {
        let due = start + TICK * tick;
        std::thread::sleep(due.saturating_duration_since(Instant::now()));
        println!("T:{:.6}Z tick={tick} micros_ago={}", now() % 60.0, due.elapsed().as_micros());
        for socket in &mut sockets {
            if socket.write_all(image).is_err() {
                return;
            }
        }
    }
}

use std::io::{BufRead, BufReader, Read};
use std::process::{Child, ChildStdin, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;

use crate::{Site, Usage, eventually};

/// Sends a signal, such as `INT`, to a process that the test started.
pub fn signal(process_id: u32, name: &str) -> bool {
    let script = format!("kill -{name} {process_id} 2>/dev/null");
    Command::new("sh").args(["-c", &script]).status().is_ok_and(|status| status.success())
}

/// A program that runs beside a test, and is ended with it.
pub struct Process {
    child: Child,
    output: Arc<Mutex<String>>,
    readers: Vec<JoinHandle<()>>,
}

impl Process {
    /// Starts `command` with a pipe as its input, and collects what it prints.
    pub fn spawn(command: &mut Command) -> Process {
        let spawned =
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
        let mut child = spawned.unwrap_or_else(|error| panic!("{command:?}: {error}"));
        let output = Arc::new(Mutex::new(String::new()));
        let streams: [Box<dyn Read + Send>; 2] =
            [Box::new(child.stdout.take().unwrap()), Box::new(child.stderr.take().unwrap())];
        let readers = streams.map(|stream| {
            let output = output.clone();
            std::thread::spawn(move || {
                for line in BufReader::new(stream).split(b'\n').map_while(Result::ok) {
                    *output.lock().unwrap() += &format!("{}\n", String::from_utf8_lossy(&line));
                }
            })
        });
        Process { child, output, readers: readers.into() }
    }

    /// Its process id.
    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// What it takes of the machine.
    pub fn usage(&self) -> Usage {
        Usage(self.id())
    }

    /// Its standard input. Dropping that closes it.
    pub fn input(&mut self) -> ChildStdin {
        self.child.stdin.take().unwrap()
    }

    /// The lines of its standard output and standard error so far.
    pub fn output(&self) -> String {
        self.output.lock().unwrap().clone()
    }

    /// Waits for a line that contains `text`, and returns what follows that.
    #[track_caller]
    pub fn wait_for(&self, text: &str) -> String {
        let start = std::time::Instant::now();
        loop {
            let output = self.output();
            if let Some((_, rest)) = output.lines().find_map(|line| line.split_once(text)) {
                return rest.to_owned();
            }
            assert!(start.elapsed() < crate::PATIENCE, "no {text:?} in:\n{output}");
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
    }

    /// Waits until it says where it listens.
    #[track_caller]
    pub fn site(&self) -> Site {
        Site::new(self.wait_for("Listening on "))
    }

    /// Has it ended?
    pub fn has_ended(&mut self) -> bool {
        self.child.try_wait().unwrap().is_some()
    }

    /// Waits for its end, and for the last of its output.
    #[track_caller]
    pub fn wait(&mut self) -> ExitStatus {
        eventually("the program ends", || self.has_ended());
        eventually("its output ends", || self.readers.iter().all(JoinHandle::is_finished));
        self.child.wait().unwrap()
    }

    /// Sends a signal, and waits for its end.
    #[track_caller]
    pub fn end_with(&mut self, name: &str) -> ExitStatus {
        assert!(signal(self.id(), name));
        self.wait()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // SIGTERM lets a server or a browser take its own children with it.
        if matches!(self.child.try_wait(), Ok(None)) && cfg!(unix) && signal(self.id(), "TERM") {
            let ended = |_| {
                std::thread::sleep(std::time::Duration::from_millis(10));
                !matches!(self.child.try_wait(), Ok(None))
            };
            (0..500).any(ended);
        }
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

//! Talks to a child through its standard input, output and error. Anonymous pipes cannot be polled
//! on Windows, so each pipe has a thread that blocks on it.

use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::thread;
use std::time::Duration;

use super::ProcessGroup;
use crate::platform::{Buffers, Read};

/// How many chunks may be queued for us. When the queue is full, back-pressure makes the child
/// wait.
const WAITING_READS: usize = 64;
/// How long standard error may lag behind the end of standard output.
const LAST_WORDS: Duration = Duration::from_millis(50);

/// The bytes from one read of a pipe. An empty chunk marks the end of that pipe.
enum Chunk {
    Output(Vec<u8>),
    Error(Vec<u8>),
}

/// Our ends of the pipes. The threads end with the child.
pub struct Pipes {
    stdin: Option<Sender<Vec<u8>>>,
    chunks: Receiver<Chunk>,
    state: Read,
}

impl Pipes {
    /// Takes the pipes of a child whose standard input, output and error were all piped.
    pub fn of(group: &mut ProcessGroup) -> io::Result<Self> {
        let child = &mut group.leader;
        let (Some(mut stdin), Some(stdout), Some(stderr)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };
        let (input, lines) = mpsc::channel::<Vec<u8>>();
        // A failed write is not reported. Reading the child's output will show what became of it.
        thread::Builder::new()
            .spawn(move || lines.iter().try_for_each(|bytes| stdin.write_all(&bytes)))?;
        let (sender, chunks) = mpsc::sync_channel(WAITING_READS);
        forward(stdout, Chunk::Output, sender.clone())?;
        forward(stderr, Chunk::Error, sender)?;
        Ok(Self { stdin: Some(input), chunks, state: Read::Open })
    }

    /// Writes what it can, waits up to `timeout` for any pipe to be ready, and reads what is there.
    pub fn pump(&mut self, buffers: &mut Buffers, timeout: Duration) -> io::Result<Read> {
        self.write(buffers);
        let mut timeout = if self.state == Read::Open { timeout } else { Duration::ZERO };
        // Only the first receive waits. The later ones take what is already queued.
        for _ in 0..=WAITING_READS {
            match self.chunks.recv_timeout(std::mem::take(&mut timeout)) {
                Ok(Chunk::Output(bytes)) if bytes.is_empty() => {
                    self.state = Read::Closed;
                    timeout = LAST_WORDS;
                }
                Ok(Chunk::Output(bytes)) => buffers.output.extend(bytes),
                Ok(Chunk::Error(bytes)) => buffers.add_stderr(&bytes),
                Err(_) => break,
            }
        }
        Ok(self.state)
    }

    /// Writes the input. The threads gather the replies, so there is no need to sleep.
    pub fn doze(&mut self, buffers: &mut Buffers, _: Duration) -> io::Result<()> {
        self.write(buffers);
        Ok(())
    }

    /// Does nothing, since the writing thread takes any amount.
    pub fn widen(&self, _: usize) {}

    /// Tells the child that no more input is coming.
    pub fn close_input(&mut self) {
        self.stdin = None;
    }

    fn write(&self, buffers: &mut Buffers) {
        if let Some(stdin) = self.stdin.as_ref().filter(|_| !buffers.input.is_empty()) {
            let _ = stdin.send(std::mem::take(&mut buffers.input));
        }
    }
}

/// Starts a thread that reads `pipe` to its end, and sends each read wrapped by `chunk`.
fn forward(
    mut pipe: impl io::Read + Send + 'static,
    chunk: fn(Vec<u8>) -> Chunk,
    sender: SyncSender<Chunk>,
) -> io::Result<()> {
    let mut buffer = vec![0; 16 << 10];
    let read = move || loop {
        let length = pipe.read(&mut buffer).unwrap_or(0);
        if sender.send(chunk(buffer[..length].into())).is_err() || length == 0 {
            break;
        }
    };
    thread::Builder::new().spawn(read).map(drop)
}

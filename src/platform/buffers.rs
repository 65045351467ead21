//! Buffers for a child's standard input, output and error.

/// How much of standard error is kept.
const TAIL_BYTES: usize = 2 << 10;

/// The bytes that are waiting to be sent to a child, and those that have been received from it.
#[derive(Default)]
pub struct Buffers {
    /// What has yet to be written to the child's standard input.
    pub input: Vec<u8>,
    /// What the child has written to standard output.
    pub output: Vec<u8>,
    /// The last bytes that the child has written to standard error.
    pub tail: Vec<u8>,
    /// The total number of bytes that the child has written to standard error.
    pub stderr_bytes: usize,
}

/// The state of the child's standard output.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Read {
    Open,
    Closed,
}

impl Buffers {
    /// Counts bytes from the child's standard error, and keeps only the most recent.
    pub fn add_stderr(&mut self, bytes: &[u8]) {
        self.stderr_bytes += bytes.len();
        self.tail.extend(bytes);
        self.tail.drain(..self.tail.len().saturating_sub(TAIL_BYTES));
    }
}

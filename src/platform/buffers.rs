//! What goes through a child's three pipes.

/// How much of standard error is kept.
const TAIL_BYTES: usize = 2 << 10;

/// What is yet to go to a child, and what has come from it.
#[derive(Default)]
pub struct Buffers {
    pub input: Vec<u8>,
    /// What the child has written to standard output.
    pub output: Vec<u8>,
    /// The end of what it has written to standard error.
    pub tail: Vec<u8>,
    /// How much it has written there in all.
    pub stderr_bytes: usize,
}

/// The state of the child's standard output.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Read {
    Open,
    Closed,
}

impl Buffers {
    /// Takes what the child has written to standard error.
    pub(super) fn add_stderr(&mut self, bytes: &[u8]) {
        self.stderr_bytes += bytes.len();
        self.tail.extend(bytes);
        self.tail.drain(..self.tail.len().saturating_sub(TAIL_BYTES));
    }
}

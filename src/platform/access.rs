//! What a user may do with a file.

/// One of the three permissions.
#[derive(Clone, Copy)]
pub enum Access {
    Read,
    Write,
    Execute,
}

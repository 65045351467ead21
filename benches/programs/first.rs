//! The built-in `first` as a Rust file. With the argument `nim` it plays that game, and with `perfect`
//! it is that strategy instead.

use gauntlet::strategies::{First, Perfect};
use gauntlet::{Elephants, Nim, serve};

fn main() -> std::process::ExitCode {
    match std::env::args().nth(1).as_deref() {
        Some("perfect") => serve::<Elephants>(Perfect),
        Some("nim") => serve::<Nim>(First),
        _ => serve::<Elephants>(First),
    }
}

//! The product as its users meet it: through the binary. They need a Unix shell.
#![cfg(unix)]

mod comparing;
mod grading;
mod players;
mod project;
mod runs;
mod support;
mod viewing;

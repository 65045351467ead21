//! Reads files as people save them, and writes files so that nothing is lost.

mod encoding;
mod input;
mod journal;
mod output;
mod starts;
mod table;

pub use encoding::TextFormat;
pub use input::{digest, read_text, read_with_format};
pub use journal::{Journal, Sieve};
pub use output::Output;
pub use starts::read_starts;
pub use table::{Record, Table, as_text, csv_bytes, name_as_text};

//! Reads files as people save them, and writes files so that nothing is lost.

mod checkpoint;
mod encoding;
mod input;
mod journal;
mod lock;
mod output;
mod stamp;
mod starts;
mod table;
mod target;

pub use checkpoint::Checkpointed;
pub use encoding::TextFormat;
pub use input::{digest, read_text, read_with_format};
pub use journal::{Journal, LineFilter};
pub use output::{Notify, Output};
pub use stamp::Stamp;
pub use starts::read_starts;
pub use table::{Record, Table, as_text, csv_bytes, name_as_text};

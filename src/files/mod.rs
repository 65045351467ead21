//! Reads files in whatever form people saved them, and writes files so that no work is lost.
//!
//! - `input.rs` reads whole files and computes digests.
//! - `encoding.rs` detects a text's encoding and line endings, and restores them.
//! - `table.rs` reads CSV that may have been through a spreadsheet.
//! - `stream.rs` reads such a table of any size, in constant memory.
//! - `sheet.rs` changes cells of such a file, and leaves the rest as it was saved.
//! - `starts.rs` reads files of starting positions.
//! - `target.rs` resolves an output's name to a file, a stream or standard output.
//! - `lock.rs` keeps two runs from writing the same file.
//! - `stamp.rs` notices that a file has changed.
//! - `output.rs` replaces a file atomically, and preserves a person's edits.
//! - `kind.rs` names the kinds of output, and `ledger.rs` tells whether one is unedited.
//! - `checkpoint.rs` saves unfinished work in `FILE.partial`.
//! - `journal.rs` appends to a file, such as a log, throughout a run.

mod cache;
mod checkpoint;
mod encoding;
mod input;
mod journal;
mod kind;
mod ledger;
mod lock;
mod output;
mod sheet;
mod stamp;
mod starts;
#[cfg(feature = "cli")]
mod stream;
mod table;
mod target;

pub use cache::cache_folder;
pub use checkpoint::Checkpointed;
pub use encoding::TextFormat;
pub use input::{digest, digest_of_file, read_text, read_with_format};
pub use journal::{Journal, LineFilter};
pub use kind::FileKind;
pub use output::{Inputs, Notify, Output};
pub use sheet::Sheet;
pub use stamp::Stamp;
pub use starts::Starts;
#[cfg(feature = "cli")]
pub use stream::for_each_row;
pub use table::{Table, TableRow, as_text, csv_bytes, name_as_text};

#[cfg(test)]
mod tests;

//! Reads files in whatever form people saved them, and writes files so that no work is lost.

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

pub use cache::{BuiltFiles, CacheEntry, cache_folder};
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

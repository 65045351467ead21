//! One game written down with its judgements, and as a page to watch.

mod page;
mod record;

pub use page::page;
pub use record::{Ply, Record};

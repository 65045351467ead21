//! Results as files, tables and pages.

pub mod caveats;
pub mod html;
pub mod joining;
pub mod log;
pub mod reader;
pub mod results;
mod row;
pub mod standings;
mod sweep;
pub mod tables;

use std::collections::HashMap;
use std::hash::Hash;

pub use row::{Name, Row, Setting, Status, games};
pub use sweep::Sweep;

/// Gathers the items that share a key. The groups, and each group's items, keep their order.
pub fn group_by<T, K: Eq + Hash>(
    items: impl IntoIterator<Item = T>,
    key: impl Fn(&T) -> K,
) -> Vec<Vec<T>> {
    let (mut groups, mut places) = (Vec::new(), HashMap::new());
    for item in items {
        let place = *places.entry(key(&item)).or_insert(groups.len());
        groups.resize_with(groups.len().max(place + 1), Vec::new);
        groups[place].push(item);
    }
    groups
}

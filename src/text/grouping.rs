//! Items gathered by a key.

use std::hash::Hash;

use indexmap::IndexMap;

/// Gathers the items that share a key. The groups, and each group's items, keep their order.
pub fn group_by<T, K: Eq + Hash>(
    items: impl IntoIterator<Item = T>,
    key: impl Fn(&T) -> K,
) -> Vec<Vec<T>> {
    let mut groups = IndexMap::<K, Vec<T>>::new();
    for item in items {
        groups.entry(key(&item)).or_default().push(item);
    }
    groups.into_values().collect()
}

//! Hashes that show when a player has changed, although its sources have not.

use std::sync::Arc;

/// The hashes of a player's replies to fixed requests, and of its data files.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fingerprint {
    /// A hash for each stage of the requests, joined by `-`. It is empty if the replies do not repeat.
    /// Version 3 asked a slow program fewer stages, so only those that both have are compared.
    replies: Arc<str>,
    /// The hash of its data files, which is empty if it has none. It is `None` if that is not known.
    data: Option<Arc<str>>,
}

/// The fingerprint of a built-in strategy, which needs none.
impl Default for Fingerprint {
    fn default() -> Self {
        Self::new(&[], "")
    }
}

impl Fingerprint {
    /// The hex digits in one hash.
    pub const DIGITS: usize = 12;

    /// Joins the hashes of the stages, and that of the data.
    pub fn new(stages: &[String], data: &str) -> Self {
        Self { replies: stages.join("-").into(), data: Some(data.into()) }
    }

    /// Reads what [`cells`](Self::cells) gives, in any letter case.
    pub fn read(replies: &str, data: Option<&str>) -> Option<Self> {
        let is_hash = |text: &str| {
            text.len() == Self::DIGITS && text.bytes().all(|byte| byte.is_ascii_hexdigit())
        };
        let is_valid = |text: &str| text.is_empty() || text.split('-').all(is_hash);
        (is_valid(replies) && data.is_none_or(is_valid)).then(|| Self {
            replies: replies.to_lowercase().into(),
            data: data.map(|data| data.to_lowercase().into()),
        })
    }

    /// The hash of the replies, and that of the data, as a file holds them.
    pub fn cells(&self) -> [&str; 2] {
        [&self.replies, self.data.as_deref().unwrap_or_default()]
    }

    /// Whether it covers any of the player's replies.
    pub fn has_replies(&self) -> bool {
        !self.replies.is_empty()
    }

    /// Whether the two differ in something that both know.
    pub fn contradicts(&self, other: &Self) -> bool {
        let replies_agree =
            self.replies.starts_with(&*other.replies) || other.replies.starts_with(&*self.replies);
        let data_differs = self.data.is_some() && other.data.is_some() && self.data != other.data;
        !replies_agree || data_differs
    }

    /// All that either of the two knows. They must not contradict each other.
    pub fn fuller(&self, other: &Self) -> Self {
        let longer = if self.replies.len() >= other.replies.len() { self } else { other };
        Self { replies: longer.replies.clone(), data: self.data.clone().or(other.data.clone()) }
    }
}

#[test]
fn fingerprints_are_compared_in_what_both_know() {
    let [short, long, other] =
        ["00000000000a", "00000000000A-00000000000b", "00000000000a-00000000000c"]
            .map(|text| Fingerprint::read(text, None).unwrap());
    assert!(!short.contradicts(&long) && !other.contradicts(&short));
    assert!(long.contradicts(&other));
    assert_eq!(long.fuller(&short), long);
    assert_eq!(Fingerprint::read("1.2E+11", None), None);

    let [without_data, with_data] = ["", "00000000000d"].map(|data| Fingerprint::new(&[], data));
    assert!(with_data.contradicts(&without_data) && !with_data.contradicts(&long));
}

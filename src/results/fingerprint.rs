//! A hash of a program's replies, which shows when the program's behaviour has changed.

use std::fmt::{self, Display};
use std::sync::Arc;

/// The hashes of a program's replies to fixed requests, joined by `-`. The requests come in stages,
/// and each stage has one hash.
///
/// A slow program completes fewer stages, and the number depends on the machine. Two fingerprints
/// are therefore compared only in the stages that both have.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fingerprint(Arc<str>);

impl Fingerprint {
    /// The hex digits in the hash of one stage.
    pub const STAGE_DIGITS: usize = 12;

    /// Joins the hashes of the stages, unless there are none.
    pub fn of_stages(hashes: &[String]) -> Option<Self> {
        Self::read(&hashes.join("-"))
    }

    /// Reads what [`Display`] writes, in any letter case.
    pub fn read(text: &str) -> Option<Self> {
        let is_hash = |stage: &str| {
            stage.len() == Self::STAGE_DIGITS && stage.bytes().all(|byte| byte.is_ascii_hexdigit())
        };
        text.split('-').all(is_hash).then(|| Self(text.to_lowercase().into()))
    }

    /// Whether the two fingerprints differ in a stage that both have.
    pub fn contradicts(&self, other: &Self) -> bool {
        !self.0.starts_with(&*other.0) && !other.0.starts_with(&*self.0)
    }

    /// Returns the fingerprint that has more stages. The two must not contradict each other.
    pub fn fuller(one: &Option<Self>, other: &Option<Self>) -> Option<Self> {
        one.iter().chain(other).max_by_key(|fingerprint| fingerprint.0.len()).cloned()
    }
}

impl Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[test]
fn fingerprints_are_compared_in_the_stages_that_both_have() {
    let [short, long, other] =
        ["00000000000a", "00000000000A-00000000000b", "00000000000a-00000000000c"]
            .map(|text| Fingerprint::read(text).unwrap());
    assert!(!short.contradicts(&long) && !other.contradicts(&short));
    assert!(long.contradicts(&other));
    assert_eq!(Fingerprint::fuller(&Some(long.clone()), &Some(short)), Some(long));
    assert_eq!(Fingerprint::read("1.2E+11"), None);
}

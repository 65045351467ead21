//! Who played.

use std::sync::Arc;

use crate::strategies::built_in::is_built_in;

/// A player's identity in the results. No text in it holds control characters.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PlayerId {
    pub label: Arc<str>,
    /// The PLAYER as typed, with any label.
    pub typed: Arc<str>,
    /// The same without the label: what plays.
    pub word: Arc<str>,
    /// Of its files, if it has any.
    pub digest: Option<Arc<str>>,
}

impl PlayerId {
    /// `typed` ends in `word`. A built-in strategy is named in lower case, however it was typed.
    pub fn new(label: &str, typed: &str, word: &str, digest: Option<&str>) -> Self {
        let own = if digest.is_none() { canonical(word) } else { word.into() };
        let typed = [typed.strip_suffix(word).unwrap_or_default(), &own].concat();
        let label = if typed == own && label == word { &own } else { label };
        Self {
            label: label.into(),
            typed: typed.into(),
            word: own.into(),
            digest: digest.map(Arc::from),
        }
    }

    /// Reads the cells that hold the label and the [`spec`](Self::spec).
    pub fn read(label: &str, spec: &str) -> Self {
        let is_digest =
            |text: &str| text.len() == 16 && text.bytes().all(|byte| byte.is_ascii_hexdigit());
        let (typed, digest) = match spec.rsplit_once('#') {
            Some((typed, digest)) if is_digest(digest) => (typed, Some(digest)),
            _ => (spec, None),
        };
        let after_label =
            typed.strip_prefix(label).and_then(|rest| rest.trim_start().strip_prefix('='));
        Self::new(label, typed, after_label.unwrap_or(typed), digest)
    }

    /// The PLAYER as typed, then `#` and its digest if it has one.
    pub fn spec(&self) -> String {
        match &self.digest {
            Some(digest) => format!("{}#{digest}", self.typed),
            None => self.typed.to_string(),
        }
    }

    /// Whether it is the built-in `random`, under any name.
    pub fn is_random(&self) -> bool {
        matches!(&*self.word, "random" | "stupid")
    }

    /// Whether the two differ by no more than their labels.
    pub fn is_same_player(&self, other: &Self) -> bool {
        (&self.word, &self.digest) == (&other.word, &other.digest)
            || self.is_random() && other.is_random()
    }
}

/// `word` in lower case if it names a built-in strategy.
pub(super) fn canonical(word: &str) -> String {
    let name = word.split(':').next().unwrap_or(word);
    if is_built_in(name) { name.to_lowercase() + &word[name.len()..] } else { word.into() }
}

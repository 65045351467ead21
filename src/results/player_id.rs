//! How a player is identified in results.

use std::sync::Arc;

use crate::games::is_built_in_strategy;

/// A player's identity in the results. No text in it holds control characters.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PlayerId {
    /// The name that tables show.
    pub label: Arc<str>,
    /// The PLAYER argument as it was typed, including any label, such as `new=bot.py:0.9`.
    pub typed: Arc<str>,
    /// The argument without its label, such as `bot.py:0.9`.
    pub word: Arc<str>,
    /// A hash of the player's source files, if it has any.
    pub digest: Option<Arc<str>>,
}

impl PlayerId {
    /// Creates an identity. `typed` must end in `word`. A built-in strategy's name is put in lower
    /// case, however it was typed.
    pub fn new(label: &str, typed: &str, word: &str, digest: Option<&str>) -> Self {
        let canonical_word = if digest.is_none() { canonical(word) } else { word.into() };
        let label_prefix = typed.strip_suffix(word).unwrap_or_default();
        let typed = format!("{label_prefix}{canonical_word}");
        let has_default_label = label_prefix.is_empty() && label == word;
        let label = if has_default_label { &canonical_word } else { label };
        Self {
            label: label.into(),
            typed: typed.into(),
            word: canonical_word.into(),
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

    /// Whether the player is a program, rather than a strategy in Rust.
    pub fn is_program(&self) -> bool {
        self.digest.is_some() || self.word.starts_with("cmd:")
    }

    /// Whether the player is the built-in `random`, under any name.
    pub fn is_random(&self) -> bool {
        matches!(&*self.word, "random" | "stupid")
    }

    /// Whether the two differ by no more than their labels.
    pub fn is_same_player(&self, other: &Self) -> bool {
        (&self.word, &self.digest) == (&other.word, &other.digest)
            || self.is_random() && other.is_random()
    }
}

/// Puts the name in `word` in lower case if it is a built-in strategy. Arguments are unchanged.
pub(super) fn canonical(word: &str) -> String {
    let name = word.split(':').next().unwrap_or(word);
    if is_built_in_strategy(name) { name.to_lowercase() + &word[name.len()..] } else { word.into() }
}

//! Shortens names so that no two become the same.

use std::collections::{HashMap, HashSet};

use console::measure_text_width;

use super::group_by;
use super::wording::shortened;

/// The short forms of some names that are shown together.
pub struct ShortNames(HashMap<String, String>);

impl ShortNames {
    /// Fits each name into `room` columns. A name loses its middle, unless that would make it look
    /// like another. It then keeps the part where they differ.
    pub fn new<'a>(names: impl Iterator<Item = &'a str>, room: usize) -> Self {
        let mut seen = HashSet::new();
        let names = names.filter(|name| seen.insert(*name));
        let (mut short_names, mut taken) = (HashMap::new(), HashSet::new());
        for alike in group_by(names, |name| fitted(name, room)) {
            let [start, end] = shared_ends(&alike);
            for name in alike.iter().copied() {
                let is_cut = alike.len() > 1 && measure_text_width(name) > room;
                let plain = if is_cut { around_difference(name, start, end) } else { name.into() };
                let mut short = fitted(&plain, room);
                for number in 2.. {
                    if taken.insert(short.clone()) {
                        break;
                    }
                    short = fitted(&format!("{plain} #{number}"), room);
                }
                short_names.insert(name.to_owned(), short);
            }
        }
        Self(short_names)
    }

    /// The short form of one of the names.
    pub fn of(&self, name: &str) -> String {
        self.0[name].clone()
    }
}

/// Cuts the middle out of a text until it fits into `room` columns.
pub fn fitted(text: &str, room: usize) -> String {
    // Some characters are two columns wide, so the text may need fewer characters than `room`.
    let mut cuts = (2..=room).rev().map(|limit| shortened(text, limit));
    cuts.find(|cut| measure_text_width(cut) <= room).unwrap_or_default()
}

/// How many characters all the names share at their start, and at their end.
fn shared_ends(names: &[&str]) -> [usize; 2] {
    let first = names[0];
    let shared = |name: &&str| {
        let start = name.chars().zip(first.chars()).take_while(|(a, b)| a == b).count();
        let end = name.chars().rev().zip(first.chars().rev()).take_while(|(a, b)| a == b).count();
        [start, end]
    };
    [0, 1].map(|end| names.iter().map(|name| shared(name)[end]).min().unwrap_or(0))
}

/// The name without most of its first `start` and its last `end` characters.
fn around_difference(name: &str, start: usize, end: usize) -> String {
    const CONTEXT: usize = 4;
    let characters: Vec<char> = name.chars().collect();
    let from = start.saturating_sub(CONTEXT);
    let to = characters.len().min(start.max(characters.len() - end) + CONTEXT);
    let mark = |is_cut: bool| if is_cut { "…" } else { "" };
    let kept = String::from_iter(&characters[from..to]);
    format!("{}{kept}{}", mark(from > 0), mark(to < characters.len()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Dice;

    #[test]
    fn names_that_differ_in_the_middle_keep_the_middle() {
        let long = ["a_long_folder/alice/a_long_name.py", "a_long_folder/bruno/a_long_name.py"];
        let names = ShortNames::new(long.into_iter().chain(["random"]), 20);
        assert_eq!(long.map(|name| names.of(name)), ["…der/alice/a_l…", "…der/bruno/a_l…"]);
        assert_eq!(names.of("random"), "random");
    }

    #[test]
    fn any_names_fit_and_stay_distinct() {
        let mut dice = Dice::new(1);
        for _ in 0..300 {
            let mut name = |_| -> String {
                let letter = |dice: &mut Dice| if dice.below(20) == 0 { '象' } else { 'a' };
                (0..10 + dice.below(60)).map(|_| letter(&mut dice)).collect()
            };
            let long: HashSet<String> = (0..30).map(&mut name).collect();
            let names = ShortNames::new(long.iter().map(String::as_str), 16);
            let short: HashSet<String> = long.iter().map(|name| names.of(name)).collect();
            assert_eq!(short.len(), long.len());
            assert!(short.iter().all(|name| measure_text_width(name) <= 16));
        }
    }
}

//! Numbers as people type them, in options and in files.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;
use std::time::Duration;

/// The most games that a matchup can have.
pub const MAX_GAMES: u64 = 1_000_000_000_000;
/// The most threads.
pub const MAX_JOBS: usize = 1024;
/// The longest time limit.
pub const MAX_TIME: Duration = Duration::from_hours(24);

/// The sizes that deals are drawn from, both ends included. It is written `A..B`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sizes {
    pub low: usize,
    pub high: usize,
}

impl From<RangeInclusive<usize>> for Sizes {
    fn from(range: RangeInclusive<usize>) -> Self {
        Self { low: *range.start(), high: *range.end() }
    }
}

impl Display for Sizes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}..{}", self.low, self.high)
    }
}

/// Refuses `4.000`, which is four in some countries and four thousand in others.
pub fn unambiguous(text: &str) -> Result<&str, String> {
    match text.trim().strip_suffix(".000").map(str::parse) {
        Some(Ok(whole @ 1..1_000)) => {
            Err(format!("{text} is ambiguous: write {whole} or {whole}000"))
        }
        _ => Ok(text),
    }
}

/// Reads `1000000`, `1_000_000`, `1,000,000`, `1e6` or `2.5e6`.
pub fn whole_number(text: &str) -> Result<u64, String> {
    // Commas are dropped only if they separate thousands, so that `1,5` is not read as 15.
    let commas_group_thousands =
        unambiguous(text)?.split(',').skip(1).all(|group| group.len() == 3);
    let digits = text.trim().replace(|c| c == '_' || (c == ',' && commas_group_thousands), "");
    digits.parse().or_else(|_| match digits.parse::<f64>() {
        // Beyond 2^53, a float would silently round.
        Ok(number) if number.fract() == 0.0 && (0.0..9e15).contains(&number) => Ok(number as u64),
        Ok(number) if number >= 9e15 => Err("that is too large".into()),
        _ => Err("expected a whole number, such as 5000 or 1e6".into()),
    })
}

/// Reads a whole number as a spreadsheet may format it: `10000`, `10,000`, `10.000`, `10 000`,
/// `10000.00` or `1e+04`. The error is the end of a sentence that quotes the text and goes on with
/// "which".
pub fn formatted_number(text: &str) -> Result<u64, &'static str> {
    let whole = [".0", ",0", ".00", ",00"]
        .iter()
        .find_map(|zeros| text.strip_suffix(zeros))
        .unwrap_or(text);
    let groups: Vec<&str> = whole.split([',', '.', ' ', '\'', '’', '\u{a0}', '\u{202f}']).collect();
    let is_grouped = groups[0].len() <= 3 && groups[1..].iter().all(|group| group.len() == 3);
    let digits = if is_grouped { groups.concat() } else { whole.into() };

    digits.parse().or_else(|_| match text.replace(',', ".").parse::<f64>() {
        // Spreadsheets write numbers of twelve digits or more with an exponent, and round them.
        Ok(1e11..) => Err("has lost digits\nuse the file as it was written"),
        Ok(number @ 0.0..) if number.fract() == 0.0 => Ok(number as u64),
        _ => Err("is not a whole number"),
    })
}

/// Reads a number of games.
pub fn games(text: &str) -> Result<u64, String> {
    match whole_number(unambiguous(text)?) {
        Ok(games @ 1..=MAX_GAMES) => Ok(games),
        _ => Err("expected a whole number of games from 1 to 10^12, such as 5000 or 1e6".into()),
    }
}

/// Reads `A..B` or `N`.
pub fn sizes(text: &str) -> Result<Sizes, String> {
    let (low, high) = text.split_once("..").unwrap_or((text, text));
    // A list of sizes is split at its commas before it gets here, so `1,000` arrives as `000`.
    if low == "000" {
        return Err("a comma separates sizes: write 1000, not 1,000".into());
    }
    // Rust's `A..=B` is accepted too, and means the same.
    let high = high.trim_start_matches('=');
    match [unambiguous(low)?, unambiguous(high)?].map(whole_number) {
        [Ok(low), Ok(high)] if low <= high => Ok((low as usize..=high as usize).into()),
        [Ok(low), Ok(high)] => Err(format!("the range is reversed; did you mean {high}..{low}?")),
        _ => Err("expected a size such as 50, or a range such as 10..100".into()),
    }
}

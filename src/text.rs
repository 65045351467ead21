//! Numbers and users' text, made fit for people to read.

use std::ops::RangeInclusive;

/// Writes `1234567` as `1,234,567`.
pub fn grouped(number: u64) -> String {
    indicatif::HumanCount(number).to_string()
}

/// Writes `1 game` or `2,000 games`.
pub fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// Writes 0.776 as `77.6%`.
pub fn percent(rate: f64, decimals: usize) -> String {
    format!("{:.decimals$}%", 100.0 * rate)
}

/// Writes an interval as `76.9–78.3%`.
pub fn percent_range(interval: &RangeInclusive<f64>) -> String {
    let decimals = decimals(interval);
    format!("{:.decimals$}–{}", 100.0 * interval.start(), percent(*interval.end(), decimals))
}

/// As many decimals of a percentage as it takes to show the interval's width.
pub fn decimals(interval: &RangeInclusive<f64>) -> usize {
    (-margin_in_percent(interval).log10()).ceil().clamp(1.0, 4.0) as usize
}

/// Half of an interval's width, in points.
pub fn margin_in_percent(interval: &RangeInclusive<f64>) -> f64 {
    50.0 * (interval.end() - interval.start())
}

/// The first `shown` names, a line each, and then how many more there are.
pub fn first_few(names: impl ExactSizeIterator<Item = String>, shown: usize) -> String {
    let more = names.len().saturating_sub(shown) as u64;
    let rest = (more > 0).then(|| format!("and {} more", grouped(more)));
    names.take(shown).chain(rest).collect::<Vec<_>>().join("\n")
}

/// Spells out the characters that a terminal would obey, line breaks included.
pub fn escape_controls(text: &str) -> String {
    let reorders = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_control() || reorders(c) { safe.extend(c.escape_default()) } else { safe.push(c) }
    }
    safe
}

/// Escapes the controls in each line, and puts `indent` before it.
pub fn indented(text: &str, indent: &str) -> String {
    let lines = text
        .lines()
        .map(|line| format!("{indent}{}", escape_controls(&line.replace('\t', "    "))));
    lines.collect::<Vec<_>>().join("\n")
}

/// Cuts the middle out of a text of more than `limit` characters.
pub fn shortened(text: &str, limit: usize) -> String {
    let length = text.chars().count();
    if length <= limit {
        return text.into();
    }
    let tail = text.chars().skip(length - (limit - 1) / 2);
    text.chars().take(limit / 2).chain(['…']).chain(tail).collect()
}

/// A question with a space after it, or nothing if no name resembles `typed`.
pub fn did_you_mean<'a>(typed: &str, names: impl Iterator<Item = &'a str>) -> String {
    let typed = typed.to_lowercase();
    // Jaro's measure misses two swapped letters in a very short word.
    let is_one_slip = |name: &str| name.len() > 2 && strsim::osa_distance(&typed, name) == 1;
    let score =
        |name| strsim::jaro_winkler(&typed, name).max(if is_one_slip(name) { 0.9 } else { 0.0 });
    let scored = names.map(|name| (score(name), name));
    let nearest = scored.filter(|(score, _)| *score > 0.7).max_by(|a, b| a.0.total_cmp(&b.0));
    nearest.map(|(_, name)| format!("did you mean '{name}'? ")).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shortening_keeps_both_ends() {
        assert_eq!(shortened("abcdefghij", 5), "ab…ij");
        assert_eq!(shortened("abcde", 5), "abcde");
    }
}

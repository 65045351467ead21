//! Numbers and users' text, made fit for people to read.

use std::ops::RangeInclusive;

/// Writes `1234567` as `1,234,567`.
pub fn grouped(number: u64) -> String {
    let mut text = number.to_string();
    // Commas go in from the right, so that each leaves the remaining positions unchanged.
    for comma in (1..text.len()).rev().skip(2).step_by(3) {
        text.insert(comma, ',');
    }
    text
}

/// Writes `1 game` or `2,000 games`.
pub fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// Writes `1 point` or `2.5 points`.
pub fn points(number: f64) -> String {
    format!("{number} {}", if number.abs() == 1.0 { "point" } else { "points" })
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

/// Writes a time with two or three digits, such as `85 ns` or `1.3 ms`.
pub fn time_in_words(time: std::time::Duration) -> String {
    let seconds = time.as_secs_f64();
    let units = [(1.0, "s"), (1e3, "ms"), (1e6, "µs")];
    let unit = units.into_iter().find(|(scale, _)| seconds * scale >= 0.9995);
    let (scale, unit) = unit.unwrap_or((1e9, "ns"));
    let decimals = usize::from(seconds * scale < 9.95 && unit != "ns");
    format!("{:.decimals$} {unit}", seconds * scale)
}

/// Writes a time with three digits, such as `1.25 ns` or `31.4 µs`.
pub fn nanoseconds_in_words(nanoseconds: f64) -> String {
    let units = [(1e9, "s"), (1e6, "ms"), (1e3, "µs")];
    let unit = units.into_iter().find(|(size, _)| nanoseconds / size >= 0.9995);
    let (size, unit) = unit.unwrap_or((1.0, "ns"));
    let number = nanoseconds / size;
    let decimals = usize::from(number < 99.95) + usize::from(number < 9.995);
    format!("{number:.decimals$} {unit}")
}

/// The first `shown` names, a line each, and then how many more there are.
pub fn first_few(names: impl ExactSizeIterator<Item = String>, shown: usize) -> String {
    let more = names.len().saturating_sub(shown) as u64;
    let mut lines: Vec<String> = names.take(shown).collect();
    if more > 0 {
        lines.push(format!("and {} more", grouped(more)));
    }
    lines.join("\n")
}

/// Escapes the characters that a terminal would obey: control characters, including line breaks,
/// and those that change the direction of text.
pub fn escape_controls(text: &str) -> String {
    let is_bidi_control = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_control() || is_bidi_control(c) {
            safe.extend(c.escape_default())
        } else {
            safe.push(c)
        }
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

/// Suggests the name that is most like `typed`, as `did you mean 'x'? ` with a trailing space.
/// Returns an empty string if no name is similar.
pub fn did_you_mean<'a>(typed: &str, names: impl Iterator<Item = &'a str>) -> String {
    let typed = typed.to_lowercase();
    let similarity = |name: &str| {
        let similarity = strsim::jaro_winkler(&typed, name);
        // Jaro–Winkler similarity misses two swapped letters in a very short word.
        let is_one_edit_away = name.len() > 2 && strsim::osa_distance(&typed, name) == 1;
        if is_one_edit_away { similarity.max(0.9) } else { similarity }
    };
    let nearest = names
        .map(|name| (similarity(name), name))
        .filter(|(similarity, _)| *similarity > 0.7)
        .max_by(|(a, _), (b, _)| a.total_cmp(b));
    match nearest {
        Some((_, name)) => format!("did you mean '{name}'? "),
        None => String::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digits_are_grouped_in_threes() {
        let texts = [0, 999, 1_000, 123_456, 1_234_567].map(grouped);
        assert_eq!(texts, ["0", "999", "1,000", "123,456", "1,234,567"]);
    }

    #[test]
    fn shortening_keeps_both_ends() {
        assert_eq!(shortened("abcdefghij", 5), "ab…ij");
        assert_eq!(shortened("abcde", 5), "abcde");
    }
}

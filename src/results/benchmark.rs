//! What `gauntlet bench` has measured, in words and as a file.

use anyhow::{Context, Result, bail, ensure};

use super::Setting;
use super::reader::{decimal, parse_setting, whole_number};
use super::stats::Quotient;
use super::writer::setting_cells;
use crate::files::{Table, TableRow, csv_bytes, name_as_text};
use crate::text::{escape_controls, group_by, nanoseconds_in_words};

const TIME: [&str; 3] = ["ns", "ns_low", "ns_high"];
const RATIO: [&str; 3] = ["ratio", "ratio_low", "ratio_high"];

/// The speeds of some players, or of a game's own workloads, on the same positions.
pub struct Benchmark {
    pub setting: Setting,
    pub speeds: Vec<Speed>,
    /// Whether the setting has so few positions that some were asked again.
    pub has_repeats: bool,
}

/// The speed of one player or workload.
pub struct Speed {
    pub subject: String,
    /// How many moves, or other items, were timed.
    pub items: u64,
    /// The time of one item.
    pub nanoseconds: Quotient,
    /// Its time over the last player's. A workload has none.
    pub ratio: Option<Quotient>,
    /// The share of the decisive positions that it kept won, if there were any.
    pub accuracy: Option<f64>,
    /// How many decisive positions were judged.
    pub decisive: u64,
    /// Whether the time is by the wall clock, because the system cannot tell CPU time.
    pub is_by_clock: bool,
}

impl Speed {
    /// What one item of this subject is.
    pub fn item(&self) -> &'static str {
        match (&self.ratio, &*self.subject) {
            (None, "perft") => "leaf",
            (None, "playouts") => "ply",
            (None, "solver") => "position",
            _ => "move",
        }
    }

    /// The time of one item, and the ends of its interval.
    pub fn times_in_words(&self) -> [String; 3] {
        numbers(&self.nanoseconds).map(nanoseconds_in_words)
    }

    /// The ratio and the ends of its interval, with enough decimals to tell those from 1.
    pub fn ratio_in_words(&self) -> Option<[String; 3]> {
        let [value, low, high] = numbers(self.ratio.as_ref()?);
        let gaps = [value / 20.0, high - low, (low - 1.0).abs(), (high - 1.0).abs()];
        let least_gap = gaps.into_iter().filter(|&gap| gap > 0.0).fold(1.0, f64::min);
        let decimals = (-least_gap.log10()).ceil().clamp(0.0, 9.0) as usize;
        Some([value, low, high].map(|number| format!("{number:.decimals$}")))
    }
}

impl Benchmark {
    /// What it shows, in a sentence. Of several players, it holds the first against the last.
    pub fn sentence(&self) -> String {
        let (first, last) = (&self.speeds[0], &self.speeds[self.speeds.len() - 1]);
        let time =
            if self.speeds.iter().any(|speed| speed.is_by_clock) { "time" } else { "CPU time" };
        let (Some(ratio), Some([value, low, high])) = (&first.ratio, first.ratio_in_words()) else {
            let part = |speed: &Speed| {
                format!("{} {} a {}", speed.subject, speed.times_in_words()[0], speed.item())
            };
            let parts: Vec<_> = self.speeds.iter().map(part).collect();
            return format!(
                "In {time}, the workloads of {} take: {}.",
                self.setting.game,
                parts.join(", ")
            );
        };
        let (name, other) = (&first.subject, &last.subject);
        if self.speeds.len() == 1 {
            let [value, low, high] = first.times_in_words();
            return format!(
                "{name} takes {value} of {time} for a move (95% interval {low} to {high})."
            );
        }
        let finding = if *ratio.interval.end() < 1.0 {
            format!("{name} is faster than {other}: it")
        } else if *ratio.interval.start() > 1.0 {
            format!("{name} is slower than {other}: it")
        } else {
            format!("No difference in speed between {name} and {other} was shown: {name}")
        };
        format!(
            "{finding} takes {value} times the {time} for a move (95% interval {low} to {high})."
        )
    }

    /// What keeps its times from meaning what they usually do.
    pub fn caveats(&self) -> Vec<String> {
        let mut caveats = Vec::new();
        if self.has_repeats {
            caveats.push(
                "these deals have too few positions, so some were asked again\n\
                 whatever remembers its answers looks faster than it would be on new positions"
                    .into(),
            );
        }
        let by_clock = self.speeds.iter().filter(|speed| speed.is_by_clock);
        let names: Vec<&str> = by_clock.map(|speed| &*speed.subject).collect();
        if !names.is_empty() {
            caveats.push(format!(
                "the system could not tell the CPU time of {}, so the wall clock stood in\n\
                 that counts waiting too, and is right only on an idle machine",
                names.join(", ")
            ));
        }
        caveats
    }

    /// Reads the text of the file `name`, which has a benchmark for each setting. Returns `None` if
    /// it is some other kind of file.
    pub fn parse(text: &str, name: &str) -> Result<Option<Vec<Self>>> {
        let Some(table) = Table::with_column(text, "ns_low") else { return Ok(None) };
        for column in [&["subject", "items", "accuracy"][..], &TIME, &RATIO].concat() {
            table.require(column).with_context(|| name.to_owned())?;
        }
        let mut rows = Vec::new();
        for row in table.records() {
            let parsed = Self::of_row(&row);
            rows.push(parsed.with_context(|| format!("{name}, line {}", row.line))?);
        }
        ensure!(!rows.is_empty(), "{name} has no rows");
        let join = |rows: Vec<Self>| {
            let setting = rows[0].setting.clone();
            let has_repeats = rows.iter().any(|row| row.has_repeats);
            let mut speeds: Vec<_> = rows.into_iter().flat_map(|row| row.speeds).collect();
            // The rows may have been sorted. The last player is the one that the others are held against.
            speeds.sort_by_key(|speed| speed.ratio == Some(Quotient::exactly(1.0)));
            Self { setting, speeds, has_repeats }
        };
        Ok(Some(group_by(rows, |row| row.setting.clone()).into_iter().map(join).collect()))
    }

    /// A benchmark with the one speed that this row has.
    fn of_row(row: &TableRow) -> Result<Self> {
        let number = |column| decimal(row, column, 0.0..=1e18);
        let quotient = |columns: [&'static str; 3]| {
            let [value, low, high] = columns.map(number);
            match (value?, low?, high?) {
                (None, None, None) => Ok(None),
                (Some(value), Some(low), Some(high)) if (low..=high).contains(&value) => {
                    Ok(Some(Quotient { value, interval: low..=high }))
                }
                _ => bail!("`{}` is not between `{}` and `{}`", columns[0], columns[1], columns[2]),
            }
        };
        let speed = Speed {
            subject: escape_controls(row.get("subject")),
            items: whole_number(row, "items")?,
            nanoseconds: quotient(TIME)?.context("`ns` is empty")?,
            ratio: quotient(RATIO)?,
            accuracy: decimal(row, "accuracy", 0.0..=1.0)?,
            decisive: if row.get("decisive").is_empty() {
                0
            } else {
                whole_number(row, "decisive")?
            },
            is_by_clock: row.get("clock").eq_ignore_ascii_case("wall"),
        };
        ensure!(!speed.subject.is_empty(), "`subject` is empty");
        let has_repeats = row.get("positions").eq_ignore_ascii_case("repeated");
        Ok(Self { setting: parse_setting(row)?, speeds: vec![speed], has_repeats })
    }
}

/// The bytes of the file.
pub fn to_csv(benchmarks: &[Benchmark]) -> Vec<u8> {
    let naming = setting_cells(&benchmarks[0].setting).map(|(name, _)| name);
    let others = ["accuracy", "decisive", "clock", "positions"];
    let header = [&naming[..], &["subject", "items"], &TIME, &RATIO, &others].concat();
    let mut lines = vec![Vec::from_iter(header.into_iter().map(String::from))];
    for Benchmark { setting, speeds, has_repeats } in benchmarks {
        for speed in speeds {
            let mut line = Vec::from(setting_cells(setting).map(|(_, cell)| cell));
            line.extend([name_as_text(&speed.subject).into(), speed.items.to_string()]);
            line.extend(numbers(&speed.nanoseconds).map(|number| format!("{number:.4}")));
            let ratio = speed.ratio.as_ref().map(numbers);
            line.extend(ratio.map(|ratio| ratio.map(with_six_digits)).unwrap_or_default());
            line.push(speed.accuracy.map(|share| format!("{share:.6}")).unwrap_or_default());
            line.push(speed.accuracy.map(|_| speed.decisive.to_string()).unwrap_or_default());
            line.push(if speed.is_by_clock { "wall" } else { "cpu" }.into());
            line.push(if *has_repeats { "repeated" } else { "distinct" }.into());
            lines.push(line);
        }
    }
    csv_bytes(lines)
}

/// Writes at least six significant digits, since a ratio may be tiny.
fn with_six_digits(number: f64) -> String {
    let decimals = 6 + (-number.log10()).clamp(0.0, 12.0) as usize;
    format!("{number:.decimals$}")
}

fn numbers(Quotient { value, interval }: &Quotient) -> [f64; 3] {
    [*value, *interval.start(), *interval.end()]
}

//! Every candidate of a search with its counts, and the file of `--trace` that keeps them.

use anyhow::{Context, Result, ensure};

use crate::files::{Table, TableRow, as_text, csv_bytes, name_as_text};
use crate::results::Fingerprint;
use crate::results::reader::{luck_sums, whole_number};
use crate::results::stats::LuckSums;
use crate::results::writer::luck_cells;
use crate::text::escape_controls;

/// What the column of a parameter's value begins with.
const PARAMETER_PREFIX: &str = "param_";

/// The columns of [`Trace::fingerprints`].
const FINGERPRINTS: [[&str; 2]; 3] = [
    ["low_fingerprint", "low_data"],
    ["high_fingerprint", "high_data"],
    ["opponent_fingerprint", "opponent_data"],
];

/// One player of one round, and how it did.
#[derive(Clone)]
pub struct Candidate {
    /// Counted from 0.
    pub round: u64,
    /// The player, as it would be typed.
    pub player: String,
    /// Its value of each parameter.
    pub arguments: Vec<String>,
    pub games: u64,
    pub wins: u64,
    pub forfeits: u64,
    pub is_withdrawn: bool,
    /// Its luck and its wins on each deal, if luck was measured.
    pub luck: Option<LuckSums>,
}

impl Candidate {
    /// The share of its games that it won, unless it was withdrawn.
    pub fn win_rate(&self) -> Option<f64> {
        (!self.is_withdrawn && self.games > 0).then(|| self.wins as f64 / self.games as f64)
    }
}

/// The finished rounds of a search.
#[derive(Clone, Default)]
pub struct Trace {
    /// The player, its opponent and the setting, for people.
    pub title: String,
    /// A digest of all that decides the search.
    pub digest: String,
    /// Those of the player at each end of the ranges and of the opponent.
    pub fingerprints: [Fingerprint; 3],
    /// The parameters' names.
    pub names: Vec<String>,
    pub candidates: Vec<Candidate>,
}

impl Trace {
    /// The bytes of the file.
    pub fn to_csv(&self) -> Vec<u8> {
        let mut lines = Vec::new();
        for candidate in &self.candidates {
            let rate = candidate.win_rate().map(|rate| format!("{rate:.6}"));
            let status = if candidate.is_withdrawn { "withdrawn" } else { "complete" };
            let mut cells = vec![
                ("round".to_owned(), (candidate.round + 1).to_string()),
                ("candidate".into(), name_as_text(&candidate.player).into()),
            ];
            for (name, argument) in self.names.iter().zip(&candidate.arguments) {
                let is_number = argument.parse::<f64>().is_ok();
                let cell = if is_number { argument.into() } else { as_text(argument) };
                cells.push((format!("{PARAMETER_PREFIX}{name}"), cell.into()));
            }
            let counts = [
                ("games", Some(candidate.games.to_string())),
                ("wins", Some(candidate.wins.to_string())),
                ("win_rate", rate),
                ("forfeits", Some(candidate.forfeits.to_string())),
                ("status", Some(status.into())),
            ];
            let search = [("search", &self.title), ("digest", &self.digest)]
                .map(|(name, text)| (name, Some(name_as_text(text).into())));
            let rest = counts.into_iter().chain(luck_cells(candidate.luck)).chain(search);
            cells.extend(rest.map(|(name, cell)| (name.into(), cell.unwrap_or_default())));
            let hashes = self.fingerprints.iter().flat_map(Fingerprint::cells);
            for (name, hash) in FINGERPRINTS.as_flattened().iter().zip(hashes) {
                if !hash.is_empty() {
                    cells.push((name.to_string(), name_as_text(hash).into()));
                }
            }

            let (header, line): (Vec<_>, Vec<_>) = cells.into_iter().unzip();
            if lines.is_empty() {
                lines.push(header);
            }
            lines.push(line);
        }
        csv_bytes(lines)
    }

    /// Reads the text of the file `name`. Returns `None` if it is some other kind of file.
    pub fn parse(text: &str, name: &str) -> Result<Option<Self>> {
        let Some(table) = Table::with_column(text, "candidate").filter(|table| table.has("round"))
        else {
            return Ok(None);
        };
        let mut trace = Self::default();
        let mut columns = Vec::new();
        for (index, heading) in table.header().iter().enumerate() {
            // A spreadsheet may have changed the case, or put a space for the underscore.
            let length = PARAMETER_PREFIX.len();
            let prefix = heading.get(..length).unwrap_or_default().to_lowercase().replace(' ', "_");
            if prefix == PARAMETER_PREFIX {
                trace.names.push(escape_controls(&heading[length..]));
                columns.push(index);
            }
        }
        for row in table.records() {
            let place = || format!("{name}, line {}", row.line);
            trace.candidates.push(parse_candidate(&row, &columns).with_context(place)?);
            let digest = row.get("digest").to_lowercase();
            let is_same_search = trace.digest.is_empty() || trace.digest == digest;
            ensure!(is_same_search, "{}: this row is from another search", place());
            trace.digest = digest;
            trace.fingerprints = FINGERPRINTS.map(|[replies, data]| {
                let data = table.has(data).then(|| row.get(data));
                Fingerprint::read(row.get(replies), data).unwrap_or_default()
            });
            trace.title = escape_controls(row.get("search"));
        }
        ensure!(!trace.candidates.is_empty(), "{name} holds no candidates");
        Ok(Some(trace))
    }
}

fn parse_candidate(row: &TableRow, columns: &[usize]) -> Result<Candidate> {
    let cells = row.texts();
    let argument = |&index: &usize| {
        escape_controls(cells.get(index).map_or("", |cell| cell.trim_start_matches('\'')))
    };
    let candidate = Candidate {
        round: whole_number(row, "round")?.saturating_sub(1),
        player: row.get("candidate").into(),
        arguments: columns.iter().map(argument).collect(),
        games: whole_number(row, "games")?,
        wins: whole_number(row, "wins")?,
        forfeits: whole_number(row, "forfeits")?,
        is_withdrawn: row.get("status").eq_ignore_ascii_case("withdrawn"),
        luck: luck_sums(row)?,
    };
    let is_in_range = candidate.games <= crate::text::numbers::MAX_GAMES;
    ensure!(
        is_in_range && candidate.wins.saturating_add(candidate.forfeits) <= candidate.games,
        "the counts do not add up: there are more wins and forfeits than games"
    );
    Ok(candidate)
}

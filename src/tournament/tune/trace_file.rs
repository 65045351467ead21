//! The file of `--trace`. What holds for the whole search is repeated in each row.

use anyhow::{Context, Result, ensure};
use indexmap::IndexMap;

use super::trace::{Candidate, ClosingLead, Conclusion, Trace};
use crate::files::{Table, TableRow, as_text, csv_bytes, name_as_text};
use crate::results::Fingerprint;
use crate::results::reader::{decimal, luck_sums, whole_number};
use crate::results::writer::luck_cells;
use crate::text::escape_controls;

/// What the column of a candidate's value of a parameter begins with.
const PARAMETER_PREFIX: &str = "param_";
/// The same for the pick's value.
const PICK_PREFIX: &str = "pick_";
const END_FINGERPRINTS: [[&str; 2]; 2] =
    [["low_fingerprint", "low_data"], ["high_fingerprint", "high_data"]];
const OPPONENT_FINGERPRINT: [&str; 2] = ["opponent_fingerprint", "opponent_data"];
const DIFFERENCE: [&str; 3] = ["difference", "difference_low", "difference_high"];

/// A row's cells, by the names of their columns.
type Cells = IndexMap<String, String>;

impl Trace {
    /// The bytes of the file.
    pub fn to_csv(&self) -> Vec<u8> {
        let mut rows = Vec::from_iter(self.candidates.iter().map(|one| self.first_cells(one)));
        let further = Vec::from_iter(self.candidates.iter().map(|one| self.further_cells(one)));
        for name in further.first().into_iter().flat_map(Cells::keys) {
            if further.iter().any(|cells| !cells[name].is_empty()) {
                for (row, cells) in rows.iter_mut().zip(&further) {
                    row.insert(name.clone(), cells[name].clone());
                }
            }
        }
        let header = rows.first().map(|row| Vec::from_iter(row.keys()));
        csv_bytes(header.into_iter().chain(rows.iter().map(|row| Vec::from_iter(row.values()))))
    }

    /// The cells of the columns that every trace has.
    fn first_cells(&self, candidate: &Candidate) -> Cells {
        let mut cells = Cells::new();
        let mut set = |name: &str, cell: String| cells.insert(name.into(), cell);
        set("round", (candidate.round + 1).to_string());
        set("candidate", name_as_text(&candidate.player).into());
        for (name, argument) in self.names.iter().zip(&candidate.arguments) {
            set(&format!("{PARAMETER_PREFIX}{name}"), argument_cell(argument));
        }
        set("games", candidate.games.to_string());
        set("wins", candidate.wins.to_string());
        set("win_rate", share_cell(candidate.win_rate()));
        set("forfeits", candidate.forfeits.to_string());
        set("status", if candidate.is_withdrawn { "withdrawn" } else { "complete" }.into());
        for (name, cell) in luck_cells(candidate.luck) {
            set(name, cell.unwrap_or_default());
        }
        set("search", name_as_text(&self.title).into());
        set("digest", name_as_text(&self.digest).into());
        cells
    }

    /// The cells of the columns that are left out if they are empty in every row.
    fn further_cells(&self, candidate: &Candidate) -> Cells {
        let mut cells = Cells::new();
        let mut set = |name: &str, cell: String| cells.insert(name.into(), cell);
        let opponent = self.opponents.get(&candidate.opponent).cloned().unwrap_or_default();
        let hashes = self.ends.iter().chain([&opponent]).flat_map(Fingerprint::cells);
        let columns = END_FINGERPRINTS.into_iter().chain([OPPONENT_FINGERPRINT]).flatten();
        for (name, hash) in columns.zip(hashes) {
            set(name, name_as_text(hash).into());
        }
        set("opponent_spec", name_as_text(&candidate.opponent).into());
        set("score", share_cell(candidate.score));
        set("budget", candidate.budget.map(|games| games.to_string()).unwrap_or_default());
        set("command", as_text(&self.command).into());

        let Some(conclusion) = &self.conclusion else { return cells };
        set("pick", name_as_text(&conclusion.pick).into());
        for (name, argument) in self.names.iter().zip(&conclusion.arguments) {
            set(&format!("{PICK_PREFIX}{name}"), argument_cell(argument));
        }
        set("baseline", name_as_text(&conclusion.baseline).into());
        let lead = conclusion.leads.get(&candidate.opponent);
        let shares = lead.map(|it| [it.difference, *it.interval.start(), *it.interval.end()]);
        for (index, name) in DIFFERENCE.into_iter().enumerate() {
            set(name, share_cell(shares.map(|shares| shares[index])));
        }
        set("closing_games", lead.map(|lead| lead.games.to_string()).unwrap_or_default());
        set("gain", if conclusion.is_gain { "shown" } else { "not shown" }.into());
        set("answer", as_text(&conclusion.answer).into());
        cells
    }

    /// Reads the text of the file `name`. Returns `None` if it is some other kind of file.
    pub fn parse(text: &str, name: &str) -> Result<Option<Self>> {
        let Some(table) = Table::with_column(text, "candidate").filter(|table| table.has("round"))
        else {
            return Ok(None);
        };
        let (names, parameters) = columns_with(PARAMETER_PREFIX, &table);
        let (picked_names, picks) = columns_with(PICK_PREFIX, &table);
        let column_of = |name: &String| Some(picks[picked_names.iter().position(|it| it == name)?]);
        let picks: Vec<usize> = names.iter().filter_map(column_of).collect();

        let mut trace = Self { names, ..Self::default() };
        for row in table.records() {
            let added = trace.add_row(&table, &row, [&parameters, &picks]);
            added.with_context(|| format!("{name}, line {}", row.line))?;
        }
        ensure!(!trace.candidates.is_empty(), "{name} holds no candidates");
        Ok(Some(trace))
    }

    /// Adds a row, given the columns of the candidate's and of the pick's arguments.
    fn add_row(
        &mut self,
        table: &Table,
        row: &TableRow,
        [own, picked]: [&[usize]; 2],
    ) -> Result<()> {
        let text = |column| escape_controls(row.get(column));
        let digest = row.get("digest").to_lowercase();
        ensure!(self.digest.is_empty() || self.digest == digest, "this row is from another search");
        self.digest = digest;
        self.title = text("search");
        self.command = text("command");
        let fingerprint = |[replies, data]: [&str; 2]| {
            let data = table.has(data).then(|| row.get(data));
            Fingerprint::read(row.get(replies), data).unwrap_or_default()
        };
        self.ends = END_FINGERPRINTS.map(fingerprint);
        self.opponents.insert(text("opponent_spec"), fingerprint(OPPONENT_FINGERPRINT));
        self.candidates.push(parse_candidate(row, own)?);

        if row.get("pick").is_empty() {
            return Ok(());
        }
        let mut leads = self.conclusion.take().unwrap_or_default().leads;
        let [difference, low, high] = DIFFERENCE.map(|column| decimal(row, column, -1.0..=1.0));
        if let (Some(difference), Some(low), Some(high)) = (difference?, low?, high?) {
            let games = whole_number(row, "closing_games")?;
            leads.insert(
                text("opponent_spec"),
                ClosingLead { difference, interval: low..=high, games },
            );
        }
        self.conclusion = Some(Conclusion {
            pick: text("pick"),
            arguments: arguments(row, picked),
            baseline: text("baseline"),
            leads,
            is_gain: row.get("gain").eq_ignore_ascii_case("shown"),
            answer: text("answer"),
        });
        Ok(())
    }
}

fn argument_cell(argument: &str) -> String {
    if argument.parse::<f64>().is_ok() { argument.into() } else { as_text(argument).into() }
}

fn share_cell(share: Option<f64>) -> String {
    share.map(|share| format!("{share:.6}")).unwrap_or_default()
}

/// The rest of each heading that has this prefix, and the index of its column.
fn columns_with(prefix: &str, table: &Table) -> (Vec<String>, Vec<usize>) {
    let with_prefix = |(index, heading): (usize, String)| {
        let (start, rest) = heading.split_at_checked(prefix.len())?;
        // A spreadsheet may have changed the case, or put a space for the underscore.
        (start.to_lowercase().replace(' ', "_") == prefix).then(|| (escape_controls(rest), index))
    };
    table.header().into_iter().enumerate().filter_map(with_prefix).unzip()
}

fn arguments(row: &TableRow, columns: &[usize]) -> Vec<String> {
    let cells = row.texts();
    let cell = |index: usize| cells.get(index).map_or("", |cell| cell.trim_start_matches('\''));
    columns.iter().map(|&index| escape_controls(cell(index))).collect()
}

fn parse_candidate(row: &TableRow, columns: &[usize]) -> Result<Candidate> {
    let has_budget = !row.get("budget").is_empty();
    let candidate = Candidate {
        round: whole_number(row, "round")?.saturating_sub(1),
        budget: has_budget.then(|| whole_number(row, "budget")).transpose()?,
        player: row.get("candidate").into(),
        arguments: arguments(row, columns),
        opponent: escape_controls(row.get("opponent_spec")),
        games: whole_number(row, "games")?,
        wins: whole_number(row, "wins")?,
        forfeits: whole_number(row, "forfeits")?,
        is_withdrawn: row.get("status").eq_ignore_ascii_case("withdrawn"),
        luck: luck_sums(row)?,
        score: decimal(row, "score", -1.0..=2.0)?,
    };
    let is_in_range = candidate.games <= crate::text::numbers::MAX_GAMES;
    ensure!(
        is_in_range && candidate.wins.saturating_add(candidate.forfeits) <= candidate.games,
        "the counts do not add up: there are more wins and forfeits than games"
    );
    Ok(candidate)
}

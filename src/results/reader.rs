//! Reads a results file, even after a spreadsheet has saved it again.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::writer::DIFFERENCE_COUNTS;
use super::{Baseline, Deal, MatchupResult, PlayerId, Setting, Status};
use crate::Density;
use crate::files::{Record, Table, read_text};
use crate::numbers::{MAX_GAMES, Sizes, formatted_number, sizes, unambiguous};
use crate::stats::Tally;
use crate::text::{escape_controls, shortened};

/// The columns that the others follow from, or are checked against.
const NEEDED: &str = "game deal size density seed player opponent first_pair games wins losses \
    wins_as_left wins_as_right wins_moving_first wins_moving_second pairs_lost pairs_split pairs_won \
    forfeits opponent_forfeits plies status total_games player_spec opponent_spec";

/// A results file that has been read.
pub struct ResultsFile {
    pub name: String,
    /// There is at least one.
    pub rows: Vec<MatchupResult>,
}

impl ResultsFile {
    /// Reads and checks every row.
    pub fn read(path: &Path) -> Result<Self> {
        let (text, name) = (read_text(path)?, path.display().to_string());
        let table = table(&text)
            .with_context(|| format!("{name} is not a results file: it has no `wins` column"))?;
        let rows = rows(&table, &name)?;
        ensure!(!rows.is_empty(), "{name} holds no results");
        Ok(Self { name, rows })
    }
}

/// The table of results in `text`, if there is one.
pub fn table(text: &str) -> Option<Table<'_>> {
    ["pairs_split", "wins"].iter().find_map(|column| Table::with_column(text, column))
}

fn rows(table: &Table, name: &str) -> Result<Vec<MatchupResult>> {
    for column in NEEDED.split_whitespace() {
        table.require(column).with_context(|| name.to_string())?;
    }
    let parse = |record: Record| {
        // No sum would show up a misread seed.
        if !table.has_semicolons() {
            unambiguous(record.get("seed")).map_err(|why| anyhow!("`seed`: {why}"))?;
        }
        row(&record)
    };
    let in_line = |record: Record| {
        let line = record.line;
        parse(record).with_context(|| format!("{name}, line {line}"))
    };
    table.records().map(in_line).collect()
}

fn row(record: &Record) -> Result<MatchupResult> {
    let text = |column| match record.get(column) {
        "" => Err(anyhow!("`{column}` is empty")),
        text => Ok(escape_controls(text)),
    };
    let player = |label, spec| anyhow::Ok(PlayerId::read(&text(label)?, &text(spec)?));
    let optional = |column| Some(record.get(column)).filter(|cell| !cell.is_empty());
    let setting = Setting {
        game: text("game")?.to_lowercase().into(),
        deal: Deal::read(&text("deal")?).context("`deal` is not random, contested or starts:")?,
        sizes: optional("size").map(size).transpose()?,
        density: optional("density").map(density).transpose()?,
        seed: whole_number(record, "seed")?,
    };
    let status = text("status")?;
    let statuses = [Status::Complete, Status::Partial, Status::Withdrawn];
    let Some(status) = statuses.into_iter().find(|known| status.eq_ignore_ascii_case(known.name()))
    else {
        bail!("`status` is '{status}', not complete, partial or withdrawn");
    };
    let row = MatchupResult {
        setting,
        players: [player("player", "player_spec")?, player("opponent", "opponent_spec")?],
        first_pair: count(record, "first_pair")?,
        tally: tally(record)?,
        withdrawn: status == Status::Withdrawn,
        total_games: count(record, "total_games")?,
        baseline: optional("baseline").map(|label| baseline(label, record)).transpose()?,
        adjudicated: optional("adjudicated").map(truth).transpose()?.unwrap_or(false),
        move_time: optional("move_time")
            .map(humantime::parse_duration)
            .transpose()
            .context("`move_time`")?,
        start_count: optional("starts").map(|_| count(record, "starts")).transpose()?,
        sprt: optional("sprt")
            .map(str::parse)
            .transpose()
            .map_err(|why| anyhow!("`sprt`: {why}"))?,
    };
    ensure!(
        2 * row.first_pair + row.tally.games() <= row.total_games && row.status() == status,
        "`games`, `first_pair`, `total_games` and `status` do not agree"
    );
    ensure!(
        row.baseline
            .as_ref()
            .is_none_or(|baseline| baseline.differences.pairs() == row.tally.pairs),
        "the counts do not add up: those from behind_2 to ahead_2 do not make up the pairs"
    );
    Ok(row)
}

fn baseline(label: &str, record: &Record) -> Result<Baseline> {
    let mut baseline = Baseline { label: escape_controls(label).into(), ..Baseline::default() };
    for (pairs, column) in baseline.differences.0.iter_mut().zip(DIFFERENCE_COUNTS) {
        *pairs = count(record, column)?;
    }
    Ok(baseline)
}

fn tally(record: &Record) -> Result<Tally> {
    let n = |column| count(record, column);
    let (games, wins, losses) = (n("games")?, n("wins")?, n("losses")?);
    let (lost, split, won) = (n("pairs_lost")?, n("pairs_split")?, n("pairs_won")?);
    let (left, right) = (n("wins_as_left")?, n("wins_as_right")?);
    let (first, second) = (n("wins_moving_first")?, n("wins_moving_second")?);
    let forfeits = [n("forfeits")?, n("opponent_forfeits")?];
    for (holds, rule) in [
        (wins + losses == games, "wins + losses is not games"),
        (2 * (lost + split + won) == games, "the pairs do not make up the games"),
        (2 * won + split == wins, "the won and split pairs do not make up the wins"),
        (left + right == wins, "wins_as_left + wins_as_right is not wins"),
        (first + second == wins, "wins_moving_first + wins_moving_second is not wins"),
        (
            [left, right, first, second].iter().all(|&wins| wins >= won),
            "a won pair is a win in each seat",
        ),
        (forfeits[0] <= losses && forfeits[1] <= wins, "there are more forfeits than losses"),
    ] {
        ensure!(holds, "the counts do not add up: {rule}");
    }
    Ok(Tally {
        pairs: games / 2,
        pairs_won: won,
        wins_as_left: left,
        wins_as_right: right,
        wins_moving_first: first,
        forfeits,
        plies: whole_number(record, "plies")?,
    })
}

/// A number of games or pairs, which is small enough to add up.
fn count(record: &Record, column: &str) -> Result<u64> {
    let count = whole_number(record, column)?;
    ensure!(count <= MAX_GAMES, "`{column}` is over the limit of 10^12");
    Ok(count)
}

fn whole_number(record: &Record, column: &str) -> Result<u64> {
    let text = record.get(column);
    formatted_number(text).map_err(|why| {
        anyhow!("`{column}` is '{}', which {why}", escape_controls(&shortened(text, 30)))
    })
}

fn truth(text: &str) -> Result<bool> {
    match &*text.to_lowercase() {
        "true" | "yes" | "1" => Ok(true),
        "false" | "no" | "0" => Ok(false),
        _ => bail!("`adjudicated` is '{}', not true or false", escape_controls(text)),
    }
}

fn size(text: &str) -> Result<Sizes> {
    let range = sizes(text).ok().filter(|_| text.contains(".."));
    range.with_context(|| {
        format!("`size` is '{}', not a range such as 0..500", escape_controls(text))
    })
}

fn density(text: &str) -> Result<Density> {
    let number = text.replace(',', ".").replace(' ', "").replace('%', "e-2");
    let density = number.parse().ok().and_then(Density::new);
    density.with_context(|| format!("`density` is '{}', not from 0 to 1", escape_controls(text)))
}

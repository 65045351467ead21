//! Reads a results file, even after a spreadsheet has saved it again.

use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::writer::{
    DIFFERENCE_COUNTS, FINGERPRINTS, FORMAT_VERSION, HIDDEN_FORFEITS, LUCK_SUMS, NATURES,
};
use super::{Baseline, DealOrigin, Fingerprint, MatchupResult, Nature, PlayerId, Setting, Status};
use crate::Density;
use crate::files::{Table, TableRow, read_text};
use crate::results::stats::{LuckSums, Tally};
use crate::text::numbers::{MAX_GAMES, Sizes, formatted_number, sizes, unambiguous};
use crate::text::{escape_controls, shortened};

/// The columns that a results file must have. Other columns are optional, or are derived from
/// these.
const REQUIRED_COLUMNS: &str = "game deal size density seed player opponent first_pair games wins \
    losses wins_as_left wins_as_right wins_moving_first wins_moving_second pairs_lost pairs_split \
    pairs_won forfeits opponent_forfeits plies status total_games player_spec opponent_spec";

/// A results file that has been read.
pub struct ResultsFile {
    pub name: String,
    /// The rows, of which there is at least one.
    pub rows: Vec<MatchupResult>,
}

impl ResultsFile {
    /// Reads and checks every row.
    pub fn read(path: &Path) -> Result<Self> {
        Self::parse(&read_text(path)?, path.display().to_string())
    }

    /// Like [`read`](Self::read), for the text of the file `name`.
    pub fn parse(text: &str, name: String) -> Result<Self> {
        let table = table(text)
            .with_context(|| format!("{name} is not a results file: it has no `wins` column"))?;
        let rows = parse_rows(&table, &name)?;
        ensure!(!rows.is_empty(), "{name} holds no results");
        Ok(Self { name, rows })
    }
}

/// The table of results in `text`, if there is one.
pub fn table(text: &str) -> Option<Table<'_>> {
    ["pairs_split", "wins"].iter().find_map(|column| Table::with_column(text, column))
}

fn parse_rows(table: &Table, name: &str) -> Result<Vec<MatchupResult>> {
    for column in REQUIRED_COLUMNS.split_whitespace() {
        table.require(column).with_context(|| name.to_string())?;
    }

    let parse = |record: &TableRow| {
        // A misread count would fail the checks of the sums, but nothing checks the seed.
        if !table.has_semicolons() {
            unambiguous(record.get("seed")).map_err(|why| anyhow!("`seed`: {why}"))?;
        }
        parse_row(record)
    };
    let mut rows = Vec::new();
    for record in table.records() {
        let row = parse(&record).with_context(|| format!("{name}, line {}", record.line))?;
        rows.push(row);
    }
    Ok(rows)
}

/// Reads the columns that name a setting, in any kind of file.
pub fn parse_setting(record: &TableRow) -> Result<Setting> {
    let optional = |column| Some(record.get(column)).filter(|cell| !cell.is_empty());
    Ok(Setting {
        game: text(record, "game")?.to_lowercase().into(),
        deal: DealOrigin::read(&text(record, "deal")?)
            .context("`deal` is not random, contested or starts:")?,
        sizes: optional("size").map(size).transpose()?,
        density: optional("density").map(density).transpose()?,
        seed: whole_number(record, "seed")?,
    })
}

fn text(record: &TableRow, column: &str) -> Result<String> {
    ensure!(!record.get(column).is_empty(), "`{column}` is empty");
    Ok(escape_controls(record.get(column)))
}

fn parse_row(record: &TableRow) -> Result<MatchupResult> {
    let text = |column| text(record, column);
    let player = |label, spec| anyhow::Ok(PlayerId::read(&text(label)?, &text(spec)?));
    let optional = |column| Some(record.get(column)).filter(|cell| !cell.is_empty());

    let setting = parse_setting(record)?;
    let status = text("status")?;
    let statuses = [Status::Complete, Status::Partial, Status::Withdrawn];
    let Some(status) = statuses.into_iter().find(|known| status.eq_ignore_ascii_case(known.name()))
    else {
        bail!("`status` is '{status}', not complete, partial or withdrawn");
    };

    let optional_count = |column| optional(column).map(|_| count(record, column)).transpose();
    let version = optional_count("format_version")?;
    if let Some(version) = version.filter(|&version| version > FORMAT_VERSION) {
        bail!("it is in format {version}, from a later gauntlet than this one\nupgrade to read it");
    }
    let is_versioned = version.is_some();
    let row = MatchupResult {
        setting,
        players: [player("player", "player_spec")?, player("opponent", "opponent_spec")?],
        fingerprints: [
            fingerprint(record, FINGERPRINTS[0], is_versioned)?,
            fingerprint(record, FINGERPRINTS[1], is_versioned)?,
        ],
        natures: [nature(record, NATURES[0])?, nature(record, NATURES[1])?],
        is_versioned,
        hidden_forfeits: [optional_count(HIDDEN_FORFEITS[0])?, optional_count(HIDDEN_FORFEITS[1])?],
        // Any other value is ignored, because a person may have added their own `class` column to
        // an older file.
        is_of_class: record.get("class").eq_ignore_ascii_case("true"),
        first_pair: count(record, "first_pair")?,
        tally: tally(record)?,
        withdrawn: status == Status::Withdrawn,
        total_games: count(record, "total_games")?,
        baseline: optional("baseline").map(|label| baseline(label, record)).transpose()?,
        adjudicated: optional("adjudicated").map(adjudicated).transpose()?.unwrap_or(false),
        move_time: optional("move_time")
            .map(humantime::parse_duration)
            .transpose()
            .context("`move_time`")?,
        details: Default::default(),
        start_count: optional_count("starts")?,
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

/// Reads a fingerprint. A row without a version says nothing of the player's data.
fn fingerprint(record: &TableRow, columns: [&str; 2], is_versioned: bool) -> Result<Fingerprint> {
    for column in columns {
        ensure!(
            Fingerprint::read(record.get(column), None).is_some(),
            "`{column}` is '{}', which is no fingerprint\nuse the file as it was written",
            escape_controls(&shortened(record.get(column), 40))
        );
    }
    let [replies, data] = columns.map(|column| record.get(column));
    Ok(Fingerprint::read(replies, is_versioned.then_some(data)).unwrap_or_default())
}

fn nature(record: &TableRow, column: &str) -> Result<Nature> {
    Nature::read(record.get(column))
        .with_context(|| format!("`{column}` is not empty, restarted, random or remembers"))
}

fn baseline(label: &str, record: &TableRow) -> Result<Baseline> {
    let mut baseline = Baseline { label: escape_controls(label).into(), ..Baseline::default() };
    for (pairs, column) in baseline.differences.0.iter_mut().zip(DIFFERENCE_COUNTS) {
        *pairs = count(record, column)?;
    }
    baseline.luck = luck_sums(record)?;
    ensure!(
        baseline.luck.is_none_or(|luck| baseline.differences.could_have(luck)),
        "the counts do not add up: the sums of luck cannot be those of these deals"
    );
    Ok(baseline)
}

/// Reads the sums of luck, if the row has them.
pub fn luck_sums(record: &TableRow) -> Result<Option<LuckSums>> {
    if LUCK_SUMS.iter().all(|column| record.get(column).is_empty()) {
        return Ok(None);
    }
    let [sum, squares, products] = LUCK_SUMS.map(|column| {
        let text = record.get(column);
        let digits = text.trim_start_matches(['-', '−']);
        let size = formatted_number(digits).ok().and_then(|size| i64::try_from(size).ok());
        let size =
            size.with_context(|| format!("`{column}` is no whole number with all its digits"))?;
        anyhow::Ok(if digits == text { size } else { -size })
    });
    Ok(Some(LuckSums { sum: sum?, squares: squares?, products: products? }))
}

/// Reads the counts, and checks that they agree with each other.
fn tally(record: &TableRow) -> Result<Tally> {
    let games = count(record, "games")?;
    let wins = count(record, "wins")?;
    let losses = count(record, "losses")?;
    let lost = count(record, "pairs_lost")?;
    let split = count(record, "pairs_split")?;
    let won = count(record, "pairs_won")?;
    let left = count(record, "wins_as_left")?;
    let right = count(record, "wins_as_right")?;
    let first = count(record, "wins_moving_first")?;
    let second = count(record, "wins_moving_second")?;
    let forfeits = [count(record, "forfeits")?, count(record, "opponent_forfeits")?];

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

/// Reads a number of games or pairs. The limit keeps sums of such numbers from overflowing.
fn count(record: &TableRow, column: &str) -> Result<u64> {
    let count = whole_number(record, column)?;
    ensure!(count <= MAX_GAMES, "`{column}` is over the limit of 10^12");
    Ok(count)
}

/// Reads a whole number, however a spreadsheet has formatted it.
pub fn whole_number(record: &TableRow, column: &str) -> Result<u64> {
    let text = record.get(column);
    formatted_number(text).map_err(|why| {
        anyhow!("`{column}` is '{}', which {why}", escape_controls(&shortened(text, 30)))
    })
}

/// Reads a number within `range`, or `None` from an empty cell.
pub fn decimal(record: &TableRow, column: &str, range: RangeInclusive<f64>) -> Result<Option<f64>> {
    let text = record.get(column);
    if text.is_empty() {
        return Ok(None);
    }
    let number = fraction(text).filter(|number| range.contains(number)).with_context(|| {
        let text = escape_controls(&shortened(text, 30));
        format!("`{column}` is '{text}', which is no number that it can hold")
    })?;
    Ok(Some(number))
}

/// Reads a number as a spreadsheet may have formatted it: `0.5`, `0,5` or `50 %`.
fn fraction(text: &str) -> Option<f64> {
    text.replace(',', ".").replace(' ', "").replace('%', "e-2").parse().ok()
}

fn adjudicated(text: &str) -> Result<bool> {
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
    let density = fraction(text).and_then(Density::new);
    density.with_context(|| format!("`density` is '{}', not from 0 to 1", escape_controls(text)))
}

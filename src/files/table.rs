//! CSV that survives a trip through a spreadsheet.

use std::borrow::Cow;
use std::ops::Range;

use anyhow::{Result, bail};

/// Keeps a spreadsheet from taking text for a formula. [`Record::get`] undoes it.
pub fn as_text(text: &str) -> Cow<'_, str> {
    if text.starts_with(['=', '+', '-', '@', '\'']) {
        format!("'{text}").into()
    } else {
        text.into()
    }
}

/// Like [`as_text`], and also keeps a name such as `007` or `3-4` from becoming a number or a date.
pub fn name_as_text(name: &str) -> Cow<'_, str> {
    let is_numeric = name.starts_with(|c: char| c.is_ascii_digit())
        && name.chars().all(|c| c.is_ascii_digit() || ".,-/:%eE ".contains(c));
    let comes_back_whole = name.parse::<u32>().is_ok_and(|number| number.to_string() == name);
    if is_numeric && !comes_back_whole { format!("'{name}").into() } else { as_text(name) }
}

/// Writes rows of equal length as CSV.
pub fn csv_bytes<Row>(rows: impl IntoIterator<Item = Row>) -> Vec<u8>
where
    Row: IntoIterator<Item: AsRef<[u8]>>,
{
    separated(rows, b',')
}

fn separated(
    rows: impl IntoIterator<Item: IntoIterator<Item: AsRef<[u8]>>>,
    separator: u8,
) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new().delimiter(separator).from_writer(Vec::new());
    rows.into_iter().for_each(|row| writer.write_record(row).expect("rows are equally long"));
    writer.into_inner().expect("memory can be written")
}

/// Rows under a header, with any usual separator, and any blank, title or comment rows.
pub struct Table<'a> {
    columns: Vec<String>,
    separator: u8,
    text: &'a str,
    /// Where the header begins, in bytes and in lines.
    start: usize,
    lines_before: usize,
}

/// One row of a [`Table`].
pub struct Record<'a> {
    columns: &'a [String],
    cells: csv::StringRecord,
    /// Counted from 1 in the whole file.
    pub line: usize,
    bytes: Range<usize>,
}

impl<'a> Table<'a> {
    /// Finds the header by one of its columns, among the first lines.
    pub fn with_column(text: &'a str, column: &str) -> Option<Self> {
        let mut start = 0;
        for (lines_before, line) in text.split_inclusive('\n').enumerate().take(100) {
            let split = |separator| {
                let cells = reader(line, separator).into_records().next()?.ok()?;
                let columns: Vec<String> = cells.iter().map(column_name).collect();
                let table = Self { columns, separator, text, start, lines_before };
                table.has(column).then_some(table)
            };
            if let Some(table) = b",;\t|".iter().copied().find_map(split) {
                return Some(table);
            }
            start += line.len();
        }
        None
    }

    /// Fails unless just one column has this name.
    pub fn require(&self, column: &str) -> Result<()> {
        match self.columns.iter().filter(|name| *name == column).count() {
            0 => bail!("there is no `{column}` column"),
            1 => Ok(()),
            _ => bail!("there are several `{column}` columns"),
        }
    }

    /// Whether it has a column of this name.
    pub fn has(&self, column: &str) -> bool {
        self.columns.iter().any(|name| name == column)
    }

    /// Whether semicolons separate the cells.
    pub fn has_semicolons(&self) -> bool {
        self.separator == b';'
    }

    /// The header, and any lines above it.
    pub fn heading(&self) -> impl Iterator<Item = &str> {
        self.text.lines().take(self.lines_before + 1)
    }

    /// The rows that hold data.
    pub fn records(&self) -> impl Iterator<Item = Record<'_>> {
        self.records_and_comments().filter(|row| !row.is_comment())
    }

    /// Like [`records`](Self::records), for a table whose data may begin with `#`.
    pub fn records_and_comments(&self) -> impl Iterator<Item = Record<'_>> {
        self.rows().filter(|row| self.holds_data(&row.cells))
    }

    /// Every row from the header on.
    fn rows(&self) -> impl Iterator<Item = Record<'_>> {
        let mut reader = reader(&self.text[self.start..], self.separator);
        std::iter::from_fn(move || {
            let (mut cells, from) = (csv::StringRecord::new(), reader.position().clone());
            reader.read_record(&mut cells).ok().filter(|&found| found)?;
            let [start, end] =
                [from.byte(), reader.position().byte()].map(|byte| self.start + byte as usize);
            // The reader places a row at the start of any empty lines before it.
            let empty_lines = self.text[start..].bytes().take_while(|&byte| byte == b'\n').count();
            let line = self.lines_before + from.line() as usize + empty_lines;
            Some(Record { columns: &self.columns, cells, line, bytes: start + empty_lines..end })
        })
    }

    /// The whole text, with `row` changed. Where `cell` gives no new cell for a column, the old one
    /// stays.
    pub fn with_changed(&self, row: &Record, cell: impl Fn(&str) -> Option<String>) -> String {
        self.spliced(row.bytes.clone(), &row.cells, cell)
    }

    /// The whole text, with a new row before `next`, or at the end.
    pub fn with_added(
        &self,
        next: Option<&Record>,
        cell: impl Fn(&str) -> Option<String>,
    ) -> String {
        let place = next.map_or(self.text.len(), |row| row.bytes.start);
        self.spliced(place..place, &csv::StringRecord::new(), cell)
    }

    /// The whole text, with those of `columns` that it lacks after its last. `cells` fills them.
    pub fn with_columns<const N: usize>(
        &self,
        columns: [&str; N],
        cells: impl Fn(&Record) -> [String; N],
    ) -> String {
        if columns.iter().all(|name| self.has(name)) {
            return self.text.into();
        }
        let (width, mut text, mut copied) = (self.columns.len(), String::new(), 0);
        for row in self.rows().filter(|row| row.filled().next().is_some()) {
            let new =
                if self.holds_data(&row.cells) { cells(&row) } else { columns.map(String::from) };
            let added = new
                .iter()
                .zip(columns)
                .filter(|(_, name)| !self.has(name))
                .map(|(cell, _)| &**cell);
            let own = (0..width).map(|index| row.cells.get(index).unwrap_or(""));
            let line = own.chain(added).chain(row.cells.iter().skip(width));
            text += &self.text[copied..row.bytes.start];
            text += &String::from_utf8_lossy(&separated([line], self.separator));
            copied = row.bytes.end;
        }
        text + &self.text[copied..]
    }

    fn spliced(
        &self,
        bytes: Range<usize>,
        old: &csv::StringRecord,
        cell: impl Fn(&str) -> Option<String>,
    ) -> String {
        let cells = (0..self.columns.len().max(old.len())).map(|index| {
            let new = self.columns.get(index).and_then(|name| cell(name));
            new.unwrap_or_else(|| old.get(index).unwrap_or("").into())
        });
        let line = separated([cells], self.separator);
        let (before, after) = (&self.text[..bytes.start], &self.text[bytes.end..]);
        let gap = if before.ends_with('\n') { "" } else { "\n" };
        [before, gap, &String::from_utf8_lossy(&line), after].concat()
    }

    fn holds_data(&self, cells: &csv::StringRecord) -> bool {
        let is_header = cells.iter().map(column_name).eq(self.columns.iter().map(String::as_str));
        !is_header && cells.iter().any(|cell| !cell.is_empty())
    }
}

impl Record<'_> {
    fn is_comment(&self) -> bool {
        let is_lone = self.cells.iter().skip(1).all(str::is_empty);
        self.cells[0].starts_with('#') && (is_lone || self.cells.len() != self.columns.len())
    }

    /// Each cell that has text, with its column's name, which is empty beyond the header.
    pub fn filled(&self) -> impl Iterator<Item = (&str, &str)> {
        let columns = self.columns.iter().map(String::as_str).chain(std::iter::repeat(""));
        columns.zip(&self.cells).filter(|(_, cell)| !cell.is_empty())
    }

    /// Whether a cell says that the row sums up the others.
    pub fn is_total(&self) -> bool {
        self.cells.iter().any(|cell| {
            ["total", "grand total", "sum"].contains(&&*cell.trim_end_matches(':').to_lowercase())
        })
    }

    /// Whether it has text beyond the header's last column.
    pub fn overflows(&self) -> bool {
        self.cells.iter().skip(self.columns.len()).any(|cell| !cell.is_empty())
    }

    /// The cell in `column`, which is empty if there is no such cell or column.
    pub fn get(&self, column: &str) -> &str {
        let index = self.columns.iter().position(|name| name == column);
        let cell = index.and_then(|index| self.cells.get(index)).unwrap_or("");
        cell.strip_prefix('\'').unwrap_or(cell)
    }
}

fn reader(text: &str, separator: u8) -> csv::Reader<&[u8]> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true).trim(csv::Trim::All);
    builder.from_reader(text.as_bytes())
}

fn column_name(cell: &str) -> String {
    cell.trim_matches(['"', ' ']).to_lowercase().replace([' ', '-', '\u{a0}'], "_")
}

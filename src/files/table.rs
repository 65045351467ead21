//! Reads and writes CSV that may be opened and saved again in a spreadsheet.

use std::borrow::Cow;
use std::ops::Range;

use anyhow::{Result, bail};

/// Puts an apostrophe before text that a spreadsheet would take for a formula. [`TableRow::get`]
/// removes it again.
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
    let is_plain_integer = name.parse::<u32>().is_ok_and(|number| number.to_string() == name);
    if is_numeric && !is_plain_integer { format!("'{name}").into() } else { as_text(name) }
}

/// Writes rows of equal length as CSV.
pub fn csv_bytes<Row>(rows: impl IntoIterator<Item = Row>) -> Vec<u8>
where
    Row: IntoIterator<Item: AsRef<[u8]>>,
{
    separated(rows, b',')
}

/// Writes rows of equal length as CSV with this separator.
pub(super) fn separated(
    rows: impl IntoIterator<Item: IntoIterator<Item: AsRef<[u8]>>>,
    separator: u8,
) -> Vec<u8> {
    let mut writer = csv::WriterBuilder::new().delimiter(separator).from_writer(Vec::new());
    for row in rows {
        writer.write_record(row).expect("rows are equally long");
    }
    writer.into_inner().expect("memory can be written")
}

/// A CSV text with a header row. It may use any common separator, and have titles above the header
/// and blank or comment rows below it.
pub struct Table<'a> {
    /// The names of the columns, as normalised by [`column_name`].
    pub(super) columns: Vec<String>,
    pub(super) separator: u8,
    text: &'a str,
    /// The byte offset of the header in `text`.
    start: usize,
    /// The number of lines above the header.
    lines_before: usize,
}

/// One row of a [`Table`].
pub struct TableRow<'a> {
    columns: &'a [String],
    pub(super) cells: csv::StringRecord,
    /// The row's line number in the whole file, counted from 1.
    pub line: usize,
    /// The row's byte range in the table's text.
    pub(super) bytes: Range<usize>,
}

impl<'a> Table<'a> {
    /// Finds the header: the first line, among the first 100, that has a cell named `column`.
    pub fn with_column(text: &'a str, column: &str) -> Option<Self> {
        let mut start = 0;
        for (lines_before, line) in text.split_inclusive('\n').enumerate().take(100) {
            for separator in *b",;\t|" {
                let Some(Ok(cells)) = reader(line, separator).into_records().next() else {
                    continue;
                };
                let columns = cells.iter().map(column_name).collect();
                let table = Self { columns, separator, text, start, lines_before };
                if table.has(column) {
                    return Some(table);
                }
            }
            start += line.len();
        }
        None
    }

    /// Fails unless exactly one column has this name.
    pub fn require(&self, column: &str) -> Result<()> {
        match self.columns.iter().filter(|name| *name == column).count() {
            0 => bail!("there is no `{column}` column"),
            1 => Ok(()),
            _ => bail!("there are several `{column}` columns"),
        }
    }

    /// Whether the table has a column of this name.
    pub fn has(&self, column: &str) -> bool {
        self.columns.iter().any(|name| name == column)
    }

    /// The header, as it was written.
    pub(super) fn header_line(&self) -> &str {
        self.text[self.start..].lines().next().unwrap_or_default()
    }

    /// The names of the columns, as they were written.
    pub fn header(&self) -> Vec<String> {
        self.rows().next().map(|header| header.texts()).unwrap_or_default()
    }

    /// Whether semicolons separate the cells.
    pub fn has_semicolons(&self) -> bool {
        self.separator == b';'
    }

    /// The rows that hold data.
    pub fn records(&self) -> impl Iterator<Item = TableRow<'_>> {
        self.records_and_comments().filter(|row| !row.is_comment())
    }

    /// Like [`records`](Self::records), for a table whose data may begin with `#`.
    pub fn records_and_comments(&self) -> impl Iterator<Item = TableRow<'_>> {
        self.rows().filter(|row| self.holds_data(&row.cells))
    }

    /// Every row from the header on.
    pub(super) fn rows(&self) -> impl Iterator<Item = TableRow<'_>> {
        let mut reader = reader(&self.text[self.start..], self.separator);
        std::iter::from_fn(move || {
            let from = reader.position().clone();
            let mut cells = csv::StringRecord::new();
            let has_row = reader.read_record(&mut cells).ok()?;
            if !has_row {
                return None;
            }
            let start = self.start + from.byte() as usize;
            let end = self.start + reader.position().byte() as usize;

            // The reader counts any empty lines before a row as part of that row.
            let empty_lines = self.text[start..].bytes().take_while(|&byte| byte == b'\n').count();
            let line = self.lines_before + from.line() as usize + empty_lines;
            Some(TableRow { columns: &self.columns, cells, line, bytes: start + empty_lines..end })
        })
    }

    /// Whether a row is neither blank nor a copy of the header.
    pub(super) fn holds_data(&self, cells: &csv::StringRecord) -> bool {
        let is_header = cells.iter().map(column_name).eq(self.columns.iter().map(String::as_str));
        !is_header && cells.iter().any(|cell| !cell.is_empty())
    }
}

impl TableRow<'_> {
    /// Whether the row begins with `#` and does not have the shape of a data row.
    fn is_comment(&self) -> bool {
        let has_one_cell = self.cells.iter().skip(1).all(str::is_empty);
        self.cells[0].starts_with('#') && (has_one_cell || self.cells.len() != self.columns.len())
    }

    /// Whether the row looks like a total of the other rows: one of its cells says so.
    pub fn is_total(&self) -> bool {
        self.cells.iter().any(|cell| {
            let label = cell.trim_end_matches(':').to_lowercase();
            matches!(label.as_str(), "total" | "grand total" | "sum")
        })
    }

    /// The cells, as they were written.
    pub fn texts(&self) -> Vec<String> {
        self.cells.iter().map(String::from).collect()
    }

    /// Whether the row has text beyond the header's last column.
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

/// Normalises a header cell, so that `Student ID` and `student-id` both become `student_id`.
pub(super) fn column_name(cell: &str) -> String {
    cell.trim_matches(['"', ' ']).to_lowercase().replace([' ', '-', '\u{a0}'], "_")
}

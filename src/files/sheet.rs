//! A CSV file that both we and a person edit. What we do not change stays as it was saved.

use std::path::Path;

use anyhow::{Context, Result};

use super::table::{column_name, separated};
use super::{Table, TextFormat, read_with_format};

/// A table whose cells can be changed. Its rows are known by their index, which never changes.
#[derive(Clone)]
pub struct Sheet {
    /// The text above the header.
    pub title: String,
    /// The names of the columns, normalised as a [`Table`] does it.
    columns: Vec<String>,
    header: Line,
    rows: Vec<SheetRow>,
    separator: u8,
    format: TextFormat,
}

#[derive(Clone, Default)]
struct SheetRow {
    /// The blank lines and repeated headers before it.
    before: Vec<Line>,
    line: Line,
}

#[derive(Clone, Default)]
struct Line {
    /// The empty lines before it.
    gap: usize,
    cells: Vec<String>,
    /// The line as it was read, for as long as its cells are unchanged.
    text: Option<String>,
}

impl Line {
    /// Puts a cell at `index`, and moves any cells from there on to the right.
    fn insert(&mut self, index: usize, cell: &str) {
        self.cells.resize(self.cells.len().max(index), String::new());
        self.cells.insert(index, cell.into());
        self.text = None;
    }
}

impl Sheet {
    /// A header and no rows.
    pub fn new(columns: &[&str]) -> Self {
        Self {
            title: String::new(),
            columns: columns.iter().map(|name| column_name(name)).collect(),
            header: Line {
                cells: columns.iter().map(|&name| name.into()).collect(),
                ..Line::default()
            },
            rows: Vec::new(),
            separator: b',',
            format: TextFormat::PLAIN,
        }
    }

    /// Reads a file that has each of the `required` columns once.
    pub fn read(path: &Path, required: &[&str]) -> Result<Self> {
        let (text, format) = read_with_format(path)?;
        Ok(Self { format, ..Self::parse(&text, required)? })
    }

    /// Like [`read`](Self::read), for a text.
    pub(super) fn parse(text: &str, required: &[&str]) -> Result<Self> {
        let table = Table::with_column(text, required[0])
            .with_context(|| format!("there is no `{}` column", required[0]))?;
        for column in required {
            table.require(&column_name(column))?;
        }

        let mut sheet =
            Self { columns: table.columns.clone(), separator: table.separator, ..Self::new(&[]) };
        let mut before = Vec::new();
        let mut end = None;
        for row in table.rows() {
            let line = Line {
                gap: end.map_or(0, |end| row.bytes.start - end),
                cells: row.cells.iter().map(String::from).collect(),
                text: Some(text[row.bytes.clone()].trim_end_matches('\n').into()),
            };
            if end.is_none() {
                sheet.title = text[..row.bytes.start].into();
                sheet.header = line;
            } else if table.holds_data(&row.cells) {
                sheet.rows.push(SheetRow { before: std::mem::take(&mut before), line });
            } else {
                before.push(line);
            }
            end = Some(row.bytes.end);
        }
        Ok(sheet)
    }

    /// The number of rows.
    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// Whether semicolons separate the cells, as they do where numbers have a decimal comma.
    pub fn has_semicolons(&self) -> bool {
        self.separator == b';'
    }

    /// Adds a last column, unless there is one of that name. Returns whether it was added.
    pub fn add_column(&mut self, name: &str) -> bool {
        if self.index_of(name).is_some() {
            return false;
        }
        let index = self.columns.len();
        self.columns.push(column_name(name));
        self.header.insert(index, name);
        for row in &mut self.rows {
            row.line.insert(index, "");
            let is_header = |line: &&mut Line| line.cells.iter().any(|cell| !cell.is_empty());
            for header in row.before.iter_mut().filter(is_header) {
                header.insert(index, name);
            }
        }
        true
    }

    /// Adds an empty row, and returns its index.
    pub fn add_row(&mut self) -> usize {
        self.rows.push(SheetRow::default());
        self.rows.len() - 1
    }

    /// The text of a cell, as [`TableRow::get`](super::TableRow::get) gives it.
    pub fn get(&self, row: usize, column: &str) -> &str {
        let cell = self.index_of(column).and_then(|index| self.rows[row].line.cells.get(index));
        cell.map_or("", |cell| cell.strip_prefix('\'').unwrap_or(cell))
    }

    /// Changes a cell. A column that the sheet lacks is ignored.
    pub fn set(&mut self, row: usize, column: &str, cell: String) {
        let Some(index) = self.index_of(column) else { return };
        let line = &mut self.rows[row].line;
        line.cells.resize(line.cells.len().max(self.columns.len()), String::new());
        line.cells[index] = cell;
        line.text = None;
    }

    /// The column and the text of each cell that is not empty. Beyond the header's last column, the
    /// column's name is empty.
    pub fn filled(&self, row: usize) -> impl Iterator<Item = (&str, &str)> {
        let columns = self.columns.iter().map(String::as_str).chain(std::iter::repeat(""));
        let cells = self.rows[row].line.cells.iter().map(String::as_str);
        columns.zip(cells).filter(|(_, cell)| !cell.is_empty())
    }

    /// The content of a file with these rows in this order, in the format that it was read in.
    pub fn bytes(&self, rows: impl IntoIterator<Item = usize>) -> Vec<u8> {
        let rows = rows.into_iter().map(|row| &self.rows[row]);
        let lines = rows.flat_map(|row| row.before.iter().chain([&row.line]));
        let mut text = self.title.clone();
        for line in [&self.header].into_iter().chain(lines) {
            text += &"\n".repeat(line.gap);
            match &line.text {
                Some(as_read) => text.extend([as_read, "\n"]),
                None => text += &String::from_utf8_lossy(&separated([&line.cells], self.separator)),
            }
        }
        self.format.encode(&text)
    }

    fn index_of(&self, column: &str) -> Option<usize> {
        self.columns.iter().position(|name| name.eq_ignore_ascii_case(column))
    }
}

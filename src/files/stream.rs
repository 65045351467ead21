//! Reads a table of any size, in constant memory.

use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::input::open_or_stdin;
use super::{Table, TableRow, TextFormat};

/// About how much text is parsed at once.
const CHUNK_BYTES: u64 = 1 << 20;
const MAX_LINE_BYTES: u64 = 64 << 20;

/// Calls `visit` with each row of the table that has these columns. No cell may hold a line break.
/// The path `-` is standard input.
pub fn for_each_row(
    path: &Path,
    columns: &[&str],
    mut visit: impl FnMut(&TableRow) -> Result<()>,
) -> Result<()> {
    let name = path.display();
    let decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).build(open_or_stdin(path)?);
    let mut input = BufReader::new(decoded);
    // Each later chunk gets the header in front, and so is a table of its own.
    let mut header = String::new();
    let mut lines_before = 0;
    loop {
        let mut bytes = Vec::new();
        input.by_ref().take(CHUNK_BYTES).read_to_end(&mut bytes)?;
        let rest_of_line = input.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes)?;
        ensure!((rest_of_line as u64) < MAX_LINE_BYTES, "{name} has a line of over 64 MiB");
        if bytes.is_empty() && !header.is_empty() {
            return Ok(());
        }

        let text = header.clone() + &TextFormat::decode(&bytes).0;
        let table = Table::with_column(&text, columns[0])
            .with_context(|| format!("{name} has no `{}` column", columns[0]))?;
        for column in columns {
            table.require(column).with_context(|| name.to_string())?;
        }
        for row in table.records() {
            visit(&row).with_context(|| format!("{name}, line {}", lines_before + row.line))?;
        }
        header = format!("{}\n", table.header_line());
        lines_before += text.lines().count() - 1;
    }
}

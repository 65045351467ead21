//! Reads the tables and pages that the binary writes, and encodes files as people save them.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;

/// A CSV row by column name.
pub type Row = BTreeMap<String, String>;

/// The rows under the header of a CSV text.
pub fn rows(csv: &str) -> Vec<Row> {
    csv::Reader::from_reader(csv.as_bytes()).deserialize().map(Result::unwrap).collect()
}

/// A cell that must hold a number.
#[track_caller]
pub fn number(row: &Row, column: &str) -> f64 {
    row[column].parse().unwrap()
}

/// Some cells of a row, in one line.
pub fn summary(row: &Row, columns: &[&str]) -> String {
    columns.iter().map(|column| &*row[*column]).collect::<Vec<_>>().join(" | ")
}

/// The side that won a game of a log, as a replay names it.
pub fn winning_side(game: &Row) -> &'static str {
    if game["winner"] == "L" { "Left" } else { "Right" }
}

/// The label of the player that won a game of a log.
pub fn winner(game: &Row) -> &str {
    &game[&winning_side(game).to_lowercase()]
}

/// The commands on a page, without the program's name.
pub fn commands_on(page: &str) -> Vec<String> {
    let blocks = page.split("\">gauntlet ").skip(1).map(|rest| rest.split('<').next().unwrap());
    let lines = blocks.flat_map(|block| block.split("\ngauntlet "));
    lines.map(|command| command.replace("&#39;", "'")).collect()
}

/// The text as a spreadsheet saves "Unicode text".
pub fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

/// A zip of these files, each given by its path and its content.
pub fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(content).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

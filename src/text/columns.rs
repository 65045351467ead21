//! Tables as plain text.

use comfy_table::{CellAlignment, LineStyle, Table, presets};

/// Lays out a table with a line under its header. The first `text_columns` columns are aligned
/// left, and the others right.
pub fn layout(
    header: Vec<String>,
    rows: impl IntoIterator<Item = Vec<String>>,
    text_columns: usize,
) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING.header_separator(LineStyle::none().fill('─')));
    table.set_header(header).add_rows(rows);
    for (index, column) in table.column_iter_mut().enumerate() {
        let left_padding = if index == 0 { 0 } else { 2 };
        column.set_padding((left_padding, 0));
        if index >= text_columns {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    table.trim_fmt()
}

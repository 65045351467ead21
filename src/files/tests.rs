//! Tables as spreadsheets save them, and changes that leave the rest of a table alone.

use super::{Sheet, Table, as_text, csv_bytes, name_as_text};

fn table(text: &str) -> Table<'_> {
    Table::with_column(text, "team").expect(text)
}

/// The text of a sheet after `change`.
fn changed(text: &str, change: impl FnOnce(&mut Sheet)) -> String {
    let mut sheet = Sheet::parse(text, &["team"]).unwrap();
    change(&mut sheet);
    String::from_utf8(sheet.bytes(0..sheet.len())).unwrap()
}

#[test]
fn what_a_spreadsheet_would_change_is_marked_as_text_and_read_back() {
    for (name, written) in [
        ("owls", "owls"),
        ("7", "7"),
        ("7up", "7up"),
        ("007", "'007"),
        ("3-4", "'3-4"),
        ("1e5", "'1e5"),
        ("12345678901234567", "'12345678901234567"),
        ("=1+1", "'=1+1"),
        ("+a", "'+a"),
        ("-a", "'-a"),
        ("@a", "'@a"),
        ("'a", "''a"),
        ("a,\"b\"", "a,\"b\""),
    ] {
        assert_eq!(name_as_text(name), written);
        let csv = String::from_utf8(csv_bytes([["team"], [written]])).unwrap();
        assert_eq!(table(&csv).records().next().unwrap().get("team"), name);
    }
    assert_eq!([as_text("007"), as_text("=1")], ["007", "'=1"]);
}

#[test]
fn rows_are_found_on_their_lines_whatever_surrounds_them() {
    for (text, lines) in [
        ("team,win_rate\na,1\nb,2\n", [2, 3]),
        ("team;win_rate\na;1\nb;2", [2, 3]),
        ("Win Rate\tTEAM\n1\ta\n2\tb\n", [2, 3]),
        ("team | win-rate\na | 1\nb | 2\n", [2, 3]),
        ("Spring term\n\n\"team\",\"win_rate\"\na,1\n\n\nb,2\n", [4, 7]),
        ("team,win_rate\n,\na,1\n# a comment\nteam,win_rate\nb,2\n", [3, 6]),
        ("team,note,win_rate\na,\"two\nlines\",1\nb,,2\n", [2, 4]),
    ] {
        let table = table(text);
        let rows: Vec<_> = table.records().collect();
        let found = rows.iter().map(|row| (row.line, row.get("team"), row.get("win_rate")));
        assert_eq!(Vec::from_iter(found), [(lines[0], "a", "1"), (lines[1], "b", "2")], "{text}");
    }
}

#[test]
fn a_required_column_is_there_exactly_once() {
    assert!(Table::with_column("teams,total\n", "team").is_none());
    let table = table("team,total,Total\n");
    assert!(table.require("team").is_ok());
    assert!(table.require("total").unwrap_err().to_string().contains("several `total`"));
    assert!(table.require("notes").unwrap_err().to_string().contains("no `notes`"));
}

#[test]
fn a_total_and_a_row_with_too_many_cells_are_told_from_data() {
    for (line, is_total, overflows) in [
        ("a,1", false, false),
        ("a,1,,", false, false),
        ("a,1,000", false, true),
        ("Grand Total:,1", true, false),
        ("totally,1", false, false),
    ] {
        let text = format!("team,points\n{line}\n");
        let table = table(&text);
        let row = table.records().next().unwrap();
        assert_eq!((row.is_total(), row.overflows()), (is_total, overflows), "{line}");
    }
}

#[test]
fn a_changed_row_keeps_its_other_cells_and_every_other_line() {
    for (before, after) in [
        ("team,total\na,1\n\"b\", 2\n", "team,total\na,9\n\"b\", 2\n"),
        ("Title\nteam;total\n\na;1;see me\n", "Title\nteam;total\n\na;9;see me\n"),
        ("team,total\na", "team,total\na,9\n"),
    ] {
        assert_eq!(changed(before, |sheet| sheet.set(0, "total", "9".into())), after);
    }
}

#[test]
fn a_row_is_added_with_the_sheets_separator() {
    let add = |sheet: &mut Sheet| {
        let row = sheet.add_row();
        sheet.set(row, "total", "9".into());
    };
    assert_eq!(changed("team;total\na;1\n;\nb;2", add), "team;total\na;1\n;\nb;2\n;9\n");
}

#[test]
fn only_missing_columns_are_added_and_remarks_move_behind_them() {
    for (before, after) in [
        ("team,id,late\na,7,\n", "team,id,late\na,7,\n"),
        ("team,id\na,7\nteam,id\nb\n", "team,id,late\na,7,\nteam,id,late\nb,,\n"),
        ("Title\nteam\n\na,see me\n", "Title\nteam,id,late\n\na,,,see me\n"),
    ] {
        let add = |sheet: &mut Sheet| {
            sheet.add_column("id");
            sheet.add_column("late");
        };
        assert_eq!(changed(before, add), after);
    }
}

//! Results as they are written, read back, merged and ranked.

use std::time::Duration;

use super::merge::merge;
use super::{PlayerId, Results, ResultsFile, caveats};
use crate::{Density, ErrorKind, Registry, Tournament};

/// The results of the first player against the others at Nim, on terms that `change` may alter.
fn played(players: &str, change: impl FnOnce(Tournament) -> Tournament) -> Results {
    let registry = Registry::new();
    let gauntlet = Tournament::gauntlet(&registry, "nim").unwrap().players(players.split(' '));
    change(gauntlet).run().unwrap()
}

/// Reads `text` as the file `saved.csv`.
fn read(text: &str) -> Result<Results, crate::Error> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("saved.csv"), text).unwrap();
    Results::read(folder.path().join("saved.csv"))
}

/// The CSV of one matchup, with another text in one of its cells.
fn with_cell(csv: &str, column: &str, cell: &str) -> String {
    let (header, row) = csv.trim_end().split_once('\n').unwrap();
    let mut cells: Vec<&str> = row.split(',').collect();
    cells[header.split(',').position(|name| name == column).unwrap()] = cell;
    format!("{header}\n{}\n", cells.join(","))
}

#[test]
fn every_kind_of_result_is_read_back_as_it_was_written() {
    let registry = Registry::new();
    let elephants = || Tournament::new(&registry, "elephants").unwrap().players(["first", "last"]);
    for tournament in [
        elephants(),
        elephants().players(["007=random", "=1+1=random", "a,\"b\"=random"]),
        elephants().size(9..=9).size(0..=30).density(Density::new(0.25).unwrap()),
        elephants().contested().adjudicate(true).seed(u64::MAX),
        elephants().shard(2, 3).move_time(Duration::from_millis(300)),
        elephants().sprt(-1.0, 2.5),
        Tournament::comparison(&registry, "nim", "smart", "perfect").unwrap(),
    ] {
        let csv = tournament.games(60).run().unwrap().to_csv();
        assert_eq!(read(&csv).unwrap().to_csv(), csv);
    }
}

#[test]
fn a_damaged_file_is_refused_with_its_line_and_its_fault() {
    let results = played("first random last", |run| run);
    let (clean, wins) = (results.to_csv(), results[1].wins());
    let one_row = played("first", |run| run.games(100)).to_csv();
    for (damaged, words) in [
        (
            clean.replace(&format!(",10000,{wins},"), ",10000,7,"),
            "saved.csv, line 3: the counts do not add up",
        ),
        (
            clean.replace(",,1,first", ",,1.23457E+18,first"),
            "line 2: `seed` is '1.23457E+18', which has lost digits",
        ),
        (clean.replace("complete,10000", "complete,20000"), "do not agree"),
        (clean.replace("plies", "moves"), "no `plies` column"),
        (clean.replace("win_rate", "wins"), "several `wins` columns"),
        ("name,age\n".into(), "not a results file"),
        (clean.lines().next().unwrap().into(), "holds no results"),
        (with_cell(&one_row, "pairs_lost", "99"), "the pairs do not make up the games"),
        (with_cell(&one_row, "wins_as_left", "99"), "wins_as_right is not wins"),
        (with_cell(&one_row, "wins_moving_first", "99"), "wins_moving_second is not wins"),
        (with_cell(&one_row, "forfeits", "101"), "more forfeits than losses"),
        (with_cell(&one_row, "first_pair", "1"), "do not agree"),
        (with_cell(&one_row, "games", "9000000000000"), "over the limit"),
        (with_cell(&one_row, "status", "done"), "`status` is 'done'"),
        (with_cell(&one_row, "size", "10-Oct"), "`size` is '10-Oct'"),
        (with_cell(&one_row, "density", "2"), "`density` is '2'"),
        (with_cell(&one_row, "player", ""), "`player` is empty"),
    ] {
        let error = read(&damaged).unwrap_err();
        assert!(error.kind() == ErrorKind::Io && error.to_string().contains(words), "{error:?}");
    }
}

#[test]
fn shards_merge_in_any_order_into_the_whole() {
    for (games, count) in [(1_002, 5), (6, 8), (100, 1)] {
        let whole = played("first random last", |run| run.games(games));
        let mut shards: Vec<Results> = (1..=count)
            .map(|number| played("first random last", |run| run.games(games).shard(number, count)))
            .collect();
        for _ in 0..count {
            shards.rotate_left(1);
            assert_eq!(Results::merge(shards.clone()).unwrap(), whole);
            assert_eq!(Results::merge(shards.iter().rev().cloned()).unwrap(), whole);
        }
    }
}

#[test]
fn shards_that_do_not_make_a_whole_are_refused_by_name() {
    let file = |name: &str| {
        let results = played("first", |run| match name {
            "seed.csv" => run.shard(2, 3).seed(2),
            "games.csv" => run.shard(2, 3).games(9_000),
            "early.csv" => run.shard(1, 6),
            "late.csv" => run.shard(5, 6),
            "sprt.csv" => run.sprt(0.0, 1.0),
            _ => run.shard(name[..1].parse().unwrap(), 3),
        });
        ResultsFile { name: name.into(), rows: results.to_vec() }
    };
    for (files, words) in [
        ("", "there is nothing to merge"),
        ("2.csv 3.csv", "the first shard is missing"),
        ("1.csv 2.csv", "the last shard is missing, or 2.csv is unfinished"),
        ("1.csv 3.csv", "a gap between 1.csv and 3.csv"),
        ("1.csv 2.csv 2.csv 3.csv", "2.csv and 2.csv overlap"),
        ("early.csv 2.csv 3.csv", "early.csv is unfinished"),
        ("1.csv 2.csv late.csv", "late.csv is unfinished"),
        ("1.csv seed.csv 3.csv", "seed.csv is from another run than 1.csv: its `seed` is 2, not 1"),
        ("1.csv games.csv 3.csv", "its `games` is 9,000, not 10,000"),
        ("sprt.csv", "`sprt`, which has no shards"),
    ] {
        let error = merge(files.split_whitespace().map(file).collect()).err().expect(files);
        assert!(format!("{error:#}").contains(words), "{error:#}");
    }
}

#[test]
fn a_player_is_read_back_from_its_label_and_its_spec() {
    let digest = Some("0123456789abcdef");
    for (id, spec, is_program) in [
        (PlayerId::new("first", "first", "first", None), "first", false),
        (PlayerId::new("base", "base=RANDOM", "RANDOM", None), "base=random", false),
        (PlayerId::new("a=b.py", "a=b.py", "a=b.py", digest), "a=b.py#0123456789abcdef", true),
        (PlayerId::new("new", "new=A.py:1", "A.py:1", digest), "new=A.py:1#0123456789abcdef", true),
        (PlayerId::new("bot #2", "cmd:bot #2", "cmd:bot #2", None), "cmd:bot #2", true),
    ] {
        assert_eq!((&*id.spec(), id.is_program()), (spec, is_program));
        assert_eq!(PlayerId::read(&id.label, spec), id);
    }
}

#[test]
fn listed_starts_get_a_caveat_unless_the_games_make_one_pass() {
    assert_eq!(caveats::of_starts(3, 12), None);
    for (games, words) in [(2, "first 1 of the 3"), (8, "first 2 of the 3"), (14, "more than once")]
    {
        assert!(caveats::of_starts(3, games).unwrap().contains(words), "{games} games");
    }
}

#[test]
fn rating_intervals_hold_although_matchups_share_their_deals() {
    let registry = Registry::new();
    let players = "sloppy:0.1 sloppy:0.2 sloppy:0.3 sloppy:0.4 sloppy:0.5 sloppy:0.6 random";
    let top = |games, seed| {
        let league = Tournament::new(&registry, "nim").unwrap().players(players.split(' '));
        let standings = league.games(games).seed(seed).run().unwrap().standings();
        standings.into_iter().find(|standing| standing.player() == "sloppy:0.1").unwrap()
    };
    let truth = top(200_000, 0).rating().unwrap();
    let intervals = (1..=100).map(|seed| top(1_000, seed).rating_interval().unwrap());
    assert!(intervals.filter(|interval| interval.contains(&truth)).count() >= 95);
}

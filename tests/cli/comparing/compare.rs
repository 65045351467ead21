//! `compare`

use crate::support::{Folder, Row, commands_on, needs, number, python};

const COUNTS: [&str; 5] = ["behind_2", "behind_1", "level", "ahead_1", "ahead_2"];

fn width(row: &Row, low: &str, high: &str) -> f64 {
    number(row, high) - number(row, low)
}

#[test]
fn its_rows_and_its_log_are_those_of_two_runs_and_its_counts_are_their_differences() {
    let (folder, options) = (Folder::new(), "--size 0..90 --games 600");
    let rows = folder.results(&format!("compare elephants greedy last {options} --log log.csv"));
    let mut logs = Vec::new();
    for (row, player) in rows.iter().zip(["greedy", "last"]) {
        let alone = &folder
            .results(&format!("run elephants {player} {options} --adjudicate --log one.csv"))[0];
        assert!(alone.iter().all(|(column, cell)| row[column] == *cell), "{row:?}");
        logs.push(folder.rows("one.csv"));
    }
    assert_eq!(folder.rows("log.csv"), logs.concat());
    let wins = |pair: &[Row]| {
        usize::from(pair[0]["winner"] == "L") + usize::from(pair[1]["winner"] == "R")
    };
    let mut counts = [0.0; 5];
    logs[0]
        .chunks(2)
        .zip(logs[1].chunks(2))
        .for_each(|(new, old)| counts[2 + wins(new) - wins(old)] += 1.0);
    assert_eq!(COUNTS.map(|column| number(&rows[0], column)), counts);
    assert_eq!(
        (&*rows[0]["baseline"], &*rows[1]["baseline"], &*rows[1]["level"]),
        ("last", "", "")
    );
    assert!(
        (number(&rows[0], "difference") - number(&rows[0], "win_rate")
            + number(&rows[1], "win_rate"))
        .abs()
            < 2e-6
    );
}

#[test]
fn pairing_needs_twenty_times_fewer_games_than_two_runs() {
    let rows = Folder::new().results("compare elephants perfect sloppy:0.05 --games 1e5");
    let apart: f64 = rows.iter().map(|row| width(row, "ci_low", "ci_high").powi(2)).sum();
    assert!(apart / width(&rows[0], "difference_low", "difference_high").powi(2) >= 20.0);
}

#[test]
fn hunter_wins_more_against_random_than_perfect_and_keeps_every_win() {
    let folder = Folder::new();
    assert!(
        number(
            &folder.results("compare elephants hunter perfect --games 1e5")[0],
            "difference_low"
        ) > 0.002
    );
    let row = &folder.results("run elephants hunter:3,2 perfect --deal contested --games 400")[0];
    assert_eq!(row["wins_moving_first"], "200");
    folder.run("run elephants hunter:1").exits(2).says("it takes two numbers");
}

#[test]
fn one_sentence_says_what_was_shown() {
    let folder = Folder::new();
    for (players, words) in [
        ("nim smart first", "smart is better than first against random, by 4"),
        ("nim first smart", "smart is better than first against random, by 4"),
        ("elephants sloppy:0.03 perfect --games 400 --size 400", "games would show that"),
        ("nim perfect sloppy:0", "They never differed"),
        ("nim first last --size 3", "They never differed"),
        ("nim smart perfect --against perfect", "that never changed the result"),
    ] {
        let ran = folder.run(&format!("compare {players}")).exits(0);
        assert!(ran.stdout.replace('\n', " ").contains(words), "{players}: {}", ran.stdout);
    }
}

#[test]
fn where_they_part_can_be_replayed() {
    let folder = Folder::new();
    let ran = folder.run("compare nim first smart --size 5 --against first").exits(0);
    let ran = ran
        .says("to move on `5`, in game")
        .says("first played 1, which loses to perfect play, and lost")
        .says("smart played 2, which wins against perfect play, and won");
    let commands: Vec<_> = ran.stdout.lines().filter(|line| line.contains(" replay ")).collect();
    for (command, first_move) in commands.iter().zip(["1  4", "2  3"]) {
        folder.shell(command).exits(0).says(first_move);
    }
    assert_eq!(commands.len(), 2);
}

#[test]
fn threads_resuming_and_shards_change_no_byte() {
    let (folder, compare) = (
        Folder::new(),
        "compare elephants sloppy greedy --against random --against greedy --size 30,90",
    );
    let whole =
        folder.run(&format!("{compare} --games 3000 --out whole.csv --log - -j 1")).exits(0);
    assert!(folder.run(&format!("{compare} --games 3000 --log - -j 7")).stdout == whole.stdout);
    for games in [100, 700, 3_000] {
        folder
            .run(&format!("{compare} --games {games} --out out.csv --log log.csv --resume"))
            .exits(0)
            .omits(".old");
    }
    assert!(folder.read("log.csv") == whole.stdout);
    for shard in 1..=3 {
        folder.run(&format!("{compare} --games 3000 --shard {shard}/3 --out {shard}.csv")).exits(0);
    }
    let merged = folder.run("merge 3.csv 1.csv 2.csv").stdout;
    assert_eq!([folder.read("out.csv"), merged], [(); 2].map(|()| folder.read("whole.csv")));
    folder
        .run("run elephants sloppy --size 30,90 --adjudicate --out out.csv --resume")
        .exits(1)
        .says("its baseline is greedy");
}

#[test]
fn a_test_in_points_stops_early_in_compare_and_in_run() {
    let folder = Folder::new();
    for (command, verdict) in [
        ("compare elephants perfect sloppy:0.1", "H1"),
        ("compare elephants sloppy:0.1 perfect", "H0"),
        ("run elephants greedy", "H1"),
    ] {
        let [rows, again] = [1, 5]
            .map(|jobs| folder.results(&format!("{command} --sprt 0%,0.5% --games 1e9 -j {jobs}")));
        assert_eq!(
            (&*rows[0]["sprt"], &*rows[0]["sprt_result"], &rows),
            ("0%,0.5%", verdict, &again)
        );
    }
    folder
        .run("compare nim smart first --sprt 0%,1% --out out.csv")
        .says("H1: 1 point;")
        .says("biased");
    folder.run("report out.csv").exits(0).says("accepted H1").omits("interrupted");
    folder.run("compare nim smart first --sprt 0,10").exits(2).says("in points of win rate");
    folder
        .run("run nim smart --sprt 50%,55%")
        .exits(2)
        .says("0%,5% tests a win rate of 50% against 55%");
}

#[test]
fn the_report_charts_the_differences_and_its_command_gives_them_again() {
    let folder = Folder::new();
    folder.run("compare nim sloppy:0.1 sloppy --against first --against last --size 20,40 --games 500 --no-adjudicate --out out.csv").exits(0);
    let page = folder
        .run("report out.csv --out -")
        .exits(0)
        .says("Difference, in percentage points")
        .says("last 40..40")
        .stdout;
    assert_eq!(folder.results(&commands_on(&page)[0]), folder.rows("out.csv"));
}

#[test]
fn equal_or_broken_players_get_no_made_up_difference() {
    needs!("python3");
    let folder = Folder::new();
    folder.write("bot.py", python("", ""));
    for players in ["bot.py bot.py", "a=first b=FIRST", "random stupid"] {
        folder.run(&format!("compare nim {players}")).exits(2).says("are the same player");
    }
    for players in
        ["cmd:false bot.py", "bot.py cmd:no-such-program", "first last --against cmd:false"]
    {
        folder
            .run(&format!("compare nim {players} --out out.csv"))
            .exits(1)
            .says("was withdrawn")
            .says("not compared")
            .omits("  withdrawn")
            .omits("better");
        assert_eq!(folder.rows("out.csv")[0]["difference"], "");
    }
}

#[test]
fn several_comparisons_lead_with_one_sentence_for_the_whole() {
    let folder = Folder::new();
    for (players, sentence) in [
        ("smart first", "smart is better than first in 4 of 4 comparisons"),
        (
            "sloppy:0.2 sloppy:0.2001",
            "No difference between sloppy:0.2 and sloppy:0.2001 was shown in any",
        ),
    ] {
        let options = "--size 20,40 --against random --against first --games 400 --out out.csv";
        for command in [&format!("compare nim {players} {options}"), "report out.csv"] {
            let said = folder.run(command).exits(0).stdout;
            assert!(said.starts_with(sentence), "{said}");
        }
    }
}

#[test]
fn the_table_has_the_sentences_difference_and_no_divergence_has_two_losing_moves() {
    let folder = Folder::new();
    let ran =
        folder.run("compare elephants hunter perfect --size 40..80 --games 2000 --correct-luck");
    let row = ran.stdout.lines().find(|line| line.starts_with("hunter  ")).unwrap();
    let difference = row.rsplit(' ').next().unwrap()[1..].to_owned();
    ran.says("corrected difference").says(&format!("{difference} points"));

    let ran = folder.run("compare nim first last --size 31 --games 400").exits(0);
    for divergence in ran.stdout.split(" to move on ") {
        assert!(divergence.matches("which loses").count() < 2, "{divergence}");
    }
}

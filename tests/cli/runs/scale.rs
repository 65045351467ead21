//! Large jobs in bounded memory, and rows in any order.

use crate::support::{Folder, needs};

/// The memory that a command on 20,000 matchups may take. On Linux they take 70 to 90 MiB.
const MEBIBYTES: u64 = 160;

fn reverse_rows(folder: &Folder, file: &str) {
    let text = folder.read(file);
    let lines = text.split_inclusive('\n');
    folder.write(
        file,
        lines
            .clone()
            .take(1)
            .chain(lines.skip(1).collect::<Vec<_>>().into_iter().rev())
            .collect::<String>(),
    );
}

fn list(count: usize, item: fn(usize) -> String, separator: &str) -> String {
    (1..=count).map(item).collect::<Vec<_>>().join(separator)
}

#[test]
fn the_order_of_a_files_rows_changes_no_result() {
    let (folder, run) = (
        Folder::new(),
        "tournament nim smart b=first a=first random --size 10..20,50..100 --games 1000",
    );
    folder.run(&format!("{run} --out whole.csv --standings ranks.csv")).exits(0);
    for shard in [1, 2] {
        folder.run(&format!("{run} --shard {shard}/2 --out {shard}.csv")).exits(0);
    }
    folder.shell("(head -1 1.csv; tail -n +2 1.csv | sort -t, -k7,7 -k3,3) > sorted.csv").exits(0);
    reverse_rows(&folder, "2.csv");
    folder.run("merge 2.csv sorted.csv --out merged.csv --standings merged-ranks.csv").exits(0);
    assert_eq!(folder.read("merged.csv"), folder.read("whole.csv"));
    assert_eq!(folder.read("merged-ranks.csv"), folder.read("ranks.csv"));
    let page = |file| folder.run(&format!("report {file} --out -")).exits(0).stdout;
    assert!(page("1.csv") == page("sorted.csv"));
}

#[test]
fn a_sorted_league_of_200_resumes_in_bounded_memory() {
    needs!("python3");
    let players = list(200, |number| format!("p{number}=first"), " ");
    let (folder, run) = (
        Folder::new(),
        format!("tournament nim {players} --games 2 -j 2 -q --out out.csv --resume"),
    );
    folder.run_within(MEBIBYTES, &run).exits(0);
    let whole = folder.read("out.csv");
    reverse_rows(&folder, "out.csv");
    folder.run_within(MEBIBYTES, &run).exits(0);
    assert!(folder.read("out.csv") == whole);
}

#[test]
fn a_fine_sweep_is_played_and_drawn_in_bounded_memory_and_a_finer_one_is_refused() {
    needs!("python3");
    let folder = Folder::new();
    let densities = list(100, |number| (number as f64 / 100.0).to_string(), ",");
    let sweep = |sizes| {
        format!(
            "run elephants first --games 2 --size {} --density {densities}",
            list(sizes, |size| size.to_string(), ",")
        )
    };
    folder
        .run_within(MEBIBYTES, &format!("{} -j 2 --out out.csv", sweep(200)))
        .exits(0)
        .says("Hardest");
    folder.run_within(MEBIBYTES, "report out.csv --out -").exits(0).says("19600 more settings");
    // It is refused before anything is built for its settings.
    folder.run_within(40, &sweep(2_501)).exits(2).says("the limit is 250,000");
}

//! `compare` with the luck of `random` taken out.

use crate::support::{Folder, needs, number, python};

const COMPARE: &str = "compare elephants sloppy:0.1 perfect --size 40..80 --correct-luck";

#[test]
fn it_is_on_for_programs_and_leaves_the_released_columns_alone() {
    needs!("python3");
    let folder = Folder::new();
    folder.write("bot.py", python("", "move = f'{move} {seed}'"));
    let compare = "compare elephants bot.py perfect --size 40..80 --games 200";
    folder.run(&format!("{compare} --out on.csv")).exits(0).says("luck").says("plain difference");
    folder.run(&format!("{compare} --out off.csv --no-correct-luck")).exits(0).omits("luck of");
    let [on, off] = ["on.csv", "off.csv"].map(|file| folder.rows(file).remove(0));
    assert!(off.iter().all(|(column, cell)| on[column] == *cell) && !off.contains_key("corrected"));

    // `first` makes the same moves without a program's driver, so it has the same luck.
    let first =
        &folder.results(&format!("{} --correct-luck", compare.replace("bot.py", "first")))[0];
    assert_eq!(
        [&first["corrected"], &first["luck_squares"]],
        [&on["corrected"], &on["luck_squares"]]
    );

    folder.run("compare elephants first last --games 100").exits(0).omits("luck of");
    folder.run(&format!("{compare} --against first --correct-luck")).says("only against random");
}

#[test]
fn threads_shards_and_resuming_give_the_same_bytes() {
    let folder = Folder::new();
    let whole = folder.run(&format!("{COMPARE} --games 3000 -j 1 --out -")).exits(0).stdout;
    assert!(whole.contains("corrected_low"));
    assert_eq!(folder.run(&format!("{COMPARE} --games 3000 -j 5 --out -")).stdout, whole);

    for shard in 1..=3 {
        folder.run(&format!("{COMPARE} --games 3000 --shard {shard}/3 --out {shard}.csv")).exits(0);
    }
    assert_eq!(folder.run("merge 3.csv 1.csv 2.csv").exits(0).stdout, whole);

    folder.run(&format!("{COMPARE} --games 1000 --out out.csv")).exits(0);
    let plain = COMPARE.replace(" --correct-luck", "");
    folder.run(&format!("{plain} --games 3000 --out out.csv --resume")).says("add --correct-luck");
    folder.run(&format!("{COMPARE} --games 3000 --out out.csv --resume")).exits(0);
    assert_eq!(folder.read("out.csv"), whole);
}

#[test]
fn the_gate_goes_by_the_corrected_interval() {
    let folder = Folder::new();
    let compare = "compare elephants hunter perfect --games 4000";
    let row = &folder.results(&format!("{compare} --correct-luck"))[0];
    let [plain, corrected] = ["difference_low", "corrected_low"].map(|column| number(row, column));
    let between = format!("{compare} --require {:.3}%", 50.0 * (plain + corrected));
    folder.run(&format!("{between} --correct-luck")).exits(i32::from(corrected < plain));
    folder.run(&between).exits(i32::from(plain < corrected));
}

#[test]
fn sums_of_luck_that_cannot_be_are_refused() {
    let folder = Folder::new();
    folder.run(&format!("{COMPARE} --games 400 --out out.csv")).exits(0);
    let squares = format!(",{},", folder.rows("out.csv")[0]["luck_squares"]);
    folder.write("out.csv", folder.read("out.csv").replace(&squares, ",1,"));
    folder.run("report out.csv").exits(1).says("sums of luck");
}

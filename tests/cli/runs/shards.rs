//! `--shard` and `merge`.

use crate::support::Folder;

fn shard(folder: &Folder, run: &str, count: u32, status: i32) {
    for number in 1..=count {
        folder.run(&format!("{run} --shard {number}/{count} --out {number}.csv")).exits(status);
    }
}

#[test]
fn shards_merge_in_any_order_into_the_bytes_of_the_whole() {
    for (run, count) in [("tournament --games 1002", 5), ("run nim first --games 6", 8)] {
        let folder = Folder::new();
        shard(&folder, run, count, 0);
        let whole = folder.run(&format!("{run} --out -")).stdout;
        assert_eq!(folder.shell("gauntlet merge $(ls -r)").exits(0).stdout, whole);
    }
}

#[test]
fn a_withdrawn_player_stays_withdrawn() {
    let (folder, run) = (Folder::new(), "run nim first cmd:false last --games 200");
    shard(&folder, run, 2, 1);
    assert_eq!(
        folder.run("merge 2.csv 1.csv").exits(1).stdout,
        folder.run(&format!("{run} --out -")).stdout
    );
}

#[test]
fn a_requeued_shard_resumes() {
    let folder = Folder::new();
    shard(&folder, "run nim first --resume", 2, 0);
    let second = folder.read("2.csv");
    folder.run("run nim first --resume --shard 2/2 --out 2.csv").exits(0).omits("a second");
    folder.run("run nim first --resume --shard 1/2 --out 2.csv").exits(1).says("another shard");
    assert_eq!(folder.read("2.csv"), second);
}

#[test]
fn shards_that_do_not_make_a_whole_are_refused_by_name() {
    let folder = Folder::new();
    shard(&folder, "run nim first", 3, 0);
    folder.run("merge 1.csv 3.csv --out whole.csv").exits(1).says("a gap between 1.csv and 3.csv");
    assert!(!folder.path("whole.csv").exists());
    folder.run("report 1.csv 2.csv --out page.html").exits(1).says("gauntlet merge");
    folder.run("run nim first --shard 1/2 --sprt 0,10").exits(2).says("cannot be used with");
    folder.run("run nim first --shard 0/2").exits(2).says("K from 1 to N");
}

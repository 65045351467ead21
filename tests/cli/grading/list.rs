//! `grade --list --out` and `--submissions`

use crate::support::{GRADE, class_of, download, needs, python, summary, utf16};

const LIST: &str = "grade class --rubric rubric.toml --list --out list.csv";

#[test]
fn a_list_that_nobody_has_changed_changes_nothing() {
    needs!("python3", "sandbox");
    let bot = python("", "");
    let folder = download(&[
        ("a_LATE_11_1_bot.py", bot.as_bytes()),
        ("a_LATE_11_2_notes.pdf", b""),
        ("b_12_3_work.ipynb", b""),
        ("007/src/bot.py", bot.as_bytes()),
        ("index.html", b""),
    ]);
    folder
        .run(LIST)
        .exits(0)
        .says("a download from Canvas")
        .says("is a notebook: replace it with its export");
    let rows = folder.rows("list.csv");
    let columns = ["upload", "team", "student", "student_id", "late", "player"];
    assert_eq!(
        Vec::from_iter(rows.iter().map(|row| summary(row, &columns))),
        [
            "'007 | '007 |  |  |  | src/bot.py",
            "a_LATE_11_1_bot.py | a | a | 11 | yes | bot.py",
            "a_LATE_11_2_notes.pdf | a | a | 11 | yes | ",
            "b_12_3_work.ipynb | b | b | 12 |  | ",
            "index.html |  |  |  |  | ",
        ]
    );
    folder.run(GRADE).exits(0);
    let own = folder.read("grades.csv");
    folder.write("saved.csv", utf16(&folder.read("list.csv").replace('\n', "\r\n")));
    folder.run(&format!("{GRADE} --submissions saved.csv")).exits(0).omits("read as usual");
    assert_eq!(folder.read("grades.csv"), own);
}

#[test]
fn a_changed_row_is_graded_again_and_plays_in_a_league() {
    needs!("python3", "sandbox");
    let folder = class_of(["a", "b"]);
    folder.write("class/a/modes.py", python("", "move = int(sys.argv[1])"));
    folder.run(GRADE).exits(0);
    folder.write("grades.csv", folder.read("grades.csv").replace("\nb,3.5,", "\nb,4,"));
    let resume = format!("{GRADE} --resume --submissions list.csv");
    for (player, total) in [("modes.py:0", "0"), ("modes.py:1", "3.5"), ("cmd:sh -c 'yes 0'", "0")]
    {
        folder.write("list.csv", format!("upload,team,player\na,ants,{player}\n"));
        folder.run(&resume).exits(0).says("read as usual:\n  b\n").omits(".old");
        assert_eq!(folder.column("grades.csv", "total"), [total, "4"], "{player}");
    }
    folder.write("list.csv", "upload,team,player\na,ants,modes.py:1\n");
    let league = folder.results("tournament nim --class class --submissions list.csv --games 20");
    assert_eq!(summary(&league[0], &["player", "opponent", "forfeits"]), "ants | b | 0");
}

#[test]
fn neither_a_list_nor_a_gradebook_is_lost_to_the_other() {
    needs!("python3", "sandbox");
    let folder = class_of(["a", "b"]);
    folder.run(LIST).exits(0);
    folder.run(LIST).exits(0).omits(".old");
    let corrected = folder.read("list.csv").replace("a,a,", "a,ants,");
    folder.write("list.csv", &corrected).run(LIST).exits(0).says("list.csv.old keeps it");
    assert_eq!(folder.read("list.csv.old"), corrected);
    folder.run("grade class --rubric rubric.toml --out list.csv").exits(0).says("list.csv.old.2");
    folder.run(LIST).exits(1).says("it names a gradebook");
}

#[test]
fn tar_archives_and_packages_play_as_they_do_in_run() {
    needs!("python3", "sandbox");
    let folder = class_of(["plain"]);
    folder
        .write("class/dot/bot.py", python("from .util import ONE", ""))
        .write("class/dot/util.py", "ONE = 1");
    folder
        .write("class/named/bot.py", python("from named.util import ONE", ""))
        .write("class/named/util.py", "ONE = 1");
    folder
        .shell(
            "cd class; tar czf a.tar.gz dot; tar cf b.tar -C named util.py -C ../plain bot.py; cp a.tar.gz c.TGZ
             head -c 100 a.tar.gz > cut.tgz; head -c 105906176 /dev/zero > ../zeros; tar czf huge.tgz -C .. zeros
             tar cPf escapes.tar ../rubric.toml",
        )
        .exits(0);
    for player in ["dot", "named", "a.tar.gz", "b.tar"] {
        assert_eq!(
            folder.results(&format!("run nim class/{player} --games 4"))[0]["forfeits"],
            "0"
        );
    }
    let rows = folder.results("grade class --rubric rubric.toml");
    let expected = [
        "a | 3.5",
        "b | 3.5",
        "c | 3.5",
        "cut | 0 | review | the archive",
        "dot | 3.5",
        "escapes | 0 | review | the archive has a path that leaves its folder",
        "huge | 0 | review | the archive cannot be unpacked: it holds over 100 MiB",
        "named | 3.5",
        "plain | 3.5",
    ];
    assert_eq!(rows.len(), expected.len());
    for (row, expected) in rows.iter().zip(expected) {
        assert!(
            summary(row, &["team", "total", "status", "notes"]).starts_with(expected),
            "{row:?}"
        );
    }
}

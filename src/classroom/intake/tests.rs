//! Downloads as course sites name them, and lists as people correct them.

use std::fs;

use tempfile::TempDir;

use super::{Class, Download, PathMeaning, Submission};
use crate::classroom::marking::stage_all;
use crate::program::discovery::PlayerSearch;

const BOT: &str = "import sys\nfor line in sys.stdin: print(1)\n";

/// A folder with these files. Each script is a player but for `util.py`, and a name may end in
/// `=TEXT` to make its file differ from the others.
fn folder_of(names: &[&str]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for name in names {
        let (name, remark) = name.split_once('=').unwrap_or((name, ""));
        let path = folder.path().join("class").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(
            path,
            if name.ends_with("util.py") { "".into() } else { format!("{BOT}#{remark}") },
        )
        .unwrap();
    }
    folder
}

fn read(folder: &TempDir, list: Option<&str>) -> anyhow::Result<Class> {
    let file = folder.path().join("list.csv");
    fs::write(&file, list.unwrap_or_default())?;
    let reading = if list.is_some() { PathMeaning::Listed } else { PathMeaning::Strict };
    let download = Download::read(&folder.path().join("class"), reading, PlayerSearch::ANY, &[])?;
    Class::of(download, list.map(|_| &*file), PlayerSearch::ANY, |_| {})
}

/// Each submission as `team/student/ID/player`, with `late` after a late one.
fn summary(class: &Class) -> String {
    let staged = stage_all(&class.submissions, PlayerSearch::ANY).unwrap();
    let lines =
        class.submissions.iter().zip(staged).map(|(Submission { owner, is_late, .. }, staged)| {
            let player = staged.source.ok().and(staged.player).unwrap_or("-".into());
            let late = if *is_late { " late" } else { "" };
            format!("{}/{}/{}/{player}{late}", owner.team, owner.student, owner.student_id)
        });
    lines.collect::<Vec<_>>().join(", ")
}

#[test]
fn each_sites_names_give_their_students() {
    let cases: [(&[&str], &str); 13] = [
        (&["a_b_LATE_12_45_bot-1-2.py", "c_13_link.html"], "a_b/a_b/12/bot.py late, c/c/13/-"),
        (&["a_11_901_bot.py", "a_11_902_util.py"], "a/a/11/bot.py"),
        (
            &["a_11_1_bot.py", "a_12_2_bot.py", "b_13_3_bot.py"],
            "a_11/a/11/bot.py, a_12/a/12/bot.py, b/b/13/bot.py",
        ),
        (&["a_11_901_2024_bot.py", "b_12_902_bot.py"], "a/a/11/2024_bot.py, b/b/12/bot.py"),
        (
            &["anon_Ab3dE_9_bot.py", "LATE_anon_12345_8_bot.py"],
            "anon_12345/anon_12345/12345/bot.py late, anon_Ab3dE/anon_Ab3dE/Ab3dE/bot.py",
        ),
        (
            &["lab_2_owls_1_4711_9001_bot.py", "group_2_47_90_bot.py"],
            "group_2/group_2/47/bot.py, lab_2_owls_1/lab_2_owls_1/4711/bot.py",
        ),
        (
            &["team_1_LATE_4711_9001_bot.py", "team_2_4712_text.html"],
            "team_1/team_1/4711/bot.py late, team_2/team_2/4712/-",
        ),
        (
            &["A B_21_assignsubmission_file_bot.py", "Default group_assignsubmission_file/bot.py"],
            "A B/A B/21/bot.py, Default group/Default group//bot.py",
        ),
        (
            &[
                "T-1-Jo-Ann B_1_assignsubmission_file/bot.py",
                "T-1-Cy D_2_assignsubmission_file/bot.py",
            ],
            "T-1/Cy D/2/bot.py, T-1/Jo-Ann B/1/bot.py",
        ),
        (
            &[
                "Jo-Ann B_1_assignsubmission_file/bot.py=1",
                "Jo-Cy D_2_assignsubmission_file/bot.py=2",
            ],
            "Jo-Ann B/Jo-Ann B/1/bot.py, Jo-Cy D/Jo-Cy D/2/bot.py",
        ),
        (
            &[
                "Lab_1_Group_1_attempt_2026-01-02-03-04-05_bot.py",
                "Lab_1_Group_2_attempt_2026-01-02-03-04-05.txt",
            ],
            "Group_1/Group_1/Group_1/bot.py, Group_2/Group_2/Group_2/-",
        ),
        (
            &[
                "1-5 - A B - Sep 5, 2026 1215 AM - old.py",
                "1-5 - A B - Sep 5, 2026 915 AM - new.py",
                "index.html",
            ],
            "A B/A B/1/new.py",
        ),
        (
            &["1-5 - A B - Dec 31, 2025 1159 PM/old.py", "1-5 - A B - Jan 1, 2026 1201 PM/new.py"],
            "A B/A B/1/new.py",
        ),
    ];
    for (names, expected) in cases {
        assert_eq!(summary(&read(&folder_of(names), None).unwrap()), expected, "{names:?}");
    }
}

#[test]
fn names_that_no_site_explains_are_teams_of_their_own() {
    let cases: [(&[&str], &str); 7] = [
        (
            &["lab_1_01_owls/bot.py", "lab_1_02_ants/bot.py"],
            "lab_1_01_owls///bot.py, lab_1_02_ants///bot.py",
        ),
        (&["hw_3_1_x.py", "hw_3_2_y.py"], "hw_3_1_x///hw_3_1_x.py, hw_3_2_y///hw_3_2_y.py"),
        (&["a/bot.py", "b/bot.py", "c_1_2_d/bot.py"], "a///bot.py, b///bot.py, c_1_2_d///bot.py"),
        (&["export/fall/a/bot.py", "export/fall/b/src/bot.py"], "a///bot.py, b///src/bot.py"),
        (&["bProject1/bot.py", "b_project_1 (2)/bot.py"], "b///bot.py, b (2)///bot.py"),
        (
            &["a/bot.py", "b.ipynb", "c.rar", "d.pdf", "notes.txt"],
            "a///bot.py, b///-, c///-, d///-",
        ),
        (&["src/bot.py", "docs/plot.py"], "class///src/bot.py"),
    ];
    for (names, expected) in cases {
        assert_eq!(summary(&read(&folder_of(names), None).unwrap()), expected, "{names:?}");
    }
}

#[test]
fn several_players_in_one_row_are_noted_and_a_group_is_no_copy_of_itself() {
    let notes = |names: &[&str]| {
        let folder = folder_of(names);
        let class = read(&folder, None).unwrap();
        let staged = stage_all(&class.submissions, PlayerSearch::ANY).unwrap();
        [staged[0].doubt.as_slice(), &class.submissions[0].notes, &staged[0].notes]
            .concat()
            .join("; ")
    };
    assert_eq!(notes(&["a/bot.py", "a/more/ants.py", "b/util.py"]), "");
    assert_eq!(
        notes(&["a/bot.py=1", "a/more/ants.py=2", "b/util.py"]),
        "bot.py was graded, but more/ants.py could be meant"
    );
    assert_eq!(
        notes(&["a_1_1_one.py", "a_1_2_two.py", "b_2_3_util.py"]),
        "2 of its uploads hold a player, and two.py was graded"
    );
    assert!(notes(&["a_1_1_bot.py", "a_1_2_new.ipynb"]).contains("; new.ipynb is a notebook"));
    let member = |name: &str| format!("{name}_assignsubmission_file/bot.py");
    assert_eq!(notes(&[&member("Team 1-A Z_1"), &member("Team 1-B Y_2")]), "");
    for [one, other] in [["Team-1", "Team-2"], ["Mary-Jane Z", "Mary-Ann Y"]] {
        let notes = notes(&[&member(&format!("{other}_2")), &member(&format!("{one}_1"))]);
        assert!(notes.starts_with("the same player files as"), "{one}: {notes}");
    }
    assert_eq!(
        notes(&[
            &member("Ants-A Z_1"),
            &member("Ants-B Y_2"),
            &member("Bees-C X_3"),
            &member("Bees-D W_4")
        ]),
        "the same player files as Bees"
    );
}

#[test]
fn a_list_overrules_our_reading_as_far_as_it_goes() {
    let folder = folder_of(&[
        "a_1_1_one.py",
        "a_1_2_two.py",
        "b_2_3_bot.py",
        "am/x/src/bot.py",
        "am/y/bot.py",
    ]);
    for (list, expected) in [
        (
            "Fall term\n\nUpload;Team;Late\nAM;;\na_1_2_two.py;a;\na_1_1_one.py;a;TRUE\n# checked\n",
            "a/a/1/one.py late, b/b/2/bot.py",
        ),
        (
            "upload,team,student,student_id,player\nam\\x/,ex,X,7,bot.py:2\nb_2_3_bot.py,,,,\n",
            "a/a/1/two.py, ex/X/7/bot.py:2, y///bot.py",
        ),
        ("upload,team,player\na_1_1_one.py,ants,one.py\nam,\n", "ants/a/1/two.py, b/b/2/bot.py"),
        ("upload,team,player\n.,all,am/y\n", "all///am/y"),
        ("upload,team,player\n.,all,../list.csv\n", "all///-"),
    ] {
        assert_eq!(summary(&read(&folder, Some(list)).unwrap()), expected, "{list}");
    }
}

#[test]
fn a_bad_list_is_refused_with_its_line() {
    let folder = folder_of(&["ants/bot.py", "bees/bot.py"]);
    for (list, words) in [
        (
            "upload,team\nants,a\n\nbeez,b\n",
            "line 4: there is no upload 'beez'\ndid you mean 'bees'?",
        ),
        ("upload,team\n../list.csv,a\n", "line 2: there is no upload"),
        ("upload,team\n,a\n", "line 2: there is no upload ''"),
        ("upload,team\nants,a\n./ants,b\n", "line 3: ./ants has a row already"),
        ("upload,team,late\nants,a,perhaps\n", "line 2: `late` is 'perhaps'"),
        ("upload,team\nants,One, A\n", "line 2: it has more cells"),
        ("upload,student\nants,a\n", "there is no `team` column"),
        ("team\nants\n", "there is no `upload` column"),
    ] {
        let error = format!("{:#}", read(&folder, Some(list)).err().expect(list));
        assert!(error.contains(words), "{error}");
    }
}

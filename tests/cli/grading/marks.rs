//! `grade`

use crate::support::{
    FILE, Folder, NIM_RUBRIC, course_player, needs, number, python, source, summary,
};

#[test]
fn the_example_class_gets_the_courses_marks() {
    needs!("javac", "sandbox");
    let folder = Folder::new();
    let class = source("examples/class");
    let run = format!(
        "grade '{}' --games 600 --seed 987654321 --out grades.csv --feedback notes",
        class.display()
    );
    folder.run(&run).exits(0).says("team-hottest");
    let columns = [
        "team",
        "hasElephantAt",
        "hasPachydermAt",
        "pachydermCanMove",
        "moveableElephants",
        "legal_play",
    ];
    let rows = folder.rows("grades.csv");
    assert_eq!(
        rows.iter().map(|row| summary(row, &columns)).collect::<Vec<_>>(),
        [
            "team-crashes | 10 | 5 | 0 | 0 | 0",
            "team-first-piece | 10 | 5 | 10 | 15 | 20",
            "team-hottest | 10 | 5 | 10 | 15 | 20"
        ]
    );
    let first = &folder.results("run elephants first --games 600 --seed 987654321")[0];
    assert_eq!(summary(&rows[1], &["win_rate", "ci_low"]), summary(first, &["win_rate", "ci_low"]));
    assert_eq!(
        number(&rows[1], "total"),
        if number(first, "win_rate") >= 0.37 { 75.0 } else { 70.0 }
    );
    assert!(
        number(&rows[2], "total") >= 100.0
            && rows[1]["notes"] == "the interval straddles the tier at 37%"
    );

    let feedback = folder.read("notes/team-crashes.txt");
    for words in [
        "On the board `E` it failed: at index 0",
        "no static ArrayList<Integer> moveableElephants",
        "Right to move on `.R` failed",
        "The next tier is",
    ] {
        assert!(feedback.contains(words), "no {words:?} in {feedback}");
    }
    assert!(["987654321", "replay", "0..500"].iter().all(|secret| !feedback.contains(secret)));
}

#[test]
fn one_bad_java_submission_costs_only_its_own_marks() {
    needs!("javac", "sandbox");
    let folder = Folder::new();
    let helper = "static boolean hasElephantAt(ElephantsAndRhinos p, int i) { return p.getSpaces().get(i) == \"E\"; }";
    let teams = [
        (
            "broken",
            "missing();",
            "0 | 0 | 0",
            "does not compile: ElephantsAndRhinosPlayer.java:5: error",
        ),
        (
            "chatty",
            "System.out.println(position.toString() + position);",
            "10 | 20 | 40",
            "heavy printing",
        ),
        (
            "endless",
            "while (playerId < 2) { System.out.print('x'); }",
            "10 | 0 | 0",
            "hit a time limit",
        ),
        ("exits", "if (cells.size() == 5) System.exit(0);", "10 | 0 | 40", "fault: crash"),
        (
            "hog",
            "List<long[]> all = new ArrayList<>(); while (cells.size() == 2) all.add(new long[1 << 24]);",
            "10 | 0 | 40",
            "fault: ",
        ),
        (
            "options",
            "if (cells.size() > 20) position.getOptions(playerId);",
            "10 | 0 | 40",
            "calls getOptions()",
        ),
        (
            "random",
            "if (Math.random() < .5) return new RandomPlayer<ElephantsAndRhinos>().getMove(position, playerId);",
            "10 | 0 | 40",
            "uses randomness",
        ),
        ("tidy", "/* position.getOptions(0) */ position.playerHasAnOption(0);", "10 | 20 | 40", ""),
    ];
    for (team, body, ..) in teams {
        folder.write(&format!("class/{team}/src/{FILE}"), course_player(body, helper));
    }
    folder.run("grade class --games 40 --size 10..60 --start-time 5s --out grades.csv").exits(0);
    for (row, (team, _, marks, note)) in folder.rows("grades.csv").iter().zip(teams) {
        assert_eq!(
            summary(row, &["team", "hasElephantAt", "legal_play", "games"]),
            format!("{team} | {marks}"),
            "{row:?}"
        );
        assert!(row["notes"].contains(note), "{row:?}");
    }
}

#[test]
fn a_bad_rubric_is_refused_with_its_line() {
    let folder = Folder::new();
    let built_in = folder.run("template rubric").exits(0).stdout;
    for (old, new, words) in [
        ("games = 4000", "gmaes = 4000", "line 11"),
        ("hasRhinoAt", "hasRinoAt", "unknown variant `hasRinoAt`"),
        ("# density = 0.5", "density = 2", "from 0 to 1"),
        ("points = 20", "points = -20", "points are from 0"),
        ("win_rate = 76", "win_rate = 176", "from 0 to 100"),
        ("\"elephants\"", "\"nim\"", "[helpers] is for elephants alone"),
    ] {
        folder
            .write("rubric.toml", built_in.replace(old, new))
            .run("grade . --rubric rubric.toml")
            .exits(1)
            .says(words);
    }
}

#[test]
fn a_top_tier_that_perfect_misses_is_warned_of() {
    let folder = Folder::new();
    folder
        .write("class/a/notes.txt", "")
        .write("class/b/notes.txt", "")
        .write("rubric.toml", NIM_RUBRIC);
    folder.run("grade class --rubric rubric.toml --no-sandbox").exits(0).omits("`perfect` wins");
    folder
        .run("grade class --rubric rubric.toml --no-sandbox --size 2")
        .exits(0)
        .says("`perfect` wins only 50.0%");
}

#[test]
fn a_rubrics_opponent_is_found_beside_it_and_its_mistakes_are_its_own() {
    needs!("python3", "sandbox");
    let folder = Folder::new();
    let graded = |keys: &str| {
        folder.write("course/rubric.toml", format!("{keys}\n{NIM_RUBRIC}"));
        folder.run("grade bot.py --rubric course/rubric.toml")
    };
    folder.write("bot.py", python("", "")).write("course/staff.py", python("", ""));
    graded("opponent = 'staff.py'").exits(0).says("It won 50.00%");
    graded("opponent = 'bot.py'")
        .exits(1)
        .says("rubric: there is no file or folder 'course/bot.py'");
    graded("size = 0").exits(2).says("in the rubric: --size 0..0 is out of range");
}

//! The autograder, on Gradescope's layout.

use serde_json::Value;

use crate::support::{
    FILE, Folder, NIM_RUBRIC, course_player, needs, number, python, with_landlock,
};

fn results(folder: &Folder, file: &str) -> Value {
    let results: Value = serde_json::from_str(&folder.read(file)).unwrap();
    let tests = results["tests"].as_array().into_iter().flatten();
    assert!(tests.chain([&results]).all(|part| part["output_format"] == "text"), "{results}");
    results
}

#[test]
fn the_autograder_grades_as_another_user_on_a_kernel_without_landlock() {
    needs!("javac", "cc", "root");
    let folder = Folder::new();
    folder.run("template gradescope --out source").exits(0);
    folder.write("apt/apt-get", "#!/bin/sh\necho apt-get \"$@\"");
    folder.write(
        "apt/apt-cache",
        "#!/bin/sh\nprintf 'openjdk-%s-headless\\n' 8-jdk 21-jdk 25-jre 11-jdk",
    );
    // A zip may lose the permissions.
    folder.shell("chmod 755 . apt/*; chmod 644 source/*; install source/run_autograder .").exits(0);
    folder
        .shell("PATH=$PWD/apt:$PATH bash source/setup.sh")
        .exits(0)
        .says(" openjdk-21-jdk-headless");
    folder.write(
        "source/rubric.toml",
        folder.read("source/rubric.toml").replace("games = 4000", "games = 40\nsize = 5"),
    );
    let grade = |status| {
        with_landlock(0, &folder, "./run_autograder").exits(status);
        results(&folder, "results/results.json")
    };

    let rubric = folder.path("source/rubric.toml");
    let peeks = format!("if (new java.io.File({rubric:?}).canRead()) return null;");
    folder.write(&format!("submission/hw/{FILE}"), course_player(&peeks, ""));
    folder.write(&format!("submission/hw_old/{FILE}"), course_player("missing();", ""));
    assert_eq!(grade(0)["tests"][6]["score"], 20.0);

    folder.write(&format!("submission/{FILE}"), course_player("int wrong = cells;", ""));
    assert!(grade(0)["output"].as_str().unwrap().contains("ArrayList<String> cannot be converted"));

    folder.write("source/rubric.toml", "game = 'elephants'\nseed = 123456789 oops");
    let output = grade(1)["output"].to_string();
    assert!(output.contains("could not be graded") && !output.contains("123456789"), "{output}");

    folder.write("source/gauntlet", "#!/bin/sh\nkill -KILL $$");
    assert!(grade(137)["output"].to_string().contains("did not finish"));
}

#[test]
fn each_autograder_has_a_seed_of_its_own() {
    let folder = Folder::new();
    let [one, other] = ["one", "other"].map(|name| {
        folder.run(&format!("template gradescope --out {name}")).exits(0);
        let rubric = folder.read(&format!("{name}/rubric.toml"));
        rubric
            .lines()
            .find_map(|line| line.strip_prefix("seed = "))
            .unwrap()
            .parse::<u64>()
            .unwrap()
    });
    assert_ne!(one, other);
    // A spreadsheet keeps 15 digits.
    assert!((1 << 20..10u64.pow(15)).contains(&one));
    folder.shell("one/gauntlet --version").exits(0);
}

#[test]
fn a_grading_that_cannot_start_still_writes_its_results() {
    let folder = Folder::new();
    folder.run("grade missing --gradescope results.json").exits(1);
    assert!(results(&folder, "results.json")["output"].to_string().contains("cannot read missing"));
    folder
        .write("rubric.toml", "broken")
        .run("grade . --rubric rubric.toml --gradescope rubric.toml")
        .exits(1);
    assert_eq!(folder.read("rubric.toml"), "broken");
}

#[test]
fn a_sleeping_player_is_scored_on_what_it_finished_by_the_deadline() {
    needs!("python3", "sandbox");
    let folder = Folder::new();
    folder.write("bot.py", python("", "time.sleep(0.02)")).write("rubric.toml", NIM_RUBRIC);
    let row =
        &folder.results("grade bot.py --rubric rubric.toml --size 2 --games 1e5 --deadline 6s")[0];
    assert!((2.0..10_000.0).contains(&number(row, "games")) && row["legal_play"] == "2", "{row:?}");
}

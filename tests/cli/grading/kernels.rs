//! `grade` on kernels with an older Landlock, or none, and `--run-as`.

use crate::support::{
    Folder, NIM_RUBRIC, QUICKLY, needs, python, source, what_works, with_landlock,
};

#[test]
fn every_version_of_landlock_keeps_a_submission_to_its_own_files() {
    needs!("python3", "cc", "sandbox");
    for version in 1..=3 {
        let folder = Folder::new();
        let worked = what_works(&folder, |grade| with_landlock(version, &folder, grade));
        assert_eq!((&*worked, &*folder.read("victim.txt")), ("['scratch', 'pipe']", "text"));
    }
}

#[test]
fn java_is_graded_under_the_first_landlock() {
    needs!("javac", "cc", "sandbox");
    let team = source("examples/class/team-first-piece");
    let grade = format!("gauntlet grade '{}' {QUICKLY}", team.display());
    with_landlock(1, &Folder::new(), &grade).exits(0).says("20/20  legal play");
}

#[test]
fn without_landlock_grading_stops_and_says_what_to_type() {
    needs!("cc", "python3", "linux");
    let (folder, grade) = (Folder::new(), "gauntlet grade bot.py --rubric rubric.toml");
    folder.write("bot.py", python("", "")).write("rubric.toml", NIM_RUBRIC);
    let ran = with_landlock(0, &folder, grade)
        .exits(1)
        .says("this kernel has no Landlock")
        .says("--run-as");
    let command = ran.stderr.lines().find_map(|line| line.split_once("rights: ")).unwrap().1;
    with_landlock(0, &folder, command).exits(0).says("3.5 of 5");
}

#[test]
fn another_user_keeps_the_limits_and_seccomp_without_landlock() {
    needs!("/usr/bin/python3", "cc", "root", "linux");
    let folder = Folder::new();
    folder.shell("chmod 700 .").exits(0);
    let worked =
        what_works(&folder, |grade| with_landlock(0, &folder, &format!("{grade} --run-as nobody")));
    assert_eq!(worked, "['scratch', 'pipe', 'arguments']");
}

#[test]
fn a_user_who_could_read_the_rubric_or_write_the_results_is_refused() {
    needs!("/usr/bin/python3", "root", "linux");
    let folder = Folder::new();
    folder.write("bot.py", python("assert os.getuid() > 0", "")).write("rubric.toml", NIM_RUBRIC);
    let grade = |set_up: &str, user: &str| {
        let grade = "gauntlet grade bot.py --rubric rubric.toml --out out/grades.csv --run-as";
        folder.shell(&format!("{set_up}; PATH=/usr/bin:$PATH {grade} {user}"))
    };
    grade("chmod 755 .; chmod 644 rubric.toml", "nobody")
        .exits(1)
        .says("nobody could read rubric.toml");
    grade("chmod 600 rubric.toml; mkdir -m 777 out", "nobody")
        .exits(1)
        .says("could write out/grades.csv");
    grade("chmod 755 out", "nobody").exits(0).says("3.5 of 5");
    grade("chmod 666 out/grades.csv", "nobody").exits(1).says("could write out/grades.csv");
    grade(":", "root").exits(1).says("root has every right");
    grade(":", "no-such-user").exits(1).says("there is no user called");
}

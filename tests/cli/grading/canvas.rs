//! `grade --canvas`

use crate::support::{Folder, GRADE, download, needs, python, utf16, zip};

const ROSTER: &str = "\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),Team
    Points Possible,,,,,10,
\"Aa, One\",11,s1,aa,Morning,9,x
\"Bb, Two\",12,s2,bb,Morning,8,x
\"Cc, Three\",13,s3,cc,Evening,,X
\"Dd, Four\",14,s4,dd,Evening,7,owls
=Ee,15,s5,ee,Evening,6,
";

fn class() -> Folder {
    let bot = python("", "");
    download(&[
        ("aa_11_1_bot.py", bot.as_bytes()),
        ("bb_12_text.html", b"see my partner"),
        ("left_19_2_bot.py", bot.as_bytes()),
        ("owlsProject1.zip", &zip(&[("bot.py", bot.as_bytes())])),
    ])
}

#[test]
fn marks_are_matched_by_id_and_taken_from_the_gradebook_as_edited() {
    needs!("python3", "sandbox");
    let (folder, grade) =
        (class(), format!("{GRADE} --resume --canvas import.csv --assignment 'Project 1'"));
    folder.run(&grade).exits(0).says("belong to no student's ID:\n  owls");
    assert_eq!(
        folder.read("import.csv"),
        "Student,ID,Section,Project 1\naa,11,,3.5\nleft,19,,3.5\n"
    );
    let edited = folder
        .read("grades.csv")
        .replace("\naa,3.5,", "\naa,4.25,")
        .replace("\nleft,3.5,", "\nleft,EX,");
    folder.write(
        "grades.csv",
        edited.replace(',', ";").replace('.', ",").replace(",py", ".py").replace(",zip", ".zip"),
    );
    folder.run(&grade).exits(0);
    assert_eq!(
        folder.read("import.csv"),
        "Student,ID,Section,Project 1\naa,11,,4.25\nleft,19,,EX\n"
    );
}

#[test]
fn a_roster_gives_names_and_partners_and_names_the_absent() {
    needs!("python3", "sandbox");
    let folder = class();
    let split = ROSTER.replace("Student,", "LastName,FirstName,").replace(", ", "\",\"");
    let split = split.replace("Possible,", "Possible,,").replace("=Ee,", "=Ee,,");
    for roster in [ROSTER.into(), utf16(&ROSTER.replace('\n', "\r\n")), split.into_bytes()] {
        let ran = folder
            .write("roster.csv", roster)
            .run(&format!("{GRADE} --canvas import.csv --roster roster.csv"));
        ran.exits(0).says("have no submission:\n  =Ee\n").says("no student's ID:\n  left\n");
        assert_eq!(
            folder.read("import.csv"),
            "Student,ID,Section,Gauntlet\n\"Aa, One\",11,Morning,3.5\n\"Bb, Two\",12,Morning,3.5\n\
             \"Cc, Three\",13,Evening,3.5\n\"Dd, Four\",14,Evening,3.5\n"
        );
    }
}

#[test]
fn a_bad_roster_is_refused_before_any_grading() {
    let folder = class();
    for (old, new, words) in [
        (",ID,", ",Number,", "there is no `ID` column"),
        (",12,", ",11,", "line 4: the ID 11 is there twice"),
        (",12,", ",bb,", "line 4: bb is not an ID of Canvas's"),
        (",12,", ",,", "line 4: Bb, Two has no ID"),
    ] {
        let grade = format!("{GRADE} --no-sandbox --canvas import.csv --roster roster.csv");
        folder.write("roster.csv", ROSTER.replace(old, new)).run(&grade).exits(1).says(words);
    }
    folder
        .run("grade class/owlsProject1.zip --rubric rubric.toml --no-sandbox --canvas import.csv")
        .exits(2)
        .says("add --roster");
    assert!(!folder.path("grades.csv").exists());
}

#[test]
fn another_sites_numbers_are_never_taken_for_canvass() {
    needs!("python3", "sandbox");
    let folder = download(&[("owls_11_assignsubmission_file/bot.py", python("", "").as_bytes())]);
    let grade = format!("{GRADE} --canvas import.csv");
    folder.run(&grade).exits(2).says("IDs such as 11 are not Canvas's");
    folder.write("roster.csv", ROSTER).run(&format!("{grade} --roster roster.csv")).exits(0);
    assert_eq!(folder.column("import.csv", "ID"), ["14"]);
}

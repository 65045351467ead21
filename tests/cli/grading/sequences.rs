//! The feedback agrees with the gradebook after any sequence of gradings, resubmissions and edits.

use gauntlet::Dice;

use crate::support::{Folder, GRADE, NIM_RUBRIC};

/// A class of three students, who may each change their team's name.
struct Term {
    folder: Folder,
    dice: Dice,
    uploads: usize,
    /// What the instructor has written into feedback files.
    comments: Vec<String>,
}

impl Term {
    fn hand_in(&mut self, student: usize) {
        self.uploads += 1;
        if self.dice.below(2) == 0 {
            self.folder.shell(&format!("rm -rf class/s{student}_*")).exits(0);
        }
        let team = ["work", "antsProject1", "beesProject1"][self.dice.below(3)];
        let (file, reply) = [("bot", 1), ("bot", 0), ("essay.pdf", 0)][self.dice.below(3)];
        let upload = format!("class/s{student}_LATE_1{student}_{}_{team}/{file}", self.uploads);
        self.folder.write(&upload, format!("#!/bin/sh\nwhile read -r _; do echo {reply}; done\n"));
    }

    fn edit_total(&mut self) {
        let mut lines: Vec<String> =
            self.folder.read("grades.csv").lines().map(String::from).collect();
        let line = 1 + self.dice.below(lines.len() - 1);
        let mut cells: Vec<&str> = lines[line].splitn(3, ',').collect();
        cells[1] = ["4.25", "-1", "EX"][self.dice.below(3)];
        lines[line] = cells.join(",");
        self.folder.write("grades.csv", lines.join("\n"));
    }

    fn comment(&mut self) {
        let files = self.files(".txt");
        let (name, text) = &files[self.dice.below(files.len())];
        self.comments.push(format!("See me about point {}.", self.comments.len()));
        self.folder
            .write(&format!("notes/{name}"), format!("{text}{}\n", self.comments.last().unwrap()));
    }

    /// The name and the text of each file in the feedback folder with this ending.
    fn files(&self, ending: &str) -> Vec<(String, String)> {
        let entries = self.folder.path("notes").read_dir().unwrap();
        let mut names =
            Vec::from_iter(entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()));
        names.retain(|name| name.ends_with(ending));
        names.sort();
        names
            .into_iter()
            .map(|name| (name.clone(), self.folder.read(&format!("notes/{name}"))))
            .collect()
    }

    fn grade(&mut self, has_feedback: bool) {
        let how = ["--resume", "--resume", "--only s0", "--only s1", ""][self.dice.below(5)];
        let feedback = if has_feedback { "--feedback notes" } else { "" };
        self.folder.run(&format!("{GRADE} --no-sandbox {how} {feedback}")).exits(0);
        if !has_feedback {
            return;
        }
        let rows = self.folder.rows("grades.csv");
        let mut expected =
            Vec::from_iter(rows.iter().map(|row| format!("{}: {}", row["team"], row["total"])));
        let mut told = Vec::new();
        for (name, text) in self.files(".txt") {
            told.push(text.split(" of 5").next().unwrap().to_owned());
            assert!(name.starts_with(text.split(':').next().unwrap()), "{name} holds {text}");
        }
        expected.sort();
        told.sort();
        assert_eq!(told, expected);
        for comment in &self.comments {
            assert!(
                self.files("").iter().any(|(_, text)| text.contains(comment)),
                "{comment} is lost"
            );
        }
    }
}

#[test]
fn the_feedback_tells_the_gradebooks_total_and_keeps_every_comment() {
    for seed in 0..6 {
        let mut term =
            Term { folder: Folder::new(), dice: Dice::new(seed), uploads: 0, comments: Vec::new() };
        term.folder
            .write("rubric.toml", NIM_RUBRIC.replace("games = 200", "games = 20\nsize = '2..9'"));
        (0..3).for_each(|student| term.hand_in(student));
        term.folder.run(&format!("{GRADE} --no-sandbox --feedback notes")).exits(0);
        for _ in 0..30 {
            match term.dice.below(8) {
                student @ 0..3 => term.hand_in(student),
                3 => term.edit_total(),
                4 => term.comment(),
                step => term.grade(step > 5),
            }
        }
        term.grade(true);
    }
}

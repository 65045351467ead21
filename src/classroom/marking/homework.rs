//! The marks for the rest of a Nim homework: its stupid player, and whether every source compiles.

use super::marks::{COMPILES, Mark, Marks, homework_parts};
use crate::classroom::Rubric;
use crate::classroom::java::StupidPlayer;
use crate::program::Program;

/// The marks for the stupid player and for compiling. A mark that is worth no points is kept, as
/// feedback, only for a Java homework.
pub fn marks(program: &Program, rubric: &Rubric) -> Vec<Mark> {
    let [_, stupid_player, compiles] = homework_parts(rubric);
    let binding = program.binding();

    let verdict = match binding {
        Some(binding) => binding.stupid_player.in_words(),
        None => "A stupid player is looked for only among the methods of a Java homework.".into(),
    };
    let is_sound = binding.is_some_and(|it| matches!(it.stupid_player, StupidPlayer::Sound(_)));
    let complaint = (!is_sound).then(String::new);
    let mut marks = vec![
        Mark { feedback: verdict, ..Mark::unless(complaint, stupid_player.0, stupid_player.1) },
        Mark::unless(program.compile_errors().map(String::from), compiles.0, compiles.1),
    ];
    marks.retain(|mark| binding.is_some() || mark.is_scored());
    marks
}

/// Gives a homework the points for compiling, which it earns even if no player was found in it.
pub fn credit_compiling(program: &Program, marks: &mut Marks) {
    let compiles = program.is_homework() && program.compile_errors().is_none();
    if compiles && let Some(mark) = marks.parts.iter_mut().find(|mark| mark.name == COMPILES) {
        *mark = Mark::unless(None, COMPILES, mark.out_of);
    }
}

//! What the tests share: a folder to run the binary in, and the players and classes to give it.

mod classes;
mod confinement;
mod folder;
mod formats;
mod players;
mod process;
mod requirements;

pub use classes::{GRADE, NIM_RUBRIC, class_of, download};
pub use confinement::{what_works, with_landlock};
pub use folder::{Folder, source};
pub use formats::{Row, commands_on, number, rows, summary, utf16, winner, winning_side, zip};
pub use players::{FILE, QUICKLY, TAKES_ONE, course_player, python};
pub use process::{Ran, Running, all_at_once, eventually};
pub(crate) use requirements::needs;
pub use requirements::{has, jdks, skip};

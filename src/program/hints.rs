//! The likely causes behind a program's faults.

use std::sync::atomic::Ordering::Relaxed;

use super::discovery::{entries, name_of};
use super::java::Bridge;
use super::{Program, Runtime};
use crate::failure::{Cause, Fault};

const ADAPTER: &str = "an adapter beside it makes any class a player; name its file instead:
  public class SmartComputer {
      public int move(int marbles) {
          return /* the number to take, from your own code */;
      }
  }";

/// Why the program cannot play, if this reply of the Java bridge says so.
pub fn refusal(program: &Program, reply: &str) -> Option<String> {
    let why = reply
        .strip_prefix("cannot-start ")
        .filter(|_| program.bridge.is_some())?
        .replace('\t', "\n");
    // A second line says what to pass.
    let needs_adapter = program.bridge != Some(Bridge::Course) && !why.contains('\n');
    Some(if needs_adapter { format!("{why}\n{ADAPTER}") } else { why })
}

/// Why the program cannot play, if this fault shows that it is a game for people, and no player.
pub fn lack_of_player(program: &Program, fault: &Fault) -> Option<String> {
    let is_doubtful = program.bridge == Some(Bridge::Nim { reads_lines: false })
        && !program.has_moved.load(Relaxed);
    let is_mute = matches!(fault.cause, Cause::UnreadableReply | Cause::Crash | Cause::Timeout);
    (is_doubtful && is_mute && !program.is_class()).then(|| {
        let message = fault.message.lines().next().unwrap_or_default();
        format!("it has no class to play through, and its main does not speak the protocol: it {message}\n{ADAPTER}")
    })
}

/// Names a file that the program failed to open, and that lies beside it.
pub fn missing_file(program: &Program, fault: &Fault) -> Option<String> {
    let said = [&*fault.message, &fault.stderr_tail].concat();
    ["No such file", "NoSuchFile", "FileNotFound", "ENOENT"]
        .iter()
        .find(|sign| said.contains(*sign))?;
    let main_file = std::path::absolute(program.main_file.as_ref()?).ok()?;
    let working = program.launch.as_ref().ok()?.environment.working.clone().unwrap_or_default();
    let is_missed = |name: &String| said.contains(name) && !working.join(name).exists();
    let name = entries(main_file.parent()?)
        .ok()?
        .iter()
        .filter(|file| Runtime::of(file).is_none())
        .map(|file| name_of(file))
        .filter(is_missed)
        .max_by_key(String::len)?;
    Some(format!(
        "{name} lies beside the player, but the player runs from another folder\n\
         run gauntlet from the player's folder, or open the file by the player's own path"
    ))
}

//! Forfeits and withdrawals, in words.

use anyhow::Result;

use super::options::limit_options;
use super::terminal::{self, Screen, own_command};
use crate::Side;
use crate::referee::Forfeit;
use crate::results::caveats;
use crate::results::stats::{Role, Tally};
use crate::strategies::Fault;
use crate::text::group_by;
use crate::text::indented;
use crate::tournament::{MatchupRow, Run, RunOptions};

/// The player or the opponent of one matchup.
#[derive(Clone, Copy)]
struct Seat<'a> {
    row: &'a MatchupRow,
    role: Role,
}

impl<'a> Seat<'a> {
    fn label(self) -> &'a str {
        &self.row.result.players[self.role].label
    }
}

/// Reports each player that forfeited or was withdrawn. A player gets one report for each kind of
/// game, which covers all its matchups in that game.
pub fn report(run: &Run, screen: Screen) -> Result<()> {
    let options = &run.plan.options;
    let seats = run.plan.rows().flat_map(|row| Role::BOTH.map(|role| Seat { row, role }));
    let players = group_by(seats, |seat| (&seat.row.result.setting.game, seat.label()));
    for seats in &players {
        let total: Tally = seats.iter().map(|seat| seat.row.result.tally.seen_by(seat.role)).sum();
        if let Some(text) =
            caveats::of_forfeits(seats[0].label(), total.own_forfeits(), total.games())
        {
            let first = seats.iter().find_map(|&seat| first_forfeit(options, seat));
            screen.say(format_args!("\n{text}{}", first.unwrap_or_default()))?;
        }
        if let Some(text) = seats.iter().find_map(|&seat| hidden_forfeit(options, seat)) {
            screen.warn(&text)?;
        }
    }

    for seats in &players {
        let withdrawal = seats.iter().find_map(|seat| {
            seat.row.incidents.withdrawal.as_ref().filter(|withdrawal| withdrawal.role == seat.role)
        });
        if let Some(withdrawal) = withdrawal {
            terminal::error(&format!(
                "{} was withdrawn: it {}",
                seats[0].label(),
                withdrawal.reason
            ));
        }
    }
    Ok(())
}

/// Describes a fault, indented by two spaces.
pub fn describe(side: Side, position: &str, fault: &Fault) -> String {
    indented(&fault.describe(side, position), "  ")
}

/// Describes the first forfeit in this seat, as a clause that follows the number of forfeits.
fn first_forfeit(options: &RunOptions, Seat { row, role }: Seat) -> Option<String> {
    let forfeit = row.incidents.first_forfeits[role].as_ref()?;
    // The tally includes the forfeits from before a resume, whose details were not saved.
    let has_earlier = row.result.tally.forfeits[role] > row.incidents.forfeits[role];
    Some(format!(
        "; the first{} was game {}:\n{}",
        if has_earlier { " since resuming" } else { "" },
        forfeit.number,
        evidence(options, row, forfeit, row.result.adjudicated)
    ))
}

/// Describes the forfeit that adjudication hides in this seat, if there is one.
fn hidden_forfeit(options: &RunOptions, seat: Seat) -> Option<String> {
    let forfeit = seat.row.incidents.hidden_forfeits[seat.role].as_ref()?;
    Some(format!(
        "{}:\n{}\n  {}",
        caveats::of_hidden_forfeit(seat.label(), forfeit.number),
        evidence(options, seat.row, forfeit, false),
        caveats::PLAY_OUT
    ))
}

/// Describes a forfeit, with the command that replays its game.
fn evidence(options: &RunOptions, row: &MatchupRow, forfeit: &Forfeit, adjudicate: bool) -> String {
    let description = describe(forfeit.side, &forfeit.position, &forfeit.fault);
    // `replay` has no sandbox, so it is not suggested for a student's submission.
    let mut programs = row.players.iter().flat_map(|player| &player.program);
    if programs.any(|program| program.is_submission()) {
        return description;
    }
    format!("{description}\n  see it: {}", replay_command(options, row, forfeit.number, adjudicate))
}

/// The command that shows one game of a row.
pub fn replay_command(
    options: &RunOptions,
    row: &MatchupRow,
    number: u64,
    adjudicate: bool,
) -> String {
    let setting = &row.result.setting;
    let mut words = vec!["replay".into(), setting.game.to_string()];
    // Labels are left out: they do not affect the game, and could be mistaken for options.
    words.extend(row.players.iter().map(|player| player.word.clone()));
    if let Some(path) = &options.deals.starts {
        words.extend(["--starts".into(), path.display().to_string()]);
    }
    words.extend(setting.options());
    if adjudicate {
        words.push("--adjudicate".into());
    }
    words.extend(limit_options(options.limits));
    words.extend(["--number".into(), number.to_string()]);
    own_command(&words)
}

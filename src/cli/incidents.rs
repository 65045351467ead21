//! Forfeits and withdrawals, in words.

use anyhow::Result;

use super::options::typed;
use super::terminal::{self, Screen, own_command};
use crate::Side;
use crate::failure::Fault;
use crate::grouping::group_by;
use crate::program::TimeLimits;
use crate::results::caveats;
use crate::run::{Plan, Run};
use crate::stats::{Role, Tally};
use crate::text::indented;

/// Reports each player that forfeited or was withdrawn, once for each game that it played.
pub fn report(run: &Run, screen: Screen) -> Result<()> {
    let results = &run.plan.results;
    let label = |&(index, role): &(usize, Role)| &results[index].players[role].label;
    let seats = (0..results.len()).flat_map(|index| Role::BOTH.map(|role| (index, role)));
    let players = group_by(seats, |seat| (&results[seat.0].setting.game, label(seat)));
    for seats in &players {
        let total: Tally =
            seats.iter().map(|&(index, role)| results[index].tally.seen_by(role)).sum();
        if let Some(text) =
            caveats::of_forfeits(label(&seats[0]), total.own_forfeits(), total.games())
        {
            let first = seats.iter().find_map(|&(index, role)| first_forfeit(run, index, role));
            screen.say(format_args!("\n{text}{}", first.unwrap_or_default()))?;
        }
    }
    for seats in &players {
        let withdrawal = |&(index, role): &(usize, Role)| {
            run.incidents[index].withdrawal.as_ref().filter(|withdrawal| withdrawal.role == role)
        };
        if let Some(withdrawal) = seats.iter().find_map(withdrawal) {
            terminal::error(&format!(
                "{} was withdrawn: it {}",
                label(&seats[0]),
                withdrawal.reason
            ));
        }
    }
    Ok(())
}

/// What a player did, set in by two spaces.
pub fn describe(side: Side, position: &str, fault: &Fault) -> String {
    indented(&fault.describe(side, position), "  ")
}

fn first_forfeit(run: &Run, index: usize, role: Role) -> Option<String> {
    let incidents = &run.incidents[index];
    let forfeit = incidents.first_forfeits[role].as_ref()?;
    let has_earlier = run.plan.results[index].tally.forfeits[role] > incidents.forfeits[role];
    // `replay` has no sandbox.
    let mut programs = run.plan.players[index].iter().flat_map(|player| &player.program);
    let command = (!programs.any(|program| program.is_submission()))
        .then(|| format!("\n  see it: {}", replay_command(&run.plan, index, forfeit.number)));
    Some(format!(
        "; the first{} was game {}:\n{}{}",
        if has_earlier { " since resuming" } else { "" },
        forfeit.number,
        describe(forfeit.side, &forfeit.position, &forfeit.fault),
        command.unwrap_or_default()
    ))
}

/// The command that shows one game of a matchup.
pub fn replay_command(plan: &Plan, index: usize, number: u64) -> String {
    let (setting, limits) = (&plan.results[index].setting, plan.options.limits);
    let mut words = vec!["replay".into(), setting.game.to_string()];
    // A label plays no part in a game, and could pass for an option.
    words.extend(plan.players[index].iter().map(|player| player.word.clone()));
    if let Some(path) = &plan.options.deals.starts {
        words.extend(["--starts".into(), path.display().to_string()]);
    }
    words.extend(setting.options());
    words.extend(plan.options.adjudicates().then(|| "--adjudicate".into()));
    for (option, time, default) in [
        ("--move-time", limits.per_move, TimeLimits::DEFAULT.per_move),
        ("--start-time", limits.to_start, TimeLimits::DEFAULT.to_start),
    ] {
        words.extend((time != default).then(|| [option.into(), typed(time)]).into_iter().flatten());
    }
    words.extend(["--number".into(), number.to_string()]);
    own_command(&words)
}

//! Forfeits and withdrawals, in words.

use anyhow::Result;

use super::plan::Planned;
use super::terminal::{self, Screen, own_command};
use crate::Side;
use crate::failure::Fault;
use crate::referee::Score;
use crate::report::group_by;
use crate::stats::Role;
use crate::text::{counted, grouped, indented, inert};

/// Reports each player that forfeited or was withdrawn, once for each game that it played.
pub fn report(plan: &[Planned], scores: &[Score], screen: Screen) -> Result<()> {
    let both = |(planned, score)| Role::BOTH.map(|role| Seated { planned, score, role });
    let seats = plan.iter().zip(scores).flat_map(both);
    let players = group_by(seats, |seat| (&seat.planned.row.setting.game, seat.label()));
    for seats in &players {
        if let Some(text) = forfeits(seats) {
            screen.say(format_args!("\n{text}"))?;
        }
    }
    for seats in &players {
        if let Some(reason) = seats.iter().find_map(Seated::withdrawal) {
            terminal::error(&format!("{} was withdrawn: it {reason}", seats[0].label()));
        }
    }
    Ok(())
}

/// What a player did, set in by two spaces.
pub fn describe(side: Side, position: &str, fault: &Fault) -> String {
    indented(&fault.describe(side, position), "  ")
}

/// One player in one matchup.
struct Seated<'a> {
    planned: &'a Planned,
    score: &'a Score,
    role: Role,
}

impl<'a> Seated<'a> {
    fn label(&self) -> &'a str {
        &self.planned.row.names[self.role].label
    }

    fn withdrawal(&self) -> Option<&str> {
        self.score.withdrawal.as_ref().filter(|w| w.role == self.role).map(|w| &*w.reason)
    }
}

fn forfeits(seats: &[Seated]) -> Option<String> {
    let count: u64 = seats.iter().map(|seat| seat.score.tally.forfeits[seat.role]).sum();
    let games = counted(seats.iter().map(|seat| seat.score.tally.games()).sum(), "game");
    let mut text = format!("{} forfeited {} of {games}", inert(seats[0].label()), grouped(count));
    let first =
        seats.iter().find_map(|seat| Some((seat, seat.score.first_forfeits[seat.role].as_ref()?)));
    if let Some((Seated { planned, role, .. }, forfeit)) = first {
        let resumed = if planned.row.tally.forfeits[*role] > 0 { " since resuming" } else { "" };
        text += &format!("; the first{resumed} was game {}:\n", forfeit.number);
        let number = ["--number".into(), forfeit.number.to_string()];
        let command = own_command(&[&planned.replay[..], &number].concat());
        let deed = describe(forfeit.side, &forfeit.position, &forfeit.fault);
        text += &format!("{deed}\n  see it: {command}");
    }
    (count > 0).then_some(text)
}

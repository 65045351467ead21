//! Writes a player with values for its parameters.

use anyhow::Result;

use super::Parameter;
use crate::error::refuse;
use crate::platform::shell;
use crate::program::without_arguments;

/// A player as it was typed, and the parameters that it is to get.
pub struct Template {
    player: String,
    pub parameters: Vec<Parameter>,
    is_command: bool,
}

impl Template {
    /// Fails if the player has a placeholder, such as `{depth}`, that names no parameter.
    pub fn new(player: &str, parameters: &[Parameter]) -> Result<Self> {
        let is_name = |text: &&str| {
            !text.is_empty() && text.chars().all(|c| c.is_alphanumeric() || "_-".contains(c))
        };
        // A command has braces of its own, as in `${HOME}`.
        let is_command = player.starts_with("cmd:") || player.contains("=cmd:");
        let names = player.split('{').skip(1).filter_map(|rest| Some(rest.split_once('}')?.0));
        for name in names.filter(is_name) {
            if !is_command && !parameters.iter().any(|parameter| parameter.name == name) {
                refuse!(
                    "the player has the placeholder {{{name}}}, but no parameter has that name"
                );
            }
        }
        Ok(Self { player: player.into(), parameters: parameters.into(), is_command })
    }

    /// The parameters' values at a point of the unit cube.
    pub fn values_at(&self, point: &[f64]) -> Vec<f64> {
        self.parameters.iter().zip(point).map(|(parameter, &share)| parameter.at(share)).collect()
    }

    /// The point of the unit cube at which the parameters have these values.
    pub fn point_of(&self, values: &[f64]) -> Vec<f64> {
        let shares = self.parameters.iter().zip(values);
        shares.map(|(parameter, &value)| parameter.share_of(value)).collect()
    }

    /// These values as the player gets them.
    pub fn arguments(&self, values: &[f64]) -> Vec<String> {
        let arguments = self.parameters.iter().zip(values);
        arguments.map(|(parameter, &value)| parameter.argument(value)).collect()
    }

    /// The player with every argument at the fraction `share` of the way through its range.
    pub fn player_at_share(&self, share: f64) -> String {
        self.player_with(&self.values_at(&vec![share; self.parameters.len()]))
    }

    /// The player as it would be typed. A value goes in place of its placeholder, or else after the
    /// arguments that the player has already.
    pub fn player_with(&self, values: &[f64]) -> String {
        let mut player = self.player.clone();
        let mut appended = Vec::new();
        for (parameter, argument) in self.parameters.iter().zip(self.arguments(values)) {
            let placeholder = format!("{{{}}}", parameter.name);
            if self.player.contains(&placeholder) {
                player = player.replace(&placeholder, &argument);
            } else {
                appended.push(argument);
            }
        }

        if appended.is_empty() {
            return player;
        } else if self.is_command {
            return format!("{player} {}", shell::join(&appended));
        }
        let has_arguments = without_arguments(&player) != player;
        format!("{player}{}{}", if has_arguments { ',' } else { ':' }, appended.join(","))
    }
}

#[test]
fn a_value_takes_the_place_of_its_placeholder_or_is_appended() {
    let parameters = [Parameter::real("care", 0.0..=1.0), Parameter::choice("mode", ["a", "b"])];
    for (player, expected) in [
        ("bot.py", "bot.py:0.5,b"),
        ("bot.py:data/x", "bot.py:data/x,0.5,b"),
        ("bot.py:/data/x", "bot.py:/data/x,0.5,b"),
        ("me=C:/bot.py", "me=C:/bot.py:0.5,b"),
        ("C:\\bot.py", "C:\\bot.py:0.5,b"),
        ("bot.py:--mode={mode},--care={care}", "bot.py:--mode=b,--care=0.5"),
        ("bot.py:{mode},{mode}", "bot.py:b,b,0.5"),
        ("cmd:${HOME}/bot", "cmd:${HOME}/bot 0.5 b"),
        ("cmd:bot --mode {mode}", "cmd:bot --mode b 0.5"),
    ] {
        assert_eq!(Template::new(player, &parameters).unwrap().player_with(&[0.5, 1.0]), expected);
    }
    assert!(Template::new("bot.py:{depth}", &parameters).is_err());
}

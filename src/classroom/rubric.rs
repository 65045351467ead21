//! The rubric: which parts of a submission earn points, and how many.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use serde::de::Error;
use serde::{Deserialize, Deserializer};

use crate::files::read_text;
use crate::program::discovery::PlayerSearch;
use crate::referee::DealFilter;
use crate::results::stats::Interval;
use crate::text::numbers::{self, Sizes};
use crate::tournament::read_density;
use crate::{Density, Elephants, Game, Nim};

/// A rubric, as read from TOML. The built-in `rubric.toml` explains the keys.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rubric {
    pub game: String,
    player: Option<String>,
    out_of: Option<Points>,
    pub opponent: Option<String>,
    #[serde(default, deserialize_with = "games")]
    pub games: Option<u64>,
    #[serde(default, deserialize_with = "seed")]
    pub seed: Option<u64>,
    pub deal: Option<DealFilter>,
    #[serde(default, deserialize_with = "size")]
    pub size: Option<Sizes>,
    #[serde(default, deserialize_with = "density")]
    pub density: Option<Density>,
    #[serde(default)]
    pub adjudicate: bool,
    /// Whether the feedback names the commonest kind of blunder. By default it does.
    pub name_blunders: Option<bool>,
    /// Sorted by win rate, the lowest first.
    pub tiers: Vec<Tier>,
    #[serde(default)]
    pub legal_play: LegalPlay,
    #[serde(default)]
    pub helpers: BTreeMap<Helper, Points>,
    /// The points for a Nim player that takes the winning move on every pile that has one.
    #[serde(default)]
    pub smart_player: Part,
    /// The points for a Nim homework's stupid player, if its moves are random and always legal.
    #[serde(default)]
    pub stupid_player: Part,
    /// The points for a Nim homework in which every source file compiles.
    #[serde(default)]
    pub compiles: Part,
}

/// A part of the rubric that has nothing to set but its points.
#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Part {
    pub points: Points,
}

/// The points for reaching a win rate.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tier {
    /// In percent.
    #[serde(deserialize_with = "percentage")]
    pub win_rate: f64,
    pub points: Points,
}

/// The points for always moving legally, and what a player may use without losing them.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LegalPlay {
    pub points: Points,
    pub allow_randomness: bool,
    pub allow_get_options: bool,
}

/// A static method that the course asks for, by its name in Java.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(rename_all = "camelCase")]
pub enum Helper {
    HasElephantAt,
    HasRhinoAt,
    HasPachydermAt,
    PachydermCanMove,
    MoveableElephants,
    MoveableRhinos,
}

impl Helper {
    /// Its name in Java and in the gradebook.
    pub fn name(self) -> &'static str {
        match self {
            Self::HasElephantAt => "hasElephantAt",
            Self::HasRhinoAt => "hasRhinoAt",
            Self::HasPachydermAt => "hasPachydermAt",
            Self::PachydermCanMove => "pachydermCanMove",
            Self::MoveableElephants => "moveableElephants",
            Self::MoveableRhinos => "moveableRhinos",
        }
    }
}

/// A number of points, from 0 to a million.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(try_from = "f64")]
pub struct Points(pub f64);

impl TryFrom<f64> for Points {
    type Error = &'static str;

    fn try_from(points: f64) -> Result<Self, Self::Error> {
        (0.0..=1e6)
            .contains(&points)
            .then_some(Self(points))
            .ok_or("points are from 0 to a million")
    }
}

impl Rubric {
    /// The course's rubric, with its keys explained.
    pub const BUILT_IN: &str = include_str!("rubric.toml");

    /// The built-in rubric for Nim, the marble game.
    pub const NIM: &str = include_str!("nim-rubric.toml");

    /// Reads a rubric, or without a path gives the built-in one.
    pub fn read(path: Option<&Path>) -> Result<Self> {
        let Some(path) = path else { return Self::parse(Self::BUILT_IN) };
        Self::parse(&read_text(path)?).with_context(|| path.display().to_string())
    }

    /// Returns the rubric's text with a seed that cannot be guessed. A seed of ten digits or more
    /// is kept. Otherwise the seed becomes `fresh`.
    pub fn with_secret_seed(text: &str, fresh: u64) -> Result<String> {
        const LEAST_SECRET_SEED: u64 = 1_000_000_000;
        if Self::parse(text)?.seed.is_some_and(|seed| seed >= LEAST_SECRET_SEED) {
            return Ok(text.into());
        }
        let mut secret = text.to_owned();
        match toml::de::DeTable::parse(text)?.get_ref().get("seed") {
            Some(seed) => secret.replace_range(seed.span(), &fresh.to_string()),
            None => secret.insert_str(0, &format!("seed = {fresh}\n")),
        }
        Ok(secret)
    }

    fn parse(text: &str) -> Result<Self> {
        let mut rubric: Self = toml::from_str(text)?;
        // `4.000` may mean 4,000, but TOML reads it as 4. So check how each number was written.
        for (key, value) in toml::de::DeTable::parse(text)?.get_ref() {
            if ["games", "seed", "size"].contains(&&**key.get_ref()) {
                numbers::unambiguous(&text[value.span()])
                    .map_err(|why| anyhow!("`{key}`: {why}"))?;
            }
        }
        rubric.tiers.sort_by(|a, b| a.win_rate.total_cmp(&b.win_rate));
        let rises = |pair: &[Tier]| {
            pair[0].win_rate < pair[1].win_rate && pair[0].points.0 <= pair[1].points.0
        };
        ensure!(
            rubric.tiers.windows(2).all(rises),
            "each tier needs a win rate of its own, and no fewer points than a lower one"
        );
        ensure!(
            rubric.tiers.last().is_none_or(|top| top.win_rate > 1.0),
            "the tiers' win rates are in percent: write 59, not 0.59"
        );
        ensure!(
            rubric.helpers.is_empty() || rubric.game.eq_ignore_ascii_case(Elephants::NAME),
            "[helpers] is for elephants alone\ndelete that table to grade {}",
            rubric.game
        );
        ensure!(
            rubric.nim_points() == 0.0 || rubric.game.eq_ignore_ascii_case(Nim::NAME),
            "[smart_player], [stupid_player] and [compiles] are for nim alone\ndelete those tables to grade {}",
            rubric.game
        );
        Ok(rubric)
    }

    /// The search for the player, which looks for the rubric's file name if it gives one.
    pub fn search(&self) -> PlayerSearch<'_> {
        let file = self.player.as_ref().and_then(|player| player.split(':').next());
        PlayerSearch { wanted: file.filter(|file| !file.is_empty()) }
    }

    /// Whether the rubric names the player's file or its arguments.
    pub fn names_player(&self) -> bool {
        self.player.is_some()
    }

    /// The arguments in the rubric's `player`, such as the `2` of `Computer.java:2`.
    pub fn player_arguments(&self) -> Vec<&str> {
        let arguments = self.player.as_ref().and_then(|player| player.split_once(':'));
        arguments.into_iter().flat_map(|(_, arguments)| arguments.split_terminator(',')).collect()
    }

    /// The highest tier that this win rate reaches, and the one above it.
    pub fn tiers_around(&self, win_rate: Option<f64>) -> [Option<&Tier>; 2] {
        // The margin keeps a rate of exactly 57.1% from missing a tier of 57.1.
        let percent = win_rate.map_or(-1.0, |rate| 100.0 * rate + 1e-11);
        let (reached, above) =
            self.tiers.split_at(self.tiers.partition_point(|tier| tier.win_rate <= percent));
        [reached.last(), above.first()]
    }

    /// Names the tiers that lie within a win rate's interval, if any do.
    pub fn straddle_note(&self, interval: &Interval) -> Option<String> {
        let within = self.tiers.iter().filter(|tier| interval.contains(&(tier.win_rate / 100.0)));
        let tiers: Vec<String> = within.map(|tier| format!("{}%", tier.win_rate)).collect();
        (!tiers.is_empty())
            .then(|| format!("the interval straddles the tier at {}", tiers.join(", ")))
    }

    /// Full marks, without extra credit.
    pub fn out_of(&self) -> f64 {
        let top_tier = self.tiers.last().map_or(0.0, |tier| tier.points.0);
        self.out_of.map_or(self.points_before_tiers() + top_tier, |points| points.0)
    }

    /// Full marks for the win rate, without extra credit.
    pub fn out_of_for_tiers(&self) -> f64 {
        (self.out_of() - self.points_before_tiers()).max(0.0)
    }

    /// A text of every setting that affects the points. It goes into the gradebook's digest.
    pub fn scoring(&self) -> String {
        let tiers = self.tiers.iter().map(|tier| format!("{}:{}", tier.win_rate, tier.points.0));
        let helpers =
            self.helpers.iter().map(|(helper, points)| format!("{}:{}", helper.name(), points.0));
        let LegalPlay { points, allow_randomness, allow_get_options } = self.legal_play;
        let legal_play = format!("{}:{allow_randomness}:{allow_get_options}", points.0);
        let homework = format!("{}:{}", self.stupid_player.points.0, self.compiles.points.0);
        let smart = self.smart_player.points.0;
        tiers
            .chain(helpers)
            .chain([legal_play])
            .chain(self.player_arguments().into_iter().map(String::from))
            .chain(self.adjudicate.then(|| "adjudicated".into()))
            .chain((self.homework_points() > 0.0).then_some(homework))
            .chain((smart > 0.0).then(|| format!("smart:{smart}")))
            .collect::<Vec<_>>()
            .join(" ")
    }

    fn homework_points(&self) -> f64 {
        self.stupid_player.points.0 + self.compiles.points.0
    }

    fn nim_points(&self) -> f64 {
        self.smart_player.points.0 + self.homework_points()
    }

    fn points_before_tiers(&self) -> f64 {
        let helpers: f64 = self.helpers.values().map(|points| points.0).sum();
        helpers + self.legal_play.points.0 + self.nim_points()
    }
}

/// Parses a TOML number or string with `read`, the parser of the matching command-line option.
fn as_option<'de, D: Deserializer<'de>, T>(
    from: D,
    read: fn(&str) -> Result<T, String>,
) -> Result<Option<T>, D::Error> {
    let text = match toml::Value::deserialize(from)? {
        toml::Value::String(text) => text,
        toml::Value::Integer(number) => number.to_string(),
        toml::Value::Float(number) => number.to_string(),
        other => other.type_str().into(),
    };
    read(&text).map(Some).map_err(Error::custom)
}

fn games<'de, D: Deserializer<'de>>(from: D) -> Result<Option<u64>, D::Error> {
    as_option(from, numbers::games)
}

fn seed<'de, D: Deserializer<'de>>(from: D) -> Result<Option<u64>, D::Error> {
    as_option(from, numbers::whole_number)
}

fn size<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Sizes>, D::Error> {
    as_option(from, numbers::sizes)
}

fn density<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Density>, D::Error> {
    as_option(from, read_density)
}

fn percentage<'de, D: Deserializer<'de>>(from: D) -> Result<f64, D::Error> {
    let percent = Some(f64::deserialize(from)?).filter(|percent| (0.0..=100.0).contains(percent));
    percent.ok_or(Error::custom("a win rate is from 0 to 100"))
}

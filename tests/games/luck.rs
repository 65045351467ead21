//! Comparisons that are corrected for luck, in seeded simulations.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use gauntlet::strategies::{First, Perfect};
use gauntlet::{
    Choice, Dealing, Density, Dice, Elephants, Game, IllegalMove, Luck, MatchupResult, Nim, NoMove,
    Registry, Side, Strategy, Tournament,
};

use crate::plain::{after, position};

/// Plays as `perfect`, but forfeits on one move in a hundred.
struct Flaky;

impl Strategy<Elephants> for Flaky {
    fn choose(&mut self, board: &Elephants, side: Side, dice: &mut Dice) -> Choice<usize> {
        if dice.chance(0.01) {
            Err(NoMove::forfeit("flaky"))
        } else {
            Perfect.choose(board, side, dice)
        }
    }
}

fn comparison<'a>(registry: &'a Registry, game: &str, [new, old]: [&str; 2]) -> Tournament<'a> {
    Tournament::comparison(registry, game, new, old).unwrap().correct_luck(true).jobs(1)
}

fn new_row(comparison: Tournament) -> MatchupResult {
    comparison.run().unwrap()[0].clone()
}

fn width(interval: Option<RangeInclusive<f64>>) -> f64 {
    interval.map(|interval| interval.end() - interval.start()).unwrap()
}

/// The exact chance that `player`, playing `side`, beats `random` when `mover` is to move.
fn win_chance(
    player: &mut impl Strategy<Elephants>,
    board: &Elephants,
    [side, mover]: [Side; 2],
    known: &mut HashMap<(String, Side, Side), f64>,
) -> f64 {
    let key = (board.to_string(), side, mover);
    if !board.has_move(mover) {
        return f64::from(mover != side);
    } else if let Some(&chance) = known.get(&key) {
        return chance;
    }
    let moves: Vec<usize> = if mover == side {
        vec![player.choose(board, side, &mut Dice::new(0)).unwrap()]
    } else {
        board.moves(mover).collect()
    };
    let chances = moves
        .iter()
        .map(|&cell| win_chance(player, &after(board, mover, cell), [side, !mover], known));
    let chance = chances.sum::<f64>() / moves.len() as f64;
    *known.entry(key).or_insert(chance)
}

fn exact_rate(mut player: impl Strategy<Elephants>, board: &str) -> f64 {
    let seatings = Side::BOTH.into_iter().flat_map(|side| Side::BOTH.map(|mover| [side, mover]));
    let known = &mut HashMap::new();
    seatings.map(|sides| win_chance(&mut player, &position(board), sides, known)).sum::<f64>() / 4.0
}

#[test]
fn the_corrected_difference_is_the_exact_one_on_small_boards() {
    let (registry, folder) = (Registry::new(), tempfile::tempdir().unwrap());
    let starts = folder.path().join("starts.txt");
    for board in ["EE...RR.E..R.E.", ".REE..RE...RRE.R", "E.E...R.RE..R"] {
        std::fs::write(&starts, board).unwrap();
        let exact = exact_rate(Perfect, board) - exact_rate(First, board);
        let compare = comparison(&registry, "elephants", ["perfect", "first"]);
        let row = new_row(compare.starts(&starts).games(200_000));
        assert_ne!(row.corrected_difference(), row.difference(), "{board} has no luck");
        let error = row.corrected_difference().unwrap() - exact;
        // That is three standard errors.
        assert!(error.abs() < 0.75 * width(row.corrected_interval()), "{board}: off by {error}");
    }
}

#[test]
fn the_corrected_interval_covers_the_truth_and_is_never_wider() {
    let registry = Registry::new().strategy("flaky", "", || Flaky);
    for (players, games, runs) in [
        (["sloppy:0.2", "perfect"], 100, 400),
        (["sloppy:0.6", "perfect"], 2_000, 200),
        (["sloppy:0.002", "perfect"], 400, 100),
        (["flaky", "perfect"], 400, 100),
        (["first", "last"], 400, 100),
    ] {
        let compare = || comparison(&registry, "elephants", players).size(40..=60);
        let truth = new_row(compare().correct_luck(false).games(100_000)).difference().unwrap();
        let mut covered = 0;
        for seed in 0..runs {
            let row = new_row(compare().seed(100 + seed).games(games));
            covered += u64::from(row.corrected_interval().unwrap().contains(&truth));
            assert!(width(row.corrected_interval()) <= width(row.difference_interval()) + 1e-12);
        }
        println!("{players:?} in {games} games: {covered} of {runs} intervals cover {truth:.4}");
        // This allows for two standard errors of the simulation itself.
        let least = 0.95 * runs as f64 - 2.0 * (0.95 * 0.05 * runs as f64).sqrt();
        assert!(covered as f64 >= least, "{players:?} in {games} games: {covered} of {runs}");
    }
}

#[test]
fn close_versions_need_a_fifth_of_the_games() {
    let registry = Registry::new();
    // The interval's four added deals count for more in a short run, and where few deals differ.
    for (new, games) in [("hunter", 10_000), ("sloppy:0.05", 60_000)] {
        let compare = comparison(&registry, "elephants", [new, "perfect"]);
        let row = new_row(compare.adjudicate(true).games(games));
        let saving = (width(row.difference_interval()) / width(row.corrected_interval())).powi(2);
        assert!(saving >= 5.0, "{new} needs {saving} times fewer games");
    }
}

/// Nim with a measure of luck, which knows only who wins with perfect play.
#[derive(Clone, PartialEq, Eq)]
struct Marbles(Nim);

impl Game for Marbles {
    type Move = usize;

    const NAME: &'static str = "marbles";
    const SUMMARY: &'static str = "";
    const DEALING: Dealing = Dealing::new(4..=9, 1..=100, "marbles");
    const SOLVER: Option<gauntlet::Solver<Self>> = Some(gauntlet::Solver::exhaustive());
    const LUCK: Option<Luck<Self>> =
        Some(Luck::new(|pile, _| f64::from(!(pile.0.marbles() + 1).is_power_of_two())));

    fn deal(size: usize, density: Density, dice: &mut Dice) -> Self {
        Self(Nim::deal(size, density, dice))
    }

    fn moves(&self, side: Side) -> impl Iterator<Item = usize> {
        self.0.moves(side)
    }

    fn play(&mut self, side: Side, take: usize) -> Result<(), IllegalMove> {
        self.0.play(side, take)
    }
}

impl std::fmt::Display for Marbles {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

impl std::str::FromStr for Marbles {
    type Err = <Nim as std::str::FromStr>::Err;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().map(Self)
    }
}

#[test]
fn a_plugins_game_can_measure_luck_and_a_game_without_it_stays_plain() {
    let registry = Registry::new().game::<Marbles>();
    let row = new_row(comparison(&registry, "marbles", ["perfect", "first"]).games(20_000));
    assert!(width(row.corrected_interval()) < 0.95 * width(row.difference_interval()));
    assert!(row.difference_interval().unwrap().contains(&row.corrected_difference().unwrap()));

    let row = new_row(comparison(&registry, "nim", ["perfect", "first"]).games(100));
    assert_eq!(row.corrected_difference(), None);
}

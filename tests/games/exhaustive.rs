//! The solver that any game can have, held against the two that are worked out.

use gauntlet::{
    Dealing, Density, Dice, Elephants, ErrorKind, Game, IllegalMove, Nim, Registry, Side, Solver,
    Tournament,
};

fn agrees_with_the_games_own_solver<G: Game>(positions: impl Iterator<Item = G>) {
    let (own, exhaustive) = (G::SOLVER.unwrap(), Solver::<G>::exhaustive());
    for position in positions {
        for side in Side::BOTH {
            assert_eq!(exhaustive.wins(&position, side), own.wins(&position, side), "{position}");
            let winning = own.winning_moves(&position, side);
            match exhaustive.best_move(&position, side) {
                Some(best) => assert!(winning.is_empty() || winning.contains(&best), "{position}"),
                None => assert!(!position.has_move(side), "{position}"),
            }
        }
    }
}

#[test]
fn it_agrees_with_the_solvers_of_the_built_in_games() {
    agrees_with_the_games_own_solver((1..300).map(|marbles| Nim::new(marbles).unwrap()));
    agrees_with_the_games_own_solver(Elephants::small_positions());
}

/// A pile from which each move takes one marble, so that a game is as long as its pile.
#[derive(Clone, PartialEq, Eq)]
struct Countdown(usize);

impl Game for Countdown {
    type Move = usize;

    const NAME: &'static str = "countdown";
    const SUMMARY: &'static str = "take one marble";
    const DEALING: Dealing = Dealing::new(1..=9, 0..=100_000_000, "marbles");
    const SOLVER: Option<Solver<Self>> = Some(Solver::exhaustive());

    fn deal(size: usize, _: Density, _: &mut Dice) -> Self {
        Self(size)
    }

    fn moves(&self, _: Side) -> impl Iterator<Item = usize> {
        1..=self.0.min(1)
    }

    fn play(&mut self, _: Side, take: usize) -> Result<(), IllegalMove> {
        if take != 1 || self.0 == 0 {
            return Err(IllegalMove::new("a move takes one marble"));
        }
        self.0 -= 1;
        Ok(())
    }
}

impl std::fmt::Display for Countdown {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

impl std::str::FromStr for Countdown {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().map(Self)
    }
}

#[test]
fn a_game_may_be_longer_than_a_stack_is_deep() {
    assert!(Solver::exhaustive().wins(&Countdown(200_001), Side::Left));
}

#[test]
fn a_position_that_is_too_large_stops_the_run_and_blames_no_player() {
    let registry = Registry::new().game::<Countdown>();
    let tournament = Tournament::new(&registry, "countdown").unwrap().players(["perfect", "first"]);
    let error = tournament.size(50_000_000..=50_000_000).jobs(1).run().unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Stopped);
    assert!(error.to_string().contains("too large for the exhaustive solver"), "{error}");
}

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

/// A countdown with a pass. If the pass `IS_SPENT` by its use, the text forgets that; and if it is
/// not, the game need never end.
#[derive(Clone, PartialEq, Eq)]
struct WithPass<const IS_SPENT: bool> {
    pile: Countdown,
    can_pass: bool,
}

impl<const IS_SPENT: bool> Game for WithPass<IS_SPENT> {
    type Move = usize;

    const NAME: &'static str = "pass";
    const SUMMARY: &'static str = "take one marble, or pass";
    const DEALING: Dealing = Countdown::DEALING;
    const SOLVER: Option<Solver<Self>> = Some(Solver::exhaustive());

    fn deal(size: usize, _: Density, _: &mut Dice) -> Self {
        Self { pile: Countdown(size), can_pass: true }
    }

    fn moves(&self, side: Side) -> impl Iterator<Item = usize> {
        self.can_pass.then_some(0).into_iter().chain(self.pile.moves(side))
    }

    fn play(&mut self, side: Side, take: usize) -> Result<(), IllegalMove> {
        if take == 0 && self.can_pass {
            self.can_pass = !IS_SPENT;
            return Ok(());
        }
        self.pile.play(side, take)
    }
}

impl<const IS_SPENT: bool> std::fmt::Display for WithPass<IS_SPENT> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.pile.fmt(f)
    }
}

impl<const IS_SPENT: bool> std::str::FromStr for WithPass<IS_SPENT> {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Ok(Self { pile: text.parse()?, can_pass: true })
    }
}

#[test]
fn a_game_that_breaks_a_rule_is_told_which() {
    for (registry, rule) in [
        (Registry::new().game::<WithPass<true>>(), "positions must read back as written"),
        (Registry::new().game::<WithPass<false>>(), "every game must end: forbid"),
    ] {
        let tournament = Tournament::new(&registry, "pass").unwrap().players(["perfect", "last"]);
        let error = tournament.run().unwrap_err();
        assert!(error.to_string().contains(rule), "{error}");
    }
}

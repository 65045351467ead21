//! What a search refuses, and what it asks of its candidates.

use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use super::{Parameter, Tuned};
use crate::strategies::Sloppy;
use crate::{Error, ErrorKind, Nim, Registry, Tournament};

fn nim<'a>(registry: &'a Registry, player: &str) -> Tournament<'a> {
    Tournament::new(registry, "nim").unwrap().players([player])
}

fn tune(tournament: &Tournament, parameters: &[Parameter]) -> Result<Tuned, Error> {
    tournament.tune(parameters, |_| ControlFlow::Continue(()))
}

fn chance() -> Parameter {
    Parameter::real("P", 0.0..=1.0)
}

#[test]
fn a_bad_search_is_refused() {
    let registry = Registry::new();
    let sloppy = || nim(&registry, "sloppy");
    let between = |low, high| vec![Parameter::real("P", low..=high)];
    for (tournament, parameters, words) in [
        (sloppy(), between(1.0, 0.0), "did you mean 0..1?"),
        (sloppy(), between(1.0, 1.0), "nothing to search"),
        (sloppy(), between(0.0, f64::INFINITY), "within ±10^12"),
        (sloppy(), between(f64::NAN, 1.0), "within ±10^12"),
        (sloppy(), Vec::new(), "1 to 10 parameters"),
        (sloppy(), vec![chance(); 11], "1 to 10 parameters"),
        (sloppy().games(50), vec![chance()], "at least 1,000"),
        (sloppy().size(9..=9).size(10..=10), vec![chance()], "one `size`"),
        (sloppy().players(["first", "first"]), vec![chance()], "an opponent twice"),
        (nim(&registry, "first"), vec![chance()], "takes no parameter"),
    ] {
        let error = tune(&tournament, &parameters).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidOption);
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[test]
fn candidates_keep_their_fixed_arguments_and_stay_whole_and_in_range() {
    let tried = Arc::new(Mutex::new(Vec::new()));
    let noted = Arc::clone(&tried);
    let registry = Registry::new().strategy_with_arguments::<Nim, _>("spy", "", move |arguments| {
        let arguments = <[f64; 3]>::try_from(arguments).map_err(|_| "it takes three numbers")?;
        noted.lock().unwrap().push(arguments);
        Ok(Sloppy::new(0.5).unwrap())
    });
    let parameters = [Parameter::real("x", -0.25..=0.5), Parameter::whole("n", 1..=9)];
    tune(&nim(&registry, "spy:42").games(2_000), &parameters).unwrap();
    let tried = tried.lock().unwrap();
    assert!(tried.len() > 20);
    for &[fixed, x, n] in tried.iter() {
        assert!(fixed == 42.0 && (-0.25..=0.5).contains(&x), "{fixed}, {x}");
        assert!((1.0..=9.0).contains(&n) && n.fract() == 0.0, "{n}");
    }
}

#[test]
fn a_search_spends_its_budget_and_no_more() {
    let registry = Registry::new();
    for budget in [1_000, 1_003, 20_000] {
        let mut played = 0;
        let tuned = nim(&registry, "sloppy").games(budget).tune(&[chance()], |progress| {
            assert!(progress.games_played() >= played && progress.games_planned() == budget);
            played = progress.games_played();
            ControlFlow::Continue(())
        });
        assert!(tuned.unwrap().comparison.is_some());
        // The confirmation plays four games on each deal, so up to three are left over.
        assert!((budget - 3..=budget).contains(&played), "{played} of {budget}");
    }
}

#[test]
fn a_search_that_is_cancelled_at_once_gives_the_middle_unconfirmed() {
    let registry = Registry::new();
    let tuned = nim(&registry, "sloppy").tune(&[chance()], |_| ControlFlow::Break(())).unwrap();
    assert_eq!((tuned.values, &*tuned.player, tuned.comparison), (vec![0.5], "sloppy:0.5", None));
}

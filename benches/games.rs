//! Move generation, perft, playouts and the solver, each beside the plain way to do it, and each
//! built-in strategy's choice. `gauntlet bench` times the same workloads.

#[path = "../tests/games/plain.rs"]
mod plain;

use std::collections::HashMap;
use std::time::Duration;

use criterion::{BatchSize, Criterion, Throughput};
use gauntlet::strategies::{First, Greedy, Hunter, Last, Mcts, Perfect, Random, Sloppy, Smart};
use gauntlet::{Density, Dice, Elephants, Game, Nim, Side, Strategy, workloads};
use plain::{PlainBoard, PlainPile, position, search};

/// How many positions a quick workload gets.
const STARTS: usize = 64;

type Turns<G> = Vec<(G, Side)>;
type Named<G> = (&'static str, Box<dyn Strategy<G>>);

/// Deals in which the side to move has a move.
fn starts<G: Game>(size: usize, count: usize) -> Turns<G> {
    let mut dice = Dice::new(1);
    let deal = |&side| (G::deal(size, Density::new(0.5).unwrap(), &mut dice), side);
    let deals = Side::BOTH.iter().cycle().map(deal);
    deals.filter(|(start, side)| start.has_move(*side)).take(count).collect()
}

/// Times two ways to get the same answer, which is also the number of items.
fn race(
    criterion: &mut Criterion,
    name: &str,
    mut fast: impl FnMut() -> u64,
    mut plain: impl FnMut() -> u64,
) {
    let answer = plain();
    let mut group = criterion.benchmark_group(name);
    group.throughput(Throughput::Elements(answer));
    group.bench_function("fast", |bencher| bencher.iter(|| assert_eq!(fast(), answer)));
    group.bench_function("plain", |bencher| bencher.iter(|| assert_eq!(plain(), answer)));
}

/// The slower workloads use only the first `few` starts.
fn game<Fast: Game, Plain: Game>(criterion: &mut Criterion, size: usize, depth: u32, few: usize) {
    let mut fast: Turns<Fast> = starts(size, STARTS);
    let mut plain: Turns<Plain> =
        fast.iter().map(|(start, side)| (position(start), *side)).collect();
    let name = |workload: &str| format!("{workload}/{}/{size}", Fast::NAME);
    race(criterion, &name("moves"), || workloads::moves(&fast), || workloads::moves(&plain));

    let (fast, plain) = (&mut fast[..few], &mut plain[..few]);
    for (workload, depth, in_bulk) in [("perft", depth, false), ("bulk perft", depth + 1, true)] {
        race(
            criterion,
            &name(workload),
            || workloads::perft(fast, depth, in_bulk),
            || workloads::perft(plain, depth, in_bulk),
        );
    }
    race(
        criterion,
        &name("playouts"),
        || workloads::playouts(fast, 2),
        || workloads::playouts(plain, 2),
    );
}

/// Times a workload on fresh copies of the turns, since a board remembers its gaps.
fn on_copies<G: Game>(
    criterion: &mut Criterion,
    [group, name]: [&str; 2],
    turns: &Turns<G>,
    mut work: impl FnMut(&Turns<G>) -> u64,
) {
    let mut group = criterion.benchmark_group(group);
    group.throughput(Throughput::Elements(turns.len() as u64));
    group.bench_function(name, |bencher| {
        let checked = |copy: &mut Turns<G>| assert_eq!(work(copy), turns.len() as u64);
        bencher.iter_batched_ref(|| turns.clone(), checked, BatchSize::NumIterations(4));
    });
}

fn solver(criterion: &mut Criterion) {
    let solver = Elephants::SOLVER.unwrap();
    for size in [10, 64, 500, 5_000] {
        let (group, turns) = (format!("solver/elephants/{size}"), starts(size, STARTS));
        on_copies::<Elephants>(criterion, [&group, "fast"], &turns, |turns| {
            workloads::solver(turns)
        });
        if size <= 10 {
            let agrees = |(board, side): &&(Elephants, Side)| {
                search(board, *side, &mut HashMap::new()) == solver.wins(board, *side)
            };
            on_copies(criterion, [&group, "plain"], &turns, |turns| {
                turns.iter().filter(agrees).count() as u64
            });
        }
    }
}

/// Times the choice of the strategies that play any game, and of these.
fn strategies<G: Game>(criterion: &mut Criterion, size: usize, own: Vec<Named<G>>) {
    let generic: [Named<G>; 6] = [
        ("random", Box::new(Random)),
        ("first", Box::new(First)),
        ("last", Box::new(Last)),
        ("perfect", Box::new(Perfect)),
        ("sloppy", Box::new(Sloppy::new(0.1).unwrap())),
        ("mcts", Box::new(Mcts::new(200).unwrap())),
    ];
    let (group, turns) = (format!("choose/{}/{size}", G::NAME), starts(size, STARTS));
    let mut dice: Vec<Dice> = (0..STARTS as u64).map(Dice::new).collect();
    let mut choices = Vec::new();
    for (name, mut strategy) in generic.into_iter().chain(own) {
        on_copies(criterion, [&group, name], &turns, |turns| {
            workloads::choose(&mut *strategy, turns, &mut dice, &mut choices);
            choices.drain(..).flatten().count() as u64
        });
    }
}

fn main() {
    let mut criterion = Criterion::default()
        .sample_size(15)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_millis(900))
        .nresamples(10_000)
        .configure_from_args();
    game::<Nim, PlainPile>(&mut criterion, 100, 3, 8);
    for (size, depth, few) in [(10, 2, STARTS), (64, 3, STARTS), (500, 2, 8), (5_000, 1, 2)] {
        game::<Elephants, PlainBoard>(&mut criterion, size, depth, few);
    }
    solver(&mut criterion);
    strategies::<Nim>(&mut criterion, 100, vec![("smart", Box::new(Smart))]);
    let own: Vec<Named<Elephants>> =
        vec![("greedy", Box::new(Greedy)), ("hunter", Box::new(Hunter::default()))];
    strategies(&mut criterion, 500, own);
    criterion.final_summary();
}

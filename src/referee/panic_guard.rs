//! Catches a strategy's panic, so that the panic forfeits one game and the run goes on.

use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use crate::game::pass_on_if_unsolvable;
use crate::strategies::Cancel;
use crate::strategies::Factory;
use crate::strategies::{Cause, Fault};
use crate::{Choice, Dice, Game, NoMove, Side, Strategy};

/// A wrapper that turns a strategy's panic into a forfeit.
///
/// The strategy is made when the first move is asked for. It is made anew after a panic, which may
/// have left its caches inconsistent.
pub struct PanicGuard<G: Game> {
    factory: Factory<G>,
    strategy: Option<Box<dyn Strategy<G>>>,
    cancel: Cancel,
}

impl<G: Game> PanicGuard<G> {
    /// A guard for the strategies of `factory`. Once `cancel` is set, it stops every game.
    pub fn new(factory: &Factory<G>, cancel: &Cancel) -> Self {
        static HOOK: Once = Once::new();
        HOOK.call_once(divert_strategy_panics);
        Self { factory: factory.clone(), strategy: None, cancel: cancel.clone() }
    }
}

impl<G: Game> Strategy<G> for PanicGuard<G> {
    #[inline]
    fn choose(&mut self, position: &G, side: Side, dice: &mut Dice) -> Choice<G::Move> {
        if self.cancel.is_set() {
            return Err(NoMove::stop("the run was cancelled"));
        }
        CHOOSING.set(true);
        let choice = panic::catch_unwind(AssertUnwindSafe(|| {
            self.strategy
                .get_or_insert_with(|| self.factory.make(&self.cancel))
                .choose(position, side, dice)
        }));
        CHOOSING.set(false);
        choice.unwrap_or_else(|payload| {
            pass_on_if_unsolvable(payload);
            self.strategy = None;
            Err(Fault::new(Cause::Panic, format!("panicked{}", LAST_PANIC.take())).into())
        })
    }
}

thread_local! {
    /// Whether this thread is inside a strategy's `choose`.
    static CHOOSING: Cell<bool> = const { Cell::new(false) };
    /// The place and the message of the latest panic of a strategy on this thread.
    static LAST_PANIC: RefCell<String> = const { RefCell::new(String::new()) };
}

/// Installs a panic hook that saves a strategy's panic for the forfeit's report, so that it is not
/// printed once for every game. All other panics go on to the previous hook.
fn divert_strategy_panics() {
    let previous_hook = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if !CHOOSING.get() {
            return previous_hook(panic);
        }
        let place = panic.location().map(|place| format!(" at {place}")).unwrap_or_default();
        LAST_PANIC.set(format!("{place}: {}", panic.payload_as_str().unwrap_or("no message")));
    }));
}

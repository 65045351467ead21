//! A strategy whose panic costs one game and no more.

use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use crate::cancel::Cancel;
use crate::failure::{Cause, Fault};
use crate::strategy::Factory;
use crate::{Choice, Dice, Game, NoMove, Side, Strategy};

/// Makes a strategy when it is first asked, and anew after a panic, which may spoil its caches.
pub struct PanicGuard<G: Game> {
    factory: Factory<G>,
    strategy: Option<Box<dyn Strategy<G>>>,
    cancel: Cancel,
}

impl<G: Game> PanicGuard<G> {
    /// Makes nothing yet. Once `cancel` is set, every game that it plays is stopped.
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
        choice.unwrap_or_else(|_| {
            self.strategy = None;
            Err(Fault::new(Cause::Panic, format!("panicked{}", LAST_PANIC.take())).into())
        })
    }
}

thread_local! {
    static CHOOSING: Cell<bool> = const { Cell::new(false) };
    static LAST_PANIC: RefCell<String> = const { RefCell::new(String::new()) };
}

/// A strategy's panic goes into the forfeit's report, and not to the terminal a million times.
/// Every other panic reaches the hook that was there.
fn divert_strategy_panics() {
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if !CHOOSING.get() {
            return usual_hook(panic);
        }
        let place = panic.location().map(|place| format!(" at {place}")).unwrap_or_default();
        LAST_PANIC.set(format!("{place}: {}", panic.payload_as_str().unwrap_or("no message")));
    }));
}

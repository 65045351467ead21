//! A strategy at the table, whose panic costs one game and no more.

use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use crate::failure::{Cause, Fault};
use crate::strategy::Maker;
use crate::{Choice, Dice, Game, Side, Strategy};

/// Makes a strategy when it is first asked, and anew after a panic, which may spoil its caches.
pub struct Seat<G: Game> {
    maker: Maker<G>,
    strategy: Option<Box<dyn Strategy<G>>>,
}

impl<G: Game> Seat<G> {
    /// An empty seat for this maker's strategy.
    pub fn new(maker: &Maker<G>) -> Self {
        static HOOK: Once = Once::new();
        HOOK.call_once(divert_strategy_panics);
        Self { maker: maker.clone(), strategy: None }
    }

    /// Whether its strategy comes from `maker`.
    pub fn is_for(&self, maker: &Maker<G>) -> bool {
        self.maker.is(maker)
    }
}

impl<G: Game> Strategy<G> for Seat<G> {
    #[inline]
    fn choose(&mut self, position: &G, side: Side, dice: &mut Dice) -> Choice<G::Move> {
        CHOOSING.set(true);
        let choice = panic::catch_unwind(AssertUnwindSafe(|| {
            self.strategy.get_or_insert_with(|| self.maker.make()).choose(position, side, dice)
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

//! The list of the built-in games, and the questions that are answered from it.

use std::sync::LazyLock;

use super::built_in::{BuiltInGame, GameVisitor};

/// Visits each built-in game, in the order of `gauntlet list`. A new game needs only its line here.
pub fn for_each_built_in(visitor: &mut impl GameVisitor) {
    visitor.visit::<super::nim::Nim>();
    visitor.visit::<super::elephants::Elephants>();
}

/// Whether some game has a built-in strategy of this name, in any letter case.
pub fn is_built_in_strategy(name: &str) -> bool {
    struct StrategyNames(Vec<String>);

    impl GameVisitor for StrategyNames {
        fn visit<G: BuiltInGame>(&mut self) {
            self.0.extend(G::roster().names().map(String::from));
        }
    }

    static NAMES: LazyLock<StrategyNames> = LazyLock::new(|| {
        let mut names = StrategyNames(Vec::new());
        for_each_built_in(&mut names);
        names
    });
    NAMES.0.iter().any(|known| known.eq_ignore_ascii_case(name))
}

/// The view of `G`: its own if it is built in, and otherwise the plain one.
#[cfg(feature = "cli")]
pub fn view<G: crate::Game>() -> &'static dyn crate::view::View<G> {
    struct ViewOf<G: crate::Game>(&'static dyn crate::view::View<G>);

    impl<G: crate::Game> GameVisitor for ViewOf<G> {
        fn visit<Other: BuiltInGame>(&mut self) {
            // The downcast succeeds only if `Other` is `G`.
            if let Some(&view) = (&Other::VIEW as &dyn std::any::Any).downcast_ref() {
                self.0 = view;
            }
        }
    }

    let mut found = ViewOf(&crate::view::PlainView);
    for_each_built_in(&mut found);
    found.0
}

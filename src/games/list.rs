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

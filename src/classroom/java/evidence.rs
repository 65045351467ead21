//! Decides whether the call that the search chose is certainly a Nim homework's smart player.
//!
//! The choice is certain only if three conditions hold: there is positive evidence that the call is
//! the player, we did not have to guess how to call it, and nothing contradicts the choice.
//! `homework/GauntletEvidence.java` reports the facts, and this file judges them.

/// A call that finds the winning move on this many of the ten trial piles needs no other evidence
/// of being the player.
const NEARLY_ALL: usize = 9;

/// What the search found out about the call that it chose as the smart player.
#[derive(Clone, Default)]
pub struct Evidence {
    /// Whether the user named the player's file, class or mode.
    pub is_named: bool,
    /// Whether the call's method is the only candidate in the named classes, or is `move(int)`.
    is_sole_candidate: bool,
    /// Whether an interface or a base class of the project declares the method.
    is_declared: bool,
    /// On how many of the ten trial piles the call found the winning move.
    wins: usize,
    /// Whether the call came close to the winning move too often for that to be chance.
    aims_to_win: bool,
    /// Whether the call fails on some pile, but is used by another method that may handle that
    /// case.
    is_faulty_helper: bool,
    /// Whether the call's mode is a number or a text, so that only a few of its values were tried.
    has_open_mode: bool,
    /// Whether the call's names suggest the stupid player or the human player.
    is_misnamed: bool,
    smart: CallShape,
    stupid: Option<CallShape>,
    /// Another call that is as likely to be the smart player, and plays differently.
    rival: Option<String>,
    /// A clause such as "A.move(pile) pauses", if a call that may be the smart or the stupid player
    /// pauses or shows a dialog.
    hindrance: Option<String>,
    /// Whether the chosen call itself pauses.
    pub pauses: bool,
}

/// What goes into a call, and how its move comes out.
#[derive(Clone, Copy, Default)]
struct CallShape {
    /// In how many places the call is given the pile.
    piles: usize,
    /// How many constants the search had to choose for the call.
    constants: usize,
    move_source: MoveSource,
}

/// Where a call's move is read.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum MoveSource {
    /// The method returns the number of marbles that it takes.
    #[default]
    ResultIsTaken,
    /// The method returns the number of marbles that it leaves.
    ResultIsLeft,
    Field,
}

impl CallShape {
    fn read(text: &str) -> Option<Self> {
        let [piles, constants, move_source] = text.split(' ').collect::<Vec<_>>()[..] else {
            return None;
        };
        let move_source = match move_source {
            "taken" => MoveSource::ResultIsTaken,
            "left" => MoveSource::ResultIsLeft,
            _ => MoveSource::Field,
        };
        Some(Self { piles: piles.parse().ok()?, constants: constants.parse().ok()?, move_source })
    }

    /// Whether the call needs more than one pile and one constant, which may be its mode.
    fn is_made_up(self) -> bool {
        self.piles > 1 || self.constants > 1
    }
}

impl Evidence {
    /// Takes in one line of the search's report, split into its first word and the rest.
    pub fn record(&mut self, fact: &str, text: &str) {
        let is_true = text == "true";
        match fact {
            "named" => self.is_named = is_true,
            "sole" => self.is_sole_candidate = is_true,
            "declared" => self.is_declared = is_true,
            "wins" => self.wins = text.parse().unwrap_or_default(),
            "aims" => self.aims_to_win = is_true,
            "faulty-helper" => self.is_faulty_helper = is_true,
            "open-mode" => self.has_open_mode = is_true,
            "misnamed" => self.is_misnamed = is_true,
            "smart-call" => self.smart = CallShape::read(text).unwrap_or_default(),
            "stupid-call" => self.stupid = CallShape::read(text),
            "rival" => self.rival = Some(text.into()),
            "hindrance" => self.hindrance = Some(text.into()),
            "pauses" => self.pauses = is_true,
            _ => {}
        }
    }

    /// Whether the call found nearly all the winning moves.
    pub fn has_won(&self) -> bool {
        self.wins >= NEARLY_ALL
    }

    /// The reason to doubt that the call is the team's smart player, if there is one.
    pub fn doubt(&self) -> Option<String> {
        if let Some(hindrance) = &self.hindrance {
            return Some(format!("{hindrance}, so it cannot be played as it stands"));
        }
        let doubt = self.unless_player().or(self.if_made_up());
        doubt.map(String::from).or_else(|| self.contradiction())
    }

    /// Whether the user named the player so exactly that the search had no choice to make.
    fn is_chosen_by_person(&self) -> bool {
        self.is_named && self.is_sole_candidate
    }

    /// The first condition: returns a doubt unless there is evidence that the call is the player.
    fn unless_player(&self) -> Option<&'static str> {
        if self.is_chosen_by_person() || self.is_declared {
            None
        } else if !self.has_won() {
            Some("nothing in it plays well, and no interface declares its player")
        } else if self.is_faulty_helper {
            Some("the call fails on some piles, but its caller in the game may deal with those")
        } else {
            None
        }
    }

    /// The second condition: returns a doubt if we had to guess the arguments, the mode or the
    /// meaning of the result.
    fn if_made_up(&self) -> Option<&'static str> {
        let returns_what_is_left = |call: CallShape| call.move_source == MoveSource::ResultIsLeft;
        if self.smart.is_made_up() {
            Some("the call needs arguments that had to be made up")
        } else if self.stupid.is_some_and(CallShape::is_made_up) {
            Some("the stupid player's call needs arguments that had to be made up")
        } else if self.has_open_mode && !self.aims_to_win {
            Some("the call takes a mode, and its smart one may not be among those that were tried")
        } else if self.has_open_mode && self.smart.constants > 0 && self.stupid.is_none() {
            Some("the call takes a mode, and its stupid one may not be among those that were tried")
        } else if returns_what_is_left(self.smart) != self.stupid.is_some_and(returns_what_is_left)
        {
            Some("one player's result was read as the marbles left, and nothing confirms that")
        } else {
            None
        }
    }

    /// The third condition: returns a doubt if the call's name or a rival call contradicts the
    /// choice.
    fn contradiction(&self) -> Option<String> {
        if self.is_chosen_by_person() {
            None
        } else if self.is_misnamed {
            Some("the call's name says that it is another player than the smart one".into())
        } else {
            self.rival.as_ref().map(|rival| format!("{rival} may be its smart player instead"))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_call_is_certain_only_if_all_three_conditions_hold() {
        for (facts, doubt) in [
            ("wins 10", ""),
            ("wins 9", ""),
            ("wins 8", "nothing in it plays well"),
            ("declared true", ""),
            ("named true; sole true", ""),
            ("named true", "nothing in it plays well"),
            ("sole true", "nothing in it plays well"),
            ("wins 10; faulty-helper true", "its caller"),
            ("declared true; faulty-helper true", ""),
            ("wins 10; smart-call 1 1 taken", ""),
            ("wins 10; smart-call 2 0 taken", "made up"),
            ("declared true; smart-call 1 2 field", "made up"),
            ("wins 10; stupid-call 2 0 taken", "the stupid player's call"),
            ("declared true; open-mode true", "takes a mode"),
            ("declared true; open-mode true; aims true", ""),
            ("wins 10; smart-call 1 0 left; stupid-call 1 0 left", ""),
            ("wins 10; smart-call 1 0 left; stupid-call 1 0 taken", "marbles left"),
            ("wins 10; smart-call 1 0 taken; stupid-call 1 0 left", "marbles left"),
            ("wins 10; smart-call 1 0 left", "marbles left"),
            ("wins 10; smart-call 1 0 field; stupid-call 1 0 taken", ""),
            ("wins 10; aims true; open-mode true; smart-call 1 1 taken", "its stupid one"),
            ("wins 10; misnamed true", "another player"),
            ("named true; sole true; misnamed true", ""),
            ("declared true; wins 10; rival Old.move(pile)", "Old.move(pile) may be"),
            ("named true; sole true; wins 10; hindrance A.move(pile) pauses", "pauses"),
        ] {
            let mut evidence = Evidence::default();
            for (fact, text) in facts.split("; ").filter_map(|line| line.split_once(' ')) {
                evidence.record(fact, text);
            }
            let found = evidence.doubt().unwrap_or_default();
            assert!(
                found.contains(doubt) && found.is_empty() == doubt.is_empty(),
                "{facts}: {found}"
            );
        }
    }
}

//! Decides whether the call that trying has found is certainly a Nim homework's smart player.
//!
//! It is certain only if three conditions hold: the call is the player, we made nothing up, and
//! nothing contradicts it. `homework/GauntletEvidence.java` reports the facts, and this file judges them.

/// The wins, on ten trial piles, that show a call to be the smart player by themselves.
const NEARLY_ALL: usize = 9;

/// What trying has shown about the call that was chosen as the smart player.
#[derive(Clone, Default)]
pub struct Evidence {
    /// Whether a person named its file, its class or its mode.
    pub is_named: bool,
    /// Whether no other method of the named classes is as likely to be meant.
    is_sole_candidate: bool,
    /// Whether an interface or a base class of the project declares the method.
    is_declared: bool,
    /// On how many of the ten piles it found the winning move.
    wins: usize,
    /// Whether it came close to the winning move too often for chance.
    aims_to_win: bool,
    /// Whether it fails on some pile, and another method calls it, which may deal with that.
    is_faulty_helper: bool,
    /// Whether it takes a number or a text as a mode, of which only a few were tried.
    has_open_mode: bool,
    /// Whether its name calls it the stupid player, or the person.
    is_misnamed: bool,
    smart: CallShape,
    stupid: Option<CallShape>,
    /// Another call that has as good a claim, and plays otherwise.
    rival: Option<String>,
    /// A clause about a call that pauses or shows a dialog, and may be one of the two players.
    hindrance: Option<String>,
    /// Whether the chosen call itself pauses.
    pub pauses: bool,
}

/// What goes into a call, and how its move comes out.
#[derive(Clone, Copy, Default)]
struct CallShape {
    /// How often it is given the pile.
    piles: usize,
    /// How many constants of our own choosing it is given.
    constants: usize,
    move_source: MoveSource,
}

/// Where a call's move is read.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum MoveSource {
    /// Its result is the number that it takes.
    #[default]
    ResultIsTaken,
    /// Its result is the number that it leaves.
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

    /// Whether it gets more than the pile, once, and a mode.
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

    /// Whether it found nearly all the winning moves.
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

    /// Whether a person has left no choice of call.
    fn is_chosen_by_person(&self) -> bool {
        self.is_named && self.is_sole_candidate
    }

    /// The first condition: the call is the player.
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

    /// The second condition: we made nothing up.
    fn if_made_up(&self) -> Option<&'static str> {
        let returns_what_is_left = |call: CallShape| call.move_source == MoveSource::ResultIsLeft;
        if self.smart.is_made_up() {
            Some("the call needs arguments that had to be made up")
        } else if self.stupid.is_some_and(CallShape::is_made_up) {
            Some("the stupid player's call needs arguments that had to be made up")
        } else if self.has_open_mode && !self.aims_to_win {
            Some("the call takes a mode, and its smart one may not be among those that were tried")
        } else if returns_what_is_left(self.smart) != self.stupid.is_some_and(returns_what_is_left)
        {
            Some("one player's result was read as the marbles left, and nothing confirms that")
        } else {
            None
        }
    }

    /// The third condition: nothing contradicts it.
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

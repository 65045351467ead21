//! Monte Carlo tree search with the UCT rule.

use crate::{Choice, Dice, Game, NoMove, Side, Strategy};

const MAX_PLAYOUTS: u32 = 100_000;

/// Grows a tree by one node for each random playout, and plays the most visited move.
#[derive(Clone, Debug)]
pub struct Mcts {
    playouts: u32,
    /// The nodes, with the root first. Each move builds a new tree, and reuses this allocation.
    tree: Vec<Node>,
}

/// A node of the search tree. It holds no position and no list of moves, so its size does not
/// depend on the game.
#[derive(Clone, Debug, Default)]
struct Node {
    /// The move that leads here, by its rank among the legal ones.
    rank: usize,
    visits: u32,
    /// The playouts through this node that were won by the side that made its move.
    wins: u32,
    /// Indices into the tree.
    children: Vec<usize>,
}

impl Mcts {
    /// Returns `None` unless `playouts`, the number for each move, is from 1 to 100,000.
    pub fn new(playouts: u32) -> Option<Self> {
        (1..=MAX_PLAYOUTS).contains(&playouts).then_some(Self { playouts, tree: Vec::new() })
    }

    /// Reads the `N` of `mcts:N`.
    pub(super) fn from_parameter(text: Option<&str>) -> Result<Self, String> {
        let mcts = text.unwrap_or("200").parse().ok().and_then(Self::new);
        mcts.ok_or("it takes 1 to 100000 playouts, as a whole number such as mcts:200".into())
    }

    /// Plays down the tree from the root, until a new node is added or the game ends. The nodes
    /// that it passes are appended to `path`.
    fn descend<G: Game>(
        &mut self,
        position: &mut G,
        side: &mut Side,
        path: &mut Vec<usize>,
        dice: &mut Dice,
    ) -> Choice<()> {
        let mut node = 0;
        while position.has_move(*side) && (node == 0 || self.tree[node].visits > 0) {
            node = self.select_child(node, position.moves(*side).count(), dice);
            let chosen = nth_move(position, *side, self.tree[node].rank);
            position.play(*side, chosen).map_err(NoMove::forfeit)?;
            *side = !*side;
            path.push(node);
        }
        Ok(())
    }

    /// Picks the child to visit, among `moves` legal moves. Every move is first tried once, in
    /// order from a random one. After that, the child with the highest UCB1 bound is picked.
    fn select_child(&mut self, parent: usize, moves: usize, dice: &mut Dice) -> usize {
        let Node { children, visits, .. } = &self.tree[parent];
        if children.len() < moves {
            let rank = match children.last() {
                Some(&last) => (self.tree[last].rank + 1) % moves,
                None => dice.below(moves),
            };
            let child = self.tree.len();
            self.tree.push(Node { rank, ..Node::default() });
            self.tree[parent].children.push(child);
            return child;
        }

        // This is about 2 ln(visits). It uses an integer logarithm, since `ln` may round
        // differently on another system.
        let exploration =
            f64::from((u64::from(*visits).pow(2) + 1).ilog2()) * std::f64::consts::LN_2;
        let upper_confidence_bound = |&child: &usize| {
            let wins = f64::from(self.tree[child].wins);
            let visits = f64::from(self.tree[child].visits);
            // Floats that are not negative sort in the same order as their bits.
            (wins / visits + (exploration / visits).sqrt()).to_bits()
        };
        children
            .iter()
            .copied()
            .max_by_key(upper_confidence_bound)
            .expect("every move has been tried")
    }
}

impl<G: Game> Strategy<G> for Mcts {
    fn choose(&mut self, start: &G, mover: Side, dice: &mut Dice) -> Choice<G::Move> {
        self.tree.clear();
        self.tree.push(Node::default());
        let has_choice = start.moves(mover).nth(1).is_some();
        let playouts = if has_choice { self.playouts } else { 1 };

        let mut position = start.clone();
        let mut path = Vec::new();
        for _ in 0..playouts {
            let mut side = mover;
            position.clone_from(start);
            self.descend(&mut position, &mut side, &mut path, dice)?;
            let mover_wins = playout_loser(&mut position, side, dice) != mover;

            self.tree[0].visits += 1;
            for (depth, node) in path.drain(..).enumerate() {
                self.tree[node].visits += 1;
                // The moves at even depths are the mover's own.
                self.tree[node].wins += u32::from(mover_wins == (depth % 2 == 0));
            }
        }

        let tried = self.tree[0].children.iter().map(|&child| &self.tree[child]);
        let best = tried.max_by_key(|node| (node.visits, node.wins)).expect("a move was tried");
        Ok(nth_move(start, mover, best.rank))
    }
}

fn nth_move<G: Game>(position: &G, side: Side, rank: usize) -> G::Move {
    position.moves(side).nth(rank).expect("the rank is below the number of moves")
}

/// Plays random moves to the end of the game, and returns the side that loses.
fn playout_loser<G: Game>(position: &mut G, mut side: Side, dice: &mut Dice) -> Side {
    dice.cpu().dispatch(
        #[inline(always)]
        |cpu| {
            let dice = &mut Dice::on(cpu, dice.bits());
            while position.has_move(side)
                && position.play(side, position.random_move(side, dice)).is_ok()
            {
                side = !side;
            }
            side
        },
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Nim;

    #[test]
    fn the_tree_grows_with_the_playouts_and_not_with_the_pile() {
        let (mut mcts, pile) =
            (Mcts::from_parameter(None).unwrap(), "1000000".parse::<Nim>().unwrap());
        mcts.choose(&pile, Side::Left, &mut Dice::new(1)).unwrap();
        assert_eq!(mcts.tree.len(), 201);
    }

    #[test]
    fn enough_playouts_find_the_winning_move() {
        let mut mcts = Mcts::from_parameter(Some("5000")).unwrap();
        for pile in (2..15).map(|marbles| marbles.to_string().parse::<Nim>().unwrap()) {
            let chosen = mcts.choose(&pile, Side::Right, &mut Dice::new(1)).unwrap();
            assert!(pile.winning_take().is_none_or(|take| take == chosen), "on {pile}");
        }
    }
}

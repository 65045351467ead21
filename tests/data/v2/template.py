"""A player for both games. Improve choose(), and see how it does:

gauntlet run elephants bot.py
gauntlet check elephants bot.py
"""

import re
import sys


def legal_moves(game: str, side: str, position: str) -> list[int]:
    """Nim: the numbers of marbles to take. Elephants: the cells of the animals that can move."""
    if game == "nim":
        return list(range(1, int(position) // 2 + 1))
    if side == "L":
        return [found.start() for found in re.finditer(r"E\.", position)]
    return [found.start() + 1 for found in re.finditer(r"\.R", position)]


def choose(game: str, side: str, position: str, seed: int) -> int:
    """Picks a move at random. There is always one. To debug, print(..., file=sys.stderr)."""
    moves = legal_moves(game, side, position)
    return moves[seed % len(moves)]


if __name__ == "__main__":
    for line in sys.stdin:  # such as: elephants L E.R..E. 1804289383
        game, side, position, seed = line.split()[:4]
        # Repeating the seed says that moves depend on their requests alone: many then come at once.
        print(f"{choose(game, side, position, int(seed))} {seed}", flush=True)

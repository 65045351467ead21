"""Elephants: learns from solved positions which kind of move to prefer.

gauntlet run elephants random --size 10..80 --games 2000 --log games.csv
gauntlet solve elephants --moves games.csv --decisive --out moves.csv
python3 learner.py moves.csv > table.json
gauntlet compare elephants learner.py:table.json perfect
"""

from __future__ import annotations

import csv
import json
import re
import sys
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from typing import Any

HERD = re.compile(r"((?:E\.*)*E)(\.+)(R(?:\.*R)*)")  # elephants, a gap, and rhinos
PASSES = 5


def kinds(side: str, position: str, moves: Iterable[int]) -> dict[int, str]:
    """Describes each move by the herd whose gap it enters, if it enters one."""
    found = dict.fromkeys(moves, "free")
    for herd in HERD.finditer(position):
        move = herd.start(2) - 1 if side == "L" else herd.end(2)
        found[move] = f"gap between {min(herd[1].count('E') + herd[3].count('R'), 12)} animals"
    return found


def learn(file: str) -> dict[str, int]:
    """A perceptron: when its favourite move loses, it shifts weight to the best winning move."""
    table: defaultdict[str, int] = defaultdict(int)
    for _ in range(PASSES):
        with open(file, newline="", encoding="utf-8") as rows:
            for row in csv.DictReader(rows):
                kind = kinds(row["side"], row["position"], map(int, row["legal_moves"].split()))
                winning = [int(move) for move in row["winning_moves"].split()]
                worth = {move: table[kind[move]] for move in kind}
                favourite = max(kind, key=worth.__getitem__)
                if favourite not in winning:
                    table[kind[max(winning, key=worth.__getitem__)]] += 1
                    table[kind[favourite]] -= 1
    return table


@cache
def learnt() -> Any:
    """The table that the first argument names."""
    with open(sys.argv[1], encoding="utf-8") as file:
        return json.load(file)


def choose(turn: Any) -> int:
    """Plays the move whose kind has the most weight."""
    kind = kinds(turn.side, turn.position, turn.moves)
    return max(kind, key=lambda move: learnt().get(kind[move], 0))


if __name__ == "__main__":
    print(json.dumps(learn(sys.argv[1]), indent=1))

"""Elephants: steps into the gap that is hottest for its length. POWER says how much length counts:

gauntlet run elephants gaps.py:POWER
"""

import re
import sys

HERD = re.compile(r"((?:E\.*)*E)(\.+)(R(?:\.*R)*)")  # elephants, a gap, and rhinos


def choose(side: str, position: str, power: float) -> int:
    """Returns the cell of the animal to move."""

    def worth(herd: re.Match[str]) -> float:
        return float((herd[1].count("E") + herd[3].count("R")) / len(herd[2]) ** power)

    best = max(HERD.finditer(position), key=worth, default=None)
    if best is None:
        return position.find("E.") if side == "L" else position.find(".R") + 1
    return best.start(2) - 1 if side == "L" else best.end(2)


if __name__ == "__main__":
    power = float(sys.argv[1]) if len(sys.argv) > 1 else 0.0
    for line in sys.stdin:
        game, side, position, seed = line.split()[:4]
        print(f"{choose(side, position, power)} {seed}", flush=True)

"""Plays the move whose place is in weights.txt."""

with open("weights.txt") as file:
    PLACE = int(file.read())


def choose(turn):
    return turn.moves[PLACE]

def choose(turn):
    return turn.moves[-1]

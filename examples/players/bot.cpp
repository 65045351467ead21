// A player for both games. Improve choose(), and see how it does:
//
//     gauntlet run elephants bot.cpp
//     gauntlet check elephants bot.cpp

#include <iostream>
#include <limits>
#include <string>
#include <vector>

// Picks a move at random. There is always one. To debug, use std::cerr.
static long choose(const std::string &game, char side, const std::string &position, long seed) {
    if (game == "nim") {
        return 1 + seed % (std::stol(position) / 2); // the number of marbles to take
    }
    std::vector<long> moves; // the cells of the animals that can move
    const char *pair = side == 'L' ? "E." : ".R";
    for (auto at = position.find(pair); at != position.npos; at = position.find(pair, at + 2)) {
        moves.push_back(side == 'L' ? at : at + 1);
    }
    return moves[seed % moves.size()];
}

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    std::string game, position;
    char side;
    long seed;
    while (std::cin >> game >> side >> position >> seed) { // elephants L E.R..E. 1804289383
        std::cin.ignore(std::numeric_limits<std::streamsize>::max(), '\n');
        // Repeating the seed says that moves depend on their requests alone: many then come at once.
        std::cout << choose(game, side, position, seed) << ' ' << seed << '\n';
        if (std::cin.rdbuf()->in_avail() <= 0) {
            std::cout.flush();
        }
    }
}

/* A player for both games. Improve choose(), and see how it does:
 *
 *     cc -O2 -o bot bot.c
 *     gauntlet run elephants ./bot
 *     gauntlet check elephants ./bot
 */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_CELLS 10000

/* Picks a move at random. There is always one. To debug, use fprintf(stderr, ...). */
static long choose(const char *game, char side, const char *position, long seed) {
    if (strcmp(game, "nim") == 0) {
        return 1 + seed % (atol(position) / 2); /* the number of marbles to take */
    }
    static long moves[MAX_CELLS]; /* the cells of the animals that can move */
    long count = 0;
    for (long cell = 0; position[cell] != '\0'; cell++) {
        if (strncmp(position + cell, side == 'L' ? "E." : ".R", 2) == 0) {
            moves[count++] = side == 'L' ? cell : cell + 1;
        }
    }
    return moves[seed % count];
}

int main(void) {
    static char position[MAX_CELLS + 1];
    char game[32], side;
    long seed;
    /* A line is such as: elephants L E.R..E. 1804289383 */
    while (scanf("%31s %c %10000s %ld%*[^\n]", game, &side, position, &seed) == 4) {
        /* Repeating the seed says that moves depend on their requests alone: many then come at once. */
        printf("%ld %ld\n", choose(game, side, position, seed), seed);
        fflush(stdout);
    }
    return 0;
}

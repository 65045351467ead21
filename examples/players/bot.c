/* A player for both games. Improve choose(), and see how it does:
 *
 *     gauntlet run elephants bot.c
 *     gauntlet check elephants bot.c
 */

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define MAX_CELLS 10000

/* Picks a move at random. There is always one. To debug, use fprintf(stderr, ...). */
static long choose(const char *game, char side, const char *position, long seed) {
    if (strcmp(game, "nim") == 0) {
        return 1 + seed % (atol(position) / 2); /* the number of marbles to take */
    }
    static long moves[MAX_CELLS]; /* the cells of the animals that can move */
    const char *pair = side == 'L' ? "E." : ".R";
    long count = 0;
    for (long cell = 0; position[cell] != '\0'; cell++) {
        if (position[cell] == pair[0] && position[cell + 1] == pair[1]) {
            moves[count++] = side == 'L' ? cell : cell + 1;
        }
    }
    return moves[seed % count];
}

/* Replies to a line such as: elephants L E.R..E. 1804289383 */
static void answer(char *line) {
    const char *game = strtok(line, " "), *side = strtok(NULL, " "), *position = strtok(NULL, " ");
    long seed = atol(strtok(NULL, " "));
    /* Repeating the seed says that moves depend on their requests alone: many then come at once. */
    printf("%ld %ld\n", choose(game, *side, position, seed), seed);
}

int main(void) {
    static char input[1 << 18];
    long held = 0, received;
    /* Each read takes all the requests that are waiting, and their replies are flushed together. */
    while ((received = read(0, input + held, sizeof input - held)) > 0) {
        char *line = input, *end = input + held + received, *line_end;
        for (; (line_end = memchr(line, '\n', end - line)) != NULL; line = line_end + 1) {
            *line_end = '\0';
            answer(line);
        }
        fflush(stdout);
        held = end - line;
        memmove(input, line, held);
    }
    return 0;
}

/* The built-in `first` for Elephants, as a program that does next to nothing else. */

#include <stdio.h>
#include <string.h>
#include <unistd.h>

static char input[1 << 18], output[1 << 18];

/* Writes the reply to the request from `line` to its line break `end`. Returns the reply's length. */
static size_t answer(const char *line, const char *end, char *reply) {
    const int is_left = line[sizeof "elephants"] == 'L';
    const char *board = line + sizeof "elephants L", *animal = board - 1;
    do {
        animal = memchr(animal + 1, is_left ? 'E' : 'R', end - animal - 1);
    } while (animal[is_left ? 1 : -1] != '.');

    const long cell = animal - board;
    size_t length = 1 + (cell > 9) + (cell > 99) + (cell > 999);
    for (long rest = cell, place = length; place-- > 0; rest /= 10) {
        reply[place] = '0' + rest % 10;
    }
    const char *seed = memchr(animal, ' ', end - animal);
    memcpy(reply + length, seed, end - seed + 1);
    return length + (end - seed + 1);
}

int main(void) {
    long held = 0, received;
    while ((received = read(0, input + held, sizeof input - held)) > 0) {
        char *line = input, *end = input + held + received, *line_end;
        size_t written = 0;
        for (; (line_end = memchr(line, '\n', end - line)) != NULL; line = line_end + 1) {
            written += answer(line, line_end, output + written);
        }
        fwrite(output, 1, written, stdout);
        fflush(stdout);
        held = end - line;
        memmove(input, line, held);
    }
    return 0;
}

// A player for both games. Improve choose(), and see how it does:
//
//     gauntlet run elephants bot.js
//     gauntlet check elephants bot.js

/**
 * Nim: the numbers of marbles to take. Elephants: the cells of the animals that can move.
 * @type {(game: string, side: string, position: string) => number[]}
 */
function legalMoves(game, side, position) {
  if (game === "nim") {
    return Array.from({ length: Math.floor(Number(position) / 2) }, (_, index) => index + 1);
  }
  const [animal, step] = side === "L" ? ["E", 1] : ["R", -1];
  const cells = Array.from(position, (_, cell) => cell);
  return cells.filter((cell) => position[cell] === animal && position[cell + step] === ".");
}

/**
 * Picks a move at random. There is always one. To debug, use console.error().
 * @type {(game: string, side: string, position: string, seed: number) => number}
 */
function choose(game, side, position, seed) {
  const moves = legalMoves(game, side, position);
  return moves[seed % moves.length];
}

// Each chunk has all the requests that are waiting, and their replies are sent together.
let unfinished = "";
process.stdin.on("data", (chunk) => {
  const lines = (unfinished + chunk).split("\n");
  unfinished = lines.pop() ?? "";
  let replies = "";
  for (const line of lines) {
    const [game, side, position, seed] = line.split(" "); // elephants L E.R..E. 1804289383
    // Repeating the seed says that moves depend on their requests alone: many then come at once.
    replies += `${choose(game, side, position, Number(seed))} ${seed}\n`;
  }
  process.stdout.write(replies);
});

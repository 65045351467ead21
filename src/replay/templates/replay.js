"use strict";

/**
 * @typedef {object} Blunder
 * @property {number} ply
 * @property {string} better A move that would have kept the win.
 * @property {string} reason
 */

/**
 * @typedef {object} Game
 * @property {"row" | "pile" | "text"} picture
 * @property {string[]} labels Left's, and then Right's.
 * @property {number} firstMover 0 for Left.
 * @property {string[]} positions The start, and for a game drawn as text, every later one.
 * @property {string[]} moves
 * @property {number[] | null} leads Left's lead after each ply.
 * @property {Blunder[]} blunders
 * @property {number | null} settled
 * @property {string} result
 */

/** @type {(id: string) => HTMLElement} */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {Game} */
const game = JSON.parse(element("game").textContent ?? "");
if (game.labels[0] === game.labels[1]) game.labels = ["Left", "Right"];
const board = element("board");
const slider = /** @type {HTMLInputElement} */ (element("slider"));
const graph = /** @type {HTMLCanvasElement} */ (element("graph"));
const blunders = new Map(game.blunders.map((blunder) => [blunder.ply, blunder]));
const SIDES = ["left", "right"];
const MOST_MARBLES = 300;
const MOST_LISTED = 200;
const MARGIN = 8;
let ply = 0;

/** @type {(number: number) => number} */
const sideOf = (number) => (game.firstMover + number + 1) % 2;

/** @type {(number: number) => number} */
const cellAfter = (number) => Number(game.moves[number - 1]) + (sideOf(number) === 0 ? 1 : -1);

/** @type {(parent: HTMLElement, tag: string, text?: string) => HTMLElement} */
function append(parent, tag, text = "") {
  const child = parent.appendChild(document.createElement(tag));
  child.textContent = text;
  return child;
}

function drawRow() {
  const cells = Array.from(game.positions[0].replace("[]", ""));
  for (let number = 1; number <= ply; number++) {
    cells[cellAfter(number)] = "ER"[sideOf(number)];
    cells[Number(game.moves[number - 1])] = ".";
  }
  const classes = cells.map((cell) => ({ E: "left", R: "right" })[cell] ?? "");
  const texts = cells.map((cell) => ({ E: "E›", R: "‹R" })[cell] ?? "·");
  for (const herd of cells.join("").matchAll(/(E(?:\.*E)*)(?:(\.*)R(?:\.*R)*)?|R(?:\.*R)*/g)) {
    const end = herd.index + herd[0].length;
    const gap = herd.index + (herd[1] ?? "").length;
    for (let cell = herd.index; cell < end; cell++) {
      const isGap = cell >= gap && cell < gap + (herd[2] ?? "").length;
      classes[cell] += isGap ? " gap" : " herd";
      texts[cell] = isGap && cell === gap ? `${herd[0].replaceAll(".", "").length}°` : texts[cell];
    }
    classes[herd.index] += " begins";
    classes[end - 1] += " ends";
  }
  const blunder = blunders.get(ply);
  if (blunder) classes[Number(blunder.better)] += " better";
  if (ply > 0) classes[cellAfter(ply)] += " moved";
  // Only what has changed is touched, so that a step is quick on the longest board.
  const boxes = Array.from(board.children);
  cells.forEach((_, cell) => {
    const box = boxes[cell] ?? append(board, "div");
    if (!box.firstChild) box.append(document.createElement("b"), Object.assign(document.createElement("small"), { textContent: cell }));
    const face = /** @type {HTMLElement} */ (box.firstChild);
    if (box.className !== classes[cell]) box.className = classes[cell];
    if (face.textContent !== texts[cell]) face.textContent = texts[cell];
  });
  const moved = /** @type {HTMLElement | undefined} */ (board.children[ply > 0 ? cellAfter(ply) : 0]);
  if (moved) board.scrollLeft = moved.offsetLeft - (board.clientWidth - moved.offsetWidth) / 2;
}

function drawPile() {
  const marbles = game.moves.slice(0, ply).reduce((left, take) => left - Number(take), Number(game.positions[0]));
  const taken = ply > 0 ? Number(game.moves[ply - 1]) : 0;
  board.replaceChildren();
  for (let marble = 0; marble < Math.min(marbles + taken, MOST_MARBLES); marble++) {
    append(board, "i").className = marble < marbles ? "" : `taken ${SIDES[sideOf(ply)]}`;
  }
  append(board, "b", `${marbles.toLocaleString("en")} left`);
}

/** @type {(number: number) => string} */
function describe(number) {
  const move = game.moves[number - 1];
  const action = {
    row: `moves the ${sideOf(number) === 0 ? "elephant" : "rhino"} from ${move} to ${cellAfter(number)}`,
    pile: `takes ${move}`,
    text: `plays ${move}`,
  };
  return `${game.labels[sideOf(number)]} ${action[game.picture]}`;
}

function drawGraph() {
  const leads = game.leads;
  const pen = graph.getContext("2d");
  if (!leads || !pen) return;
  const [width, height] = [graph.clientWidth, graph.clientHeight];
  [graph.width, graph.height] = [width * devicePixelRatio, height * devicePixelRatio];
  pen.scale(devicePixelRatio, devicePixelRatio);
  /** @type {(name: string) => string} */
  const colour = (name) => getComputedStyle(graph).getPropertyValue(`--${name}`);
  const most = leads.reduce((highest, lead) => Math.max(highest, Math.abs(lead)), 1);
  const step = (width - 2 * MARGIN) / leads.length;
  /** @type {(number: number) => number} */
  const x = (number) => MARGIN + step * (number + 0.5);
  /** @type {(number: number) => number} */
  const y = (number) => height / 2 - (leads[number] / most) * (height / 2 - 2 * MARGIN);
  const fills = SIDES.map(colour);
  // At most a bar for each pixel.
  const stride = Math.max(1, Math.floor(1 / step));
  for (let number = 0; number < leads.length; number += stride) {
    pen.fillStyle = fills[leads[number] > 0 ? 0 : 1];
    pen.fillRect(x(number) - step / 2, height / 2, step * stride + 0.5, y(number) - height / 2);
  }
  pen.fillStyle = colour("ink");
  pen.fillRect(MARGIN, height / 2 - 0.5, width - 2 * MARGIN, 1);
  pen.fillRect(x(ply) - 1, 0, 2, height);
  pen.fillText(`±${most}`, MARGIN, 10);
  [pen.strokeStyle, pen.fillStyle, pen.lineWidth] = [colour("bad"), colour("paper"), 2];
  for (const blunder of game.blunders.slice(0, width)) {
    pen.beginPath();
    pen.arc(x(blunder.ply), y(blunder.ply), 4, 0, 2 * Math.PI);
    pen.fill();
    pen.stroke();
  }
}

const nextBlunder = () => game.blunders.find((blunder) => blunder.ply > ply)?.ply;

/** @type {(number: number) => void} */
function show(number) {
  ply = Math.max(0, Math.min(number, game.moves.length));
  ({ row: drawRow, pile: drawPile, text: () => (board.textContent = game.positions[ply]) })[game.picture]();
  const lead = game.leads?.[ply];
  const margin = game.picture === "row" ? `, by ${Math.abs(lead ?? 0)} moves` : "";
  const outlook = lead === undefined ? "" : ` With best play ${game.labels[lead > 0 ? 0 : 1]} wins${margin}.`;
  const news = ply > 0 ? describe(ply) : `${game.labels[game.firstMover]} moves first`;
  element("move").textContent = `Ply ${ply} of ${game.moves.length}: ${news}.${outlook}`;
  const blunder = blunders.get(ply);
  element("remark").className = blunder ? "bad" : "";
  element("remark").textContent = [
    blunder && `Blunder: it ${blunder.reason}. Playing ${blunder.better} wins.`,
    game.settled === ply && "The game is settled: no legal play can change its winner.",
    ply === game.moves.length && game.result,
  ].filter(Boolean).join("\n");
  slider.value = String(ply);
  element("blunder").toggleAttribute("disabled", nextBlunder() === undefined);
  drawGraph();
}

/** @type {[button: string, key: string, target: () => number][]} */
const STEPS = [
  ["first", "Home", () => 0],
  ["back", "ArrowLeft", () => ply - 1],
  ["next", "ArrowRight", () => ply + 1],
  ["last", "End", () => game.moves.length],
  ["blunder", "b", () => nextBlunder() ?? ply],
];
for (const [button, key, target] of STEPS) {
  element(button).addEventListener("click", () => show(target()));
  addEventListener("keydown", (event) => {
    if (event.key !== key || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    show(target());
  });
}
slider.max = String(game.moves.length);
slider.addEventListener("input", () => show(slider.valueAsNumber));
graph.addEventListener("click", (event) => {
  const share = (event.clientX - graph.getBoundingClientRect().left - MARGIN) / (graph.clientWidth - 2 * MARGIN);
  show(Math.floor(share * (game.moves.length + 1)));
});
for (const blunder of game.blunders.slice(0, MOST_LISTED)) {
  const text = `Ply ${blunder.ply}: ${game.labels[sideOf(blunder.ply)]} ${blunder.reason}; ${blunder.better} wins`;
  append(append(element("blunders"), "li"), "button", text).addEventListener("click", () => show(blunder.ply));
}
addEventListener("resize", () => show(ply));
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", drawGraph);
board.className = game.picture;
element("chart").hidden = !game.leads;
element("legend").textContent = game.picture === "row" ? "Each herd is shaded. Its gap is yellow, and shows its heat." : "";
// A link can point to a ply, as in game.html#12.
show(Number(location.hash.slice(1)) || 0);

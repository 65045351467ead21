"use strict";

/**
 * @typedef {object} Blunder
 * @property {number} ply
 * @property {string} better A move that would have kept the win.
 * @property {string} advice That move in words, and why it wins.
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
 * @property {Record<number, string>} printed What the mover printed, by ply.
 * @property {number | null} settled
 * @property {string} result
 */

/** @type {(id: string) => HTMLElement} */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {Game} */
const game = JSON.parse(element("game").textContent ?? "");
if (game.labels[0] === game.labels[1]) game.labels = ["Left", "Right"];
const slider = /** @type {HTMLInputElement} */ (element("slider"));
const graph = /** @type {HTMLCanvasElement} */ (element("graph"));
const blunders = new Map(game.blunders.map((blunder) => [blunder.ply, blunder]));
const SIDES = ["left", "right"];
const MOST_MARBLES = 300;
const LISTED_AT_ONCE = 200;
/** In pixels: a cell's width, the graph's margin, and how near to a ring a tap must be. */
const [CELL, MARGIN, SNAP] = [34, 8, 20];
let ply = 0;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let addressTimer;

/** @type {(number: number) => number} */
const sideOf = (number) => (game.firstMover + number + 1) % 2;

/** @type {(side: number, from: number) => number} */
const ahead = (side, from) => from + (side === 0 ? 1 : -1);

/** @type {(count: number) => string} */
const grouped = (count) => count.toLocaleString("en");

/** @type {(parent: HTMLElement, tag: string, text?: string) => HTMLElement} */
function append(parent, tag, text = "") {
  const child = parent.appendChild(document.createElement(tag));
  child.textContent = text;
  return child;
}

/** A row of Elephants and Rhinos. Only the cells in view are on the page, so a step is quick. */
class Row {
  /** @param {HTMLElement} board */
  constructor(board) {
    this.board = board;
    this.track = append(board, "div");
    this.track.className = "track";
    this.cells = "";
    /** @type {number[]} */
    this.marked = [];
    this.mark = "";
    board.addEventListener("scroll", () => this.draw());
  }

  /** Shows the cells, with a move's two cells marked and in the middle.
   * @param {string} cells @param {number[]} marked @param {string} mark */
  show(cells, marked, mark) {
    Object.assign(this, { cells, marked, mark });
    this.track.style.width = `${cells.length * CELL}px`;
    this.board.scrollLeft = ((marked[0] ?? 0) + 0.5) * CELL - this.board.clientWidth / 2;
    this.draw();
  }

  draw() {
    const first = Math.max(0, Math.floor(this.board.scrollLeft / CELL) - 8);
    const end = Math.min(this.cells.length, first + Math.ceil(this.board.clientWidth / CELL) + 16);
    const boxes = [];
    for (let cell = first; cell < end; cell++) {
      const box = document.createElement("div");
      const side = "ER".indexOf(this.cells[cell]);
      box.style.left = `${cell * CELL}px`;
      box.className = `${SIDES[side] ?? ""} ${this.marked.includes(cell) ? this.mark : ""}`;
      append(box, "b", ["E›", "‹R"][side] ?? "·");
      append(box, "small", String(cell));
      boxes[cell - first] = box;
    }
    for (const herd of this.cells.matchAll(/(E(?:\.*E)*)(?:(\.*)R(?:\.*R)*)?|R(?:\.*R)*/g)) {
      const herdEnd = herd.index + herd[0].length;
      const gap = herd.index + (herd[1] ?? "").length;
      for (let cell = Math.max(first, herd.index); cell < Math.min(end, herdEnd); cell++) {
        const box = boxes[cell - first];
        const isGap = cell >= gap && cell < gap + (herd[2] ?? "").length;
        box.classList.add(isGap ? "gap" : "herd");
        box.classList.toggle("begins", cell === herd.index);
        box.classList.toggle("ends", cell === herdEnd - 1);
        if (isGap) box.children[0].textContent = `${herd[0].replaceAll(".", "").length}°`;
      }
    }
    this.track.replaceChildren(...boxes);
  }
}

const rows = game.picture === "row" ? ["board", "better-board"].map((id) => new Row(element(id))) : [];
const cells = Array.from(game.positions[0].replace("[]", ""));
let pliesInCells = 0;

/** Plays a move on `cells`, or takes it back. Returns the two cells that it swaps.
 * @type {(number: number, move: string) => number[]} */
function swap(number, move) {
  const [from, to] = [Number(move), ahead(sideOf(number), Number(move))];
  [cells[from], cells[to]] = [cells[to], cells[from]];
  return [to, from];
}

function drawRows() {
  for (; pliesInCells < ply; pliesInCells++) swap(pliesInCells + 1, game.moves[pliesInCells]);
  for (; pliesInCells > ply; pliesInCells--) swap(pliesInCells, game.moves[pliesInCells - 1]);
  const [played, blunder] = [game.moves[ply - 1], blunders.get(ply)];
  const marked = ply > 0 ? [ahead(sideOf(ply), Number(played))] : [];
  rows[0].show(cells.join(""), marked, blunder ? "blundered" : "moved");
  if (blunder) {
    swap(ply, played);
    const [to] = swap(ply, blunder.better);
    rows[1].show(cells.join(""), [to], "better");
    swap(ply, blunder.better);
    swap(ply, played);
  }
}

/** @type {(board: HTMLElement, marbles: number, taken: number, colour: string) => void} */
function drawPile(board, marbles, taken, colour) {
  board.replaceChildren();
  const drawn = Math.min(marbles + taken, MOST_MARBLES);
  for (let marble = 0; marble < drawn; marble++) {
    append(board, "i").className = marble < marbles ? "" : `taken ${colour}`;
  }
  append(board, "b", `${grouped(marbles)} left`);
  if (drawn < marbles + taken) append(board, "span", `Only ${drawn} marbles are drawn.`).className = "faint";
}

function drawPiles() {
  const marbles = game.moves.slice(0, ply).reduce((left, take) => left - Number(take), Number(game.positions[0]));
  const taken = ply > 0 ? Number(game.moves[ply - 1]) : 0;
  drawPile(element("board"), marbles, taken, SIDES[sideOf(ply)]);
  const better = Number(blunders.get(ply)?.better ?? 0);
  if (better) drawPile(element("better-board"), marbles + taken - better, better, "good");
}

function drawText() {
  element("board").textContent = game.positions[ply];
}

/** @type {(number: number) => string} */
function describe(number) {
  const [side, move] = [sideOf(number), game.moves[number - 1]];
  const action = {
    row: `moves the ${["elephant", "rhino"][side]} from ${move} to ${ahead(side, Number(move))}`,
    pile: `takes ${move}`,
    text: `plays ${move}`,
  };
  return `${game.labels[side]} ${action[game.picture]}`;
}

/** The graph's horizontal pixels for each ply. */
const plyWidth = () => (graph.clientWidth - 2 * MARGIN) / (game.moves.length + 1);

/** @type {(number: number) => number} */
const xOf = (number) => MARGIN + plyWidth() * (number + 0.5);

function drawGraph() {
  const leads = game.leads;
  const pen = graph.getContext("2d");
  if (!leads || !pen) return;
  const [width, height, bar] = [graph.clientWidth, graph.clientHeight, plyWidth()];
  [graph.width, graph.height] = [width * devicePixelRatio, height * devicePixelRatio];
  pen.scale(devicePixelRatio, devicePixelRatio);
  /** @type {(name: string) => string} */
  const colour = (name) => getComputedStyle(graph).getPropertyValue(`--${name}`);
  const most = leads.reduce((highest, lead) => Math.max(highest, Math.abs(lead)), 1);
  /** @type {(number: number) => number} */
  const yOf = (number) => height / 2 - (leads[number] / most) * (height / 2 - 2 * MARGIN);
  const fills = SIDES.map(colour);
  // At most a bar for each pixel.
  const stride = Math.max(1, Math.floor(1 / bar));
  for (let number = 0; number < leads.length; number += stride) {
    pen.fillStyle = fills[leads[number] > 0 ? 0 : 1];
    pen.fillRect(MARGIN + bar * number, height / 2, bar * stride + 0.5, yOf(number) - height / 2);
  }
  pen.fillStyle = colour("ink");
  pen.fillRect(MARGIN, height / 2 - 0.5, width - 2 * MARGIN, 1);
  if (game.picture === "row") pen.fillText(`up to ${most} moves ahead`, MARGIN + 4, 10);
  [pen.strokeStyle, pen.fillStyle, pen.lineWidth] = [colour("bad"), colour("paper"), 2];
  for (const blunder of game.blunders) {
    pen.beginPath();
    pen.arc(MARGIN + bar * (blunder.ply + 0.5), yOf(blunder.ply), 4, 0, 2 * Math.PI);
    pen.fill();
    pen.stroke();
  }
}

/** The ply at a pixel of the graph, or that of a ring nearby. @type {(x: number) => number} */
function plyAt(x) {
  const [width, exact] = [plyWidth(), (x - MARGIN) / plyWidth() - 0.5];
  let [nearest, reach] = [Math.round(exact), Math.max(SNAP / width, 0.5)];
  for (const blunder of game.blunders) {
    if (Math.abs(blunder.ply - exact) < reach) [nearest, reach] = [blunder.ply, Math.abs(blunder.ply - exact)];
  }
  return nearest;
}

const nextBlunder = () => game.blunders.find((blunder) => blunder.ply > ply)?.ply;
const previousBlunder = () => game.blunders.filter((blunder) => blunder.ply < ply).at(-1)?.ply;

/** @type {(id: string, text: string | false | undefined) => void} */
function say(id, text) {
  element(id).textContent = text || "";
  element(id).hidden = !text;
}

function placeCursor() {
  element("cursor").style.left = `${xOf(ply) - 1}px`;
}

/** Puts the ply into the address, so that it can be shared, without adding to the history. */
function updateAddress() {
  clearTimeout(addressTimer);
  const address = `#${ply}`;
  try {
    history.replaceState(null, "", address);
  } catch {
    // A browser refuses this when it is done very often, as when a key is held down.
  }
  if (location.hash !== address) addressTimer = setTimeout(updateAddress, 500);
}

/** Shows a ply that the reader has stepped to. @type {(number: number) => void} */
function step(number) {
  show(number);
  updateAddress();
}

/** @type {(number: number) => void} */
function show(number) {
  ply = Math.max(0, Math.min(number, game.moves.length));
  const blunder = blunders.get(ply);
  element("better-board").hidden = !blunder || game.picture === "text";
  ({ row: drawRows, pile: drawPiles, text: drawText })[game.picture]();

  const lead = game.leads?.[ply];
  const outlook = lead === undefined ? "" : ` With best play from here, ${game.labels[lead > 0 ? 0 : 1]} wins.`;
  const news = ply > 0 ? describe(ply) : `${game.labels[game.firstMover]} moves first`;
  say("move", `Ply ${ply} of ${game.moves.length}: ${news}.${outlook}`);
  say("blunder", blunder && `Blunder: it ${blunder.reason}.`);
  say("advice", blunder && `Better: ${blunder.advice}.`);
  const settled = game.settled === ply && "The game is settled: no legal play can change its winner.";
  say("remark", [settled, ply === game.moves.length && game.result].filter(Boolean).join("\n"));
  say("printed", game.printed[ply] && `It printed:\n${game.printed[ply]}`);

  slider.value = String(ply);
  placeCursor();
  element("next-blunder").toggleAttribute("disabled", nextBlunder() === undefined);
  element("previous-blunder").toggleAttribute("disabled", previousBlunder() === undefined);
}

/** Shows a ply that was chosen further down the page. @type {(number: number) => void} */
function bringIntoView(number) {
  step(number);
  if (element("board").getBoundingClientRect().top < 0) element("controls").scrollIntoView();
  revealBetterMove();
}

/** Scrolls no further than it takes to show a blunder's better move. */
function revealBetterMove() {
  if (!blunders.has(ply)) return;
  element(game.picture === "text" ? "advice" : "better-board").scrollIntoView({ block: "nearest" });
}

function listMoreBlunders() {
  const list = element("blunders");
  for (const blunder of game.blunders.slice(list.children.length, list.children.length + LISTED_AT_ONCE)) {
    const text = `Ply ${blunder.ply}: ${game.labels[sideOf(blunder.ply)]} ${blunder.reason}`;
    append(append(list, "li"), "button", text).addEventListener("click", () => bringIntoView(blunder.ply));
  }
  const unlisted = game.blunders.length - list.children.length;
  say("more-blunders", unlisted > 0 && `${grouped(unlisted)} more are not listed. Show the next ones`);
}

/** A link can point to a ply, as in game.html#7. Anything else in its place is ignored. */
function followAddress() {
  show(/^#\d+$/.test(location.hash) ? Number(location.hash.slice(1)) : ply);
  revealBetterMove();
}

/** Fits the pictures to a new width. A row stays where the reader has scrolled it. */
function redraw() {
  drawGraph();
  placeCursor();
  for (const row of rows) row.draw();
}

/** @type {[button: string, key: string, target: () => number][]} */
const STEPS = [
  ["first", "home", () => 0],
  ["back", "arrowleft", () => ply - 1],
  ["next", "arrowright", () => ply + 1],
  ["last", "end", () => game.moves.length],
  ["previous-blunder", "p", () => previousBlunder() ?? ply],
  ["next-blunder", "b", () => nextBlunder() ?? ply],
];
for (const [button, key, target] of STEPS) {
  element(button).addEventListener("click", () => (button.endsWith("blunder") ? bringIntoView : step)(target()));
  addEventListener("keydown", (event) => {
    if (event.key.toLowerCase() !== key || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    bringIntoView(target());
  });
}
slider.max = String(game.moves.length);
slider.addEventListener("input", () => step(slider.valueAsNumber));
graph.addEventListener("click", (event) => bringIntoView(plyAt(event.clientX - graph.getBoundingClientRect().left)));
element("more-blunders").addEventListener("click", listMoreBlunders);
addEventListener("resize", redraw);
addEventListener("hashchange", followAddress);
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", drawGraph);

for (const id of ["board", "better-board"]) element(id).classList.add(game.picture);
element("chart").hidden = !game.leads;
const count = game.blunders.length;
say("blunder-count", game.leads !== null && `${count ? grouped(count) : "No"} blunder${count === 1 ? "" : "s"}`);
listMoreBlunders();
drawGraph();
followAddress();

// Starts the page's player, and hands it the keyboard, the pointer and the passing of time.
import { find } from "./dom.js";
import { columnOf, rowOf } from "./grid.js";
import { Player } from "./player.js";
import { keyOf } from "./saved.js";

/** @type {Record<string, string | undefined>} */
const KEY_ACTIONS = {
  backspace: "erase", delete: "erase", 0: "erase", escape: "dismiss",
  n: "pencil", a: "auto", c: "check", h: "hint", p: "pause", z: "undo", y: "redo",
};

/**
 * Where a key moves the selection. Arrows wrap round the edges.
 * @param {string} key
 * @param {number} cell
 * @returns {number | undefined}
 */
function destination(key, cell) {
  const [first, column] = [rowOf(cell) * 9, columnOf(cell)];
  return {
    ArrowUp: (cell + 72) % 81,
    ArrowDown: (cell + 9) % 81,
    ArrowLeft: first + ((column + 8) % 9),
    ArrowRight: first + ((column + 1) % 9),
    Home: first,
    End: first + 8,
  }[key];
}

/**
 * @param {Player} player
 * @param {KeyboardEvent} event
 * @returns {boolean} whether the key was the player's
 */
function press(player, { key, code, shiftKey, ctrlKey, metaKey, altKey }) {
  if (altKey) return false;
  const named = KEY_ACTIONS[key.toLowerCase()];
  const action = named === "undo" && shiftKey ? "redo" : named;
  if (ctrlKey || metaKey) {
    if (action !== "undo" && action !== "redo") return false;
    player.act(action);
    return true;
  }
  const cell = destination(key, player.selected);
  // The key's place counts as well as its character, which Shift and the layout both change.
  const digit = Number(/^[1-9]$/.exec(key)?.[0] ?? /^Digit([1-9])$/.exec(code)?.[1]);
  if (cell !== undefined && !player.paused) {
    player.select(cell);
    player.focus();
  } else if (digit) {
    player.enter(digit, shiftKey);
  } else if (action) {
    player.act(action);
  } else {
    return false;
  }
  return true;
}

/** @param {HTMLElement} root */
function mount(root) {
  const player = new Player(root);
  const { game, board } = player;

  root.addEventListener("keydown", (event) => press(player, event) && event.preventDefault());
  board.cells.forEach((td, cell) => {
    td.addEventListener("focus", () => player.select(cell));
    // Some touch browsers and screen readers click without moving the focus.
    td.addEventListener("click", () => td.focus());
  });
  for (const group of [".player-pad", ".player-tools"]) {
    // A click leaves the focus in the grid, so that the mouse and the keyboard work together.
    find(root, group).addEventListener("mousedown", (event) => {
      event.preventDefault();
      if (!player.paused) player.focus();
    });
  }
  root.addEventListener("click", ({ target, shiftKey }) => {
    const { digit, action } = (target instanceof Element && target.closest("button")?.dataset) || {};
    if (digit) player.enter(Number(digit), shiftKey);
    if (action) player.act(action);
  });

  const keepTime = () => {
    const wasRunning = game.running;
    player.tick();
    if (wasRunning) game.save();
  };
  setInterval(() => player.tick(), 250);
  document.addEventListener("visibilitychange", keepTime);
  addEventListener("pagehide", keepTime);
  // The same puzzle in another tab has moved on: follow it rather than write over it later.
  addEventListener("storage", ({ key }) => {
    if (key !== keyOf(game.puzzle)) return;
    game.load();
    player.coach.dismiss();
    player.show();
  });
}

for (const root of document.querySelectorAll(".player")) mount(/** @type {HTMLElement} */ (root));

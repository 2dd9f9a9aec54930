// Asks the server for the next step from a position.
import { fetchPatiently } from "./dom.js";
import { CELLS, candidatesAt, cellName, digitsIn } from "./grid.js";
import { takeStep } from "./position.js";

/**
 * @typedef {import("./position.js").Position} Position
 * @typedef {import("./step.js").Step & {title: string}} Hint
 */

export class Hints {
  /** @type {Map<string, Hint>} by the request that would give it */
  #known = new Map();

  /** @param {string} puzzle */
  constructor(puzzle) {
    this.puzzle = puzzle;
  }

  /** @param {Position} position */
  #url({ digits, struck }) {
    const removed = CELLS.filter((cell) => struck[cell] & candidatesAt(digits, cell)).map(
      (cell) => `${cellName(cell)}-${digitsIn(struck[cell] & candidatesAt(digits, cell)).join("")}`,
    );
    return `/api/v1/hint?puzzle=${this.puzzle}&position=${digits.join("")}&removed=${removed.join(",")}`;
  }

  /**
   * @param {Position} position one without mistakes
   * @param {AbortSignal} signal
   * @param {() => void} onWait called if the answer will take a while
   */
  async next(position, signal, onWait) {
    const url = this.#url(position);
    if (!this.#known.has(url)) {
      /** @type {{steps: Hint[]}} */
      const { steps } = await fetchPatiently(url, signal, onWait);
      // The answer goes on to the next placement, so it serves the hints after this one too.
      for (const step of steps) {
        this.#known.set(this.#url(position), step);
        position = takeStep(position, step);
      }
    }
    const hint = this.#known.get(url);
    if (!hint) throw new Error("no step was found");
    return hint;
  }
}

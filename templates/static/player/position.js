// A position, and the moves that lead from one to the next. A move never changes the old position.
import { CELLS, PEERS, candidatesAt, parseCell, setOf } from "./grid.js";

/**
 * @typedef {object} Position
 * @property {number[]} digits the givens and the player's digits
 * @property {number[]} notes the sets of digits pencilled in by hand
 * @property {number[]} struck the sets of candidates ruled out, by the player or by hints
 * @property {boolean} auto whether to show every candidate that is not struck, instead of the notes
 */

/**
 * @param {number[]} givens
 * @returns {Position}
 */
export const start = (givens) => ({ digits: givens, notes: CELLS.map(() => 0), struck: CELLS.map(() => 0), auto: false });

/**
 * The pencil marks that a cell shows.
 * @param {Position} position
 * @param {number} cell
 */
export function marksAt({ digits, notes, struck, auto }, cell) {
  if (digits[cell]) return 0;
  return auto ? candidatesAt(digits, cell) & ~struck[cell] : notes[cell];
}

/**
 * Writes a digit, and rubs it out of the peers' notes.
 * @param {Position} position
 * @param {number} cell
 * @param {number} digit
 * @returns {Position}
 */
export function write(position, cell, digit) {
  const notes = position.notes.map((set, other) => (PEERS[cell].includes(other) ? set & ~setOf(digit) : set));
  return { ...position, digits: position.digits.with(cell, digit), notes };
}

/**
 * @param {Position} position
 * @param {number} cell
 * @param {number} digit
 * @returns {Position}
 */
export function toggleMark(position, cell, digit) {
  if (position.digits[cell]) return position;
  if (!position.auto) return { ...position, notes: position.notes.with(cell, position.notes[cell] ^ setOf(digit)) };
  const candidate = candidatesAt(position.digits, cell) & setOf(digit);
  return { ...position, struck: position.struck.with(cell, position.struck[cell] ^ candidate) };
}

/**
 * Erases a cell's digit or, if it has none, what was done to its marks.
 * @param {Position} position
 * @param {number} cell
 * @returns {Position}
 */
export function erase(position, cell) {
  if (position.digits[cell]) return write(position, cell, 0);
  return position.auto ? { ...position, struck: position.struck.with(cell, 0) } : { ...position, notes: position.notes.with(cell, 0) };
}

/**
 * Takes a step. One that removes candidates turns them on, or it would leave nothing to see.
 * @param {Position} position
 * @param {import("./step.js").Step} step
 * @returns {Position}
 */
export function takeStep(position, { placements, removals }) {
  const struck = [...position.struck];
  for (const { cell, digit } of removals) struck[parseCell(cell)] |= setOf(digit);
  let next = { ...position, struck, auto: position.auto || removals.length > 0 };
  for (const { cell, digit } of placements) next = write(next, parseCell(cell), digit);
  return next;
}

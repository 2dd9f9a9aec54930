// The rules. A grid is 81 numbers in reading order, 0 for a blank; a set of digits has d in bit d-1.

export const CELLS = Array.from({ length: 81 }, (_, cell) => cell);
export const DIGITS = [1, 2, 3, 4, 5, 6, 7, 8, 9];

/** @param {number} cell */
export const rowOf = (cell) => Math.floor(cell / 9);
/** @param {number} cell */
export const columnOf = (cell) => cell % 9;
/** @param {number} cell */
const boxOf = (cell) => Math.floor(cell / 27) * 3 + Math.floor(columnOf(cell) / 3);

/** For each cell, the twenty that share a house with it. */
export const PEERS = CELLS.map((a) =>
  CELLS.filter((b) => a !== b && [rowOf, columnOf, boxOf].some((houseOf) => houseOf(a) === houseOf(b))),
);

/** @param {number} digit 0 gives the empty set */
export const setOf = (digit) => (1 << digit) >> 1;
/** @param {number} set */
export const digitsIn = (set) => DIGITS.filter((digit) => set & setOf(digit));

/** @param {number} cell */
export const cellName = (cell) => `r${rowOf(cell) + 1}c${columnOf(cell) + 1}`;
/** @param {string} name such as "r4c7" */
export const parseCell = (name) => (Number(name[1]) - 1) * 9 + Number(name[3]) - 1;
/** @param {string} text */
export const parseGrid = (text) => [...text].map((symbol) => Number(symbol) || 0);

/**
 * The digits that a blank cell's peers leave to it.
 * @param {number[]} grid
 * @param {number} cell
 */
export function candidatesAt(grid, cell) {
  return grid[cell] ? 0 : PEERS[cell].reduce((left, peer) => left & ~setOf(grid[peer]), 0x1ff);
}

/**
 * @param {number[]} grid
 * @param {number} cell
 */
export const clashes = (grid, cell) => grid[cell] !== 0 && PEERS[cell].some((peer) => grid[peer] === grid[cell]);

const HOUSES = [rowOf, columnOf, boxOf].flatMap((houseOf) => DIGITS.map((n) => CELLS.filter((cell) => houseOf(cell) === n - 1)));

/**
 * The fewest ways to go on: the candidates of one cell, or the places of one digit in one house.
 * Cells alone would take seconds on some sparse puzzles.
 * @param {number[]} grid
 * @returns {[cell: number, digit: number][] | null} null if the grid is full
 */
function narrowestChoice(grid) {
  const candidates = CELLS.map((cell) => candidatesAt(grid, cell));
  /** @type {[number, number][] | null} */
  let best = null;
  for (const cell of CELLS.filter((c) => !grid[c])) {
    const digits = digitsIn(candidates[cell]);
    if (!best || digits.length < best.length) best = digits.map((digit) => [cell, digit]);
  }
  for (const house of HOUSES) {
    if (!best || best.length < 2) break;
    for (const digit of DIGITS.filter((d) => !house.some((cell) => grid[cell] === d))) {
      const places = house.filter((cell) => candidates[cell] & setOf(digit));
      if (places.length < best.length) best = places.map((cell) => [cell, digit]);
    }
  }
  return best;
}

/**
 * Solves the grid here, so that no page has to carry its solution.
 * @param {number[]} grid
 * @returns {number[] | null}
 */
export function solve(grid) {
  const choice = narrowestChoice(grid);
  if (!choice) return grid;
  for (const [cell, digit] of choice) {
    const solution = solve(grid.with(cell, digit));
    if (solution) return solution;
  }
  return null;
}

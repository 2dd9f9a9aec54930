// Draws an explained step over a board, and says it in words.
import { element, find } from "./dom.js";
import { columnOf, parseCell, rowOf } from "./grid.js";

/**
 * The API's shapes.
 * @typedef {{cell: string, digit: number}} Candidate
 * @typedef {Candidate & {on: boolean}} Claim
 * @typedef {{from: Claim, to: Claim, strong: boolean}} Link
 * @typedef {{assumption: Claim, links: Link[], text: string}} Chain
 * @typedef {object} Step
 * @property {string} technique
 * @property {number} rating
 * @property {string} text
 * @property {string[]} cells
 * @property {string[]} houses
 * @property {Candidate[]} candidates
 * @property {Chain[]} chains
 * @property {Candidate[]} placements
 * @property {Candidate[]} removals
 */

const CELL = 60;
/** The distance between pencil marks, and the radius of a ring round one. */
const PITCH = 18;
const RING = 9.5;
/** With more links than this, frames round their houses would cover the grid. */
const CROWDED = 12;

/**
 * @param {string} tag
 * @param {string} className
 * @param {Record<string, number | string>} attributes
 */
function shape(tag, className, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries({ class: className, ...attributes })) made.setAttribute(name, String(value));
  return made;
}

/** @param {Candidate} candidate */
function centre({ cell, digit }) {
  const index = parseCell(cell);
  return {
    x: (columnOf(index) + 0.5) * CELL + (((digit - 1) % 3) - 1) * PITCH,
    y: (rowOf(index) + 0.5) * CELL + (Math.floor((digit - 1) / 3) - 1) * PITCH,
  };
}

/**
 * @param {string} className
 * @param {number[]} area left, top, width and height, in cells
 * @param {number} inset
 */
function frame(className, area, inset) {
  const [x, y, width, height] = area.map((cells) => cells * CELL);
  return shape("rect", className, { x: x + inset, y: y + inset, width: width - 2 * inset, height: height - 2 * inset, rx: 3 });
}

/** @param {string} name such as "column 7" */
function house(name) {
  const [kind, number] = name.split(" ");
  const i = Number(number) - 1;
  const area = { row: [0, i, 9, 1], column: [i, 0, 1, 9] }[kind] ?? [(i % 3) * 3, i - (i % 3), 3, 3];
  return frame("step-house", area, 1);
}

/**
 * An arrow, bowed so that links along one line do not hide one another.
 * @param {Link} link
 */
function arrow({ from, to, strong }) {
  const [a, b] = [centre(from), centre(to)];
  const length = Math.hypot(b.x - a.x, b.y - a.y);
  if (length === 0) return [];
  const bow = (from.cell === to.cell ? 24 : Math.min(34, 12 + length / 10)) / length;
  const via = { x: (a.x + b.x) / 2 + (b.y - a.y) * bow, y: (a.y + b.y) / 2 - (b.x - a.x) * bow };
  /** @type {(end: {x: number, y: number}, distance: number, aside?: number) => string} */
  const near = (end, distance, aside = 0) => {
    const angle = Math.atan2(via.y - end.y, via.x - end.x) + aside;
    return `${end.x + Math.cos(angle) * distance} ${end.y + Math.sin(angle) * distance}`;
  };
  return [
    shape("path", strong ? "step-strong" : "step-weak", { d: `M${near(a, RING)}Q${via.x} ${via.y} ${near(b, RING + 6)}` }),
    shape("path", "step-arrow", { d: `M${near(b, RING)}L${near(b, RING + 9, 0.23)}L${near(b, RING + 9, -0.23)}z` }),
  ];
}

/**
 * @param {Candidate} candidate
 * @param {string} role on, off, placed or removed
 */
function mark(candidate, role) {
  const { x, y } = centre(candidate);
  const digit = shape("text", "", { x, y: y + 5.3 });
  digit.textContent = String(candidate.digit);
  if (role === "placed") return [shape("rect", "step-placed", { x: x - RING, y: y - RING, width: 2 * RING, height: 2 * RING }), digit];
  const ring = shape("circle", `step-${role}`, { cx: x, cy: y, r: RING });
  return role === "removed" ? [ring, shape("path", "step-strike", { d: `M${x - RING} ${y + RING}L${x + RING} ${y - RING}` }), digit] : [ring, digit];
}

/**
 * @param {Element} board
 * @param {Step | null} step null clears the drawing
 * @param {Chain[]} [chains] those of the step's chains to draw
 */
export function drawStep(board, step, chains = step?.chains ?? []) {
  board.classList.toggle("explained", step !== null);
  const layer = find(board, ".board-step");
  if (!step) return layer.replaceChildren();

  const links = chains.flatMap((chain) => chain.links);
  /** @type {Map<string, Element[]>} a candidate's later role covers its earlier one */
  const marks = new Map();
  /** @type {(candidate: Candidate, role: string) => void} */
  const add = (candidate, role) => marks.set(candidate.cell + candidate.digit, mark(candidate, role));
  if (chains.length === 0) for (const candidate of step.candidates) add(candidate, "on");
  for (const claim of [...links.flatMap(({ from, to }) => [from, to]), ...chains.map((chain) => chain.assumption)]) {
    add(claim, claim.on ? "on" : "off");
  }
  for (const candidate of step.removals) add(candidate, "removed");
  for (const candidate of step.placements) add(candidate, "placed");

  const cells = chains.length === 0 ? step.cells.map(parseCell) : [];
  layer.replaceChildren(
    ...(links.length > CROWDED ? [] : step.houses.map(house)),
    ...cells.map((cell) => frame("step-cell", [columnOf(cell), rowOf(cell), 1, 1], 2)),
    ...links.flatMap(arrow),
    ...[...marks.values()].flat(),
  );
}

/**
 * The step in words. Opening one of its chains draws that chain alone.
 * @param {Element} board
 * @param {Step} step
 */
export function describeStep(board, step) {
  // The text retells short chains, and a lone one needs no picking out.
  const listed = step.chains.length === 1 && step.text.length >= step.chains[0].text.length ? [] : step.chains;
  const chains = listed.map(({ assumption: { cell, digit, on }, text }) =>
    element("details", "step-chain", element("summary", "", `If ${cell} is ${on ? "" : "not "}${digit}…`), element("p", "", text)),
  );
  for (const details of chains) {
    details.addEventListener("toggle", () => {
      const open = step.chains.filter((_, i) => chains[i].open);
      if (details.isConnected) drawStep(board, step, open.length > 0 ? open : step.chains);
    });
  }
  return [element("p", "", step.text), ...chains];
}

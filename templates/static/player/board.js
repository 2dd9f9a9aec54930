// Shows a position in the board's table.
import { element, find } from "./dom.js";
import { DIGITS, PEERS, clashes, columnOf, digitsIn, rowOf, setOf } from "./grid.js";
import { marksAt } from "./position.js";

/**
 * What to point out, besides the position.
 * @typedef {object} Emphasis
 * @property {number} [selected] with its peers, and its digit elsewhere
 * @property {number[]} [wrong]
 * @property {number[]} [marked]
 */

export class Board {
  /**
   * @param {ParentNode} root
   * @param {number[]} givens
   */
  constructor(root, givens) {
    this.element = find(root, ".board");
    this.cells = [...this.element.querySelectorAll("td")];
    this.givens = givens;
  }

  /**
   * @param {import("./position.js").Position} position
   * @param {Emphasis} emphasis
   */
  show(position, { selected = -1, wrong = [], marked = [] }) {
    const chosen = position.digits[selected] ?? 0;
    this.cells.forEach((td, cell) => {
      const digit = position.digits[cell];
      const marks = marksAt(position, cell);
      const states = {
        given: this.givens[cell] !== 0,
        peer: PEERS[cell].includes(selected),
        same: digit !== 0 && digit === chosen,
        clash: clashes(position.digits, cell),
        wrong: wrong.includes(cell),
        marked: marked.includes(cell),
      };
      for (const [name, on] of Object.entries(states)) td.classList.toggle(name, on);

      const words = [
        digit || "empty",
        states.given && "given",
        marks && `notes ${digitsIn(marks).join(" ")}`,
        states.clash && "clashes",
        states.wrong && "mistake",
        `row ${rowOf(cell) + 1}`,
        `column ${columnOf(cell) + 1}`,
      ];
      td.ariaLabel = words.filter(Boolean).join(", ");

      // Replacing what lies under a finger would lose its tap, so what is unchanged stays.
      const content = `${digit} ${marks} ${marks & setOf(chosen)}`;
      if (td.dataset.content === content) return;
      td.dataset.content = content;
      td.replaceChildren(marks ? notes(marks, chosen) : String(digit || ""));
    });
  }
}

/**
 * @param {number} marks
 * @param {number} chosen the digit to pick out
 */
function notes(marks, chosen) {
  const places = DIGITS.map((d) => (marks & setOf(d) ? element("span", d === chosen ? "same" : "", `${d} `) : element("span", "")));
  return element("span", "notes", ...places);
}

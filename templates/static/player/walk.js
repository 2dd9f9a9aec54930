// Draws the step that the page explains. On a walkthrough, it also moves between steps in place.
import { Board } from "./board.js";
import { fetchPatiently, find } from "./dom.js";
import { parseCell, parseGrid } from "./grid.js";
import { start, takeStep } from "./position.js";
import { describeStep, drawStep } from "./step.js";

/** @typedef {import("./step.js").Step} Step */

const root = find(document, ".walk");
const words = find(root, ".walk-words");
const givens = parseGrid(root.dataset.givens ?? "");
const board = new Board(root, givens);

/** @param {Step} step */
function explain(step) {
  drawStep(board.element, step);
  words.replaceChildren(...describeStep(board.element, step));
}

/** @param {Step[]} steps */
function walk(steps) {
  const list = find(root, ".walk-list");
  const links = [...list.querySelectorAll("a")];
  let current = Number(root.dataset.number) - 1;

  /** @param {number} index */
  const within = (index) => Math.min(Math.max(index, 0), steps.length - 1);

  /** @param {number} index */
  const go = (index) => {
    links[current].ariaCurrent = null;
    current = within(index);
    const [step, link] = [steps[current], links[current]];
    board.show(steps.slice(0, current).reduce(takeStep, { ...start(givens), auto: true }), { marked: step.cells.map(parseCell) });
    explain(step);
    find(root, ".walk-number").textContent = String(current + 1);
    find(root, ".walk-rating").textContent = step.rating.toFixed(1);
    Object.assign(find(root, "h2 a"), { href: `/techniques/${step.technique}`, textContent: find(link, "b").textContent });
    for (const [rel, to] of Object.entries({ prev: within(current - 1), next: within(current + 1) })) {
      Object.assign(find(root, `[rel=${rel}]`), { href: links[to].href, ariaDisabled: String(to === current) });
    }
    link.ariaCurrent = "step";
    list.scrollTop = link.offsetTop - (list.clientHeight - link.offsetHeight) / 2;
  };

  /** @param {number} index */
  const move = (index) => {
    go(index);
    history.replaceState(null, "", links[current].href);
  };

  root.addEventListener("click", (event) => {
    const href = event.target instanceof Element && event.target.closest("a")?.href;
    const index = links.findIndex((link) => link.href === href);
    if (index < 0 || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    move(index);
    board.element.scrollIntoView({ block: "nearest" });
  });
  document.addEventListener("keydown", ({ key, altKey, metaKey }) => {
    const distance = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (distance && !altKey && !metaKey) move(current + distance);
  });
  go(current);
  root.classList.add("ready");
}

explain(JSON.parse(words.dataset.step ?? ""));
if (root.dataset.steps) {
  // Until the steps arrive, or if they never do, the page's links work as links.
  fetchPatiently(root.dataset.steps).then(({ steps }) => walk(steps), console.warn);
}

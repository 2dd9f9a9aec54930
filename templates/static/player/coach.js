// The player's message panel: checks, and hints given a little at a time.
import { element, find, plural } from "./dom.js";
import { cellName, parseCell } from "./grid.js";
import { Hints } from "./hints.js";
import { takeStep } from "./position.js";
import { describeStep, drawStep } from "./step.js";

/**
 * @typedef {object} Message
 * @property {string} stage
 * @property {string} title
 * @property {string | Element[]} body
 * @property {{label: string, run: () => void}} [next] what the button, or asking for a hint, does
 * @property {string} [technique] to link to
 * @property {number[]} [wrong] cells to show as mistakes
 * @property {import("./step.js").Step} [step] to draw
 */

const list = new Intl.ListFormat("en");

export class Coach {
  /** @type {Message | null} */
  #message = null;
  #request = new AbortController();

  /**
   * @param {HTMLElement} root
   * @param {import("./player.js").Player} player
   */
  constructor(root, player) {
    this.player = player;
    this.panel = find(root, ".player-message");
    this.hints = new Hints(player.game.puzzle);
  }

  get wrong() {
    return this.#message?.wrong ?? [];
  }

  get step() {
    return this.#message?.step ?? null;
  }

  /** The cells that the drawn step rests on. */
  get marked() {
    return this.step?.cells.map(parseCell) ?? [];
  }

  /** @param {Message} message */
  say(message) {
    this.#message = message;
    const { stage, title, body, next, technique } = message;
    const parts = typeof body === "string" ? [element("p", "", body)] : body;
    find(this.panel, ".player-message-text").replaceChildren(element("strong", "", title), ...parts);
    this.#keepFocus(() => {
      Object.assign(find(this.panel, "[data-action=advance]"), { hidden: !next, textContent: next?.label ?? "" });
      Object.assign(find(this.panel, "a"), { hidden: !technique, href: `/techniques/${technique ?? ""}` });
    });
    this.panel.dataset.stage = stage;
    this.panel.hidden = false;
    this.panel.scrollIntoView({ block: "nearest" });
    drawStep(this.player.board.element, this.step);
    this.player.announce(`${title}. ${parts[0].textContent}`);
    this.player.show();
  }

  dismiss() {
    this.#request.abort();
    this.#message = null;
    this.#keepFocus(() => (this.panel.hidden = true));
    delete this.panel.dataset.stage;
    drawStep(this.player.board.element, null);
  }

  /**
   * Sends the focus back to the grid if a change hides the button that had it.
   * @param {() => void} change
   */
  #keepFocus(change) {
    const focused = document.activeElement;
    change();
    if (this.panel.contains(focused) && focused?.closest("[hidden]")) this.player.focus();
  }

  check() {
    this.dismiss();
    if (this.#pointOutMistakes()) return;
    this.say({ stage: "checked", title: "All right so far", body: `${plural(this.player.game.blanks, "cell")} to go.` });
  }

  /** Gives a hint, or more of the one that is showing. */
  async advance() {
    if (this.#message?.next) return this.#message.next.run();
    if (this.#message?.stage === "waiting" || this.#pointOutMistakes()) return;

    this.#request = new AbortController();
    const { signal } = this.#request;
    /** @param {string} body */
    const wait = (body) => this.say({ stage: "waiting", title: "Looking…", body });
    wait("Finding the easiest next step.");
    try {
      const hint = await this.hints.next(this.player.game.mended, signal, () => wait("This one takes some thought. The hint will appear here."));
      if (!signal.aborted) this.#name(hint);
    } catch (error) {
      const cause = error instanceof TypeError ? "the server cannot be reached" : /** @type {Error} */ (error).message;
      if (!signal.aborted) this.say({ stage: "failed", title: "No hint just now", body: `Sorry: ${cause}. Your game is safe.` });
    }
  }

  #pointOutMistakes() {
    const { game } = this.player;
    const { wrongDigits, wrongStrikes } = game;
    const wrong = [...wrongDigits, ...wrongStrikes];
    if (wrong.length === 0) return false;
    const digits = list.format(wrongDigits.map((cell) => `the ${game.position.digits[cell]} in ${cellName(cell)}`));
    const sentences = [
      digits && `Look again at ${digits}.`,
      wrongStrikes.length > 0 && `The right digit is missing from the notes in ${list.format(wrongStrikes.map(cellName))}.`,
    ];
    this.say({
      stage: "mistake",
      title: wrong.length === 1 ? "There is a mistake" : `There are ${wrong.length} mistakes`,
      body: sentences.filter(Boolean).join(" "),
      next: { label: wrong.length === 1 ? "Take it back" : "Take them back", run: () => this.player.move(game.mended, "Taken back") },
      wrong,
    });
    return true;
  }

  /** @param {import("./hints.js").Hint} hint */
  #name(hint) {
    const { game, board } = this.player;
    const { title, technique } = hint;
    const take = () => this.player.move(takeStep(game.mended, hint), "Done");
    const showWhere = () =>
      this.say({ stage: "shown", title, technique, body: describeStep(board.element, hint), step: hint, next: { label: "Do it", run: take } });
    game.hints++;
    const body = hint.placements.length > 0 ? "This technique gives a digit. Can you find it?" : "This technique removes candidates. Can you find it?";
    this.say({ stage: "named", title, technique, body, next: { label: "Show me where", run: showWhere } });
  }
}

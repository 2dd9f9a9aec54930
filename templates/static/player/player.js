// Ties a game to its board and controls.
import { Board } from "./board.js";
import { Coach } from "./coach.js";
import { find, plural } from "./dom.js";
import { Game, clockText } from "./game.js";
import { DIGITS, columnOf, rowOf } from "./grid.js";
import { erase, toggleMark, write } from "./position.js";

export class Player {
  pencil = false;
  paused = false;
  /** Nothing is highlighted, and the clock waits, until the player first does something. */
  begun = false;
  #warnedOfStorage = false;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    this.game = new Game(root.dataset.puzzle ?? "");
    this.board = new Board(root, this.game.givens);
    this.coach = new Coach(root, this);
    this.selected = Math.max(0, this.game.position.digits.indexOf(0));
    this.clock = find(root, ".player-clock");

    find(root, "table").role = "grid";
    this.board.cells.forEach((td, cell) => {
      td.role = "gridcell";
      if (this.game.givens[cell]) td.ariaReadOnly = "true";
      td.style.setProperty("--distance", String(Math.hypot(rowOf(cell) - 4, columnOf(cell) - 4)));
    });
    this.show();
  }

  /** @type {Record<string, () => void>} what buttons and keys do, by name */
  actions = {
    erase: () => this.#edit(erase(this.game.position, this.selected)),
    undo: () => this.#change(() => this.game.undo(), "Undone"),
    redo: () => this.#change(() => this.game.redo(), "Redone"),
    restart: () => {
      this.#change(() => this.game.restart(), "The grid is cleared");
      this.focus();
    },
    auto: () => {
      const auto = !this.game.position.auto;
      this.move({ ...this.game.position, auto }, auto ? "Candidates filled in" : "Your own notes");
    },
    pencil: () => {
      this.pencil = !this.pencil;
      this.announce(this.pencil ? "Writing notes" : "Writing digits");
    },
    check: () => this.coach.check(),
    hint: () => this.coach.advance(),
    advance: () => this.coach.advance(),
    dismiss: () => this.coach.dismiss(),
    pause: () => this.#pause(!this.paused),
    resume: () => this.#pause(false),
  };

  /** @param {string} name one of the actions */
  act(name) {
    if (this.game.solved ? name !== "restart" : this.paused && name !== "pause" && name !== "resume") return;
    this.begun = true;
    this.actions[name]();
    this.show();
  }

  /**
   * Writes a digit or a note in the selected cell. The digit that is there already is erased.
   * @param {number} digit
   * @param {boolean} other whether to write a note instead of a digit, or the reverse
   */
  enter(digit, other) {
    if (this.game.solved || this.paused) return;
    this.begun = true;
    const { position } = this.game;
    if (this.pencil !== other) this.#edit(toggleMark(position, this.selected, digit));
    else this.#edit(write(position, this.selected, position.digits[this.selected] === digit ? 0 : digit));
  }

  /** @param {number} cell */
  select(cell) {
    this.selected = cell;
    this.begun = true;
    this.show();
  }

  focus() {
    this.board.cells[this.selected].focus({ preventScroll: true });
  }

  /** @param {string} text for screen readers */
  announce(text) {
    const voice = find(this.root, ".player-voice");
    // The same words twice would not be read again.
    voice.textContent = voice.textContent === text ? `${text}.` : text;
  }

  /**
   * @param {import("./position.js").Position} next
   * @param {string} [words] what to announce; by default the selected cell
   */
  move(next, words) {
    this.#change(() => this.game.move(next), words);
  }

  /** @param {import("./position.js").Position} next with the selected cell changed */
  #edit(next) {
    if (!this.game.givens[this.selected]) return this.move(next);
    this.announce("That digit is given");
    this.show();
  }

  /**
   * @param {() => void} change
   * @param {string} [words]
   */
  #change(change, words) {
    change();
    this.coach.dismiss();
    this.show();
    this.announce(words ?? this.board.cells[this.selected].ariaLabel ?? "");
    const { solved, blanks } = this.game;
    this.root.classList.toggle("celebrating", solved);
    if (!this.game.save() && !this.#warnedOfStorage && !solved) {
      this.#warnedOfStorage = true;
      this.coach.say({ stage: "unsaved", title: "This game is not being kept", body: "The browser does not let this page store anything, so leave it open until you finish." });
    } else if (solved) {
      find(this.root, ".player-finish").focus();
      this.announce(`Solved! ${this.#result()}`);
    } else if (blanks === 0) {
      this.coach.say({ stage: "full", title: "Not quite", body: "The grid is full, but the underlined digits clash." });
    }
  }

  /** @param {boolean} paused */
  #pause(paused) {
    this.paused = paused;
    this.show();
    this.game.save();
    if (paused) find(this.root, "[data-action=resume]").focus();
    else this.focus();
  }

  #result() {
    const { seconds, hints } = this.game;
    return `In ${clockText(seconds)}, with ${hints === 0 ? "no hints" : plural(hints, "hint")}.`;
  }

  /** Runs the clock only while the player can see an unfinished grid. */
  tick() {
    this.game.running = this.begun && !this.paused && !document.hidden && !this.game.solved;
    this.clock.textContent = clockText(this.game.seconds);
  }

  show() {
    const { root, game, coach, pencil, paused } = this;
    const { solved, position } = game;
    this.tick();
    // A step that argues from candidates needs them on show.
    const shown = coach.step && coach.step.technique !== "hidden-single" ? { ...game.mended, auto: true } : position;
    const selected = this.begun && !solved && !coach.step ? this.selected : undefined;
    this.board.show(shown, { selected, wrong: coach.wrong, marked: coach.marked });
    this.board.cells.forEach((td, cell) => {
      td.tabIndex = cell === this.selected ? 0 : -1;
      td.ariaSelected = String(cell === selected);
    });

    for (const [name, on] of Object.entries({ pencil, paused, solved })) root.classList.toggle(name, on);
    find(root, ".player-pause").hidden = !paused;
    find(root, ".player-controls").inert = paused;
    find(root, ".player-finish").hidden = !solved;
    find(root, ".player-result").textContent = this.#result();
    find(root, ".player-left").textContent = solved ? "" : `${game.blanks} to go`;
    find(root, "[data-action=pause]").ariaPressed = String(paused);
    find(root, "[data-action=pencil]").ariaPressed = String(pencil);
    find(root, "[data-action=auto]").ariaPressed = String(position.auto);
    find(root, "[data-action=undo]").ariaDisabled = String(!game.canUndo);
    find(root, "[data-action=redo]").ariaDisabled = String(!game.canRedo);
    for (const digit of DIGITS) {
      const left = Math.max(0, 9 - position.digits.filter((d) => d === digit).length);
      const button = find(root, `[data-digit="${digit}"]`);
      button.classList.toggle("done", left === 0);
      find(button, "small").textContent = left ? `${left} left` : "done";
    }
  }
}

// One cell on the page: its editor, its buttons and the notes on its output.
import { button, element, reveal } from "../dom.js";
import { tr } from "../language.js";
import { ignoreEnded } from "./notebook.js";
import { whyNoScript } from "../python/files.js";
import { asset, FROM_DISK } from "../site.js";
import * as status from "../status.js";
import * as store from "../work/store.js";

const NEEDS_INSTALL = tr(
  "Diese Zelle braucht pandas oder scikit-learn und läuft deshalb nicht im Browser. " +
    "Sie läuft in JupyterLab: mit „make lab“ oder im heruntergeladenen Notebook.",
);
const NOT_REACHED = tr("Diese Zelle kam nicht an die Reihe, weil noch eine weiter oben lief.");
const NEEDS_SERVER = tr("Ausführen geht nicht aus einer Datei, nur im Netz oder mit „make serve“.");

let failedImports = 0; // a browser never asks twice for a module's address

/** @returns {Promise<typeof import("./editor.js")>} */
function editorModule() {
  const attempt = failedImports ? `&try=${failedImports}` : "";
  return import(asset(RUNTIME.editor) + attempt);
}

/** How many characters of `code` stand before the place of the last click. @param {Element} code */
function clickedOffset(code) {
  const { anchorNode, anchorOffset } = /** @type {Selection} */ (getSelection());
  if (!anchorNode || !code.contains(anchorNode)) return Infinity;
  const before = new Range();
  before.setStart(code, 0);
  before.setEnd(anchorNode, anchorOffset);
  return before.toString().length;
}

/** @param {import("./notebook.js").Cell} cell */
function stateOf(cell) {
  if (cell.waiting) return "running";
  if (cell.failed) return "failed";
  return cell.live ? "done" : "";
}

const TEXT_FIELD = "textarea, input:not([type=range], [type=radio], [type=checkbox])";

/** The cell whose reset Ctrl+Z takes back. @type {CellView | undefined} */
let lastReset;

// Outside a field, the browser would undo the typing in whichever editor had the focus last.
document.addEventListener("keydown", (event) => {
  const inField = event.target instanceof Element && event.target.matches(TEXT_FIELD);
  const shortcut = (event.ctrlKey || event.metaKey) && !event.altKey;
  const undoOrRedo = shortcut && /^[zy]$/i.test(event.key);
  if (inField || !undoOrRedo) return;
  event.preventDefault();
  if (event.key === "z" && !event.shiftKey) lastReset?.undoReset();
});

export class CellView {
  #hadFigure = false;
  /** @type {ReturnType<typeof import("./editor.js").mount> | undefined} */
  #editor;
  #note = element("div", { className: "live-note", hidden: true });
  #noted = "";
  #buttons = {
    run: button(tr("Ausführen"), () => this.run(), "live-run"),
    stop: button(tr("Stopp"), () => this.notebook.stop()),
    edit: button(tr("Bearbeiten"), () => this.#edit(Infinity)),
    all: button(tr("Alles ausführen"), () => this.page.runAll()),
    undo: button(tr("Rückgängig"), () => this.undoReset(), "live-reset"),
    reset: button(tr("Zurücksetzen"), () => this.#reset(), "live-reset"),
  };

  /**
   * @param {import("./notebook.js").Notebook} notebook
   * @param {import("./notebook.js").Cell} cell
   * @param {HTMLElement} root
   * @param {Map<import("./notebook.js").Cell, CellView>} views All of the page's, this one too.
   * @param {{edits: import("./edits.js").Edits, runAll: () => void}} page
   */
  constructor(notebook, cell, root, views, page) {
    this.notebook = notebook;
    this.cell = cell;
    this.root = root;
    this.views = views;
    this.page = page;
    this.input = root.querySelector(".cell_input");
    this.code = this.input?.querySelector("pre");
    /** @type {HTMLElement} */
    this.output =
      root.querySelector(".cell_output") ?? element("div", { className: "cell_output" });
    const bar = element("div", { className: "live-bar" });
    this.input?.append(bar);
    if (!cell.runnable) bar.append(NEEDS_INSTALL);
    else if (FROM_DISK) bar.append(NEEDS_SERVER);
    else this.#makeLive(bar);
  }

  /** @param {HTMLElement} bar */
  #makeLive(bar) {
    if (!this.output.isConnected) this.root.append(this.output);
    this.output.before(this.#note);
    this.#buttons.run.title = tr("Umschalt+Eingabe oder Strg+Eingabe");
    this.#buttons.undo.title = tr("Holt den Code zurück, den du zurückgesetzt hast");
    bar.append(...Object.values(this.#buttons));
    const { code } = this;
    code?.addEventListener("click", () => {
      const selecting = getSelection()?.type === "Range";
      if (!selecting) this.#edit(clickedOffset(code));
    });
    for (const type of ["input", "pointerdown", "keydown"])
      this.output.addEventListener(type, (event) => this.#renewFigure(event), { capture: true });
  }

  /**
   * A slider or a point must not go on showing what the code no longer says.
   * @param {Event} event
   */
  #renewFigure({ type, target, isTrusted }) {
    const { notebook, cell } = this;
    const moved = type === "input" || /** @type {Element} */ (target).matches(".handle");
    // A proof moves its slider as the page scrolls, and that is no request for Python.
    if (moved && isTrusted && notebook.stale(cell) && !cell.waiting)
      notebook.run(cell).catch(ignoreEnded);
  }

  /** Also while an error stands in the figure's place. */
  get hasFigure() {
    return this.#hadFigure || this.output.querySelector("figure.explorer") !== null;
  }

  /**
   * Run the cell. After an edit, go on to the next figure, which is where the edit shows, and to the
   * errors below, which it may have mended.
   */
  async run() {
    const { notebook, cell } = this;
    if (cell.waiting) return;
    const changed = notebook.stale(cell);
    try {
      await notebook.run(cell);
      if (changed && !cell.failed) await this.#runAffected();
    } catch (error) {
      ignoreEnded(error);
    }
  }

  async #runAffected() {
    const { notebook } = this;
    const below = notebook.below(this.cell).filter((cell) => cell.stopped !== cell.source);
    const nextFigure = below.find((cell) => this.views.get(cell)?.hasFigure);
    for (const cell of below) {
      const showsEdit = cell === nextFigure && !this.hasFigure;
      const mayBeMended = cell.failed || cell.figureFailed;
      if ((showsEdit || mayBeMended) && notebook.stale(cell)) await notebook.run(cell);
    }
  }

  /** Show a source other than the book's. @param {string} source */
  setSource(source) {
    this.cell.source = source;
    this.#editor?.replace(source);
    if (!this.#editor && this.code) {
      this.code.textContent = source; // all there is to see if the editor does not arrive
      this.#mount();
    }
    this.root.querySelector("details.hide")?.setAttribute("open", "");
  }

  update() {
    const { notebook, cell } = this;
    const stale = cell.runnable && notebook.stale(cell) && this.output.childElementCount > 0;
    this.#hadFigure = this.hasFigure;
    this.root.dataset.state = stateOf(cell);
    this.root.classList.toggle("live-stale", stale);
    this.root.classList.toggle("live-edited", cell.edited);
    this.#updateButtons();
    this.#updateNote(stale);
  }

  #updateButtons() {
    const { waiting, edited } = this.cell;
    const { run, stop, edit, all, reset, undo } = this.#buttons;
    run.textContent = waiting ? tr("Läuft …") : tr("Ausführen");
    stop.hidden = !waiting;
    edit.hidden = Boolean(this.#editor);
    all.hidden = !edited;
    reset.hidden = !edited;
    undo.hidden = !store.discardedAt(this.#place);
    undo.textContent = edited ? tr("Früherer Code") : tr("Rückgängig");
  }

  /** @param {boolean} stale */
  #updateNote(stale) {
    const { notebook, cell } = this;
    const { interruption } = cell;
    const failedAbove = () => notebook.above(cell).find((each) => each.failed);
    if (stale && cell.waiting) {
      this.#say(tr("Wird neu berechnet …"));
    } else if (interruption?.at && interruption.at.place < cell.place) {
      const toCell = button(tr("Zur Zelle"), () => this.#show(cell.interruption?.at));
      this.#say(`${NOT_REACHED} ${interruption.message}`, toCell);
    } else if (interruption) {
      this.#say(interruption.message);
    } else if (stale) {
      const renew = button(tr("Neu berechnen"), () => this.run());
      this.#say(tr("Diese Ausgabe ist veraltet."), renew);
    } else if (cell.live && failedAbove()) {
      const toCell = button(tr("Zur Zelle"), () => this.#show(failedAbove()));
      this.#say(tr("Eine Zelle weiter oben ist nicht durchgelaufen."), toCell);
    } else {
      this.#say("");
    }
  }

  /** @param {string} text @param {Node[]} actions */
  #say(text, ...actions) {
    if (text === this.#noted) return;
    this.#noted = text;
    this.#note.hidden = !text;
    this.#note.replaceChildren(element("span", {}, text), ...actions);
  }

  /** @param {import("./notebook.js").Cell | undefined} cell */
  #show(cell) {
    if (cell) this.views.get(cell)?.reveal();
  }

  reveal() {
    reveal(this.output.childElementCount ? this.output : this.root);
  }

  get #place() {
    return this.page.edits.place(this.cell);
  }

  #reset() {
    store.discard([this.#place]);
    lastReset = this;
    this.#afterSwap();
  }

  undoReset() {
    store.restore([this.#place]);
    lastReset = undefined;
    this.#afterSwap();
    this.root.scrollIntoView({ block: "nearest" });
  }

  #afterSwap() {
    const { cell } = this;
    if (cell.stopped) {
      cell.failed = false;
      cell.interruption = undefined;
    }
    this.update();
    this.#buttons.run.focus();
    // The code that comes back may be an endless loop, so only the book's runs unasked.
    if (cell.live && !cell.edited) this.run();
  }

  /** @param {number} offset */
  async #edit(offset) {
    await this.#mount();
    this.#editor?.focus(offset);
  }

  async #mount() {
    const module = await editorModule().catch(async () => {
      failedImports += 1;
      const { message } = await whyNoScript(asset(RUNTIME.editor));
      const failure = tr("Der Editor ließ sich nicht laden.");
      status.warn("editor", `${failure} ${message}`, () => this.#mount());
    });
    if (!module || this.#editor) return;
    const parent = element("div", { className: "live-editor" });
    this.input?.firstElementChild?.replaceWith(parent);
    this.#editor = module.mount(parent, this.cell.source, {
      onEdit: (source) => {
        if (source === this.cell.source) return; // from setSource, and no edit of this tab's
        this.cell.source = source;
        lastReset = undefined;
        this.page.edits.save(this.cell);
      },
      onRun: () => this.run(),
    });
    this.update();
  }
}

// One cell on the page: its editor, its buttons and the notes on its output.
import { button, element, reveal } from "../dom.js";
import { ignoreEnded } from "./notebook.js";
import { whyNoScript } from "../python/files.js";
import { asset, FROM_DISK } from "../site.js";
import * as status from "../status.js";
import * as store from "../work/store.js";

const NEEDS_INSTALL =
  "Diese Zelle braucht pandas oder scikit-learn und läuft deshalb nicht im Browser. " +
  "Sie läuft in JupyterLab: mit „make lab“ oder im heruntergeladenen Notebook.";
const NEEDS_SERVER = "Ausführen geht nicht aus einer Datei, nur im Netz oder mit „make serve“.";

let failedImports = 0; // a browser never asks twice for a module's address

/** @returns {Promise<typeof import("./editor.js")>} */
const editorModule = () =>
  import(asset(RUNTIME.editor) + (failedImports ? `&try=${failedImports}` : ""));

/** How many characters of `code` stand before the place of the last click. @param {Element} code */
function clickedOffset(code) {
  const { anchorNode, anchorOffset } = /** @type {Selection} */ (getSelection());
  if (!anchorNode || !code.contains(anchorNode)) return Infinity;
  const before = new Range();
  before.setStart(code, 0);
  before.setEnd(anchorNode, anchorOffset);
  return before.toString().length;
}

/** The cell that was reset last. @type {CellView | undefined} */
let lastReset;

// Outside a field, the browser would undo the typing in whichever editor had the focus last.
document.addEventListener("keydown", (event) => {
  const inField = /** @type {Element} */ (event.target).matches?.(
    "textarea, input:not([type=range], [type=radio], [type=checkbox])",
  );
  if (inField || !(event.ctrlKey || event.metaKey) || event.altKey || !/^[zy]$/i.test(event.key))
    return;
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
    run: button("Ausführen", () => this.run(), "live-run"),
    stop: button("Stopp", () => this.notebook.stop()),
    edit: button("Bearbeiten", () => this.#edit(Infinity)),
    all: button("Alles ausführen", () => this.page.runAll()),
    reset: button("Zurücksetzen", () => this.#reset(), "live-reset"),
    undo: button("Rückgängig", () => this.undoReset(), "live-reset"),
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
    if (!cell.runnable || FROM_DISK) {
      this.input?.append(
        element("div", { className: "live-bar" }, cell.runnable ? NEEDS_SERVER : NEEDS_INSTALL),
      );
      return;
    }
    if (!this.output.isConnected) root.append(this.output);
    this.output.before(this.#note);
    this.#buttons.run.title = "Umschalt+Eingabe";
    this.#buttons.undo.title = "Holt deinen Code zurück (Strg+Z)";
    this.input?.append(element("div", { className: "live-bar" }, ...Object.values(this.#buttons)));
    this.code?.addEventListener("click", ({ currentTarget }) => {
      if (getSelection()?.type !== "Range")
        this.#edit(clickedOffset(/** @type {Element} */ (currentTarget)));
    });
    // A slider or a point must not go on showing what the code no longer says.
    const renew = (/** @type {Event} */ { type, target, isTrusted }) => {
      const moved = type === "input" || /** @type {Element} */ (target).matches(".handle");
      // A proof moves its slider as the page scrolls, and that is no request for Python.
      if (moved && isTrusted && notebook.stale(cell) && !cell.waiting)
        notebook.run(cell).catch(ignoreEnded);
    };
    for (const type of ["input", "pointerdown", "keydown"])
      this.output.addEventListener(type, renew, true);
  }

  /** Also while an error stands in the figure's place. */
  get hasFigure() {
    return (this.#hadFigure ||= Boolean(this.output.querySelector("figure.explorer")));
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
      if (!changed || cell.failed) return;
      const below = notebook.below(cell).filter((each) => each.stopped !== each.source);
      const next = this.hasFigure
        ? undefined
        : below.find((each) => this.views.get(each)?.hasFigure);
      for (const each of below) {
        if ((each === next || each.failed || each.figureFailed) && notebook.stale(each))
          await notebook.run(each);
      }
    } catch (error) {
      ignoreEnded(error);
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
    const { interruption } = cell;
    this.#hadFigure = this.hasFigure;
    const stale = cell.runnable && notebook.stale(cell) && this.output.childElementCount > 0;
    const failed = () => (cell.live ? notebook.above(cell).find((each) => each.failed) : undefined);
    this.root.dataset.state = cell.waiting
      ? "running"
      : cell.failed
        ? "failed"
        : cell.live
          ? "done"
          : "";
    this.root.classList.toggle("live-stale", stale);
    this.root.classList.toggle("live-edited", cell.edited);
    this.#buttons.run.textContent = cell.waiting ? "Läuft …" : "Ausführen";
    this.#buttons.stop.hidden = !cell.waiting;
    this.#buttons.edit.hidden = Boolean(this.#editor);
    this.#buttons.reset.hidden = this.#buttons.all.hidden = !cell.edited;
    this.#buttons.undo.hidden = !store.discardedAt(this.#place);

    if (stale && cell.waiting) this.#say("Wird neu berechnet …");
    else if (interruption?.at && interruption.at.place < cell.place) {
      const text = `Diese Zelle kam nicht an die Reihe, weil noch eine weiter oben lief. ${interruption.message}`;
      this.#say(
        text,
        button("Zur Zelle", () => this.#show(cell.interruption?.at)),
      );
    } else if (interruption) this.#say(interruption.message);
    else if (stale)
      this.#say(
        "Diese Ausgabe ist veraltet.",
        button("Neu berechnen", () => this.run()),
      );
    else if (failed())
      this.#say(
        "Eine Zelle weiter oben ist nicht durchgelaufen.",
        button("Zur Zelle", () => this.#show(failed())),
      );
    else this.#say("");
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
    ((cell && this.views.get(cell)) ?? this).reveal();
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
      failedImports++;
      const { message } = await whyNoScript(asset(RUNTIME.editor));
      status.warn("editor", `Der Editor ließ sich nicht laden. ${message}`, () => this.#mount());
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

// A page's cells and the order in which they run. It knows nothing of editors or of the page.
import { tr } from "../language.js";
import { Ended, NotLoaded, Python } from "../python/python.js";
import * as status from "../status.js";
import { mayHaveOverflowed, SMALL_INTEGERS } from "./integers.js";

/**
 * @typedef {import("../python/python.js").Output} Output
 * @typedef {import("../figures/figure.js").FrameSource} Frame
 * @typedef {{id: string, source: string, original?: string, runnable: boolean}} CellData
 * @typedef {object} Display Takes the outputs of one run of a cell.
 * @property {(output: import("../python/python.js").TextOutput) => void} text
 * @property {(figure: FigureDescription, frame: Frame) => void} figure
 * @property {(finished: boolean) => void} close Not finished if Python ended on the way.
 */

export class Cell {
  /**
   * The source that the present Python ran, unless a cell above has run since.
   * @type {string | undefined}
   */
  ran;
  /**
   * An edit that had to be stopped, which running a cell below does not try again.
   * @type {string | undefined}
   */
  stopped;
  failed = false;
  /** Whether one of its figures has met an error since it ran. */
  figureFailed = false;
  /**
   * Why its last run did not finish, and in which cell Python was then.
   * @type {{message: string, at?: Cell} | undefined}
   */
  interruption;
  waiting = 0;
  /** The sources, down to this cell's, that its output comes from. */
  basis = "";
  /** Whether the output comes from this browser, and not from the book's build. */
  live = false;
  /** Whether a cell above has run since that output. */
  overtaken = false;
  /**
   * The figures of its last run, and the Python that holds them.
   * @type {{python: Python, id: number}[]}
   */
  figures = [];
  /** Only code that runs apart from the page's cells has this. @type {Display | undefined} */
  apart;

  /** @param {CellData} data @param {number} place */
  constructor({ id, source, original = source, runnable }, place) {
    this.place = place;
    this.id = id;
    /** The German book's code. An edit is stored under it, and so shows in every language. */
    this.original = original;
    /** The book's code in the page's language. */
    this.given = source;
    this.source = source;
    this.runnable = runnable;
  }

  get edited() {
    return this.source !== this.given;
  }
}

export class Notebook {
  /** @type {(cell: Cell) => Display} */
  display = () => ({ text() {}, figure() {}, close() {} });
  onChange = () => {};
  /** @type {(cell: Cell, outputs: Output[]) => void} */
  onRan = () => {};
  /** @type {Python | undefined} */
  #python;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  /**
   * Replaced when Python ends, which cancels the runs that wait.
   * @type {{reason?: Ended, at?: Cell}}
   */
  #batch = {};

  /** @param {string} id of the script in which booktools/site/cells.py wrote the cells */
  constructor(id = "live-cells") {
    /** @type {{name: string, cells: CellData[]}} */
    const { name, cells } = JSON.parse(document.getElementById(id)?.textContent ?? "");
    this.name = name;
    this.cells = cells.map((data, place) => new Cell(data, place));
    for (const cell of this.cells) cell.basis = this.#basis(cell);
  }

  /** @param {Cell} cell */
  above(cell) {
    return this.cells.filter((each) => each.runnable && each.place < cell.place);
  }

  /** @param {Cell} cell */
  below(cell) {
    return this.cells.filter((each) => each.runnable && each.place > cell.place);
  }

  /** Whether the output may differ from what the code on the page would give. @param {Cell} cell */
  stale(cell) {
    return cell.overtaken || cell.basis !== this.#basis(cell);
  }

  /**
   * Run the cells above that have not run, then this one. As in Jupyter, a cell that failed has
   * run. Rejects with `Ended` if Python is stopped or cannot load.
   * @param {Cell} cell
   * @param {{again?: boolean, all?: boolean}} options `again: false` leaves the cell alone if it has
   *   run; `all` runs those above in any case.
   */
  async run(cell, { again = true, all = false } = {}) {
    const batch = this.#batch;
    const job = this.#queue.then(() => {
      if (batch.reason) throw batch.reason;
      return this.#startAndRun(cell, again, all);
    });
    this.#queue = job.catch((error) => {
      if (batch.reason && !(error instanceof NotLoaded))
        cell.interruption = { message: error.message, at: batch.at };
    });
    cell.interruption = undefined;
    cell.waiting += 1;
    this.onChange();
    try {
      await job;
    } finally {
      cell.waiting -= 1;
      this.onChange();
    }
  }

  /**
   * Run code that is no cell. It needs none of them, and leaves their variables and outputs alone.
   * @param {string} source @param {Display} display
   */
  async runApart(source, display) {
    const aboveAll = -1;
    const guest = new Cell({ id: "", source, runnable: true }, aboveAll);
    guest.apart = display;
    await this.run(guest);
    return !guest.failed;
  }

  /**
   * Put back the output that the cell's present code has given before.
   * @param {Cell} cell @param {string} text
   */
  restore(cell, text) {
    const display = this.display(cell);
    display.text({ kind: "result", text });
    display.close(true);
    cell.basis = this.#basis(cell);
    this.onChange();
  }

  /** What a cell reads has changed, though its code may not have. @param {Cell} cell */
  outdate(cell) {
    this.#outdate([cell, ...this.below(cell)]);
    this.onChange();
  }

  /** @param {Cell[]} cells */
  #outdate(cells) {
    for (const cell of cells) {
      cell.ran = undefined;
      cell.overtaken = cell.live;
    }
  }

  stop = () =>
    this.#python?.end(new Ended(tr("Gestoppt. Python startet beim nächsten Ausführen neu.")));

  /** @param {Cell} cell @param {boolean} again @param {boolean} all */
  async #startAndRun(cell, again, all) {
    try {
      const python = await this.#start();
      if (all) this.#forgetRuns();
      await status.working(this.#runDownTo(python, cell, again), this.stop);
    } catch (error) {
      if (error instanceof Ended) {
        this.#batch.reason = error;
        this.#batch = {};
      }
      if (error instanceof NotLoaded) {
        const retry = () => this.run(cell, { all }).catch(ignoreEnded);
        status.warn("python", error.message, cell.apart ? undefined : retry);
      }
      throw error;
    }
  }

  #forgetRuns() {
    for (const cell of this.cells) {
      cell.ran = undefined;
      cell.stopped = undefined;
    }
  }

  /** @param {Cell} cell */
  #basis(cell) {
    return JSON.stringify([...this.above(cell), cell].map((each) => each.source));
  }

  async #start() {
    if (this.#python && !this.#python.ended) return this.#python;
    for (const cell of this.cells) {
      cell.ran = undefined;
      if (cell.stopped !== cell.source) cell.interruption = undefined;
    }
    try {
      this.#python = new Python(status.loading(this.stop));
      await this.#python.ready;
      return this.#python;
    } finally {
      status.show("python");
    }
  }

  /** @param {Python} python @param {Cell} last @param {boolean} again */
  async #runDownTo(python, last, again) {
    for (const cell of this.above(last)) {
      const tried = cell.source === cell.ran || cell.source === cell.stopped;
      if (!tried) await this.#runOne(python, cell);
    }
    if (again || last.ran !== last.source) await this.#runOne(python, last);
  }

  /** @param {Python} python @param {Cell} cell */
  async #runOne(python, cell) {
    const { source, edited, basis, live, overtaken } = cell; // as they are before this run
    const display = cell.apart ?? this.display(cell);
    /** @type {Output[]} */
    const outputs = [];
    /** @type {Cell["figures"]} */
    const figures = [];

    /** @param {Output} output */
    const show = (output) => {
      outputs.push(output);
      if (output.kind !== "figure") return display.text(output);
      const place = figures.length;
      figures.push({ python, id: output.id });
      cell.figures = figures;
      display.figure(output, (request) => this.#frame(cell, place, request));
    };

    this.#begin(cell);
    try {
      const finished = await python.call(cell.apart ? "run_apart" : "run", source, show);
      cell.failed = !finished;
      cell.figures = figures;
      const texts = outputs.filter(({ kind }) => kind !== "figure").map(({ text }) => text);
      if (edited && texts.some(mayHaveOverflowed))
        display.text({ kind: "note", text: SMALL_INTEGERS });
    } catch (error) {
      // What it showed before stays, unless new outputs have begun to replace it.
      cell.basis = basis;
      cell.live = live;
      cell.overtaken = overtaken || outputs.length > 0;
      if (edited) {
        cell.failed = true;
        cell.stopped = source;
      }
      if (!cell.apart) this.#batch.at = cell;
      cell.interruption = { message: /** @type {Error} */ (error).message, at: cell };
      throw error;
    } finally {
      display.close(!python.ended);
      if (!python.ended) this.onRan(cell, outputs);
      this.onChange();
    }
  }

  /** Note that a cell is about to run, which outdates those below it. @param {Cell} cell */
  #begin(cell) {
    cell.ran = cell.source;
    cell.basis = this.#basis(cell);
    cell.live = true;
    cell.overtaken = false;
    cell.stopped = undefined;
    cell.interruption = undefined;
    cell.figureFailed = false;
    if (!cell.apart) this.#outdate(this.below(cell));
  }

  /** @param {Cell} cell @param {number} place @param {unknown} request */
  async #frame(cell, place, request) {
    if (cell.figures[place]?.python.ended) await this.run(cell, { again: false });
    const figure = cell.figures[place];
    if (!figure) throw new Error(NO_FIGURE);
    try {
      return await status.working(figure.python.call("frame", [figure.id, request]), this.stop);
    } catch (error) {
      cell.figureFailed = !(error instanceof Ended);
      throw error;
    }
  }
}

export const NO_FIGURE = tr(
  "Der Code zu diesem Bild läuft nicht durch. Sieh dir seine Fehlermeldung an.",
);

/**
 * The reader has been told when Python ended; any other error is a fault of ours.
 * @param {unknown} error
 */
export function ignoreEnded(error) {
  if (!(error instanceof Ended)) throw error;
}

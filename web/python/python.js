// The page's end of worker.js: starts it, passes calls on and ends it.
import { tr } from "../language.js";
import { asset, FROM_DISK, NEEDS_SERVER } from "../site.js";
import * as chosen from "./chosen.js";
import { explain, whyNoScript } from "./files.js";

/**
 * @typedef {{kind: "stdout" | "stderr" | "result" | "error" | "note", text: string}} TextOutput
 * @typedef {TextOutput | {kind: "figure"} & FigureDescription} Output
 * @typedef {object} Call
 * @property {(value: any) => void} resolve
 * @property {(error: Error) => void} reject
 * @property {(output: Output) => void} [onOutput]
 */

/** Python is gone, with all its variables. The message is for the reader. */
export class Ended extends Error {}
export class NotLoaded extends Ended {
  /** @param {string} cause */
  constructor(cause) {
    super(tr("Python ließ sich nicht laden. {cause}", { cause }));
  }
}

const crashed = () => tr("Python ist abgestürzt und startet beim nächsten Ausführen neu.");

/** One life of the worker. */
export class Python {
  /** @type {Ended | undefined} */
  ended;
  #worker;
  #started = false;
  /** The worker answers in order. @type {Call[]} */
  #calls = [];
  /** The reader's files, as the worker has them. */
  #files = new Map();

  /** @param {(share: number) => void} onProgress */
  constructor(onProgress) {
    if (FROM_DISK) throw new Ended(NEEDS_SERVER);
    const address = asset(RUNTIME.worker);
    try {
      this.#worker = new Worker(address, { type: "module" });
    } catch (error) {
      throw new NotLoaded(explain(error));
    }
    this.#worker.postMessage({ edition: globalThis.EDITION });
    const firstAnswer = new Promise((resolve, reject) => this.#calls.push({ resolve, reject }));
    this.ready = firstAnswer.then(() => {
      this.#started = true;
    });
    this.#worker.onerror = async ({ message }) => {
      const error = message || (await whyNoScript(address));
      this.#fail(explain(error));
    };
    this.#worker.onmessage = ({ data }) => {
      if (this.ended) return;
      if ("progress" in data) onProgress(data.progress);
      else if ("output" in data) this.#calls[0].onOutput?.(data.output);
      else if ("fatal" in data) this.#fail(data.fatal);
      else if ("error" in data.answer) this.#calls.shift()?.reject(new Error(data.answer.error));
      else this.#calls.shift()?.resolve(data.answer.value);
    };
  }

  /** @param {string} cause */
  #fail(cause) {
    this.end(this.#started ? new Ended(crashed(), { cause }) : new NotLoaded(cause));
  }

  /**
   * Call a function of kernel.py, once `ready`.
   * @param {"run" | "run_apart" | "frame"} method
   * @param {unknown} request
   * @param {Call["onOutput"]} [onOutput]
   * @returns {Promise<any>}
   */
  call(method, request, onOutput) {
    return new Promise((resolve, reject) => {
      if (this.ended) return reject(this.ended);
      const files = chosen.all() === this.#files ? undefined : chosen.all();
      this.#files = chosen.all();
      this.#worker.postMessage({ method, request, files });
      this.#calls.push({ resolve, reject, onOutput });
    });
  }

  /**
   * A gentler interrupt needs shared memory, and so headers that a plain server does not send.
   * @param {Ended} reason
   */
  end(reason) {
    this.ended ??= reason;
    this.#worker.terminate();
    for (const call of this.#calls.splice(0)) call.reject(reason);
  }
}

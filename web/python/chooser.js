// Lets the reader choose or drop a file for a cell that has the line `path = None`.
import { button, element } from "../dom.js";
import { tr } from "../language.js";
import * as chosen from "./chosen.js";

const MOST_MEGABYTES = 5;
const INVITATION = /^path = None\b/m;
const PATH = /^path *= *(?:None\b|r?"(?:\\.|[^"\n])*"|r?'[^'\n]*')/m;

/**
 * @typedef {object} Host The cell.
 * @property {HTMLElement} root
 * @property {{original: string, source: string}} cell
 * @property {(source: string) => void} edit Change the code, as if the reader had typed it.
 * @property {() => void} outdate This cell and those below it must run again.
 */

/** @param {string} name */
const pathLine = (name) => `path = ${JSON.stringify(name)}`;

/** @param {Host} host */
export function offerChooser(host) {
  if (INVITATION.test(host.cell.original)) new Chooser(host);
}

class Chooser {
  #host;
  #list = element("ul", {});
  #message = element("p", { role: "status" });

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
    const input = element("input", { type: "file", hidden: true });
    input.onchange = async () => {
      await this.#take([...(input.files ?? [])]);
      input.value = ""; // or choosing the mended file again would be no change
    };
    const terms = tr(
      "oder hierher ziehen: eine CSV-Datei bis {limit} MB. Sie bleibt in deinem Browser.",
      { limit: MOST_MEGABYTES },
    );
    const choose = button(tr("Datei wählen"), () => input.click());
    const parts = [input, choose, element("span", {}, terms), this.#list, this.#message];
    host.root.prepend(element("div", { className: "live-files" }, ...parts));
    // Before the editor, which would paste the whole file.
    for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"]))
      host.root.addEventListener(type, (event) => this.#drag(event), { capture: true });
    chosen.load().then(() => this.#showFiles());
  }

  /** @param {DragEvent} event */
  #drag(event) {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    this.#host.root.classList.toggle("live-dropping", event.type === "dragover");
    if (event.type === "drop") this.#take([...event.dataTransfer.files]);
  }

  /** @param {File[]} files */
  async #take(files) {
    if (files.length > 1) this.#say(tr("Nimm eine Datei nach der anderen."));
    else if (files.length) this.#say(await this.#keep(files[0]));
  }

  /** Resolves to what the reader is told. @param {File} file */
  async #keep(file) {
    const name = file.name.normalize("NFC"); // as a keyboard types it
    if (file.size > MOST_MEGABYTES * 1e6) {
      return tr(
        "„{name}“ ist größer als {limit} MB. Lösche Spalten, die du nicht brauchst, " +
          "oder lade das Notebook herunter und rechne in Jupyter.",
        { name, limit: MOST_MEGABYTES },
      );
    }
    const bytes = await file.arrayBuffer().catch(() => null);
    if (!bytes) return tr("„{name}“ ließ sich nicht lesen. Ist es ein Ordner?", { name });
    const lasts = await chosen.add(name, bytes);
    const { source } = this.#host.cell;
    const line = pathLine(name);
    this.#host.edit(source.replace(PATH, () => line));
    this.#changed();
    const next = PATH.test(source)
      ? tr("In der Zelle steht nun {line}. Beschreibe dort die Spalten, und führe sie aus.", {
          line,
        })
      : tr("Lies die Datei in der Zelle mit {line}.", { line });
    const warning = tr(
      "Der Browser speichert die Datei nicht. Wähle sie nach dem Neuladen erneut.",
    );
    return lasts ? next : `${next} ${warning}`;
  }

  /** @param {string} name */
  async #remove(name) {
    await chosen.remove(name);
    const { source } = this.#host.cell;
    this.#host.edit(
      source.replace(PATH, (line) => (line === pathLine(name) ? "path = None" : line)),
    );
    this.#changed();
    this.#say(tr("„{name}“ ist aus dem Browser entfernt.", { name }));
  }

  #changed() {
    this.#host.outdate();
    this.#showFiles();
  }

  #showFiles() {
    const items = [...chosen.all().keys()].map((name) => {
      const remove = button(tr("Entfernen"), () => this.#remove(name));
      remove.ariaLabel = tr("{name} entfernen", { name });
      return element("li", {}, element("code", {}, name), remove);
    });
    this.#list.replaceChildren(...items);
  }

  /** @param {string} text */
  #say(text) {
    this.#message.textContent = text;
  }
}

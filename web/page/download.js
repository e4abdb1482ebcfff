// The download menu saves its files, whatever type the server gives them.
import { element } from "../dom.js";
import * as status from "../status.js";

/** @typedef {{cells: {id: string, source: string | string[], cell_type: string, [more: string]: unknown}[]}} NotebookFile */

const links = () => /** @type {HTMLAnchorElement[]} */ ([...document.querySelectorAll(".dropdown-download-buttons a")]);

/** @param {string} ending */
const linkTo = (ending) => links().find(({ pathname }) => pathname.endsWith(ending))?.href ?? "";

/** A page opened from disk may run a script but not fetch a file, so a script brings the notebook.
 * @param {string} address @returns {Promise<NotebookFile>} */
const load = (address) =>
  new Promise((resolve, onerror) => {
    const script = element("script", { src: `${address}.js`, onerror });
    script.onload = () => resolve(/** @type {any} */ (script).notebook);
    document.head.append(script);
  });

/** Save the page's notebook. @param {(notebook: NotebookFile) => void} [change] */
export async function downloadNotebook(change) {
  const address = linkTo(".ipynb");
  const failed = () => status.warn("download", "Das Notebook ließ sich nicht laden.", () => downloadNotebook(change));
  const notebook = await load(address).catch(failed);
  if (!notebook) return;
  change?.(notebook);
  const install = notebook.cells.find((cell) => cell.id === "install");
  // Only the browser knows the site's address.
  if (install) install.source = [`%pip install --quiet "rlmlib[figures] @ ${linkTo(".whl")}"\n`, ...install.source.slice(-1)];
  const file = new Blob([JSON.stringify(notebook, null, 1)], { type: "application/x-ipynb+json" });
  element("a", { href: URL.createObjectURL(file), download: decodeURIComponent(address.split("/").pop() ?? "") }).click();
}

for (const link of links()) {
  link.download = "";
  link.removeAttribute("target");
  if (!link.pathname.endsWith(".ipynb")) continue;
  link.addEventListener("click", (event) => {
    event.preventDefault();
    downloadNotebook();
  });
}

// The download menu saves its files, whatever type the server gives them.
import { element, saveFile } from "../dom.js";
import * as status from "../status.js";

/** @typedef {{cells: {id: string, source: string | string[], cell_type: string, [more: string]: unknown}[]}} NotebookFile */

const links = () =>
  /** @type {HTMLAnchorElement[]} */ ([
    ...document.querySelectorAll(".dropdown-download-buttons a"),
  ]);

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

/** @type {((notebook: NotebookFile) => void) | undefined} */
let change;

/** Have every download of the notebook changed first. @param {typeof change} how */
export const beforeDownload = (how) => void (change = how);

export async function downloadNotebook() {
  const address = linkTo(".ipynb");
  const failed = () =>
    status.warn("download", "Das Notebook ließ sich nicht laden.", downloadNotebook);
  const notebook = await load(address).catch(failed);
  if (!notebook) return;
  change?.(notebook);
  const install = notebook.cells.find((cell) => cell.id === "install");
  // Only the browser knows the site's address.
  if (install)
    install.source = [
      `%pip install --quiet "rlmlib[figures] @ ${linkTo(".whl")}"\n`,
      ...install.source.slice(-1),
    ];
  saveFile(
    decodeURIComponent(address.split("/").pop() ?? ""),
    JSON.stringify(notebook, null, 1),
    "application/x-ipynb+json",
  );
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

// The download menu saves its files, whatever type the server gives them.
import { element, saveFile } from "../dom.js";
import { tr } from "../language.js";
import * as status from "../status.js";

/**
 * @typedef {{cells: {id: string, source: string | string[], cell_type: string, [more: string]:
 * unknown}[]}} NotebookFile
 */

const links = () =>
  /** @type {HTMLAnchorElement[]} */ ([
    ...document.querySelectorAll(".dropdown-download-buttons a"),
  ]);

/** @param {string} ending */
const linkTo = (ending) =>
  /** @type {HTMLAnchorElement} */ (links().find(({ pathname }) => pathname.endsWith(ending)));

/**
 * A page opened from disk may run a script but not fetch a file, so a script brings the notebook.
 * It is made from the notebook, and shares its version.
 * @param {HTMLAnchorElement} link
 * @returns {Promise<NotebookFile>}
 */
const load = (link) =>
  new Promise((resolve, onerror) => {
    const script = element("script", {
      src: link.href.replace(/\.ipynb(?=\?|$)/, "$&.js"),
      onerror,
    });
    script.onload = () => resolve(/** @type {any} */ (script).notebook);
    document.head.append(script);
  });

/**
 * As built, the first two lines name a wheel beside the notebook. Only the browser knows the
 * site's address.
 * @param {NotebookFile} notebook
 */
function installFromSite(notebook) {
  const install = notebook.cells.find((cell) => cell.id === "install");
  if (!install) return;
  const line = `%pip install --quiet "rlmlib[figures] @ ${linkTo(".whl").href}"\n`;
  install.source = [line, ...install.source.slice(2)];
}

/** @type {((notebook: NotebookFile) => void) | undefined} */
let change;

/** Have every download of the notebook changed first. @param {typeof change} how */
export const beforeDownload = (how) => void (change = how);

export async function downloadNotebook() {
  const link = linkTo(".ipynb");
  const failed = () =>
    status.warn("download", tr("Das Notebook ließ sich nicht laden."), downloadNotebook);
  const notebook = await load(link).catch(failed);
  if (!notebook) return;
  change?.(notebook);
  installFromSite(notebook);
  saveFile(link.download, JSON.stringify(notebook, null, 1), "application/x-ipynb+json");
}

for (const link of links()) {
  link.download = decodeURIComponent(link.pathname.split("/").pop() ?? "");
  link.removeAttribute("target");
  if (!link.pathname.endsWith(".ipynb")) continue;
  link.addEventListener("click", (event) => {
    event.preventDefault();
    downloadNotebook();
  });
}

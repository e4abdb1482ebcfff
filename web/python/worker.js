// The thread in which Python runs, so that no cell can freeze the page. python.js talks to it.
import { language, tr } from "../language.js";
import { cutOff, explain, fetchFile, Unavailable, whyNoScript } from "./files.js";

/** @param {string} file */
const address = (file) => new URL(file, import.meta.url).href;

const noWebAssembly = () =>
  tr(
    "In diesem Browser ist WebAssembly abgeschaltet, etwa durch einen Blockierungs- oder Sicherheitsmodus.",
  );

/** @param {unknown} error @returns {Promise<never>} */
function giveUp(error) {
  postMessage({ fatal: explain(error) });
  return new Promise(() => {}); // the page ends this worker
}

const plainFetch = fetch;
let received = 0;

/** @param {Response} response */
async function count(response) {
  const reader = response.body?.getReader();
  while (reader) {
    const { done, value: chunk } = await reader.read();
    if (done) return;
    received += chunk.length;
    postMessage({ progress: received / RUNTIME.bytes });
  }
}

/**
 * Pyodide fetches its own files, tells nobody how far it is, and waits for ever if one is missing.
 * @type {typeof fetch}
 */
async function watchedFetch(resource, options) {
  const file = String(resource);
  const response = await fetchFile(file, options).catch(giveUp);
  count(response.clone()).catch(() => giveUp(cutOff(file)));
  // Browsers compile WebAssembly only under its own type, which not every server knows.
  const type = "application/wasm";
  const mistyped = file.endsWith(".wasm") && response.headers.get("Content-Type") !== type;
  return mistyped ? new Response(response.body, { headers: { "Content-Type": type } }) : response;
}

/** @param {string} name */
function script(name) {
  const file = address(`${RUNTIME.pyodide}/${name}`);
  return import(file).catch(async () => Promise.reject(await whyNoScript(file)));
}

/** @param {string} name */
async function fetchArchive(name) {
  const file = address(name);
  const response = await watchedFetch(file);
  return response.arrayBuffer().catch(() => giveUp(cutOff(file)));
}

async function load() {
  /** @type {[typeof import("pyodide"), any]} */
  const [{ loadPyodide }, compiled] = await Promise.all([
    script("pyodide.js"),
    script("pyodide.asm.js"),
  ]);
  return loadPyodide({
    indexURL: address(RUNTIME.pyodide),
    stdLibURL: address(RUNTIME.standardLibrary),
    createPyodideModule: compiled.default,
  });
}

/** The paths of the reader's files. @type {string[]} */
let placed = [];

/** @param {import("pyodide").PyodideAPI} pyodide @param {Map<string, ArrayBuffer>} files */
function placeFiles({ FS }, files) {
  for (const path of placed) if (FS.analyzePath(path).exists) FS.unlink(path);
  placed = [];
  for (const [name, bytes] of files) {
    const path = `${FS.cwd()}/${name}`;
    FS.writeFile(path, new Uint8Array(bytes));
    placed.push(path);
  }
}

async function start() {
  if (!self.WebAssembly) throw new Unavailable(noWebAssembly());
  // Pyodide also waits for ever if its WebAssembly is refused.
  const { instantiateStreaming } = WebAssembly;
  WebAssembly.instantiateStreaming = (...given) => instantiateStreaming(...given).catch(giveUp);
  self.onunhandledrejection = ({ reason }) => giveUp(reason);
  self.fetch = watchedFetch;
  const [pyodide, ...archives] = await Promise.all([load(), ...RUNTIME.packages.map(fetchArchive)]);
  self.fetch = plainFetch;
  self.onunhandledrejection = null;
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const archive of archives) pyodide.unpackArchive(archive, "zip", { extractDir });
  pyodide.setStdin({ error: true });
  pyodide.pyimport("rlmbook.language").use(language());
  const kernel = pyodide.pyimport("kernel");

  onmessage = ({ data: { method, request, files } }) => {
    /** @param {string} output */
    const send = (output) => postMessage({ output: JSON.parse(output) });
    try {
      if (files) placeFiles(pyodide, files);
      const answer = kernel[method](JSON.stringify(request), send);
      postMessage({ answer: JSON.parse(answer) });
    } catch (error) {
      giveUp(error); // the kernel catches all that Python can recover from
    }
  };
  postMessage({ answer: {} });
}

// A worker loads no script with the page's words, so the first message brings them.
onmessage = ({ data: { edition } }) => {
  globalThis.EDITION = edition;
  start().catch(giveUp);
};

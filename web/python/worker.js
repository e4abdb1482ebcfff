// The thread in which Python runs, so that no cell can freeze the page. python.js talks to it.

/** @param {string} file */
const address = (file) => new URL(file, import.meta.url).href;

/** @param {unknown} error */
const giveUp = (error) => postMessage({ fatal: String(error) });

// Pyodide fetches its own files, tells nobody how far it is, and waits for ever if one is missing.
const plainFetch = fetch;
let received = 0;

/** @param {Response} response */
async function count(response) {
  const reader = response.body?.getReader();
  for (let chunk; (chunk = (await reader?.read())?.value); ) {
    received += chunk.length;
    postMessage({ progress: received / RUNTIME.bytes });
  }
}

/** @type {typeof fetch} */
async function watchedFetch(resource, options) {
  try {
    const response = await plainFetch(resource, options);
    if (!response.ok) throw new Error(`${response.status} ${response.url}`);
    count(response.clone()).catch(giveUp);
    return response;
  } catch (error) {
    giveUp(error);
    return new Promise(() => {}); // the page ends this worker
  }
}

/** @returns {Promise<typeof import("pyodide")>} */
const loader = () => import(address(`${RUNTIME.pyodide}/pyodide.mjs`));

async function start() {
  self.fetch = watchedFetch;
  const [pyodide, ...archives] = await Promise.all([
    loader().then(({ loadPyodide }) => loadPyodide({ stdLibURL: address(RUNTIME.standardLibrary) })),
    ...RUNTIME.packages.map(async (file) => (await fetch(address(file))).arrayBuffer()),
  ]);
  self.fetch = plainFetch;
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const archive of archives) pyodide.unpackArchive(archive, "zip", { extractDir });
  pyodide.setStdin({ error: true });
  const kernel = pyodide.pyimport("kernel");

  onmessage = ({ data: { method, request } }) => {
    /** @param {string} output */
    const send = (output) => postMessage({ output: JSON.parse(output) });
    try {
      postMessage({ answer: JSON.parse(kernel[method](JSON.stringify(request), send)) });
    } catch (error) {
      giveUp(error); // the kernel catches all that Python can recover from
    }
  };
  postMessage({ answer: {} });
}

start().catch(giveUp);

// Runs notebooks in the built site's Python, all in one start of it.
// Reads {name: [source, …]} and writes {name: [{done, outputs}, …]}, both as JSON.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { loadPyodide } from "pyodide";

const live = process.argv[2];
const runtime = JSON.parse(readFileSync(join(live, "runtime.json"), "utf8"));
const file = (address) => join(live, address.split("?")[0]);
const pyodide = await loadPyodide({ stdLibURL: file(runtime.standardLibrary) });
const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
for (const name of runtime.packages)
  pyodide.unpackArchive(new Uint8Array(readFileSync(file(name))), "zip", { extractDir });

const results = {};
for (const [name, sources] of Object.entries(await json(process.stdin))) {
  // Our own modules are imported afresh, so that no notebook profits from the one before it.
  pyodide.runPython(`
import sys
sys.dont_write_bytecode = False
for name in [*sys.modules]:
    if name.partition(".")[0] in ("kernel", "advice", "rlmlib", "rlmbook"):
        del sys.modules[name]`);
  const kernel = pyodide.pyimport("kernel");
  results[name] = sources.map((source) => {
    const outputs = [];
    const answer = kernel.run(JSON.stringify(source), (output) => outputs.push(JSON.parse(output)));
    return { done: JSON.parse(answer).value, outputs };
  });
}
process.stdout.write(JSON.stringify(results));

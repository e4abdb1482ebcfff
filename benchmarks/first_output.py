"""From the first click to the first output, beside a bare Pyodide; and what is fetched for it."""

import gzip
import statistics
import tempfile
from pathlib import Path
from typing import Any

from playwright.sync_api import BrowserContext, sync_playwright

from booktools import ROOT, SITE, chromium, serve
from booktools.site import runtime

ROUNDS = 5
CHAPTERS = "chapters/00_einleitung.html", "chapters/03_stabilitaet.html"
LIVE = SITE / "_static" / "live"

# Pyodide as npm has it and NumPy as PyPI has it, fetched at the same time, in a worker.
BARE = """async ([folder, archive]) => {
    const source = `
        import { loadPyodide } from "${folder}/pyodide.mjs";
        const numpy = fetch("${archive}").then(response => response.arrayBuffer());
        const pyodide = await loadPyodide();
        pyodide.unpackArchive(await numpy, "wheel");
        postMessage(pyodide.runPython("import numpy; numpy.__version__"));`;
    const address = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
    const start = performance.now();
    await new Promise((resolve, reject) => Object.assign(
        new Worker(address, { type: "module" }), { onmessage: resolve, onerror: reject }));
    return performance.now() - start;
}"""

# Runs the first cell that has an output, be it a figure, and so all cells above it.
OURS = """async () => {
    const cell = document.querySelector(".cell:has(.live-run):has(.cell_output > *)");
    const start = performance.now();
    cell.querySelector(".live-run").click();
    await new Promise(resolve => new MutationObserver(() => cell.querySelector("[data-kind]")
        && resolve()).observe(cell, { subtree: true, childList: true }));
    if (document.querySelector("[data-kind=error]")) throw new Error("a cell failed");
    return performance.now() - start;
}"""

sent: list[Path] = []


class Counting(serve.Handler):
    def copyfile(self, source: Any, outputfile: Any) -> None:
        if Path(source.name).is_relative_to(LIVE):
            sent.append(Path(source.name))
        super().copyfile(source, outputfile)


def seconds(context: BrowserContext, address: str, script: str, argument: Any = None) -> float:
    with context.new_page() as page:
        page.goto(address)
        page.evaluate("Promise.all([MathJax.startup.promise, document.fonts.ready])")
        return float(page.evaluate(script, argument)) / 1000


def compare_times(root: str, site: str) -> None:
    stock = runtime.PYODIDE, *runtime.third_party().glob("numpy*.whl")
    files = [root + path.relative_to(ROOT).as_posix() for path in stock]
    runs = {"bare Pyodide and NumPy": (CHAPTERS[0], BARE)} | {c: (c, OURS) for c in CHAPTERS}
    times: dict[str, list[float]] = {name: [] for name in runs}
    with chromium.browser() as browser:
        for _ in range(ROUNDS):
            for name, (chapter, script) in runs.items():
                with browser.new_context() as empty_cache:
                    times[name].append(seconds(empty_cache, site + chapter, script, files))
    bare = statistics.median(times["bare Pyodide and NumPy"])
    for name, each in times.items():
        median, spread = statistics.median(each), f"{min(each):.2f} to {max(each):.2f}"
        print(f"{name}: median {median:.2f} s ({spread}), {median / bare:.2f}× bare")


def weigh(site: str) -> None:
    """With a profile on disk, since a private window's cache refuses large files."""
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as profile:
        launch = playwright.chromium.launch_persistent_context
        with launch(profile, executable_path=chromium.find(playwright)) as context:
            for chapter in CHAPTERS:
                sent.clear()
                seconds(context, site + chapter, OURS)
                print(f"fetched by {chapter}: {megabytes(*sent):.2f} MB gzipped")
    print(f"fetched by the first edit: {megabytes(LIVE / 'editor.js'):.2f} MB gzipped")
    print(f"fetched unasked: {1000 * megabytes(LIVE.parent / 'book.js'):.0f} kB gzipped")


def megabytes(*files: Path) -> float:
    return sum(len(gzip.compress(file.read_bytes(), 6)) for file in files) / 1e6


if __name__ == "__main__":
    with serve.in_background(ROOT, Counting) as served:
        book = f"{served}{SITE.relative_to(ROOT).as_posix()}/"
        compare_times(served, book)
        weigh(book)

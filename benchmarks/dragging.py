"""A dragged move on the page, from the pointer's event to the new picture, beside its solves."""

import json
import statistics

from playwright.sync_api import Browser

from booktools import SITE, chromium, notebooks, serve

REFRESH = 1000 / 60  # ms
MOVES = 40

# Runs before a chapter's first cell, and adds the time spent in the solvers to every frame.
STOPWATCH = """
import time as _time, rlmlib as _rlm
from rlmbook.figures import in_pyodide as _page
_spent = []
def _timed(call):
    def timed(*arguments, **keywords):
        start, earlier = _time.perf_counter(), len(_spent)
        result = call(*arguments, **keywords)
        _spent[earlier:] = [1000 * (_time.perf_counter() - start)]
        return result
    return timed
_rlm.Learner.fit, _rlm.replace_one = _timed(_rlm.Learner.fit), _timed(_rlm.replace_one)
_page.frame = lambda *a, frame=_page.frame: _spent.clear() or frame(*a) | {"ms": sum(_spent)}
"""
BEFORE_THE_PAGE = """document.addEventListener("readystatechange", () => {
    const cells = document.getElementById("live-cells"), data = JSON.parse(cells.textContent);
    data.cells[0].source = %s + data.cells[0].source;
    cells.textContent = JSON.stringify(data);
}, { once: true })"""

DRAG = """async ([id, moves]) => {
    await document.getElementById(id).explorer.wake();
    const figure = document.getElementById(id).explorer, times = [];
    const drawn = () => new Promise(done => figure.addEventListener("frame", done, { once: true }));
    if (!figure.frame) await drawn();
    figure.element.scrollIntoView({ behavior: "instant" });
    const handle = figure.element.querySelector(".handle");
    const { x, y } = handle.getBoundingClientRect();
    handle.dispatchEvent(new PointerEvent("pointerdown", { clientX: x, clientY: y }));
    for (let k = 1; k <= moves; k++) {
        await new Promise(requestAnimationFrame);
        const start = performance.now();
        dispatchEvent(new PointerEvent("pointermove", { clientX: x + k / 2, clientY: y + k }));
        await drawn();
        await Promise.all(figure.images.map(image => image.decode()));
        times.push([performance.now() - start, figure.frame.ms]);
    }
    dispatchEvent(new PointerEvent("pointerup"));
    return times;
}"""


def measure(browser: Browser, address: str) -> None:
    with browser.new_page() as page:
        page.add_init_script(BEFORE_THE_PAGE % json.dumps(STOPWATCH))
        page.goto(address)
        for name in page.eval_on_selector_all(
            ".explorer:has(.handle)", "all => all.map(e => e.id)"
        ):
            move, solves = map(
                statistics.median, zip(*page.evaluate(DRAG, [name, MOVES]), strict=True)
            )
            limit = 2 * solves + REFRESH
            print(f"{name}: {move:.0f} ms, solves {solves:.0f} ms, {move / limit:.2f}× the target")


if __name__ == "__main__":
    with serve.in_background(SITE) as site, chromium.browser() as launched:
        for chapter in (path for path in notebooks() if path.stem[0].isdigit()):
            measure(launched, f"{site}chapters/{chapter.stem}.html")

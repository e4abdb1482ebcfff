"""From Enter to the verdict on a typed line of a proof, once the page's Python is up."""

import statistics

from playwright.sync_api import Page

from booktools import SITE, chromium, serve
from booktools.course import exercises
from tests.book.routes import ROUTES

# The time ends when the line's state is in the page.
TIMED = """async ([sheet, line]) => {
    const field = sheet.querySelector("textarea");
    field.value = line;
    const start = performance.now();
    field.form.requestSubmit();
    await new Promise(resolve => new MutationObserver(
        () => sheet.querySelector(".written-lines").textContent.includes("ungeprüft") || resolve()
    ).observe(sheet, { subtree: true, childList: true }));
    return performance.now() - start;
}"""


def milliseconds(page: Page, number: str, routes: list[list[str]]) -> list[float]:
    sheet = page.locator(f"#aufgabe-{number.lower().replace('.', '-')} .rung-3")
    sheet.locator("summary").click()
    sheet.get_by_role("textbox").click()
    page.evaluate(TIMED, [sheet.element_handle(), "0 <= 0"])  # waits for Python
    times = []
    for lines in routes:
        sheet.get_by_role("button", name="Von vorn").click()
        for line in lines:
            page.wait_for_timeout(300)  # nobody types faster, and MathJax sets the last line
            times.append(page.evaluate(TIMED, [sheet.element_handle(), line]))
        assert "Richtig" in sheet.locator(".exercise-verdict").inner_text()
    return times


def main() -> None:
    routes: dict[str, list[list[str]]] = {}
    for (number, _), lines in ROUTES.items():
        routes.setdefault(number, []).append(lines)
    print("| proof | lines | median | longest |\n| --- | --- | --- | --- |")
    with chromium.browser() as browser, serve.in_background(SITE) as site:
        for number in routes:
            with browser.new_page() as page:
                page.goto(f"{site}chapters/{exercises()[number].stem}.html")
                times = milliseconds(page, number, routes[number])
            middle, longest = statistics.median(times), max(times)
            print(f"| {number} | {len(times)} | {middle:.0f} ms | {longest:.0f} ms |")


if __name__ == "__main__":
    main()

import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from booktools import SITE, chromium, serve

PATIENCE = 60_000  # ms, for a busy machine; nothing here measures speed
expect.set_options(timeout=PATIENCE)
# A test's page is closed before V8's best compilers, or its sparing use of memory, could pay off.
SHORT_LIVED = "--liftoff-only --no-turbofan --min-semi-space-size=64 --initial-old-space-size=512"
NO_MATHJAX = {
    "content_type": "text/javascript",
    "body": "MathJax = {startup: {promise: Promise.resolve()}}",
}


@pytest.fixture(scope="package")
def browser():
    assert SITE.exists(), "run `make book` first"
    with chromium.browser(f"--js-flags={SHORT_LIVED}") as launched:
        yield launched


@pytest.fixture(scope="package")
def bases():
    """The site's address as files, and below a sub-path of a server."""
    with serve.in_background(SITE.parent) as address:
        yield {"file": f"{SITE.as_uri()}/", "http": f"{address}html/"}


@contextmanager
def visiting(browser, bases):
    """Opens pages. A request that leaves the site, a missing file or a script error fails."""
    faults, contexts = [], []

    def open_page(name, via="file", width=1280, height=800, formulas=True, **options):
        def refuse(route):
            faults.append(f"outside request: {route.request.url}")
            route.abort()

        contexts.append(browser.new_context(viewport={"width": width, "height": height}, **options))
        contexts[-1].route(re.compile(f"^(?!{re.escape(bases[via])})"), refuse)
        if not formulas:  # most of a page's loading time
            contexts[-1].route("**/mathjax/**", lambda route: route.fulfill(**NO_MATHJAX))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda note: note.type == "error" and faults.append(note.text))
        page.goto(bases[via] + name)
        if options.get("java_script_enabled", True):
            page.evaluate("Promise.all([window.MathJax?.startup?.promise, document.fonts.ready])")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def visit(browser, bases):
    with visiting(browser, bases) as open_page:
        yield open_page


@pytest.fixture(scope="module")
def visit_once(browser, bases):
    """For a page that a module's tests share, since loading it costs more than they do."""
    with visiting(browser, bases) as open_page:
        yield open_page

"""Scripts that find what a page has failed to fit or to typeset."""

TOO_WIDE = """selector => [...document.querySelectorAll(selector)]
    .filter(e => e.scrollWidth > e.clientWidth + 1).map(e => e.textContent.slice(0, 80))"""
# Playwright's own search would take a quarter of a second among the elements of the formulas.
UNSET = """() => [...document.querySelectorAll(
    ".math:not(:has(mjx-container)), mjx-merror, mjx-mtext[style*=red]")].map(e => e.textContent)"""

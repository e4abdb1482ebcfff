"""axe-core, without the thousands of elements that would only repeat another's verdict."""

from axe_playwright_python.base import AXE_SCRIPT

# axe can judge neither glyphs nor MathML, and in a cell one token of a kind is like the next.
WITHOUT_REPEATS = """() => {
    const formulas = [...document.querySelectorAll("mjx-container")];
    const widths = formulas.map(e => e.querySelector("mjx-math").offsetWidth);
    formulas.forEach((e, k) => {
        Object.assign(e, { role: "img", ariaLabel: e.textContent, textContent: "" });
        e.style.cssText = `display: inline-block; width: ${widths[k]}px; height: 1em`;
    });
    for (const code of document.querySelectorAll("pre")) {
        const kinds = new Set();
        for (const token of code.querySelectorAll("span:not([style], :has(*))")) {
            const kind = [token.className, token.textContent.trim().length > 1].join();
            if (kinds.has(kind)) token.replaceWith(token.textContent);
            kinds.add(kind);
        }
        code.normalize();
    }
}"""
# Texts in the same letters on the same backgrounds have the same contrast. Three stand for each
# such look, since axe gives no verdict on one that is covered. Nor does it on a single character.
RUN = """async (part, { options, legible }) => {
    const looks = new Map(), lookOf = new Map();
    const visit = (e, behind) => {
        const s = getComputedStyle(e);
        const layer = `${s.background} ${s.opacity} ${s.filter} ${s.mixBlendMode}`;
        if (!/^rgba\\(0, 0, 0, 0\\) none .* 1 none normal$/.test(layer)) behind += layer;
        const text = [...e.childNodes].map(n => n instanceof Text ? n.data.trim() : "").join("");
        const letters = [s.color, s.fontSize, s.fontWeight, s.textShadow];
        const look = [behind, e.localName, letters, /\\w/.test(text)].join();
        e.removeAttribute("data-sample");
        if ((text.length > 1 || e.matches("input, textarea, select")) && e.checkVisibility())
            looks.set(look, [...looks.get(look) ?? [], e]);
        for (const child of e.children)
            if (child.contains(part) || part.contains(child)) visit(child, behind);
    };
    visit(document.documentElement, "");
    for (const look of legible) looks.delete(look);
    for (const [look, alike] of looks)
        for (const k of [0, alike.length >> 1, -1]) {
            alike.at(k).setAttribute("data-sample", "");
            lookOf.set(alike.at(k), look);
        }
    axe.configure({ rules: [{ id: "color-contrast", selector: "[data-sample]" }] });
    // axe's own reports would describe every node that passes.
    axe.addReporter("as found", (rules, _, resolve) => resolve(rules));
    const rules = await axe.run(part, { ...options, preload: false, reporter: "as found" });
    const serious = node => ["serious", "critical"].includes(node.impact);
    const measured = node => node.any[0]?.data?.contrastRatio;
    return {
        broken: rules.flatMap(({ id, violations }) => violations.filter(serious).slice(0, 1)
            .map(({ node }) => [id, node.element.outerHTML.slice(0, 200)])),
        passed: rules.find(({ id }) => id === "color-contrast").passes.filter(measured)
            .map(({ node }) => lookOf.get(node.element)),
    };
}"""
LEGIBLE = set()  # looks whose contrast axe has measured and passed, on any page so far


def violations(page, part="article.bd-article", **options):
    """The serious ones, each as its rule and the first element that breaks it."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    found = page.locator(part).evaluate(RUN, {"options": options, "legible": [*LEGIBLE]})
    if not found["broken"]:
        LEGIBLE.update(found["passed"])
    return found["broken"]

"""axe-core, without the thousands of elements that would only repeat another's verdict."""

from axe_playwright_python.base import AXE_SCRIPT
from axe_playwright_python.sync_playwright import Axe

# axe can judge neither glyphs nor MathML, and in a cell one token of a kind is like the next.
WITHOUT_REPEATS = """() => {
    const formulas = [...document.querySelectorAll("mjx-math")];
    const sizes = formulas.map(e => `display:inline-block; width:${e.offsetWidth}px; height:1em`);
    formulas.forEach((e, k) => { e.replaceChildren(); e.style.cssText = sizes[k] });
    for (const mathml of document.querySelectorAll("mjx-assistive-mml"))
        mathml.textContent = mathml.textContent;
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
SAMPLE_EACH_LOOK = """part => {
    const looks = new Map();
    const visit = (e, behind) => {
        const s = getComputedStyle(e);
        const layer = `${s.background} ${s.opacity} ${s.filter} ${s.mixBlendMode}`;
        if (!/^rgba\\(0, 0, 0, 0\\) none .* 1 none normal$/.test(layer)) behind += layer;
        const text = [...e.childNodes].map(n => n instanceof Text ? n.data.trim() : "").join("");
        const letters = [s.color, s.fontSize, s.fontWeight, s.textShadow];
        const look = [behind, e.localName, letters, text.length > 1, /\\w/.test(text)].join();
        e.removeAttribute("data-sample");
        if (e.checkVisibility()) looks.set(look, [...looks.get(look) ?? [], e]);
        for (const child of e.children) visit(child, behind);
    };
    visit(part, "");
    for (const alike of looks.values())
        for (const k of [0, alike.length >> 1, -1]) alike.at(k).setAttribute("data-sample", "");
}"""
SAMPLES_ONLY = "axe.configure({ rules: [{ id: 'color-contrast', selector: '[data-sample]' }] })"


def violations(page, part="article.bd-article", **options):
    """The serious ones, each as its rule and the first element that breaks it."""
    page.locator(part).evaluate(SAMPLE_EACH_LOOK)
    # axe would fetch the style sheets again, and describe every node that passes.
    options |= {"preload": False, "resultTypes": ["violations"]}
    found = Axe(f"{AXE_SCRIPT};\n{SAMPLES_ONLY}").run(page, part, options).response["violations"]
    serious = [each for each in found if each["impact"] in ("serious", "critical")]
    return [(each["id"], each["nodes"][0]["html"][:200]) for each in serious]

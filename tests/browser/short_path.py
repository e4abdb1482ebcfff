"""How far a reader scrolls on the way from the introduction to the proof of Satz 13.8."""

from booktools import notebooks

PAGES = [f"chapters/{path.stem}.html" for path in notebooks()[:5]]
LAPTOP = {"width": 1366, "height": 768}
# From the top of the page. The reading ends with the proof, or else before the questions.
SCREENS = """() => {
    const edge = (selector, side) =>
        (document.querySelector(selector)?.getBoundingClientRect()[side] + scrollY) / innerHeight;
    return {
        picture: edge(".explorer img", "top"),
        end: edge("#beweis-13-8", "bottom") || edge("section:has(> .frage)", "top"),
    };
}"""

"""The way from the introduction to the proof of Satz 13.8 is short, and its pictures come early."""

from booktools import notebooks

WIDTH, HEIGHT = 1366, 768
# Pixels from the top of the page. The reading ends with the proof, or else before the exercises.
PLACES = """() => {
    const edge = (selector, side) =>
        document.querySelector(selector)?.getBoundingClientRect()[side] + scrollY;
    return {
        picture: edge(".explorer img", "top"),
        end: edge("#beweis-13-8", "bottom") || edge("section:has(> .aufgabe)", "top"),
    };
}"""


def test_the_proof_ends_within_22_screens_and_each_first_picture_begins_within_1_2(visit):
    pictures, lengths = {}, {}
    for path in notebooks()[:5]:
        page = visit(f"chapters/{path.stem}.html", width=WIDTH)
        page.set_viewport_size({"width": WIDTH, "height": HEIGHT})
        places = page.evaluate(PLACES)
        pictures[path.stem], lengths[path.stem] = places["picture"] / HEIGHT, places["end"] / HEIGHT
        page.close()
    assert all(0 < screens <= 1.2 for screens in pictures.values()), pictures
    del lengths["04_fazit"]
    assert sum(lengths.values()) <= 22, lengths

"""A reader's hand on a figure, on a page or on a slide."""

import numpy as np

DISC = "#bild-wie-weit-die-loesung-wandert"
SHOWN = """figure => Promise.all([...figure.querySelectorAll('img')].map(
    image => image.decode().then(() => image.src)))"""
STATE = "selector => document.querySelector(selector).explorer"
RESTING = f"""selector => {{
    const {{ source, busy, request }} = ({STATE})(selector);
    return source && !busy && request.places;
}}"""


def assert_every_slider_changes_its_picture(page):
    # Handles, since a locator searches the whole page again for each step.
    for figure in page.query_selector_all("figure.explorer"):
        for slider in figure.query_selector_all("input[type=range]"):
            before, start = figure.evaluate(SHOWN), int(slider.input_value())
            slider.press("Home" if start else "End")
            assert figure.evaluate(SHOWN) != before
            press_to(page, start)
            assert figure.evaluate(SHOWN) == before


def press_to(page, index):
    """Move the slider that has the focus."""
    for key in "Home", *["ArrowRight"] * index:
        page.keyboard.press(key)


def middle(locator):
    box = locator.bounding_box()
    return np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])


def places(page, selector):
    """The points as data, once Python has drawn the last move."""
    return page.wait_for_function(RESTING, arg=selector, timeout=120_000).json_value()


def drag(page, handle, by, touch=False):
    handle.evaluate("e => e.scrollIntoView({block: 'center', behavior: 'instant'})")
    start = middle(handle)
    way = [dict(zip("xy", start + np.array(by) * k / 5, strict=True)) for k in range(6)]
    if touch:
        device = page.context.new_cdp_session(page)
        kinds = ["touchStart", *["touchMove"] * 5, "touchEnd"]
        for kind, points in zip(kinds, [*([each] for each in way), []], strict=True):
            device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    else:
        page.mouse.move(**way[0])
        page.mouse.down()
        page.mouse.move(**way[-1], steps=5)
        page.mouse.up()


def on_top(locator):
    """Whether a finger in its middle would meet it, without scrolling."""
    meets = "(e, [x, y]) => e.contains(document.elementFromPoint(x, y))"
    return locator.evaluate(meets, middle(locator).tolist())

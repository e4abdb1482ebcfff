"""Sliders, dragging and the buttons under a figure, as a reader uses them."""

import re
from xml.etree import ElementTree

import numpy as np
from playwright.sync_api import expect
from pytest import approx

from booktools.run import run
from tests.book.renderers import without_matplotlib

from .figures import (
    DISC,
    SHOWN,
    STATE,
    assert_every_slider_changes_its_picture,
    drag,
    middle,
    on_top,
    places,
    press_to,
)
from .forms import submit

CHAPTER = "chapters/03_stabilitaet.html"


def test_sliders_follow_keys_mouse_and_finger_from_disk(visit):
    page = visit(CHAPTER, width=375, has_touch=True, formulas=False, reduced_motion="reduce")
    page.evaluate("document.querySelectorAll('article details').forEach(box => box.open = true)")
    assert page.get_by_role("slider").count() > 5
    assert_every_slider_changes_its_picture(page)
    figure = page.locator(DISC)
    slider = figure.get_by_label("Stärke α")
    for press in slider.tap, slider.click:
        slider.press("End")
        before = figure.evaluate(SHOWN)
        press(position={"x": 5, "y": 10})
        assert figure.evaluate(SHOWN) != before
        expect(slider).to_have_attribute("aria-valuetext", "0,02")


def test_the_solver_follows_a_dragged_point_and_a_link_leads_there(visit):
    page = visit(CHAPTER, "http", width=375, has_touch=True, formulas=False)
    handle, image = page.locator(f"{DISC} .handle"), page.locator(f"{DISC} img").first
    slider = page.locator(f"{DISC} input").first
    start = int(slider.input_value())
    with without_matplotlib():
        native = run("03_stabilitaet").figures[0]
    for touch, width in (True, 375), (False, 1280):
        page.set_viewport_size({"width": width, "height": 800})
        page.evaluate("Promise.allSettled(document.getAnimations().map(each => each.finished))")
        before = middle(handle) - middle(image)
        drag(page, handle, (17, 43), touch)
        dragged = places(page, DISC)["x_new"]
        assert middle(handle) - middle(image) == approx(before + (17, 43), abs=2)
        expect(page.locator(f"{DISC} .readout")).to_have_text(native.scene(x_new=dragged).readout)

        handle.press("ArrowRight")
        x, y = places(page, DISC)["x_new"]
        assert x > dragged[0] + 0.01 and y == approx(dragged[1], abs=1e-3)
        drag(page, handle, (-150, 0), touch)
        assert np.hypot(*places(page, DISC)["x_new"]) == approx(1)
        slider.press("End")
        press_to(page, start)
        assert places(page, DISC) == {}

    # No address could bring back the figure of a verdict.
    task = page.locator("#aufgabe-3-4")
    submit(task, "0,2; -1", "1", "3; 1")
    expect(task.locator(".tools button:visible")).to_have_text(["Vollbild", "Bild speichern"])

    drag(page, handle, (30, 0))
    last = places(page, DISC)["x_new"]
    page.locator(DISC).get_by_role("button", name="Link").click()
    page.goto(page.locator(f"{DISC} .status a").get_attribute("href"))
    assert places(page, DISC)["x_new"] == approx(last, abs=1e-5)


def test_moves_never_queue_up(visit):
    asked = visit(CHAPTER, formulas=False).evaluate(
        f"""async selector => {{
            const [figure, asked] = [({STATE})(selector), []];
            figure.source = async ({{ position }}) => (asked.push(position[0]), figure.frame);
            for (let k = 0; k < 10; k++) figure.choose("x_new", k);
            await new Promise(resolve => setTimeout(resolve));
            return asked;
        }}""",
        DISC,
    )
    assert asked == [0, 9]


def test_from_disk_a_dragged_point_snaps_to_its_stops_and_the_page_says_why(visit):
    page = visit(CHAPTER, formulas=False)
    drag(page, page.locator(f"{DISC} .handle"), (140, 100))
    expect(page.locator(f"{DISC} input").first).to_have_attribute("aria-valuetext", "(1; 0)")
    expect(page.locator(f"{DISC} .status")).to_contain_text("make serve")


def test_the_front_page_moves_until_it_is_stopped(visit):
    page = visit("index.html", formulas=False)
    slider = page.get_by_role("slider").first
    expect(slider).not_to_have_value(slider.input_value())
    page.get_by_role("button", name="Anhalten").click()
    stopped = slider.input_value()
    page.wait_for_timeout(800)
    assert slider.input_value() == stopped
    assert (
        page.locator(".explorer").bounding_box()["y"]
        < page.locator(".math").first.bounding_box()["y"]
    )


def test_link_download_and_full_screen(visit):
    page = visit(CHAPTER, "http", formulas=False, reduced_motion="reduce")
    figure = page.locator(DISC)
    slider, link = figure.get_by_label("Stärke α"), figure.get_by_role("button", name="Link")
    slider.press("End")
    shown = figure.evaluate(SHOWN)
    link.click()
    expect(figure.locator(".status")).not_to_contain_text("Änderungen")
    page.goto(figure.locator(".status a").get_attribute("href"))
    assert figure.evaluate(SHOWN) == shown
    expect(figure).to_be_in_viewport()
    slider.press("Home")
    page.goto(page.url)  # which loads nothing
    expect(slider).to_have_value(slider.get_attribute("max"))

    with page.expect_download() as download:
        figure.get_by_role("button", name="Bild speichern").click()
    sheet = ElementTree.parse(download.value.path()).getroot()
    assert [each.get("x") for each in sheet if each.tag.endswith("svg")] == ["0", "288"]
    notes = " ".join(each.text for each in sheet if each.tag.endswith("text"))
    assert f"Stärke α: {slider.get_attribute('aria-valuetext')} " in notes
    assert notes.endswith(figure.locator(".readout").text_content())

    page.get_by_role("button", name="Bearbeiten").first.click()
    expect(page.locator(".cm-content")).to_be_focused()
    page.keyboard.type(" ")
    link.click()
    expect(figure.locator(".status")).to_contain_text("enthält deine Änderungen am Code nicht")

    enlarge = figure.get_by_role("button", name="Vollbild", exact=True)
    page.set_viewport_size({"width": 375, "height": 667})
    enlarge.click()
    assert figure.bounding_box() == {"x": 0, "y": 0, **page.viewport_size}
    page.keyboard.press("Escape")
    expect(figure).not_to_have_class(re.compile("large"))
    enlarge.click()
    page.route("**/_static/live/**", lambda route: None)  # Python stays on its way
    figure.locator(".handle").press("ArrowLeft")
    leave = figure.get_by_role("button", name="Vollbild verlassen")
    assert on_top(page.locator(".live-status button")) and on_top(leave)
    leave.click()
    expect(figure).not_to_have_class(re.compile("large"))


def test_proof_and_picture_advance_together(visit):
    page = visit(CHAPTER, reduced_motion="reduce")
    figure, current = page.locator(".proof-and-picture figure"), page.locator(".step.current")
    slider = figure.get_by_role("slider")
    for width, height in (1366, 768), (1280, 650), (667, 375), (375, 667):
        page.set_viewport_size({"width": width, "height": height})
        slider.press("Home")
        for step in range(1, 7):
            expect(current).to_contain_text(f"Schritt {step}")
            assert on_top(current.locator("strong").first), (width, step)
            assert on_top(slider), (width, step)
            if width > 1000:
                expect(figure).to_be_in_viewport(ratio=1)
                expect(figure.locator("figcaption")).to_be_visible()
                expect(current).to_be_in_viewport(ratio=1)
            page.keyboard.press("ArrowRight")
        press_to(page, 3)
        page.evaluate("scrollBy(0, 350)")
        expect(slider).to_have_value(re.compile("[45]"))

    press_to(page, 1)
    figure.get_by_role("button", name="Link").click()
    link = figure.locator(".status a").get_attribute("href")
    for _ in range(2):  # the second time, the tab has that address already
        page.goto(link)
        expect(current.locator("strong", has_text="Schritt 2")).to_be_in_viewport()
        expect(slider).to_have_value("1")
        slider.press("End")
        expect(current).to_contain_text("Schritt 6")

    figure.get_by_role("button", name="Vollbild", exact=True).click()
    assert on_top(slider)


def test_on_a_phone_the_sliders_are_within_reach_of_the_picture(visit):
    page = visit(CHAPTER, has_touch=True, formulas=False)
    for width, height in (375, 667), (667, 375):
        page.set_viewport_size({"width": width, "height": height})
        page.locator(DISC).evaluate("e => e.scrollIntoView({behavior: 'instant'})")
        page.evaluate("scrollBy({top: -60, behavior: 'instant'})")
        assert [on_top(slider) for slider in page.locator(f"{DISC} input").all()] == [True, True]

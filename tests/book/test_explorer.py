import base64
import json
import re
from unittest.mock import Mock
from xml.etree import ElementTree

import numpy as np
import pytest
from pytest import approx

from rlmbook.figures import (
    Panel,
    Point,
    Slider,
    as_html,
    explorer,
    in_jupyter,
    in_pyodide,
    lettering,
    svg_renderer,
)

MARKUP = '</script><b id="x">&'


def toy(text="Text"):
    @explorer(text, text, Panel("x", (0, 1), "y", (0, 1), text), k=Slider(text, [2, 1, 0], 2))
    def draw(ax, k):
        ax.plot([0, 1], [0, 1 / k])
        return text

    return draw


def drawn(call, panel=None):
    panel = panel or Panel()
    return explorer("T", "", panel, k=Slider("k", [1, 2, 300], 1))(lambda ax, k: call(ax, k) and "")


def pictures(html):
    return [base64.b64decode(data).decode() for data in re.findall(r'base64,([^"]*)', html)]


def test_widget_page_and_still_show_the_same():
    figure = drawn(lambda ax, k: ax.plot([0, 1], [0, k], label="Gerade"))
    html, (picture, slider, *_) = as_html.html(figure), in_jupyter.widget(figure).children
    data = json.loads(re.search(r'application/json">(.*)</script>', html)[1])
    assert pictures(html) == pictures(picture.value)
    for slider.index, frame in enumerate(data["frames"]):
        on_page = ["".join(data["pieces"][k] for k in pieces) for pieces in frame["pictures"]]
        assert on_page == pictures(picture.value)


def test_a_kernel_sends_a_still_that_only_the_living_widget_hides(monkeypatch):
    publish = Mock()
    monkeypatch.setattr(in_jupyter, "publish", publish)
    monkeypatch.setattr(in_jupyter, "widget", lambda figure: live)
    live = in_jupyter.widgets.VBox([in_jupyter.widgets.HTML()])
    figure = toy()
    figure.show()
    stored = [set(call.args[0]) for call in publish.call_args_list]  # all that nbval sees
    assert stored == [{"text/plain", "application/vnd.jupyter.widget-view+json"}, set()]
    still = publish().update.call_args.args[0]["text/html"]
    assert pictures(still) == ["".join(figure.frame(figure.start).pictures[0])]
    assert f".{re.search(r'still-[0-9a-f]+', still)[0]} {{ display: none" in live.children[0].value


def test_an_error_in_a_callback_is_shown_and_raised():
    picture, slider, readout, _ = in_jupyter.widget(toy()).children
    with pytest.raises(ZeroDivisionError):
        slider.index = 2
    assert "ZeroDivisionError" in readout.value and not picture.value
    slider.index = 1
    assert readout.value == "Text" and picture.value


def test_an_error_in_any_frame_stops_the_build(monkeypatch):
    monkeypatch.setenv("RLMLIB_PAGE", "1")
    with pytest.raises(ZeroDivisionError):
        toy().show()


def test_text_stays_text():
    figure = toy(MARKUP)
    figure.sliders["k"] = Slider(MARKUP, [2, 1], 2)
    html = as_html.html(figure)
    outside, data = html.removesuffix("</script></figure>").split('application/json">')
    assert "<b " not in outside and "</script" not in outside + data
    assert json.loads(data)["frames"][0]["readout"] == MARKUP
    assert not any("<b " in str(child.value) for child in in_jupyter.widget(figure).children)


GRID = np.arange(9.0).reshape(3, 3)
CALLS = {
    "bar": lambda ax, k: ax.bar([0, 1], [1, k]),
    "scatter": lambda ax, k: ax.scatter([0, 1, 2], [0, k, 1]),
    "hist": lambda ax, k: ax.hist([0, 1, k]),
    "contour": lambda ax, k: ax.contour(GRID + k * GRID.T),
    "imshow": lambda ax, k: ax.imshow(GRID + k * GRID.T),
    "colorbar": lambda ax, k: ax.figure.colorbar(ax.imshow(k * GRID)),
    "errorbar": lambda ax, k: ax.errorbar([0, 1], [0, 1], k),
    "twinx": lambda ax, k: ax.twinx().plot([0, 1], [0, k]),
    "loglog": lambda ax, k: ax.loglog([1, 2], [1, 5 * k]),
    "words": lambda ax, k: ax.bar(["a", "b"], [1, k]),
}


@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
def test_any_matplotlib_call_draws_and_leaves_nothing_behind(call):
    figure = drawn(call)
    first, second, again = ("".join(figure.frame((k,)).pictures[0]) for k in (0, 1, 0))
    assert first == again != second
    ElementTree.fromstring(second)
    assert "Prüfsumme" in figure._summary()


def test_a_slider_takes_arrays_and_a_start_between_its_values():
    slider = Slider("a", np.linspace(0, 1, 11), 0.3)
    assert len(slider.values) == 11 and slider.texts[slider.values.index(slider.start)] == "0,3"
    assert Slider("a", [1, 3], 2).values == [1, 2, 3]
    assert Slider("a", [1e-9, 2.5e-5, 1e3], 1e3).texts == ["10⁻⁹", "2,5·10⁻⁵", "1000"]
    with pytest.raises(ValueError, match="must be one of"):
        Slider("a", ["x", "y"], "z")


def test_limits_follow_the_data_unless_fixed_and_then_the_edge_is_marked():
    def line(ax, k):
        return ax.plot([0, 1], [0, k])

    for k in 1, 300:
        (view,), ((mark,),), _ = drawn(line).scene(k=k)
        assert k <= view.y.high <= 1.2 * k and view.edge_markers(mark) == []
    (view,), ((mark,),), _ = drawn(line, Panel(xlim=(0, 1), ylim=(0, 1))).scene(k=2)
    assert view.edge_markers(mark) == [(0.5, 1, "^")]


@pytest.mark.parametrize(("ending", "magic"), [("pdf", b"%PDF"), ("svg", b"<svg"), ("png", b"PNG")])
def test_save(tmp_path, ending, magic):
    seen = []
    drawn(lambda ax, k: seen.append(k)).save(tmp_path / f"bild.{ending}", k=2)
    assert magic in (tmp_path / f"bild.{ending}").read_bytes()[:400] and seen == [2]


def movable():
    point = Point("z", (0, 0), (-1, 1), (-1, 1), radius=1)
    panel = Panel(xlim=(-2, 2), ylim=(-1, 1))
    return explorer("T", "", panel, z=point)(lambda ax, z: f"{z[0]:.2f} {z[1]:.2f}")


def test_a_dragged_point_lands_where_its_handle_is_drawn_and_stays_in_bounds():
    in_pyodide.display(movable(), "")
    (shown,) = in_pyodide.take()

    def frame(places=(), spots=()):
        request = {"position": [0], "places": dict(places), "spots": dict(spots)}
        return in_pyodide.frame(shown["id"], request)

    (spot,) = frame(places={"z": (0.5, -0.25)})["spots"]["z"]
    assert frame(spots={"z": spot})["places"]["z"] == approx((0.5, -0.25), abs=1e-3)
    assert frame(spots={"z": (0, 9, -9)})["places"]["z"] == approx((0.5**0.5, 0.5**0.5))


def test_in_jupyter_a_point_has_two_sliders():
    _, x, y, readout, _ = in_jupyter.widget(movable()).children
    x.value, y.value = 0.5, -0.25
    assert readout.value == "0.50 -0.25"


def test_the_pages_renderer_escapes_labels_and_names_what_it_lacks():
    canvas = svg_renderer.Canvas(Panel(MARKUP, title=MARKUP))
    canvas.ax.plot([0, np.nan, 1], [0, 1, 2], label=MARKUP)
    canvas.finish()
    svg = ElementTree.fromstring("".join(canvas.pieces({})[0]))
    assert "".join(svg.itertext()).count(MARKUP) == 3
    with pytest.raises(AttributeError, match="ax.contour needs Matplotlib"):
        canvas.ax.contour(GRID)


@pytest.mark.parametrize(
    ("label", "text"),
    [
        (r"Radius $\rho/(\alpha m)$", "Radius ρ/(αm)"),
        (r"$\|\mathbf{w}^i - w_{12}\| \leq \sqrt{2m}$", "‖wi−w12‖ ≤ √(2m)"),
        ("5 $", "5 $"),
    ],
)
def test_lettering(label, text):
    assert (
        "".join(ElementTree.fromstring(f"<t>{lettering.spans(label, 10)}</t>").itertext()) == text
    )

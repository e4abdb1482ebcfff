"""A drawing as ipywidgets, redrawn by the kernel."""

import traceback
from html import escape
from typing import Any

import ipywidgets as widgets

from . import as_html
from .controls import Control, Point
from .frames import Drawing


def widget(figure: Drawing) -> Any:
    picture, readout = widgets.HTML(), widgets.HTML()
    longest = max((len(each.label) for each in figure.sliders.values()), default=0)
    room = 0.6 * longest + 3  # in em, with ", x" behind a point's label
    look = {
        "style": {"description_width": f"{room:.0f}em"},
        "layout": {"width": f"{room + 28:.0f}em", "max_width": "98%"},
    }
    groups = {name: _sliders(control, look) for name, control in figure.sliders.items()}
    sliders = [slider for group in groups.values() for slider in group]

    def redraw(_: object = None) -> None:
        parameters = {name: _value(figure.sliders[name], group) for name, group in groups.items()}
        try:
            frame, _ = figure.render(parameters)
        except Exception:
            # Jupyter would file the error in a log that nobody has open.
            picture.value, readout.value = "", f"<pre>{escape(traceback.format_exc())}</pre>"
            raise
        # Two panels stay side by side on a laptop, so that they are in view with their sliders.
        style = 'style="width:clamp(260px, 49%, 400px); vertical-align:top; background:white"'
        picture.value, readout.value = as_html.images(figure, frame, style), escape(frame.readout)

    for slider in sliders:
        slider.observe(redraw, "value")
    redraw()
    movable = [slider for slider in sliders if not slider.disabled]
    return widgets.VBox([picture, *movable, readout, widgets.HTML(as_html.caption(figure))])


def _sliders(control: Control, look: dict[str, Any]) -> list[Any]:
    if isinstance(control, Point):
        ranges = zip("xy", control.start, (control.xlim, control.ylim), strict=True)
        return [
            widgets.FloatSlider(
                start,
                min=low,
                max=high,
                step=(high - low) / 100 or 1,
                description=f"{control.label}, {name}",
                disabled=low == high,
                **look,
            )
            for name, start, (low, high) in ranges
        ]
    options = [(text, k) for k, text in enumerate(control.texts)]
    start = list(control.values).index(control.start)
    return [
        widgets.SelectionSlider(options=options, index=start, description=control.label, **look)
    ]


def _value(control: Control, sliders: list[Any]) -> Any:
    if isinstance(control, Point):
        return control.nearest((sliders[0].value, sliders[1].value))
    return control.values[sliders[0].index]

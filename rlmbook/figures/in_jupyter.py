"""A drawing as ipywidgets, redrawn by the kernel."""

import traceback
from html import escape
from typing import Any
from uuid import uuid4

import ipywidgets as widgets
from IPython import display as ipython

from ..language import tr
from . import as_html
from .controls import Control, Point
from .frames import Drawing

# Two panels stay side by side on a laptop, so that they are in view with their sliders.
IMAGE = 'style="width:clamp(260px, 49%, 400px); vertical-align:top; background:white"'
# Where its widget has ended, JupyterLab writes "model not found" into an otherwise empty output.
NO_ERROR = (
    ".jp-OutputArea:has(.saved-figure) .jp-OutputArea-output.jupyter-widgets:not(:has(*))"
    " { display: none }"
)


def publish(bundle: dict[str, Any], **options: Any) -> Any:
    return ipython.display(bundle, raw=True, **options)  # type: ignore[no-untyped-call]


def publish_as_update(first: dict[str, Any], final: dict[str, Any]) -> None:
    if handle := publish(first, display_id=True):  # None in a plain script
        handle.update(final, raw=True)


def display(figure: Drawing, summary: dict[str, str]) -> None:
    """The widget, and for the saved notebook a still, which the widget hides while it lives.

    The still comes as an update, since nbval ignores those and stored notebooks have only text.
    """
    frame, _ = figure.render({})
    still = as_html.images(figure, frame, IMAGE)
    still += f"<p>{escape(frame.readout)}</p><p>{as_html.caption(figure)}</p>"
    if not figure.sliders:
        publish_as_update(summary, summary | {"text/html": still})
        return
    live = widget(figure)
    name = f"still-{uuid4().hex}"
    live.children[-1].value += f"<style>.{name} {{ display: none }}</style>"
    # Written out, since ipywidgets 7, which Colab has, and 8 share no method that gives it.
    view = {"version_major": 2, "version_minor": 0, "model_id": live.model_id}
    publish({"application/vnd.jupyter.widget-view+json": view} | summary)
    saved = tr("Dies ist ein gespeichertes Bild. Die Regler kommen zurück mit Run → Run All Cells.")
    still = f'<div class="saved-figure {name}">{still}<p><em>{saved}</em></p></div>'
    publish_as_update({}, {"text/html": f"{still}<style>{NO_ERROR}</style>"})


def widget(figure: Drawing) -> Any:
    picture = widgets.HTML()
    readout = widgets.HTML()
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
            picture.value = ""
            readout.value = f"<pre>{escape(traceback.format_exc())}</pre>"
            raise
        picture.value = as_html.images(figure, frame, IMAGE)
        readout.value = escape(frame.readout)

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

"""A drawing as HTML: the still, and every frame for web/figures to swap in."""

import base64
import json
import re
from html import escape
from typing import Any

from .frames import Drawing, Frame, in_picture
from .view import View

UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss"})


def images(figure: Drawing, frame: Frame, attributes: str = "") -> str:
    sources = (base64.b64encode("".join(pieces).encode()).decode() for pieces in frame.pictures)
    return "".join(
        f'<span class="panel"><img alt="{escape(panel.alt)}" {attributes} '
        f'src="data:image/svg+xml;base64,{source}"></span>'
        for panel, source in zip(figure.panels, sources, strict=True)
    )


def caption(figure: Drawing) -> str:
    return f"<strong>{escape(figure.title)}.</strong> {escape(figure.caption)}"


def anchor(figure: Drawing) -> str:
    """A reader's or a lecturer's own figure has one language, and may go by its title."""
    words = re.findall("[a-z0-9]+", figure.title.lower().translate(UMLAUTS))
    return figure.id or "-".join(["bild", *words])


def spots(figure: Drawing, parameters: dict[str, Any], views: list[View]) -> dict[str, Any]:
    """Where the handles of each point go: in which panel, and where in its picture."""
    handles: dict[str, Any] = {name: [] for name in figure.points}
    for name, point in figure.points.items():
        for panel in point.panels:
            right, down = in_picture(views[panel], parameters[name])
            handles[name].append([panel, round(right, 4), round(down, 4)])
    return handles


def controls(figure: Drawing) -> list[dict[str, Any]]:
    """What the page's script knows about each control."""
    return [
        {
            "name": name,
            "label": each.label,
            "texts": each.texts,
            "start": k,
            "panels": [*each.panels],
        }
        for (name, each), k in zip(figure.sliders.items(), figure.start, strict=True)
    ]


def markup(figure: Drawing, data: dict[str, Any]) -> str:
    """The figure at its start, which is all that a reader without JavaScript gets."""
    sliders = "".join(
        f"<label><span>{escape(slider.label)}</span>"
        f'<input type="range" name="{escape(name)}" min="0" max="{len(slider.values) - 1}" '
        f'value="{k}" autocomplete="off" disabled>'
        f'<span aria-hidden="true">{escape(slider.texts[k])}</span></label>'
        for (name, slider), k in zip(figure.sliders.items(), figure.start, strict=True)
        if len(slider.values) > 1
    )
    still, _ = figure.render({})
    text = json.dumps({"controls": controls(figure)} | data, separators=(",", ":"))
    text = text.replace("</", "<\\/").replace("<!", "\\u003c!")  # either could end the script
    return (
        f'<figure class="explorer" id="{escape(anchor(figure))}">'
        f'<div class="panels">{images(figure, still)}</div>'
        f'<div class="controls">{sliders}</div>'
        f'<p class="readout" aria-live="polite">{escape(still.readout)}</p>'
        f"<figcaption>{caption(figure)}</figcaption>"
        f'<script type="application/json">{text}</script></figure>'
    )


def html(figure: Drawing) -> str:
    pool: dict[str, int] = {}  # frames share most of their pieces
    frames = []
    for parameters in map(figure.parameters, figure.positions()):
        (pictures, readout), views = figure.render(parameters)
        numbers = [[pool.setdefault(piece, len(pool)) for piece in each] for each in pictures]
        handles = spots(figure, parameters, views)
        frames.append({"pictures": numbers, "readout": readout, "spots": handles})
    return markup(figure, {"pieces": [*pool], "frames": frames})

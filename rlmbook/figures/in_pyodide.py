"""A drawing redrawn by the page's own Python, for web/figures."""

import warnings
from itertools import count
from typing import Any

from . import as_html
from .frames import Drawing, in_data
from .view import View

_numbers = count()
_figures: dict[int, Drawing] = {}
_views: dict[int, list[View]] = {}  # as last shown, which is what the pointer refers to
_shown: list[dict[str, Any]] = []


def display(figure: Drawing, text: str) -> None:
    number = next(_numbers)
    _, views = figure.render({})
    _figures[number] = figure
    _views[number] = views
    _shown.append({"id": number, "text": text, "html": as_html.markup(figure, {})})


def take() -> list[dict[str, Any]]:
    """The figures shown since the last call."""
    shown = _shown.copy()
    _shown.clear()
    return shown


def frame(number: int, request: dict[str, Any]) -> dict[str, Any]:
    """Draw at `position`, but with the points in `places` (data) and in `spots` (picture) there."""
    figure = _figures[number]
    places = dict(request["places"])
    for name, (panel, x, y) in request["spots"].items():
        places[name] = in_data(_views[number][panel], (x, y))
    places = {name: figure.points[name].nearest(place) for name, place in places.items()}
    parameters = figure.parameters(request["position"]) | places
    with warnings.catch_warnings(record=True) as caught:  # a frame has no cell to warn in
        warnings.simplefilter("always")
        (pictures, readout), views = figure.render(parameters)
    _views[number] = views
    warning = f"{caught[0].category.__name__}: {caught[0].message}" if caught else ""
    return {
        "pictures": ["".join(pieces) for pieces in pictures],
        "readout": readout,
        "spots": as_html.spots(figure, parameters, views),
        "warning": warning,
        "places": places,
        "texts": {name: figure.points[name].text(place) for name, place in places.items()},
    }

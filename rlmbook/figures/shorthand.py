"""Matplotlib's ways to name a colour, a marker and a line, spelled out without Matplotlib."""

import re
from contextlib import suppress
from typing import Any

from .style import Style

LETTERS = {"r": "#ff0000", "g": "#008000", "b": "#0000ff", "k": "#000000", "w": "#ffffff"}
LETTERS |= {"c": "#00bfbf", "m": "#bf00bf", "y": "#bfbf00"}
CYCLE = {  # Matplotlib's default colours, C0 to C9
    "tab:blue": "#1f77b4",
    "tab:orange": "#ff7f0e",
    "tab:green": "#2ca02c",
    "tab:red": "#d62728",
    "tab:purple": "#9467bd",
    "tab:brown": "#8c564b",
    "tab:pink": "#e377c2",
    "tab:gray": "#7f7f7f",
    "tab:olive": "#bcbd22",
    "tab:cyan": "#17becf",
}
CSS_NAMES = """
    aliceblue antiquewhite aqua aquamarine azure beige bisque black blanchedalmond blue
    blueviolet brown burlywood cadetblue chartreuse chocolate coral cornflowerblue cornsilk
    crimson cyan darkblue darkcyan darkgoldenrod darkgray darkgreen darkgrey darkkhaki
    darkmagenta darkolivegreen darkorange darkorchid darkred darksalmon darkseagreen
    darkslateblue darkslategray darkslategrey darkturquoise darkviolet deeppink deepskyblue
    dimgray dimgrey dodgerblue firebrick floralwhite forestgreen fuchsia gainsboro ghostwhite
    gold goldenrod gray green greenyellow grey honeydew hotpink indianred indigo ivory khaki
    lavender lavenderblush lawngreen lemonchiffon lightblue lightcoral lightcyan
    lightgoldenrodyellow lightgray lightgreen lightgrey lightpink lightsalmon lightseagreen
    lightskyblue lightslategray lightslategrey lightsteelblue lightyellow lime limegreen linen
    magenta maroon mediumaquamarine mediumblue mediumorchid mediumpurple mediumseagreen
    mediumslateblue mediumspringgreen mediumturquoise mediumvioletred midnightblue mintcream
    mistyrose moccasin navajowhite navy oldlace olive olivedrab orange orangered orchid
    palegoldenrod palegreen paleturquoise palevioletred papayawhip peachpuff peru pink plum
    powderblue purple rebeccapurple red rosybrown royalblue saddlebrown salmon sandybrown
    seagreen seashell sienna silver skyblue slateblue slategray slategrey snow springgreen
    steelblue tan teal thistle tomato turquoise violet wheat white whitesmoke yellow yellowgreen
"""
LINES = {"--": "dashed", "-.": "dashdot", "-": "solid", ":": "dotted"}
MARKERS = {  # SVG paths for a marker of size 2
    "o": "M1 0A1 1 0 0 0-1 0 1 1 0 0 0 1 0z",
    ".": "M.5 0A.5 .5 0 0 0-.5 0 .5 .5 0 0 0 .5 0z",
    "*": "M0-1 .59 .81-.95-.31 .95-.31-.59 .81z",
    **{"s": "M-1-1H1V1H-1z", "D": "M0-1.4 1.4 0 0 1.4-1.4 0z", "d": "M0-1.4 .85 0 0 1.4-.85 0z"},
    **{"+": "M-1 0H1M0-1V1", "x": "M-1-1 1 1M-1 1 1-1", "|": "M0-1V1", "_": "M-1 0H1"},
    **{"^": "M0-1 1 1H-1z", "v": "M0 1 1-1H-1z", "<": "M-1 0 1 1V-1z", ">": "M1 0-1 1V-1z"},
}
NOTHING = "none", "None", "", " "
_NAMED = LETTERS | CYCLE | {name: name for name in [*CSS_NAMES.split(), "none"]}


def color(value: Any) -> str:
    """The colour in a form that both SVG and Matplotlib read."""
    name = value if isinstance(value, str) else ""
    name = name.lower() if len(name) > 1 else name  # Matplotlib refuses "R", but takes "Red"
    if name in _NAMED:
        return _NAMED[name]
    if re.fullmatch(r"#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})", name):
        return str(value)
    if re.fullmatch(r"c[0-9]+", name):
        return [*CYCLE.values()][int(name[1:]) % len(CYCLE)]
    with suppress(TypeError, ValueError):
        levels = [name, name, name] if name else value  # a text such as "0.5" is a grey
        shares = [float(level) for level in levels]
        if len(shares) in (3, 4) and all(0 <= share <= 1 for share in shares):
            return "#" + "".join(f"{round(255 * share):02x}" for share in shares)
    raise ValueError(f"{value!r} is not a colour; try 'red', 'r', 'C1' or '#0072B2'")


def linestyle(value: Any) -> Any:
    if isinstance(value, tuple):  # an offset, and the lengths of dashes and gaps
        return value
    for short, name in LINES.items():
        if value in (short, name):
            return short
    if value in NOTHING:
        return "none"
    raise ValueError(f"{value!r} is not a line style; use one of {' '.join(LINES)}")


def marker(value: Any) -> str:
    if value in (*MARKERS, *NOTHING):
        return "" if value in NOTHING else str(value)
    raise ValueError(f"{value!r} is not among the page's markers: {' '.join(MARKERS)}")


def from_format(text: str) -> Style:
    """What the third argument of `ax.plot` says, such as "ro--" or "green"."""
    with suppress(ValueError):
        if text not in ("0", "1"):  # Matplotlib takes "1" for a marker
            return {"color": color(text)}
    style: Style = {}
    for part in re.findall(r"--|-\.|C[0-9]+|.", text, re.S):
        kind = _kind_of(part)
        if kind is None or kind in style:
            raise ValueError(f"{text!r} is not a format; try 'o', '--' or 'ro-'")
        style[kind] = part
    if "marker" in style:
        style.setdefault("linestyle", "none")
    return style


def _kind_of(part: str) -> str | None:
    if part in LINES:
        return "linestyle"
    if part in MARKERS:
        return "marker"
    if part in LETTERS or re.fullmatch(r"C[0-9]+", part):
        return "color"
    return None

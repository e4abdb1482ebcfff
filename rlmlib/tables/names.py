"""When two names of a column, or of a category, are the same."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Collection
from typing import Any

from .errors import TableError

SEPARATORS = ";,\t|"


def tidy(cell: Any) -> Any:
    """Outer spaces, and how an umlaut is composed, mean nothing. A blank text becomes None."""
    if not isinstance(cell, str):
        return cell
    return unicodedata.normalize("NFC", cell).strip() or None


def folded(cell: Any) -> str:
    """The cell as text, without its case, its spacing and a byte order mark."""
    text = str(tidy(cell)).replace("\ufeff", "")
    return " ".join(text.casefold().split())


def matcher(names: Collection[Any]) -> Callable[[Any], int | None]:
    """Finds a cell's place among `names`. Case and spacing count only to tell names apart."""
    exact = {tidy(name): place for place, name in enumerate(names)}
    spellings = Counter(folded(name) for name in names)
    loose = {
        folded(name): place for place, name in enumerate(names) if spellings[folded(name)] == 1
    }

    def find(cell: Any) -> int | None:
        return exact.get(tidy(cell), loose.get(folded(cell)))

    return find


def positions(header: list[Any], names: list[Any]) -> dict[Any, list[int]]:
    """For each of the `names` that the header shows, where it does. An exact match wins."""
    find = matcher(names)
    found: dict[Any, list[int]] = {}
    for position, key in enumerate(header):
        place = find(key)
        if place is not None:
            found.setdefault(names[place], []).append(position)
    for name, candidates in found.items():
        exact = [position for position in candidates if tidy(header[position]) == tidy(name)]
        found[name] = exact or candidates
    return found


def position(header: list[Any], name: Any, names: list[Any]) -> int:
    """The one place of `name`, which is one of all the `names` in use, in the header."""
    found = positions(header, names).get(name, [])
    if len(found) > 1:
        raise TableError(f"table has {len(found)} columns named {name!r}", "same_name", column=name)
    if found:
        return found[0]
    keys = [str(key) for key in header]
    hint = "check the spelling and the encoding (pandas needs skiprows=… below a title)"
    for separator in SEPARATORS:
        if any(name in positions(key.split(separator), names) for key in keys):
            hint = f"the separator is wrong: read the file with sep={separator!r}"
    raise TableError(
        f"table has no column {name!r}, only {keys!r:.200}; {hint}",
        "no_column",
        column=name,
        header=keys,
    )

"""Tells an error of its own from one that only follows from a failed cell."""

import re

from ..language import tr

# Not by `ast`, since the cell may have failed on its syntax.
BINDING = re.compile(
    r"""^\ * (?: def|class ) \ + (\w+)
      | ^\ * (?: from\ \S+\ )? import\ (.+)
      | ^\ * for\ (.+?)\ in\b
      | ^ (?! \ +\w+= ) ([\w,\ ]+) =(?!=)  # but no keyword argument on a line of its own""",
    re.MULTILINE | re.VERBOSE,
)


class Aftermath:
    """Knows the names that failed cells should have defined."""

    def __init__(self) -> None:
        self._lost: set[str] = set()

    def begin(self, source: str) -> None:
        self._lost -= _defined_in(source)

    def fail(self, source: str) -> None:
        self._lost |= _defined_in(source)

    def note(self, error: BaseException) -> str:
        """What to say in place of an error that merely follows, or else nothing."""
        if isinstance(error, NameError) and error.name in self._lost:
            return tr("Behebe zuerst den Fehler weiter oben: Hier fehlt „{name}“.", name=error.name)
        return ""


def _defined_in(source: str) -> set[str]:
    targets = " ".join(group for groups in BINDING.findall(source) for group in groups)
    return set(re.findall(r"\w+", targets))

"""Right proofs that a model wrote, by exercise and by the name of the file.

All but the English ones were written from the tasks alone.
"""

import re
from pathlib import Path

ROUTES: dict[tuple[str, str], list[str]] = {
    (number, file.stem): text.strip().splitlines()
    for file in sorted(Path(__file__).parent.glob("*.txt"))
    for number, text in re.findall(r"(?m)^## (\S+)\n([^#]*)", file.read_text("utf-8"))
}

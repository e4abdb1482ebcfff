"""Released names of modules that now live in `rlmbook`. Each gives the very same module object.

Nothing of `rlmbook` is loaded until a program asks for such a name.
"""

import re
import sys
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from types import ModuleType

VERSION_1 = (
    "assumptions|certificates|choosing_alpha|conclusion|convexity|counterexamples|introduction"
    "|kernels|overfitting|own_data|proof|shared|smoothness|stability"
)
# In this order. `from rlmlib.figures import page` asks for the name `rlmbook.figures.page`.
MOVES = {
    r"rlmlib\.(figures|drawings|exercises)": r"rlmbook.\1",
    r"rlmbook\.figures\.released": "rlmbook.version1",
    rf"rlmbook\.figures\.({VERSION_1})": r"rlmbook.version1.\1",
    r"rlmbook\.figures\.browser": "rlmbook.figures.in_pyodide",
    r"rlmbook\.figures\.canvas": "rlmbook.figures.matplotlib_renderer",
    r"rlmbook\.figures\.drawing": "rlmbook.figures.frames",
    r"rlmbook\.figures\.live": "rlmbook.figures.in_jupyter",
    r"rlmbook\.figures\.page": "rlmbook.figures.as_html",
    r"rlmbook\.figures\.sketch": "rlmbook.figures.svg_renderer",
}


class Aliases(MetaPathFinder, Loader):
    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        today = name
        for old, new in MOVES.items():
            today = re.sub(rf"^{old}\b", new, today)
        moved = today != name and find_spec(today)
        return ModuleSpec(name, self, loader_state=today) if moved else None

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__
        old, today = module.__name__, module.__spec__.loader_state
        sys.modules[old] = import_module(today)
        # Importing the module `explorer` anew would hide the function of that name.
        for name in [name for name in sys.modules if name.startswith(f"{today}.")]:
            sys.modules.setdefault(old + name.removeprefix(today), sys.modules[name])


sys.meta_path.insert(0, Aliases())

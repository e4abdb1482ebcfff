"""Print what a release promises, as JSON. Run it in a built checkout of that release."""

import inspect
import json
import pkgutil
import re
import sys
from importlib import import_module
from pathlib import Path

# The search's anchors change with the text, and Sphinx numbers its own.
PASSING = re.compile(r"(stelle-|id|index-)\d+")


def cells(path):
    code = [cell for cell in json.loads(path.read_bytes())["cells"] if cell["cell_type"] == "code"]
    return ["".join(cell["source"]) for cell in code]


def anchors(html):
    article = re.search(r'<article class="bd-article">.*</article>', html, re.S)
    return [name for name in re.findall(r' id="(.*?)"', article[0]) if not PASSING.fullmatch(name)]


def parameters(function):
    """Their names, with "=" behind those that have a default."""
    found = inspect.signature(function).parameters.values()
    return [each.name + "=" * (each.default is not each.empty) for each in found]


def release(root):
    packages = [str(root / name) for name in ("rlmlib", "rlmbook") if (root / name).is_dir()]
    modules = [
        module.name
        for folder in packages
        for module in pkgutil.walk_packages([folder], f"{Path(folder).name}.")
        if ".solvers." not in module.name
    ]
    drawings = {
        f"{module}.{name}": " ".join(parameters(function))
        for module in modules
        for name, function in inspect.getmembers(import_module(module), inspect.isfunction)
        if ".drawings." in module and function.__module__ == module and name[0] != "_"
    }
    site = root / "_build" / "html"
    pages = [site / "index.html", *sorted(site.glob("chapters/*.html"))]
    notebooks = [root / "index.ipynb", *sorted(root.glob("chapters/*.ipynb"))]
    return {
        "cells": {path.stem: cells(path) for path in notebooks},
        "modules": " ".join(modules),
        "drawings": drawings,
        "anchors": {
            page.relative_to(site).as_posix(): " ".join(anchors(page.read_text("utf-8")))
            for page in pages
        },
    }


if __name__ == "__main__":
    json.dump(release(Path.cwd()), sys.stdout, indent=1)
    print()

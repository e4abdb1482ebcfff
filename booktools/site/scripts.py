"""Join the page's own modules into one classic script.

A page opened from disk may load no module, and a build without Node has no bundler. So this knows
just the forms that web/ uses: `import { a } from`, `import * as a from`, `import "…"`, and `export`
before `const`, `function` or `class`. Scripts that import an npm package go to `node.bundle`.
"""

import json
import re
from pathlib import Path

from .. import ROOT

WEB = ROOT / "web"
IMPORT = re.compile(
    r'^import (?:(?:\* as )?(?P<names>\w+|\{[\w\s,]*\}) from )?"(?P<file>\..*)";$', re.M
)
EXPORT = re.compile(r"^export (?=(?:const|class|function|async function) (\w+))", re.M)


def joined(entry: Path, **constants: object) -> str:
    """Each module runs once, after those that it imports, in a scope of its own."""
    modules: dict[Path, str] = {}

    def add(path: Path, importers: tuple[Path, ...]) -> str:
        def binding(found: re.Match[str]) -> str:
            module = add((path.parent / found["file"]).resolve(), (*importers, path))
            return f"const {found['names']} = {module};" if found["names"] else ""

        if path in importers:
            raise ValueError(f"{path.name} and {importers[-1].name} import each other")
        if path not in modules:
            source = IMPORT.sub(binding, path.read_text(encoding="utf-8"))
            body, exported = EXPORT.sub("", source), ", ".join(EXPORT.findall(source))
            if other := re.search(r"^(import|export) .*", body, re.M):
                raise ValueError(f"{path.name}: cannot join `{other[0]}`")
            modules[path] = f"(() => {{ // {path.name}\n{body}return {{ {exported} }};\n}})()"
        return f"module{list(modules).index(path)}"

    add(entry.resolve(), ())
    values = {name: json.dumps(value) for name, value in constants.items()}
    values |= {f"module{k}": module for k, module in enumerate(modules.values())}
    lines = "".join(f"const {name} = {value};\n" for name, value in values.items())
    # With a byte order mark, since a plain server names no character set.
    return f'\ufeff(() => {{\n"use strict";\n{lines}}})();\n'

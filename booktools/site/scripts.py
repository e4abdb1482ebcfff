"""Join the page's own modules into one classic script.

A page opened from disk may load no module, and a build without Node has no bundler, yet its
sliders and forms work. So this knows just the forms that web/ uses: `import { a, b as c } from`,
`import * as a from`, `import "…"`, and `export` before `const`, `function` or `class`. Any other
stops the build. Scripts that import an npm package go to `node.bundle`.
"""

import json
import re
from pathlib import Path

from .. import ROOT

WEB = ROOT / "web"
IMPORT = re.compile(
    r"^import (?:(?:\* as (?P<whole>\w+)|(?P<names>\{[\w\s,]*\})) from )?"
    r'"(?P<file>\.[^"]*)";',
    re.M,
)
EXPORT = re.compile(r"^export (?=(?:const|class|(?:async )?function\*?) (\w+))", re.M)
UNKNOWN = re.compile(r"^(import|export) .*", re.M)


def joined(entry: Path, **constants: object) -> str:
    """Each module runs once, after those that it imports, in a scope of its own."""
    modules: dict[Path, str] = {}
    _add(entry.resolve(), modules, importers=())
    lines = [f"const {name} = {json.dumps(value)};" for name, value in constants.items()]
    lines += [f"const module{k} = {code};" for k, code in enumerate(modules.values())]
    body = "\n".join(lines)
    # With a byte order mark, since a plain server names no character set.
    return f'\ufeff(() => {{\n"use strict";\n{body}\n}})();\n'


def _add(path: Path, modules: dict[Path, str], importers: tuple[Path, ...]) -> None:
    """Put the module into `modules`, after its imports, as an expression for its exports."""
    if path in importers:
        raise ValueError(f"{path.name} and {importers[-1].name} import each other")
    if path in modules:
        return

    def binding(found: re.Match[str]) -> str:
        imported = (path.parent / found["file"]).resolve()
        _add(imported, modules, (*importers, path))
        target = found["whole"] or re.sub(r"\s+as\s+", ": ", found["names"] or "{}")
        return f"const {target} = module{list(modules).index(imported)};"

    source = IMPORT.sub(binding, path.read_text(encoding="utf-8"))
    exported = ", ".join(EXPORT.findall(source))
    body = EXPORT.sub("", source)
    if unknown := UNKNOWN.search(body):
        raise ValueError(f"{path.name}: cannot join `{unknown[0]}`")
    modules[path] = f"(() => {{ // {path.name}\n{body}return {{ {exported} }};\n}})()"

"""Runs in Pyodide at build time: swaps the modules that every page imports for their bytecode.

Compiling them is otherwise half of the wait for the first output. Only the Python that will load
the bytecode can write it. The other modules stay as source, which is smaller.
"""

import importlib
import py_compile
import sys
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

USUAL = "numpy.ma numpy.random numpy.typing numpy.polynomial csv dataclasses decimal html json"
NEVER_IMPORTED = ("/tests/", "/f2py/", "/include/", "_tests.")


def repack(source: Path, target: Path, imported: set[str]) -> None:
    with ZipFile(source) as old, ZipFile(target, "w") as new:
        for name in old.namelist():
            if name.endswith(("/", ".pyi", ".a")) or any(part in name for part in NEVER_IMPORTED):
                continue
            data = old.read(name)
            module = name.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
            if name.endswith(".py") and module in imported:
                Path("module.py").write_bytes(data)
                unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
                py_compile.compile("module.py", "module.pyc", name, True, 0, unchecked)
                name = f"{name}c"
                data = Path("module.pyc").read_bytes()
            new.writestr(ZipInfo(name), data, ZIP_DEFLATED)


if __name__ == "__main__":
    folder = Path("/cache")
    wheels = {wheel: wheel.name.split("-")[0] for wheel in folder.glob("*.whl")}
    for wheel in wheels:
        ZipFile(wheel).extractall(sys.path[-1])
    importlib.invalidate_caches()
    for usual in USUAL.split():
        importlib.import_module(usual)
    standard = next(Path(entry) for entry in sys.path if entry.endswith(".zip"))
    for archive, stem in (wheels | {standard: "python_stdlib"}).items():
        repack(archive, folder / f"{stem}.zip", set(sys.modules))

"""Put what live cells need into the site: Pyodide, NumPy, rlmlib, our scripts and the licences."""

import gzip
import json
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from .. import PACKAGES, ROOT, node
from ..translation.words import compile_words
from .addresses import digest

PYODIDE = node.MODULES / "pyodide"
WEB = ROOT / "web" / "python"
IMPORTED = ("pyodide.mjs", "pyodide.asm.mjs")  # shipped as .js: many servers have no type for .mjs
FETCHED = ("pyodide.asm.wasm", "pyodide-lock.json")  # these and the archives count as progress
STANDARD_LIBRARY = "python_stdlib.zip"

PRECOMPILE = """
import { loadPyodide } from "pyodide";
const [folder, source] = process.argv.slice(1);
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
pyodide.mountNodeFS("/cache", folder);
pyodide.runPython(source);
"""

# Pyodide's npm package has no licence files, neither its own nor of what is compiled into it.
INSIDE_PYODIDE = {
    "Pyodide (source: https://github.com/pyodide/pyodide)": "MPL-2.0",
    "CPython, © Python Software Foundation": "Python-2.0.1",
    "Emscripten, musl, libffi, Expat and HACL*, © their authors": "MIT",
    "LLVM's runtime libraries": "Apache-2.0",
    "mpdecimal, © Stefan Krah": "BSD-2-Clause",
    "Zstandard, © Meta Platforms": "BSD-3-Clause",
    "zlib, © Jean-loup Gailly and Mark Adler": "Zlib",
    "bzip2": "bzip2-1.0.6",
    "XZ Utils": "0BSD",
    "SQLite": "blessing",
}


def third_party() -> Path:
    """A folder, made once, with the wheels and with the archives of precompile.py."""
    pinned = WEB / "wheels.txt"
    script = (WEB / "precompile.py").read_bytes()
    folder = node.MODULES / ".cache" / f"python-{digest(pinned.read_bytes() + script)}"
    if not (folder / "complete").exists():
        info = json.loads((PYODIDE / "pyodide-lock.json").read_bytes())["info"]
        pip = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check", "download"]
        exactly = ["--no-deps", "--require-hashes", "--only-binary=:all:", "-r", str(pinned)]
        platform = f"--platform=pyemscripten_{info['abi_version']}_wasm32"
        target = [platform, f"--python-version={info['python']}", f"--dest={folder}"]
        subprocess.run([*pip, *exactly, *target], check=True)
        program = ["node", "--input-type=module", "--eval", PRECOMPILE]
        subprocess.run([*program, folder, script.decode()], cwd=ROOT, check=True)
        (folder / "complete").touch()
    return folder


def pack_our_python(target: Path) -> Path:
    compile_words()
    files = {name: WEB / name for name in ("kernel.py", "advice.py")} | {
        path.relative_to(ROOT).as_posix(): path
        for package in PACKAGES
        for path in sorted((ROOT / package).rglob("*"))
        if path.is_file() and "__pycache__" not in path.parts
    }
    with ZipFile(target, "w") as archive:
        for name, path in files.items():  # undated, so that the same content keeps its address
            archive.writestr(ZipInfo(name), path.read_bytes(), ZIP_DEFLATED)
    return target


def licences() -> Iterator[tuple[str, str]]:
    """Of every npm package that is not just a tool, of what Pyodide contains, and of the wheels."""
    for path, package in json.loads((ROOT / "package-lock.json").read_bytes())["packages"].items():
        if path and not package.get("dev"):
            for file in sorted((ROOT / path).glob("[Ll][Ii][Cc][Ee][Nn]*")):
                name = path.rpartition("node_modules/")[2]
                yield f"{name} {package['version']}", file.read_text(encoding="utf-8")
    for name, spdx in INSIDE_PYODIDE.items():
        entry = node.MODULES / "spdx-license-list" / "licenses" / f"{spdx}.json"
        yield name, json.loads(entry.read_bytes())["licenseText"]
    for wheel in sorted(third_party().glob("*.whl")):
        with ZipFile(wheel) as archive:
            for name in archive.namelist():
                if ".dist-info/licenses/" in name and not name.endswith("/"):
                    yield name, archive.read(name).decode()


def versioned(file: Path) -> str:
    """An address that changes with the content, so that no browser mixes two builds."""
    return f"{file.name}?v={digest(file.read_bytes())}"


def ship(folder: Path) -> dict[str, object]:
    """Fill _static/live of a site, and return the scripts' RUNTIME. Needs `node.install()`."""
    version = json.loads((PYODIDE / "package.json").read_bytes())["version"]
    pyodide = folder / f"pyodide-{version}"
    pyodide.mkdir(parents=True, exist_ok=True)
    for name in IMPORTED + FETCHED:
        shutil.copyfile(PYODIDE / name, pyodide / name.replace(".mjs", ".js"))
    archives = [shutil.copyfile(z, folder / z.name) for z in sorted(third_party().glob("*.zip"))]
    archives.append(pack_our_python(folder / "rlmlib.zip"))

    text = "".join(f"{'=' * 80}\n{name}\n\n{terms}\n\n" for name, terms in licences())
    # With a byte order mark, since a plain server names no character set.
    (folder / "lizenzen.txt").write_text(text, encoding="utf-8-sig")

    fetched = [*archives, *(pyodide / name for name in FETCHED)]
    compressed = sum(len(gzip.compress(file.read_bytes(), 1)) for file in fetched)
    runtime: dict[str, object] = {
        "pyodide": pyodide.name,
        "standardLibrary": versioned(folder / STANDARD_LIBRARY),
        "packages": [versioned(file) for file in archives if file.name != STANDARD_LIBRARY],
        "bytes": sum(file.stat().st_size for file in fetched),
        "megabytes": round(compressed / 1e6),
    }
    for entry in "cells/editor.js", "python/worker.js":
        script = folder / Path(entry).name
        node.bundle(entry, script, "--format=esm", f"--define:RUNTIME={json.dumps(runtime)}")
        runtime[script.stem] = versioned(script)
    (folder / "runtime.json").write_text(json.dumps(runtime), encoding="utf-8")  # for the slides
    return runtime

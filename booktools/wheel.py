"""The wheel of rlmlib. As a program, it prints a release's line for pyproject.toml."""

import hashlib
import os
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path
from zipfile import ZipFile, ZipInfo

from . import PACKAGES, ROOT
from .translation.words import compile_words

_SETTINGS = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
VERSION: str = _SETTINGS["project"]["version"]
RELEASES: dict[str, str] = _SETTINGS["tool"]["booktools"]["releases"]


def file_name(version: str) -> str:
    return f"rlmlib-{version}-py3-none-any.whl"


WHEEL = file_name(VERSION)
# One sentence, since uv would cut it at a full stop.
OUTDATED = (
    "Dieses Notebook gehört zu einer früheren Ausgabe des Buchs; lade es auf der Webseite des "
    "Buchs neu herunter und übertrage deine Änderungen in die neue Fassung"
)


def build_wheel(folder: Path) -> Path:
    compile_words()
    # From a copy, since setuptools would pack what an earlier run left in build/.
    with tempfile.TemporaryDirectory() as copy:
        for package in PACKAGES:
            shutil.copytree(ROOT / package, Path(copy, package))
        for name in "pyproject.toml", "README.md":
            shutil.copy(ROOT / name, copy)
        program = "import sys, setuptools.build_meta as tools; tools.build_wheel(sys.argv[1])"
        command = sys.executable, "-c", program, str(folder.resolve())
        undated = os.environ | {"SOURCE_DATE_EPOCH": "0"}  # so that all editions share one file
        subprocess.run(command, cwd=copy, env=undated, check=True, stdout=subprocess.DEVNULL)
    return folder / WHEEL


def write_notice(folder: Path, version: str) -> Path:
    """A file at the address of an earlier wheel, which a downloaded notebook still installs from.

    pip quotes a Wheel-Version that it cannot read, and stops before it has changed anything.
    A package that printed the notice when imported would replace the reader's working library.
    """
    path = folder / file_name(version)
    info = f"rlmlib-{version}.dist-info"
    metadata = f"Metadata-Version: 2.1\nName: rlmlib\nVersion: {version}\nProvides-Extra: figures\n"
    with ZipFile(path, "w") as archive:
        archive.writestr(ZipInfo(f"{info}/WHEEL"), f"Wheel-Version: {OUTDATED}\n")
        archive.writestr(ZipInfo(f"{info}/METADATA"), metadata)
        archive.writestr(ZipInfo(f"{info}/RECORD"), "")
    return path


def content_hash(wheel: Path) -> str:
    """Of the files that get installed and of the requirements, whatever their line ends."""
    digest = hashlib.sha256()
    with ZipFile(wheel) as archive:
        for name in sorted(archive.namelist()):
            content = archive.read(name).replace(b"\r\n", b"\n")
            if name.endswith(".dist-info/METADATA"):
                digest.update(b"".join(re.findall(rb"(?m)^Requires-.*", content)))
            elif ".dist-info/" not in name:
                digest.update(name.encode() + content)
    return digest.hexdigest()[:16]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print(f'"{VERSION}" = "{content_hash(build_wheel(Path(scratch)))}"')

"""The wheel of rlmlib. As a program, it prints a release's line for pyproject.toml."""

import base64
import hashlib
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from . import PACKAGES, ROOT

_SETTINGS = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
VERSION: str = _SETTINGS["project"]["version"]
RELEASES: dict[str, str] = _SETTINGS["tool"]["booktools"]["releases"]


def file_name(version: str) -> str:
    return f"rlmlib-{version}-py3-none-any.whl"


WHEEL = file_name(VERSION)


def build_wheel(folder: Path) -> Path:
    # From a copy, since setuptools would pack what an earlier run left in build/.
    with tempfile.TemporaryDirectory() as copy:
        for package in PACKAGES:
            shutil.copytree(ROOT / package, Path(copy, package))
        for name in "pyproject.toml", "README.md":
            shutil.copy(ROOT / name, copy)
        program = "import sys, setuptools.build_meta as tools; tools.build_wheel(sys.argv[1])"
        command = sys.executable, "-c", program, str(folder.resolve())
        subprocess.run(command, cwd=copy, check=True, stdout=subprocess.DEVNULL)
    return folder / WHEEL


def relabelled(wheel: Path, version: str) -> Path:
    """Today's library under a released version, whose address old notebooks install from.

    A wheel that only required today's would make pip look the name up on PyPI, where it is not
    ours, and pip refuses a file whose name and metadata disagree.
    """
    info, target = f"rlmlib-{version}.dist-info/", wheel.with_name(file_name(version))
    with ZipFile(wheel) as new, ZipFile(target, "w", ZIP_DEFLATED) as old:
        files = {re.sub(r"^.*\.dist-info/", info, name): new.read(name) for name in new.namelist()}
        line = f"Version: {version}".encode()
        files[f"{info}METADATA"] = re.sub(rb"(?m)^Version: \S+", line, files[f"{info}METADATA"])
        del files[f"{info}RECORD"]
        record = ""
        for name, content in files.items():
            old.writestr(name, content)
            digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=")
            record += f"{name},sha256={digest.decode()},{len(content)}\n"
        old.writestr(f"{info}RECORD", f"{record}{info}RECORD,,\n")
    return target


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

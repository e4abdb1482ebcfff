"""The wheel, outside the checkout: today's, and under each released version's name."""

import json
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import pytest
from packaging.version import Version

from booktools.wheel import RELEASES, VERSION, build_wheel, content_hash, relabelled
from tests import ROOT, copy_of_project, run_in

PROBE = """
import importlib.metadata, json, pathlib, sys
target, packages, version = sys.argv[1:]
sys.path[:0] = target, packages
before = set(sys.modules)
import rlmlib as rlm
loaded = {name.partition(".")[0] for name in set(sys.modules) - before}
assert loaded - sys.stdlib_module_names == {"numpy", "rlmlib"}, loaded
package = pathlib.Path(rlm.__file__).parent
assert package.parent == pathlib.Path(target)
assert (package / "py.typed").exists() and (package / "data/README.md").exists()
assert importlib.metadata.version("rlmlib") == version
assert not any("rlmlib" in each for each in importlib.metadata.requires("rlmlib"))
assert rlm.Learner(rlm.Hinge(), rlm.L2(0.1)).fit(*rlm.datasets.penguin_species()).gap < 1e-10
for chapter in json.load(sys.stdin):
    names = {"__name__": "__main__"}
    for cell in chapter:
        exec(cell, names)
assert pathlib.Path(__import__("rlmbook").__file__).parent.parent == pathlib.Path(target)
"""


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    return build_wheel(tmp_path_factory.mktemp("wheel"))


def install_and_run(requirement, folder, version, chapters=()):
    # Without an index, since the name on PyPI is not ours.
    options = "-q", "--no-index", "--no-deps", "--no-build-isolation", "--no-compile"
    pip = sys.executable, "-m", "pip", "install", *options, "--target", folder / "site"
    subprocess.run([*pip, requirement], cwd=folder, check=True)
    # -S hides the editable install of the checkout; NumPy's folder is handed over instead.
    probe = sys.executable, "-I", "-S", "-X", "utf8", "-c", PROBE, folder / "site"
    arguments = Path(np.__file__).parent.parent, version
    subprocess.run(
        [*probe, *arguments], input=json.dumps(chapters).encode(), cwd=folder, check=True
    )


def test_other_content_than_a_releases_needs_a_new_version(wheel):
    """pip keeps an installed library of the same version, whatever the new file holds."""
    advice = "Raise the version in pyproject.toml; see docs/publishing.md."
    assert Version(VERSION) >= max(map(Version, RELEASES)), advice
    assert RELEASES.get(VERSION) in (None, content_hash(wheel)), advice


def test_the_content_is_the_files_and_not_the_label(wheel):
    other = relabelled(wheel, "0.0.1")
    assert content_hash(other) == content_hash(wheel)
    with ZipFile(other, "a") as archive:
        archive.writestr("rlmbook/more.py", "")
    assert content_hash(other) != content_hash(wheel)


def test_an_old_install_line_brings_a_library_that_runs_a_chapter_of_each_release(wheel, tmp_path):
    releases = [json.loads(path.read_bytes()) for path in ROOT.glob("tests/released/???????.json")]
    chapters = [release["cells"]["01_annahmen"] for release in releases]
    assert len(chapters) >= 2 and "0.2.0" in RELEASES
    requirement = f"rlmlib[figures] @ {relabelled(wheel, '0.2.0').as_uri()}"
    install_and_run(requirement, tmp_path, "0.2.0", chapters)


def test_installs_from_git(tmp_path):
    copy = copy_of_project(tmp_path / "copy")
    for step in ("init",), ("add", "."), ("commit", "-m", "copy"):
        run_in(copy, "git", *step)
    install_and_run(f"git+{copy.as_uri()}", tmp_path, VERSION)

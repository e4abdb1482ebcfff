"""The wheel: its version, and that it works outside the checkout."""

import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import pytest
from packaging.version import Version

from booktools.wheel import RELEASES, VERSION, build_wheel, content_hash
from tests import copy_of_project, run_in

PROBE = """
import importlib.metadata, pathlib, sys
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
import rlmbook.drawings.proof, rlmbook.exercises
assert pathlib.Path(rlmbook.__file__).parent.parent == pathlib.Path(target)
"""


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    return build_wheel(tmp_path_factory.mktemp("wheel"))


def test_other_content_than_a_releases_needs_a_new_version(wheel):
    """pip keeps an installed library of the same version, whatever the new file holds."""
    advice = "Raise the version in pyproject.toml; see docs/publishing.md."
    assert Version(VERSION) >= max(map(Version, RELEASES)), advice
    assert RELEASES.get(VERSION) in (None, content_hash(wheel)), advice


def test_the_content_is_the_files_and_not_the_label(wheel, tmp_path):
    other = shutil.copy(wheel, tmp_path)
    with ZipFile(other, "a") as archive:
        archive.writestr(f"rlmlib-{VERSION}.dist-info/NOTICE", "")
    assert content_hash(other) == content_hash(wheel)
    with ZipFile(other, "a") as archive:
        archive.writestr("rlmbook/more.py", "")
    assert content_hash(other) != content_hash(wheel)


def test_installs_from_git(tmp_path):
    copy = copy_of_project(tmp_path / "copy")
    for step in ("init",), ("add", "."), ("commit", "-m", "copy"):
        run_in(copy, "git", *step)
    # Without an index, since the name on PyPI is not ours.
    options = "-q", "--no-index", "--no-deps", "--no-build-isolation", "--no-compile"
    pip = sys.executable, "-m", "pip", "install", *options, "--target", tmp_path / "site"
    subprocess.run([*pip, f"git+{copy.as_uri()}"], cwd=tmp_path, check=True)
    # -S hides the editable install of the checkout; NumPy's folder is handed over instead.
    probe = sys.executable, "-I", "-S", "-X", "utf8", "-c", PROBE, tmp_path / "site"
    subprocess.run([*probe, Path(np.__file__).parent.parent, VERSION], cwd=tmp_path, check=True)

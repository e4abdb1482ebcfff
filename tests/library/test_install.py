import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from tests import copy_of_project

PROBE = """
import pathlib, sys
sys.path[:0] = sys.argv[1:]
before = set(sys.modules)
import rlmlib as rlm
loaded = {name.partition(".")[0] for name in set(sys.modules) - before}
assert loaded - sys.stdlib_module_names == {"numpy", "rlmlib"}, loaded
package = pathlib.Path(rlm.__file__).parent
assert package.parent == pathlib.Path(sys.argv[1])
assert (package / "py.typed").exists() and (package / "data/README.md").exists()
assert (package.parent / "rlmbook/figures/explorer.py").exists()
assert rlm.Learner(rlm.Hinge(), rlm.L2(0.1)).fit(*rlm.datasets.penguin_species()).gap < 1e-10
"""


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installs_and_runs_outside_the_checkout(source, tmp_path):
    def run(*command, cwd=tmp_path):
        subprocess.run(command, cwd=cwd, check=True)

    copy, target, pip = tmp_path / "copy", tmp_path / "site", (sys.executable, "-m", "pip", "-q")
    copy_of_project(copy)
    if source == "wheel":
        run(*pip, "wheel", "--no-deps", copy)
        requirement = next(tmp_path.glob("*.whl"))
    else:
        git = "git", "-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false"
        for step in ("init", "-q"), ("add", "."), ("commit", "-qm", "copy"):
            run(*git, *step, cwd=copy)
        requirement = f"git+{copy.as_uri()}"
    run(*pip, "install", "--no-deps", "--target", target, requirement)
    # -S hides the editable install of the checkout; NumPy's folder is handed over instead.
    run(sys.executable, "-I", "-S", "-c", PROBE, target, Path(np.__file__).parent.parent)

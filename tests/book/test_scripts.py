"""The page's modules, joined without Node, behave as they would as modules."""

import json
import subprocess

import pytest

from booktools.site.scripts import joined


def written(folder, **modules):
    for name, source in modules.items():
        (folder / f"{name}.js").write_text(source, encoding="utf-8")
    return folder / "entry.js"


def test_each_module_runs_once_after_its_imports_in_a_scope_of_its_own(tmp_path):
    entry = written(
        tmp_path,
        log='const name = "log";\nexport const seen = [name];\n',
        first='import * as log from "./log.js";\nconst name = "first";\nlog.seen.push(name);\n',
        entry='import "./first.js"; // why\nimport {\n  seen as names,\n} from "./log.js";\n'
        "console.log(JSON.stringify([...names, typeof name, GIVEN]));\n",
    )
    script = tmp_path / "joined.cjs"
    script.write_text(joined(entry, GIVEN='"größer"'), encoding="utf-8")
    printed = subprocess.run(["node", script], capture_output=True, check=True).stdout
    assert json.loads(printed) == ["log", "first", "undefined", '"größer"']


@pytest.mark.parametrize(
    ("other", "message"),
    [
        ('import "./entry.js";\n', "import each other"),
        ("export default 1;\n", "other.js: cannot join `export default 1;`"),
        ("export let changing = 1;\n", "cannot join `export let"),
        ('import whole from "./entry.js";\n', "cannot join `import whole"),
        ('import { basicSetup } from "codemirror";\n', "other.js: cannot join `import"),
    ],
)
def test_what_cannot_be_joined_stops_the_build(other, message, tmp_path):
    with pytest.raises(ValueError, match=message):
        joined(written(tmp_path, entry='import "./other.js";\n', other=other))

"""Every exercise that answers back, and a way to call the page's judges."""

import json
import subprocess

from booktools import ROOT, notebooks
from booktools.sources.answering import answering

FOUND = {path: answering(path) for path in notebooks()}
ALL = {number: each for found in FOUND.values() for number, each in found.items()}
ORDERINGS = {
    number: getattr(each.exercise, "ordering", each.exercise)
    for number, each in ALL.items()
    if each.kind in ("proof", "written")
}


def on_the_page(script, expression, calls, shared=None):
    """The values of a function of `call`, `shared` and the script's exports, which are in `it`."""
    module = (ROOT / "web/exercises" / script).as_uri()
    program = (
        f"import * as it from '{module}'; import {{ readFileSync }} from 'node:fs';"
        "const [calls, shared] = JSON.parse(readFileSync(0, 'utf8'));"
        f"console.log(JSON.stringify(calls.map((call) => {expression})));"
    )
    command = ["node", "--input-type=module", "-e", program]
    return json.loads(subprocess.check_output(command, input=json.dumps([calls, shared]).encode()))

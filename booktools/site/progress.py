"""A Sphinx extension that writes the Lernweg into the pages, and hands it to web/progress."""

import json
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config

from rlmbook.language import tr

from .. import course
from ..sources.checklist import LERNWEG, checklist
from ..sources.published import dumps, loads
from ..sources.route import SKILLS, Route, Task, route
from ..sources.signposts import signposted


def task_data(task: Task) -> dict[str, Any]:
    """web/progress/route.js has the types."""
    number = task.box.number
    return {
        "name": task.name,
        "title": task.title,
        "page": task.page,
        "key": f"frage-{number}" if task.kind == "frage" else number,
        "kind": task.kind,
        "points": task.points,
        "withheld": task.withheld,
        "byHand": task.withheld or not (task.kind or task.points),
    }


def route_data(found: Route) -> dict[str, Any]:
    steps = [
        {
            "number": number,
            "title": step.title,
            "page": step.page,
            "start": step.start,
            "tasks": [task.name for task in step.tasks],
            "rung": step.rung,
            "minutes": step.minutes,
        }
        for number, step in enumerate(found.steps, 1)
    ]
    step_of = {name: k for k, step in enumerate(found.steps, 1) for name in step.boxes}
    skills = [
        {
            "statement": statement.box.title,
            "skill": skill,
            "verb": tr(verb),
            "step": step_of.get(statement.box.name, 0),
            "tasks": [task.name for task in tasks],
        }
        for statement in found.statements
        for skill, verb in SKILLS.items()
        if (tasks := found.showing(skill, statement))
    ]
    final = [task.name for task in found.final]
    return {
        "tasks": [*map(task_data, found.tasks)],
        "steps": steps,
        "skills": skills,
        "final": final,
    }


def add_route(app: Sphinx, config: Config) -> None:
    try:
        found = route(course.load())
    except course.CourseError as error:
        raise SystemExit(str(error)) from None
    config.lernweg = repr(found)
    data = json.dumps(route_data(found), ensure_ascii=False, separators=(",", ":"))
    body = data.replace("<", "\\u003c")  # or a title could end the script
    app.add_js_file(None, body=body, type="application/json", id="route")


def write_route(app: Sphinx, docname: str, source: list[str]) -> None:
    settings = course.load()
    if docname == LERNWEG:
        source[0] = checklist(source[0], route(settings), settings)
    elif Path(app.env.doc2path(docname)).suffix == ".ipynb":
        source[0] = dumps(signposted(loads(source[0]), docname, route(settings)))


def setup(app: Sphinx) -> dict[str, bool]:
    app.add_config_value("lernweg", "", "env")  # when it changes, every page is read again
    app.connect("config-inited", add_route)
    app.connect("source-read", write_route, priority=150)  # once a notebook is published
    return {"parallel_read_safe": True}

"""The page "Lernweg" as a plain checklist. On the site, web/progress ticks it."""

import re
from collections.abc import Iterable
from html import escape

from rlmbook.language import tr

from ..course import OWN, Course
from .boxes import Box
from .route import SKILLS, Route, Statement, Step, Task
from .signposts import assignment, link, listed

LERNWEG = "chapters/lernweg"
_PLACEHOLDER = re.compile(r"<!-- liste: (\w+) -->")
_SECTION_START = re.compile(r"^(?=\([\w-]+\)=\n## )", re.M)


def checklist(markdown: str, route: Route, course: Course) -> str:
    """The page with its lists filled in, and without the sections whose list is empty."""
    own = [task for task in route.tasks if course.parts[task.page] == OWN]
    lists = {
        "schritte": _steps(route),
        "aussagen": _skills(route),
        "abschluss": _bullets(route.final),
        "kurs": _bullets(own),
        "weitere": _practice(route, shown=[*own, *route.final]),
    }
    sections = _SECTION_START.split(markdown)
    kept = [text for text in sections if all(lists[name] for name in _PLACEHOLDER.findall(text))]
    return _PLACEHOLDER.sub(lambda found: lists[found[1]], "".join(kept))


def _in_div(name: str, lines: list[str]) -> str:
    return "\n\n".join([f'<div class="{name}">', "\n".join(lines), "</div>"])


def _item(task: Task, text: str = "") -> str:
    tick = f'<span class="tick" data-task="{escape(task.name)}">☐</span>'
    return f"{tick}&nbsp;{link(text or task.title, task.page, task.name)}"


def _bullets(tasks: list[Task]) -> str:
    lines = [f"- {_item(task, task.box.title)}" for task in tasks]
    return _in_div("checklist", lines) if lines else ""


def _steps(route: Route) -> str:
    if not route.steps:
        return ""
    total = sum(step.minutes for step in route.steps)
    summary = tr(
        "Alle Schritte zusammen dauern etwa {total} Minuten. Die Zeiten sind nur geschätzt.",
        total=total,
    )
    lines = [_step(number, step) for number, step in enumerate(route.steps, 1)]
    return f"{summary}\n\n{_in_div('checklist steps', lines)}"


def _step(number: int, step: Step) -> str:
    tick = f'<span class="tick" data-step="{number}">☐</span>'
    minutes = tr("etwa {minutes} Minuten", minutes=step.minutes)
    estimate = f'<span class="estimate">{minutes}</span>'
    lines = [f"{tick} **{number}. {step.title}** {estimate}"]
    # A chapter's opening words are read with its first section.
    sections = [(k, each) for k, each in enumerate(step.headings) if each.level > 1]
    sections = sections or list(enumerate(step.headings))
    links = [
        link(heading.title, step.page, step.label(k if k > sections[0][0] else 0))
        for k, heading in sections
    ]
    if links:
        quoted = [tr("„{title}“", title=each) for each in links]
        lines.append(tr("Lies {sections}.", sections=listed(quoted)))
        lines.append(tr("Bearbeite dann {tasks}.", tasks=assignment(step)))
    else:
        lines.append(tr("Bearbeite {tasks}.", tasks=assignment(step)))
    return "- " + "\\\n  ".join(lines)


def _short(task: Task) -> str:
    is_exercise = task.box.kind == "aufgabe"
    return tr("Aufg.&nbsp;{number}", number=task.box.number) if is_exercise else task.title


def _skills(route: Route) -> str:
    def row(cells: Iterable[str]) -> str:
        return f"| {' | '.join(cells)} |"

    def cells(statement: Statement) -> list[str]:
        name, _, subject = statement.box.title.removesuffix(")").partition(" (")
        stated = link(name, statement.page, statement.box.name)
        tasks = [route.showing(skill, statement) for skill in SKILLS]
        items = [" ".join(_item(task, _short(task)) for task in each) for each in tasks]
        return [
            f'{stated} <span class="subject">{subject}</span>',
            *(each or "–" for each in items),
        ]

    head = [row([tr("Aussage"), *map(tr, SKILLS.values())]), row(["---"] * (1 + len(SKILLS)))]
    rows = [row(cells(statement)) for statement in route.statements]
    return _in_div("checklist skills", head + rows) if rows else ""


def _practice(route: Route, shown: list[Task]) -> str:
    taken = {*shown, *(task for step in route.steps for task in step.tasks)}
    taken |= {task for statement in route.statements for task in route.showing("nennt", statement)}
    boxes = []
    for page, title in route.titles.items():
        if tasks := [task for task in route.tasks if task.page == page and task not in taken]:
            boxes.append(f"**{title}**\n\n" + "\n".join(f"- {_item(task)}" for task in tasks))
    classes = "checklist", "practice", "dropdown"
    title = tr("Alle übrigen Fragen und Aufgaben")
    return str(Box(title, classes, "", tuple(boxes))) if boxes else ""

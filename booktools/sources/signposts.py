"""The Lernweg within the chapters: from a section to its task, and from the task onward."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from nbformat import v4

from rlmbook.language import tr

from .boxes import Box
from .definitions import TAG
from .published import Cell, Notebook, tags
from .route import SKILLS, Heading, Mark, Piece, Route, Step, Task, anchor, is_task, pieces

OVERVIEW = "lernweg.md#dein-lernweg"


def link(text: str, page: str, label: str, here: str = "") -> str:
    file = "" if page == here else f"{Path(page).name}.ipynb"
    return f"[{text}]({file}#{label})"


def listed(words: Sequence[str]) -> str:
    if len(words) == 1:
        return words[0]
    return tr("{others} und {last}", others=", ".join(words[:-1]), last=words[-1])


def task_links(tasks: Sequence[Task], here: str = "") -> str:
    """More than three as a range."""
    links = [link(task.title, task.page, task.name, here) for task in tasks]
    return tr("{first} bis {last}", first=links[0], last=links[-1]) if links[3:] else listed(links)


def assignment(step: Step, here: str = "") -> str:
    tasks = task_links(step.tasks, here)
    if step.rung == 1:
        return tr("{tasks}, nur Stufe 1", tasks=tasks)
    return tr("{tasks}, bis Stufe {rung}", tasks=tasks, rung=step.rung) if step.rung else tasks


def signposted(notebook: Notebook, page: str, route: Route) -> Notebook:
    """With links in place of its marks, and without the tasks that the course has dropped."""
    notebook.cells = _without_dropped(notebook.cells, route)
    cells = [(cell, pieces(cell)) for cell in notebook.cells]
    posts = _Signposts(page, route, [piece for _, found in cells for piece in found])
    for cell, found in cells:
        written = [posts.written(piece) for piece in found]
        if written != [*map(_source, found)]:
            cell.source = "\n\n".join(filter(None, written))
        if found and not cell.source:
            notebook.cells.remove(cell)
    if posts.onward:
        notebook.cells.append(v4.new_markdown_cell(posts.onward, id="lernweg"))  # type: ignore[no-untyped-call]
    return notebook


def _without_dropped(cells: list[Cell], route: Route) -> list[Cell]:
    """Such a task has a cell to itself, which its definition follows."""
    names = {task.name for task in route.tasks}
    kept, dropping = [], False
    for cell in cells:
        if TAG not in tags(cell):
            asking = [box for box in pieces(cell) if isinstance(box, Box) and is_task(box)]
            stating = [box for box in asking if any(c.startswith("nennt-") for c in box.classes)]
            dropping = any(anchor(box) not in names for box in stating)
        if not dropping:
            kept.append(cell)
    return kept


def _source(piece: Piece) -> str:
    return piece.source if isinstance(piece, Heading | Mark) else str(piece)


def _signpost(*lines: str) -> str:
    """On paper the checklist alone shows the way."""
    opening = '<div class="signpost d-print-none">'
    return "\n\n".join([opening, *lines, "</div>"]) if lines else ""


class _Signposts:
    """Goes through the pieces of a page once, in order."""

    def __init__(self, page: str, route: Route, all_pieces: list[Piece]) -> None:
        self.page, self.route = page, route
        self.steps = {k: step for k, step in enumerate(route.steps, 1) if step.page == page}
        self.tasks = {task.name: task for task in route.tasks if task.page == page}
        self.labels = [
            (heading, step.label(place))
            for step in self.steps.values()
            for place, heading in enumerate(step.headings)
        ]
        self.following = {
            mark: after
            for mark, after in zip(all_pieces, all_pieces[1:], strict=False)
            if isinstance(mark, Mark)
        }
        self.onward = ""  # waits for the end of the task's hint and solution
        self.introduced = False

    def written(self, piece: Piece) -> str:
        if isinstance(piece, Mark):
            return self._to_task(piece)
        if isinstance(piece, Heading):
            parts = [self.onward, self._labelled(piece)]
            self.onward = ""
        elif isinstance(piece, Box) and anchor(piece) in self.tasks and is_task(piece):
            task = self.tasks[anchor(piece)]
            parts = [self.onward, self._introduction(task), str(replace(piece, name=task.name))]
            self.onward = _signpost(*self._onward(task))
        else:
            parts = [str(piece)]
        return "\n\n".join(filter(None, parts))

    def _labelled(self, heading: Heading) -> str:
        for entry in self.labels:
            if entry[0] == heading:
                self.labels.remove(entry)  # a later heading may have the same words
                return f"({entry[1]})=\n{heading.source}"
        return heading.source

    def _to_task(self, mark: Mark) -> str:
        number = next((k for k, step in self.steps.items() if step.mark == mark), None)
        if number is None:
            return ""  # the course has dropped this chapter
        after = self.following.get(mark)
        if isinstance(after, Box) and anchor(after) == self.steps[number].tasks[0].name:
            return ""  # the task stands right here
        text = tr(
            "[Lernweg]({overview}), Schritt {number} von {total}: **Bearbeite jetzt {tasks}.**",
            overview=OVERVIEW,
            number=number,
            total=len(self.route.steps),
            tasks=assignment(self.steps[number], self.page),
        )
        return _signpost(text)

    def _introduction(self, task: Task) -> str:
        """Before the first Aufgabe of a chapter, unless the route takes all of them."""
        on_route = {each for step in self.steps.values() for each in step.tasks}
        if self.introduced or task.box.kind != "aufgabe" or not on_route:
            return ""
        self.introduced = True
        if on_route >= {*self.tasks.values()}:
            return ""
        chosen = [each for each in self.tasks.values() if each in on_route]
        links = [link(each.title, each.page, each.name, self.page) for each in chosen]
        text = tr(
            "Für den [Lernweg]({overview}) brauchst du nur {tasks}; "
            "alles andere ist weitere Übung.",
            overview=OVERVIEW,
            tasks=listed(links),
        )
        if self.route.final:
            final = task_links(self.route.final)
            text += " " + tr(
                "Ob du die ganze Vorlesung beherrschst, prüfen später {final}.", final=final
            )
        return _signpost(text)

    def _onward(self, task: Task) -> list[str]:
        lines = []
        for number, step in self.steps.items():
            if step.tasks[-1] == task:
                when = tr("Nach Stufe {rung}", rung=step.rung) if step.rung else tr("Danach")
                lines.append(self._after(number, when))
        shows = any(
            task.shows(skill, s.box.name) for skill in SKILLS for s in self.route.statements
        )
        if shows and not lines:
            lines.append(
                tr("Danach zeigt dir der Lernweg, [was noch fehlt]({overview}).", overview=OVERVIEW)
            )
        return lines

    def _after(self, number: int, when: str) -> str:
        if number < len(self.route.steps):
            step = self.route.steps[number]
            text = tr("Schritt {number}: {title}", number=number + 1, title=step.title)
            onward = link(text, step.page, step.start, self.page)
            return tr(
                "{when} geht der [Lernweg]({overview}) weiter mit **{onward}**.",
                when=when,
                overview=OVERVIEW,
                onward=onward,
            )
        text = tr("{when} hast du den letzten Schritt geschafft.", when=when)
        if self.route.statements:
            text += " " + tr(
                "Der Lernweg zeigt dir, **[was zur Klausur noch fehlt]({overview})**.",
                overview=OVERVIEW,
            )
        return text

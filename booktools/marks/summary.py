"""The lecturer's page: how each exercise went, and what tutors still have to do."""

from collections import Counter
from collections.abc import Sequence
from html import escape
from statistics import mean

from rlmbook.exercises.marking import Marking
from rlmbook.language import tr

from .pages import FEEDBACK, answer_html, document, section, table_html, text_html
from .results import Marked, Result, Task, written


def summary(sheet: list[Task], results: list[Result], course_title: str) -> str:
    readable = [result for result in results if result.marked]
    counts = tr(
        "Abgaben: {all}, davon lesbar: {readable}. Alle Anteile beziehen sich auf die lesbaren.",
        all=len(results),
        readable=len(readable),
    )
    body = [text_html(course_title), text_html(counts)]
    about_files = [
        _link(result) + "".join(map(text_html, result.about_files))
        for result in results
        if result.about_files
    ]
    body.append(_fold(tr("Abgaben mit Problemen in den Dateien"), about_files))
    for place, task in enumerate(sheet if readable else []):
        marked = [(result, result.marked[place]) for result in readable]
        body.append(_exercise(task, marked))
    return document(tr("Auswertung der Abgaben"), "".join(body))


def _exercise(task: Task, marked: list[tuple[Result, Marked]]) -> str:
    everyone = len(marked)
    markings = [each.marking for _, each in marked if each.marking]
    shares = [each.share for each in markings if each.share is not None]
    right = sum(share == 1 for share in shares)
    outcomes = {
        tr("ganz richtig"): right,
        tr("teilweise richtig"): sum(0 < share < 1 for share in shares),
        tr("ohne Punkte"): sum(share == 0 for share in shares),
        tr("von Hand zu bewerten"): len(markings) - len(shares),
        tr("nicht beantwortet"): everyone - len(markings),
    }
    rows = [(escape(name), count) for name, count in outcomes.items() if count]
    body = [_counts(tr("Ergebnis"), rows, everyone)]
    heading = escape(task.title)
    if shares:
        points = mean(each.points for _, each in marked if each.points is not None)
        figures = tr(
            "{share} richtig, im Mittel {points} von {most} Punkten",
            share=_per_cent(right, everyone),
            points=written(round(points, 1)),
            most=written(task.points),
        )
        heading += f" <span>{figures}</span>"
    if milestones := task.answering and task.answering.exercise.milestones():
        body.append(_stops(milestones, markings, everyone))
    mistakes = Counter(hint for each in markings for hint in dict.fromkeys(each.mistakes))
    if mistakes:
        rows = [(text_html(hint), count) for hint, count in mistakes.most_common()]
        body.append(_counts(tr("Bekannte Fehler"), rows, everyone))

    by_hand = [
        _link(result, task) + answer_html(each.marking)
        for result, each in marked
        if each.marking and each.share is None and task.answering
    ]
    doubtful = [
        _link(result, task) + text_html(each.marking.doubt)
        for result, each in marked
        if each.marking and each.marking.doubt and each.share is not None
    ]
    body += [_fold(tr("Von Hand zu bewerten"), by_hand), _fold(tr("Nachzusehen"), doubtful)]
    return section(task, heading, "".join(body))


def _stops(milestones: Sequence[str], markings: list[Marking], everyone: int) -> str:
    stops = Counter(each.stopped for each in markings if each.stopped is not None)
    if not stops:
        return ""
    most = max(stops.values())
    flag = f'<p class="most">{tr("Hier blieben die meisten stehen.")}</p>'
    rows = [
        (text_html(milestone) + (flag if stops[place] == most else ""), stops[place])
        for place, milestone in enumerate(milestones)
    ]
    return _counts(tr("Erster Hauptschritt, der nicht erreicht wurde"), rows, everyone)


def _counts(title: str, rows: list[tuple[str, int]], everyone: int) -> str:
    def cells(what: str, count: int) -> list[str]:
        bar = f'<span class="bar"><i style="width: {count / everyone:.1%}"></i></span>'
        return [what, str(count), _per_cent(count, everyone) + bar]

    return table_html([title, tr("Abgaben"), tr("Anteil")], (cells(*row) for row in rows))


def _per_cent(count: int, everyone: int) -> str:
    return tr("{share} %", share=round(100 * count / everyone))


def _link(result: Result, task: Task | None = None) -> str:
    address = f"{FEEDBACK}/{result.page}" + (f"#{task.number}" if task else "")
    return f'<a href="{escape(address)}">{escape(result.owner.name)}</a>'


def _fold(title: str, items: list[str]) -> str:
    listed = "".join(f"<li>{item}</li>" for item in items)
    return (
        listed and f"<details><summary>{title} ({len(items)})</summary><ul>{listed}</ul></details>"
    )

"""The page of feedback for a student, and what it shares with the lecturer's summary."""

from collections.abc import Iterable
from html import escape
from pathlib import Path

from rlmbook import language
from rlmbook.exercises.marking import Code, Markdown, Marking, Part, Typed, Worded
from rlmbook.language import tr

from ..sources.markup import block_html
from .results import Marked, Result, Task, total, written

FEEDBACK = "feedback"  # the folder
STYLE = Path(__file__).with_name("page.css").read_text(encoding="utf-8")
POLICY = "default-src 'none'; style-src 'unsafe-inline'"  # the page runs and loads nothing


def document(title: str, body: str) -> str:
    return (
        f'<!doctype html><html lang="{language.current()}"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">'
        f"<title>{escape(title)}</title><style>{STYLE}</style>"
        f"<main><h1>{escape(title)}</h1>{body}</main></html>"
    )


def text_html(text: str) -> str:
    """A text of rlmbook/exercises/marking.py. web/exercises/feedback.js sets the formulas."""
    if isinstance(text, Markdown):
        return block_html(text)
    if isinstance(text, Code):
        return f"<pre>{escape(text)}</pre>" if text else ""
    if isinstance(text, Typed):
        return f'<p class="typed">{escape(text)}</p>'
    opening = '<p class="worded">' if isinstance(text, Worded) else "<p>"
    return "".join(f"{opening}{escape(line)}</p>" for line in text.splitlines())


def table_html(headings: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    """The cells are HTML."""
    head = "".join(f"<th>{escape(each)}</th>" for each in headings)
    body = "".join(f"<tr><td>{'</td><td>'.join(row)}</td></tr>" for row in rows)
    return f'<table class="counts"><tr>{head}</tr>{body}</table>'


def section(task: Task, heading: str, body: str) -> str:
    number = escape(task.number)
    return f'<article id="{number}" data-exercise="{number}"><h2>{heading}</h2>{body}</article>'


def feedback(result: Result, course_title: str) -> str:
    body = [text_html(course_title), *(notice(each) for each in result.about_files)]
    if result.marked:
        most = total(each.task.points for each in result.marked)
        so_far = total(each.points or 0 for each in result.marked)
        score = _score(so_far, most)
        if result.total is None:
            score = tr(
                "Bisher {points} von {most} Punkten", points=written(so_far), most=written(most)
            )
        body.append(f'<p class="total">{score}</p>')
        body.append(
            text_html(
                tr("Das ist die automatische Bewertung. Maßgeblich ist die Punktzahl im Kursraum.")
            )
        )
        body += map(_exercise, result.marked)
    else:
        body.append(text_html(tr("Deine Abgabe konnte nicht automatisch bewertet werden.")))
    return document(tr("Rückmeldung für {name}", name=result.owner.name), "".join(body))


def notice(text: str) -> str:
    return f'<div class="notice">{text_html(text)}</div>'


def _score(points: float, most: float) -> str:
    return tr("{points} von {most} Punkten", points=written(points), most=written(most))


def _exercise(marked: Marked) -> str:
    task, marking = marked.task, marked.marking
    score = (
        tr("wird von Hand bewertet")
        if marked.points is None
        else _score(marked.points, task.points)
    )
    title = task.title
    variant = marking.variant if marking else 0
    if variant:
        title += ", " + tr("Variante {chosen}", chosen=variant)
    body = []
    if task.answering:
        statement = "".join(map(block_html, task.answering.variants[variant].task.body))
        body.append(f'<div class="task">{statement}</div>')
    body.append(answer_html(marking) if marking else text_html(tr("Keine Antwort.")))
    if marking and task.answering:
        body.append(f'<p class="rule">{escape(task.answering.exercise.marking_rule())}</p>')
    return section(task, f"{escape(title)} <span>{score}</span>", "".join(body))


def answer_html(marking: Marking) -> str:
    parts = "".join(map(_part, marking.parts))
    verdict = f'<div class="verdict">{text_html(marking.verdict)}</div>'
    return (
        f'<div class="parts">{parts}</div>{verdict}{notice(marking.doubt) if marking.doubt else ""}'
    )


def _part(part: Part) -> str:
    tone, sign = {True: ("right", "✓"), False: ("wrong", "✗"), None: ("", "")}[part.right]
    remarks = "".join(map(text_html, part.remarks))
    return (
        f'<div class="part {tone}"><b>{sign}</b><div>{text_html(part.label)}</div>'
        f'<div>{text_html(part.answer)}<div class="remarks">{remarks}</div></div></div>'
    )

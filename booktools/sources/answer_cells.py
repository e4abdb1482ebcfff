"""The cells in which a reader answers in Jupyter what the page asks in a form."""

import json
import re
from typing import Any

from nbformat import v4

from rlmbook.exercises.counterexamples import Counterexample
from rlmbook.exercises.proofs import Proof
from rlmbook.exercises.quantities import Choice, Count, Numbers

from .boxes import Box
from .definitions import Definition

BUILD = (
    "Setze den Beweis aus diesen Zeilen zusammen. Nicht alle stimmen, und nicht alle brauchst du."
)


def answer_cells(definition: Definition, variant: int = 0) -> list[Any]:
    """A legend and a call of `check`. A programming exercise has its own cell, and gets none."""
    exercise, number = definition.exercise, definition.number
    if isinstance(exercise, Numbers):
        quantities = exercise.sets[variant].quantities
        legend = "\n".join(f"- `{each.name}`: {each.label}{_form(each)}" for each in quantities)
        legend += '\n\nSchreibe `0.25`, `1 / 4` oder `"0,25"`. Drei gültige Ziffern genügen.'
        arguments = [f"{each.name}=..." for each in quantities]
        if len(exercise.sets) > 1:
            legend += f" Mit `variant` von 0 bis {len(exercise.sets) - 1} wählst du die Zahlen."
            arguments.append(f"variant={variant}")
    elif isinstance(exercise, Proof):
        lines = [f"**{k}** {exercise.lines[name].text}" for k, name in exercise.letters.items()]
        how = 'Gib ihre Buchstaben der Reihe nach an, etwa `"C A B"`.'
        legend = str(Box("Bausteine", ("tipp", "dropdown"), "", (f"{BUILD} {how}", *lines)))
        arguments = ['""']
    elif isinstance(exercise, Counterexample):
        fields = exercise.fields.items()
        legend = "\n".join(
            f"- `{name}`: {each.label}. {each.help}".strip() for name, each in fields
        )
        legend += "\n\nÄndere die Daten. Statt der Texte gehen auch Zahlen, Listen und Arrays."
        arguments = [f"{name}={_literal(each.start)}" for name, each in fields]
    else:
        return []
    call = f'check("{number}", {", ".join(arguments)})'
    if len(call) > 80 or "\n" in call:
        call = "check(\n" + "".join(f"    {each},\n" for each in [f'"{number}"', *arguments]) + ")"
    name = re.sub(r"[^A-Za-z0-9]", "-", number)
    return [
        v4.new_markdown_cell(legend, id=f"legend-{name}"),  # type: ignore[no-untyped-call]
        v4.new_code_cell(call, id=f"answer-{name}"),  # type: ignore[no-untyped-call]
    ]


def _form(quantity: object) -> str:
    if isinstance(quantity, Choice):
        return f" ({' oder '.join(f'`{_literal(option)}`' for option in quantity.options)})"
    return " (eine ganze Zahl, genau)" if isinstance(quantity, Count) else ""


def _literal(text: str) -> str:
    if "\n" in text:
        return '"""\n' + "".join(f"        {line}\n" for line in text.splitlines()) + '    """'
    return json.dumps(text, ensure_ascii=False)

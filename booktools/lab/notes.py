"""What an update tells the student within the notebook."""

from datetime import date
from textwrap import indent

from babel.dates import format_date
from nbformat import v4

from rlmbook.language import current, in_every_language, tr, translatable

from ..sources.published import Cell

# Stored copies hold these texts, and a later update knows them by their words.
BOTH = translatable(
    "**Deine Fassung.** Du hattest diese Stelle geändert, und es gibt eine andere Fassung davon. "
    "Die andere steht hier drüber, deine hier drunter. Behalte, was du brauchst."
)
EDITED_CODE = translatable(
    "**Deine Fassung.** Du hattest die Zelle darüber in einer anderen Ausgabe des Buchs geändert. "
    "Dein Code steht hier drunter als Text und läuft nicht mit, weil er zum jetzigen Code "
    "vielleicht nicht passt. Übertrage deine Änderung in die Zelle darüber und führe die Zellen "
    "von dort an neu aus."
)
OWN_CODE = translatable(
    "**Deine Fassung.** Die Zelle hier drunter hast du für eine andere Ausgabe des Buchs "
    "geschrieben. Sie steht jetzt als Text da und läuft nicht mit. So wird sie wieder zu Code: "
    "Klicke hinein und drücke erst Esc, dann Y. Fehlt ihr danach ein Name, so sieh in den Zellen "
    "des Buchs nach, wie er jetzt heißt."
)
PRINTED = translatable("Das hatte deine Zelle zuletzt ausgegeben:")
ABOVE_A_CELL = BOTH, EDITED_CODE, OWN_CODE


def note(text: str, name: str = "hinweis") -> Cell:
    return v4.new_markdown_cell(text, id=name)  # type: ignore[no-untyped-call]


def says(cell: Cell, *texts: str) -> bool:
    """Whether it is one of these notes, in whichever language."""
    return any(cell.source in in_every_language(text) for text in texts)


def is_note(cell: Cell) -> bool:
    openings = tuple(in_every_language(PRINTED))
    return says(cell, *ABOVE_A_CELL) or bool(cell.source.startswith(openings))


def as_text(cell: Cell) -> list[Cell]:
    """A code cell as a raw one, which Jupyter does not run, and the text that it had printed."""
    raw = v4.new_raw_cell(cell.source, id=cell.get("id", "meine"))  # type: ignore[no-untyped-call]
    printed = ""
    for output in cell.outputs:
        if output.output_type == "stream":
            printed += output.text
        elif output.output_type == "execute_result":
            printed += output.data.get("text/plain", "") + "\n"
    if not printed.strip():
        return [raw]
    return [raw, note(f"{tr(PRINTED)}\n\n{indent(printed.rstrip(), '    ')}", "ausgabe")]


def summary(*, new: int, kept: int, marked: int, backups: list[str], damaged: bool) -> Cell:
    """For the top of the notebook. Of the `kept` cells, `marked` have just got a note."""
    lines = []
    if damaged:
        lines.append(tr("Die bisherige Datei war beschädigt und ließ sich nicht lesen."))
    if new:
        lines.append(tr("Im Buch neu oder geändert: {cells}.", cells=_cells(new)))
    if kept:
        lines.append(
            tr("Von dir geschrieben oder geändert, und erhalten: {cells}.", cells=_cells(kept))
        )
    if marked:
        how = tr(
            "Davon mit einem Hinweis, wie es weitergeht: {cells}. "
            "Suche mit Strg+F nach „Deine Fassung“.",
            cells=_cells(marked),
        )
        lines.append(how)
    for name in backups:
        lines.append(tr("Der Stand davor liegt unverändert in {link}.", link=f"[{name}]({name})"))
    today = format_date(date.today(), locale=current())
    text = (
        tr("**Dieses Notebook wurde am {date} aktualisiert.**", date=today)
        + "\n\n"
        + "".join(f"- {line}\n" for line in lines)
        + "\n"
        + tr("Führe alles neu aus, mit Run → Run All Cells. Diesen Hinweis kannst du löschen.")
    )
    return note(text, "aktualisiert")


def _cells(number: int) -> str:
    return tr("1 Zelle") if number == 1 else tr("{number} Zellen", number=number)

"""What an update tells the student within the notebook."""

from datetime import date
from textwrap import indent

from nbformat import v4

from ..sources.published import Cell

# Stored copies hold these texts, and a later update knows them by their words.
BOTH = (
    "**Deine Fassung.** Du hattest diese Stelle geändert, und es gibt eine andere Fassung davon. "
    "Die andere steht hier drüber, deine hier drunter. Behalte, was du brauchst."
)
EDITED_CODE = (
    "**Deine Fassung.** Du hattest die Zelle darüber in einer anderen Ausgabe des Buchs geändert. "
    "Dein Code steht hier drunter als Text und läuft nicht mit, weil er zum jetzigen Code "
    "vielleicht nicht passt. Übertrage deine Änderung in die Zelle darüber und führe die Zellen "
    "von dort an neu aus."
)
OWN_CODE = (
    "**Deine Fassung.** Die Zelle hier drunter hast du für eine andere Ausgabe des Buchs "
    "geschrieben. Sie steht jetzt als Text da und läuft nicht mit. So wird sie wieder zu Code: "
    "Klicke hinein und drücke erst Esc, dann Y. Fehlt ihr danach ein Name, so sieh in den Zellen "
    "des Buchs nach, wie er jetzt heißt."
)
PRINTED = "Das hatte deine Zelle zuletzt ausgegeben:"
ABOVE_A_CELL = BOTH, EDITED_CODE, OWN_CODE


def note(text: str, name: str = "hinweis") -> Cell:
    return v4.new_markdown_cell(text, id=name)  # type: ignore[no-untyped-call]


def is_note(cell: Cell) -> bool:
    return bool(cell.source in ABOVE_A_CELL or cell.source.startswith(PRINTED))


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
    return [raw, note(f"{PRINTED}\n\n{indent(printed.rstrip(), '    ')}", "ausgabe")]


def summary(*, new: int, kept: int, marked: int, backups: list[str], damaged: bool) -> Cell:
    """For the top of the notebook. Of the `kept` cells, `marked` have just got a note."""
    lines = []
    if damaged:
        lines.append("Die bisherige Datei war beschädigt und ließ sich nicht lesen.")
    if new:
        lines.append(f"Im Buch neu oder geändert: {_cells(new)}.")
    if kept:
        lines.append(f"Von dir geschrieben oder geändert, und erhalten: {_cells(kept)}.")
    if marked:
        lines.append(
            f"Davon mit einem Hinweis, wie es weitergeht: {_cells(marked)}. "
            "Suche mit Strg+F nach „Deine Fassung“."
        )
    for name in backups:
        lines.append(f"Der Stand davor liegt unverändert in [{name}]({name}).")
    text = (
        f"**Dieses Notebook wurde am {date.today():%d.%m.%Y} aktualisiert.**\n\n"
        + "".join(f"- {line}\n" for line in lines)
        + "\nFühre alles neu aus, mit Run → Run All Cells. Diesen Hinweis kannst du löschen."
    )
    return note(text, "aktualisiert")


def _cells(number: int) -> str:
    return "1 Zelle" if number == 1 else f"{number} Zellen"

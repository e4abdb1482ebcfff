"""What to do about each cause for which rlmlib refuses a table."""

from typing import Any

import numpy as np

from rlmlib.tables.errors import Cause, TableError

from ..language import has_decimal_comma, tr, translatable

LONGEST = 200  # characters of one detail

ADVICE: dict[Cause, str] = {
    "features": translatable(
        "In features muss mindestens eine Spalte stehen, aber nicht die Zielspalte target. "
        'Schreibe etwa features = {"BMI": (10, 60)}.'
    ),
    "target_kind": translatable(
        'Gib für die Zielspalte genau eines an: classes=("nein", "ja") für zwei Klassen oder '
        "target_range=(von, bis) für Zahlen."
    ),
    "classes": translatable(
        'In classes stehen genau zwei Klassen in runden Klammern, etwa classes=("nein", "ja"). '
        "Enthält die Zielspalte Zahlen, so schreibe stattdessen target_range=(von, bis)."
    ),
    "range": translatable(
        "Beschreibe die Spalte „{column}“ durch zwei Zahlen, die kleinere zuerst, etwa (0, 2.5), "
        'oder durch Kategorien in geschweiften Klammern, etwa {"A", "B"}.'
    ),
    "categories": translatable(
        "Nenne die Kategorien der Spalte „{column}“, jede einmal. Keine darf leer sein."
    ),
    "marks": translatable(
        'Setze decimal="," oder decimal=".". In thousands steht ein anderes Zeichen oder "".'
    ),
    "missing_list": translatable('Schreibe missing als Liste, etwa missing=["NA"].'),
    "missing_column": translatable(
        "In missing steht {names}, aber so heißt keine Spalte. Schreibe den Namen wie in features."
    ),
    "missing_value": translatable(
        "„{cell}“ steht in missing, ist aber eine Kategorie der Spalte „{column}“. Gib die Lücken "
        'je Spalte an, etwa missing={"andere Spalte": ["{cell}"]}.'
    ),
    "no_text": translatable(
        "Die Tabelle braucht eine Kopfzeile und darunter die Daten, hat aber höchstens eine Zeile. "
        "In text gehört der Inhalt der Datei; ihr Name gehört in path."
    ),
    "no_header": translatable(
        "Keine der Spalten {names} steht in der Tabelle. Trage in features und target die Namen "
        "aus ihrer Kopfzeile ein. Hat sie keine Kopfzeile, so ergänze eine. "
        "Die Tabelle beginnt so:\n{beginning}"
    ),
    "spaces": translatable(
        "Die Spalten in Zeile {row} sind nur durch Leerzeichen getrennt. So ist nicht sicher zu "
        "erkennen, wo eine Zelle endet. Speichere die Tabelle als CSV-Datei, oder setze in jeder "
        "Zeile ein Semikolon zwischen die Spalten."
    ),
    "quotes": translatable(
        'In Zeile {row} steht ein Anführungszeichen " ohne Gegenstück. Lösche oder ergänze es.'
    ),
    "ditto": translatable(
        'In Zeile {row} steht ein einzelnes ". Schreibe den Wert aus, den es wiederholen soll.'
    ),
    "long_row": translatable(
        "Zeile {row} hat {found} Zellen, die Kopfzeile nur {expected}: {content}\n"
        "Lösche die überzähligen Zellen. Gehört ein „{separator}“ zu einer Zahl oder einem Text, "
        'so setze diese Zelle in Anführungszeichen ".'
    ),
    "short_row": translatable(
        "Zeile {row} hat nur {found} von {expected} Zellen: {content}\n"
        "Ist sie eine Anmerkung, so lösche sie. Sonst ergänze ein „{separator}“ an jeder Stelle, "
        "an der eine Zelle fehlt."
    ),
    "below_rule": translatable(
        "Unter der Linie in Zeile {rule} stehen in Zeile {row} noch Daten. Sind es Beispiele, so "
        "lösche die Linie. Sonst lösche die Zeilen darunter."
    ),
    "summary": translatable(
        "Zeile {row} sieht aus wie eine Summe oder ein Mittelwert anderer Zeilen. Lösche sie. Ist "
        "sie doch ein Beispiel, so verschiebe sie in die Mitte und nenne sie nicht „Summe“ oder "
        "ähnlich."
    ),
    "no_table": translatable(
        'Schreibe die Zeilen als Liste, jede mit den Namen der Spalten: [{"BMI": 25}, …].'
    ),
    "no_column": translatable(
        "Die Tabelle hat keine Spalte „{column}“. Verbessere oder streiche diesen Namen in "
        "features oder target. Die Tabelle hat die Spalten {header}."
    ),
    "same_name": translatable("Mehrere Spalten heißen „{column}“. Gib ihnen verschiedene Namen."),
    "unpaired": translatable(
        "Die Spalten passen nicht zusammen. Gib in jeder dieselben Zeilen in derselben "
        "Reihenfolge an."
    ),
    "empty_column": translatable(
        "Die Spalte „{column}“ enthält keinen einzigen Wert. Fülle sie, oder wähle eine andere."
    ),
    "no_complete_row": translatable(
        "Jede Zeile hat eine Lücke. Streiche aus features die Spalten mit den meisten Lücken."
    ),
    "gap": translatable(
        "In Zeile {row} fehlt der Wert der Spalte „{column}“. Ergänze ihn, oder lass solche Zeilen "
        "mit encoding.complete weg."
    ),
    "lost_category": translatable(
        "pandas hat in der Spalte „{column}“ wohl „{cell}“ als Lücke gelesen. Lies die Datei mit "
        'keep_default_na=False, na_values=[""].'
    ),
    "unknown_category": translatable(
        "In Zeile {row} steht in der Spalte „{column}“ der Wert „{cell}“. Angekündigt sind nur "
        "{categories}. Verbessere die Schreibweise, oder ergänze die Kategorie; die Zielspalte "
        "darf aber nur zwei haben. Weglassen kannst du solche Zeilen mit "
        'missing={"{column}": ["{cell}"]}.'
    ),
    "outside": translatable(
        "In Zeile {row} steht in der Spalte „{column}“ der Wert {cell}, außerhalb des Bereichs von "
        "{low} bis {high}. Stimmt der Wert, so erweitere den Bereich. Steht er für eine Lücke, so "
        "trage ihn in missing ein. Sonst prüfe die Einheit, decimal und thousands."
    ),
    "text": translatable(
        "In Zeile {row} steht in der Spalte „{column}“ der Text „{cell}“. Schreibe eine Zahl ohne "
        "Anführungszeichen und mit Dezimalpunkt, etwa 70.5. Eine Datei liest du mit "
        "encoding.parse_csv."
    ),
    "no_number": translatable(
        "In Zeile {row} steht in der Spalte „{column}“ keine Zahl, sondern „{cell}“. Ist das eine "
        'Lücke, so setze missing=["{cell}"]. Enthält die Spalte Kategorien, so nenne diese statt '
        "des Wertebereichs. Sonst verbessere oder lösche die Zeile."
    ),
    "other_marks": translatable(
        "In Zeile {row} steht in der Spalte „{column}“ die Zahl „{cell}“. Sie ist anders "
        "geschrieben als die Zahlen darüber oder als decimal und thousands es angeben. Verbessere "
        "sie, falls sie eine Ausnahme ist. {readings}"
    ),
    "two_readings": translatable(
        "In Zeile {row} steht in der Spalte „{column}“ die Zahl „{cell}“. Sie lässt sich auf zwei "
        "Arten lesen. {readings}"
    ),
    "mixed_units": translatable(
        "Die Spalte „{column}“ mischt Einheiten: {cells}. Rechne alle Werte in eine Einheit um, "
        "und schreibe diese überall oder nirgends dazu."
    ),
    "unit": translatable(
        "In Zeile {row} steht in der Spalte „{column}“ der Wert „{cell}“, und „{unit}“ könnte die "
        "Zahl verändern. Lösche den Zusatz, oder nenne die Spalte „{column} in {unit}“, in der "
        "Datei und in deiner Beschreibung."
    ),
}

# The rows to predict are typed in the code, so the remedies for a file do not help.
NO_SUCH_COLUMN = translatable(
    "In new_rows fehlt die Spalte „{column}“. Stehen dort noch die Pinguine? Trage in new_rows "
    "eigene Zeilen ein, mit einem Wert für jede Spalte aus features."
)
FOR_NEW_ROWS: dict[Cause, str] = {
    "no_column": NO_SUCH_COLUMN,
    "empty_column": NO_SUCH_COLUMN,
    "no_table": translatable(
        'Schreibe new_rows als Liste, jede Zeile mit den Namen der Spalten: [{"BMI": 25}, …].'
    ),
    "gap": translatable("In Zeile {row} von new_rows fehlt ein Wert für „{column}“. Ergänze ihn."),
    "text": translatable(
        "In Zeile {row} von new_rows steht für „{column}“ der Text „{cell}“. Schreibe die Zahl "
        "ohne Anführungszeichen, ohne Einheit und mit Dezimalpunkt, etwa 70.5."
    ),
    "unknown_category": translatable(
        "In Zeile {row} von new_rows steht für „{column}“ der Wert „{cell}“. Wähle eine der "
        "Kategorien aus features: {categories}."
    ),
    "outside": translatable(
        "In Zeile {row} von new_rows steht für „{column}“ der Wert {cell}, außerhalb des Bereichs "
        "von {low} bis {high}. Prüfe die Einheit, oder erweitere den Bereich in features."
    ),
}


def advice(error: TableError, about_new_rows: bool = False) -> str:
    texts = ADVICE | FOR_NEW_ROWS if about_new_rows else ADVICE
    details = {name: _written(name, value) for name, value in error.details.items()}
    return tr(texts[error.cause], **details)


def _written(name: str, value: Any) -> str:
    if name == "readings":
        return " ".join(_reading(number, *marks) for number, marks in value.items())
    if name == "beginning":
        return "\n".join(_short(line) for line in value)
    if name == "cells":
        return ", ".join(
            tr("„{cell}“ in Zeile {row}", cell=_short(cell), row=row) for row, cell in value.items()
        )
    if isinstance(value, list):
        return ", ".join(tr("„{name}“", name=_short(each)) for each in value[:50] if each != "")
    return _short(value)


def _reading(number: float, decimal: str, thousands: str) -> str:
    return tr(
        'Bedeutet sie {number}, so setze decimal="{decimal}" und thousands="{thousands}".',
        number=_short(number),
        decimal=decimal,
        thousands=thousands,
    )


def _short(value: object) -> str:
    text = str(value)
    if isinstance(value, float):
        text = np.format_float_positional(value, 12, fractional=False, trim="-")
        text = text.replace(".", ",") if has_decimal_comma() else text
    return text if len(text) <= LONGEST else f"{text[:LONGEST]}…"

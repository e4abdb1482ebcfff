"""Checks that each cell of a file stands under its own header, and that no row is lost."""

import re
from collections.abc import Set

from .errors import Cause, TableError
from .kinds import Kind
from .names import folded, tidy
from .numerals import Marks, is_numeral

#: The cells of a file by row number.
Rows = dict[int, list[str]]

# A cell's sort is one of these two, or else the category that it names, in lower case.
_NUMBER = "NUMBER"
_TEXT = "TEXT"


class Layout:
    """A file's header, with the `kinds` of the columns in use by their position."""

    def __init__(
        self, header: list[str], separator: str, kinds: dict[int, Kind], marks: Marks
    ) -> None:
        self._header = header
        self._separator = separator
        self._marks = marks
        sets = [kind for kind in kinds.values() if isinstance(kind, Set)]
        self._categories = {folded(category) for kind in sets for category in kind}
        self._declared = {position: self._sorts_of(kind) for position, kind in kinds.items()}

    def refuse_data_in(self, footer: Rows) -> None:
        """A footer holds notes. What fits a column in use might be an example."""
        for row, cells in footer.items():
            for position, sorts in self._declared.items():
                if position < len(cells) and self._sort(cells[position]) in sorts:
                    raise TableError(
                        f"row {row} holds data below the rule in row {min(footer)}: "
                        f"{self._shown(cells)}; remove the rule if these are examples, "
                        "or else the rows below it",
                        "below_rule",
                        row=row,
                        rule=min(footer),
                    )

    def refuse_slipped_cells_in(self, body: Rows) -> None:
        widths = {len(cells) for cells in body.values()}
        widest = max([len(self._header), *widths])
        # An extra empty cell may come from a decimal comma, unless row after row has it.
        padded = len(widths) == 1 and (len(body) > 1 or self._separator != ",")
        for row, cells in body.items():
            self._refuse_ditto_marks(row, cells, widest)
            extra = cells[len(self._header) :]
            too_long = any(tidy(cell) for cell in extra) or (extra and not padded)
            is_note = len(cells) == 1 and len(self._header) > 2
            if too_long or is_note:
                raise self._wrong_width(
                    "long_row" if too_long else "short_row",
                    row,
                    cells,
                    f"remove notes, quote cells with {self._separator!r}",
                )

        short = {row: cells for row, cells in body.items() if len(cells) < len(self._header)}
        if short:
            full = [cells for row, cells in body.items() if row not in short]
            sorts = [self._sorts_at(position, full) for position in range(len(self._header))]
            for row, cells in short.items():
                if not self._lacks_only_its_end(cells, sorts):
                    hint = f"add a {self._separator!r} for each missing cell, to show where it is"
                    raise self._wrong_width("short_row", row, cells, hint)

    def _refuse_ditto_marks(self, row: int, cells: list[str], widest: int) -> None:
        """To a CSV reader, two ditto marks quote all that stands between them."""
        sep = self._separator
        across_rows = rf"(?s) *[{sep}].*[\r\n].*| *[\r\n].*[{sep}] *"
        within_row = sep in cells and len(cells) < widest
        if within_row or any(re.fullmatch(across_rows, cell) for cell in cells):
            raise TableError(
                f'row {row} has a lone " that joins cells; write out what it repeats',
                "ditto",
                row=row,
            )

    def _lacks_only_its_end(self, cells: list[str], sorts: list[set[str]]) -> bool:
        """Whether a cell proves that nothing before it has slipped: it fits no later column."""
        lacking = len(self._header) - len(cells)
        last_filled = max(position for position, cell in enumerate(cells) if tidy(cell))
        last_needed = min(last_filled, max(self._declared))
        for position in range(last_needed, last_filled + 1):
            sort = self._sort(cells[position])
            later = sorts[position + 1 : position + 1 + lacking]
            if sort in sorts[position] and not any(sort in each for each in later):
                return True
        return False

    def _sorts_at(self, position: int, full_rows: list[list[str]]) -> set[str]:
        """What a column can hold: what is declared, or else what the full rows show."""
        if position in self._declared:
            return self._declared[position]
        cells = {cells[position] for cells in full_rows if tidy(cells[position])}
        if not cells and tidy(self._header[position]):
            return {_NUMBER, _TEXT}
        return {self._sort(cell) for cell in cells}

    def _sorts_of(self, kind: Kind) -> set[str]:
        if isinstance(kind, Set):
            return {self._sort(str(category)) for category in kind}
        return {_NUMBER}

    def _sort(self, cell: str) -> str:
        text = tidy(cell)
        if text is None:
            return ""
        if is_numeral(text, self._marks):
            return _NUMBER
        return folded(text) if folded(text) in self._categories else _TEXT

    def _wrong_width(self, cause: Cause, row: int, cells: list[str], hint: str) -> TableError:
        return TableError(
            f"row {row} has {len(cells)} cells, but the header has {len(self._header)}: "
            f"{self._shown(cells)}; {hint}",
            cause,
            row=row,
            found=len(cells),
            expected=len(self._header),
            separator=self._separator,
            content=self._separator.join(cells),
        )

    def _shown(self, cells: list[str]) -> str:
        return f"{self._separator.join(cells)!r:.80}"

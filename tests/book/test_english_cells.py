"""The English cells: their figures have the same data, and they run among German ones."""

import ast
import re
from collections import Counter
from xml.etree import ElementTree

import pytest

from booktools import notebooks
from booktools.run import run
from booktools.sources.definitions import TAG
from booktools.sources.published import loads, tags
from booktools.translation import pages
from rlmbook import language
from rlmbook.figures import Point, Slider

from .renderers import without_matplotlib

with language.using("en"):
    TRANSLATED = [path for path in notebooks() if pages.is_translated(pages.name_of(path))]
IN_BOTH = {
    "Adélie",
    "Hinge",
    "Label",
    "Labels",
    "Lemma",
    "Lipschitz",
    "Loss",
    "plus",
    "Regression",
    "Squared",
}


def shown(stem):
    """For each figure, its checksum and all its texts, at both ends of the controls."""
    with without_matplotlib():
        for figure in run(stem, edits={}).figures:
            texts = [figure.title, figure.caption, *(panel.alt for panel in figure.panels)]
            for control in figure.sliders.values():
                texts += [control.label, *control.texts]
            for end in 0, -1:
                pictures, readout = figure.frame((end,) * len(figure.sliders))
                texts.append(readout)
                for pieces in pictures:
                    labels = ElementTree.fromstring("".join(pieces)).iterfind(".//{*}text")
                    texts += ["".join(label.itertext()) for label in labels]
            yield re.search(r"-?[\d.]+\)$", figure._summary())[0], " ".join(texts)


@pytest.mark.parametrize("stem", [p.stem for p in TRANSLATED if re.match(r"index|\d", p.stem)])
def test_the_same_data_stands_under_other_words(stem):
    german = list(shown(stem))
    with language.using("en"):
        english = list(shown(stem))
    assert german
    for (checksum, original), (same, translation) in zip(german, english, strict=True):
        assert same == checksum
        assert not re.search(r"\d[,;]\d|\d; ", translation)
        words = [set(re.findall(r"[A-Za-zäöüßé]{4,}", text)) for text in (original, translation)]
        assert words[0] & words[1] <= IN_BOTH


def test_a_control_has_the_readers_decimal_mark():
    slider = Slider("α", [2.5e-9, 0.05], 0.05)
    assert [*slider.texts, Point.text((0.5, -1))] == ["2,5·10⁻⁹", "0,05", "(0,5; −1)"]
    with language.using("en"):
        assert [*slider.texts, Point.text((0.5, -1))] == ["2.5·10⁻⁹", "0.05", "(0.5, −1)"]


@pytest.mark.parametrize("path", TRANSLATED, ids=lambda path: path.stem)
def test_no_translated_text_ties_two_cells_together(path):
    """An edited cell keeps its language when the reader switches, and runs among the others."""

    def strings(notebook):
        cells = [cell for cell in loads(notebook).cells if cell.cell_type == "code"]
        for cell in (cell for cell in cells if not {"pin", TAG} & set(tags(cell))):
            constants = (n for n in ast.walk(ast.parse(cell.source)) if isinstance(n, ast.Constant))
            yield from {node.value for node in constants}

    german = Counter(strings(pages.read(path)))
    with language.using("en"):
        english = set(strings(pages.read(path)))
    assert [text for text, cells in german.items() if cells > 1 and text not in english] == []

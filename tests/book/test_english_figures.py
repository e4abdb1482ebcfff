"""The figures in English: other words and decimal points around the same data."""

import re
from xml.etree import ElementTree

import pytest

from booktools import notebooks
from booktools.run import run
from booktools.translation import pages
from rlmbook import language
from rlmbook.figures import Point, Slider

from .renderers import without_matplotlib

with language.using("en"):
    STEMS = [path.stem for path in notebooks() if pages.is_translated(pages.name_of(path))]
SHARED = {"Adélie", "hinge", "Hinge", "Squared", "Label", "label", "Labels", "Loss", "Regression"}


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


@pytest.mark.parametrize("stem", [stem for stem in STEMS if re.match(r"index|\d", stem)])
def test_the_same_data_stands_under_other_words(stem):
    german = list(shown(stem))
    with language.using("en"):
        english = list(shown(stem))
    assert german
    for (checksum, original), (same, translation) in zip(german, english, strict=True):
        assert same == checksum
        assert not re.search(r"\d[,;]\d|\d; ", translation)
        words = [set(re.findall(r"[A-Za-zäöüßé]{4,}", text)) for text in (original, translation)]
        assert words[0] & words[1] <= SHARED


def test_a_control_has_the_readers_decimal_mark():
    slider = Slider("α", [2.5e-9, 0.05], 0.05)
    assert [*slider.texts, Point.text((0.5, -1))] == ["2,5·10⁻⁹", "0,05", "(0,5; −1)"]
    with language.using("en"):
        assert [*slider.texts, Point.text((0.5, -1))] == ["2.5·10⁻⁹", "0.05", "(0.5, −1)"]

"""Write the translated notebooks, with their pins, to _build/nbval/ for nbval to run."""

import shutil

from rlmbook import language

from .. import ROOT, notebooks
from . import catalogues, pages, words

FOLDER = ROOT / "_build" / "nbval"

if __name__ == "__main__":
    words.compile_words()
    shutil.rmtree(FOLDER, ignore_errors=True)
    for each in catalogues.languages():
        language.use(each)
        (FOLDER / each).mkdir(parents=True)
        for path in (path for path in notebooks() if pages.is_translated(pages.name_of(path))):
            (FOLDER / each / path.name).write_text(pages.read(path), encoding="utf-8")

"""A Sphinx extension for the build of a translation: its words, pictures and anchors."""

from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.transforms import SphinxTransform

from rlmbook import language

from .. import ROOT
from ..course import LINK
from ..translation import catalogues, pages, words


class GermanAnchors(SphinxTransform):
    """A section's anchor comes from its German heading, so that it is the same in all editions."""

    default_priority = 100  # before anything refers to it

    def apply(self, **options: Any) -> None:
        known = catalogues.translations(self.env.docname, language.current())
        source = Path(self.env.doc2path(self.env.docname)).read_text(encoding="utf-8")
        headings = {
            _anchor(text): german for german, text in known.items() if f"# {german}" in source
        }
        for section in self.document.findall(nodes.section):
            german = headings.get(nodes.make_id(section[0].astext()))
            if german:
                del self.document.ids[section["ids"].pop()]
                names, section["names"] = section["names"], [_anchor(german)]
                anchor = self.document.set_id(section)
                self.document.nameids.update(dict.fromkeys(names, anchor))
                section["names"] = names


def _anchor(heading: str) -> str:
    return nodes.make_id(LINK.sub(r"\g<text>", heading))


def write_files(app: Sphinx, error: Exception | None) -> None:
    if error:
        return
    site = Path(app.outdir)
    (site / "_static/words.js").write_text(words.script(language.current()), encoding="ascii")
    for picture in site.glob("_images/*.svg"):
        picture.write_text(pages.read(ROOT / "_static" / picture.name), encoding="utf-8")


def setup(app: Sphinx) -> dict[str, bool]:
    app.add_transform(GermanAnchors)
    app.add_js_file("words.js", priority=100)  # before all scripts that say something
    app.connect("build-finished", write_files)
    return {"parallel_read_safe": True}

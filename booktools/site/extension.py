"""The Sphinx extension: boxes, links and search entries, and a site with nothing left over."""

import re
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx

from rlmbook import language
from rlmbook.language import tr, translatable

from .. import collect_garbage_rarely
from ..translation.words import compile_words

NUMBERED = re.compile(r"[A-Z]\w+ (\w+\.\d+|E\d)")
UNUSED_SCRIPTS = ("thebe", "togglebutton", "toggleHint", "toggleOpenOnPrint", "design-tabs")
# 1.5 MB that redraw a dozen icons, which the theme's style sheet also has as a font.
ICON_SCRIPT = re.compile(r"<script [^>]*/fontawesome\.js[^>]*></script>")
ICON = re.compile(r'<(i|span)(?= class="(theme-switch )?fa[s-])')
MATHJAX_KEPT = ("tex-chtml.js", "output/chtml/fonts/woff-v2", "input/tex/extensions")

# What the theme and its extensions leave in English, with the place where it stands.
UNTRANSLATED = {
    ('title="{}"', "Link to this heading"): translatable("Link zu diesem Abschnitt"),
    ('title="{}"', "Link to this definition"): translatable("Link zu diesem Eintrag"),
    ('title="{}"', "Toggle primary sidebar"): translatable("Kapitel ein- oder ausblenden"),
    ('title="{}"', "Toggle secondary sidebar"): translatable("Abschnitte ein- oder ausblenden"),
    ('aria-label="{}"', "Main"): translatable("Alle Kapitel"),
    ('aria-label="{}"', "Page"): translatable("Abschnitte"),
    (">{}</kbd>", "Ctrl"): translatable("Strg"),
}
NEEDLESS_LABEL = ' aria-label="Toggle hidden content"'


class details(nodes.General, nodes.Element):
    """A box that the browser folds by itself, so it needs no script."""


class summary(nodes.General, nodes.TextElement):
    """The title of such a box."""


def link_by_label(app: Sphinx, docname: str, source: list[str]) -> None:
    """Jupyter needs `file#label` to leave a notebook; Sphinx resolves only `#label`."""
    source[0] = re.sub(r"\]\([\w/.]+\.(?:ipynb|md)#", "](#", source[0])


def shape_boxes(app: Sphinx, doctree: nodes.document) -> None:
    for box in list(doctree.findall(nodes.admonition)):
        title = box[0]
        item = NUMBERED.match(title.astext())
        if box["ids"] and item:
            # Sphinx's own search drops numbers, but it also looks through the index.
            entries = [("single", text, box["ids"][0], "main", None) for text in item.group(0, 1)]
            box.append(addnodes.index(entries=entries))
        if "dropdown" in box["classes"]:
            folded = details("", summary("", "", *title.children), *box.children[1:])
            box.replace_self(folded)
            folded["classes"] = ["admonition", *(c for c in box["classes"] if c != "dropdown")]
    for cell in list(doctree.findall(nodes.container)):
        if "tag_solution" in cell["classes"]:
            solution = cell.previous_sibling()
            assert isinstance(solution, details), "a solution cell must follow its Lösung box"
            cell.parent.remove(cell)
            solution.append(cell)


def drop_unused_scripts(app: Sphinx, name: str, template: str, context: Any, doctree: Any) -> None:
    def used(asset: Any) -> bool:
        text = f"{asset.filename} {asset.attributes.get('body', '')}"
        return not any(word.lower() in text.lower() for word in UNUSED_SCRIPTS)

    for kind in "script_files", "css_files":
        context[kind] = [asset for asset in context[kind] if used(asset)]


def mend_pages(app: Sphinx, error: Exception | None) -> None:
    for file in Path(app.outdir).rglob("*.html"):
        html = ICON_SCRIPT.sub("", file.read_text(encoding="utf-8"))
        html = ICON.sub(r'\g<0> aria-hidden="true"', html)  # or its glyph would name its button
        for (place, english), german in UNTRANSLATED.items():
            html = html.replace(place.format(english), place.format(tr(german)))
        file.write_text(html.replace(NEEDLESS_LABEL, ""), encoding="utf-8")


def trim_mathjax(app: Sphinx, error: Exception | None) -> None:
    """The offline package copies every variant of MathJax, ten times what the pages load."""
    folder = Path(app.outdir) / "_static" / "mathjax"
    for file in [path for path in folder.rglob("*") if path.is_file()]:
        if not file.relative_to(folder).as_posix().startswith(MATHJAX_KEPT):
            file.unlink()


def _as_html(app: Sphinx, node_type: type[nodes.Element]) -> None:
    tag = node_type.__name__

    def visit(writer: Any, node: nodes.Element) -> None:
        writer.body.append(writer.starttag(node, tag, ""))

    app.add_node(node_type, html=(visit, lambda writer, node: writer.body.append(f"</{tag}>\n")))


def setup(app: Sphinx) -> dict[str, bool]:
    collect_garbage_rarely()
    compile_words()
    language.use(app.config.language)
    is_original = language.current() == language.ORIGINAL
    app.setup_extension("booktools.site.editions" if is_original else "booktools.site.translated")
    app.setup_extension("booktools.site.switch")
    app.setup_extension("booktools.site.leftovers")
    app.setup_extension("booktools.site.reading")
    app.setup_extension("booktools.site.cells")
    app.setup_extension("booktools.site.exercises")
    app.setup_extension("booktools.site.progress")
    app.setup_extension("booktools.site.downloads")
    app.setup_extension("booktools.site.course_site")
    app.setup_extension("booktools.site.folds")
    app.setup_extension("booktools.site.formulas")
    app.setup_extension("booktools.site.previews")
    app.setup_extension("booktools.site.search")
    _as_html(app, details)
    _as_html(app, summary)
    app.connect("source-read", link_by_label)
    app.connect("doctree-read", shape_boxes, priority=400)  # before the index is collected
    app.connect("html-page-context", drop_unused_scripts, priority=900)
    app.connect("build-finished", mend_pages)
    app.connect("build-finished", trim_mathjax, priority=900)
    return {"parallel_read_safe": True}

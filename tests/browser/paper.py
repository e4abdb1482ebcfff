"""Reading a PDF."""

from unicodedata import normalize

from pypdfium2 import PdfDocument  # reads text many times as fast as pypdf

MARGIN = 48  # 17 mm, in points


def squeezed(text):
    """A PDF has ligatures, and no reliable spaces."""
    return "".join(normalize("NFKC", text).split())


def read(page):
    """Its text, and the share of it that lies above the last line."""
    text, top = page.get_textpage(), page.get_height() - MARGIN
    bottoms = [text.get_rect(k)[1] for k in range(text.count_rects())]
    lowest = min([top, *(y for y in bottoms if y > MARGIN)])
    return squeezed(text.get_text_range()), (top - lowest) / (top - MARGIN)


def text_of(file):
    return "".join(read(page)[0] for page in PdfDocument(file))

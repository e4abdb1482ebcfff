"""`make translations`: bring the catalogues up to date with the German, and say what they lack."""

from . import catalogues, checks, words

faults: list[str] = []
for language in catalogues.languages():
    texts = checks.texts(language)
    for name in texts:
        catalogues.update(name, language, texts[name])
    faults += checks.faults(language, texts)
words.compile_words()
if faults:
    raise SystemExit("\n\n".join(faults))
print("Every text has its translation.")

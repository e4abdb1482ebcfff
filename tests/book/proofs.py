"""The typed proofs of both editions, a right answer to 3.6, and wrong ones."""

import random
import re

from booktools.sources.answering import answering
from rlmbook import language
from rlmbook.exercises.proving.phrases import without_reason

from .exercises import ALL, FOUND

WRITTEN = {number: each.exercise for number, each in ALL.items() if each.kind == "written"}
REPAIRS = {number: each.exercise for number, each in ALL.items() if each.kind == "repair"}
with language.using("en"):
    ENGLISH = {
        number: each.exercise
        for path, found in FOUND.items()
        if found.keys() & WRITTEN
        for number, each in answering(path).items()
    }
EDITIONS = {"de": WRITTEN | REPAIRS, "en": ENGLISH}
MAIN = [
    "f und f^i sind sigma-stark konvex [Beobachtung 13.6]",
    "f(w^i) - f(w*) >= sigma/2 * d^2 [Lemma 13.5]",
    "f^i(w*) - f^i(w^i) >= sigma/2 * ||w^i - w*||^2 [Lemma 13.5]",
    "m sigma d^2 <= l(w^i, z_i) - l(w*, z_i) + l(w*, z') - l(w^i, z') [Definition]",
    "sigma d^2 <= 2 rho d / m [Lipschitz]",
    "d <= 2 rho / (m sigma)",
    "l(w^i, z_i) - l(w*, z_i) <= 2 rho^2 / (m sigma) [Lipschitz]",
]


# In the authors' proofs every line is needed as it stands, so a change breaks the proof.
CHANGES = [
    (r"≤", "≥"),
    (r"≥", "≤"),
    (r" - ", " + "),
    (r" \+ ", " - "),
    (r"σ/2", "σ"),
    (r"σ/2", "σ/4"),
    (r"2ρ", "1.99ρ"),
    (r"2ρ", "4ρ"),
    (r"2(?=[αλ⟨])", ""),
    (r"²", ""),
    (r"/m\b", ""),
    (r"c_i", "1"),
    (r"\(w\*", "(w^i"),
    (r"\(w\^i", "(w*"),
    (r"z_i", "z'"),
    (r"z'", "z_i"),
    (r"\(u\)", "(v)"),
    (r"\(v\)", "(u)"),
    (r"f\(w\)", "f(u)"),
    (r"\(1 - λ\)", "λ"),
]


def mutants(number, judge):
    """A sign, a constant or an argument changed; a line dropped; a reason that gives nothing."""
    lines = [each.filled for each in judge.milestones]
    for k, line in enumerate(lines):
        changed = [
            line[: found.start()] + new + line[found.end() :]
            for pattern, new in CHANGES
            for found in re.finditer(pattern, line)
        ]
        changed = random.Random(k).sample(changed, min(len(changed), 7))
        for new in changed:
            yield [*lines[:k], new, *lines[k + 1 :]]
        yield lines[:k] + lines[k + 1 :]
        statement, reason = without_reason(line, judge.setting.vocabulary)
        if reason and (k < len(lines) - 1 or not re.search("[kc]onvex", line)):
            same = {reason, *({"Definition 13.3"} if number == "2.7" else ())}
            same |= {"Voraussetzung", "Assumption"} if reason == "Lipschitz" else set()
            for other in sorted({"", *judge.setting.reasons} - same):
                yield [*lines[:k], f"{statement} [{other}]", *lines[k + 1 :]]

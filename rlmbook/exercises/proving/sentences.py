"""Read a typed line into the statements that it makes."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import combinations, takewhile

from ...language import tr
from .. import notation
from ..notation import Tree, Unreadable
from .phrases import Phrase, explained, phrases, without_reason
from .setting import Setting, is_numbered, listed
from .statements import ZERO, Misfit, Statement, names_in, nodes, substituted
from .terms import Terms

# Words are named by their meaning in lexicon.py.
ASSUMING = "let", "suppose"  # for the lines that follow, too
CONDITIONAL = (*ASSUMING, "case", "if", "for")
DEFINING = "let", "put"
PROPERTIES = "convex", "strongly convex", "lipschitz"
MOST_STATEMENTS = 12
UNIT: Tree = ("number", "1")
TWO: Tree = ("number", "2")


@dataclass(frozen=True)
class Context:
    """What earlier lines have set up for the later ones."""

    own: Mapping[str, Tree] = field(default_factory=dict)  # the student's abbreviations
    assumed: tuple[Statement, ...] = ()
    chain: tuple[tuple[str, Tree], ...] = ()  # the last one, as signs and the terms after them


@dataclass
class Sentence:
    statements: list[Statement]
    summaries: list[Statement]  # a ≤ c, for the chain a ≤ b ≤ c
    reasons: list[str]
    bracket: str | None  # as typed
    context: Context  # for the next line


def read(line: str, setting: Setting, context: Context | None = None) -> Sentence:
    """Raises `Misfit`."""
    reader = _Reader(setting, context or Context())
    try:
        text, bracket = without_reason(line, setting.vocabulary)
        reader.read(phrases(text, setting.vocabulary))
    except Unreadable as error:
        raise explained(error, line) from None
    if bracket is None:
        # Prose may touch on more reasons than it gives. One that is cited by number is meant.
        named = sorted(setting.reasons_in(text), key=is_numbered, reverse=True)
        reasons = named[: len(reader.statements)]
    else:
        reasons = setting.reasons_in(bracket)
    after = Context(reader.own, reader.assumed, reader.chain)
    return Sentence(reader.statements, reader.summaries, reasons, bracket, after)


class _Reader:
    def __init__(self, setting: Setting, context: Context) -> None:
        self.setting = setting
        self.own = dict(context.own)
        self.terms = Terms(setting, dict(context.own))  # also has what holds for this line only
        self.assumed = self.conditions = context.assumed
        self.chain = context.chain
        self.last_lead: list[str] | None = None  # of the last relation, if that was a condition
        self.statements: list[Statement] = []
        self.summaries: list[Statement] = []

    def read(self, line: list[Phrase]) -> None:
        words = [phrase.word for phrase in line if phrase.word]
        opening = _words(list(takewhile(lambda phrase: not phrase.signs, line)))
        if "to show" in opening[:2] and "follows" not in opening:
            return
        if "overall" in opening:
            self.assumed = self.conditions = ()
        for place, phrase in enumerate(line):
            if phrase.signs and "or" in _words(line[:place]):
                raise Misfit(tr("Schreibe jeden Fall in eine eigene Zeile, etwa „Für … > 0: …“."))
            if phrase.signs:
                self.read_relation(phrase, line[:place], line[place + 1 :])
            elif phrase.word in PROPERTIES:
                self.read_property(phrase.word, line[:place])
        if "contradiction" in words and self.assumed and not set(words) & set(ASSUMING):
            self.state(Statement(UNIT, "≤", ZERO, "contradiction"))
            self.assumed = ()
        is_denied = "not" in opening and any(phrase.signs for phrase in line)
        if is_denied or ("not" in words and self.statements):
            raise Misfit(tr("Eine Verneinung kann ich nicht prüfen. Schreibe hin, was gilt."))
        if not words and not any(phrase.signs for phrase in line):
            for phrase in filter(lambda each: each.is_formula, line):
                phrase.sides(self.setting.vocabulary)
            raise Misfit(tr("Das ist noch keine Aussage: Es fehlt ein Zeichen wie <=, >= oder =."))

    def sides(self, phrase: Phrase) -> list[Tree | None]:
        """With the student's own names for functions written out."""
        functions = {name: each for name, each in self.own.items() if self.terms.is_function(each)}
        sides = phrase.sides(self.setting.vocabulary)
        return [side and substituted(side, functions) for side in sides]

    def state(self, statement: Statement) -> None:
        if len(self.statements) == MOST_STATEMENTS:
            raise Misfit(tr("Die Zeile behauptet zu viel auf einmal. Teile sie auf."))
        self.statements.append(statement.under(self.conditions))

    def read_relation(self, phrase: Phrase, before: list[Phrase], after: list[Phrase]) -> None:
        sides = self.sides(phrase)
        lead = _leading_words(before)
        joins = lead == ["and"] and self.last_lead is not None  # für d > 0 und m > 1
        if joins:
            lead = self.last_lead or []
        self.last_lead = None
        has_verb = _words(after)[:1] in (["is"], ["are"])
        if self.defines(phrase, sides, lead, after) or has_verb:
            is_subject = self.terms.is_function(sides[0] or ZERO)  # f = R + L_S ist konvex
            if is_subject or not has_verb:
                return
        if phrase.signs == ["∈"] and not self.terms.is_function(sides[1] or ZERO):
            return  # of a set that plays no part here
        if phrase.signs == ["∈"] and (set(lead) & {"for all", *ASSUMING}):
            return  # it only introduces a symbol
        self.check_names(phrase)
        terms = [side for side in sides if side]
        is_condition = bool(set(lead[-2:]) & set(CONDITIONAL)) or lead == ["is"] == _words(before)
        if is_condition and len(terms) == len(sides) and "for all" not in lead:
            links = [self.link(*each) for each in zip(terms, phrase.signs, terms[1:], strict=False)]
            if all(map(self.is_about_numbers, links)):
                self.last_lead = lead
                return self.suppose((*(self.conditions if joins else ()), *links), lead, after)
            if set(lead) & {"suppose", "if"}:
                raise Misfit(
                    tr(
                        "Annahmen kann ich nur über Zahlen prüfen, etwa `d > 0`, nicht über "
                        "Funktionswerte. Führe diesen Schritt direkt aus."
                    )
                )
        self.read_chain(sides, phrase.signs)

    def read_chain(self, sides: list[Tree | None], signs: list[str]) -> None:
        if sides[0] is None and not self.chain:
            raise Misfit(tr("Vor „{sign}“ fehlt die linke Seite.", sign=signs[0]))
        earlier = self.chain[-MOST_STATEMENTS:] if sides[0] is None else (("", sides[0]),)
        chain = (
            *earlier,
            *((sign, side or ZERO) for sign, side in zip(signs, sides[1:], strict=True)),
        )
        for last in range(len(earlier), len(chain)):
            self.state(self.link(chain[last - 1][1], *chain[last]))
        for first, last in combinations(range(len(chain)), 2):
            sign = _overall([each for each, _ in chain[first + 1 : last + 1]])
            if sign and last >= max(first + 2, len(earlier)):
                summary = self.link(chain[first][1], sign, chain[last][1])
                self.summaries.append(summary.under(self.conditions))
        self.chain = chain

    def defines(
        self, phrase: Phrase, sides: list[Tree | None], lead: list[str], after: list[Phrase]
    ) -> bool:
        """Take `A = …` as an abbreviation, or `mit λ = 1/2` as a choice, if it is one."""
        name = sides[0][1] if sides[0] and sides[0][0] == "name" else ""
        if not name or phrase.signs not in (["="], ["≔"]) or not sides[1]:
            return False
        declared = phrase.signs == ["≔"] or bool(set(lead) & set(DEFINING))
        chosen = name in self.setting.free_names and bool(set(lead) & {"with", "for"})
        changeable = name in (*self.setting.free_names, *self.setting.abbreviations, *self.own)
        if name in self.setting.parameters:
            return False
        if self.terms.knows(name) and not (chosen or (declared and changeable)):
            return False
        self.check_names(Phrase(phrase.tokens[1:]))
        meaning = sides[1]
        if not self.is_bare_function(meaning):
            meaning, _ = self.terms.expanded(meaning)
        self.terms = Terms(self.setting, {**self.terms.own, name: meaning})
        if not chosen or not (self.statements or any(each.signs for each in after)):
            self.own[name] = meaning
        return True

    def suppose(self, links: tuple[Statement, ...], lead: list[str], after: list[Phrase]) -> None:
        governs = any(each.signs for each in after)
        ends_line = not governs and not _words(after)
        if set(lead) & set(ASSUMING) or (ends_line and not self.statements):
            names = set().union(*(each.names for each in links))
            kept = [each for each in self.assumed if not each.names & names]
            self.assumed = self.conditions = (*kept, *links)
        elif governs:
            self.conditions = links
        elif ends_line and "also" not in lead and self.conditions is self.assumed:
            self.statements = [each.under(links) for each in self.statements]
            self.summaries = [each.under(links) for each in self.summaries]

    def is_about_numbers(self, statement: Statement) -> bool:
        """Whether it needs no value of a function, and no vector but the two of the distance."""
        has_call = any(node[0] == "call" for node in nodes(("-", statement.left, statement.right)))
        vectors = {name for name in statement.names if self.setting.kinds[name] != "number"}
        return not has_call and vectors <= set(listed(self.setting.distance))

    def check_names(self, phrase: Phrase) -> None:
        for token in phrase.tokens:
            if token.kind == "name" and not self.terms.knows(token.text):
                raise Unreadable("name", token)

    def link(self, left: Tree, sign: str, right: Tree) -> Statement:
        """One relation, as one between numbers."""
        if sign == "∈":  # a set is the function that is 0 on it and positive elsewhere
            return Statement(self.number(self.terms.applied(right, left)), "≤", ZERO, "member")
        if self.is_bare_function(left) or self.is_bare_function(right):  # f = R + L_S
            anywhere = self.arbitrary()[0]
            left, right = (self.terms.applied(side, anywhere) for side in (left, right))
        sign = sign.replace("≔", "=")
        left, left_kind = self.terms.expanded(left)
        right, right_kind = self.terms.expanded(right)
        if left_kind == "vector" and sign in "=≠" and (right_kind == "vector" or right == ZERO):
            apart = ("‖", left if right == ZERO else ("-", left, right))
            return Statement(apart, "=" if sign == "=" else ">", ZERO, "vectors")
        if (left_kind, right_kind) != ("number", "number"):
            raise Misfit(
                tr(
                    "Auf beiden Seiten von „{sign}“ müssen Zahlen stehen. Fehlt eine Norm?",
                    sign=sign,
                )
            )
        if sign == "≠":
            return Statement(("|", ("-", left, right)), ">", ZERO)
        return Statement(left, sign, right)

    def is_bare_function(self, tree: Tree) -> bool:
        names = set(names_in(tree))
        return bool(names & set(self.setting.parameters)) and not self.terms.vectors_in(tree)

    def number(self, tree: Tree) -> Tree:
        expanded, kind = self.terms.expanded(tree)
        if kind != "number":
            raise Misfit(tr("Hier erwarte ich eine Funktion oder eine Zahl, keinen Vektor."))
        return expanded

    def arbitrary(self) -> list[Tree]:
        if not self.setting.convexity:
            raise Misfit(tr("Schreibe das in dieser Aufgabe als Gleichung oder Ungleichung."))
        return [("name", name) for name in listed(self.setting.convexity)]

    def read_property(self, word: str, before: list[Phrase]) -> None:
        """Such as "f und f^i sind σ-stark konvex"."""
        subjects = self.subjects(before)
        degree: Tree | None = ZERO
        if word != "convex":
            degree = None
            if before and before[-1].is_formula and not before[-1].signs:
                subject, degree = self.subject_and_degree(before[-1])
                subjects = [subject] if subject and not subjects else subjects
                if subject and subject not in subjects:
                    subjects.append(subject)
        if degree is None and subjects and word == "strongly convex":
            raise Misfit(tr("Nenne auch die Konstante, etwa so: f ist sigma-stark konvex."))
        for subject in subjects if degree else []:
            self.state(self.having(subject, word, degree or ZERO))

    def subjects(self, before: list[Phrase]) -> list[Tree]:
        """The last functions that the line has listed."""
        found: list[Tree] = []
        is_singular = False  # then a comma ends a clause: by the convexity of R, f is convex
        for phrase in reversed(before):
            functions = self.functions_in(phrase)
            lists = phrase.tokens[0].text == "," and not is_singular
            if found and not functions and not lists and phrase.word not in ("and", "also"):
                break
            is_singular = is_singular or phrase.word == "is"
            found = functions + found
        return found

    def functions_in(self, phrase: Phrase) -> list[Tree]:
        if phrase.word in self.setting.named_functions:
            return [self.setting.named_functions[phrase.word]]
        if phrase.is_formula and set(phrase.signs) <= {"="}:
            with suppress(Unreadable):
                sides = [side or ZERO for side in self.sides(phrase)]
                if all(map(self.is_subject, sides)):
                    self.check_names(phrase)
                    return sides
        return []

    def is_subject(self, tree: Tree) -> bool:
        if self.terms.is_function(tree):
            return tree[0] != "*" or self.terms.is_function(tree[2])  # not the "f σ" of "f σ-stark"
        return tree[0] != "name" and len(self.terms.vectors_in(tree)) == 1

    def subject_and_degree(self, phrase: Phrase) -> tuple[Tree | None, Tree | None]:
        """What stands before "stark konvex": σ, or f σ, or f alone."""
        vocabulary = self.setting.vocabulary
        self.check_names(phrase)
        named = [
            k for k, token in enumerate(phrase.tokens, 1) if token.text in vocabulary.functions
        ]
        cut = max(named, default=0)
        subject, degree = phrase.tokens[:cut], phrase.tokens[cut:]
        return (
            notation.parse(subject, vocabulary) if subject else None,
            notation.parse(degree, vocabulary) if degree else None,
        )

    def having(self, function: Tree, word: str, degree: Tree) -> Statement:
        """The Lipschitz condition or Definition 13.3, at arbitrary places."""
        u, v, lam = self.arbitrary()
        general = Terms(self.setting, {})  # a student's choice of λ must not narrow it
        degree = self.number(degree)
        if set(names_in(degree)) & set(listed(self.setting.convexity)):
            raise Misfit(tr("Die Konstante darf nicht von der Stelle abhängen."))

        def at(place: Tree) -> Tree:
            return general.expanded(general.applied(function, place))[0]

        if not all(map(general.knows, names_in(function))):
            raise Misfit(tr("Nenne die Funktion hier ohne eigene Abkürzungen."))
        distance = ("‖", ("-", u, v))
        if word == "lipschitz":
            return Statement(("|", ("-", at(u), at(v))), "≤", ("*", degree, distance), word)
        rest = ("-", UNIT, lam)
        between = ("+", ("*", lam, u), ("*", rest, v))
        chord = ("+", ("*", lam, at(u)), ("*", rest, at(v)))
        sag = ("*", ("*", ("/", degree, TWO), ("*", lam, rest)), ("^", distance, TWO))
        return Statement(at(between), "≤", ("-", chord, sag), "convexity")


def _words(line: list[Phrase]) -> list[str]:
    return [phrase.word for phrase in line if phrase.word]


def _leading_words(before: list[Phrase]) -> list[str]:
    """The words since the last relation, or since the last colon that other words follow."""
    words: list[str] = []
    has_object = False  # as "for" has in "solving for d gives"
    for phrase in reversed(before):
        ends_clause = phrase.tokens[0].text in (":", ";", ".", "⇒") and words
        if phrase.signs or ends_clause:
            break
        is_idle = phrase.word in ("that", "by contradiction")
        if phrase.word and not is_idle and not (phrase.word == "for" and has_object):
            words.insert(0, phrase.word)
        has_object = phrase.is_formula
    return words


def _overall(signs: list[str]) -> str:
    """What a chain with these signs says of its ends, or ""."""
    used = {sign.replace("≔", "=") for sign in signs}
    for sign, allowed in ("=", "="), ("≤", "=≤<"), ("≥", "=≥>"):
        if used <= set(allowed):
            return sign
    return ""

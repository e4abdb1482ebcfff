"""The judge of typed proofs."""

import json
import random
import re
from fractions import Fraction

import numpy as np
import pytest
from scipy.optimize import linprog

from booktools.sources.answering import answering
from rlmbook import language
from rlmbook.exercises import notation
from rlmbook.exercises.proving.examples import estimate, refutation
from rlmbook.exercises.proving.linear import ONE, Inequality, contradictory
from rlmbook.exercises.proving.reports import grammar
from rlmbook.exercises.proving.sentences import read
from tests import ROOT, documented_exercises

from .exercises import ALL, on_the_page
from .proofs import EDITIONS, ENGLISH, MAIN, REPAIRS, WRITTEN, mutants
from .routes import ROUTES


@pytest.fixture(autouse=True)
def shown(monkeypatch):
    figures = []
    monkeypatch.setattr("rlmbook.figures.Explorer.show", lambda figure: figures.append(figure))
    return figures


def solution(number):
    return [each.filled for each in WRITTEN[number].judge.milestones]


def check(number, lines, **more):
    return WRITTEN[number].check(..., {"steps": "\n".join(lines), **more})


def last(lines, number="3.6"):
    return WRITTEN[number].judge.progress(lines).verdicts[-1]


@pytest.mark.parametrize("number", WRITTEN)
def test_the_authors_proof_earns_its_points_line_by_line(number):
    exercise, lines = WRITTEN[number], solution(number)
    worth = [each.points for each in exercise.judge.milestones]
    for k in range(1, len(lines) + 1):
        reply = exercise.reply(lines[:k], gaps=True)
        assert (reply["state"], reply["right"]) == ("follows", k == len(lines)), reply
        assert reply["points"] >= sum(worth[:k])
        assert reply["next"] is None or reply["next"] >= k
    assert all("«" in each.line for each in exercise.judge.milestones), "each line needs a gap"
    assert sum(key[0] == number for key in ROUTES) == 4


@pytest.mark.parametrize("number", WRITTEN)
def test_the_examples_meet_every_fact_and_each_known_mistake_gets_its_hint(number):
    judge = WRITTEN[number].judge
    facts = [
        each for group in judge.deduction.facts.values() for said, _, _ in group for each in said
    ]
    for statement in *facts, *judge.deduction.known:
        assert not any(refutation(statement, example) for example in judge.examples)
    for mistake, _, instead in judge.mistakes:
        for line in () if instead else mistake.lines:
            verdict = last([line], number)
            assert verdict.state == "false" and " ".join(mistake.hint.split()) in verdict.text, line


@pytest.fixture(params=EDITIONS)
def edition(request):
    with language.using(request.param):
        yield EDITIONS[request.param]


@pytest.mark.parametrize(("number", "route"), ROUTES)
def test_a_route_of_someone_else_is_right_in_either_edition(edition, number, route):
    verdict = edition[number].check(..., {"steps": ROUTES[number, route]})
    assert verdict, verdict


@pytest.mark.parametrize("number", WRITTEN)
def test_no_mutant_of_the_authors_proof_is_right(edition, number):
    judge = edition[number].judge
    proof = {each.filled for each in judge.milestones}

    def is_right(lines):
        faultless = (not judge.progress(lines[:k]).sound for k in range(1, len(lines) + 1))
        return all(faultless) and judge.is_complete(judge.progress(lines))

    tried = list(mutants(number, judge))
    assert len(tried) >= 12 and is_right([each.filled for each in judge.milestones])
    accepted = [set(lines) ^ proof for lines in tried if is_right(lines)]
    if number == "2.10":
        # Lemma 13.5 at both minima gives d = 0, and so every line that is true. Those are valid.
        accepted = [each for each in accepted if "13.5]" not in "".join(each - proof)]
    assert accepted == []


@pytest.mark.parametrize("number", EDITIONS["de"])
def test_each_name_of_a_reason_means_the_same_in_both_editions(number):
    german, english = EDITIONS["de"][number].judge.setting, ENGLISH[number].judge.setting
    for pair in zip(german.reasons, english.reasons, strict=True):
        for name in *pair, *german.reasons[pair[0]].also, *english.reasons[pair[1]].also:
            assert (*german.reasons_in(name), *english.reasons_in(name)) == pair, name
    # The page chooses a stored reason of a gap by the same table.
    pairs = list(zip(german.reasons, english.reasons, strict=True))
    script = "call.map((name) => it.respelt(name.toLowerCase(), shared.reasonSpellings))"
    keys = on_the_page("notation.js", script, pairs, grammar())
    assert all(a == b for a, b in keys) and len({a for a, _ in keys}) == len(pairs)


@pytest.mark.parametrize(
    ("lines", "state", "words"),
    [
        ([MAIN[1]], "first", "you must first show: `f is σ-strongly convex`"),
        ([MAIN[0], MAIN[1].partition("[")[0]], "reason", "Assumption, Definition, Observation"),
        (
            ["sigma d^2 <= f(w^i) - f(w*)"],
            "false",
            "these five points, the left-hand side is 0.128",
        ),
        (["f is 2 sigma-strongly convex"], "false", "Definition 13.3"),
        (["f is σ-strongly convex [Theorem 13.8]"], "reason", "does not justify"),
        (["l is ρ-Lipschitz [not Lipschitz]"], "reason", "does not justify"),
        (["f isn't convex"], "unreadable", "negation"),
        (["Suppose not d > 0"], "unreadable", "negation"),
        (["Suppose that f(w*) > f(w^i)"], "unreadable", "assumptions about numbers"),
        (["d >= 0 unless m = 1"], "unreadable", "I do not know this symbol"),
        (["m <= 1,000"], "unreadable", "without a separator"),
        (["The bound for d is d <= rho/(m sigma)"], "false", "factor"),
        (["In this case d <= rho/(m sigma)"], "false", "factor"),
        (["Assume d > 0."], "remark", "An assumption"),
        (["As L_S is convex, f is σ-strongly convex by Observation 13.6"], "follows", ""),
        (["d <= rho/(m sigma) (trivial if d = 0)"], "false", "factor"),
        (["If d > 0, then d/d = 1"], "follows", ""),
        (["w* minimises f"], "remark", "comment"),
    ],
)
def test_an_english_line_is_told_what_it_lacks(lines, state, words):
    with language.using("en"):
        verdict = ENGLISH["3.6"].judge.progress(lines).verdicts[-1]
    assert verdict.state == state and words in verdict.text


def test_a_false_line_gets_the_five_points_of_the_chapter_and_their_picture(shown):
    """d = 0.4 and σ = 0.8, and the parabola f grows by exactly σd²/2."""
    verdict = check("3.6", [MAIN[0], "sigma d^2 <= f(w^i) - f(w*) [Lemma 13.5]"])
    assert "Für diese fünf Punkte ist die linke Seite 0,128 und die rechte 0,064." in verdict.text
    assert "(0,9; 1), (0,5; 1)" in verdict.text and "σ/2, nicht σ" in verdict.text
    assert len(shown) == 1 and any(shown[0].scene().marks)


def test_both_slips_of_the_script():
    assert check("3.6", MAIN)
    assert "Anmerkung E2" in last(["f^i(w) = f_0(w) + l(w, z') [Definition]"]).text
    bounds = [f"l(w^i, {z}) - l(w*, {z}) <= rho d [Lipschitz]" for z in ("z_i", "z'")]
    assert last([*MAIN[:4], *bounds]).state == "follows"
    verdict = last([*MAIN[:4], *bounds, "sigma d^2 <= 2 rho d / m"])
    assert verdict.state == "first" and "Anmerkung E3" in verdict.text


@pytest.mark.parametrize(
    ("lines", "state", "words"),
    [
        (MAIN[1:2], "first", "zuerst zeigen: `f ist σ-stark konvex`"),
        ([MAIN[0], MAIN[1].replace("Lemma 13.5", "Lipschitz")], "reason", "nicht ihr Grund"),
        ([MAIN[0], MAIN[1].partition("[")[0]], "reason", "Schreibe den Grund"),
        ([*MAIN[:3], MAIN[4]], "leap", "Schritt ist zu groß"),
        ([*MAIN[:4], MAIN[6]], "leap", "Schritt ist zu groß"),
        (MAIN[6:], "leap", "Schritt ist zu groß"),
        (["f(w*) >= 0"], "unproved", "Keines meiner Beispiele"),
        (["d > 0"], "unproved", "können gleich sein"),
        (["d <= 1.99 rho/(m sigma)"], "false", "0,333 und die rechte 0,332"),
        (["f ist 2 sigma-stark konvex"], "false", "in Definition 13.3"),
        (["l(w*, z') - l(w*, z_i) <= rho d [Lipschitz]"], "false", "linke Seite"),
        ([*MAIN[:5], "d^2/d <= 2 rho/(m sigma)"], "unreadable", "null sein kann"),
        ([*MAIN[:5], "Für d > 0: d^2/d <= 2 rho/(m sigma)"], "follows", ""),
        ([*MAIN[:5], f"{MAIN[5]} [Lemma 13.5]"], "follows", "brauchst du hier nicht"),
        ([MAIN[0], MAIN[1].replace("Lemma 13.5", "quadratisches Wachstum")], "follows", ""),
        ([MAIN[0], MAIN[1].replace("Lemma 13.5", "quadratic growth")], "follows", ""),
        (["w* minimiert f"], "remark", "prüfe ihn nicht"),
    ],
)
def test_a_line_is_told_what_it_lacks(lines, state, words):
    verdict = last(lines)
    assert verdict.state == state and words in verdict.text


def test_cases_abbreviations_sums_and_a_contradiction():
    assert check(
        "3.6",
        [
            "1. Der Loss ist konvex und rho-Lipschitz [Voraussetzung]",
            "f, f^i σ-stark konvex [Beob. 13.6]",
            "Nach Lemma 13.5 ist f(wi) - f(w*) + f^i(w*) - f^i(wi) >= sigma d**2.",
            r"f(w) = R(w) + \frac1m \sum_{j=1}^m \ell(h_w, z_j) [Def]",
            "f^i(w) = R(w) + 1/m (sum_{j != i} l(w,z_j) + l(w, z')) [Definition]",
            "A := l(w^i,z_i) - l(w*,z_i)",
            "sigma d^2 <= 1/m [A + l(w*,z') - l(w^i,z')]",
            "<= 2*rho*d/m",
            "Für d = 0 ist nichts zu zeigen.",
            "Sei d > 0.",
            "d <= 2 rho/(m sigma) [teilen]",
            "|A| <= rho d <= 2 rho^2/(m sigma) ∎",
        ],
    )
    one_case = check("3.6", [*MAIN[:4], "Sei d > rho/(m sigma)", *MAIN[4:]])
    assert not one_case and "✗" not in one_case.text and "Fall fehlt" in one_case.text
    midpoint = "f(p) <= f(u)/2 + f(v)/2 - sigma/8 d^2 [Definition 13.3]"
    start = ["Angenommen u != v.", "p = (u+v)/2", midpoint, "f(u) = f(v) [Minimum]"]
    assert check("2.10", [*start, "Widerspruch [Minimum]", "Also u = v"])
    assert not check("2.10", [*start, "Widerspruch", "Also u = v"])
    assert not check("2.10", ["Sei d = 0", "f(u) = f(v)", "d <= 0", "u = v"])
    assert not check("2.10", ["u = v [Lemma 13.5]"])


@pytest.mark.parametrize(
    ("number", "line"),
    [
        *(("3.6", line) for line in ("Für d = 0: σ = 13", "Für d = 0: m >= 2", "m != 3")),
        ("3.6", "Für m = 5: L_S(w) = (4 ℓ(w, z_j) + ℓ(w, z_i))/5"),
        ("3.6", "d = 0 oder d > 0"),
        ("3.6", "f ist σ-stark konvex [Beobachtung 13.8]"),
        ("3.6", "ℓ ist ρ-Lipschitz [nicht Lipschitz]"),
        *(("2.8", line) for line in ("Für λ < 1/4: d > 0", "Für 2λ = 1: λ d > 0", "Setze λ = 0")),
        ("K.4", "m <= 100"),
    ],
)
def test_what_holds_for_a_few_values_only_or_cites_amiss_is_not_accepted(number, line):
    assert last([line], number).state not in ("follows", "remark")


def test_what_is_written_around_a_proof_does_not_break_it():
    lemma = solution("2.8")
    assert check("2.8", [f"Zu zeigen: {lemma[-1]}", "Sei λ ∈ (0,1]", *lemma])
    assert check("2.8", [*lemma[:3], f"Für λ > 0: {lemma[3]} | :λ", lemma[4]])
    assert not check("2.8", ["λ >= 1/10^12", f"{lemma[3]} [λ → 0]", lemma[4]])
    cases = ["Fall 1: d > 0", MAIN[5], "Fall 2: d = 0", MAIN[5], f"Insgesamt: {MAIN[6]}"]
    assert check("3.6", [*MAIN[:5], *cases])
    assert last(["Für d > 0 und m > 1: d/d = (m - 1)/(m - 1) (2)"]).state == "follows"
    equal, grows = (
        "Da u und v Minima sind, gilt f(u) = f(v)",
        "(I) f(u) - f(v) >= σ/2 d² (Lemma 13.5)",
    )
    assert check("2.10", ["Angenommen u != v", equal, grows, "Widerspruch zum Lemma", "u = v"])
    added = "h(w) <= λ h(u) + (1 - λ) h(v) - c"
    assert check("2.7", ["Sei h = f + g", *solution("2.7")[:2], added, "h ist σ-stark konvex"])


def test_a_limit_is_taken_only_after_the_division():
    undivided = [*solution("2.8")[:3], "λ (f(u) - f(w)) >= σ/2 λ (1 - λ) d²", solution("2.8")[-1]]
    verdict = last(undivided, "2.8")
    assert verdict.state == "unproved" and "geteilt" in verdict.text


SPELLINGS = [
    "σd² ≤ 2ρd/m",
    "sigma d^2 <= 2 rho d / m",
    "sigma*d**2<=2*rho*d/m",
    "0,5 sigma d^2 <= rho d/m",
    "1/2 sigma ||wi - w*||^2 <= 1/m * rho*||w* - w_i||",
    r"$\frac{\sigma}{2} \left\| \mathbf{w}^{i} - \mathbf{w}^{\ast} \right\|^2"
    r" \leq \tfrac{\rho d}{m}$",
    r"\sigma \cdot d^{2} \le \frac{2\rho d}{m}.",
    "2ρd ≥ mσ⟨wⁱ − w*, wⁱ − w*⟩",
    "msigma <w^i - w*, w^i - w*> =< 2rho d",
]
UNREADABLE = [
    ("d <= 2 rho / m sigma", "sigma", "verschieden lesen"),
    ("f(w^i) - f(w*) >= sigam/2 d^2", "sigam", "kenne ich nicht"),
    ("d <= 2 rho/(m sigam)", "sigam", "kenne ich nicht"),
    ("f(w^i) - f(w* >= 0", "(", "nicht geschlossen"),
    ("d <= 2 rho) / m", ")", "nicht einordnen"),
    ("d + * 2 <= 3", "*", "fehlt"),
    (r"\alpha d <= 3", r"\alpha", "kommt in der Aufgabe nicht vor"),
    ("__import__('os').system('x') = 1", "system", "kenne ich nicht"),
    ("l(w*) >= 0", None, "in der Form"),
    ("w* <= 3", None, "Norm"),
    ("f(w*) f(w^i) >= 0", None, "Produkte"),
    ("sigma/2 d^2", None, "noch keine Aussage"),
    ("Es gilt nicht: d < 0", None, "Verneinung"),
    ("f ist stark konvex", None, "Konstante"),
    ("d^9^9^9 >= 0", None, "zu groß"),
    ("((10^99)^99)^99 >= 0", None, "zu groß"),
    ("(" * 200 + "d" + ")" * 200 + " >= 0", None, "zu lang"),
    ("-" * 200 + "d >= 0", None, "zu lang"),
    ("d + " * 10**5 + "d >= 0", None, "zu lang"),
]


@pytest.mark.parametrize("line", SPELLINGS)
def test_spellings_of_one_line_mean_the_same(line):
    judge = WRITTEN["3.6"].judge
    (said,), (model,) = judge.deduction.read(line), judge.deduction.read(MAIN[4])
    example = judge.examples[0]
    slack = abs(estimate(said.right, example).value / estimate(said.left, example).value)
    assert judge.deduction.means(said, model)
    assert max(slack, 1 / slack) == pytest.approx(0.16 / 0.128)


@pytest.mark.parametrize(("line", "marked", "words"), UNREADABLE, ids=lambda each: f"{each!s:.20}")
def test_an_unreadable_line_says_where_and_why(line, marked, words):
    verdict = last([line])
    assert verdict.state == "unreadable" and words in verdict.text
    assert marked == (verdict.place and line[slice(*verdict.place)])


def test_abbreviations_cannot_grow_without_bound():
    lines = [
        "A = d d d d d d d d",
        *(f"{b} = {f'{a} ' * 8}" for a, b in zip("ABCD", "BCDE", strict=True)),
    ]
    assert "zu lang" in check("3.6", lines).text
    assert "Mehr als 40" in check("3.6", ["d >= 0"] * 41).text


@pytest.mark.parametrize("number", ["3.6", "2.8", "2.9"])
def test_any_jumble_gets_a_verdict(number):
    rng = random.Random(0)
    lines = [line for key, route in ROUTES.items() if key[0] == number for line in route]
    pieces = [*re.findall(r"\\?\w+|\S", " ".join(lines)), "Sei", "für", "Σ", "∈", "√", "≠", ":="]
    for _ in range(120):
        line = re.findall(r"\\?\w+\S?|\S", rng.choice(lines))
        line[rng.randrange(len(line))] = rng.choice(["", *pieces])
        assert last([" ".join(line)], number).state


def test_the_page_reads_each_term_as_python_does():
    calls, expected = [], []
    lines = [(key[0], line) for key, route in ROUTES.items() for line in route]
    lines += [("3.6", line) for line in (*SPELLINGS, *(each[0] for each in UNREADABLE[:-1]))]
    for number, line in lines:
        vocabulary = WRITTEN[number].judge.setting.vocabulary
        for term in re.split(r"<=|>=|\\[lg]eq?\b|[=≤≥\[]", line):
            calls.append([term, vars(vocabulary)])
            try:
                expected.append(notation.parse(notation.tokens(term, vocabulary), vocabulary))
            except notation.Unreadable as error:
                expected.append(error.fault)
    reading = "it.parse(it.tokens(...call, shared), call[1])"
    script = f"{{ try {{ return {reading}; }} catch (error) {{ return error.message; }} }}"
    assert on_the_page("notation.js", script, calls, grammar()) == json.loads(json.dumps(expected))


def test_the_exact_simplex_agrees_with_highs():
    """Strict inequalities can hold if and only if they can hold with some margin t > 0."""
    rng, outcomes = np.random.default_rng(0), []
    for _ in range(150):
        rows = rng.integers(-2, 3, (rng.integers(2, 8), rng.integers(2, 5)))
        strict = rng.random(len(rows)) < 0.4
        names = [ONE, *range(rows.shape[1] - 1)]
        system = [
            Inequality.of({n: Fraction(int(k)) for n, k in zip(names, row, strict=True)}, bool(s))
            for row, s in zip(rows, strict, strict=True)
        ]
        cost = [0] * (len(names) - 1) + [-1]
        bounds = [(None, None)] * (len(names) - 1) + [(0, 1)]
        best = linprog(cost, np.c_[-rows[:, 1:], strict], rows[:, 0], bounds=bounds)
        outcomes.append(best.status == 2 or -best.fun < 1e-9)
        assert contradictory(system) == outcomes[-1]
    assert 30 < sum(outcomes) < 120


def test_hints_come_in_words_and_then_with_a_gap():
    assert "Tipp" not in check("3.6", MAIN[:3]).text
    words, formula = (check("3.6", MAIN[:3], hint=k).text for k in (1, 2))
    assert "Addiere die beiden" in words and "▢" not in words and "+ (▢)/m" in formula


def test_a_gap_takes_any_form_of_its_line_but_no_weaker_one():
    def state(gap):
        lines = [MAIN[0], f"f(w^i) - f(w*) ≥ {gap} [Lemma 13.5]"]
        return WRITTEN["3.6"].reply(lines, gaps=True)["state"]

    assert [state(gap) for gap in ("0,5 d d sigma", "0", "sigma d^2")] == [
        "follows",
        "unproved",
        "false",
    ]


def test_latex_in_a_plain_string_is_explained():
    assert "r vor die" in check("3.6", ["d \\le 2\rho"]).text


@pytest.mark.parametrize("number", WRITTEN)
def test_a_withheld_proof_only_reads_lines_and_knows_no_milestone(number):
    public = ALL[number].definition.withheld()
    judge = WRITTEN[number].judge
    for secret in (
        *(each.hint for each in judge.milestones),
        *(each[0].hint for each in judge.mistakes),
    ):
        assert secret.split("\n")[0][:30] not in public.text
    assert "Milestone" not in public.text and "Line(" not in public.text
    exercise = public.exercise
    assert exercise.page_data(str)["milestones"] == [] and exercise.ordering is None
    proof = solution(number)
    for lines in proof, proof[-1:], ["1 <= 0"]:
        assert exercise.reply(lines) == exercise.reply(["0 <= 1"])
        assert not exercise.check(..., {"steps": lines, "hint": 2})
    assert exercise.reply(["1 <= (0"])["state"] == "unreadable"
    assert "keinen Grund" in exercise.reply(["0 <= 1 [Satz 1.1]"])["text"]


@pytest.mark.parametrize("number", REPAIRS)
def test_a_faulty_proof_is_mended_at_its_line(number):
    exercise = REPAIRS[number]
    listed = re.findall(r"(?m)^\d\. ", str(ALL[number].variants[0].task))
    assert len(listed) == len(exercise.lines)
    assert exercise.check(..., {"line": exercise.faulty, "instead": exercise.example})
    for k, line in enumerate(exercise.lines, 1):
        verdict = exercise.check(..., {"line": k, "instead": line})
        assert not verdict and ("gefunden" in verdict.text) == (k == exercise.faulty)
    assert not exercise.check(..., {"line": exercise.faulty, "instead": "d >= 0"})


def test_the_proof_that_a_lecturer_copies_from_the_docs(tmp_path):
    (tmp_path / "meine.ipynb").write_text(documented_exercises(), "utf-8")
    exercise = answering(tmp_path / "meine.ipynb")["E.5"].exercise
    own = "alpha ||w||^2 <= f(w) [Voraussetzung]\n<= f(o) [Minimum]\n<= B [Voraussetzung]"
    assert "4 von 4 Punkten" in exercise.check(..., {"steps": own}).text
    assert exercise.check(..., {"steps": [each.filled for each in exercise.judge.milestones]})
    assert "am kleinsten" in exercise.check(..., {"steps": "f(w) >= f(o) [Minimum]"}).text
    assert not exercise.check(..., {"steps": "||w||^2 <= B/alpha [Minimum]"})


def test_the_proof_in_the_docs_is_the_one_tested_here():
    text = (ROOT / "docs/written-proofs.md").read_text("utf-8")
    assert all(line in " ".join(text.split()) for line in MAIN)


def test_a_reason_is_told_from_a_term_in_square_brackets():
    setting = WRITTEN["3.6"].judge.setting
    assert read("d <= 1/m [d + 1]", setting).bracket is None
    assert read("d <= 1/m [13.5]", setting).reasons == ["Lemma 13.5"]

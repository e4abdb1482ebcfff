r"""How students spell mathematics: in ASCII, in Unicode and in simple LaTeX.

The page gets these tables as they are, so each pattern must mean the same in JavaScript.
"""

from functools import cache

from .lexicon import LIES_IN, any_of, forms

_GREEK = {"beta": "β", "gamma": "γ", "eta": "η", "theta": "θ", "kappa": "κ", "mu": "μ", "pi": "π"}
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"

# In this order, each a pattern and what replaces it.
_SPELLINGS = [
    # What only sets the line.
    (r"\\\\|\\[,;:! ]|\\q?quad|[\s\u00a0\u2009\u202f~&$]", " "),
    (r"\\(?:text|textrm|mbox)\s*\{([^{}]*)\}", r" \1 "),
    (r"\\(?:math[a-z]+|boldsymbol|bm|vec)\s*(?:\{\s*([A-Za-z])\s*\}|([A-Za-z]))", r"\1\2"),
    (r"\\(?:left|right|[Bb]igg?[lr]?|displaystyle|limits)(?![a-z])", ""),
    (r"\\(?:blacksquare|square|qed)|[∎□■]|\b[qQ]\.?[eE]\.?[dD]\b\.?", ""),
    (r"\{,\}", ","),
    # Letters. The usual ones may stick to a neighbour, as in "msigma".
    (r"\\?[Ss]igma", "σ"),
    (r"\\?[Ll]am(?:bd|db|d|b)a", "λ"),
    (r"\\?[Aa]lpha", "α"),
    (r"\\?delta", "δ"),
    (r"\\?Delta", "Δ"),
    (r"\\?(?:var)?epsilon|ϵ", "ε"),
    (r"\\(?:var)?rho|(?<![A-Za-z]{2})[Rr]ho|ϱ", "ρ"),
    *((rf"\\?(?<![A-Za-z]){word}(?![a-z])", sign) for word, sign in _GREEK.items()),
    (r"\\ell|\bell\b", "ℓ"),
    # Relations.
    (r"\\(?:Leftrightarrow|Rightarrow|implies|iff)|<=+>|=+>|[⇔⟹⟺]", "⇒"),
    (r"\\(?:to|rightarrow|downarrow|searrow)(?![a-z])|->|[↓↘]", "→"),
    (r"\\[lr]?Vert|\\\||\|\||∥", "‖"),
    (r"\\[lr]?vert", "|"),
    (r"\\langle", "⟨"),
    (r"\\rangle", "⟩"),
    (r"<([^<>=,]+),([^<>=]+)>", r"⟨\1,\2⟩"),
    (r"\\le(?:q(?:slant)?)?(?![a-z])|<=|=<|⩽", "≤"),
    (r"\\ge(?:q(?:slant)?)?(?![a-z])|>=|⩾", "≥"),
    (r"\\neq?(?![a-z])|!=|<>|=/=", "≠"),
    (r"\\approx", "≈"),
    (r"\\in(?![a-z])", "∈"),
    (r"\\forall", "∀"),
    (r":=|\\coloneqq", "≔"),
    (r"==", "="),
    # Operations.
    (r"[−–—]", "-"),
    (r"\*\*", "^"),
    (r"\\(?:cdot|times|ast|star)|[·⋅∙×∗⋆]", "*"),
    (r"[÷⁄]", "/"),
    (r"\\?sqrt|wurzel", "√"),
    (r"\\(ln|exp)", r"\1"),
    (r"\\[td]?frac\s*(\d)\s*(\d)", r"⅟{\1}{\2}"),
    (r"\\[td]?frac", "⅟"),
    (r"½", "(1/2)"),
    (r"¼", "(1/4)"),
    (r"¾", "(3/4)"),
    # Indices.
    (r"\\prime|[′’´`]", "'"),
    (r"([_^])\{\s*([A-Za-z0-9*'])\s*\}", r"\1\2"),
    (r"\^\{?\(i\)\}?|ⁱ", "^i"),
    (r"\^([*'])", r"\1"),
    (r"\^(?:T\b|\\top)|ᵀ", "*"),
    (r"ᵢ", "_i"),
    (r"ⱼ", "_j"),
    (r"₀", "_0"),
    (r"₁", "_1"),
    (r"₂", "_2"),
    (r"_[{(](S\^i)[})]", r"_\1"),
    (f"([{_RAISED}]+)", r"^(\1)"),
    *zip(_RAISED, "0123456789-", strict=True),
    (r"\bh_\{([^{}]*)\}|\bh_(?=[a-z])", r"\1"),  # the hypothesis of w is written as w
    (r"\\sum|(?<![Tt]he )\bsum(?![a-z]| +[a-z]{2}| *[:,.])|∑", "Σ"),  # not the word
    (r"Σ_?[{(]?\s*j\s*≠\s*i(?:\s*[})])?", "⅀"),  # over the points that stay
    (r"Σ_?[{(]?\s*j\s*=\s*1\s*[})]?\^m|Σ_j", "Σ"),
    # Phrases.
    (r"\(\s*[*.]\s*([,)])", r"(w\1"),
    (r"\b[Ll]ips?c?hitz\b", "Lipschitz"),
    (r"(\S)\s*∈\s*[(\]]0\s*[,;]\s*1\]", r"0 < \1 ≤ 1"),
    (r"(\S)\s*∈\s*\[0\s*[,;]\s*1\]", r"0 ≤ \1 ≤ 1"),
    (r"(\S)\s*∈\s*\(0\s*[,;]\s*1\)", r"0 < \1 < 1"),
]


@cache
def spellings() -> list[tuple[str, str]]:
    return [*_SPELLINGS, (rf"\b{any_of(forms(LIES_IN))} M\b", "∈ M")]

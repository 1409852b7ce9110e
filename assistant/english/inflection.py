"""The forms of English verbs and nouns, and the spellings that differ between dialects."""

import re
from functools import cache

from assistant.english.lexicon import Lexicon
from assistant.storage.resources import rows

_BE = ("be", "am", "is", "are", "was", "were", "been", "being")
_IRREGULAR_PLURALS = {"man": "men", "woman": "women", "child": "children", "foot": "feet", "tooth": "teeth"}
# An ending, and what the stem may have ended in before it was added.
_ENDINGS = {"s": ("",), "'s": ("",), "es": ("",), "ies": ("y",), "ed": ("", "e"), "ied": ("y",), "ing": ("", "e")}
_DIALECT_SPELLINGS = [
    (re.compile(pattern), plain)
    for pattern, plain in [
        (r"(?<=..)our", "or"),
        (r"^practis", "practic"),  # Before the next rule, which would take its s.
        (r"(?<=...)([iy])s(?=e|ing|a)", r"\1z"),
        (r"(?<=..[tb])re(?=s?$)", "er"),
        (r"(?<=..[tb])r(?=ed$|ing$)", "er"),
        (r"(?<=..[aeiu])ll(?=ed|ing|er|or|ous|ment|ful|s?$)", "l"),
        (r"[ao]e(?=..)", "e"),
        (r"(?<=..)ence(?=s?$|d$)", "ense"),
        (r"ogue", "og"),
        (r"mme(?=s?$)", "m"),
        (r"(?<=dg)e(?=ment)|(?<=..)e(?=able|ing)", ""),
        (r"(?<=ward)s$|(?<=among)st$", ""),
        (r"(?<=earn|pell|burn|ream|poil|leap)ed$", "t"),
        (r"^grey", "gray"),
        (r"^tyre", "tire"),
        (r"^despatch", "dispatch"),
        (r"^scept", "skept"),
        (r"^enquir", "inquir"),
        (r"(?<=^mo)u(?=l[dt]|stach)", ""),
        (r"^alumini", "alumin"),
        (r"^cheque", "check"),
        (r"^mum(?=s?$|my)", "mom"),
    ]
]


@cache
def irregular_verbs() -> dict[str, tuple[str, str]]:
    """The past and the past participle of each."""
    return {verb: (past, participle) for verb, past, participle in rows("words/verbs.txt")}


def with_s(word: str) -> str:
    if word in _IRREGULAR_PLURALS:
        return _IRREGULAR_PLURALS[word]
    if re.search(r"[^aeiou]y$", word):
        return word[:-1] + "ies"
    return word + ("es" if re.search(r"(s|x|z|ch|sh|^go|^do)$", word) else "s")


def suffixed(word: str, suffix: str, lexicon: Lexicon) -> str | None:
    """The word with "ed" or "ing", if the lexicon has it."""
    if suffix == "ed" and re.search(r"[^aeiou]y$", word):
        stems = [word[:-1] + "i"]
    elif word.endswith("e"):
        stems = [word[:-1], word]
    elif re.fullmatch(r"[^aeiou]*[aeiou][^aeiouwxy]", word):
        stems = [word + word[-1]]
    else:
        stems = [word, word + word[-1]]
    return next((stem + suffix for stem in stems if lexicon.knows(stem + suffix)), None)


def plain_forms(word: str, lexicon: Lexicon) -> set[str]:
    """The word itself, and every word that it may be a form of."""
    if word in _BE:
        return {word, "be"}
    found = {word, *(verb for verb, forms in irregular_verbs().items() if word in forms)}
    found |= {one for one, many in _IRREGULAR_PLURALS.items() if many == word}
    found |= {"have"} if word == "has" else set()
    for stem in {word[:-cut] + tail for cut in range(1, 5) for tail in ("", "e", "y")}:
        is_word = (len(stem) > 2 or stem in ("go", "do")) and lexicon.is_spelt_right(stem)
        if is_word and word in (with_s(stem), suffixed(stem, "ed", lexicon), suffixed(stem, "ing", lexicon)):
            found.add(stem)
    return found


def regular_forms(word: str) -> set[str]:
    """The forms that rules give to a noun or a verb. A last consonant may be doubled or not: its stress is unknown."""
    if re.search(r"[^aeiou]y$", word):
        past, ongoing = {word[:-1] + "ied"}, {word + "ing"}
    elif word.endswith("e"):
        past, ongoing = {word + "d"}, {word[:-1] + "ing"}
    else:
        stems = {word, word + word[-1]} if re.search(r"[^aeiou][aeiou][^aeiouwxy]$", word) else {word}
        past, ongoing = {stem + "ed" for stem in stems}, {stem + "ing" for stem in stems}
    # A name is no verb.
    return {with_s(word), f"{word}'s"} | (past | ongoing if word.islower() else set())


def possible_stems(key: str) -> set[str]:
    """Every string that `key` may be a regular form of, and some that `regular_forms` would rule out."""
    stems: set[str] = set()
    for ending, tails in _ENDINGS.items():
        if key.endswith(ending) and len(stem := key.removesuffix(ending)) > 1:
            stems.update(stem + tail for tail in tails)
            if stem[-1] == stem[-2]:
                stems.add(stem[:-1])
    return stems


def without_dialect(key: str) -> str:
    """One string for the US and the UK spelling of a word."""
    for pattern, plain in _DIALECT_SPELLINGS:
        key = pattern.sub(plain, key)
    return key

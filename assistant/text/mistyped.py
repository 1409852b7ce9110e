"""Words that one wrong key makes look like identifiers: "y0ur", "don;t" and "tHANKS".

They are told by their shape alone, so some true names are among them ("k8s", "iOS"). Only a lexicon can say which.
"""

import regex

from assistant.text.normal_form import SOFT_HYPHEN, normal_form

# The keys of QWERTY that are no letters, each with the keys of words that lie beside it.
KEYS_BESIDE = dict(zip("1234567890;", ["q", "qw", "we", "er", "rt", "ty", "yu", "ui", "io", "op", "'l"], strict=True))

_SMALL = rf"[\p{{Ll}}\p{{M}}{SOFT_HYPHEN}]"
_STEM = rf"\p{{L}}{_SMALL}*+"
_ENDING = rf"(?:['’]{_SMALL}++)?"
# A digit at a word's end is mostly meant ("mp3", "pip3"). These letters want a vowel, and the digits lie above e and o.
_DIGIT_FOR_LAST_VOWEL = r"(?:[TtSsWw]h|[Tt]w)[0349]"
STRAY_KEY_WORD = regex.compile(
    rf"""
    {_STEM} [0-9;] \p{{Ll}}{_SMALL}*+ {_ENDING}   # y0ur, don;t, d0n't
    | {_STEM} ['’] {_SMALL}*+ [0-9] {_SMALL}++    # you'4e
    | {_DIGIT_FOR_LAST_VOWEL} {_ENDING}           # th3, wh0's
    """,
    regex.VERBOSE,
)
_INVERTED_CASE = regex.compile(r"\p{Ll}\p{Lu}++(?:['’]\p{Lu}++)?")
# How an English word may begin. "mRNA", "gRPC" and "pH" do not.
_FIRST_SYLLABLE = regex.compile(
    r"(?:.|[bcfgps]l|[bcdfgptw]r|[cgprstw]h|s[ckmnpqtw]|[dt]w|kn|ps|s[cpt][hlr]|[cst]hr)?[aeiouy]"
)


def has_stray_key(word: str) -> bool:
    """Whether one digit or semicolon stands among letters that are small, but for a first capital."""
    return bool(STRAY_KEY_WORD.fullmatch(word))


def has_inverted_case(word: str) -> bool:
    """Whether it reads as a word with a capital, typed with Caps Lock on."""
    word = normal_form(word)
    return bool(_INVERTED_CASE.fullmatch(word) and _FIRST_SYLLABLE.match(word.lower()))


def looks_mistyped(word: str) -> bool:
    return has_stray_key(word) or has_inverted_case(word)

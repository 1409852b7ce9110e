"""Words that one wrong key makes look like identifiers: "y0ur", "don;t" and "tHANKS".

They are told by their shape alone, so some true names are among them ("k8s", "iOS"). Only a lexicon can say which.
"""

import regex

from assistant.text.normal_form import SOFT_HYPHEN, normal_form

# The keys of QWERTY that are no letters, each with the keys of words that lie beside it.
KEYS_BESIDE = {
    "1": "q",
    "2": "qw",
    "3": "we",
    "4": "er",
    "5": "rt",
    "6": "ty",
    "7": "yu",
    "8": "ui",
    "9": "io",
    "0": "op",
    ";": "'l",
}

_SMALL_LETTER = rf"[\p{{Ll}}\p{{M}}{SOFT_HYPHEN}]"
# A letter in either case, and then small ones.
_STEM = rf"\p{{L}}{_SMALL_LETTER}*+"
# The "'t" of "don't", if there is one.
_CLITIC = rf"(?:['’]{_SMALL_LETTER}++)?"
# A digit at a word's end is mostly meant ("mp3", "pip3"). These letters want a vowel, and the digits lie above e and o.
_DIGIT_FOR_LAST_VOWEL = r"(?:[TtSsWw]h|[Tt]w)[0349]"
STRAY_KEY_WORD = regex.compile(
    rf"""
    {_STEM} [0-9;] \p{{Ll}}{_SMALL_LETTER}*+ {_CLITIC}         # y0ur, don;t, d0n't
    | {_STEM} ['’] {_SMALL_LETTER}*+ [0-9] {_SMALL_LETTER}++   # you'4e
    | {_DIGIT_FOR_LAST_VOWEL} {_CLITIC}                        # th3, wh0's
    """,
    regex.VERBOSE,
)
# "tHANKS", "dON'T"
_INVERTED_CASE = regex.compile(r"\p{Ll}\p{Lu}++(?:['’]\p{Lu}++)?")
# How an English word may begin. "mRNA", "gRPC" and "pH" do not.
_FIRST_SYLLABLE = regex.compile(
    r"""
    (?: .
      | [bcfgps]l | [bcdfgptw]r | [cgprstw]h | s[ckmnpqtw] | [dt]w | kn | ps   # blue, tree, the, stop, two, know
      | s[cpt][hlr] | [cst]hr                                                  # school, three
    )?
    [aeiouy]
    """,
    regex.VERBOSE,
)


def has_stray_key(word: str) -> bool:
    """Whether one digit or semicolon stands among letters that are small, but for a first capital."""
    return bool(STRAY_KEY_WORD.fullmatch(word))


def has_inverted_case(word: str) -> bool:
    """Whether it reads as a word with a capital, typed with Caps Lock on."""
    word = normal_form(word)
    return bool(_INVERTED_CASE.fullmatch(word) and _FIRST_SYLLABLE.match(word.lower()))


def looks_mistyped(word: str) -> bool:
    """Whether the word has either shape that one wrong key gives."""
    return has_stray_key(word) or has_inverted_case(word)

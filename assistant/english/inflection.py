"""The forms of English verbs and nouns.

They are made by rule and not looked up, because the words that matter most are those that no table has: one of the
user's own, such as "kubelet", must bring "kubelets" with it.
"""

import re
from functools import cache
from typing import NamedTuple

from assistant.english.lexicon import Lexicon
from assistant.storage.resources import rows

# The one verb that has more forms than verbs.txt has columns.
_FORMS_OF_BE = ("be", "am", "is", "are", "was", "were", "been", "being")
# Any other lemma has at least _LEAST_LEMMA_LETTERS.
_SHORT_LEMMAS = ("go", "do")
_LEAST_LEMMA_LETTERS = 3
# The "ping" of "stopping" is the most that a regular form adds.
_MOST_ENDING_LETTERS = 4
# Each regular ending, and the letters that the stem may have lost to it: "try" loses its "y" in "tries".
_LOST_LETTERS_BY_ENDING = {
    "s": ("",),
    "'s": ("",),
    "es": ("",),
    "ies": ("y",),
    "ed": ("", "e"),
    "ied": ("y",),
    "ing": ("", "e"),
}

_ENDS_IN_CONSONANT_AND_Y = re.compile(r"[^aeiou]y$")
_TAKES_ES = re.compile(r"(s|x|z|ch|sh|^go|^do)$")
# One syllable with a short vowel, which always doubles its last consonant: "stop".
_SHORT_SYLLABLE = re.compile(r"[^aeiou]*[aeiou][^aeiouwxy]")
# A longer word doubles it only if that syllable is stressed: "referred", but "offered".
_ENDS_IN_SHORT_SYLLABLE = re.compile(r"[^aeiou][aeiou][^aeiouwxy]$")


class PastForms(NamedTuple):
    """An irregular verb's forms, such as "went" and "gone"."""

    past: str
    participle: str


@cache
def irregular_verbs() -> dict[str, PastForms]:
    return {verb: PastForms(past, participle) for verb, past, participle in rows("words/verbs.txt")}


def is_own_past(verb: str) -> bool:
    """Whether the plain verb is its past as well, as "cost" is."""
    return verb in irregular_verbs() and irregular_verbs()[verb].past == verb


def with_s(word: str) -> str:
    """A noun's plural, or a verb's third person singular: "boxes", "tries", "children"."""
    return _irregular_plurals().get(word) or regular_s(word)


def regular_s(word: str) -> str:
    """The word with the ending "s", spelt by the regular rules: "boxes", "tries"."""
    if _ENDS_IN_CONSONANT_AND_Y.search(word):
        return word[:-1] + "ies"
    if _TAKES_ES.search(word):
        return word + "es"
    return word + "s"


def suffixed(word: str, suffix: str, lexicon: Lexicon) -> str | None:
    """The word with the suffix "ed", "ing", "er" or "est", if the lexicon has that form."""
    if suffix != "ing" and _ENDS_IN_CONSONANT_AND_Y.search(word):
        stems = [word[:-1] + "i"]
    elif suffix == "ing" and word.endswith("ie"):
        stems = [word[:-2] + "y"]
    elif suffix == "ing" and word.endswith("ee"):
        stems = [word]
    elif word.endswith("e"):
        stems = [word[:-1], word]
    elif _SHORT_SYLLABLE.fullmatch(word):
        stems = [word + word[-1]]
    else:
        stems = [word, word + word[-1]]
    for stem in stems:
        if lexicon.knows(stem + suffix):
            return stem + suffix
    return None


def past_participle(verb: str, lexicon: Lexicon) -> str | None:
    """The plain verb's past participle, which for a regular verb is its past too."""
    if verb in irregular_verbs():
        return irregular_verbs()[verb].participle
    return suffixed(verb, "ed", lexicon)


def possible_lemmas(word: str, lexicon: Lexicon) -> set[str]:
    """The word itself, and every word that it may be a form of: "left" gives "left" and "leave"."""
    if word in _FORMS_OF_BE:
        return {word, "be"}
    lemmas = {word}
    lemmas.update(verb for verb, forms in irregular_verbs().items() if word in forms)
    lemmas.update(singular for singular, plural in _irregular_plurals().items() if plural == word)
    if word == "has":
        lemmas.add("have")
    cut_short = [word[:-letters] for letters in range(1, _MOST_ENDING_LETTERS + 1)]
    guesses = {start + lost for start in cut_short for lost in ("", "e", "y")}
    lemmas.update(guess for guess in guesses if _is_regular_form(word, guess, lexicon))
    return lemmas


def regular_forms(word: str) -> set[str]:
    """The forms that rules give to a noun or a verb, whether or not any list has them."""
    noun_forms = {with_s(word), f"{word}'s"}
    if not word.islower():  # A name is no verb.
        return noun_forms
    return noun_forms | _forms_in_ed_and_ing(word)


def possible_stems(key: str) -> set[str]:
    """Every string that `key` may be a regular form of, and some that `regular_forms` would rule out."""
    stems: set[str] = set()
    for ending, lost_letters in _LOST_LETTERS_BY_ENDING.items():
        if not key.endswith(ending):
            continue
        stem = key.removesuffix(ending)
        if len(stem) <= 1:
            continue
        stems.update(stem + lost for lost in lost_letters)
        if stem[-1] == stem[-2]:  # "stopped"
            stems.add(stem[:-1])
    return stems


def _is_regular_form(word: str, lemma: str, lexicon: Lexicon) -> bool:
    is_long_enough = len(lemma) >= _LEAST_LEMMA_LETTERS or lemma in _SHORT_LEMMAS
    if not is_long_enough or not lexicon.is_spelt_right(lemma):
        return False
    return word in (with_s(lemma), suffixed(lemma, "ed", lexicon), suffixed(lemma, "ing", lexicon))


def _forms_in_ed_and_ing(verb: str) -> set[str]:
    if _ENDS_IN_CONSONANT_AND_Y.search(verb):
        return {verb[:-1] + "ied", verb + "ing"}
    if verb.endswith("e"):
        return {verb + "d", verb[:-1] + "ing"}
    forms = {verb + "ed", verb + "ing"}
    if _ENDS_IN_SHORT_SYLLABLE.search(verb):  # Its stress is unknown, so both spellings are given.
        doubled = verb + verb[-1]
        forms |= {doubled + "ed", doubled + "ing"}
    return forms


@cache
def _irregular_plurals() -> dict[str, str]:
    return dict(rows("words/plurals.txt"))

"""The way from any form of a word to another: from "went" to "going", from "easy" to "easier" or "easily".

Nothing here knows a word's class, so "books" has the plain verb "book". The caller's context has to choose.
"""

from collections.abc import Iterator
from enum import StrEnum
from functools import cache, lru_cache
from typing import NamedTuple

from assistant.english.inflection import irregular_verbs, past_participle, possible_lemmas, regular_s, suffixed, with_s
from assistant.english.lexicon import Lexicon, Rarity
from assistant.english.word_sets import PLURAL_OF_AUXILIARY, SINGULAR_OF_AUXILIARY
from assistant.storage.resources import rows

# A shorter stem makes false families, such as "man" and "many".
_LEAST_STEM_LETTERS = 4
_LEAST_ADJECTIVE_LETTERS = 3
_CACHED_WORDS = 20_000


class WordForm(StrEnum):
    """A form that a word can take, or a class that it can be made into."""

    SINGULAR = "singular"
    PLURAL = "plural"
    # A finite verb that agrees with "it", and one that agrees with "they". Both keep the tense.
    SINGULAR_VERB = "singular-verb"
    PLURAL_VERB = "plural-verb"
    PLAIN_VERB = "plain-verb"
    PAST = "past"
    PAST_PARTICIPLE = "past-participle"
    PRESENT_PARTICIPLE = "present-participle"
    POSITIVE = "positive"
    COMPARATIVE = "comparative"
    SUPERLATIVE = "superlative"
    ADVERB = "adverb"
    ADJECTIVE = "adjective"
    NOUN = "noun"
    VERB = "verb"


_VERB_FORMS = (WordForm.PLAIN_VERB, WordForm.PAST, WordForm.PAST_PARTICIPLE, WordForm.PRESENT_PARTICIPLE)
# The words that make the degrees of a long adjective.
DEGREE_OF_MARKER = {"more": WordForm.COMPARATIVE, "most": WordForm.SUPERLATIVE}
_ENDING_OF_DEGREE = {WordForm.COMPARATIVE: "er", WordForm.SUPERLATIVE: "est"}
_PARTICIPLES_OF_BE = {WordForm.PAST_PARTICIPLE: "been", WordForm.PRESENT_PARTICIPLE: "being"}
_PAST_OF_AUXILIARY = {
    "am": "was",
    "is": "was",
    "are": "were",
    "isn't": "wasn't",
    "aren't": "weren't",
    "don't": "didn't",
    "doesn't": "didn't",
}


@lru_cache(maxsize=_CACHED_WORDS)
def in_form(key: str, form: WordForm, lexicon: Lexicon) -> tuple[str, ...]:
    """Returns the other words that may be this one in that form, in alphabetical order. The lexicon has each."""
    if not key[:1].isalpha():
        return ()
    forms = {each for each in _forms(key, form, lexicon) if each and each != key}
    return tuple(sorted(each for each in forms if lexicon.rarity(each) < Rarity.RARE))


def _forms(key: str, form: WordForm, lexicon: Lexicon) -> Iterator[str | None]:
    if form in (WordForm.SINGULAR, WordForm.PLURAL):
        yield from _in_number(key, form, lexicon)
    elif form in (WordForm.SINGULAR_VERB, WordForm.PLURAL_VERB):
        yield from _in_agreement(key, form, lexicon)
    elif form is WordForm.PAST and key in _PAST_OF_AUXILIARY:
        yield _PAST_OF_AUXILIARY[key]
    elif form in _VERB_FORMS:
        yield from (_conjugated(verb, form, lexicon) for verb in _verbs_of(key, lexicon))
    elif form is WordForm.POSITIVE:
        yield from _positives(key, lexicon)
    elif form in _ENDING_OF_DEGREE:
        for adjective in _positives(key, lexicon) or [key]:
            irregular = _relatives(adjective, form)
            yield irregular[0] if irregular else suffixed(adjective, _ENDING_OF_DEGREE[form], lexicon)
    else:
        yield from _relatives(key, form)


def _in_number(key: str, form: WordForm, lexicon: Lexicon) -> list[str]:
    singulars = [lemma for lemma in possible_lemmas(key, lexicon) if with_s(lemma) == key]
    if form is WordForm.SINGULAR:
        return singulars
    return [] if singulars else [with_s(key)]


def _in_agreement(key: str, form: WordForm, lexicon: Lexicon) -> list[str]:
    if key == "am":
        return ["is" if form is WordForm.SINGULAR_VERB else "are"]
    if key in PLURAL_OF_AUXILIARY or key in SINGULAR_OF_AUXILIARY:
        others = SINGULAR_OF_AUXILIARY if form is WordForm.SINGULAR_VERB else PLURAL_OF_AUXILIARY
        return [others.get(key, key)]
    verbs = _verbs_of(key, lexicon)
    if form is WordForm.PLURAL_VERB:
        return [verb for verb in verbs if regular_s(verb) == key]
    return [regular_s(key)] if key in verbs else []


def _verbs_of(key: str, lexicon: Lexicon) -> list[str]:
    """Returns the plain verbs that the word may be a form of. Only a verb has a form in "ing"."""
    lemmas = possible_lemmas(key, lexicon)
    if "be" in lemmas:
        return ["be"]
    return [lemma for lemma in lemmas if suffixed(lemma, "ing", lexicon)]


def _conjugated(verb: str, form: WordForm, lexicon: Lexicon) -> str | None:
    if form is WordForm.PLAIN_VERB:
        return verb
    if verb == "be":
        return _PARTICIPLES_OF_BE.get(form)
    if form is WordForm.PRESENT_PARTICIPLE:
        return suffixed(verb, "ing", lexicon)
    if form is WordForm.PAST and verb in irregular_verbs():
        return irregular_verbs()[verb].past
    return past_participle(verb, lexicon)


def _positives(key: str, lexicon: Lexicon) -> list[str]:
    """Returns the adjectives that the word may be the comparative or the superlative of."""
    positives = _relatives(key, WordForm.POSITIVE)
    for ending in _ENDING_OF_DEGREE.values():
        stem = key.removesuffix(ending)
        guesses = [stem, f"{stem}e", stem[:-1], f"{stem[:-1]}y"] if stem != key else []
        long_enough = [guess for guess in guesses if len(guess) >= _LEAST_ADJECTIVE_LETTERS]
        # "teach" has "teacher" but no "teachest", so it is no adjective.
        adjectives = [guess for guess in long_enough if lexicon.is_everyday(guess) and suffixed(guess, "est", lexicon)]
        positives += [adjective for adjective in adjectives if suffixed(adjective, ending, lexicon) == key]
    return positives


class _Derivation(NamedTuple):
    """One direction of a pair in families.txt."""

    old: str
    new: str
    is_ending: bool


def _relatives(key: str, form: WordForm) -> list[str]:
    """Returns the strings that families.txt makes of the word. A pair of whole words overrules the endings."""
    derivations = _derivations()[form]
    if listed := [new for old, new, is_ending in derivations if not is_ending and old == key]:
        return listed
    least_letters = _LEAST_ADJECTIVE_LETTERS if form is WordForm.ADVERB else _LEAST_STEM_LETTERS
    return [
        key.removesuffix(old) + new
        for old, new, is_ending in derivations
        if is_ending and key.endswith(old) and len(key) - len(old) >= least_letters
    ]


@cache
def _derivations() -> dict[WordForm, list[_Derivation]]:
    """For each form, the ways to make it."""
    derivations: dict[WordForm, list[_Derivation]] = {form: [] for form in WordForm}
    for first_form, second_form, *pairs in rows("words/families.txt"):
        for pair in pairs:
            first, second = pair.replace("-", "").split("/")
            is_ending = pair.startswith("-")
            derivations[WordForm(second_form)].append(_Derivation(first, second, is_ending))
            derivations[WordForm(first_form)].append(_Derivation(second, first, is_ending))
    return derivations

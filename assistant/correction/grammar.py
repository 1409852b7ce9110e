"""The small grammar that can be sure. A rule says what may be wrong; the language model then has to agree."""

import re
from collections.abc import Iterator
from dataclasses import replace

from assistant.correction.capitals import is_variable
from assistant.correction.word_in_context import WordInContext
from assistant.english.articles import articles_before
from assistant.english.inflection import irregular_verbs, plain_forms, suffixed, with_s
from assistant.english.lexicon import Lexicon

# Costs in nats. A rule that names its neighbours is sure. One that leaves the subject to the model is not.
SURE = -3.0
LIKELY = -1.0
OPEN = 1.0

_SINGULAR = {"is": "are", "was": "were", "has": "have", "does": "do"}
_SINGULAR |= {f"{one}n't": f"{many}n't" for one, many in _SINGULAR.items()}
_PLURAL = {many: one for one, many in _SINGULAR.items()}
_MODALS = {"can", "could", "may", "might", "must", "shall", "should", "will", "would", "cannot"}
_MODALS |= {"can't", "couldn't", "mustn't", "shouldn't", "won't", "wouldn't"}
_DO = {"do", "does", "did", "don't", "doesn't", "didn't"}
_HAVE = {"have", "has", "had", "haven't", "hasn't", "hadn't", "i've", "you've", "we've", "they've"}
_BE = {"is", "are", "am", "was", "were", "be", "been", "being"}
_DETERMINERS = {"the", "this", "that", "my", "your", "his", "her", "our", "their", "every", "each"}
_ONE = {"he", "she", "it"}
_OTHERS = {"i", "you", "we", "they"}
_ADVERBS = {
    "not",
    "never",
    "always",
    "already",
    "just",
    "also",
    "really",
    "often",
    "ever",
    "still",
    "usually",
}
_MANY = {"these", "those", "many", "several", "few", "both", "two", "three", "four", "five", "six", "ten"}
_NO_NOUN_PHRASE = {"and", "or", "is", "are", "as", "in", "of", "on", "at", "if", "the", "to", "it", "into"}
_WISHES = re.compile(r"\b(if|wish|wishes|wished|though|unless|suppose|insist\w*|demand\w*|lest)\b", re.I)
_ONE_GAP = re.compile(r" |\r?\n")


def grammar_options(word: WordInContext, lexicon: Lexicon) -> Iterator[tuple[str, float]]:
    """Each word that grammar may want in this word's place, with its cost."""
    key = word.key
    step = -2 if word.key_at(-1) in _ADVERBS else -1
    leader, earlier = word.key_at(step), word.key_at(step - 1)
    if leader == "i" and is_variable(replace(word, index=word.index + step)):
        return
    if key.endswith("ed") and not lexicon.knows(key):  # "buyed"
        for verb in irregular_verbs().keys() & {key[:-1], key[:-2], key[:-3]}:
            yield irregular_verbs()[verb][leader in _HAVE | _BE], OPEN
    elif key == "dont" and leader in _ONE:
        yield "doesn't", SURE
    elif key in ("a", "an"):
        yield from _article(word, lexicon)
    elif key == "of" and leader in _MODALS - {"can", "will", "may"} and word.key_at(1) not in ("", "course"):
        yield "have", LIKELY
    elif key in ("this", "these"):
        if word.key_at(1) not in {"", *_NO_NOUN_PHRASE} - _BE:  # Alone, either may be meant: "use these to".
            yield ("these" if key == "this" else "this"), OPEN
    elif key in _SINGULAR or key in _PLURAL:
        yield from _auxiliary(word, leader, earlier)
    elif key not in _MODALS and lexicon.is_everyday(key):
        yield from _verb(key, leader, earlier, lexicon)
        yield from _bare_verb(word, leader, earlier, lexicon)
        if word.key_at(-1) in _MANY and plain_forms(key, lexicon) == {key} and lexicon.knows(with_s(key)):
            yield with_s(key), OPEN


def _article(word: WordInContext, lexicon: Lexicon) -> Iterator[tuple[str, float]]:
    gap = _ONE_GAP.match(word.after)
    if not gap or word.key_at(1) in _NO_NOUN_PHRASE:
        return  # This "a" is a letter or a name.
    articles = articles_before(word.after[gap.end() :], lexicon)
    if word.key not in articles:
        yield from ((article, SURE) for article in articles)


def _auxiliary(word: WordInContext, leader: str, earlier: str) -> Iterator[tuple[str, float]]:
    key = word.key
    if key.startswith(("was", "were")) and _WISHES.search(word.before[-60:]):
        return
    if leader in _MODALS | _DO | {"to"} or earlier in _MODALS | _DO:
        if key in ("has", "does"):
            yield _SINGULAR[key], LIKELY
    elif leader == "i":
        if wanted := {"is": "am", "are": "am", "has": "have", "does": "do", "doesn't": "don't"}.get(key):
            yield wanted, LIKELY
    elif key in _SINGULAR:
        if leader not in _ONE:
            yield _SINGULAR[key], LIKELY if leader in _OTHERS else OPEN
    elif leader not in _OTHERS:
        yield _PLURAL[key], LIKELY if leader in _ONE else OPEN


def _bare_verb(word: WordInContext, leader: str, earlier: str, lexicon: Lexicon) -> Iterator[tuple[str, float]]:
    """A verb with no ending where it needs one, as in "it was replace" and "my wife know"."""
    key = word.key
    after_noun = earlier in _DETERMINERS and not leader.endswith("s")
    if not (leader in _BE or after_noun) or plain_forms(key, lexicon) != {key}:
        return
    if ongoing := suffixed(key, "ing", lexicon):
        participle = irregular_verbs().get(key, ("", suffixed(key, "ed", lexicon)))[1]
        forms = [with_s(key)] if after_noun else [participle, ongoing]
        yield from ((form, OPEN + after_noun) for form in forms if form and lexicon.knows(form))


def _verb(key: str, leader: str, earlier: str, lexicon: Lexicon) -> Iterator[tuple[str, float]]:
    if leader in _ONE | _OTHERS and earlier in _MODALS | _DO | _HAVE:
        leader = earlier  # A question: "did you went", "have you ate".
    if leader not in _MODALS | _DO | _HAVE | _ONE | _OTHERS | {"to"}:
        return
    stems = sorted(plain_forms(key, lexicon) - {key})
    if leader in _HAVE:
        for verb in [*stems, key]:
            forms = irregular_verbs().get(verb)
            if forms and key in (verb, forms[0]) and key != forms[1]:
                yield forms[1], OPEN if key == verb else LIKELY
        if not stems and key not in irregular_verbs() and (participle := suffixed(key, "ed", lexicon)):
            yield participle, OPEN
    elif leader in _ONE:
        if not stems and lexicon.knows(with_s(key)) and suffixed(key, "ing", lexicon):
            yield with_s(key), LIKELY
    elif leader in _OTHERS:
        yield from ((stem, LIKELY) for stem in stems if with_s(stem) == key)
    elif not key.endswith("ing"):
        yield from ((stem, OPEN if leader == "to" else LIKELY) for stem in stems)

"""Describes each reading of a word in numbers, for the guard's fitted model.

A word has three sorts of reading: it is right as typed, it is a slip of a word that we lack, or it is one of the
proposals. A feature's name starts with what it describes:

    typed     the typed word                          the same for all of a word's readings
    place     where it stands                         the same
    best      the proposal with the greatest margin   the same
    writer    the writer's errors so far              the same
    others    the passage's other words               the same, and only in the second pass
    reading   one proposal                            that proposal's own

Four figures in nats recur. A reading's gain is how much likelier it makes the passage, and its margin is that gain
less the cost of the error. Its lift is how much likelier it is here than anywhere, and its support is the same for
the words after it.

The files of weights know each feature by its name, and take one that is missing for 0 with no error. So after any
change here, even of a name, fit the model again: see models/guard.md.
"""

import math
from statistics import fmean

from rapidfuzz.distance import OSA

from assistant.correction.fix import WORD_KINDS, Evidence, Fit, Proposal
from assistant.correction.speller import Speller, sound
from assistant.correction.word_in_context import WordInContext
from assistant.correction.writer_record import OtherWords, WriterRecord
from assistant.english import derivation
from assistant.english.attested import Standing
from assistant.english.foreign import foreignness
from assistant.english.inflection import possible_lemmas
from assistant.english.letters import surprisals
from assistant.english.lexicon import Lexicon, Rarity
from assistant.text.words import Word, fold

# True is 1. False, and a feature that is left out, are 0.
Features = dict[str, float]

# Past these figures, more says nothing new.
_MOST_NATS = 25.0
_MOST_WORDS_BESIDE = 3
_MOST_SLIPS = 4
_MOST_SLIPS_OF_SOUND = 3
_MOST_LETTERS_ADDED = 2
# A writer is taken to have misspelt this many of so many words before any is seen.
_PRIOR_MISSPELT = 0.3
_PRIOR_WORDS = 10
# What every reading is told about the best proposal.
_SHARED_FROM_BEST = ("margin", "cost", "lift", "support", "zipf")


def writer_features(writer: WriterRecord, others: OtherWords | None = None) -> Features:
    """Describes how this writer spells. `writer` counts the words before the passage, and `others` those in it."""
    if others is None:
        return _error_count_features(writer.misspelt, writer.words)
    return _error_count_features(writer.misspelt + others.errors, writer.words + others.words) | {
        "others: are weighed": True,
        "others: words": math.log1p(others.words),
        "others: errors": math.log1p(others.errors),
        "others: plain misspellings": math.log1p(others.misspelt),
        "others: right and unlisted": math.log1p(others.unlisted),
    }


def reading_features(word: WordInContext, evidence: Evidence, lexicon: Lexicon, speller: Speller) -> list[Features]:
    """Describes the word as typed, a word that we lack, and each of the evidence's proposals, in that order."""
    proposals = [
        _proposal_features(word, proposal, evidence.fits[proposal], lexicon, speller) for proposal in evidence.proposals
    ]
    best = max(proposals, key=lambda features: features["reading: margin"])
    for features in proposals:
        features["reading: behind the best"] = best["reading: margin"] - features["reading: margin"]

    shared = _typed_word_features(word, evidence, lexicon) | _place_features(word, lexicon)
    shared |= {f"best: {name}": best[f"reading: {name}"] for name in _SHARED_FROM_BEST}
    shared["best: least cost"] = min(proposal.cost for proposal in evidence.proposals)

    readings = [{"is as typed": 1.0}, {"is a word that we lack": 1.0}, *proposals]
    return [shared | features for features in readings]


def _error_count_features(errors: float, words: int) -> Features:
    return {
        "writer: errors": math.log1p(errors),
        "writer: rate of errors": math.log((errors + _PRIOR_MISSPELT) / (words + _PRIOR_WORDS)),
    }


def _typed_word_features(word: WordInContext, evidence: Evidence, lexicon: Lexicon) -> Features:
    key = word.key.removesuffix("'s")
    attestation = lexicon.attested[key]
    letter_surprisals = surprisals(key)
    fit = evidence.fits[None]
    features = {
        "typed: is suspect": evidence.is_suspect,
        "typed: is in the lexicon": lexicon.is_spelt_right(word.text),
        "typed: is in the lexicon in some case": lexicon.knows(word.key),
        "typed: is attested": attestation.zipf > 0,
        "typed: zipf": attestation.zipf,
        "typed: is in a dictionary": Standing.IN_DICTIONARY in attestation.standing,
        "typed: is in a word list": Standing.IN_WORD_LIST in attestation.standing,
        "typed: is established": Standing.ESTABLISHED in attestation.standing,
        "typed: length": math.log(len(key)),
        "typed: mean surprisal of letters": fmean(letter_surprisals),
        "typed: greatest surprisal of letters": max(letter_surprisals),
        "typed: log probability": _clipped(fit.log_probability / 2),
        "typed: lift": _clipped(fit.log_probability - _log_frequency(word.key, lexicon)),
        "typed: support": _clipped(fit.support),
    }
    if evidence.is_suspect:
        features |= {
            "typed: log probability over its letters'": _clipped(fit.log_probability + sum(letter_surprisals)),
            "typed: foreignness": foreignness(key),
            "typed: has a prefix": derivation.has_prefix(key, lexicon),
            "typed: has a suffix": derivation.has_suffix(key, lexicon),
            "typed: is a compound": derivation.is_compound(key, lexicon),
            "typed: is a form of an unlisted word": derivation.is_form_of_unlisted_word(key, lexicon),
        }
    return features


def _place_features(word: WordInContext, lexicon: Lexicon) -> Features:
    def is_unknown(other: Word | None) -> bool:
        return other is not None and not lexicon.knows(other.text)

    following = word.neighbour(1)
    words_after = len(word.words) - word.index - 1
    return {
        "place: looks like a name": word.looks_like_name,
        "place: has an opening capital": word.text[0].isupper() and not word.looks_like_name,
        "place: is before a capital": following is not None and following.text.istitle(),
        "place: is after an unknown word": is_unknown(word.neighbour(-1)),
        "place: is before an unknown word": is_unknown(following),
        "place: words before": min(word.index, _MOST_WORDS_BESIDE),
        "place: words after": min(words_after, _MOST_WORDS_BESIDE),
        "place: nothing follows yet": not word.after.strip(),
    }


def _proposal_features(
    word: WordInContext, proposal: Proposal, fit: Fit, lexicon: Lexicon, speller: Speller
) -> Features:
    old = fold(proposal.edit.old)
    new = fold(proposal.edit.new)
    new_keys = new.split()
    zipf = min(lexicon.attested[key.removesuffix("'s")].zipf for key in new_keys)
    is_one_other_word = len(new_keys) == 1 and old != new
    is_other_form = is_one_other_word and bool(possible_lemmas(old, lexicon) & possible_lemmas(new, lexicon))
    kinds: Features = {f"reading: is {kind}": proposal.kind is kind for kind in WORD_KINDS}
    return kinds | {
        "reading: cost": proposal.cost,
        "reading: gain": _clipped(fit.gain),
        "reading: margin": _clipped(fit.gain - proposal.cost),
        "reading: log probability": _clipped(fit.log_probability),
        "reading: lift": _clipped(fit.log_probability - _log_frequency(new, lexicon)),
        "reading: support": _clipped(fit.support),
        "reading: zipf": zipf,
        "reading: zipf over the typed word's": zipf - lexicon.attested[word.key].zipf,
        "reading: is an own word": proposal.is_own_word,
        "reading: is rare": max(map(lexicon.key_rarity, new_keys)) >= Rarity.RARE,
        "reading: is a name": not all(map(lexicon.is_spelt_right, new_keys)) and all(map(lexicon.knows, new_keys)),
        "reading: slips": min(proposal.slips, _MOST_SLIPS),
        "reading: slips of sound": min(OSA.distance(sound(old), sound(new)), _MOST_SLIPS_OF_SOUND),
        "reading: keeps the first letter": old[0] == new[0],
        "reading: is a homophone": speller.are_homophones(old, new),
        "reading: is another form": is_other_form,
        "reading: is a possessive": new.endswith("'s") and not speller.contraction(new.replace("'", "")),
        "reading: letters added": _clipped(len(new) - len(old), _MOST_LETTERS_ADDED),
        "reading: words added": len(new_keys) - len(old.split()),
        "reading: surprisal of letters saved": _clipped(sum(surprisals(old)) - sum(surprisals(new))),
    }


def _log_frequency(text: str, lexicon: Lexicon) -> float:
    return sum(map(lexicon.log_frequency, text.split()))


def _clipped(value: float, limit: float = _MOST_NATS) -> float:
    return max(-limit, min(value, limit))

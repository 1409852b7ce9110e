"""Describes each reading of a word in numbers, for the guard's model.

A word has three sorts of reading: it is right as typed, it is a slip of a word that we lack, or it is one of the
proposals. Each is described by what is known of the typed word, of the writer, and of the reading itself.
After a change here, fit the model again: see models/guard.md.
"""

import math
from statistics import fmean

from rapidfuzz.distance import OSA

from assistant.correction.fix import Evidence, Fit, Kind, Proposal
from assistant.correction.spelling import Speller, sound
from assistant.correction.word_in_context import WordInContext
from assistant.correction.writer import OtherWords, WriterRecord
from assistant.english import derivation
from assistant.english.attested import Standing
from assistant.english.foreign import foreignness
from assistant.english.inflection import plain_forms
from assistant.english.letters import surprisals
from assistant.english.lexicon import Lexicon, Rarity
from assistant.text.words import Word, fold

# A feature that is left out is 0.
Features = dict[str, float]

# Past this many nats either way, more says nothing new.
_MOST_NATS = 25.0
# A writer is taken to have misspelt this many of so many words before any is seen.
_PRIOR_MISSPELT = 0.3
_PRIOR_WORDS = 10


def writer_features(writer: WriterRecord, others: OtherWords | None = None) -> Features:
    """`writer` counts the words before the passage. `others` is None until the passage's own have been weighed."""
    words = writer.words + (others.words if others else 0)
    errors = writer.misspelt + (others.errors if others else 0)
    features = {
        "writer: errors": math.log1p(errors),
        "writer: rate of errors": math.log((errors + _PRIOR_MISSPELT) / (words + _PRIOR_WORDS)),
    }
    if others:
        features |= {
            "others: are weighed": True,
            "others: words": math.log1p(others.words),
            "others: errors": math.log1p(others.errors),
            "others: plain misspellings": math.log1p(others.misspelt),
            "others: right and unlisted": math.log1p(others.unlisted),
        }
    return features


def reading_features(word: WordInContext, evidence: Evidence, lexicon: Lexicon, speller: Speller) -> list[Features]:
    """For the word as typed, for a word that we lack, and for each of the evidence's proposals, in that order."""
    proposals = [
        _proposal(word, proposal, evidence.fits[proposal], lexicon, speller) for proposal in evidence.proposals
    ]
    best = max(proposals, key=lambda features: features["reading: margin"])
    shared = _typed_word(word, evidence, lexicon) | _place(word, lexicon)
    shared |= {f"best: {name}": best[f"reading: {name}"] for name in ("margin", "cost", "lift", "support", "zipf")}
    shared["best: least cost"] = min(proposal.cost for proposal in evidence.proposals)
    for features in proposals:
        features["reading: behind the best"] = best["reading: margin"] - features["reading: margin"]
    return [shared | own for own in ({"is as typed": 1.0}, {"is a word that we lack": 1.0}, *proposals)]


def _typed_word(word: WordInContext, evidence: Evidence, lexicon: Lexicon) -> Features:
    key = word.key.removesuffix("'s")
    attestation = lexicon.attested[key]
    letters = surprisals(key)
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
        "typed: mean surprisal of letters": fmean(letters),
        "typed: greatest surprisal of letters": max(letters),
        "typed: log probability": _clipped(fit.log_probability / 2),
        "typed: lift": _clipped(fit.log_probability - _log_frequency(word.key, lexicon)),
        "typed: support": _clipped(fit.support),
    }
    if evidence.is_suspect:
        features |= {
            "typed: log probability over its letters'": _clipped(fit.log_probability + sum(letters)),
            "typed: foreignness": foreignness(key),
            "typed: has a prefix": derivation.has_prefix(key, lexicon),
            "typed: has a suffix": derivation.has_suffix(key, lexicon),
            "typed: is a compound": derivation.is_compound(key, lexicon),
            "typed: is a form of an unlisted word": derivation.is_form_of_unlisted_word(key, lexicon),
        }
    return features


def _place(word: WordInContext, lexicon: Lexicon) -> Features:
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
        "place: words before": min(word.index, 3),
        "place: words after": min(words_after, 3),
        "place: nothing follows yet": not word.after.strip(),
    }


def _proposal(word: WordInContext, proposal: Proposal, fit: Fit, lexicon: Lexicon, speller: Speller) -> Features:
    old = fold(proposal.edit.old)
    new = fold(proposal.edit.new)
    parts = new.split()
    zipf = min(lexicon.attested[part.removesuffix("'s")].zipf for part in parts)
    is_other_form = len(parts) == 1 and bool(plain_forms(old, lexicon) & plain_forms(new, lexicon))
    return {f"reading: is {kind}": proposal.kind is kind for kind in Kind} | {
        "reading: cost": proposal.cost,
        "reading: gain": _clipped(fit.gain),
        "reading: margin": _clipped(fit.gain - proposal.cost),
        "reading: log probability": _clipped(fit.log_probability),
        "reading: lift": _clipped(fit.log_probability - _log_frequency(new, lexicon)),
        "reading: support": _clipped(fit.support),
        "reading: zipf": zipf,
        "reading: zipf over the typed word's": zipf - lexicon.attested[word.key].zipf,
        "reading: is an own word": proposal.is_own_word,
        "reading: is rare": max(map(lexicon.key_rarity, parts)) >= Rarity.RARE,
        "reading: is a name": not all(map(lexicon.is_spelt_right, parts)) and all(map(lexicon.knows, parts)),
        "reading: slips": min(proposal.slips, 4),
        "reading: slips of sound": min(OSA.distance(sound(old), sound(new)), 3),
        "reading: keeps the first letter": old[0] == new[0],
        "reading: is a homophone": speller.are_homophones(old, new),
        "reading: is another form": is_other_form and old != new,
        "reading: is a possessive": new.endswith("'s") and not speller.contraction(new.replace("'", "")),
        "reading: letters added": max(-2, min(len(new) - len(old), 2)),
        "reading: words added": len(parts) - len(old.split()),
        "reading: surprisal of letters saved": _clipped(sum(surprisals(old)) - sum(surprisals(new))),
    }


def _log_frequency(text: str, lexicon: Lexicon) -> float:
    return sum(map(lexicon.log_frequency, text.split()))


def _clipped(nats: float) -> float:
    return max(-_MOST_NATS, min(nats, _MOST_NATS))

"""The changes of meaning that no score excuses in a fix of grammar.

Grammar may change a word's form, and may add, drop or swap a function word. It may not touch a negation, a number, a
modal, a quantifier or a person, turn a relation around, or change a tense unless the sentence gives the time.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from assistant.correction.fix import Kind
from assistant.correction.grammar.candidates import Candidate
from assistant.correction.grammar.change import Change
from assistant.correction.guard.reasons import MEANING_REASONS, Reason
from assistant.english.inflection import irregular_verbs, is_own_past, regular_s
from assistant.english.look_alikes import look_alikes
from assistant.english.meaning import MeaningClass, meanings, opposites
from assistant.english.time_cues import follows_past_verb
from assistant.english.word_forms import DEGREE_OF_MARKER, WordForm, in_form
from assistant.english.word_sets import ARTICLES, FORMS_OF_BE, FORMS_OF_HAVE, words_named
from assistant.text.words import fold

_FUNCTION_WORDS = words_named("function-words")
# Each of these pairs states two different relations in the same sentence: "a letter to her", "a letter from her".
_CONTRASTING_PREPOSITIONS = ({"to", "from"}, {"into", "from"}, {"for", "from"}, {"by", "to"}, {"by", "for"})
# "a few" and "a little" say that there is some, and "few" and "little" that there is hardly any.
_TURNED_BY_ARTICLE = ("few", "little")
# Before an amount or a date each of these says something of its own: "about five", "rose to 5", "by Monday".
_BOUND_AN_AMOUNT = ("about", "by", "to", "from")
_START_AN_AMOUNT = frozenset("0123456789$£€")
_COUNTED = frozenset([MeaningClass.NUMBER, MeaningClass.DATE])
# A comma before one of these says whether its clause picks out some, or describes all.
_RELATIVES = ("who", "whom", "whose", "which", "where")
_PAST_AUXILIARIES = frozenset(["was", "were", "did", "had", "wasn't", "weren't", "didn't"])
# They stand for no one, and only fill a subject's place or repeat the subject.
_ADDED_SUBJECTS = frozenset(["it"])
_DROPPED_SUBJECTS = frozenset(["he", "she", "it", "they"])


@dataclass(frozen=True)
class _Difference:
    """The folded tokens that a change takes away and puts in. A word that only takes another form is in `forms`."""

    dropped: Sequence[str]
    added: Sequence[str]
    forms: Sequence[tuple[str, str]]


def objection_to(candidate: Candidate) -> Reason | None:
    """Why the candidate changes the meaning, or None if it may be a repair."""
    change = candidate.change
    difference = _difference(change)
    is_phrase = candidate.rule.kind is Kind.PHRASE
    if any(key in change.first.sentence.lexicon.offensive for key in map(fold, change.new)):
        return Reason.ADDS_OFFENSIVE_WORD
    if is_phrase and _changes_only_spaces(change):
        return None
    return (
        _class_objection(change, difference, is_phrase)
        or _opposite_objection(difference)
        or (None if is_phrase else _content_objection(difference))
        or _relation_objection(change, difference)
        or _tense_objection(change, difference, candidate.rule.kind)
        or (None if is_phrase else _voice_objection(change, difference))
        or _comma_objection(change, difference)
    )


def _difference(change: Change) -> _Difference:
    old = Counter(token.key for token in change.old)
    new = Counter(map(fold, change.new))
    dropped = list((old - new).elements())
    added = list((new - old).elements())
    lexicon = change.first.sentence.lexicon
    forms = []
    for key in list(dropped):
        # A form may be made wrongly, as "womans" and "childrens" are.
        stems = [key, key.removesuffix("s")]
        its_forms = {each for stem in stems for form in WordForm for each in (stem, *in_form(stem, form, lexicon))}
        if other := next((each for each in added if each in its_forms or {key, each} <= FORMS_OF_BE), None):
            forms.append((key, other))
            dropped.remove(key)
            added.remove(other)
    return _Difference(dropped, added, forms)


def _changes_only_spaces(change: Change) -> bool:
    """Whether it joins or parts words, as "all ready" → "already" does."""
    old = "".join(token.key for token in change.old)
    new = fold("".join(change.new))
    return len(change.new) != change.count and (old == new or old.replace("ll", "l") == new)


def _class_objection(change: Change, difference: _Difference, is_phrase: bool) -> Reason | None:
    """Objects where a negation, number, modal, quantifier, person or date comes, goes or becomes another."""
    for old, new in difference.forms:  # "hard" and "hardly"
        if meanings([old]).get(MeaningClass.NEGATION) != meanings([new]).get(MeaningClass.NEGATION):
            return Reason.CHANGES_NEGATION
    if {*difference.dropped, *difference.added} == {"much", "many"}:
        return None
    dropped = [key for key in difference.dropped if not _is_said_twice(key, change)]
    added = [key for key in difference.added if key not in _ADDED_SUBJECTS or difference.dropped]
    before = {meaning for key in dropped for meaning in meanings([key]).items()}
    after = {meaning for key in added for meaning in meanings([key]).items()}
    changed = {meaning_class for meaning_class, _ in before ^ after}
    if is_phrase and not (before and after):  # "there" for "their" names no other person.
        changed.discard(MeaningClass.PERSON)
    return next((reason for meaning_class, reason in MEANING_REASONS.items() if meaning_class in changed), None)


def _is_said_twice(key: str, change: Change) -> bool:
    """Whether the dropped word only repeats its neighbour: "more" in "more better", "he" in "my brother he"."""
    if key in _DROPPED_SUBJECTS:
        return not change.new and change.before is not None and change.before.is_word
    following = fold(change.new[-1]) if change.new else change.first.key_at(change.count)
    lexicon = change.first.sentence.lexicon
    if key not in DEGREE_OF_MARKER:
        return False
    positives = in_form(following, WordForm.POSITIVE, lexicon)
    has_same_degree = any(following in in_form(each, DEGREE_OF_MARKER[key], lexicon) for each in positives)
    # In "more older people" it may count the people.
    noun = change.first.key_at(2)
    return has_same_degree and not (key == "more" and in_form(noun, WordForm.SINGULAR, lexicon))


def _opposite_objection(difference: _Difference) -> Reason | None:
    swaps = [(old, new) for old in difference.dropped for new in difference.added]
    is_opposite = any(new in opposites(old) and new not in look_alikes(old) for old, new in swaps)
    return Reason.SWAPS_OPPOSITE if is_opposite else None


def _content_objection(difference: _Difference) -> Reason | None:
    def has_content(keys: Sequence[str]) -> bool:
        return any(key[0].isalnum() and key not in _FUNCTION_WORDS for key in keys)

    if has_content(difference.dropped):
        return Reason.SWAPS_WORD if has_content(difference.added) else Reason.DROPS_CONTENT
    return Reason.ADDS_CONTENT if has_content(difference.added) else None


def _relation_objection(change: Change, difference: _Difference) -> Reason | None:
    keys = {*difference.dropped, *difference.added}
    if keys in _CONTRASTING_PREPOSITIONS:
        return Reason.CHANGES_RELATION
    following = change.first.key_at(change.count)
    if following == "very":
        following = change.first.key_at(change.count + 1)
    if following in _TURNED_BY_ARTICLE and not keys.isdisjoint(ARTICLES):
        return Reason.CHANGES_QUANTIFIER
    is_amount_or_date = following[:1] in _START_AN_AMOUNT or not _COUNTED.isdisjoint(meanings([following]))
    has_perfect = not FORMS_OF_HAVE.isdisjoint(change.first.sentence.keys)
    if keys == {"since", "for"} and not has_perfect:  # "I am here for two days" tells of a plan.
        return Reason.CHANGES_TENSE
    if is_amount_or_date and not keys.isdisjoint(_BOUND_AN_AMOUNT):
        return Reason.CHANGES_RELATION
    return None


def _tense_objection(change: Change, difference: _Difference, kind: Kind) -> Reason | None:
    """A change to the past needs a cue in its clause, and one to the perfect "since". None goes to the present."""
    if kind is Kind.PHRASE:
        return None
    first = change.first
    lexicon = first.sentence.lexicon
    if any(is_own_past(old) and new == regular_s(old) and kind is Kind.AGREEMENT for old, new in difference.forms):
        return Reason.CHANGES_TENSE  # "it cost"
    if not FORMS_OF_HAVE.isdisjoint(difference.added):
        is_perfect_anyway = "since" in first.sentence.keys or _is_only_participle(first.key)
        return None if is_perfect_anyway else Reason.CHANGES_TENSE
    moves_past_to_did = any(old in in_form(new, WordForm.PAST, lexicon) for old, new in difference.forms)
    old_is_past = any(token.key in _PAST_AUXILIARIES for token in change.old)
    new_is_past = any(key in _PAST_AUXILIARIES for key in change.new)
    if old_is_past and not new_is_past and change.new and kind is not Kind.VERB_FORM:
        return Reason.CHANGES_TENSE
    if kind is Kind.TENSE or (new_is_past and not old_is_past and not moves_past_to_did):
        has_cue = (
            first.has_past_cue or first.key == "born" or follows_past_verb(first.sentence.keys, first.index, lexicon)
        )
        return None if has_cue else Reason.CHANGES_TENSE
    return None


def _is_only_participle(key: str) -> bool:
    """Whether it cannot be a past tense, as "been" and "gone" cannot."""
    return key == "been" or any(key == participle != past for past, participle in irregular_verbs().values())


def _voice_objection(change: Change, difference: _Difference) -> Reason | None:
    """Objects to one participle for the other after a form of "be": "is training" and "is trained"."""
    if change.first.key_at(-1) not in FORMS_OF_BE:
        return None
    lexicon = change.first.sentence.lexicon
    for pair in difference.forms:
        for active, passive in (pair, pair[::-1]):
            is_passive = passive in in_form(active, WordForm.PAST_PARTICIPLE, lexicon)
            if active.endswith("ing") and is_passive:
                return Reason.CHANGES_VOICE
    return None


def _comma_objection(change: Change, difference: _Difference) -> Reason | None:
    """Objects to a mark beside a negation or before a relative clause, and to one that makes a name a vocative."""
    if {",", "."}.isdisjoint([*difference.dropped, *difference.added]):
        return None
    before = change.before
    after = change.after
    if before and MeaningClass.NEGATION in meanings([before.key]):  # "No, more." and "No more."
        return Reason.CHANGES_NEGATION
    is_last_word = after is not None and after.key_at(1) in ("", ".", "!", "?")
    if after and (after.key in _RELATIVES or is_last_word):  # "Let's eat, grandma."
        return Reason.CHANGES_GROUPING
    return None

"""A learner's errors in and around a noun phrase: articles, number, prepositions, adjectives and classes of word."""

from assistant.correction.grammar import tags
from assistant.english.articles import articles_before
from assistant.english.look_alikes import look_alikes
from assistant.english.word_forms import WordForm, in_form
from assistant.english.word_sets import ARTICLES
from models.tagger.error import Error, Learner, MakeError, Typed, added_before, left_out, replaced
from models.tagger.syntax import Token

# For each preposition, those that learners write in its place. One that is listed twice is twice as likely.
_CONFUSED_PREPOSITIONS = {
    "about": "of on for with to",
    "as": "for to",
    "at": "in in on on to for with",
    "by": "with with from of in for on",
    "for": "to to to of of in on with about at",
    "from": "of of in to by at with than",
    "in": "on on on at at of to for into with",
    "into": "in in to",
    "of": "for for in in to from about on with",
    "on": "in in in at to to of for with about from",
    "since": "from for",
    "than": "that as from",
    "to": "for for in in at with with on of into",
    "with": "to to by in of for on about from at",
}
_EXTRA_PREPOSITIONS = ("about", "to", "to", "to", "with", "with", "for", "for", "on", "of", "in", "at")
_CONFUSED_DETERMINERS = {
    "this": "these",
    "these": "this",
    "that": "those",
    "those": "that",
    "much": "many",
    "many": "much",
    "other": "another",
    "another": "other",
}
_CLASS_OF_PART = {"NN": WordForm.NOUN, "JJ": WordForm.ADJECTIVE, "VB": WordForm.VERB}
_OTHER_CLASSES = {
    WordForm.NOUN: (WordForm.ADJECTIVE, WordForm.VERB),
    WordForm.ADJECTIVE: (WordForm.NOUN, WordForm.NOUN, WordForm.ADVERB),
    WordForm.VERB: (WordForm.NOUN,),
}
# Each degree, with the word that makes it of a long adjective.
_DEGREES = {"JJR": (WordForm.COMPARATIVE, "more"), "RBR": (WordForm.COMPARATIVE, "more")}
_DEGREES["JJS"] = (WordForm.SUPERLATIVE, "most")
_COMMON_NOUNS = ("NN", "NNS")
_OF_TIME_AND_PLACE = ("in", "on", "at")


def missing_the(token: Token, learner: Learner) -> Error | None:
    return left_out(token) if token.key == "the" else None


def missing_a(token: Token, learner: Learner) -> Error | None:
    """Without its "a", "a few" would be right and mean something else."""
    return left_out(token, "a") if token.key in ARTICLES and token.key_at(1) not in ("few", "little") else None


def missing_a_after_verb(token: Token, learner: Learner) -> Error | None:
    """As in "she is teacher" and "I have car", which are the commonest places."""
    is_object = token.head is not None and token.head.role in ("attr", "dobj")
    return missing_a(token, learner) if is_object else None


def wrong_article_before_superlative(token: Token, learner: Learner) -> Error | None:
    following = token.beside(1)
    if not following or not (following.part in ("JJS", "RBS") or following.key in ("same", "only", "first")):
        return None
    return learner.random.choice([missing_the, a_for_the])(token, learner)


def extra_the(token: Token, learner: Learner) -> Error | None:
    first = _start_of_bare_phrase(token) if token.part in _COMMON_NOUNS else None
    return added_before(first, "the") if first else None


def extra_the_before_name(token: Token, learner: Learner) -> Error | None:
    first = _start_of_bare_phrase(token) if token.part == "NNP" else None
    return added_before(first, "the") if first else None


def extra_a(token: Token, learner: Learner) -> Error | None:
    is_lone_adjective = token.part == "JJ" and token.role == "acomp"
    first = _start_of_bare_phrase(token) if token.part in _COMMON_NOUNS or is_lone_adjective else None
    return added_before(first, min(articles_before(first.text, learner.lexicon))) if first else None


def the_for_a(token: Token, learner: Learner) -> Error | None:
    return replaced(token, "the", tags.put("a")) if token.key in ARTICLES else None


def a_for_the(token: Token, learner: Learner) -> Error | None:
    if token.key != "the":
        return None
    return replaced(token, min(articles_before(token.key_at(1), learner.lexicon)), tags.put("the"))


def singular_for_plural(token: Token, learner: Learner) -> Error | None:
    return learner.misformed(token, [WordForm.SINGULAR], WordForm.PLURAL) if token.part == "NNS" else None


def singular_after_number(token: Token, learner: Learner) -> Error | None:
    """As in "seven dog" and "one of my friend"."""
    follows_one_of = token.head is not None and (token.head.key_at(-1), token.head.key) == ("one", "of")
    return singular_for_plural(token, learner) if follows_one_of or token.children("nummod") else None


def plural_for_singular(token: Token, learner: Learner) -> Error | None:
    return learner.misformed(token, [WordForm.PLURAL], WordForm.SINGULAR) if token.part == "NN" else None


def wrong_determiner(token: Token, learner: Learner) -> Error | None:
    if token.key not in _CONFUSED_DETERMINERS or token.role not in ("det", "amod"):
        return None
    return replaced(token, _CONFUSED_DETERMINERS[token.key], tags.put(token.key))


def wrong_relative(token: Token, learner: Learner) -> Error | None:
    if token.key not in ("who", "which") or not token.head or token.head.role != "relcl":
        return None
    return replaced(token, "which" if token.key == "who" else "who", tags.put(token.key))


def wrong_preposition(token: Token, learner: Learner) -> Error | None:
    if token.part != "IN" or token.key not in _CONFUSED_PREPOSITIONS or token.role == "mark":
        return None
    return replaced(token, learner.random.choice(_CONFUSED_PREPOSITIONS[token.key].split()), tags.put(token.key))


def wrong_preposition_of_time_or_place(token: Token, learner: Learner) -> Error | None:
    """As in "in Monday", "at 1990" and "at London"."""
    following = token.beside(1)
    if token.key not in _OF_TIME_AND_PLACE or not following or following.part not in ("NNP", "CD"):
        return None
    others = [each for each in _OF_TIME_AND_PLACE if each != token.key]
    return replaced(token, learner.random.choice(others), tags.put(token.key))


def missing_preposition(token: Token, learner: Learner) -> Error | None:
    return left_out(token) if token.role == "prep" and token.key in tags.PREPOSITIONS else None


def missing_preposition_after_verb(token: Token, learner: Learner) -> Error | None:
    follows_verb = token.head is not None and token.head is token.beside(-1) and token.head.part.startswith("VB")
    return missing_preposition(token, learner) if follows_verb else None


def extra_preposition(token: Token, learner: Learner) -> Error | None:
    """As in "discuss about it", "go to home" and "in last week"."""
    if token.role not in ("dobj", "dative", "npadvmod") and token.key not in ("home", "there", "abroad"):
        return None
    first = token.phrase()[0]
    if not token.head or not token.head.part.startswith("VB") or first.index < token.head.index:
        return None
    if token.role == "npadvmod":
        return added_before(first, learner.random.choice(["in", "on", "at"]))
    return added_before(first, learner.random.choice(_EXTRA_PREPOSITIONS))


def wrong_degree(token: Token, learner: Learner) -> Error | None:
    """As in "more better", "more easy", "good than" and "the worse meal"."""
    if token.part not in _DEGREES:
        return None
    degree, marker = _DEGREES[token.part]
    positives = in_form(token.key, WordForm.POSITIVE, learner.lexicon)
    if not positives:
        return None
    other_degree = WordForm.SUPERLATIVE if degree is WordForm.COMPARATIVE else WordForm.COMPARATIVE
    with_marker = Error(token.index, token.index + 1, [Typed(marker, tags.MERGE_TO_DEGREE), Typed(positives[0])])
    misformed = learner.misformed(token, [WordForm.POSITIVE, other_degree], degree)
    return learner.random.choice([added_before(token, marker), with_marker, misformed])


def adjective_for_adverb(token: Token, learner: Learner) -> Error | None:
    is_made_from_adjective = token.part == "RB" and (token.key.endswith("ly") or token.key == "well")
    return learner.misformed(token, [WordForm.ADJECTIVE], WordForm.ADVERB) if is_made_from_adjective else None


def wrong_class(token: Token, learner: Learner) -> Error | None:
    """As in "a sense of guilty" and "it is importance"."""
    word_class = _CLASS_OF_PART.get(token.part)
    error = learner.misformed(token, _OTHER_CLASSES[word_class], word_class) if word_class else None
    is_everyday = error is not None and learner.lexicon.is_everyday(error.typed[0].text)
    return error if is_everyday else None


def look_alike(token: Token, learner: Learner) -> Error | None:
    others = look_alikes(token.key)
    return replaced(token, learner.random.choice(others), tags.LOOK_ALIKE) if others else None


def rare_look_alike(token: Token, learner: Learner) -> Error | None:
    """A word with a meaning of its own, such as "affect", is mixed up far more often than "to" or "for" is."""
    return look_alike(token, learner) if token.part[:2] in ("NN", "VB", "JJ") and token.lemma != "be" else None


def _start_of_bare_phrase(head: Token) -> Token | None:
    """Returns the first token of the head's phrase, if that has no determiner."""
    if head.role in ("compound", "nmod", "npadvmod") or head.children("det", "poss", "nummod"):
        return None
    first = head.phrase()[0]
    return first if first.text.isalpha() else None


# Each kind of error, with the share of its chances at which a usual learner makes it.
NOUN_ERRORS: dict[MakeError, float] = {
    missing_the: 0.08,
    missing_a: 0.14,
    missing_a_after_verb: 0.06,
    wrong_article_before_superlative: 0.2,
    extra_the: 0.13,
    extra_the_before_name: 0.015,
    extra_a: 0.035,
    the_for_a: 0.05,
    a_for_the: 0.015,
    singular_for_plural: 0.13,
    singular_after_number: 0.1,
    plural_for_singular: 0.04,
    wrong_determiner: 0.08,
    wrong_relative: 0.06,
    wrong_preposition: 0.06,
    wrong_preposition_of_time_or_place: 0.12,
    missing_preposition: 0.02,
    missing_preposition_after_verb: 0.05,
    extra_preposition: 0.05,
    wrong_degree: 0.4,
    adjective_for_adverb: 0.2,
    wrong_class: 0.07,
    look_alike: 0.005,
    rare_look_alike: 0.06,
}

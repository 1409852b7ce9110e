"""The tags with which the tagger says what is wrong at each token of a sentence.

A token has two. Its word tag says what should become of it, and its gap tag what is missing before it:

    token      She    go              to     office      .
    word tag   keep   singular-verb   keep   keep        keep
    gap tag    none   none            none   insert the  none

Each `WordForm` is a word tag too. After any change here, train the tagger again: see models/tagger.md.
"""

from assistant.english.word_forms import WordForm

KEEP = "keep"
NOTHING_MISSING = "none"
DROP = "drop"
# Another word that looks or sounds like this one is meant.
LOOK_ALIKE = "look-alike"
# An auxiliary verb belongs before its subject, or after it.
MOVE_LEFT = "move-left"
MOVE_RIGHT = "move-right"
# These stand on the first of two words that should be one: "to swim", "more easy", "have seen".
MERGE_TO_GERUND = "merge-to-gerund"
MERGE_TO_DEGREE = "merge-to-degree"
MERGE_TO_PAST = "merge-to-past"
# These stand on a word that should be two: "swimming" for "to swim", "live" for "have lived".
SPLIT_TO_INFINITIVE = "split-to-infinitive"
SPLIT_TO_PERFECT = "split-to-perfect"

PREPOSITIONS = ("about", "as", "at", "by", "for", "from", "in", "into", "of", "on", "since", "than", "to", "with")
_DETERMINERS = ("this", "these", "that", "those", "much", "many", "other", "another")
_AUXILIARIES = ("am", "is", "are", "be", "been", "have", "has", "do", "does", "did")
# "a" stands for "an" as well.
_PUT_WORDS = (*PREPOSITIONS, "a", "the", "am", *_DETERMINERS, "who", "which", ".")
_INSERTED_WORDS = (*PREPOSITIONS, "a", "the", *_AUXILIARIES, "it", "that", "who", ",", "-", ".")


def put(word: str) -> str:
    """Returns the word tag that puts this word in the token's place."""
    return f"put {word}"


def insert(word: str) -> str:
    """Returns the gap tag that inserts this word or mark before the token."""
    return f"insert {word}"


def word_of(tag: str) -> str:
    """Returns the word that a tag puts in or inserts."""
    return tag.partition(" ")[2]


WORD_TAGS = (
    KEEP,
    DROP,
    LOOK_ALIKE,
    MOVE_LEFT,
    MOVE_RIGHT,
    MERGE_TO_GERUND,
    MERGE_TO_DEGREE,
    MERGE_TO_PAST,
    SPLIT_TO_INFINITIVE,
    SPLIT_TO_PERFECT,
    *WordForm,
    *map(put, _PUT_WORDS),
)
GAP_TAGS = (NOTHING_MISSING, *map(insert, _INSERTED_WORDS))

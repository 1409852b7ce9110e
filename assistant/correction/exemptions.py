"""The words that are taken as meant, however they are spelt."""

import regex

from assistant.correction.rules.capitals.plural_acronym import plural_acronym
from assistant.correction.speller import Speller
from assistant.correction.vocabulary import Vocabulary
from assistant.correction.word_in_context import WordInContext
from assistant.english.abbreviations import is_abbreviation
from assistant.english.attested import FUNCTION_WORD_ZIPF
from assistant.english.foreign import in_foreign_phrase
from assistant.english.lexicon import Lexicon
from assistant.english.short_words import is_strictly_everyday
from assistant.english.word_sets import words_named
from assistant.text.mistyped import has_inverted_case

_DRAWN_OUT = regex.compile(
    r"""
    (\p{L})\1\1$                    # sooo
    | ^(?!.{8}).*([aeiouy])\2\2     # goood. In a longer word, a third letter is a slip: meeeting
    | (\p{L})\3\3\3                 # pleeeease
    | ^(?:a?h[aeo]){2,}h?$          # hahaha
    """,
    regex.VERBOSE,
)
_PLURAL_ACRONYM = regex.compile(r"\p{Lu}{2,}['’]?s")
_PARTS_OF_SET_PHRASES = words_named("parts-of-set-phrases")
_LONGEST_UNIT_LETTERS = 3
_LONGEST_WORD_PART_LETTERS = 4


class Exemptions:
    """The test for the words that get no proposals, and that a rewrite may not change."""

    def __init__(self, lexicon: Lexicon, speller: Speller, vocabulary: Vocabulary) -> None:
        self._lexicon = lexicon
        self._speller = speller
        self._vocabulary = vocabulary

    def cover(self, word: WordInContext) -> bool:
        """Whether the word is exempt. The writer's own words come last, because they may take the language model."""
        return (
            self._is_informal(word.key)
            or word.key in _PARTS_OF_SET_PHRASES
            or self._is_foreign(word)
            or self._is_short_form(word)
            or has_inverted_case(word.text)  # A style rule mends its case, and its letters stay.
            or self._is_fragment(word)
            or self._is_own_word(word)
        )

    def _is_informal(self, key: str) -> bool:
        return key in self._lexicon.chat or key in self._lexicon.offensive or bool(_DRAWN_OUT.search(key))

    def _is_foreign(self, word: WordInContext) -> bool:
        if not word.key.isascii():
            return True
        return in_foreign_phrase(word.key, [word.key_at(-1), word.key_at(1)], self._lexicon)

    def _is_short_form(self, word: WordInContext) -> bool:
        """Whether it is an acronym, the plural of one in any case, or an abbreviation."""
        if (word.text.isupper() and word.looks_like_name) or _PLURAL_ACRONYM.fullmatch(word.text):
            return True
        return is_abbreviation(word.text, word.after, self._lexicon) or bool(plural_acronym(word, self._lexicon))

    def _is_fragment(self, word: WordInContext) -> bool:
        """Whether it is a unit, a label, a short part of a hyphenated word, or clipped as "goin'" is."""
        key = word.key
        if is_strictly_everyday(key, self._lexicon):
            return False
        before = word.before
        after = word.after
        is_attached = before.endswith(("-", "'", "’")) or after.startswith("-")
        is_part = is_attached and len(key) <= _LONGEST_WORD_PART_LETTERS
        follows_number = before[-2:][:1].isdigit()
        is_unit = follows_number and len(key) <= _LONGEST_UNIT_LETTERS and not self._speller.contraction(key)
        is_between_spaces = before.endswith(" ") and after.startswith(" ")
        is_label = len(key) == 1 and key != "i" and not is_between_spaces
        is_clipped = key.endswith("in") and word.is_before_apostrophe
        return is_part or is_unit or is_label or is_clipped

    def _is_own_word(self, word: WordInContext) -> bool:
        """Whether it is one of the writer's own words.

        A name is theirs in small letters too, unless that is a slip of a function word: "Teh" does not excuse "teh".
        """
        written = self._vocabulary.written_form(word.key)
        if written is None:
            return False
        if written.islower() or not word.text.islower():
            return True
        return all(self._lexicon.attested[near].zipf < FUNCTION_WORD_ZIPF for near in self._speller.near(word.key))

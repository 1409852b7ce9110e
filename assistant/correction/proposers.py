"""Everything that a writer may have meant at one word."""

from collections.abc import Container, Iterator

import regex

from assistant.correction.fix import Kind, Proposal
from assistant.correction.grammar import grammar_options
from assistant.correction.spelling import Speller
from assistant.correction.word_in_context import WordInContext
from assistant.english.abbreviations import is_abbreviation
from assistant.english.foreign import in_foreign_phrase
from assistant.english.inflection import may_be_word
from assistant.english.lexicon import Lexicon, Rarity
from assistant.text.edit import Edit

# All figures are in nats, and were chosen on the tuning half of the correction benchmark.
# How much less likely a word is to be meant than the language model says, which has read typos too.
UNKNOWN_DOUBT = 7.0
OPENING_DOUBT = 5.0
RARE_DOUBT = 3.0
COINED_DOUBT = 1.0
NAME_DOUBT = 3.0
# The cost of each kind of error that the error model does not price.
MISSED_SPACE = 3.5
STRAY_SPACE = 2.0
BETWEEN_REAL_WORDS = 0.5  # On top, where all the words are real: most such spacing is a matter of style.
POSSESSIVE = 1.0
DOUBLED = 1.0
SOMETIMES_DOUBLED = 5.0  # "gave in in the end"
MISSED_CAPITAL = 0.0
MISSED_CAPITAL_OF_REAL_WORD = 4.0

_DRAWN_OUT = regex.compile(r"(\p{L})\1\1$|([aeiouy])\2\2|(\p{L})\3\3\3|^(?:a?h[aeo]){2,}h?$")
_MAY_BE_DOUBLED = regex.compile(r"had|that|very|so|no|really|many|much|long|far|bye|ha|blah|well|there|now|yes")
_NAME_OPENERS = frozenset(["new", "north", "south", "east", "west", "saint", "great", "lake", "mount"])
_SHORT_WORDS = frozenset(["a", "i", "oh", "ok", "hi", "ah", "eh"])
# Right in many a phrase, though one slip from a more common word.
_SET_PHRASE_WORDS = frozenset(["de", "la", "et", "vs", "pm", "mr", "ms", "dr", "st"])


class Proposers:
    def __init__(self, lexicon: Lexicon, speller: Speller, dictionary: Container[str]) -> None:
        """`dictionary` holds the folded words that the user has declared right."""
        self._lexicon = lexicon
        self._speller = speller
        self._dictionary = dictionary

    def is_exempt(self, word: WordInContext) -> bool:
        """Whether the word is taken as meant, however it is spelt."""
        text, key = word.text, word.key
        if key in self._dictionary or key.removesuffix("'s") in self._dictionary:
            return True
        if key in self._lexicon.chat or key in self._lexicon.offensive or not key.isascii() or _DRAWN_OUT.search(key):
            return True
        if (word.looks_like_name and text.isupper()) or key in _SET_PHRASE_WORDS:
            return True
        if is_abbreviation(text, word.after, self._lexicon):
            return True
        if in_foreign_phrase(key, [word.key_at(-1), word.key_at(1)], self._lexicon):
            return True
        if self._is_everyday(key):
            return False
        before, after = word.before[-2:], word.after[:1]
        is_part = before.endswith(("-", "'", "’")) or after == "-"
        is_unit = before[:1].isdigit() and len(key) <= 3 and not self._speller.contraction(key)
        is_label = len(key) == 1 and (after != " " or not before.endswith(" ")) and key != "i"
        return (len(key) <= 4 and (is_part or is_unit)) or is_label or (key.endswith("in") and after in ("'", "’"))

    def doubt(self, word: WordInContext) -> float:
        """Above 0 for a word that may well be wrong in any context."""
        rarity = self._lexicon.rarity(word.text)
        if self.is_exempt(word) or self._is_everyday(word.key):
            return 0.0
        if word.looks_like_name:
            return 0.0 if rarity < Rarity.UNKNOWN or self._lexicon.is_obscure(word.key) else NAME_DOUBT
        if rarity is Rarity.UNKNOWN and may_be_word(word.key, self._lexicon):
            return COINED_DOUBT
        if rarity is Rarity.UNKNOWN:
            return UNKNOWN_DOUBT if word.text.islower() or word.is_shouted else OPENING_DOUBT
        return RARE_DOUBT if rarity >= Rarity.RARE or len(word.key) <= 2 else 0.0

    def is_suspect(self, word: WordInContext) -> bool:
        return not self.is_exempt(word) and (self.doubt(word) > 0 or not self._lexicon.knows(word.key))

    def propose(self, word: WordInContext) -> list[Proposal]:
        if self.is_exempt(word):
            return []
        cheapest: dict[Edit, Proposal] = {}
        for proposer in (
            self._grammar,
            self._spellings,
            self._possessives,
            self._splits,
            self._pairs,
            self._capitals,
        ):
            for proposal in proposer(word):
                edit = proposal.edit
                if edit not in cheapest:
                    cheapest[edit] = proposal
                elif proposal.cost < cheapest[edit].cost:
                    cheapest[edit] = Proposal(edit, cheapest[edit].kind, proposal.cost)
        return [proposal for edit, proposal in cheapest.items() if edit.new != edit.old]

    def _grammar(self, word: WordInContext) -> Iterator[Proposal]:
        if not word.looks_like_name:
            for form, cost in grammar_options(word, self._lexicon):
                yield Proposal(word.edit(form), Kind.GRAMMAR, cost)

    def _spellings(self, word: WordInContext) -> Iterator[Proposal]:
        key, suspect = word.key, self.is_suspect(word)
        if word.looks_like_name and not suspect:
            return
        costs = self._speller.far(key) if suspect else self._speller.near(key)
        if suspect and key.endswith("'s") and not self._lexicon.knows(key):
            costs = {f"{stem}'s": cost for stem, cost in self._speller.far(key[:-2]).items()} | costs
        for meant, cost in costs.items():
            if meant.replace("'", "") == key.replace("'", ""):
                kind = Kind.APOSTROPHE
            else:
                kind = Kind.REAL_WORD if self._lexicon.is_spelt_right(key) else Kind.SPELLING
            if len(meant) > 2 or self._is_everyday(meant):
                yield Proposal(word.edit(self._lexicon.usual_form(meant)), kind, cost)

    def _possessives(self, word: WordInContext) -> Iterator[Proposal]:
        key = word.key
        if len(key) < 4 or word.after[:1] in ("'", "’"):
            return
        if key.endswith("'s"):
            if self._lexicon.is_spelt_right(key[:-2] + "s"):
                yield Proposal(word.edit(key[:-2] + "s"), Kind.APOSTROPHE, POSSESSIVE + 1)
        elif key.endswith("s") and self._lexicon.knows(key[:-1]):
            yield Proposal(word.edit(word.text[:-1] + "'s"), Kind.APOSTROPHE, POSSESSIVE)

    def _splits(self, word: WordInContext) -> Iterator[Proposal]:
        key = word.key
        if word.looks_like_name:
            return
        cost = MISSED_SPACE + BETWEEN_REAL_WORDS * (not self.is_suspect(word))
        for words in self._two_words(key):
            yield Proposal(word.edit(words), Kind.SPACING, cost)

    def _pairs(self, word: WordInContext) -> Iterator[Proposal]:
        """A word typed twice, a space inside a word, and a space one letter early or late."""
        following = word.neighbour(1)
        if following is None or (not following.text[1:].islower() and len(following.text) > 1 and not word.is_shouted):
            return
        if not word.after.startswith(" "):
            return  # No fix takes a line's end away.
        key, next_key = word.key, word.key_at(1)
        if key == next_key and not _MAY_BE_DOUBLED.fullmatch(key) and not following.text[0].isupper():
            yield Proposal(
                word.edit(word.text, following),
                Kind.DOUBLED,
                DOUBLED + SOMETIMES_DOUBLED * (key in ("in", "on", "her", "you", "do", "it")),
            )
        if word.looks_like_name or following.text.istitle() or next_key in self._dictionary:
            return
        real = self._is_word(key) and self._is_word(next_key)
        cost = STRAY_SPACE + BETWEEN_REAL_WORDS * real
        joined = key + next_key
        if self._is_word(joined):
            yield Proposal(word.edit(self._lexicon.usual_form(joined), following), Kind.SPACING, cost)
        elif not real:
            for meant, slip in self._speller.near(joined).items():
                if len(meant) > max(len(key), len(next_key)) + 1:
                    yield Proposal(word.edit(self._lexicon.usual_form(meant), following), Kind.SPELLING, cost + slip)
        for words in self._two_words(joined):
            if abs(words.index(" ") - len(key)) == 1:
                yield Proposal(word.edit(words, following), Kind.SPACING, cost)

    def _capitals(self, word: WordInContext) -> Iterator[Proposal]:
        """Names in small letters. The capitals that need no context are in capitals.py."""
        key, text = word.key, word.text
        following = word.neighbour(1)
        if key in _NAME_OPENERS and text.islower() and following and word.after.startswith(" "):
            second = self._lexicon.usual_form(word.key_at(1))
            if second.istitle():
                yield Proposal(word.edit(f"{text.title()} {second}", following), Kind.CAPITAL, MISSED_CAPITAL + 1)
        if not text.islower() or (len(key) < 3 and key != "i"):
            return
        name = self._lexicon.proper_form(key.removesuffix("'s"))
        if name is None or (name.isupper() and self._lexicon.is_spelt_right(key) and key != "i"):
            return
        name += text[len(name) :]
        needed = self._lexicon.usual_form(key) != key
        yield Proposal(word.edit(name), Kind.CAPITAL, MISSED_CAPITAL if needed else MISSED_CAPITAL_OF_REAL_WORD)

    def _two_words(self, key: str) -> Iterator[str]:
        for cut in range(1, len(key)):
            halves = key[:cut], key[cut:]
            if all(map(self._is_word, halves)):
                yield " ".join(map(self._lexicon.usual_form, halves))

    def _is_word(self, key: str) -> bool:
        """Whether it is common enough to be made by moving a space."""
        if len(key) <= 3:
            return self._is_everyday(key)
        return self._lexicon.key_rarity(key) <= Rarity.ORDINARY and key not in self._lexicon.offensive

    def _is_everyday(self, key: str) -> bool:
        if len(key) == 1 or (len(key) == 2 and self._lexicon.frequency(key) < 5e-6):
            return key in _SHORT_WORDS
        return self._lexicon.is_everyday(self._lexicon.usual_form(key) if "'" in key else key)

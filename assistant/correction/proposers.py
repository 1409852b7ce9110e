"""Everything that a writer may have meant at one word."""

from collections.abc import Iterator
from dataclasses import replace

import regex

from assistant.correction import spacing
from assistant.correction.capitals import plural_acronym
from assistant.correction.fix import Kind, Proposal
from assistant.correction.grammar import grammar_options
from assistant.correction.spelling import Speller
from assistant.correction.vocabulary import SHORTEST_TARGET, Vocabulary
from assistant.correction.word_in_context import WordInContext
from assistant.english.abbreviations import is_abbreviation
from assistant.english.attested import FUNCTION_WORD_ZIPF
from assistant.english.foreign import in_foreign_phrase
from assistant.english.lexicon import Lexicon, Rarity
from assistant.text.edit import Edit
from assistant.text.mistyped import KEYS_BESIDE, has_inverted_case, has_stray_key

# The cost of each kind of error that the error model does not price, in nats.
# They were chosen on the tuning half of the correction benchmark.
MISSED_APOSTROPHE = 1.0
STRAY_APOSTROPHE = 2.0
DOUBLED = 1.0
SOMETIMES_DOUBLED = 6.0  # "gave in in the end"
MISSED_CAPITAL = 0.0
MISSED_CAPITAL_OF_REAL_WORD = 4.0
STRAY_KEY = 3.0

# "sooo" and "goood" are meant. In a longer word, a third letter is a slip: "meeeting".
_DRAWN_OUT = regex.compile(r"(\p{L})\1\1$|^(?!.{8}).*([aeiouy])\2\2|(\p{L})\3\3\3|^(?:a?h[aeo]){2,}h?$")
_PLURAL_ACRONYM = regex.compile(r"\p{Lu}{2,}['’]?s")
_MAY_BE_DOUBLED = regex.compile(r"had|that|very|so|no|really|many|much|long|far|bye|ha|blah|well|there|now|yes")
_SOMETIMES_DOUBLED = frozenset(["in", "on", "her", "you", "do", "it"])
_NAME_OPENERS = frozenset(["new", "north", "south", "east", "west", "saint", "great", "lake", "mount"])
# Right in many a phrase, though one slip from a more common word.
_SET_PHRASE_WORDS = frozenset(["de", "la", "et", "vs", "pm", "mr", "ms", "dr", "st"])
_STRAY_KEY = regex.compile(r"[0-9;]")
_OPEN_QUOTE = regex.compile(r"(?<!\w)['‘]\w")


class Proposers:
    """Lists a word's other readings, each with the cost of the error that it implies. None of them is weighed yet."""

    def __init__(self, lexicon: Lexicon, speller: Speller, vocabulary: Vocabulary) -> None:
        self._lexicon = lexicon
        self._speller = speller
        self._vocabulary = vocabulary

    def is_exempt(self, word: WordInContext) -> bool:
        """Whether the word is taken as meant, however it is spelt."""
        text = word.text
        key = word.key
        if key in self._lexicon.chat or key in self._lexicon.offensive or not key.isascii() or _DRAWN_OUT.search(key):
            return True
        if (word.looks_like_name and text.isupper()) or _PLURAL_ACRONYM.fullmatch(text) or key in _SET_PHRASE_WORDS:
            return True
        if has_inverted_case(text) or is_abbreviation(text, word.after, self._lexicon):
            return True
        if plural_acronym(word, self._lexicon):
            return True
        if in_foreign_phrase(key, [word.key_at(-1), word.key_at(1)], self._lexicon):
            return True
        return self._is_fragment(word) or self._is_own_word(word)

    def is_suspect(self, word: WordInContext) -> bool:
        """Whether the word may well be wrong in any context: it is unknown, or so rare that most uses are slips."""
        if spacing.is_everyday(word.key, self._lexicon):
            return False
        if word.looks_like_name:
            is_doubtful = not self._lexicon.is_spelt_right(word.text)
        else:
            is_doubtful = self._lexicon.rarity(word.text) >= Rarity.RARE or len(word.key) <= 2
        return is_doubtful and not self.is_exempt(word)

    def propose(self, word: WordInContext) -> list[Proposal]:
        if self.is_exempt(word):
            return []
        cheapest: dict[Edit, Proposal] = {}
        for proposal in self._stray_keys(word) if has_stray_key(word.text) else self._all(word):
            first = cheapest.setdefault(proposal.edit, proposal)
            cheapest[proposal.edit] = replace(first, cost=min(first.cost, proposal.cost))
        return [proposal for edit, proposal in cheapest.items() if edit.new != edit.old]

    def _all(self, word: WordInContext) -> Iterator[Proposal]:
        """Where two of these give the same edit, the first one names its kind."""
        is_suspect = self.is_suspect(word)
        if is_suspect:
            yield from self._own_words(word)
        if not word.looks_like_name:
            for form, cost in grammar_options(word, self._lexicon):
                yield Proposal(word.edit(form), Kind.GRAMMAR, cost)
        yield from self._spellings(word, is_suspect)
        yield from self._possessives(word)
        yield from spacing.splits(word, self._lexicon, is_suspect)
        yield from self._pairs(word)
        yield from self._capitals(word)

    def _is_own_word(self, word: WordInContext) -> bool:
        """A name is the writer's in small letters too, unless that is a slip of a function word: "Teh" and "teh"."""
        written = self._vocabulary.written_form(word.key)
        if written is None or written.islower() or not word.text.islower():
            return written is not None
        return all(self._lexicon.attested[near].zipf < FUNCTION_WORD_ZIPF for near in self._speller.near(word.key))

    def _is_fragment(self, word: WordInContext) -> bool:
        """Whether it is a unit, a label, a short part of a hyphenated word, or clipped as "goin'" is."""
        key = word.key
        if spacing.is_everyday(key, self._lexicon):
            return False
        before = word.before[-2:]
        after = word.after[:1]
        is_part = before.endswith(("-", "'", "’")) or after == "-"
        is_unit = before[:1].isdigit() and len(key) <= 3 and not self._speller.contraction(key)
        is_label = len(key) == 1 and (after != " " or not before.endswith(" ")) and key != "i"
        return (len(key) <= 4 and (is_part or is_unit)) or is_label or (key.endswith("in") and after in ("'", "’"))

    def _own_words(self, word: WordInContext) -> Iterator[Proposal]:
        if len(word.key) >= SHORTEST_TARGET - 1:
            for meant, written in self._vocabulary.near(word.key).items():
                cost = self._speller.cost(word.key, meant)
                yield Proposal(word.edit(written), Kind.SPELLING, cost, is_own_word=True)

    def _stray_keys(self, word: WordInContext) -> Iterator[Proposal]:
        """The key was struck for one beside it, or together with one."""
        key = word.key
        for stray in _STRAY_KEY.finditer(key):
            head = key[: stray.start()]
            tail = key[stray.end() :]
            beside = KEYS_BESIDE[stray[0]]
            readings = [head + letter + tail for letter in beside]
            if set(beside) & set(head[-1:] + tail[:1]):
                readings.append(head + tail)
            for meant in readings:
                if self._lexicon.key_rarity(meant) <= (Rarity.ORDINARY if len(meant) > 3 else Rarity.COMMON):
                    yield Proposal(word.edit(self._lexicon.usual_form(meant)), Kind.SPELLING, STRAY_KEY)

    def _spellings(self, word: WordInContext, is_suspect: bool) -> Iterator[Proposal]:
        key = word.key
        if word.looks_like_name and not is_suspect:
            return
        costs = self._speller.far(key) if is_suspect else self._speller.near(key)
        if is_suspect and not word.looks_like_name:
            costs = costs | self._speller.rare(key)
        if is_suspect and key.endswith("'s") and not self._lexicon.knows(key):
            costs = {f"{stem}'s": cost for stem, cost in self._speller.far(key[:-2]).items()} | costs
        for meant, cost in costs.items():
            if meant.replace("'", "") == key.replace("'", ""):
                kind = Kind.APOSTROPHE
            else:
                kind = Kind.REAL_WORD if self._lexicon.is_spelt_right(key) else Kind.SPELLING
            if len(meant) > 2 or spacing.is_everyday(meant, self._lexicon):
                edit = word.edit(self._lexicon.usual_form(meant))
                if kind is not Kind.APOSTROPHE or not _has_late_apostrophe(word):
                    yield Proposal(edit, kind, cost)
                elif key.endswith("nt") or is_suspect:  # "its'" may as well be "its".
                    yield Proposal(replace(edit, old=edit.old + word.after[0]), kind, cost)

    def _possessives(self, word: WordInContext) -> Iterator[Proposal]:
        key = word.key
        if len(key) < 4 or word.after[:1] in ("'", "’"):
            return
        if key.endswith("'s"):
            if self._lexicon.is_spelt_right(key[:-2] + "s"):
                yield Proposal(word.edit(key[:-2] + "s"), Kind.APOSTROPHE, STRAY_APOSTROPHE)
        elif key.endswith("s") and self._lexicon.knows(key[:-1]):
            yield Proposal(word.edit(word.text[:-1] + "'s"), Kind.APOSTROPHE, MISSED_APOSTROPHE)

    def _pairs(self, word: WordInContext) -> Iterator[Proposal]:
        """The readings that take in the next word too."""
        following = word.neighbour(1)
        if following is None or (not following.text[1:].islower() and len(following.text) > 1 and not word.is_shouted):
            return
        if not word.after.startswith(" "):
            return  # No fix takes a line's end away.
        key = word.key
        next_key = word.key_at(1)
        if key == next_key and not _MAY_BE_DOUBLED.fullmatch(key) and not following.text[0].isupper():
            cost = SOMETIMES_DOUBLED if key in _SOMETIMES_DOUBLED else DOUBLED
            yield Proposal(word.edit(word.text, following), Kind.DOUBLED, cost)
        has_name = word.looks_like_name or following.text.istitle()
        if not has_name and not has_stray_key(next_key) and next_key not in self._vocabulary:
            yield from spacing.joins(word, self._lexicon, self._speller)

    def _capitals(self, word: WordInContext) -> Iterator[Proposal]:
        """Names in small letters. The capitals that need no context are in capitals.py."""
        key = word.key
        text = word.text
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


def _has_late_apostrophe(word: WordInContext) -> bool:
    """In "wasnt'" the apostrophe came a key late, so a fix takes it in. One that closes a quotation stays."""
    return word.after[:1] in ("'", "’") and "'" not in word.key and not _OPEN_QUOTE.search(word.before + word.text)

"""The learner of the writer's words, phrases and lines, which never learns their misspellings or their secrets."""

import heapq
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from operator import attrgetter

from assistant.correction.corrector import Corrector
from assistant.correction.fix import Fix, Kind, Verdict
from assistant.correction.passages import Passage, find_passages
from assistant.correction.word_in_context import WordInContext
from assistant.english.lexicon import Rarity
from assistant.english.short_words import is_strictly_everyday
from assistant.lm.ngram.tokens import BOUNDARY, OTHER, tokenise
from assistant.personal.counts import SENTENCES_TO_LEARN
from assistant.personal.learned_files import Bookmark
from assistant.personal.line_secrets import Line, find_lines
from assistant.personal.secrets import Withheld, find_withheld
from assistant.personal.store import PersonalStore
from assistant.personal.writing import Writing
from assistant.text.mistyped import looks_mistyped
from assistant.text.normal_form import normal_form

# A word with a fix this sure is a misspelling.
MISSPELLING_CONFIDENCE = 0.75
# A doubtful word is judged with up to so many words before and after it. Each costs the model time.
WORDS_BEFORE_DOUBTFUL = 6
WORDS_AFTER_DOUBTFUL = 2
# Sentences and lines in one transaction: few enough that the tray never waits long for `learn`.
BATCH_SIZE = 100

_CACHED_WORDS = 10_000


@dataclass
class _Batch:
    """What the store has not been given yet."""

    # Each is a list of n-gram tokens.
    sentences: list[list[str]] = field(default_factory=list)
    lines: list[Line] = field(default_factory=list)
    # For each doubtful word, how many of the sentences have it.
    doubtful: Counter[str] = field(default_factory=Counter)
    misspelt: set[str] = field(default_factory=set)
    bookmarks: set[Bookmark] = field(default_factory=set)


class Learner:
    """The filter between a text and the personal store: it chooses what is worth learning, and hands that on."""

    def __init__(self, corrector: Corrector, store: PersonalStore) -> None:
        self._corrector = corrector
        self._lexicon = corrector.lexicon
        self._store = store
        self._is_everyday = lru_cache(_CACHED_WORDS)(lambda key: is_strictly_everyday(key, corrector.lexicon))

    def learn(self, writings: Iterable[Writing]) -> Iterator[int]:
        """Learns the writings, and yields how many of their characters it has passed.

        It may be stopped at any time. What it has saved by then does not count again when a file is given again.
        """
        batch = _Batch()
        done = 0
        for writing in writings:
            bookmark = self._store.learned_files.bookmark(writing.source, writing.text) if writing.source else None
            start = bookmark.position if bookmark else writing.start
            for part in self._parts_to_learn(writing, start):
                self._add(batch, part, start)
                if len(batch.sentences) + len(batch.lines) >= BATCH_SIZE:
                    self._save(batch, bookmark, part.end)
                    batch = _Batch()
                    yield done + part.end
            _mark(batch, bookmark, len(writing.text))
            done += len(writing.text)
        self._save(batch)
        self._corrector.forget_sentences()
        yield done

    def _parts_to_learn(self, writing: Writing, start: int) -> Iterator[Passage | Line]:
        """The passages and the lines, in the order of their ends."""
        text = writing.text
        if start >= len(text):
            return
        withheld = find_withheld(text, self._is_listed)
        for key in withheld.values:
            self._store.withhold(key)
        passages = (each for each in find_passages(text, start) if not withheld.covers(each.start))
        english = (passage for passage in passages if not passage.is_foreign(self._lexicon))
        parts: list[Iterator[Passage | Line]] = [english, self._lines_to_count(writing, withheld, start)]
        yield from heapq.merge(*parts, key=attrgetter("end"))

    def _lines_to_count(self, writing: Writing, withheld: Withheld, start: int) -> Iterator[Line]:
        """The tray counts a line as soon as it ends. So one that has been counted may turn out to be withheld."""
        for line in find_lines(writing.text, withheld, self._is_listed):
            is_new = writing.has_whole(line.start, line.end) and (line.end > start or not writing.source)
            if is_new and not line.is_withheld:
                yield line
            elif line.is_withheld and line.start < writing.lines_from and not writing.source:
                self._store.lines.take_back(line.text)

    def _add(self, batch: _Batch, part: Passage | Line, start: int) -> None:
        if isinstance(part, Line):
            batch.lines.append(part)
            return
        words = [word for word in part.words_in_context() if word.start >= start]
        self._note_misspellings(batch, words)
        batch.sentences.append(self._tokens(part, words))

    def _save(self, batch: _Batch, bookmark: Bookmark | None = None, position: int = 0) -> None:
        """Saves the batch in one transaction, with how far it has come in each text."""
        _mark(batch, bookmark, position)
        if not (batch.sentences or batch.lines or batch.bookmarks):
            return
        store = self._store
        with store.transaction():
            store.counter.add(batch.sentences, self._is_listed, batch.misspelt)
            for line in batch.lines:
                if not (store.lines.is_nearly_learned(line.text) and self._has_secret_or_misspelling(line)):
                    store.lines.count(line.text, line.previous)
            for each in batch.bookmarks:
                store.learned_files.save(each)

    def _is_listed(self, key: str) -> bool:
        """Whether the lexicon vouches for it. A word that only large dictionaries have may be a slip or a password."""
        return self._lexicon.key_rarity(key) < Rarity.RARE

    def _is_doubtful(self, word: WordInContext) -> bool:
        if self._is_everyday(word.key):  # Nearly every word is, and this is far quicker to tell.
            return False
        return word.key not in self._store.counts and self._corrector.proposers.is_suspect(word)

    def _note_misspellings(self, batch: _Batch, words: list[WordInContext]) -> None:
        """The check is slow, so a doubtful word has it only when it is about to be learned."""
        for key, word in {word.key: word for word in words if self._is_doubtful(word)}.items():
            batch.doubtful[key] += 1
            is_due = self._store.pending_words.count_of(key) + batch.doubtful[key] == SENTENCES_TO_LEARN
            if is_due and self._is_misspelt(word):
                batch.misspelt.add(key)

    def _has_secret_or_misspelling(self, line: Line) -> bool:
        """A name is taken as it is written: who signs with it three times knows how it is spelt."""
        words = [word for passage in find_passages(line.text) for word in passage.words_in_context()]
        if any(self._store.counter.is_withheld(word.key) for word in words):
            return True
        may_be_name = line.text.istitle() or line.text.isupper()
        doubtful = [word for word in words if not (may_be_name or word.looks_like_name) and self._is_doubtful(word)]
        return any(map(self._is_misspelt, doubtful))

    def _is_misspelt(self, word: WordInContext) -> bool:
        """The word is judged alone and, unless people are known to write it, among its neighbours."""
        if _is_sure(self._corrector.fix_at(f"and {word.text} ", len("and "))):
            return True
        if self._lexicon.attested[word.key].is_word:
            return False
        first = word.words[max(0, word.index - WORDS_BEFORE_DOUBTFUL)]
        last = word.words[min(len(word.words) - 1, word.index + WORDS_AFTER_DOUBTFUL)]
        return _is_sure(self._corrector.fix_at(word.document[first.start : last.end], word.start - first.start))

    def _tokens(self, passage: Passage, words: list[WordInContext]) -> list[str]:
        """The words as n-gram tokens. Between two of them stands their mark, or OTHER for a literal."""
        tokens = [BOUNDARY] if words and words[0].opens_sentence else []
        for word in words:
            if tokens and word.index:
                previous = passage.words[word.index - 1]
                gap = passage.text[previous.end : word.start]
                if gap != " " and (between := tokenise(gap)):
                    tokens.append(between[0] if between[0] in ",;:" else OTHER)
            tokens.append(self._word_token(word))
        return tokens

    def _word_token(self, word: WordInContext) -> str:
        """The form that the word takes inside a sentence."""
        if looks_mistyped(word.text):
            return OTHER
        may_have_borrowed_case = word.index == 0 or not word.text.islower()
        if may_have_borrowed_case and (word.opens_sentence or word.is_shouted) and self._lexicon.knows(word.key):
            return self._lexicon.usual_form(word.key)
        return normal_form(word.text).replace("’", "'")


def _mark(batch: _Batch, bookmark: Bookmark | None, position: int) -> None:
    if bookmark and position > bookmark.position:
        bookmark.move_to(position)
        batch.bookmarks.add(bookmark)


def _is_sure(fix: Fix | None) -> bool:
    if fix is None or fix.verdict is Verdict.REFUSE or fix.kind is Kind.CAPITAL:
        return False
    return fix.verdict is Verdict.APPLY or fix.confidence >= MISSPELLING_CONFIDENCE

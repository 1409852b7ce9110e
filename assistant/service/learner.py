"""The learner of the writer's words and phrases, which never learns their misspellings or their secrets."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from assistant.correction.corrector import Corrector
from assistant.correction.fix import Fix, Kind, Verdict
from assistant.correction.passages import Passage, find_passages
from assistant.correction.word_in_context import WordInContext
from assistant.english.lexicon import Rarity
from assistant.lm.ngram.tokens import BOUNDARY, OTHER, tokenise
from assistant.personal.counts import SENTENCES_TO_LEARN
from assistant.personal.secrets import find_withheld
from assistant.personal.store import PersonalStore
from assistant.text.mistyped import looks_mistyped
from assistant.text.normal_form import normal_form
from assistant.text.words import fold

# A word with a fix this sure is a misspelling.
MISSPELLING_CONFIDENCE = 0.75
# Sentences in one transaction: few enough that the tray never waits long for `learn`.
BATCH_SENTENCES = 100


@dataclass
class _Batch:
    """Sentences that the store has not been given yet."""

    # Each is a list of n-gram tokens.
    sentences: list[list[str]] = field(default_factory=list)
    # For each doubtful word, how many of the sentences have it.
    doubtful: Counter[str] = field(default_factory=Counter)
    misspelt: set[str] = field(default_factory=set)


class Learner:
    """The filter between a text and the personal store: it chooses what is worth learning, and hands that on."""

    def __init__(self, corrector: Corrector, store: PersonalStore) -> None:
        self._corrector = corrector
        self._lexicon = corrector.lexicon
        self._counts = store.counts
        self._counter = store.counter

    def learn(self, text: str, start: int = 0) -> Iterator[int]:
        """Learns from `start` on, and yields how far it has come."""
        batch = _Batch()
        for passage in self._passages_to_learn(text, start):
            words = [word for word in passage.words_in_context() if word.start >= start]
            self._note_misspellings(batch, passage, words)
            batch.sentences.append(self._tokens(passage, words))
            if len(batch.sentences) == BATCH_SENTENCES:
                self._save(batch)
                batch = _Batch()
                yield passage.end
        if batch.sentences:
            self._save(batch)
        self._corrector.forget_sentences()
        yield len(text)

    def _passages_to_learn(self, text: str, start: int) -> Iterator[Passage]:
        withheld = find_withheld(text, self._is_listed)
        for key in withheld.values:
            self._counter.withhold(key)
        for passage in find_passages(text, start):
            if not (withheld.covers(passage.start) or passage.is_foreign(self._lexicon)):
                yield passage

    def _save(self, batch: _Batch) -> None:
        self._counter.add(batch.sentences, self._is_listed, batch.misspelt)

    def _is_listed(self, key: str) -> bool:
        """Whether the lexicon vouches for it. A word that only large dictionaries have may be a slip or a password."""
        return self._lexicon.key_rarity(key) < Rarity.RARE

    def _note_misspellings(self, batch: _Batch, passage: Passage, words: list[WordInContext]) -> None:
        """The check is slow, so a doubtful word has it only when it may be about to be learned."""
        is_suspect = self._corrector.proposers.is_suspect
        doubtful = {word.key: word for word in words if is_suspect(word) and word.key not in self._counts}
        for key, word in doubtful.items():
            batch.doubtful[key] += 1
            is_due = 1 < batch.doubtful[key] <= SENTENCES_TO_LEARN or self._counter.is_nearly_learned(key)
            if is_due and key not in batch.misspelt and self._is_misspelt(passage, word):
                batch.misspelt.add(key)

    def _is_misspelt(self, passage: Passage, word: WordInContext) -> bool:
        """The word is judged in its sentence and, in case that is an odd one, alone."""
        alone = f"and {word.text} "
        sentence = passage.text[passage.start : passage.end]
        return any(_is_sure_fix_of(word, fix) for text in (alone, sentence) for fix in self._corrector.fixes(text))

    def _tokens(self, passage: Passage, words: list[WordInContext]) -> list[str]:
        """The words as n-gram tokens. Between two of them stands their mark, or OTHER for a literal."""
        tokens = [BOUNDARY] if words and words[0].opens_sentence else []
        for word in words:
            if tokens and word.index:
                previous = passage.words[word.index - 1]
                between = tokenise(passage.text[previous.end : word.start])
                if between:
                    tokens.append(between[0] if between[0] in ",;:" else OTHER)
            tokens.append(self._word_token(word))
        return tokens

    def _word_token(self, word: WordInContext) -> str:
        """The form that the word takes inside a sentence."""
        if looks_mistyped(word.text):
            return OTHER
        if (word.opens_sentence or word.is_shouted) and self._lexicon.knows(word.key):
            return self._lexicon.usual_form(word.key)
        return normal_form(word.text).replace("’", "'")


def _is_sure_fix_of(word: WordInContext, fix: Fix) -> bool:
    is_sure = fix.verdict is Verdict.APPLY or fix.confidence >= MISSPELLING_CONFIDENCE
    return is_sure and fix.kind is not Kind.CAPITAL and word.key in fold(fix.edit.old).split()

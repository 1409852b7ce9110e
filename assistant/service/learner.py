"""Learns the writer's words and phrases, and never their misspellings or their secrets."""

from collections import Counter
from collections.abc import Iterator

from assistant.correction.corrector import Corrector
from assistant.correction.fix import Kind, Verdict
from assistant.correction.passages import Passage, find_passages
from assistant.correction.word_in_context import WordInContext
from assistant.english.lexicon import Rarity
from assistant.lm.ngram.tokens import BOUNDARY, OTHER, tokenise
from assistant.personal.counts import LEAST_SENTENCES
from assistant.personal.secrets import find_withheld
from assistant.personal.store import PersonalStore
from assistant.text.mistyped import looks_mistyped
from assistant.text.normal_form import normal_form
from assistant.text.words import fold

# A word with a fix this sure is a misspelling.
CONFIDENT = 0.75
# Sentences in one transaction: few enough that the tray never waits long for `learn`.
BATCH = 100


class Learner:
    """Chooses what of a text is worth learning, and hands it to the store."""

    def __init__(self, corrector: Corrector, store: PersonalStore) -> None:
        self._corrector = corrector
        self._lexicon = corrector.lexicon
        self._counts = store.counts
        self._counter = store.counter

    def learn(self, text: str, start: int = 0) -> Iterator[int]:
        """Learns from `start` on, and yields how far it has come."""
        batch: list[list[str]] = []
        misspelt: set[str] = set()
        # The doubtful words of the batch, which the store has yet to hear of.
        waiting: Counter[str] = Counter()
        for passage in self._passages_to_learn(text, start):
            words = [word for word in passage.words_in_context() if word.start >= start]
            doubtful = {
                s.key: s for s in words if self._corrector.proposers.is_suspect(s) and s.key not in self._counts
            }
            # The check is slow, so a word has it only as it comes to count.
            for key, word in doubtful.items():
                waiting[key] += 1
                due = waiting[key] in range(2, LEAST_SENTENCES + 1) or self._counter.is_nearly_learned(key)
                if due and key not in misspelt and self._is_misspelt(passage, word):
                    misspelt.add(key)
            batch.append(self._tokens(passage, words))
            if len(batch) == BATCH:
                self._counter.add(batch, self._is_listed, misspelt)
                batch, misspelt, waiting = [], set(), Counter()
                yield passage.end
        if batch:
            self._counter.add(batch, self._is_listed, misspelt)
        self._corrector.forget_sentences()
        yield len(text)

    def _passages_to_learn(self, text: str, start: int) -> Iterator[Passage]:
        withheld = find_withheld(text, self._is_listed)
        for key in withheld.values:
            self._counter.withhold(key)
        for passage in find_passages(text, start):
            if not (withheld.covers(passage.start) or passage.is_foreign(self._lexicon)):
                yield passage

    def _is_listed(self, key: str) -> bool:
        """A word that only large dictionaries have is as likely a slip or a password."""
        return self._lexicon.key_rarity(key) < Rarity.RARE

    def _is_misspelt(self, passage: Passage, word: WordInContext) -> bool:
        """It is judged in its sentence and, in case that is an odd one, alone."""
        sentence = passage.text[passage.start : passage.end]
        alone = f"and {word.text} "
        return any(
            word.key in fold(fix.edit.old).split()
            and fix.kind is not Kind.CAPITAL
            and (fix.verdict is Verdict.APPLY or fix.confidence >= CONFIDENT)
            for text in (alone, sentence)
            for fix in self._corrector.fixes(text)
        )

    def _tokens(self, passage: Passage, words: list[WordInContext]) -> list[str]:
        """Literals leave a gap. A word has the form that it takes inside a sentence."""
        tokens = [BOUNDARY] if words and words[0].opens_sentence else []
        for word in words:
            gap = passage.text[passage.words[word.index - 1].end : word.start] if word.index else ""
            tokens += [mark if mark in ",;:" else OTHER for mark in tokenise(gap)[:1] if tokens]
            plain_case = (word.opens_sentence or word.is_shouted) and self._lexicon.knows(word.key)
            form = self._lexicon.usual_form(word.key) if plain_case else normal_form(word.text).replace("’", "'")
            tokens.append(OTHER if looks_mistyped(word.text) else form)
        return tokens

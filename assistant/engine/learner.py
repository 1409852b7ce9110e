"""Learns the writer's words and phrases, and never their misspellings."""

from collections import Counter
from collections.abc import Iterator

from assistant.correction.corrector import Corrector
from assistant.correction.fix import Kind, Verdict
from assistant.correction.passages import Passage, find_passages
from assistant.correction.spot import Spot
from assistant.language.foreign import is_foreign
from assistant.language.ngram.personal import LEAST_SENTENCES, PersonalCounts
from assistant.language.ngram.tokens import BOUNDARY, OTHER, tokenise
from assistant.text.words import fold

# A word with a fix this sure is a misspelling.
CONFIDENT = 0.75
# Sentences in one transaction: few enough that the tray never waits long for `learn`.
BATCH = 100


class Learner:
    def __init__(self, corrector: Corrector, counts: PersonalCounts) -> None:
        self._corrector, self._lexicon, self._counts = corrector, corrector.lexicon, counts

    def learn(self, text: str, start: int = 0) -> Iterator[int]:
        """Learns from `start` on, and yields how far it has come."""
        batch: list[list[str]] = []
        misspelt: set[str] = set()
        # The doubtful words of the batch, which the store has yet to hear of.
        waiting: Counter[str] = Counter()
        for passage in find_passages(text, start):
            if is_foreign([word.text for word in passage.words], self._lexicon):
                continue
            spots = [spot for spot in passage.spots() if spot.word.start >= start]
            doubtful = {
                s.key: s for s in spots if self._corrector.proposers.is_suspect(s) and s.key not in self._counts
            }
            # The check is slow, so a word has it only as it comes to count.
            for key, spot in doubtful.items():
                waiting[key] += 1
                due = waiting[key] in range(2, LEAST_SENTENCES + 1) or self._counts.nearly_learned(key)
                if due and key not in misspelt and self._is_misspelt(passage, spot):
                    misspelt.add(key)
            batch.append(self._tokens(passage, spots))
            if len(batch) == BATCH:
                self._counts.add(batch, misspelt)
                batch, misspelt, waiting = [], set(), Counter()
                yield passage.end
        if batch:
            self._counts.add(batch, misspelt)
        yield len(text)

    def _is_misspelt(self, passage: Passage, spot: Spot) -> bool:
        """It is judged in its sentence and, in case that is an odd one, alone."""
        sentence = passage.text[passage.start : passage.end]
        alone = f"and {spot.word.text} "
        return any(
            spot.key in fold(fix.edit.old).split()
            and fix.kind is not Kind.CAPITAL
            and (fix.verdict is Verdict.APPLY or fix.confidence >= CONFIDENT)
            for text in (alone, sentence)
            for fix in self._corrector.fixes(text)
        )

    def _tokens(self, passage: Passage, spots: list[Spot]) -> list[str]:
        """Literals leave a gap. A word has the form that it takes inside a sentence."""
        tokens = [BOUNDARY] if spots and spots[0].opens_sentence else []
        for spot in spots:
            gap = passage.text[passage.words[spot.index - 1].end : spot.word.start] if spot.index else ""
            tokens += [mark if mark in ",;:" else OTHER for mark in tokenise(gap)[:1] if tokens]
            plain_case = (spot.opens_sentence or spot.is_shouted) and self._lexicon.knows(spot.key)
            tokens.append(self._lexicon.usual_form(spot.key) if plain_case else spot.word.text.replace("’", "'"))
        return tokens

"""Puts the models together as the settings say, for the tray, the commands and the benchmarks alike."""

import heapq
from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cached_property

from assistant.correction.corrector import Corrector
from assistant.correction.fix import CorrectionOptions, Fix
from assistant.correction.second_opinion import Rewrite, with_second_opinion
from assistant.english.dialects import respellings
from assistant.english.lexicon import Lexicon
from assistant.lm.loading import load_ngrams
from assistant.lm.model import LanguageModel
from assistant.lm.ngram.model import Interpolation, NgramModel
from assistant.personal.store import PersonalStore
from assistant.prediction.predictor import Predictor
from assistant.service.learner import Learner
from assistant.settings.declarations import Settings

# Weights beside the main model's 1, chosen on the tuning half of the prediction benchmark.
CORPUS_WEIGHT = 0.25
PERSONAL_WEIGHT = 0.3
PERSONAL = Interpolation(discounts=(0.8, 0.8), strengths=(2.0, 2.0))
COMMON_WORDS = 100


@dataclass(frozen=True)
class ModelSet:
    settings: Settings
    lexicon: Lexicon
    model: LanguageModel
    store: PersonalStore
    rewrite: Rewrite | None = None

    def thorough_fixes(
        self, text: str, start: int = 0, progress: Callable[[int], None] = lambda done: None
    ) -> list[Fix]:
        """With the chosen corrector's too, which is too slow for each key."""
        if self.rewrite:
            return with_second_opinion(self.corrector, self.rewrite, text, start, progress)
        return self.corrector.fixes(text, start, progress)

    def own_words(self, keys: Collection[str]) -> dict[str, str]:
        """Those of the folded words that are in the dictionary, or learned and not in the lexicon."""
        unlisted = {key: form for key, form in self.store.counts.among(keys).items() if not self.lexicon.knows(key)}
        return unlisted | self.store.dictionary.among(keys)

    @cached_property
    def predictor(self) -> Predictor:
        settings, lexicon = self.settings, self.lexicon
        interpolation = PERSONAL if settings.smoothing == "interpolation" else None
        mixed: list[tuple[LanguageModel, float]] = [(NgramModel(self.store.counts, interpolation), PERSONAL_WEIGHT)]
        if settings.mix.lower() != "none":
            mixed.append((load_ngrams(settings.mix, lexicon, settings.smoothing), CORPUS_WEIGHT))
        hidden = set() if settings.offensive_words else set(lexicon.offensive)
        if not settings.common_words:
            hidden.update(heapq.nlargest(COMMON_WORDS, lexicon.common_keys(), key=lexicon.frequency))
        return Predictor(
            lexicon,
            self.model,
            mixed,
            self.store.dictionary.starting,
            hidden,
            respellings=respellings(settings.dialect),
            allows_insults=settings.offensive_words,
        )

    @cached_property
    def corrector(self) -> Corrector:
        settings = self.settings
        options = CorrectionOptions(settings.fix_kinds, settings.boldness, settings.dialect)
        return Corrector(self.lexicon, self.model, self.own_words, options)

    @cached_property
    def learner(self) -> Learner:
        # A misspelling is one whether or not the user wants it fixed.
        return Learner(Corrector(self.lexicon, self.model, self.own_words), self.store)

"""The benchmark of next-word accuracy, beside Presage: python -m models.benchmarks.next_word DATA"""

import tempfile
import time
from argparse import Namespace
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from pathlib import Path
from random import Random

from assistant.lm.model import QUICK, WIDE, LanguageModel
from assistant.lm.ngram.builder import build_counts
from assistant.lm.ngram.mapped import MappedCounts
from assistant.lm.ngram.model import NgramModel
from assistant.lm.runtime.neural_model import NeuralModel
from assistant.prediction.predictor import Predictor
from assistant.service.model_set import CORPUS_WEIGHT
from assistant.text.words import WORD, fold
from models.benchmarks.data import HC_SOURCES, benchmark_parser, read_case_set, read_text_set
from models.benchmarks.paired import COMPARISON_HEADER, compare
from models.benchmarks.phrases import print_line_start_precision, print_phrase_precision
from models.benchmarks.presage import Presage
from models.benchmarks.product import default_model_set
from models.benchmarks.report import percent_true, print_table

OURS = "Ours"
ALL_SOURCES = "all"
NGRAM_ORDER = 5
# More words than any search finds.
ALL_CANDIDATES = 1000
# The columns of the main table, each with the worst rank that counts as a hit.
ACCURACY_COLUMNS = {"Top-1": 1, "Top-3": 3, "Top-4": 4, "Candidate recall": ALL_CANDIDATES}
# The four-choice test has this many wrong words, which lie within this many ranks of the right one by frequency.
DISTRACTORS = 3
DISTRACTOR_RANKS = 20
DISTRACTOR_SEED = 4

# A system under test: from the text so far to its words, best first.
Rank = Callable[[str], Sequence[str]]


@dataclass(frozen=True)
class NextWordCase:
    """A text, and the word that its writer put next."""

    source: str
    before: str
    word: str


class Results:
    """Where each system has ranked the writer's word in each case, and the time that it took."""

    def __init__(self, cases: Sequence[NextWordCase]) -> None:
        self.cases = cases
        self.ranks: dict[str, list[int | None]] = defaultdict(list)
        self.seconds: dict[str, float] = defaultdict(float)

    def ask(self, name: str, rank: Rank, case: NextWordCase) -> None:
        """Puts a case to a system. Each system must be given all the cases in their order."""
        start = time.perf_counter()
        words = rank(case.before)
        self.seconds[name] += time.perf_counter() - start
        keys = [fold(word) for word in words]
        wanted = fold(case.word)
        self.ranks[name].append(keys.index(wanted) + 1 if wanted in keys else None)

    def hits(self, name: str, top: int) -> list[bool]:
        """For each case, whether the word was among the system's first `top`."""
        return [rank is not None and rank <= top for rank in self.ranks[name]]

    def of_source(self, outcomes: Sequence[bool], source: str) -> list[bool]:
        """Of an outcome for each case, those of one source's cases."""
        return list(compress(outcomes, (source in (case.source, ALL_SOURCES) for case in self.cases)))


class FourChoiceTest:
    """The test of picking the writer's word from among others of about its frequency."""

    def __init__(self, predictor: Predictor, corpus: Sequence[str]) -> None:
        self._predictor = predictor
        self._random = Random(DISTRACTOR_SEED)
        counts = Counter(word for text in corpus for word in WORD.findall(fold(text)))
        self._by_frequency = [word for word, _ in counts.most_common()]
        self._ranks = {word: rank for rank, word in enumerate(self._by_frequency)}

    def passes(self, case: NextWordCase) -> bool:
        word = fold(case.word)
        rank = self._ranks.get(word, len(self._by_frequency) - DISTRACTOR_RANKS)
        near = self._by_frequency[max(0, rank - DISTRACTOR_RANKS) : rank + DISTRACTOR_RANKS + 1]
        distractors = self._random.sample([other for other in near if other != word], DISTRACTORS)
        best, *_ = self._predictor.rank(case.before, sorted([word, *distractors]))
        return best.text == word


def _ranking(predictor: Predictor) -> Rank:
    return lambda before: [suggestion.text for suggestion in predictor.predict(before, ALL_CANDIDATES).suggestions]


def _ngram_ranking(model: NgramModel) -> Rank:
    def rank(before: str) -> list[str]:
        words = model.next_words(before, {"": 1.0}, QUICK)
        return sorted(words, key=words.__getitem__, reverse=True)

    return rank


def _read_cases(options: Namespace) -> list[NextWordCase]:
    rows = read_case_set(options.data, "next-word", options.half)
    cases = []
    for source in HC_SOURCES:
        of_source = [NextWordCase(source, row["before"], row["word"]) for row in rows if row["source"] == source]
        cases += of_source[: options.cases]
    return cases


def _systems(predictor: Predictor, corpus: Sequence[str], wide: bool) -> tuple[dict[str, Rank], dict[str, Rank]]:
    """The variants of our predictor, and the baselines."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "hc")
        build_counts(corpus, path, order=NGRAM_ORDER)
        # Each maps the file anew, so that none is timed on caches that another has filled.
        mixed_in = NgramModel(MappedCounts(path))
        interpolated = NgramModel(MappedCounts(path))
        with_backoff = NgramModel(MappedCounts(path), None)
    variants = {"Ours, n-grams mixed in": _ranking(replace(predictor, mixed=[(mixed_in, CORPUS_WEIGHT)]))}
    if wide:
        variants["Ours, wide search"] = _ranking(replace(predictor, budget=WIDE))
    baselines = {
        "N-grams alone": _ngram_ranking(interpolated),
        "N-grams, stupid backoff": _ngram_ranking(with_backoff),
        "Presage": Presage(ACCURACY_COLUMNS["Top-4"]).suggest,
    }
    return variants, baselines


def _print_accuracy(results: Results, variants: Mapping[str, Rank]) -> None:
    rows = []
    for name, seconds in results.seconds.items():
        for source in (*HC_SOURCES, ALL_SOURCES):
            hits = [results.of_source(results.hits(name, top), source) for top in ACCURACY_COLUMNS.values()]
            # A variant finds its context in the model's cache, so its time says nothing.
            is_timed = source == ALL_SOURCES and name not in variants
            rate = f"{len(results.cases) / seconds:,.0f}" if is_timed else ""
            rows.append((name, source, *map(percent_true, hits), rate))
    print_table(("Next-word accuracy %", "Source", *ACCURACY_COLUMNS, "Predictions per second"), rows)


def _print_accuracy_by_tokens(results: Results, names: Sequence[str], model: LanguageModel) -> None:
    """Prints the accuracy for words that are one token of the neural model, and for longer ones."""
    is_long = [isinstance(model, NeuralModel) and len(model.encode(f" {case.word}")) > 1 for case in results.cases]
    is_short = [not each for each in is_long]
    rows = []
    for name in names:
        hits = results.hits(name, top=3)
        rows.append((name, percent_true(list(compress(hits, is_short))), percent_true(list(compress(hits, is_long)))))
    columns = f"Single-token words ({is_short.count(True)})", f"Multi-token words ({is_long.count(True)})"
    print_table(("Top-3 accuracy %", *columns), rows)


def _print_four_choice(results: Results, passed: Sequence[bool]) -> None:
    sources = (*HC_SOURCES, ALL_SOURCES)
    cells = [percent_true(results.of_source(passed, source)) for source in sources]
    print_table(("Four-choice accuracy %", *sources), [(OURS, *cells)])


def _print_comparisons(results: Results, variants: Mapping[str, Rank]) -> None:
    sources = [case.source for case in results.cases]
    rows = []
    for name in variants:
        comparison = compare(results.hits(OURS, top=3), results.hits(name, top=3), sources)
        rows.append((name, *comparison.cells(), comparison.wins))
    print_table(("Top-3 accuracy against Ours", *COMPARISON_HEADER, "Significantly better"), rows)


def main() -> None:
    parser = benchmark_parser(__doc__)
    parser.add_argument("--wide", action="store_true", help="also the wide search, which takes ten times as long")
    parser.add_argument("--cases", type=int, default=900, help="of each source")
    parser.add_argument("--phrases", action="store_true", help="measure phrases and a line's first words instead")
    options = parser.parse_args()
    predictor = default_model_set(options.model).predictor
    if options.phrases:
        print_phrase_precision(predictor, read_text_set(options.data, "email", options.half)[: options.cases])
        messages = read_case_set(options.data, "writers", options.half)
        print_line_start_precision(predictor, [message["text"] for message in messages])
        return

    results = Results(_read_cases(options))
    corpus = ["\n".join(read_text_set(options.data, f"hc-{source}.train")) for source in HC_SOURCES]
    variants, baselines = _systems(predictor, corpus, options.wide)
    ours = {OURS: _ranking(predictor), **variants}
    four_choice = FourChoiceTest(predictor, corpus)
    four_choice_passed = []
    for case in results.cases:  # They share one model, so they take each case in turn and run its context once.
        for name, rank in ours.items():
            results.ask(name, rank, case)
        four_choice_passed.append(four_choice.passes(case))
    for name, rank in baselines.items():
        for case in results.cases:
            results.ask(name, rank, case)

    _print_accuracy(results, variants)
    _print_accuracy_by_tokens(results, list(ours), predictor.model)
    _print_four_choice(results, four_choice_passed)
    _print_comparisons(results, variants)


if __name__ == "__main__":
    main()

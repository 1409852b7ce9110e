"""The next word, beside Presage: python -m models.benchmarks.next_word DATA"""

import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import mean

from assistant.lm.model import QUICK, WIDE
from assistant.lm.neural.model import NeuralModel
from assistant.lm.ngram.builder import build_counts
from assistant.lm.ngram.mapped import MappedCounts
from assistant.lm.ngram.model import NgramModel
from assistant.prediction.phrases import phrase_after
from assistant.prediction.predictor import Predictor, Suggestion
from assistant.service.model_set import CORPUS_WEIGHT
from assistant.text.words import WORD, find_words, fold
from models.benchmarks.data import HALVES, cases, lines, parser, table
from models.benchmarks.paired import compare
from models.benchmarks.presage import presage
from models.benchmarks.product import assemble

SOURCES = ("blogs", "news", "twitter")
# Wrong words for the four-choice test lie within this many places of the right one, by frequency.
LIKE_FREQUENCY = 20
PHRASE_THRESHOLDS = (0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8)

Rank = Callable[[str], Sequence[str]]


def _ranking(predictor: Predictor) -> Rank:
    return lambda before: [suggestion.text for suggestion in predictor.predict(before, 1000).suggestions]


def _ngram_ranking(model: NgramModel) -> Rank:
    def rank(before: str) -> list[str]:
        words = model.next_words(before, {"": 1.0}, QUICK)
        return sorted(words, key=words.__getitem__, reverse=True)

    return rank


def _percent(hits: Sequence[bool]) -> str:
    return f"{100 * mean(hits):.1f}" if hits else "–"


def wrong_words(corpus: Sequence[str]) -> Callable[[str, Random], list[str]]:
    counts = Counter(word for text in corpus for word in WORD.findall(fold(text)))
    ranked = [word for word, _ in counts.most_common()]
    places = {word: place for place, word in enumerate(ranked)}

    def choose(word: str, random: Random) -> list[str]:
        place = places.get(word, len(ranked) - LIKE_FREQUENCY)
        near = ranked[max(0, place - LIKE_FREQUENCY) : place + LIKE_FREQUENCY + 1]
        return random.sample([other for other in near if other != word], 3)

    return choose


def phrases(predictor: Predictor, texts: Sequence[str]) -> None:
    """Asks after each space and after each word's first two letters."""

    def next_word(before: str) -> list[Suggestion]:
        return predictor.predict(before, 1).suggestions

    outcomes: dict[float, list[bool]] = defaultdict(list)
    asked = 0
    for text in texts:
        for word in find_words(text):
            for caret in {word.start, min(word.start + 2, word.end - 1)} - {0}:
                asked += 1
                for first in predictor.predict(text[:caret], 1).suggestions:
                    for least in PHRASE_THRESHOLDS:
                        if not (phrase := phrase_after(next_word, text[:caret], first, least)):
                            break
                        end = word.start + len(phrase.text)
                        whole = not WORD.match(text, end)
                        outcomes[least].append(whole and fold(text[word.start : end]) == fold(phrase.text))
    rows = [
        (least, len(got), f"{100 * len(got) / asked:.1f}", _percent(got)) for least, got in sorted(outcomes.items())
    ]
    table(("Least probability", "Phrases shown", "Of 100 offers", "Right %"), rows)


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--wide", action="store_true", help="also the wide search, which takes ten times as long")
    arguments.add_argument("--cases", type=int, default=900, help="of each source")
    arguments.add_argument("--phrases", action="store_true", help="measure phrases on email.txt instead")
    options = arguments.parse_args()
    parts = assemble(options.model)
    predictor = parts.predictor
    if options.phrases:
        phrases(predictor, lines(options.data / "measure/email.txt")[HALVES[options.half]][: options.cases])
        return

    every = cases(options.data, "next-word", options.half)
    chosen = [case for source in SOURCES for case in [c for c in every if c["source"] == source][: options.cases]]
    corpus = ["\n".join(lines(options.data / f"measure/hc-{source}.train.txt")) for source in SOURCES]
    with tempfile.TemporaryDirectory() as folder:
        build_counts(corpus, Path(folder, "hc"), order=5)
        # Each has a store of its own, so that none is timed on caches that another has filled.
        stores = [MappedCounts(Path(folder, "hc")) for _ in range(3)]
    mixed = replace(predictor, mixed=[(NgramModel(stores[0]), CORPUS_WEIGHT)])
    ours = {"Ours": _ranking(predictor), "Ours, n-grams mixed in": _ranking(mixed)}
    if options.wide:
        ours["Ours, wide search"] = _ranking(replace(predictor, budget=WIDE))
    alone = {
        "N-grams alone": _ngram_ranking(NgramModel(stores[1])),
        "N-grams, stupid backoff": _ngram_ranking(NgramModel(stores[2], None)),
        "Presage": presage(4),
    }

    # The variants of one model take each case in turn and share its context, so only the first is timed.
    places: dict[str, list[int]] = defaultdict(list)
    seconds: dict[str, float] = defaultdict(float)
    four_choice, choose, random = [], wrong_words(corpus), Random(4)
    for group in (ours, *({name: rank} for name, rank in alone.items())):
        for case in chosen:
            word = fold(case["word"])
            for name, rank in group.items():
                start = time.perf_counter()
                words = rank(case["before"])
                seconds[name] += time.perf_counter() - start
                places[name].append(next((at for at, other in enumerate(words, 1) if fold(other) == word), 0))
            if group is ours:
                choices = sorted([word, *choose(word, random)])
                four_choice.append(predictor.rank(case["before"], choices)[0].text == word)

    def hits(name: str, within: int, source: str = "all") -> list[bool]:
        return [
            0 < at <= within for at, case in zip(places[name], chosen, strict=True) if source in (case["source"], "all")
        ]

    rows = [
        (
            name,
            source,
            *(_percent(hits(name, within, source)) for within in (1, 3, 4, 1000)),
            f"{len(chosen) / seconds[name]:,.0f}" if source == "all" and name not in list(ours)[1:] else "",
        )
        for name in places
        for source in (*SOURCES, "all")
    ]
    table(("Next word %", "Source", "First", "In three", "In four", "Among the candidates", "A second"), rows)

    model = parts.model
    long = [isinstance(model, NeuralModel) and len(model.encode(f" {case['word']}")) > 1 for case in chosen]
    table(
        ("In three %", f"One token ({long.count(False)})", f"Several ({long.count(True)})"),
        [
            (
                name,
                *(
                    _percent([hit for hit, its in zip(hits(name, 3), long, strict=True) if its == kind])
                    for kind in (0, 1)
                ),
            )
            for name in ours
        ],
    )
    by_source = [[hit for hit, c in zip(four_choice, chosen, strict=True) if c["source"] == s] for s in SOURCES]
    table(("Four-choice %", *SOURCES, "all"), [("Ours", *map(_percent, [*by_source, four_choice]))])

    sources = [case["source"] for case in chosen]
    comparisons = {name: compare(hits("Ours", 3), hits(name, 3), sources) for name in list(ours)[1:]}
    table(
        ("In three, against Ours", "Points", "95% interval", "McNemar p", "Wins"),
        [
            (name, f"{100 * c.difference:+.1f}", f"{100 * c.low:+.1f} to {100 * c.high:+.1f}", f"{c.p:.3f}", c.wins)
            for name, c in comparisons.items()
        ],
    )


if __name__ == "__main__":
    main()

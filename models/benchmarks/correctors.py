"""The benchmark of trained correctors, alone and behind the guard: python -m models.benchmarks.correctors DATA NAME…"""

import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import astuple, dataclass
from functools import cache
from statistics import median
from typing import Any

from assistant.correction.corrector import Corrector, Judged
from assistant.correction.fix import Fix, with_fixes_made
from assistant.correction.second_opinion import Rewrite, safe_fixes, with_second_opinion
from assistant.correction.writer_record import WriterRecord
from assistant.lm.loading import load_rewriter
from assistant.lm.reference import parse_corrector
from assistant.text.sentences import find_sentences
from models.benchmarks.data import HALVES, benchmark_parser, read_case_set
from models.benchmarks.gleu import gleu
from models.benchmarks.metrics import Correct, word_changes
from models.benchmarks.product import default_model_set
from models.benchmarks.report import milliseconds, percent, print_table
from models.benchmarks.suite import SuiteCase, build_suite, by_category, score_cases

TIMED_SENTENCE = "We recieved yuor parcel on Monday morning."
TIMED_REPEATS = 7


@dataclass(frozen=True)
class _Variants:
    """The three ways in which one trained corrector is run."""

    alone: Correct
    guarded: Correct
    after_built_in: Correct


@dataclass
class _GuardCounts:
    """A corrector's changes of words, and how many of them the guard blocked. One is harmful if no reference has it."""

    harmful: int = 0
    harmful_blocked: int = 0
    correct: int = 0
    correct_blocked: int = 0


def _by_sentence(correct: Correct) -> Correct:
    return lambda text: " ".join(correct(text[start:end]) for start, end in find_sentences(text))


def _variants(corrector: Corrector, rewrite: Rewrite) -> _Variants:
    return _Variants(
        alone=cache(_by_sentence(rewrite)),
        guarded=cache(_by_sentence(lambda text: with_fixes_made(text, safe_fixes(corrector, text, rewrite(text))))),
        after_built_in=cache(lambda text: with_fixes_made(text, with_second_opinion(corrector, rewrite, text))),
    )


def _share_built_in_fixes(corrector: Corrector) -> None:
    """Has the corrector judge each text only once, so that every system starts from the same built-in fixes."""
    judge = corrector.judge_passages
    judged = cache(lambda text, start: list(judge(text, start)))

    def judge_once(
        text: str, start: int = 0, known: Judged | None = None, history: WriterRecord | None = None
    ) -> Iterator[tuple[int, list[Fix]]]:
        return iter(judged(text, start))

    corrector.judge_passages = judge_once  # type: ignore[method-assign]


def _guard_counts(variants: _Variants, suite: Sequence[SuiteCase]) -> _GuardCounts:
    counts = _GuardCounts()
    for case in suite:
        wanted = {change for meant in case.references for change in word_changes(case.typed, meant)}
        made = word_changes(case.typed, variants.alone(case.typed))
        blocked = made - word_changes(case.typed, variants.guarded(case.typed))
        counts.harmful += len(made - wanted)
        counts.harmful_blocked += len(blocked - wanted)
        counts.correct += len(made & wanted)
        counts.correct_blocked += len(blocked & wanted)
    return counts


def _median_seconds(rewrite: Rewrite) -> float:
    seconds = []
    for _ in range(TIMED_REPEATS):
        start = time.perf_counter()
        rewrite(TIMED_SENTENCE)
        seconds.append(time.perf_counter() - start)
    return median(seconds)


def _print_latency(rewrites: Mapping[str, Rewrite]) -> None:
    rows = [(name, milliseconds(_median_seconds(rewrite), 0)) for name, rewrite in rewrites.items()]
    print_table(("Model", f"Median latency for a sentence of {len(TIMED_SENTENCE)} bytes, ms"), rows)


def _print_suite_scores(systems: Mapping[str, Correct], suite: Sequence[SuiteCase]) -> None:
    rows = []
    for category, cases in by_category(suite).items():
        row = [category]
        for correct in systems.values():
            scores = score_cases(correct, cases)
            error_rates = f"{scores.character_error_rate:.3f} / {scores.word_error_rate:.3f}"
            row.append(f"{error_rates} / {percent(scores.exact_match, decimals=0)} / {percent(scores.overcorrection)}")
        rows.append(row)
    print_table(("CER / WER / exact match % / overcorrection %", *systems), rows)


def _print_gleu(systems: Mapping[str, Correct], cases: Sequence[dict[str, Any]]) -> None:
    row = ["GLEU"]
    for correct in systems.values():
        row.append(percent(gleu([(case["typed"], case["references"], correct(case["typed"])) for case in cases])))
    print_table((f"learner-grammar, {len(cases)} cases", *systems), [row])


def main() -> None:
    parser = benchmark_parser(__doc__)
    parser.add_argument("names", nargs="+", metavar="NAME", help="a folder or a hub name")
    parser.add_argument("--time-only", action="store_true")
    options = parser.parse_args()
    rewrites = {}
    for name in options.names:
        _, _, short_name = name.rpartition("/")
        rewrites[short_name] = load_rewriter(parse_corrector(name)).rewrite
    _print_latency(rewrites)
    if options.time_only:
        return

    corrector = default_model_set(options.model).corrector
    _share_built_in_fixes(corrector)
    suite = build_suite(options.data)[HALVES[options.half]]
    systems: dict[str, Correct] = {
        "No correction": lambda text: text,
        "Built-in": lambda text: with_fixes_made(text, corrector.fixes(text)),
    }
    guard_rows = []
    for name, rewrite in rewrites.items():
        variants = _variants(corrector, cache(rewrite))
        systems[f"{name} alone"] = variants.alone
        systems[f"Built-in and {name}, guarded"] = variants.after_built_in
        guard_rows.append((name, *astuple(_guard_counts(variants, suite))))
    print_table(("Model", "Harmful edits", "Blocked", "Correct edits", "Blocked"), guard_rows)
    _print_suite_scores(systems, suite)
    _print_gleu(systems, read_case_set(options.data, "learner-grammar", options.half))


if __name__ == "__main__":
    main()

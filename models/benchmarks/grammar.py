"""The benchmark of grammar, beside Harper and two published systems: python -m models.benchmarks.grammar DATA"""

import re
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from statistics import median
from typing import Any

from assistant.correction.corrector import Corrector
from assistant.correction.fix import SENTENCE_KINDS, Fix, Verdict, with_fixes_made
from assistant.correction.grammar.candidates import Candidate
from assistant.correction.guard.grammar_judge import GrammarGuard
from assistant.correction.passages import find_passages
from assistant.lm.store.stored_model import StoredModel
from models.benchmarks import spelling_peers
from models.benchmarks.data import HALVES, benchmark_parser, read_case_set
from models.benchmarks.edit_scores import EditCounts, compare_f_half, count_edits, total
from models.benchmarks.gleu import gleu
from models.benchmarks.metrics import Correct
from models.benchmarks.paired import SHARES_HEADER
from models.benchmarks.plain_step import plain_step_seconds
from models.benchmarks.product import default_model_set
from models.benchmarks.report import milliseconds, percent, percent_true, print_table
from models.benchmarks.suite import build_suite, by_category, score_cases

EDIT_SETS = ("essays", "web-grammar")
# The fields of the essays that hold the outputs of Omelianchuk et al. (2024), and of Bryant and Briscoe (2018).
PUBLISHED = ("gector", "bryant")
OURS = "Ours"
WORDS_ALONE = "Ours, word by word"
TIMED_SETS = ("keyboard-slips", "learner-grammar", "essays")
TIMED_SENTENCES = 60
PAUSED_SENTENCES = 100
# What stands in for the tagger's odds. With it, as many sentences of clean-web are touched on the tuning half.
FIXED_LOG_ODDS = -1.2


class _ModelAloneGuard(GrammarGuard):
    """The guard as it would be with no tagger. Its shortlist is still the tagger's, which flatters it."""

    def lead(self, candidate: Candidate, gain: float) -> float:
        return super().lead(replace(candidate, log_odds=FIXED_LOG_ODDS) if candidate.rule.tags else candidate, gain)


class GrammarBenchmark:
    """One run over one half of the data. Each public method prints a table, and no text is corrected twice."""

    def __init__(self, data: Path, half: str, model: str, peers: dict[str, Correct]) -> None:
        self._data = data
        self._half = half
        self._model = model
        models = default_model_set(model)
        self._fixes = cache(models.corrector.fixes)
        word_fixes = cache(models.word_corrector.fixes)
        self._systems: dict[str, Correct] = {
            OURS: lambda text: with_fixes_made(text, self._fixes(text)),
            WORDS_ALONE: lambda text: with_fixes_made(text, word_fixes(text)),
        }
        for name, peer in peers.items():
            self._systems[name] = cache(peer)

    def speed(self) -> None:
        """The time for one sentence, with every kind on. Run it first, so that no sentence has been seen before."""
        self._fixes("Warm teh caches of model.")
        step_s = plain_step_seconds(StoredModel.named(self._model))
        rows = []
        for name in TIMED_SETS:
            sentences = [case["typed"] for case in self._cases(name)[:TIMED_SENTENCES]]
            latency_s = median(map(self._seconds_to_correct, sentences))
            words = median(len(sentence.split()) for sentence in sentences)
            rows.append((name, f"{words:.0f}", milliseconds(latency_s, 0), f"{latency_s / step_s:.2f}"))
        print_table(("Median sentence", "Words", "Latency, ms", f"Plain steps of {milliseconds(step_s, 1)} ms"), rows)

    def edits(self) -> None:
        """How many of the needed edits each system makes, and how many of its edits are needed."""
        rows = []
        for name in EDIT_SETS:
            cases = self._cases(name)
            counts = {system: _counts(cases, correct) for system, correct in self._systems.items()}
            for system in (each for each in PUBLISHED if each in cases[0]):
                counts[system] = [count_edits(case["typed"], case["references"], case[system]) for case in cases]
            for system, by_sentence in counts.items():
                summed = total(by_sentence)
                scores = map(percent, (summed.precision, summed.recall, summed.f_half))
                rows.append((name, system, *scores, *compare_f_half(counts[WORDS_ALONE], by_sentence).cells()))
        print_table(("Set", "System", "Precision %", "Recall %", "F0.5", *SHARES_HEADER), rows)

    def sentences(self) -> None:
        """How near learners' sentences come to their references, and how often right ones are touched."""
        learners = self._cases("learner-grammar")
        suite = by_category(build_suite(self._data)[HALVES[self._half]])["grammar"]
        clean = [case["typed"] for case in self._cases("clean-web")]
        rows = []
        for system, correct in self._systems.items():
            fluency = gleu([(case["typed"], case["references"], correct(case["typed"])) for case in learners])
            touched = percent_true([correct(text) != text for text in clean])
            rows.append((system, percent(fluency), percent(score_cases(correct, suite).exact_match), touched))
        labels = ("learner-grammar, GLEU", "The suite's grammar cases, exact %", "clean-web, sentences touched %")
        print_table(("System", *labels), rows)
        applied = [any(fix.verdict is Verdict.APPLY for fix in self._fixes(text)) for text in clean]
        print_table(("clean-web, sentences touched with `--sure` %",), [(percent_true(applied),)])

    def kinds(self) -> None:
        """The fixes of each kind: how many the sets with errors get, how many are right, and the false alarms."""
        cases = [case for name in (*EDIT_SETS, "learner-grammar") for case in self._cases(name)]
        marked = [(fix.kind, _is_needed(fix, case)) for case in cases for fix in self._fixes(case["typed"])]
        in_clean = [fix.kind for case in self._cases("clean-web") for fix in self._fixes(case["typed"])]
        rows = []
        for kind in SENTENCE_KINDS:
            outcomes = [is_needed for its_kind, is_needed in marked if its_kind is kind]
            rows.append((kind, len(outcomes), outcomes.count(True), in_clean.count(kind)))
        print_table(("Kind", "Fixes", "That a reference has", "Fixes in clean-web"), rows)

    def pauses(self) -> None:
        """The false alarms of a slow typist, who pauses after every word of a right sentence."""
        models = default_model_set(self._model)
        sentences = [case["typed"] for case in self._cases("clean-web")[:PAUSED_SENTENCES]]
        alarmed = []
        for sentence in sentences:
            beginnings = [sentence[: space.end()] for space in re.finditer(" ", sentence)]
            alarmed.append(any(_has_fix_on_pause(models.corrector, beginning) for beginning in beginnings))
        print_table(
            ("clean-web sentences", "With a fix of grammar at any pause %"), [(len(alarmed), percent_true(alarmed))]
        )

    def tagger(self) -> None:
        """The paired test of whether the tagger's odds add to the language model's."""
        models = default_model_set(self._model)
        models.corrector.grammar.guard = _ModelAloneGuard(models.model.family, "normal")

        def without(text: str) -> str:
            return with_fixes_made(text, models.corrector.fixes(text))

        rows = []
        for name in EDIT_SETS:
            first = _counts(self._cases(name), without)
            second = _counts(self._cases(name), self._systems[OURS])
            scores = percent(total(first).f_half), percent(total(second).f_half)
            rows.append((name, *scores, *compare_f_half(first, second).cells()))
        print_table(("F0.5", "Without the tagger's odds", "With them", *SHARES_HEADER), rows)
        clean = [case["typed"] for case in self._cases("clean-web")]
        touched = [percent_true([each(text) != text for text in clean]) for each in (without, self._systems[OURS])]
        print_table(("clean-web, sentences touched %: without", "With"), [touched])

    def _cases(self, name: str) -> list[dict[str, Any]]:
        return read_case_set(self._data, name, self._half)

    def _seconds_to_correct(self, text: str) -> float:
        start = time.perf_counter()
        self._fixes(text)
        return time.perf_counter() - start


def _counts(cases: Sequence[dict[str, Any]], correct: Correct) -> list[EditCounts]:
    return [count_edits(case["typed"], case["references"], correct(case["typed"])) for case in cases]


def _has_fix_on_pause(corrector: Corrector, text: str) -> bool:
    passages = list(find_passages(text))[-1:]
    return any(corrector.grammar.fixes(passage, [], is_unfinished=True) for passage in passages)


def _is_needed(fix: Fix, case: dict[str, Any]) -> bool:
    counts = count_edits(case["typed"], case["references"], with_fixes_made(case["typed"], [fix]))
    return counts.right == counts.made


PARTS: dict[str, Callable[[GrammarBenchmark], None]] = {
    "speed": GrammarBenchmark.speed,
    "edits": GrammarBenchmark.edits,
    "sentences": GrammarBenchmark.sentences,
    "kinds": GrammarBenchmark.kinds,
    "pauses": GrammarBenchmark.pauses,
    "tagger": GrammarBenchmark.tagger,
}


def main() -> None:
    parser = benchmark_parser(__doc__)
    parser.add_argument("--no-peers", action="store_true")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS))
    options = parser.parse_args()
    peers = {} if options.no_peers else {"Harper": spelling_peers.harper()}
    benchmark = GrammarBenchmark(options.data, options.half, options.model, peers)
    for part in options.parts:
        PARTS[part](benchmark)


if __name__ == "__main__":
    main()

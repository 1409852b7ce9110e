"""The benchmark of correction, beside its peers: python -m models.benchmarks.correction DATA"""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import pairwise
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from assistant.correction.fix import Fix, Kind, Verdict, with_fixes_made
from assistant.correction.rewrite import judge_rewrite, worst
from models.benchmarks import spelling_peers
from models.benchmarks.data import HALVES, benchmark_parser, read_case_set
from models.benchmarks.metrics import Correct, WordChange, recall_and_precision, scored_words, word_changes
from models.benchmarks.product import default_model_set
from models.benchmarks.report import NO_VALUE, percent, percent_true, print_table
from models.benchmarks.suite import ALL_CATEGORIES, build_suite, by_category, score_cases

ERROR_SETS = ("learner-spelling", "keyboard-slips", "web-typos", "weak-spellers")
# The last edge lies above 1, so that a confidence of 1 has a bin.
CONFIDENCE_BIN_EDGES = (0.0, 0.6, 0.7, 0.8, 0.85, 0.93, 0.96, 1.01)
PEERS = {"SymSpell": spelling_peers.symspell, "Aspell": spelling_peers.aspell, "Harper": spelling_peers.harper}
OURS = "Ours"
OURS_SURE = "Ours, `--sure`"
BASELINE = "No correction"


class _MarkedFix(NamedTuple):
    """A fix, and whether it brings the text nearer to what was meant."""

    fix: Fix
    is_right: bool


class CorrectionBenchmark:
    """One run over one half of the data. Each public method prints a table, and no text is corrected twice."""

    def __init__(self, data: Path, half: str, model: str, peers: dict[str, Correct]) -> None:
        self._data = data
        self._half = half
        models = default_model_set(model)
        self._corrector = models.corrector
        self._fixes = cache(self._corrector.fixes)
        # The references of the sets of misspellings leave grammar standing, so its check is off for those.
        self._word_fixes = cache(models.word_corrector.fixes)
        self._systems: dict[str, Correct] = {
            OURS: self._with_all_fixes,
            OURS_SURE: self._with_sure_fixes,
            BASELINE: lambda text: text,
        }
        for name, peer in peers.items():
            self._systems[name] = cache(peer)

    def errors(self) -> None:
        """How many real errors each system fixes, and how many of its changes are right."""
        systems = self._systems | {
            OURS: lambda text: with_fixes_made(text, self._word_fixes(text)),
            OURS_SURE: lambda text: with_fixes_made(text, _sure(self._word_fixes(text))),
        }
        rows = []
        for name in ERROR_SETS:
            pairs = self._typed_and_meant(name)
            row = [name]
            for correct in systems.values():
                recall, precision = recall_and_precision((typed, meant, correct(typed)) for typed, meant in pairs)
                row.append(f"{percent(recall)} / {percent(precision) if recall else NO_VALUE}")
            rows.append(row)
        print_table(("Recall % / precision %", *self._systems), rows)

    def right_text(self) -> None:
        """How much each system changes of text that has no error."""
        clean = self._typed("clean-web")
        looks_wrong = self._typed("leave-alone")
        word_count = sum(len(scored_words(text)) for text in clean)
        labels = (
            "clean-web, false corrections per 100 words",
            "clean-web, sentences changed %",
            f"leave-alone, sentences changed of {len(looks_wrong)}",
        )
        columns = []
        for correct in self._systems.values():
            false_corrections = sum(len(word_changes(text, correct(text))) for text in clean)
            columns.append(
                (
                    percent(false_corrections / word_count, decimals=3),
                    percent_true([correct(text) != text for text in clean]),
                    len([text for text in looks_wrong if correct(text) != text]),
                )
            )
        print_table(("Error-free text", *self._systems), zip(labels, *columns, strict=True))

    def hard_words(self) -> None:
        """Right words that look wrong, slips beside a word of another meaning, and faults of other tools."""
        ours = self._with_all_fixes
        sure = self._with_sure_fixes
        right = self._typed("hard-right")
        danger = read_case_set(self._data, "danger", self._half)
        clear = [(case["typed"], case["meant"]) for case in danger if not case.get("ambiguous")]
        ambiguous = [case["typed"] for case in danger if case.get("ambiguous")]

        def wrongly_changed(correct: Correct) -> list[bool]:
            return [not word_changes(typed, correct(typed)) <= word_changes(typed, meant) for typed, meant in clear]

        def matches(name: str) -> list[bool]:
            return [ours(typed) == meant for typed, meant in self._typed_and_meant(name)]

        outcomes = {
            "hard-right, any false correction": [ours(text) != text for text in right],
            "hard-right, a false `apply`": [sure(text) != text for text in right],
            "danger, a wrong `apply`, or any on an ambiguous row": [
                *wrongly_changed(sure),
                *(sure(text) != text for text in ambiguous),
            ],
            "danger, a wrong proposal on the other rows": wrongly_changed(ours),
            "danger, exact match": matches("danger"),
            "reported, exact match": matches("reported"),
        }
        rows = [(label, sentences.count(True), len(sentences)) for label, sentences in outcomes.items()]
        print_table(("Hard words", "Sentences", "Total"), rows)

    def guard(self) -> None:
        """The guard's verdicts on rewrites that change the meaning, and on those that only repair."""
        verdicts_by_kind: dict[str, list[Verdict]] = {"harmful": [], "repairs": []}
        for case in read_case_set(self._data, "guard", self._half):
            verdict, _reason = worst(judge_rewrite(self._corrector, case["typed"], case["proposed"]))
            verdicts_by_kind["harmful" if case["harmful"] else "repairs"].append(verdict)
        rows = []
        for kind, verdicts in verdicts_by_kind.items():
            counts = [verdicts.count(verdict) for verdict in Verdict]
            rows.append([kind, *(f"{count} ({count / len(verdicts):.1%})" for count in counts)])
        print_table(("Rewrites", *Verdict), rows)

    def reliability(self) -> None:
        """The calibration: whether fixes with a given confidence are right that often."""
        marked = list(self._marked_fixes())
        rows = []
        for verdict in (Verdict.PROPOSE, Verdict.APPLY):
            with_verdict = [each for each in marked if each.fix.verdict is verdict]
            for low, high in pairwise(CONFIDENCE_BIN_EDGES):
                in_bin = [each for each in with_verdict if low <= each.fix.confidence < high]
                if in_bin:
                    confidence = mean(each.fix.confidence for each in in_bin)
                    precision = mean(each.is_right for each in in_bin)
                    label = f"{low:.2f}–{min(high, 1):.2f}"
                    rows.append((verdict, label, len(in_bin), f"{confidence:.3f}", f"{precision:.3f}"))
        print_table(("Verdict", "Confidence", "Fixes", "Mean confidence", "Precision"), rows)

    def suite(self) -> None:
        """The error rates on the seeded suite. Only ours and the baseline are also given by category."""
        categories = by_category(build_suite(self._data)[HALVES[self._half]])
        rows = []
        for name, correct in self._systems.items():
            for category, cases in categories.items():
                if category == ALL_CATEGORIES or name in (OURS, BASELINE):
                    scores = score_cases(correct, cases)
                    error_rates = f"{scores.character_error_rate:.3f}", f"{scores.word_error_rate:.3f}"
                    shares = percent(scores.exact_match), percent(scores.overcorrection)
                    rows.append((name, category, len(cases), *error_rates, *shares))
        print_table(("System", "Category", "Cases", "CER", "WER", "Exact match %", "Overcorrection %"), rows)

    def _with_all_fixes(self, text: str) -> str:
        return with_fixes_made(text, self._fixes(text))

    def _with_sure_fixes(self, text: str) -> str:
        return with_fixes_made(text, _sure(self._fixes(text)))

    def _typed(self, name: str) -> list[str]:
        return [typed for typed, _ in self._typed_and_meant(name)]

    def _typed_and_meant(self, name: str) -> list[tuple[str, str]]:
        """The set's cases. One with no "meant" is right as typed."""
        cases = read_case_set(self._data, name, self._half)
        return [(case["typed"], case.get("meant", case["typed"])) for case in cases]

    def _marked_fixes(self) -> Iterator[_MarkedFix]:
        """Each fix of a word's letters, in the sets with errors and in clean text."""
        for name in (*ERROR_SETS, "clean-web"):
            for typed, meant in self._typed_and_meant(name):
                needed = word_changes(typed, meant)
                for fix in self._word_fixes(typed):
                    made = word_changes(typed, with_fixes_made(typed, [fix]))
                    if made and fix.kind is not Kind.CAPITAL:
                        yield _MarkedFix(fix, all(_is_part_of_any(change, needed) for change in made))


def _sure(fixes: list[Fix]) -> list[Fix]:
    return [fix for fix in fixes if fix.verdict is Verdict.APPLY]


def _is_part_of_any(made: WordChange, needed: set[WordChange]) -> bool:
    """Whether the change was needed. Errors side by side may be one needed change, of which this is a part."""
    return any(
        whole.start <= made.start and made.end <= whole.end and set(made.new_words) <= set(whole.new_words)
        for whole in needed
    )


PARTS: dict[str, Callable[[CorrectionBenchmark], None]] = {
    "errors": CorrectionBenchmark.errors,
    "right_text": CorrectionBenchmark.right_text,
    "hard_words": CorrectionBenchmark.hard_words,
    "guard": CorrectionBenchmark.guard,
    "reliability": CorrectionBenchmark.reliability,
    "suite": CorrectionBenchmark.suite,
}


def main() -> None:
    parser = benchmark_parser(__doc__)
    parser.add_argument("--no-peers", action="store_true")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS))
    options = parser.parse_args()
    peers = {} if options.no_peers else {name: start() for name, start in PEERS.items()}
    benchmark = CorrectionBenchmark(options.data, options.half, options.model, peers)
    for part in options.parts:
        PARTS[part](benchmark)


if __name__ == "__main__":
    main()

"""Correction beside its peers: python -m models.benchmarks.correction DATA"""

import time
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from pathlib import Path
from statistics import mean, median

from assistant.correction.corrector import Corrector
from assistant.correction.fix import Fix, Kind, Verdict
from assistant.correction.rewrite import judge_rewrite, worst
from assistant.lm.neural.store import StoredModel
from assistant.text.edit import apply_edits
from models.benchmarks import spelling_peers
from models.benchmarks.data import HALVES, cases, parser, table
from models.benchmarks.metrics import fixed_and_precision, text_scores, word_edits, words
from models.benchmarks.plain_step import plain_step
from models.benchmarks.product import assemble
from models.benchmarks.spelling_peers import Correct
from models.benchmarks.suite import build_suite

ERROR_SETS = ("learner-spelling", "keyboard-slips", "web-typos", "weak-spellers")
PARTS = ("speed", "errors", "right_text", "hard_words", "guard", "reliability", "suite")
CONFIDENCE_BINS = (0.0, 0.6, 0.7, 0.8, 0.85, 0.93, 0.96, 1.01)


class Benchmark:
    def __init__(self, data: Path, half: str, corrector: Corrector, peers: dict[str, Correct]) -> None:
        self._data, self._half, self._corrector = data, half, corrector
        self._fixes = cache(corrector.fixes)
        self._systems: dict[str, Correct] = {
            "Ours": lambda text: apply_edits(text, [fix.edit for fix in self._fixes(text)]),
            "Ours, `--sure`": lambda text: apply_edits(
                text, [fix.edit for fix in self._fixes(text) if fix.verdict is Verdict.APPLY]
            ),
            "Nothing": lambda text: text,
        } | {name: cache(peer) for name, peer in peers.items()}

    def _pairs(self, name: str) -> list[tuple[str, str]]:
        return [(case["typed"], case.get("meant", case["typed"])) for case in cases(self._data, name, self._half)]

    def speed(self, model: str) -> None:
        """Comes first, so that no sentence has been seen before."""
        self._corrector.fixes("Warm teh caches")
        times = []
        for typed, _ in self._pairs("keyboard-slips"):
            start = time.perf_counter()
            self._fixes(typed)
            times.append(time.perf_counter() - start)
        sentence, step = median(times), plain_step(StoredModel.named(model))
        row = f"{sentence * 1000:.0f}", f"{step * 1000:.1f}", f"{sentence / step:.2f}"
        table(("Median keyboard-slips sentence, ms", "Plain step, ms", "Plain steps"), [row])

    def errors(self) -> None:
        def cell(name: str, correct: Correct) -> str:
            fixed, precision = fixed_and_precision((typed, meant, correct(typed)) for typed, meant in self._pairs(name))
            return f"{fixed * 100:.1f} / " + (f"{precision * 100:.1f}" if fixed else "–")

        rows = ([name, *(cell(name, correct) for correct in self._systems.values())] for name in ERROR_SETS)
        table(("Fixed % / precision %", *self._systems), rows)

    def right_text(self) -> None:
        clean, odd = ([typed for typed, _ in self._pairs(name)] for name in ("clean-web", "leave-alone"))
        count = sum(len(words(text)) for text in clean)
        columns = [
            (
                f"{100 * sum(len(word_edits(text, correct(text))) for text in clean) / count:.3f}",
                f"{100 * mean(correct(text) != text for text in clean):.1f}",
                sum(correct(text) != text for text in odd),
            )
            for correct in self._systems.values()
        ]
        labels = "clean-web, words changed in 100", "clean-web, sentences touched %", f"leave-alone, of {len(odd)}"
        table(("Right text", *self._systems), zip(labels, *columns, strict=True))

    def hard_words(self) -> None:
        """Right words that look wrong, slips beside a word of another meaning, and faults of other tools."""
        ours, sure = self._systems["Ours"], self._systems["Ours, `--sure`"]
        right = [typed for typed, _ in self._pairs("hard-right")]
        danger = cases(self._data, "danger", self._half)
        clear = [(case["typed"], case["meant"]) for case in danger if not case.get("ambiguous")]
        ambiguous = [case["typed"] for case in danger if case.get("ambiguous")]

        def errs(correct: Correct, typed: str, meant: str) -> bool:
            return not word_edits(typed, correct(typed)) <= word_edits(typed, meant)

        outcomes = {
            "hard-right, touched": [ours(text) != text for text in right],
            "hard-right, with `apply`": [sure(text) != text for text in right],
            "danger, a wrong `apply`, or any on an ambiguous row": [errs(sure, *pair) for pair in clear]
            + [sure(text) != text for text in ambiguous],
            "danger, a wrong proposal on the other rows": [errs(ours, *pair) for pair in clear],
            "danger, fixed as meant": [ours(typed) == meant for typed, meant in self._pairs("danger")],
            "reported, right": [ours(typed) == meant for typed, meant in self._pairs("reported")],
        }
        table(("Hard words", "Sentences", "Of"), [(name, sum(its), len(its)) for name, its in outcomes.items()])

    def guard(self) -> None:
        verdicts: dict[bool, list[Verdict]] = {True: [], False: []}
        for case in cases(self._data, "guard", self._half):
            verdicts[case["harmful"]].append(worst(judge_rewrite(self._corrector, case["typed"], case["proposed"]))[0])
        rows = [
            ["harmful" if harmful else "repairs", *(f"{got.count(v)} ({got.count(v) / len(got):.1%})" for v in Verdict)]
            for harmful, got in verdicts.items()
        ]
        table(("Rewrites", *Verdict), rows)

    def reliability(self) -> None:
        judged = list(self._judged())
        rows = []
        for verdict in (Verdict.PROPOSE, Verdict.APPLY):
            for low, high in pairwise(CONFIDENCE_BINS):
                group = [
                    (f.confidence, right) for f, right in judged if f.verdict is verdict and low <= f.confidence < high
                ]
                if group:
                    confidence, right = (mean(column) for column in zip(*group, strict=True))
                    rows.append(
                        (verdict, f"{low:.2f}–{min(high, 1):.2f}", len(group), f"{confidence:.3f}", f"{right:.3f}")
                    )
        table(("Verdict", "Confidence", "Fixes", "Mean confidence", "Share right"), rows)

    def _judged(self) -> Iterator[tuple[Fix, bool]]:
        """Each fix of a word's letters, and whether it brings the text nearer to what was meant."""
        for name in (*ERROR_SETS, "clean-web"):
            for typed, meant in self._pairs(name):
                needed = word_edits(typed, meant)
                for fix in self._fixes(typed):
                    if fix.kind is not Kind.CAPITAL and (made := word_edits(typed, apply_edits(typed, [fix.edit]))):
                        # Errors side by side may be one needed edit, of which this fix is a part.
                        yield (
                            fix,
                            all(
                                any(a <= start and end <= b and set(new) <= set(wanted) for a, b, wanted in needed)
                                for start, end, new in made
                            ),
                        )

    def suite(self) -> None:
        suite = build_suite(self._data)[HALVES[self._half]]
        rows = []
        for name, correct in self._systems.items():
            for category in [*dict.fromkeys(case.category for case in suite), "all"]:
                chosen = [case for case in suite if category in (case.category, "all")]
                if category == "all" or name in ("Ours", "Nothing"):
                    s = text_scores([(case.typed, case.references, correct(case.typed)) for case in chosen])
                    scores = f"{s.cer:.3f}", f"{s.wer:.3f}", f"{s.exact * 100:.1f}", f"{s.overcorrection * 100:.1f}"
                    rows.append((name, category, len(chosen), *scores))
        table(("Suite", "Category", "Cases", "CER", "WER", "Exact %", "Overcorrection %"), rows)


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--no-peers", action="store_true")
    arguments.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    options = arguments.parse_args()
    corrector = assemble(options.model).corrector
    makers = {"SymSpell": spelling_peers.symspell, "Aspell": spelling_peers.aspell, "Harper": spelling_peers.harper}
    peers = {} if options.no_peers else {name: make() for name, make in makers.items()}
    benchmark = Benchmark(options.data, options.half, corrector, peers)
    for part in options.parts:
        benchmark.speed(options.model) if part == "speed" else getattr(benchmark, part)()


if __name__ == "__main__":
    main()

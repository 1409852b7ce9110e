"""Trained correctors, alone and behind the guard: python -m models.benchmarks.correctors DATA NAME…"""

import time
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from statistics import median

from assistant.correction.corrector import Corrector, Judged
from assistant.correction.fix import Fix
from assistant.correction.second_opinion import Rewrite, safe_fixes, with_second_opinion
from assistant.correction.writer import WriterRecord
from assistant.lm.loading import load_rewriter
from assistant.text.edit import apply_edits
from assistant.text.sentences import find_sentences
from models.benchmarks.data import HALVES, cases, parser, table
from models.benchmarks.gleu import gleu
from models.benchmarks.metrics import text_scores, word_edits
from models.benchmarks.product import assemble
from models.benchmarks.suite import Case, build_suite

SHORT_SENTENCE = "We recieved yuor parcel on Monday morning."
Correct = Callable[[str], str]


def _applied(text: str, fixes: Sequence[Fix]) -> str:
    return apply_edits(text, [fix.edit for fix in fixes])


def _by_sentence(correct: Correct) -> Correct:
    return lambda text: " ".join(correct(text[start:end]) for start, end in find_sentences(text))


def _milliseconds(rewrite: Rewrite) -> str:
    times = []
    for _ in range(7):
        start = time.perf_counter()
        rewrite(SHORT_SENTENCE)
        times.append(time.perf_counter() - start)
    return f"{1000 * median(times):.0f}"


def _guard_counts(alone: Correct, guarded: Correct, suite: Sequence[Case]) -> list[int]:
    """An edit of a word is harmful if no reference has it. Each kind is counted as made, and as stopped."""
    counts = [0, 0, 0, 0]
    for case in suite:
        wanted = set().union(*(word_edits(case.typed, meant) for meant in case.references))
        made, passed = word_edits(case.typed, alone(case.typed)), word_edits(case.typed, guarded(case.typed))
        for place, edits in enumerate((made - wanted, made - wanted - passed, made & wanted, (made & wanted) - passed)):
            counts[place] += len(edits)
    return counts


def _systems(corrector: Corrector, rewrite: Rewrite) -> tuple[Correct, Correct, Correct]:
    """Alone, alone behind the guard, and after the built-in pipeline."""
    return (
        cache(_by_sentence(rewrite)),
        cache(_by_sentence(lambda text: _applied(text, safe_fixes(corrector, text, rewrite(text))))),
        cache(lambda text: _applied(text, with_second_opinion(corrector, rewrite, text))),
    )


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("names", nargs="+", metavar="NAME", help="a folder or a hub name")
    arguments.add_argument("--time-only", action="store_true")
    options = arguments.parse_args()
    rewrites = {name.rpartition("/")[2]: load_rewriter(name, lambda progress: None).rewrite for name in options.names}
    table(
        ("Model", f"A sentence of {len(SHORT_SENTENCE)} bytes, ms"),
        [(n, _milliseconds(r)) for n, r in rewrites.items()],
    )
    if options.time_only:
        return

    corrector, suite = assemble(options.model).corrector, build_suite(options.data)[HALVES[options.half]]
    judge = corrector.judge_passages
    judged = cache(lambda text, start: list(judge(text, start)))  # Every system starts from the same built-in fixes.

    def judge_once(
        text: str, start: int = 0, known: Judged | None = None, history: WriterRecord | None = None
    ) -> Iterator[tuple[int, list[Fix]]]:
        return iter(judged(text, start))

    corrector.judge_passages = judge_once  # type: ignore[method-assign]
    systems: dict[str, Correct] = {"Nothing": str, "Built-in": lambda text: _applied(text, corrector.fixes(text))}
    guard_rows = []
    for name, rewrite in rewrites.items():
        alone, guarded, both = _systems(corrector, cache(rewrite))
        systems |= {f"{name} alone": alone, f"Built-in and {name}, guarded": both}
        guard_rows.append((name, *_guard_counts(alone, guarded, suite)))
    table(("Model", "Harmful edits", "Stopped", "Right edits", "Stopped"), guard_rows)

    def cell(correct: Correct, category: str) -> str:
        s = text_scores([(c.typed, c.references, correct(c.typed)) for c in suite if category in (c.category, "all")])
        return f"{s.cer:.3f} / {s.wer:.3f} / {100 * s.exact:.0f} / {100 * s.overcorrection:.1f}"

    categories = [*dict.fromkeys(case.category for case in suite), "all"]
    rows = ([category, *(cell(correct, category) for correct in systems.values())] for category in categories)
    table(("CER / WER / exact % / overcorrection %", *systems), rows)
    grammar = cases(options.data, "learner-grammar", options.half)
    scores = (
        gleu([(c["typed"], c["references"], correct(c["typed"])) for c in grammar]) for correct in systems.values()
    )
    table((f"learner-grammar, {len(grammar)} cases", *systems), [("GLEU", *(f"{100 * score:.1f}" for score in scores))])


if __name__ == "__main__":
    main()

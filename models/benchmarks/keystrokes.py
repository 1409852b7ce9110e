"""Keystrokes saved, beside Presage: python -m models.benchmarks.keystrokes DATA"""

from collections import deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache

from assistant.personal.store import PersonalStore
from assistant.prediction.predictor import Predictor, Suggestion
from assistant.prediction.showing import worth_showing
from assistant.text.words import begun_word, find_words, fold
from models.benchmarks.data import HALVES, lines, parser, table
from models.benchmarks.presage import presage
from models.benchmarks.product import assemble

SHOWN = 3
# From the text so far and the folded words passed over, to the words shown.
Suggest = Callable[[str, set[str]], Iterable[str]]


def saved_keys(line: str, suggest: Suggest) -> int:
    """A word that is shown saves its remaining letters and the space after it, less one key to accept."""
    saved = 0
    for word in find_words(line):
        passed: set[str] = set()
        for caret in range(word.start, word.end):
            shown = set(map(fold, suggest(line[:caret], passed)))
            if fold(word.text) in shown:
                saved += word.end - caret + line.startswith(" ", word.end) - 1
                break
            passed |= shown
    return saved


def savings(texts: Sequence[str], systems: Sequence[Suggest]) -> list[str]:
    """Each text is typed into an empty field."""
    saved = [[saved_keys(text, suggest) for suggest in systems] for text in texts]
    return [f"{100 * sum(column) / sum(map(len, texts)):.1f}" for column in zip(*saved, strict=True)]


def ours(predictor: Predictor) -> list[Suggest]:
    """With every guess shown, and as the overlay shows them."""

    @lru_cache(maxsize=500)
    def ranked(before: str) -> list[Suggestion]:
        return predictor.predict(before, 40).suggestions

    def always(before: str, passed: set[str]) -> list[str]:
        return [s.text for s in ranked(before) if fold(s.text) not in passed][:SHOWN]

    def overlay(before: str, passed: set[str]) -> list[str]:
        after_space = before.endswith(" ") or begun_word(before)
        return [s.text for s in worth_showing(ranked(before), passed)[:SHOWN] if after_space]

    return [always, overlay]


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--sources", nargs="+", default=["email"], help="also hc-blogs, hc-news and hc-twitter")
    arguments.add_argument("--characters", type=int, default=60_000, help="of each source")
    arguments.add_argument("--learning", action="store_true", help="learn a source's first half, and type its second")
    options = arguments.parse_args()
    parts, peer = assemble(options.model), presage(SHOWN)
    rows = []
    for source in options.sources:
        texts, room = [], options.characters
        for line in lines(options.data / "measure" / f"{source}.txt"):
            texts += [line] * ((room := room - len(line)) >= 0)
        systems = ours(parts.predictor)
        if options.learning:
            learned = replace(parts, store=PersonalStore(in_memory=True))
            deque(learned.learner.learn("\n".join(texts[: len(texts) // 2])), maxlen=0)
            texts, systems = texts[len(texts) // 2 :], [systems[0], ours(learned.predictor)[0]]
        texts = texts[HALVES[options.half]]
        rows.append((source, len(texts), *savings(texts, [*systems, lambda before, _: peer(before)])))
    columns = ("Before learning", "After learning") if options.learning else ("Ours", "At the overlay's threshold")
    table(("Keystrokes saved %", "Lines", *columns, "Presage"), rows)


if __name__ == "__main__":
    main()

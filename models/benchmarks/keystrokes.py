"""The benchmark of keystroke savings, beside Presage: python -m models.benchmarks.keystrokes DATA

Each line is typed into an empty field by a typist who takes a word as soon as it is among those shown.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache

from assistant.engine.overlay_content import Role
from assistant.prediction.predictor import Predictor, Suggestion
from assistant.prediction.showing import worth_showing
from assistant.service.model_set import ModelSet
from assistant.text.words import Word, begun_word, find_words, fold
from models.benchmarks.data import HALVES, benchmark_parser, first_texts, read_text_set
from models.benchmarks.headless import HeadlessEngine
from models.benchmarks.presage import Presage
from models.benchmarks.product import default_model_set, in_style
from models.benchmarks.report import percent, print_table

WORDS_SHOWN = 3
# Enough to leave three once the words that were passed over are out.
WORDS_RANKED = 40
# Long enough for the engine to count a shown word as read.
READING_TIME_S = 0.6

# A system under test: from the text so far and the folded words passed over, to the words that it shows.
Suggest = Callable[[str, set[str]], Iterable[str]]


class RankedWords:
    """The predictor's own ranking, with no engine around it."""

    def __init__(self, predictor: Predictor) -> None:
        self._predictor = predictor
        self._ranked = lru_cache(maxsize=500)(self._rank)

    def best(self, before: str, passed: set[str]) -> list[str]:
        """The best words that have not been passed over, however unlikely they are."""
        words = [suggestion.text for suggestion in self._ranked(before) if fold(suggestion.text) not in passed]
        return words[:WORDS_SHOWN]

    def above_threshold(self, before: str, passed: set[str]) -> list[str]:
        """The best words that are likely enough to show. There are none at a line's start or after punctuation."""
        likely = worth_showing(self._ranked(before), passed)[:WORDS_SHOWN]
        if before.endswith(" ") or begun_word(before):
            return [suggestion.text for suggestion in likely]
        return []

    def _rank(self, before: str) -> list[Suggestion]:
        return self._predictor.predict(before, WORDS_RANKED).suggestions


class OverlayWords:
    """The words that the style `list` really shows, read from the engine as the text is typed into it.

    So the engine decides what has been passed over, and where it stays silent: in a literal, in another language, or
    where a fix takes the words' place. Phrases and fixes save no keys here.
    """

    def __init__(self, models: ModelSet) -> None:
        self._engine = HeadlessEngine(in_style(models, "list"))

    def shown(self, before: str, _passed: set[str]) -> list[str]:
        """Types on as far as `before`, or else types it into a new field, and reads the overlay."""
        engine = self._engine
        if len(before) <= len(engine.text) or not before.startswith(engine.text):
            engine.focus_empty_field()
        for key in before.removeprefix(engine.text):
            engine.text += key
            engine.report_text()
        engine.answer()
        words = [item.edits[0].new for item in engine.overlay_items if item.role is Role.WORD]
        engine.wait(READING_TIME_S)
        return words


def keys_saved_by_taking(word: Word, caret: int, text: str) -> int:
    """A word that is taken saves its remaining letters and the space after it, less one key to accept."""
    inserted_end = word.end + 1 if text.startswith(" ", word.end) else word.end
    return inserted_end - caret - 1


def saved_keys_by_word(line: str, suggest: Suggest) -> Iterator[int]:
    """The keys that the system saves in each word of the line."""
    for word in find_words(line):
        passed: set[str] = set()
        for caret in range(word.start, word.end):
            shown = set(map(fold, suggest(line[:caret], passed)))
            if fold(word.text) in shown:
                yield keys_saved_by_taking(word, caret, line)
                break
            passed |= shown
        else:
            yield 0


def saved_keys(line: str, suggest: Suggest) -> int:
    return sum(saved_keys_by_word(line, suggest))


def _savings(lines: Sequence[str], systems: Mapping[str, Suggest]) -> list[str]:
    """For each system, the saved keys as a percentage of all characters."""
    saved = dict.fromkeys(systems, 0)
    for line in lines:  # They take each line in turn, while its rankings are still cached.
        for name, suggest in systems.items():
            saved[name] += saved_keys(line, suggest)
    characters = sum(map(len, lines))
    return [percent(keys / characters) for keys in saved.values()]


def main() -> None:
    parser = benchmark_parser(__doc__)
    parser.add_argument("--sources", nargs="+", default=["email"], help="also hc-blogs, hc-news and hc-twitter")
    parser.add_argument("--characters", type=int, default=60_000, help="of each source")
    parser.add_argument("--overlay", action="store_true", help="type into the engine, and take only what it shows")
    options = parser.parse_args()
    models = default_model_set(options.model)
    presage = Presage(WORDS_SHOWN)

    rows = []
    systems: dict[str, Suggest] = {}
    for source in options.sources:
        lines = first_texts(read_text_set(options.data, source), options.characters)
        ranked = RankedWords(models.predictor)
        if options.overlay:
            systems = {"Ours, as the overlay shows it": OverlayWords(models).shown}
        else:
            systems = {"Ours, always the top 3": ranked.best, "Ours, above the threshold": ranked.above_threshold}
        systems["Presage"] = lambda before, passed: presage.suggest(before)
        lines = lines[HALVES[options.half]]
        rows.append((source, len(lines), *_savings(lines, systems)))
    print_table(("Keystroke savings %", "Lines", *systems), rows)


if __name__ == "__main__":
    main()

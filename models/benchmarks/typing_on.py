"""The benchmark of the overlay under a fast typist: python -m models.benchmarks.typing_on DATA

Each text is typed into an empty field of the real engine, at 160 ms a key and with a pause now and then. The typist
types every letter, and the overlay is looked at after each. A word's first right guess counts as taken.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import astuple, dataclass, replace
from itertools import groupby
from pathlib import Path
from random import Random

from assistant.engine.caret_track import Anchor
from assistant.engine.overlay_content import Role
from assistant.engine.request_schedule import TYPING_PAUSE_S
from assistant.service.model_set import ModelSet
from assistant.text.words import Word, begun_word, find_words, fold
from models.benchmarks.data import HALVES, benchmark_parser, first_texts, read_case_set, read_text_set
from models.benchmarks.headless import LETTER_WIDTH_PX, HeadlessEngine
from models.benchmarks.keystrokes import keys_saved_by_taking
from models.benchmarks.product import default_model_set, in_style
from models.benchmarks.report import percent, print_table

KEY_INTERVAL_S = 0.16
PAUSE_S = 1.0
# About one pause in a sentence, which may come after any key.
PAUSES_PER_KEY = 0.02


@dataclass
class Counts:
    """What was seen while some text was typed. What a pause brings counts only where it outlasts the next key."""

    keys: int = 0
    # The keys after which any word was on show, and those after which the writer's own was among them.
    guesses: int = 0
    right_guesses: int = 0
    saved_keys: int = 0
    # How often the list's left edge moved while one word was typed.
    list_moves: int = 0

    def __add__(self, other: "Counts") -> "Counts":
        return Counts(*map(sum, zip(astuple(self), astuple(other), strict=True)))


class Typist:
    """A typist at one engine, who keeps count of what its overlay shows."""

    def __init__(self, models: ModelSet) -> None:
        self._engine = HeadlessEngine(models)
        self._random = Random(0)
        # Where the list stood when it was last seen, and for the word at which position.
        self._list_place: tuple[int, int] | None = None

    def type(self, text: str) -> Counts:
        self._engine.focus_empty_field()
        self._list_place = None
        counts = Counts(keys=len(text))
        word_at = {caret: word for word in find_words(text) for caret in range(word.start, word.end)}
        taken: set[Word] = set()
        for caret, key in enumerate(text, start=1):
            self._engine.text += key
            self._engine.report_text()
            self._engine.answer()
            shown = [fold(item.edits[0].new) for item in self._engine.overlay_items if item.role is Role.WORD]
            word = word_at.get(caret)
            if shown:
                counts.guesses += 1
            if word and fold(word.text) in shown:
                counts.right_guesses += 1
                if word not in taken:
                    taken.add(word)
                    counts.saved_keys += keys_saved_by_taking(word, caret, text)
            self._watch_list(counts)
            self._wait_for_next_key(counts)
        return counts

    def _wait_for_next_key(self, counts: Counts) -> None:
        if self._random.random() >= PAUSES_PER_KEY:
            self._engine.wait(KEY_INTERVAL_S)
            return
        self._engine.wait(TYPING_PAUSE_S + KEY_INTERVAL_S)
        self._engine.answer()
        self._watch_list(counts)
        self._engine.wait(PAUSE_S - TYPING_PAUSE_S - KEY_INTERVAL_S)

    def _watch_list(self, counts: Counts) -> None:
        overlay = self._engine.overlay
        if not overlay or not overlay.anchor or not any(item.role is Role.WORD for item in overlay.items):
            return
        word_start = len(self._engine.text) - len(begun_word(self._engine.text))
        place = (word_start, _left_edge(overlay.anchor))
        if self._list_place and self._list_place[0] == word_start and self._list_place != place:
            counts.list_moves += 1
        self._list_place = place


def _left_edge(anchor: Anchor) -> int:
    return anchor.x - LETTER_WIDTH_PX * len(anchor.letters)


def _writers_texts(data: Path, half: str, characters: int) -> Iterator[str]:
    """Yields the first messages of each writer, cut to an equal share of the characters."""
    messages = sorted(read_case_set(data, "writers"), key=lambda message: message["writer"])
    by_writer = [[message["text"] for message in own] for _, own in groupby(messages, lambda each: each["writer"])]
    for texts in by_writer:
        left = characters // len(by_writer)
        for text in texts[HALVES[half]]:
            if left > 0:
                yield text if len(text) <= left else text[:left].rpartition(" ")[0]
            left -= len(text)


def _row(models: ModelSet, style: str, texts: Iterable[str]) -> Sequence[object]:
    # Phrases are left out: they change no figure here, and take most of the time.
    styled = in_style(replace(models, settings=replace(models.settings, phrases=False)), style)
    counts = sum(map(Typist(styled).type, texts), Counts())
    shares = (counts.guesses / counts.keys, counts.right_guesses / counts.guesses, counts.saved_keys / counts.keys)
    return (style, f"{counts.keys:,}", *map(percent, shares), counts.list_moves)


def main() -> None:
    parser = benchmark_parser(__doc__)
    parser.add_argument("--characters", type=int, default=15_000, help="of each source")
    parser.add_argument("--styles", nargs="+", default=["adaptive", "list"])
    options = parser.parse_args()
    models = default_model_set(options.model)
    sources = {
        "email": first_texts(read_text_set(options.data, "email", options.half), options.characters),
        "writers": list(_writers_texts(options.data, options.half, options.characters)),
    }
    rows = [(source, *_row(models, style, texts)) for source, texts in sources.items() for style in options.styles]
    columns = ("Source", "Style", "Keys", "On show after % of keys", "Right %", "Keys saved %", "Moves within a word")
    print_table(columns, rows)


if __name__ == "__main__":
    main()

"""The real engine and service with no desktop, no window and no thread, for the benchmarks that type into them."""

import itertools
from collections.abc import Iterator, Mapping, Sequence

from assistant.engine.engine import Engine
from assistant.engine.overlay_content import Item, OverlayContent
from assistant.engine.status import Status
from assistant.personal.statistics import Tally
from assistant.personal.writing import Writing
from assistant.protocol.snapshot import Rect, Snapshot, snapshot_start
from assistant.protocol.surroundings import Surroundings
from assistant.service.model_set import ModelSet
from assistant.service.requests import SuggestionRequest, SuggestionResult
from assistant.service.suggestions import SuggestionService
from assistant.settings.chord import Chord
from assistant.text.edit import Edit

# The text stands on one endless line, in letters of this width.
LETTER_WIDTH_PX = 8


class HeadlessEngine:
    """An engine on a multi-line field whose caret is at the end, with a clock that moves only when it is told to.

    For each key, add it to `text`, call `report_text`, take steps from `work`, and `wait`. This object also stands in
    for the engine's desktop, its view and its worker.
    """

    def __init__(self, models: ModelSet, text: str = "") -> None:
        self.text = text
        self.overlay: OverlayContent | None = None
        self._field = ""
        self._window_start = 0
        self._now_s = 0.0
        self._snapshot_numbers = itertools.count()
        self._request: SuggestionRequest | None = None
        self._to_learn: list[Writing] = []
        self._service = SuggestionService(models)
        self._engine = Engine(models.settings, self, self, self, models.store, lambda: self._now_s)
        self._service.warm_up()
        self.report_text()

    @property
    def overlay_items(self) -> Sequence[Item]:
        return self.overlay.items if self.overlay else ()

    def focus_empty_field(self) -> None:
        """Moves to another field, which nothing has been typed into."""
        self._field = f"field {next(self._snapshot_numbers)}"
        self.text = ""
        self._window_start = 0
        self.report_text()

    def report_text(self) -> None:
        """Sends the engine a snapshot of the field, as the desktop helper does."""
        self._window_start = snapshot_start(self._window_start, len(self.text))
        snapshot = Snapshot(
            number=next(self._snapshot_numbers),
            field=self._field,
            application="",
            multi_line=True,
            offset=self._window_start,
            before=self.text[self._window_start :],
            after="",
            rectangle=Rect(LETTER_WIDTH_PX * len(self.text), 0, 1, 2 * LETTER_WIDTH_PX),
        )
        self._engine.handle(snapshot)

    def report_surroundings(self, surroundings: Surroundings) -> None:
        self._engine.handle(surroundings)

    def work(self) -> Iterator[SuggestionResult | None]:
        """Does the worker's job in steps. Yields each result once the engine has it, and None after other steps."""
        request = self._request
        self._request = None
        if request:
            for result in self._service.answers(request):
                if result:
                    self._engine.handle(result)
                yield result
        while self._to_learn:
            self._service.learn(self._to_learn.pop(0))
            yield None

    def answer(self) -> None:
        """Does the worker's job but for its work ahead, which changes nothing that is shown."""
        for result in self.work():
            if not result:
                break

    def wait(self, seconds: float) -> None:
        self._now_s += seconds
        self._engine.tick()

    # What the engine calls.

    def ask(self, request: SuggestionRequest) -> None:
        self._request = request

    def learn(self, writing: Writing) -> None:
        self._to_learn.append(writing)

    def show(self, content: OverlayContent | None) -> None:
        self.overlay = content

    def warn(self, message: str) -> None:
        raise RuntimeError(message)

    # Nothing is accepted, so the rest have nothing to do.

    def take_keys(self, seconds: Mapping[Chord, float]) -> None: ...

    def keep(self, chord: Chord) -> None: ...

    def give_back(self, chord: Chord) -> None: ...

    def edit(self, snapshot: int, edits: Sequence[Edit]) -> None: ...

    def read_field(self) -> None: ...

    def set_status(self, status: Status) -> None: ...

    def count(self, tally: Tally) -> None: ...

    def ask_to_pause(self) -> None: ...

"""A text field of our own, which drives the same engine as the desktop does and needs no permission."""

import itertools
import math
import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import cast

from PySide6.QtCore import QEvent, QMimeData, QRect, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit

from assistant.engine.engine import Engine
from assistant.engine.loop import Event
from assistant.errors import describe
from assistant.program import NAME
from assistant.protocol.desktop import CHARACTERS_AFTER_CARET, EditEnded, KeyTaken, Rect, Snapshot, snapshot_start
from assistant.service.loader import ModelStatus
from assistant.service.worker import WorkerClient
from assistant.settings.chord import Chord
from assistant.settings.declarations import Settings
from assistant.storage.document import MOST_CHARACTERS
from assistant.text.edit import Edit
from assistant.text.markup.window import window_opener
from assistant.ui.bridge import Bridge
from assistant.ui.chords import chord_of
from assistant.ui.messages import complain
from assistant.ui.services import Services

# This far into our own text, all of it is scanned for open markup. Beyond, the scan would hold the window up.
_OPENERS_WITHIN_CHARACTERS = 200_000


def units(text: str) -> int:
    """Its length as Qt counts."""
    return len(text.encode("utf-16-le")) // 2


class Editor(QPlainTextEdit):
    _answered = Signal(object)

    def __init__(self, services: Services, name: str, **overrides: int) -> None:
        """`overrides` are settings that differ in this field."""
        super().__init__()
        self.setAccessibleName(name)
        self.view, self._overrides = Bridge(), overrides
        self._numbers = itertools.count()
        self._start = 0
        self._opener = ""
        self._reported: Snapshot | None = None
        self._keys: dict[Chord, float] = {}
        self._given_back = False
        self._asked: list[tuple[int, Sequence[Edit]]] = []
        models = WorkerClient(services.worker, self._answered.emit)
        settings = self._own(services.preferences.now)
        self._engine = Engine(settings, self, self.view, models, services.words.add, time.monotonic)
        self._clock, self._reader = QTimer(self, singleShot=True), QTimer(self, singleShot=True, interval=0)
        self._clock.timeout.connect(lambda: self.handle(None))
        self._reader.timeout.connect(self.report)
        for changed in (self.textChanged, self.cursorPositionChanged, self.selectionChanged):
            changed.connect(self._reader.start)
        self._answered.connect(self.handle)
        self.view.counted.connect(services.statistics.count)
        self.view.warned.connect(services.bridge.warned)
        services.preferences.changed.connect(self._follow)
        services.bridge.model_changed.connect(self._on_model)
        self.report()

    def text(self) -> str:
        """`toPlainText` would turn no-break spaces into plain ones."""
        return self.document().toRawText().replace("\u2029", "\n")

    def span(self, start: int, end: int) -> QTextCursor:
        cursor = QTextCursor(self.document())
        cursor.setPosition(start)
        cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def caret_on_screen(self) -> QRect:
        box = self.cursorRect()
        return QRect(self.viewport().mapToGlobal(box.topLeft()), box.size())

    def suggest(self) -> None:
        self.report()
        self._engine.suggest()

    def report(self) -> None:
        snapshot = self._snapshot()
        if not self._reported or snapshot != replace(self._reported, number=snapshot.number):
            self._reported = snapshot
            self.handle(snapshot)

    def handle(self, event: Event | None) -> None:
        """None is the clock's tick."""
        try:
            self._engine.handle(event) if event else self._engine.tick()
            while self._asked:
                self._engine.handle(EditEnded(self._apply(*self._asked.pop())))
                self._reported = self._snapshot()
                self._engine.handle(self._reported)
        except Exception as error:
            self._engine.recover(describe(error))
        if math.isfinite(wait := self._engine.deadline() - time.monotonic()):
            self._clock.start(max(0, math.ceil(1000 * wait)))

    def take_keys(self, seconds: Mapping[Chord, float]) -> None:
        self._keys = {chord: time.monotonic() + length for chord, length in seconds.items()}

    def keep(self, chord: Chord) -> None:
        self._given_back = False

    def give_back(self, chord: Chord) -> None:
        self._given_back = True

    def edit(self, snapshot: int, edits: Sequence[Edit]) -> None:
        self._asked.append((snapshot, edits))

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.KeyPress, QEvent.Type.ShortcutOverride) and self._takes(cast(QKeyEvent, event)):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.InsertLineSeparator):  # Qt's own would be saved as U+2028.
            self.insertPlainText("\n")
        else:
            super().keyPressEvent(event)

    def insertFromMimeData(self, source: QMimeData) -> None:
        if self.document().characterCount() + len(source.text()) > MOST_CHARACTERS:
            complain(self, f"Nothing was pasted: the limit is {MOST_CHARACTERS:,} characters.")
        else:
            super().insertFromMimeData(source)

    def _takes(self, event: QKeyEvent) -> bool:
        self.report()
        if not (chord := chord_of(event)) or self._keys.get(chord, 0) <= time.monotonic():
            return False
        self._given_back = False
        if event.type() == QEvent.Type.KeyPress and not event.isAutoRepeat():
            self.handle(KeyTaken(chord))
        return not self._given_back

    def _apply(self, number: int, edits: Sequence[Edit]) -> bool:
        base, now = self._reported, self._snapshot()
        if not base or base.number != number or not now.continues(base, edits):
            return False
        whole, caret = now.before + now.after, self.textCursor()
        caret.beginEditBlock()
        for edit in sorted(edits, reverse=True):
            start = now.offset + units(whole[: edit.start - now.offset])
            self.span(start, start + units(edit.old)).insertText(edit.new)
        caret.endEditBlock()
        caret.setPosition(now.offset + units(now.edited(edits).before))
        self.setTextCursor(caret)
        return True

    def _snapshot(self) -> Snapshot:
        cursor = self.textCursor()
        caret = cursor.position()
        if (start := self._whole_character(snapshot_start(self._start, caret))) != self._start:
            earlier = self._between(0, start) if start <= _OPENERS_WITHIN_CHARACTERS else ""
            self._opener = window_opener(earlier, self._between(start, caret))
            self._start = start
        end = self._whole_character(min(caret + CHARACTERS_AFTER_CARET, self.document().characterCount() - 1))
        before, after, nowhere = self._between(start, caret), self._between(caret, end), Rect(0, 0, 1, 1)
        return Snapshot(
            next(self._numbers), NAME, NAME, True, start, before, after, nowhere, cursor.hasSelection(), self._opener
        )

    def _whole_character(self, position: int) -> int:
        """The position, or the one before it where that is the middle of an emoji."""
        return position - ("\udc00" <= self.document().characterAt(position) <= "\udfff")

    def _between(self, start: int, end: int) -> str:
        return self.span(start, end).selectedText().replace("\u2029", "\n")

    def _own(self, settings: Settings) -> Settings:
        return replace(settings, key_pause=None, **self._overrides)  # type: ignore[arg-type]

    def _follow(self, settings: Settings) -> None:
        self.handle(self._own(settings))

    def _on_model(self, status: ModelStatus) -> None:
        if not status.busy and self.isVisible():
            self.suggest()

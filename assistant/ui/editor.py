"""A text field of our own, which drives the same engine as the desktop does and needs no permission."""

import itertools
import math
import time
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, cast

from PySide6.QtCore import QEvent, QTimer, Signal
from PySide6.QtGui import QKeyEvent

from assistant.debug import log
from assistant.engine.engine import Engine, Event
from assistant.errors import describe
from assistant.program import NAME
from assistant.protocol.capacity import capacity_by_call
from assistant.protocol.reports import EditEnded, FieldRead, KeyTaken
from assistant.protocol.snapshot import (
    CHARACTERS_AFTER_CARET,
    MOST_REVIEWED_AFTER,
    MOST_REVIEWED_BEFORE,
    Rect,
    Snapshot,
    snapshot_start,
)
from assistant.protocol.surroundings import MOST_CHARACTERS_EACH_WAY, Surroundings, has_other_surroundings
from assistant.service.loader import ModelStatus
from assistant.service.worker import WorkerClient
from assistant.settings.chord import Chord
from assistant.settings.declarations import Settings
from assistant.text.edit import Edit
from assistant.text.markup.window import window_opener
from assistant.ui.chords import chord_of
from assistant.ui.engine_signals import EngineSignals
from assistant.ui.services import Services
from assistant.ui.text_edit import ExactTextEdit, caret_on_screen, utf16_length

# This far into our own text, all of it is scanned for open markup. Beyond, the scan would hold the window up.
_OPENERS_WITHIN_CHARACTERS = 200_000


class _PendingEdit(NamedTuple):
    """Edits that the engine has asked for, with the number of the snapshot that they were made for."""

    snapshot_number: int
    edits: Sequence[Edit]


class Editor(ExactTextEdit):
    """A text field with an engine of its own, which runs on Qt's thread and shares the app's worker.

    It plays the desktop helper's part, as a `TextTarget`. It sends the engine a snapshot after each change, keeps the
    taken keys from the text, and applies the engine's edits. What the engine shows goes out through `signals`.
    """

    _worker_answered = Signal(object)

    def __init__(self, services: Services, accessible_name: str, **overrides: Any) -> None:
        """`overrides` are settings that differ in this field."""
        super().__init__()
        self.setAccessibleName(accessible_name)
        self.signals = EngineSignals()
        self._overrides = overrides
        self._snapshot_numbers = itertools.count()
        self._snapshot_start = 0
        self._opener = ""
        self._last_snapshot: Snapshot | None = None
        self._taken_until: dict[Chord, float] = {}
        self._key_was_given_back = False
        self._pending_edits: list[_PendingEdit] = []
        self._is_field_wanted = False

        models = WorkerClient(services.worker, self._worker_answered.emit)
        settings = self._with_overrides(services.live_settings.current)
        self._engine = Engine(settings, self, self.signals, models, services.words, time.monotonic)
        self._deadline_timer = QTimer(self, singleShot=True)
        self._deadline_timer.timeout.connect(lambda: self.handle(None))
        # One key can send all three signals. The timer makes one snapshot of them.
        self._snapshot_timer = QTimer(self, singleShot=True, interval=0)
        self._snapshot_timer.timeout.connect(self._send_snapshot)
        for changed in (self.textChanged, self.cursorPositionChanged, self.selectionChanged):
            changed.connect(self._snapshot_timer.start)

        self._worker_answered.connect(self.handle)
        self.signals.counted.connect(services.statistics.count)
        self.signals.warned.connect(services.signals.warned)
        services.live_settings.changed.connect(self._on_settings_changed)
        services.signals.model_changed.connect(self._on_model_changed)
        services.words_watcher.changed.connect(self._suggest_if_visible)
        self._send_snapshot()

    def suggest(self) -> None:
        """Asks for suggestions at the caret, though nothing has been typed."""
        self._send_snapshot()
        self._engine.suggest()

    def snapshot_at(self, position: int) -> Snapshot:
        """Returns a snapshot as if the caret were there, for a question about that place."""
        start = self.character_start(snapshot_start(0, position))
        return self._snapshot_of(start, position, self._opener_at(start, position))

    def handle(self, event: Event | None) -> None:
        """Gives the engine an event, or None when its deadline is due, and makes the edits that it then asks for."""
        try:
            if event is None:
                self._engine.tick()
            else:
                self._engine.handle(event)
            while self._pending_edits:
                landed = self._apply(self._pending_edits.pop())
                self._engine.handle(EditEnded(landed))
                self._last_snapshot = self._snapshot()
                self._engine.handle(self._last_snapshot)
            if self._is_field_wanted:
                self._is_field_wanted = False
                self._engine.handle(self._whole_field(self._snapshot()))
        except Exception as error:
            self._engine.recover(describe(error))
        wait_s = self._engine.deadline() - time.monotonic()
        if math.isfinite(wait_s):
            self._deadline_timer.start(max(0, math.ceil(1000 * wait_s)))

    def take_keys(self, seconds: Mapping[Chord, float]) -> None:
        now = time.monotonic()
        self._taken_until = {chord: now + duration_s for chord, duration_s in seconds.items()}

    def keep(self, chord: Chord) -> None:
        self._key_was_given_back = False

    def give_back(self, chord: Chord) -> None:
        self._key_was_given_back = True

    def edit(self, snapshot: int, edits: Sequence[Edit]) -> None:
        """Notes the edits. `handle` makes them once the engine has returned, as the engine is not re-entrant."""
        self._pending_edits.append(_PendingEdit(snapshot, edits))

    def read_field(self) -> None:
        self._is_field_wanted = True

    def event(self, event: QEvent) -> bool:
        # Accepting a ShortcutOverride keeps a taken key from a menu that has the same shortcut.
        is_key = event.type() in (QEvent.Type.KeyPress, QEvent.Type.ShortcutOverride)
        if is_key and self._offer_key(cast(QKeyEvent, event)):
            event.accept()
            return True
        return super().event(event)

    def _offer_key(self, event: QKeyEvent) -> bool:
        """Hands the key to the engine if it has taken that chord. Returns whether the text must not get the key."""
        self._send_snapshot()
        chord = chord_of(event)
        if chord is None or self._taken_until.get(chord, 0) <= time.monotonic():
            return False
        self._key_was_given_back = False
        if event.type() == QEvent.Type.KeyPress and not event.isAutoRepeat():
            self.handle(KeyTaken(chord))
        return not self._key_was_given_back

    def _apply(self, pending: _PendingEdit) -> bool:
        """Makes the edits, as one step to undo, if the text still fits them. Returns whether it did."""
        base = self._last_snapshot
        current = self._snapshot()
        is_current = base and base.number == pending.snapshot_number and current.continues(base, pending.edits)
        if not all(map(current.covers, pending.edits)):
            current = self._whole_field(current).whole or current
        if not is_current or not all(map(current.holds, pending.edits)):
            log.debug("The edit for snapshot %s was dropped: the text has changed", pending.snapshot_number)
            return False
        if not all(map(current.can_make, pending.edits)):
            log.debug("The edit for snapshot %s was dropped: the field cannot take it", pending.snapshot_number)
            return False
        text = current.before + current.after
        caret = self.textCursor()
        text_start = caret.position() - utf16_length(current.before)
        caret.beginEditBlock()
        for edit in sorted(pending.edits, reverse=True):  # The last first, so that none moves another.
            start = text_start + utf16_length(text[: edit.start - current.offset])
            self.selection(start, start + utf16_length(edit.old)).insertText(edit.new)
        caret.endEditBlock()
        caret.setPosition(text_start + utf16_length(current.edited(pending.edits).before))
        self.setTextCursor(caret)
        return True

    def _whole_field(self, snapshot: Snapshot) -> FieldRead:
        """Returns all the text around the snapshot, up to a review's limits. Where it is cut, that is at a space."""
        caret = self.textCursor().position()
        text_end = self._text_end()
        start = self.character_start(max(0, caret - MOST_REVIEWED_BEFORE))
        end = self.character_start(min(caret + MOST_REVIEWED_AFTER, text_end))
        before = self.text_between(start, caret)
        after = self.text_between(caret, end)
        if start:
            _, _, before = before.partition(" ")
        if end < text_end:
            after, _, _ = after.rpartition(" ")
        whole = replace(snapshot, offset=snapshot.caret - len(before), before=before, after=after, opener="")
        return FieldRead(whole, is_cut=start > 0 or end < text_end)

    def _text_end(self) -> int:
        return self.document().characterCount() - 1  # Qt counts a line end after the last line.

    def _send_snapshot(self) -> None:
        """Sends the engine a snapshot, unless nothing has changed since the last."""
        snapshot = self._snapshot()
        if self._last_snapshot and snapshot == replace(self._last_snapshot, number=snapshot.number):
            return
        has_moved = not self._last_snapshot or has_other_surroundings(self._last_snapshot, snapshot)
        self._last_snapshot = snapshot
        self.handle(snapshot)
        if has_moved:
            self.handle(self._surroundings(snapshot))

    def _surroundings(self, snapshot: Snapshot) -> Surroundings:
        caret = self.textCursor().position()
        start = self.character_start(max(0, snapshot.offset - MOST_CHARACTERS_EACH_WAY))
        end = self.character_start(min(caret + MOST_CHARACTERS_EACH_WAY, self._text_end()))
        return Surroundings(self.text_between(start, snapshot.offset), self.text_between(caret, end))

    def _snapshot(self) -> Snapshot:
        caret = self.textCursor().position()
        start = self.character_start(snapshot_start(self._snapshot_start, caret))
        if start != self._snapshot_start:
            self._opener = self._opener_at(start, caret)
            self._snapshot_start = start
        return self._snapshot_of(start, caret, self._opener)

    def _opener_at(self, start: int, caret: int) -> str:
        earlier_text = self.text_between(0, start) if start <= _OPENERS_WITHIN_CHARACTERS else ""
        return window_opener(earlier_text, self.text_between(start, caret))

    def _snapshot_of(self, start: int, caret: int, opener: str) -> Snapshot:
        caret_box = caret_on_screen(self)
        end = self.character_start(min(caret + CHARACTERS_AFTER_CARET, self._text_end()))
        return Snapshot(
            number=next(self._snapshot_numbers),
            field=NAME,
            application=NAME,
            multi_line=True,
            offset=start,
            before=self.text_between(start, caret),
            after=self.text_between(caret, end),
            rectangle=Rect(caret_box.x(), caret_box.y(), 1, caret_box.height()),
            has_selection=self.textCursor().hasSelection(),
            opener=opener,
            room_lines=(self.viewport().width() - self.cursorRect().x()) / caret_box.height(),
            capacity=capacity_by_call(is_multi_line=True),
        )

    def _with_overrides(self, settings: Settings) -> Settings:
        """Returns the settings for this field. A pause is of the desktop's engine alone, so it has no key here."""
        return replace(settings, key_pause=None, **self._overrides)

    def _on_settings_changed(self, settings: Settings) -> None:
        self.handle(self._with_overrides(settings))

    def _on_model_changed(self, status: ModelStatus) -> None:
        if not status.busy:
            self._suggest_if_visible()

    def _suggest_if_visible(self) -> None:
        if self.isVisible():
            self.suggest()

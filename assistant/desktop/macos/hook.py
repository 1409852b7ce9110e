"""pynput's event tap. A key that must wait is dropped, and a copy is posted when its turn comes."""

import threading
from collections.abc import Callable
from typing import Any

import Quartz
from pynput import keyboard
from pynput._util.darwin import ListenerMixin

from assistant.desktop.core.hooked import PROBE_TIMEOUT_S
from assistant.desktop.core.key_queue import Key, KeyQueue
from assistant.desktop.macos import strokes
from assistant.desktop.macos.keys import KeyReader
from assistant.errors import UserError
from assistant.settings.chord import Chord

_KEYS = (Quartz.kCGEventKeyDown, Quartz.kCGEventKeyUp, Quartz.kCGEventFlagsChanged)
# Each with a code for its button that no key has, and whether that goes down.
_CLICKS = {
    Quartz.kCGEventLeftMouseDown: (-1, True),
    Quartz.kCGEventLeftMouseUp: (-1, False),
    Quartz.kCGEventRightMouseDown: (-2, True),
    Quartz.kCGEventRightMouseUp: (-2, False),
}
_DISABLED = (Quartz.kCGEventTapDisabledByTimeout, Quartz.kCGEventTapDisabledByUserInput)
# Seconds for a posted key to pass the tap, so that no newer one overtakes it.
_ROUND_TRIP = 0.05


class _Tap(keyboard.Listener):  # type: ignore[misc]
    """pynput's own also asks for the layout off the main thread, which macOS answers with a crash."""

    _EVENTS = sum(1 << kind for kind in (*_KEYS, *_CLICKS))
    port: Any = None

    def _run(self) -> None:
        ListenerMixin._run(self)

    def _create_event_tap(self) -> Any:
        self.port = super()._create_event_tap()
        return self.port

    def _handler(self, proxy: Any, kind: int, event: Any, context: Any) -> Any:
        try:
            return self._intercept(kind, event)
        except Exception:  # It would be thrown through the system's own code.
            return event


class MacHook:
    def __init__(self, ring: Callable[[], None]) -> None:
        self.key_queue: KeyQueue[Any] = KeyQueue(self._deliver, ring)
        self._ring, self._reader, self._has_passed = ring, KeyReader(), threading.Event()
        self._tap: _Tap | None = None
        self._is_disabled = False
        self._has_seen_probe = threading.Event()
        # The keys that were last taken for each chord. Under another layout, its sign is elsewhere.
        self._codes: dict[Chord, int] = {}

    def run(self, keys: bool, clicks: bool) -> None:
        """Clicks are always heard, because nothing else tells that the focus has moved."""
        if keys and self._is_disabled:
            # The permission may be gone, and then a tap that is switched on again blocks all input. A new helper asks.
            raise UserError("macOS switched the assistant's key tap off. It is being started again.")
        if keys and not self._tap:
            self._tap = _Tap(darwin_intercept=self._on_event)
            self._tap.start()
            self._tap.wait()
            if not self._tap.port:
                raise UserError(
                    "macOS lets the assistant hear no keys. Allow it under Accessibility in System Settings."
                )
        elif self._tap and not keys:
            tap, self._tap = self._tap, None
            tap.stop()
            Quartz.CGEventTapEnable(tap.port, False)  # Or keys would wait for a tap that nobody serves.
            Quartz.CFMachPortInvalidate(tap.port)

    def renew(self) -> None:
        """macOS says when it has switched the tap off, so `run` deals with that."""

    def can_hold_keys(self) -> bool:
        self._has_seen_probe.clear()
        strokes.probe()
        if self._has_seen_probe.wait(PROBE_TIMEOUT_S):
            return True
        if self._tap and Quartz.CGEventTapIsEnabled(self._tap.port):
            self.run(keys=False, clicks=False)
            self.run(keys=True, clicks=True)
        else:
            self._is_disabled = True  # macOS tells the tap only later.
        return False

    def after_taking(self, chord: Chord) -> None:
        """No modifier opens a menu here."""

    def press(self, chord: Chord) -> None:
        strokes.press(chord, code=self._codes.get(chord))

    def _on_event(self, kind: int, event: Any) -> Any:
        """Returning None swallows the event."""
        if kind in _DISABLED:
            self._is_disabled |= self._tap is not None and not Quartz.CGEventTapIsEnabled(self._tap.port)
            self._ring()
            return event
        tag = Quartz.CGEventGetIntegerValueField(event, Quartz.kCGEventSourceUserData)
        if tag == strokes.PROBE_TAG:
            self._has_seen_probe.set()
            return None
        if tag == strokes.TAG:
            self._has_passed.set()
            return event
        is_click = kind in _CLICKS
        passes = self._admit_click(kind, event) if is_click else self.key_queue.admit(self._reader.key_of(kind, event))
        if kind != Quartz.kCGEventKeyUp:
            self._ring()
        return event if passes else None

    def _admit_click(self, kind: int, event: Any) -> bool:
        """Whether a button goes on at once. During an edit it waits, as it would move the caret or the focus."""
        if self.key_queue.is_holding():
            return self.key_queue.admit(Key(Quartz.CGEventCreateCopy(event), *_CLICKS[kind]))
        self.key_queue.typed_keys.lose_track()
        return True

    def _deliver(self, key: Key[Any], passes: bool) -> None:
        if passes:
            self._has_passed.clear()
            strokes.post(key.event)
            self._has_passed.wait(_ROUND_TRIP)
            self._ring()
        else:
            self._codes |= dict.fromkeys(key.chords, key.code)

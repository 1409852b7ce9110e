"""macOS's event tap for keys and clicks, which pynput installs and runs."""

import threading
from collections.abc import Callable
from typing import Any, NamedTuple

import Quartz
from pynput import keyboard
from pynput._util.darwin import ListenerMixin

from assistant.debug import log
from assistant.desktop.core.hooked.hook import PROBE_TIMEOUT_S
from assistant.desktop.core.key_queue import KeyQueue
from assistant.desktop.core.pressed_keys import Key
from assistant.desktop.macos import strokes
from assistant.desktop.macos.keys import MacKeyReader
from assistant.errors import UserError
from assistant.settings.chord import Chord


class _ButtonAction(NamedTuple):
    """A mouse button's press or release."""

    code: int
    is_press: bool


# Codes for the key queue, which no key has.
_LEFT_BUTTON = -1
_RIGHT_BUTTON = -2
_ACTION_BY_CLICK_EVENT = {
    Quartz.kCGEventLeftMouseDown: _ButtonAction(_LEFT_BUTTON, is_press=True),
    Quartz.kCGEventLeftMouseUp: _ButtonAction(_LEFT_BUTTON, is_press=False),
    Quartz.kCGEventRightMouseDown: _ButtonAction(_RIGHT_BUTTON, is_press=True),
    Quartz.kCGEventRightMouseUp: _ButtonAction(_RIGHT_BUTTON, is_press=False),
}
_KEY_EVENTS = (Quartz.kCGEventKeyDown, Quartz.kCGEventKeyUp, Quartz.kCGEventFlagsChanged)
_TAP_DISABLED_EVENTS = (Quartz.kCGEventTapDisabledByTimeout, Quartz.kCGEventTapDisabledByUserInput)
# The longest wait for a posted key to pass the tap, so that no newer one overtakes it.
_ROUND_TRIP_TIMEOUT_S = 0.05


class _EventTap(keyboard.Listener):  # type: ignore[misc]
    """pynput's listener, cut down to a bare tap that gets clicks too.

    pynput's own also asks for the layout off the main thread, which macOS answers with a crash.
    """

    _EVENTS = sum(1 << kind for kind in (*_KEY_EVENTS, *_ACTION_BY_CLICK_EVENT))
    # The tap's CFMachPort, or None if macOS has refused to make one.
    port: Any = None

    def _run(self) -> None:
        ListenerMixin._run(self)

    def _create_event_tap(self) -> Any:
        self.port = super()._create_event_tap()
        return self.port

    def _handler(self, proxy: Any, kind: int, event: Any, context: Any) -> Any:
        try:
            return self._intercept(kind, event)
        except Exception as error:  # It would be thrown through the system's own code.
            log.debug("The tap failed, and let its event pass: %s", error)
            return event


class MacHook:
    """macOS's `Hook`: it offers each key and click to the key queue.

    macOS calls the tap in a thread of pynput's, before any application sees the event. A key that must wait is
    dropped there. When its turn comes, a copy is posted, whose tag lets it pass the tap.

    macOS switches off a tap that is slow to answer. So `can_hold_keys` proves the tap before each edit.
    """

    def __init__(self, wake: Callable[[], None]) -> None:
        """`wake` wakes the main thread, after each event that may have changed a field."""
        self.key_queue: KeyQueue[Any] = KeyQueue(self._deliver, wake)
        self._wake = wake
        self._reader = MacKeyReader()
        self._tap: _EventTap | None = None
        self._is_disabled = False
        self._has_seen_own_event = threading.Event()
        self._has_seen_probe = threading.Event()
        # The key that was last taken for each chord. Under another layout than the US one, its sign is elsewhere.
        self._code_by_chord: dict[Chord, int] = {}

    def run(self, keys: bool, clicks: bool) -> None:
        """Installs or removes the tap. It always gets clicks, because nothing else tells that the focus has moved."""
        if keys:
            self._install_tap()
        else:
            self._remove_tap()

    def renew(self) -> None:
        """Does nothing. macOS says when it has switched the tap off, and `run` deals with that."""

    def can_hold_keys(self) -> bool:
        """Posts a tagged key, and returns whether the tap saw it. A tap that did not, though it is on, is replaced."""
        self._has_seen_probe.clear()
        strokes.probe()
        if self._has_seen_probe.wait(PROBE_TIMEOUT_S):
            return True
        if self._tap and Quartz.CGEventTapIsEnabled(self._tap.port):
            log.debug("The tap did not see the probe, and is installed again")
            self._remove_tap()
            self._install_tap()
        else:
            log.debug("The tap did not see the probe, and is switched off")
            self._is_disabled = True  # macOS tells the tap only later.
        return False

    def after_taking(self, chord: Chord) -> None:
        """Does nothing, since no modifier opens a menu here."""

    def press(self, chord: Chord) -> None:
        """Sends the application a chord, which the tap lets pass."""
        strokes.press(chord, code=self._code_by_chord.get(chord))

    def _install_tap(self) -> None:
        if self._is_disabled:
            # The permission may be gone, and then a tap that is switched on again blocks all input. A new helper asks.
            raise UserError("macOS switched the assistant's key tap off. It is being started again.")
        if self._tap:
            return
        self._tap = _EventTap(darwin_intercept=self._on_event)
        self._tap.start()
        self._tap.wait()
        if not self._tap.port:
            raise UserError("macOS lets the assistant hear no keys. Allow it under Accessibility in System Settings.")

    def _remove_tap(self) -> None:
        tap = self._tap
        if not tap:
            return
        self._tap = None
        tap.stop()
        Quartz.CGEventTapEnable(tap.port, False)  # Or keys would wait for a tap that nobody serves.
        Quartz.CFMachPortInvalidate(tap.port)

    def _on_event(self, kind: int, event: Any) -> Any:
        """Returns the event to let it go on, or None to drop it."""
        if kind in _TAP_DISABLED_EVENTS:
            if self._tap is not None and not Quartz.CGEventTapIsEnabled(self._tap.port):
                log.debug("macOS has switched the tap off")
                self._is_disabled = True
            self._wake()
            return event
        tag = Quartz.CGEventGetIntegerValueField(event, Quartz.kCGEventSourceUserData)
        if tag == strokes.PROBE_TAG:
            self._has_seen_probe.set()
            return None
        if tag == strokes.OWN_EVENT_TAG:
            self._has_seen_own_event.set()
            return event
        if action := _ACTION_BY_CLICK_EVENT.get(kind):
            passes = self._admit_click(action, event)
        else:
            passes = self.key_queue.admit(self._reader.key_of(kind, event))
        if kind != Quartz.kCGEventKeyUp:
            self._wake()
        return event if passes else None

    def _admit_click(self, action: _ButtonAction, event: Any) -> bool:
        """Whether a button goes on at once. During an edit it waits, as it would move the caret or the focus."""
        if self.key_queue.is_holding():
            return self.key_queue.admit(Key(Quartz.CGEventCreateCopy(event), action.code, action.is_press))
        self.key_queue.typed_keys.lose_track()
        return True

    def _deliver(self, key: Key[Any], passes: bool) -> None:
        if not passes:
            self._code_by_chord |= dict.fromkeys(key.chords, key.code)
            return
        self._has_seen_own_event.clear()
        strokes.post(key.event)
        self._has_seen_own_event.wait(_ROUND_TRIP_TIMEOUT_S)
        self._wake()

"""Who is asked about each key: the helper that wants keys, or nobody."""

import importlib
import math
import select
import socket
import time
from functools import partial

from assistant import program
from assistant.desktop.core.wakeup import Readable
from assistant.desktop.kde.relay.context import GrabbedKey, KeyState
from assistant.desktop.kde.relay.helpers import HelperLink
from assistant.desktop.kde.relay.input_method import InputMethod
from assistant.desktop.kde.relay.wayland import WaylandConnection
from assistant.desktop.kde.relay_protocol import (
    FieldStatus,
    KeyAnswer,
    Notice,
    Request,
    TapControl,
    TryChord,
    WantKeys,
    Write,
    Written,
)
from assistant.desktop.linux.keys import MASK_BY_MODIFIER, NAME_BY_KEYSYM
from assistant.desktop.linux.keysyms import keysym_of
from assistant.program import VERSION
from assistant.settings.chord import Chord

# A grab that nobody needs is ended in a pause of this length, so that no key is under way just then.
_QUIET_TIME_S = 1.0


class Outdated(Exception):
    """The app has been upgraded since this process started. It ends, and KWin starts it from the new files."""


class Router:
    """The relay's main loop.

    A key goes to the newest helper that wants keys, unless the field is a secret one. Any other key goes straight on,
    though never ahead of one that a helper still holds. A helper that dies or hangs is dropped, and its keys go on too.
    """

    def __init__(self, wayland: WaylandConnection, server: socket.socket) -> None:
        self.input_method = InputMethod(wayland, self._route)
        self._wayland = wayland
        self._server = server
        self._helpers: list[HelperLink] = []
        # The keys that no helper is asked about, and that wait behind those that one was.
        self._backlog: list[GrabbedKey] = []
        self._last_key_at = 0.0

    def serve(self) -> None:
        """Acts on all that is known, and then waits for more."""
        self._drop_failed_helpers()
        self._release_backlog()
        self.input_method.advance(wants_keys=any(helper.wants_keys for helper in self._helpers))
        if time.monotonic() >= self._end_of_unneeded_grab():
            self.input_method.end_context()
            self._last_key_at = time.monotonic()
        self._wayland.flush()
        self._tell_helpers()
        sources: list[Readable] = [self._wayland, self._server, *self._helpers]
        readable, _, _ = select.select(sources, [], [], self._longest_wait_s())
        if self._wayland in readable:
            self.input_method.read_events()
            self._tell_helpers()
        if self._server in readable:
            if importlib.reload(program).VERSION != VERSION:
                raise Outdated
            connection, _address = self._server.accept()
            self._helpers.append(HelperLink(connection))
        for helper in self._helpers:
            if helper in readable:
                for message in helper.receive():
                    self._handle(helper, message)

    def _route(self, key: GrabbedKey) -> None:
        self._last_key_at = time.monotonic()
        listener = self._listener()
        if listener and not self._backlog:
            listener.ask(key)
        else:
            self._backlog.append(key)
            self._release_backlog()

    def _listener(self) -> HelperLink | None:
        if not (self.input_method.has_keys and self.input_method.may_show_keys):
            return None
        return next((helper for helper in reversed(self._helpers) if helper.wants_keys), None)

    def _handle(self, helper: HelperLink, message: Request | Notice) -> None:
        match message:
            case WantKeys(is_wanted):
                helper.wants_keys = is_wanted
            case KeyAnswer(number, passes):
                key = helper.answered(number)
                if key and passes:
                    self.input_method.deliver(key)
            case Write(departures=departures) if departures != self.input_method.departures:
                self._report_write(helper, was_sent=False)
            case Write(text, backspaces):
                self.input_method.write(text, backspaces, partial(self._report_write, helper))
            case TapControl():
                self.input_method.tap_control()
            case TryChord(chord):
                self._try_chord(Chord.parse(chord))

    def _report_write(self, helper: HelperLink, was_sent: bool) -> None:
        self._tell_helpers()  # First, so that it knows if the field has been left.
        helper.send(Written(was_sent))

    def _try_chord(self, chord: Chord) -> None:
        context = self.input_method.context
        if not (context and context.keymap and self._listener()):
            return
        named = (keysym for keysym, name in NAME_BY_KEYSYM.items() if name == chord.key)
        keysym = next(named, None) or keysym_of(chord.key.lower())
        if stroke := context.keymap.stroke(keysym, context.modifiers.present):
            mask = sum(MASK_BY_MODIFIER[name] for name in chord.modifiers)
            for state in (KeyState.PRESSED, KeyState.RELEASED):
                self._route(GrabbedKey(stroke.code, keysym, stroke.modifiers._replace(depressed=mask), state, context))

    def _drop_failed_helpers(self) -> None:
        for helper in list(self._helpers):
            if helper.has_failed or time.monotonic() >= helper.deadline:
                self._helpers.remove(helper)
                for key in helper.close():
                    self.input_method.deliver(key)

    def _release_backlog(self) -> None:
        if not self._is_any_key_held():
            for key in self._backlog:
                self.input_method.deliver(key)
            self._backlog = []

    def _is_any_key_held(self) -> bool:
        return any(helper.has_unanswered_keys for helper in self._helpers)

    def _tell_helpers(self) -> None:
        input_method = self.input_method
        reason = input_method.reason_to_stay_off
        listener = self._listener()
        for helper in self._helpers:
            name = reason.name if reason else ""
            helper.tell(FieldStatus(name, input_method.is_purpose_known, helper is listener, input_method.departures))

    def _end_of_unneeded_grab(self) -> float:
        """Returns when to end the grab, which is never while it is needed."""
        is_needed = self._listener() or self._is_any_key_held() or self.input_method.is_delivering
        return self._last_key_at + _QUIET_TIME_S if self.input_method.has_keys and not is_needed else math.inf

    def _longest_wait_s(self) -> float | None:
        if any(helper.has_failed for helper in self._helpers):
            return 0
        deadline = min([self._end_of_unneeded_grab(), *(helper.deadline for helper in self._helpers)])
        return None if math.isinf(deadline) else max(0, deadline - time.monotonic())

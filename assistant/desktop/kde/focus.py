"""The focus on Plasma: KWin says which window has it, AT-SPI which field, and the relay what kind that is."""

import contextlib
from collections.abc import Iterator

from assistant.desktop.core.field import Field
from assistant.desktop.core.helper import Helper
from assistant.desktop.core.keystroke_field import KeystrokeField
from assistant.desktop.core.parts import FocusUpdate, SettingCommand
from assistant.desktop.core.staying_off import Facts, is_terminal, reason_to_stay_off
from assistant.desktop.core.text import NoAnswer
from assistant.desktop.core.text_field import TextField
from assistant.desktop.kde.focused_window import KWinWindow, KWinWindowTracker
from assistant.desktop.kde.keyboard import KdeKeyboard
from assistant.desktop.linux.atspi.bus import AccessibilityBus, Accessible, AtspiSignal
from assistant.desktop.linux.atspi.focus import AtspiFocus
from assistant.desktop.linux.atspi.presence import has_active_window
from assistant.protocol.messages import SwitchApplications
from assistant.protocol.off import Off
from assistant.protocol.snapshot import Snapshot

_FOCUS_SIGNALS = ("StateChanged", "Activate", "Deactivate")
# A field may be on again a moment after these, so its keys are kept.
_PASSING_REASONS = (Off.AWAY, Off.UNREADABLE)


class KdeFocusTracker:
    """The `FocusTracker` for Plasma. It also decides when we want the keys: only in a field that may be read."""

    def __init__(
        self,
        helper: Helper,
        bus: AccessibilityBus,
        atspi: AtspiFocus[KWinWindow],
        windows: KWinWindowTracker,
        keyboard: KdeKeyboard,
    ) -> None:
        self._helper = helper
        self._bus = bus
        self._atspi = atspi
        self._windows = windows
        self._keyboard = keyboard
        # The active window's, once it has sent a signal.
        self._application: Accessible | None = None
        # Whether something that is no window, such as the tray's menu or the overview, has the keyboard.
        self._is_away = False
        # What the relay said against the last read. It tells us of a change only while we want keys.
        self._relays_reason: Off | None = None

    def follow(self) -> FocusUpdate:
        # The signals are fetched first, so that the window is at least as new as any of them.
        signals = self._bus.signals()
        if any(signal.member in _FOCUS_SIGNALS for signal in signals):
            self._windows.catch_up()
        has_changed = self._windows.follow()
        has_changed |= self._follow_departure()
        if self._atspi.follow_window(self._windows.current):
            has_changed = True
            self._is_away = False
            self._application = None
            self._keyboard.key_queue.typed_keys.lose_track()
            self._atspi.report_window()
        if not self._helper.is_paused:
            for signal in signals:
                self._follow_activity(signal)
                has_changed |= self._atspi.follow(signal)
        return FocusUpdate(self._field(), has_changed)

    def subscribe(self, state: Snapshot | Off) -> bool:
        # A terminal's keys are what tells us that its prompt for a password has ended.
        is_keystroke_field = isinstance(self._helper.field, KeystrokeField)
        self._keyboard.wakes_on_key_press = is_keystroke_field
        if isinstance(state, Off) and state not in (*_PASSING_REASONS, self._relays_reason) and not is_keystroke_field:
            self._keyboard.give_up_keys()
        return self._atspi.subscribe(state)

    def prepare_for(self, command: SettingCommand) -> None:
        if isinstance(command, SwitchApplications):
            self._atspi.wake_application()  # It may have been switched off until now.

    def facts_before_read(self, field: Field | Off) -> Iterator[Facts]:
        """Gathers what the field has told KWin of itself, and whether its keys come to us. No text is read before."""
        self._relays_reason = None
        if isinstance(field, Off):
            self._keyboard.give_up_keys()
            return
        if not self._keyboard.status.has_keys and isinstance(field, TextField) and not field.looks_ordinary():
            return  # The read gives the reason.
        status = self._keyboard.want_keys()
        reason = Off[status.reason] if status.reason else None
        if reason is Off.INNER_TERMINAL and isinstance(field, KeystrokeField):
            reason = None  # The user has turned this terminal on.
        facts = Facts(known_reason=reason, is_purpose_known=status.is_purpose_known, keys_reach_us=status.has_keys)
        self._relays_reason = reason_to_stay_off(facts)
        yield facts

    def _field(self) -> Field | Off:
        if not self._keyboard.connect():
            return Off.NO_VIRTUAL_KEYBOARD
        field = Off.AWAY if self._is_away else self._atspi.field()
        if field is Off.AWAY and self._helper.state is Off.NO_VIRTUAL_KEYBOARD:
            return Off.NO_FIELD  # Or the tray would go on saying that, while one of our own windows is in front.
        application = self._helper.application
        # Wayland tells of no click. So keys are followed only in a terminal, where a click moves no caret.
        has_no_text = field is Off.SHARES_NO_TEXT or isinstance(field, KeystrokeField)
        if has_no_text and not (application and is_terminal(application.names)):
            return Off.KEYS_NOT_FOLLOWED
        return field

    def _follow_activity(self, signal: AtspiSignal) -> None:
        window = self._windows.current
        if window is None or signal.member not in _FOCUS_SIGNALS:
            return
        with contextlib.suppress(NoAnswer):
            if self._bus.process_of(signal.source) == window.process:
                self._application = signal.source.application
                is_arrival = signal.member == "Activate" or bool(signal.detail)
                self._is_away = not is_arrival and self._has_lost_keyboard()

    def _has_lost_keyboard(self) -> bool:
        """KWin's active window stays the same under a menu, so its application is asked."""
        try:
            return self._application is not None and not has_active_window(self._bus, self._application)
        except NoAnswer:
            return False

    def _follow_departure(self) -> bool:
        """Deals with the relay's news that the focus has left a field. Returns whether there was any."""
        if not self._keyboard.has_left_field():
            return False
        self._keyboard.key_queue.typed_keys.lose_track()
        if isinstance(self._helper.state, Snapshot):
            self._is_away = self._has_lost_keyboard()
            self._helper.focus_left()
        return True

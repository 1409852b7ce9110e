"""The focus on X11: the server says which window has it, and AT-SPI which field."""

from assistant.desktop.core.helper import Helper
from assistant.desktop.core.parts import FocusUpdate, SettingCommand
from assistant.desktop.core.typed_keys import Keyboard
from assistant.desktop.linux.atspi.bus import AccessibilityBus
from assistant.desktop.linux.atspi.focus import AtspiFocus
from assistant.desktop.x11.connection import XConnection
from assistant.desktop.x11.field import X11Fields
from assistant.desktop.x11.focused_window import X11Window, X11WindowTracker
from assistant.desktop.x11.input_methods import InputMethods
from assistant.protocol.messages import SwitchApplications
from assistant.protocol.off import Off
from assistant.protocol.snapshot import Snapshot


class X11FocusTracker:
    """The `FocusTracker` for X11."""

    def __init__(
        self,
        helper: Helper,
        connection: XConnection,
        bus: AccessibilityBus,
        windows: X11WindowTracker,
        keyboard: Keyboard,
        input_methods: InputMethods,
        fields: X11Fields,
    ) -> None:
        self._helper = helper
        self._connection = connection
        self._bus = bus
        self._windows = windows
        self._keyboard = keyboard
        self._input_methods = input_methods
        self._atspi = AtspiFocus(helper, bus, fields, X11Window.is_open)

    def follow(self) -> FocusUpdate:
        # The signals are fetched first, so that the window is at least as new as any of them.
        signals = self._bus.signals()
        self._connection.dispatch_events()
        has_changed = self._atspi.follow_window(self._windows.current)
        if has_changed:
            self._keyboard.typed_keys.lose_track()
            self._input_methods.find_frameworks()
            self._atspi.report_window()
        if not self._helper.is_paused:
            for signal in signals:
                has_changed |= self._atspi.follow(signal)
        return FocusUpdate(Off.AWAY if self._windows.is_away else self._atspi.field(), has_changed)

    def subscribe(self, state: Snapshot | Off) -> bool:
        return self._atspi.subscribe(state)

    def prepare_for(self, command: SettingCommand) -> None:
        if isinstance(command, SwitchApplications):
            self._atspi.wake_application()  # It may have been switched off until now.

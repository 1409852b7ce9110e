"""The focus on GNOME: AT-SPI says which window and field have it, and IBus when it leaves a field."""

from assistant.desktop.core.helper import Helper
from assistant.desktop.core.keystroke_field import KeystrokeField
from assistant.desktop.core.parts import FocusUpdate, SettingCommand
from assistant.desktop.gnome.engine_control import EngineControl
from assistant.desktop.gnome.focused_window import WaylandWindow, WindowTracker
from assistant.desktop.linux.atspi.bus import AccessibilityBus
from assistant.desktop.linux.atspi.focus import AtspiFocus
from assistant.desktop.linux.ibus.engine import IBusEngine
from assistant.protocol.messages import Begin, SetPaused, SwitchApplications
from assistant.protocol.off import Off
from assistant.protocol.snapshot import Snapshot


class GnomeFocusTracker:
    """The `FocusTracker` for GNOME.

    Wayland names no window, so an application that is not on the accessibility bus shows only by this: keys pass
    through our engine while no known window is active.
    """

    def __init__(
        self,
        helper: Helper,
        bus: AccessibilityBus,
        atspi: AtspiFocus[WaylandWindow],
        ibus_engine: IBusEngine,
        engine_control: EngineControl,
    ) -> None:
        self._helper = helper
        self._bus = bus
        self._atspi = atspi
        self._ibus_engine = ibus_engine
        self._engine_control = engine_control
        self._windows = WindowTracker(bus)
        self._is_in_unknown_application = False

    def follow(self) -> FocusUpdate:
        signals = self._bus.signals()
        has_changed = self._follow_departure()
        if not self._helper.is_paused:
            for signal in signals:
                if self._windows.follow(signal):
                    has_changed |= self._follow_window()
                    has_changed |= self._atspi.follow(signal)
        if self._ibus_engine.was_typed_in and isinstance(self._helper.field, KeystrokeField):
            self._windows.drop_if_inactive()  # Nothing else shows that these keys still go to the terminal.
        has_changed |= self._follow_window()
        if self._ibus_engine.was_typed_in and self._is_window_wanted() and not self._helper.is_paused:
            self._find_window_that_is_typed_in()
        self._ibus_engine.was_typed_in = False
        return FocusUpdate(Off.SHARES_NO_TEXT if self._is_in_unknown_application else self._atspi.field(), has_changed)

    def subscribe(self, state: Snapshot | Off) -> bool:
        has_subscribed = self._atspi.subscribe(state)
        is_keystroke_field = isinstance(self._helper.field, KeystrokeField)
        self._ibus_engine.wakes_on_key_press = self._is_window_wanted() or is_keystroke_field
        self._engine_control.switch_off_if_unneeded(state)
        return has_subscribed

    def prepare_for(self, command: SettingCommand) -> None:
        match command:
            case Begin():
                self._windows.search()
                if not self._helper.is_paused:
                    self._engine_control.switch_on()
            case SetPaused():
                self._windows.search()  # No signal is followed during a pause.
            case SwitchApplications():
                self._atspi.wake_application()  # It may have been switched off until now.

    def _is_window_wanted(self) -> bool:
        """Returns whether no window is known to be active, and none has been searched for since."""
        return self._atspi.window is None and not self._is_in_unknown_application

    def _follow_departure(self) -> bool:
        """Deals with IBus's news that the focus has left a field. Returns whether there was any."""
        if not self._ibus_engine.has_left_field():
            return False
        self._windows.drop_if_inactive()
        self._ibus_engine.key_queue.typed_keys.lose_track()
        self._helper.focus_left()
        return True

    def _follow_window(self) -> bool:
        has_changed = self._atspi.follow_window(self._windows.current)
        if has_changed:
            self._is_in_unknown_application = False
            self._ibus_engine.key_queue.typed_keys.lose_track()
            self._atspi.report_window()
        return has_changed

    def _find_window_that_is_typed_in(self) -> None:
        self._windows.search()
        if not self._follow_window():
            self._is_in_unknown_application = True
            self._helper.application_focused(None)

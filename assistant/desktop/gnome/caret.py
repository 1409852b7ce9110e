"""Where the caret is on GNOME. IBus tells that, but for two kinds of application."""

import contextlib
from dataclasses import replace

from assistant.desktop.core.text import NoAnswer
from assistant.desktop.gnome.monitors import desktop_width, logical_monitors, scale_of
from assistant.desktop.gnome.surfaces import Surface
from assistant.desktop.linux.atspi.bus import Accessible
from assistant.desktop.linux.atspi.caret import CaretLocator
from assistant.desktop.linux.atspi.text import AtspiText
from assistant.desktop.linux.ibus.engine import IBusEngine
from assistant.desktop.x11.xwayland import Xwayland, scaled
from assistant.protocol.snapshot import NOWHERE, Rect

# How high two measures of one caret may be against each other. One of them takes two lines at a wrap.
_LOWEST_HEIGHT_RATIO = 0.75
_HIGHEST_HEIGHT_RATIO = 3


class IBusCaret:
    """The caret that IBus reports for one window, on Xwayland's screen, where the overlay is."""

    def __init__(self, ibus_engine: IBusEngine, xwayland: Xwayland, process: int) -> None:
        self._ibus_engine = ibus_engine
        self.is_on_xwayland = xwayland.has_focus_in(process)
        self.monitors = [] if self.is_on_xwayland else logical_monitors()
        # From the window's measures to Xwayland's.
        self.scale = xwayland.scale(desktop_width(self.monitors)) if self.monitors else 1.0

    def rectangle(self) -> Rect:
        return scaled(self._ibus_engine.caret, self.scale)


class GnomeCaret:
    """A text field's caret.

    A Wayland application that speaks to IBus itself tells it nothing of the caret, and Firefox tells it a key too
    late. For those, AT-SPI gives the caret's place in the window, and the shell the window's on the desktop.
    """

    def __init__(self, reported: IBusCaret, field: AtspiText, frame: Accessible | None) -> None:
        self._reported = reported
        self._is_reported_late = field.quirks.reports_caret_late and not reported.is_on_xwayland
        self._surface = Surface(field.bus, frame) if frame else None
        if self._is_reported_late:
            self._locator = CaretLocator(field, self._window_in_own_pixels, frame)
        else:
            quirks = replace(field.quirks, window_coordinates=True, scales_pixels=True)
            self._locator = CaretLocator(AtspiText(field.bus, field.target, quirks), self._window, frame)
        self.room_lines = self._locator.room_lines

    def rectangle(self, text: AtspiText, offset: int, before: str) -> Rect:
        reported = self._reported.rectangle()
        if self._is_reported_late or (reported == NOWHERE and before):
            with contextlib.suppress(NoAnswer):  # The snapshot's line in the log shows whether one was found.
                located = scaled(self._on_desktop(self._locator.rectangle(text, offset, before)), self._reported.scale)
                if reported == NOWHERE or _have_one_scale(located, reported):
                    return located
        return reported

    def _on_desktop(self, caret: Rect) -> Rect:
        """Firefox measures from the corner of its window's shadow, in the monitor's own pixels."""
        if not (self._is_reported_late and self._surface):
            return caret
        window = self._surface.box()
        inside = scaled(caret, 1 / scale_of(window, self._reported.monitors))
        return inside._replace(x=window.x + inside.x, y=window.y + inside.y)

    def _window_in_own_pixels(self) -> Rect:
        window = self._window()
        return scaled(window._replace(x=0, y=0), scale_of(window, self._reported.monitors))

    def _window(self) -> Rect:
        if not self._surface:
            raise NoAnswer
        return self._surface.rectangle()


def _have_one_scale(located: Rect, reported: Rect) -> bool:
    """On GNOME 43, Firefox may draw at 100% on a monitor at 200%. Its own measures are then half what we expect."""
    return _LOWEST_HEIGHT_RATIO <= located.height / reported.height <= _HIGHEST_HEIGHT_RATIO

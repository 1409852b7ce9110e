"""Key presses on the X server's own keyboard device, which look like a person's and unlike xdotool's."""

import random
import time
from contextlib import contextmanager
from typing import NamedTuple

from Xlib import XK
from Xlib.display import Display
from Xlib.ext import xinput, xtest
from Xlib.protocol import rq

from tests.desktop.keycodes import SHIFT

TAP_TIME_S = 0.02
# A key comes up this long before a press that it must not overlap.
RELEASE_MARGIN_S = 0.002
# No hold lasts through more presses than this.
MOST_OVERLAPPING_PRESSES = 8
_KEYSYMS = {"\n": XK.XK_Return, "\t": XK.XK_Tab, "\b": XK.XK_BackSpace}
# The level of a key that Shift selects.
_SHIFTED_LEVEL = 1
# XInput's DeviceKeyPress and DeviceKeyRelease, counted from its first event.
_DEVICE_KEY_PRESS = 1
_DEVICE_KEY_RELEASE = 2
_XTEST_FAKE_INPUT = 2


class _FakeDeviceInput(rq.Request):
    """XTEST's FakeInput request with its device field, which python-xlib leaves out."""

    _request = rq.Struct(
        rq.Card8("opcode"),
        rq.Opcode(_XTEST_FAKE_INPUT),
        rq.RequestLength(),
        rq.Card8("event_type"),
        rq.Card8("keycode"),
        rq.Pad(29),
        rq.Card8("device"),
    )


class _Press(NamedTuple):
    """A character's key, and when it goes down."""

    at_s: float
    keycode: int
    is_shifted: bool


class _KeyEvent(NamedTuple):
    """A key that goes down or comes up. These sort by their time."""

    at_s: float
    keycode: int
    is_down: bool


class Typist:
    """A fast typist, who presses the next key before the last one is up."""

    def __init__(self, session, seed=0):
        self._display = Display(session.screen)
        session.callback(self._display.close)
        self._random = random.Random(seed)
        self._shift_margin_s = session.SHIFT_MARGIN_S
        devices = self._display.xinput_query_device(xinput.AllDevices).devices
        self._device = next(device.deviceid for device in devices if device.name == "Xvfb keyboard")
        self._first_event = self._display.query_extension(xinput.extname).first_event
        # When `type` last pressed a key, by `time.monotonic`.
        self.last_press_at = 0.0

    def down(self, *keycodes):
        for keycode in keycodes:
            self._send(keycode, _DEVICE_KEY_PRESS)

    def up(self, *keycodes):
        for keycode in keycodes:
            self._send(keycode, _DEVICE_KEY_RELEASE)

    @contextmanager
    def holding(self, *keycodes):
        self.down(*keycodes)
        try:
            yield
        finally:
            self.up(*keycodes)

    def tap(self, *keycodes):
        """Presses and releases each key in turn."""
        for keycode in keycodes:
            self.down(keycode)
            time.sleep(TAP_TIME_S)
            self.up(keycode)
            time.sleep(TAP_TIME_S)

    def tap_instantly(self, *keycodes):
        for keycode in keycodes:
            self.down(keycode)
            self.up(keycode)

    def type(self, text, gap_s=(0.03, 0.05), hold_s=(0.04, 0.09)):
        """Types under the US layout. Each gap between presses, and each hold, is drawn from its range."""
        events = self._events(self._presses(text, gap_s), hold_s)
        start = time.monotonic()
        for event in sorted(events):
            time.sleep(max(0, start + event.at_s - time.monotonic()))
            if event.is_down:
                self.last_press_at = time.monotonic()
                self.down(event.keycode)
            else:
                self.up(event.keycode)
        self._display.sync()

    def keys_down(self):
        """The keycodes that the server takes to be down."""
        bits = int.from_bytes(bytes(self._display.query_keymap()), "little")
        return [keycode for keycode in range(bits.bit_length()) if bits & (1 << keycode)]

    def modifiers(self):
        """The mask of the modifiers that are down, latched or locked."""
        return self._display.screen().root.query_pointer().mask

    def _presses(self, text, gap_s):
        presses = []
        at_s = 0.0
        was_shifted = False
        for character in text:
            keycode, level = next(self._display.keysym_to_keycodes(_KEYSYMS.get(character, ord(character))))
            is_shifted = level == _SHIFTED_LEVEL
            gap = self._random.uniform(*gap_s)
            if is_shifted or was_shifted:
                gap = max(gap, 3 * self._shift_margin_s)  # Room for Shift to come up and go down again.
            at_s += gap
            presses.append(_Press(at_s, keycode, is_shifted))
            was_shifted = is_shifted
        return presses

    def _events(self, presses, hold_s):
        """A key comes up before it is pressed again, and before a key that differs from it in Shift."""
        events = []
        for next_index, press in enumerate(presses, start=1):
            release_at_s = press.at_s + self._random.uniform(*hold_s)
            for later in presses[next_index : next_index + MOST_OVERLAPPING_PRESSES]:
                if later.keycode == press.keycode or later.is_shifted != press.is_shifted:
                    release_at_s = min(release_at_s, later.at_s - RELEASE_MARGIN_S)
            events.append(_KeyEvent(press.at_s, press.keycode, is_down=True))
            events.append(_KeyEvent(release_at_s, press.keycode, is_down=False))
            if press.is_shifted:
                events.append(_KeyEvent(press.at_s - self._shift_margin_s, SHIFT, is_down=True))
                events.append(_KeyEvent(press.at_s + self._shift_margin_s, SHIFT, is_down=False))
        return events

    def _send(self, keycode, event):
        connection = self._display.display
        _FakeDeviceInput(
            display=connection,
            opcode=connection.get_extension_major(xtest.extname),
            event_type=self._first_event + event,
            keycode=keycode,
            device=self._device,
        )
        self._display.flush()

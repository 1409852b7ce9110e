"""A typist on the server's own keyboard device, whose key holds overlap as a fast person's do."""

import random
import time

from Xlib.display import Display
from Xlib.ext import xinput, xtest
from Xlib.protocol import rq

SHIFT = 50


class _FakeDeviceInput(rq.Request):
    _request = rq.Struct(
        *(rq.Card8("opcode"), rq.Opcode(2), rq.RequestLength(), rq.Card8("kind"), rq.Card8("keycode")),
        *(rq.Pad(29), rq.Card8("device")),
    )


class Typist:
    def __init__(self, session, seed=0):
        self._display, self._random = Display(session.screen), random.Random(seed)
        self.last_press, self._shift_time = 0.0, session.SHIFT_TIME
        session.callback(self._display.close)
        devices = self._display.xinput_query_device(xinput.AllDevices).devices
        self._device = next(device.deviceid for device in devices if device.name == "Xvfb keyboard")
        self._release = self._display.query_extension(xinput.extname).first_event + 2

    def key(self, keycode, down):
        opcode = self._display.display.get_extension_major(xtest.extname)
        kind = self._release - down
        _FakeDeviceInput(display=self._display.display, opcode=opcode, kind=kind, keycode=keycode, device=self._device)
        self._display.flush()

    def tap(self, *keycodes):
        for keycode in keycodes:
            for down in (True, False):
                self.key(keycode, down)
                time.sleep(0.02)

    def type(self, text, gap=(0.03, 0.05), hold=(0.04, 0.09)):
        """Under the US layout. A key comes up before it is pressed again, and before Shift changes."""
        presses, at = [], 0.0
        for character in text:
            keysym = {"\n": 0xFF0D, "\t": 0xFF09, "\b": 0xFF08}.get(character, ord(character))
            keycode, level = next(self._display.keysym_to_keycodes(keysym))
            is_near_shift = level == 1 or (presses and presses[-1][2])
            at += max(self._random.uniform(*gap), 3 * self._shift_time * bool(is_near_shift))
            presses.append((at, keycode, level == 1))
        events = []
        for index, (at, keycode, shifted) in enumerate(presses):
            later = [
                (when, code == keycode or shift != shifted) for when, code, shift in presses[index + 1 : index + 9]
            ]
            up = min([at + self._random.uniform(*hold), *(when - 0.002 for when, clashes in later if clashes)])
            events += [(at, keycode, True), (up, keycode, False)]
            if shifted:
                events += [(at - self._shift_time, SHIFT, True), (at + self._shift_time, SHIFT, False)]
        start = time.monotonic()
        for at, keycode, down in sorted(events):
            time.sleep(max(0, start + at - time.monotonic()))
            self.last_press = time.monotonic() if down else self.last_press
            self.key(keycode, down)
        self._display.sync()

    def keys_down(self):
        return [code for code in range(256) if self._display.query_keymap()[code // 8] >> code % 8 & 1]

    def modifiers(self):
        return self._display.screen().root.query_pointer().mask

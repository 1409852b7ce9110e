"""KWin's side of the input method protocol, as its source has it, for tests of the relay that choose each race."""

import os
import socket
import struct
import subprocess
from functools import cache

from assistant.desktop.linux.keys import CTRL, SHIFT

RELEASED = 0
PRESSED = 1
REPEATED = 2
LEFT_SHIFT = 42
LEFT_CONTROL = 29
_MASK_BY_CODE = {LEFT_SHIFT: SHIFT, LEFT_CONTROL: CTRL}
_FIRST_SERVER_ID = 0xFF000000
_DISPLAY = 1
_US_LAYOUT = 'xkb_keymap { xkb_keycodes {include "evdev"}; xkb_types {include "complete"}; '
_US_LAYOUT += 'xkb_compat {include "complete"}; xkb_symbols {include "pc+us"}; };'


@cache
def _keymap():
    return subprocess.run(
        ["xkbcomp", "-w", "0", "-xkb", "-", "-"], input=_US_LAYOUT.encode(), capture_output=True
    ).stdout


class FakeKWin:
    """A compositor that deals with the relay's requests only when `dispatch` is called.

    `typed` is what the application has got: each press as its scan code, with the modifiers that it had been told.
    `echoes_modifiers` is for the later versions, which tell the application of none while the keyboard is grabbed.
    """

    def __init__(self, echoes_modifiers=False):
        self._socket, self.client_socket = socket.socketpair()
        self._socket.setblocking(False)
        self.modifiers = 0
        self.modifiers_of_application = 0
        self.typed = []
        self.keys_down = set()
        self._echoes_modifiers = echoes_modifiers
        self._registry = None
        self._input_method = None
        self._context = None
        self._contexts_made = 0
        self._keyboard = None

    def close(self):
        self._socket.close()
        self.client_socket.close()

    def activate(self, purpose=0):
        if self._context is None:
            self._context = _FIRST_SERVER_ID + self._contexts_made
            self._contexts_made += 1
            self._send(self._input_method, 0, self._context)
        self._send(self._context, 2, 0, purpose)

    def deactivate(self):
        if self._context is not None:
            self._send(self._input_method, 1, self._context)
        self._context = None
        self._keyboard = None

    def repeat(self, code):
        """The repeat of a held key, which only later versions send."""
        self._send(self._keyboard, 3, 0, 0, code, REPEATED)

    def key(self, code, is_press):
        """A key of the user's."""
        before = self.modifiers
        mask = _MASK_BY_CODE.get(code, 0)
        self.modifiers = before | mask if is_press else before & ~mask
        if self._keyboard:
            self._send(self._keyboard, 3, 0, 0, code, is_press)
            if self.modifiers != before:
                self._send(self._keyboard, 4, 0, self.modifiers, 0, 0, 0)
        else:
            self._to_application(code, is_press)
        if not (self._keyboard and self._echoes_modifiers):
            self.modifiers_of_application = self.modifiers

    def dispatch(self):
        try:
            data = self._socket.recv(1 << 20)
        except BlockingIOError:
            return
        while data:
            target, opcode, size = struct.unpack_from("=IHH", data)
            self._handle(target, opcode, struct.unpack_from(f"={size // 4 - 2}I", data, 8))
            data = data[size:]

    def _handle(self, target, opcode, words):
        if target == _DISPLAY and opcode == 0:  # sync
            self._send(words[0], 0, 0)
            self._send(_DISPLAY, 1, words[0])
        elif target == _DISPLAY:  # get_registry
            (self._registry,) = words
            name = b"zwp_input_method_v1\0"
            self._send(self._registry, 0, 1, len(name), *struct.unpack("=5I", name), 1)
        elif target == self._registry:  # bind
            self._input_method = words[-1]
        elif target == self._context:
            self._handle_context(opcode, words)

    def _handle_context(self, opcode, words):
        if opcode == 9:  # grab_keyboard
            (self._keyboard,) = words
            descriptor = os.memfd_create("keymap")
            size = os.write(descriptor, _keymap())
            socket.send_fds(self._socket, [_message(self._keyboard, 0, 1, size)], [descriptor])
            os.close(descriptor)
            self._send(self._keyboard, 4, 0, self.modifiers, 0, 0, 0)
        elif opcode == 10:  # key
            self._to_application(code=words[2], state=words[3])
        elif opcode == 11:  # modifiers, which KWin takes for the keyboard's own
            self.modifiers = words[1]
            self.modifiers_of_application = words[1]

    def _to_application(self, code, state):
        if state == RELEASED:
            self.keys_down.discard(code)
            return
        if state == PRESSED and code in self.keys_down:
            return
        self.keys_down.add(code)
        if code not in _MASK_BY_CODE:
            self.typed.append((code, self.modifiers_of_application))

    def _send(self, target, opcode, *words):
        self._socket.sendall(_message(target, opcode, *words))


def _message(target, opcode, *words):
    return struct.pack(f"=IHH{len(words)}I", target, opcode, 8 + 4 * len(words), *words)

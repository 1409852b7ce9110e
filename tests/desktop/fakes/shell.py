"""gnome-shell as a client of a real IBus daemon, with what each version of Mutter makes of an engine's answers.

The behaviour is that of `js/misc/inputMethod.js`, `clutter-input-method.c` and `meta-wayland-keyboard.c`.
"""

import contextlib
import itertools
import socket
import threading
import time

from jeepney import DBusAddress, HeaderFields, MatchRule, MessageType, Properties, new_method_call, new_method_return
from jeepney.bus_messages import message_bus
from jeepney.io.threading import open_dbus_connection

from assistant.desktop.linux.ibus.daemon import IBUS
from tests.desktop.waiting import wait_for

RELEASE = 1 << 30
MODIFIERS = {"ctrl": 4, "alt": 8, "shift": 1}
KEYSYMS = {
    "ctrl": 0xFFE3,
    "alt": 0xFFE9,
    "shift": 0xFFE1,
    "Compose": 0xFF20,
    "Space": 0x20,
    "Tab": 0xFF09,
    "Enter": 0xFF0D,
    "Esc": 0xFF1B,
    "Backspace": 0xFF08,
    "Left": 0xFF51,
    "grave": 0xFE50,
    "acute": 0xFE51,
    "circumflex": 0xFE52,
    "diaeresis": 0xFE57,
    "caron": 0xFE5A,
}
NAMES = {keysym: name for name, keysym in KEYSYMS.items()}
# The assistant knows a digit by its place.
CODES = {"1": 2}
PREEDIT_AND_FOCUS = 1 | 8


class Peer:
    """A connection whose messages a thread of its own reads."""

    def __init__(self, address, receive):
        self._connection = open_dbus_connection(address)
        self._receive = receive
        self._serials = itertools.count(1000)
        self._callbacks = {}
        self._thread = threading.Thread(target=self._read)
        self._thread.start()

    def send(self, message, on_reply=None):
        serial = next(self._serials)
        self._callbacks[serial] = on_reply
        self._connection.send(message, serial=serial)

    def call(self, message):
        replies = []
        self.send(message, replies.append)
        return wait_for(lambda: replies, "an answer")[0].body

    def close(self):
        self._connection.sock.shutdown(socket.SHUT_RDWR)
        self._thread.join()
        self._connection.close()

    def _read(self):
        with contextlib.suppress(OSError):
            while True:
                message = self._connection.receive()
                if callback := self._callbacks.get(message.header.fields.get(HeaderFields.reply_serial)):
                    callback(message)
                else:
                    self._receive(message)


class Shell(contextlib.ExitStack):
    """A gnome-shell of one version, with a keyboard.

    `arrived` lists what the application gets: keys such as "ctrl+s", and committed texts in quotes.
    """

    def __init__(self, session, version):
        super().__init__()
        self.arrived = []
        self.preedit = ""
        self._version = version
        self._held = 0
        self._session = Peer(session.environment["DBUS_SESSION_BUS_ADDRESS"], self._tell_version)
        self.callback(self._session.close)
        self._session.call(message_bus.RequestName("org.gnome.Shell"))
        self._ibus = Peer(session.run("ibus", "address").strip(), self._on_signal)
        self.callback(self._ibus.close)
        (path,) = self._ibus.call(new_method_call(IBUS, "CreateInputContext", "s", ("gnome-shell",)))
        self._context = DBusAddress(path, IBUS.bus_name, "org.freedesktop.IBus.InputContext")
        self._ibus.call(message_bus.AddMatch(MatchRule(type="signal", path=path)))
        self.tell("SetCapabilities", "u", PREEDIT_AND_FOCUS)
        self.tell("FocusIn")

    def tell(self, method, signature=None, *arguments):
        self._ibus.call(new_method_call(self._context, method, signature, arguments))

    def set_content_type(self, purpose, hints):
        self._ibus.call(Properties(self._context).set("ContentType", "(uu)", (purpose, hints)))

    def tap(self, *chords):
        for chord in chords:
            names = chord.split("+")
            for name in names:
                self.key(name, down=True)
            for name in reversed(names):
                self.key(name, down=False)

    def key(self, name, down):
        keysym = KEYSYMS.get(name) or ord(name)
        state = self._held
        mask = MODIFIERS.get(name, 0)
        self._held = state | mask if down else state & ~mask
        answered = threading.Event()

        def on_answer(reply):
            if reply.body == (False,) and down:
                self._arrive(keysym, state if self._version >= (45, 0) else self._held)
            answered.set()

        code = CODES.get(name, 100 + keysym % 100)  # Any code outside the main block will do.
        body = (keysym, code, state if down else state | RELEASE)
        self._ibus.send(new_method_call(self._context, "ProcessKeyEvent", "uuu", body), on_answer)
        answered.wait(0.06)  # A finger does not wait for the answer, but takes this long.

    def expect(self, *arrived):
        wait_for(lambda: self.arrived == list(arrived), lambda: f"{arrived}, with {self.arrived} there", 6)
        time.sleep(0.1)
        assert self.arrived == list(arrived)

    def _arrive(self, keysym, modifiers):
        name = NAMES.get(keysym) or chr(keysym)
        if name not in MODIFIERS:
            held = [modifier for modifier, mask in MODIFIERS.items() if modifiers & mask]
            self.arrived.append("+".join([*held, name]))

    def _on_signal(self, message):
        match message.header.fields.get(HeaderFields.member), message.body:
            case "CommitText", ((_, (_, _, text, *_)),):
                self.arrived.append(f"'{text}'")
            case "UpdatePreeditText", ((_, (_, _, text, *_)), _, is_visible):
                self.preedit = text if is_visible else ""
            case "HidePreeditText", _:
                self.preedit = ""
            case "ForwardKeyEvent", (keysym, _, state) if not state & RELEASE:
                if not (50, 0) <= self._version <= (50, 3):
                    self._arrive(keysym, 0 if self._version >= (49, 1) else self._held)

    def _tell_version(self, message):
        if message.header.message_type is MessageType.method_call:
            self._session.send(new_method_return(message, "v", (("s", "{}.{}".format(*self._version)),)))

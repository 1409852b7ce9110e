"""The helper process for X11: puts the desktop's parts together."""

from functools import partial

from assistant.desktop.core.helper import Helper
from assistant.desktop.core.parts import Parts
from assistant.desktop.core.serving import serve
from assistant.desktop.core.text_field import TextField
from assistant.desktop.linux.atspi.bus import AccessibilityBus
from assistant.desktop.x11.connection import XConnection
from assistant.desktop.x11.field import X11Fields
from assistant.desktop.x11.focus import X11FocusTracker
from assistant.desktop.x11.focused_window import X11WindowTracker
from assistant.desktop.x11.input_methods import InputMethods
from assistant.desktop.x11.key_grabs import KeyGrabs
from assistant.desktop.x11.key_listener import KeyListener
from assistant.desktop.x11.key_sender import KeySender
from assistant.desktop.x11.keyboard import X11KeyTaker, input_facts
from assistant.desktop.x11.loop import X11Loop


def make_parts(helper: Helper) -> Parts:
    connection = XConnection()
    bus = AccessibilityBus()
    input_methods = InputMethods()
    # The connection hands each event to its handlers in the order in which they are made here.
    windows = X11WindowTracker(connection)
    sender = KeySender(connection)
    keyboard = KeyListener(connection)
    # A window that shares its text is known to heed keys that are sent straight to it.
    grabs = KeyGrabs(connection, windows, sender, lambda: isinstance(helper.field, TextField))
    fields = X11Fields(connection, keyboard, sender)
    return Parts(
        focus=X11FocusTracker(helper, connection, bus, windows, keyboard, input_methods, fields),
        key_taker=X11KeyTaker(helper, grabs, sender),
        keyboard=keyboard,
        loop=X11Loop(helper, connection, bus, input_methods, grabs),
        input_facts=partial(input_facts, input_methods),
    )


if __name__ == "__main__":
    serve(make_parts)

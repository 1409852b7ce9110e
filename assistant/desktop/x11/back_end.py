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
    server = XConnection()
    bus = AccessibilityBus()
    input_methods = InputMethods()
    # The server hands each event to its listeners in the order in which they are made here.
    windows = X11WindowTracker(server)
    strokes = KeySender(server)
    keyboard = KeyListener(server)
    # A window that shares its text is known to heed keys that are sent straight to it.
    grabs = KeyGrabs(server, windows, strokes, lambda: isinstance(helper.field, TextField))
    fields = X11Fields(server, keyboard, strokes)
    return Parts(
        focus=X11FocusTracker(helper, server, bus, windows, keyboard, input_methods, fields),
        key_taker=X11KeyTaker(helper, grabs, strokes),
        keyboard=keyboard,
        loop=X11Loop(helper, server, bus, input_methods, grabs),
        input_facts=partial(input_facts, input_methods),
    )


if __name__ == "__main__":
    serve(make_parts)

"""Keys that are heard in one field of a window that shares no text never come back in another."""

import contextlib

from Xlib import X
from Xlib.display import Display


def test_the_focus_moves_to_another_field_with_no_key_or_click(session, listener):
    """Motif and Xt give each field an X window of its own."""
    with contextlib.closing(Display(session.screen)) as display:
        top = display.screen().root.create_window(0, 0, 400, 200, 0, X.CopyFromParent)
        top.set_wm_class("motif", "Motif")
        top.set_wm_name("two fields")
        first = top.create_window(0, 0, 400, 100, 0, X.CopyFromParent)
        second = top.create_window(0, 100, 400, 100, 0, X.CopyFromParent)
        top.map_sub_windows()
        top.map()
        display.sync()
        session.focus("two fields")
        listener.switch(on_in=["motif"])
        listener.sees("")
        for field, text in ((first, "one"), (second, "two")):
            field.set_input_focus(X.RevertToParent, X.CurrentTime)
            display.sync()
            session.type(text)
            listener.sees(text)

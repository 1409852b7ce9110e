"""IBus, the input method framework through which keys come on Wayland.

Wayland shows keys to no other program, but it does pass each one through the input method. So we are one:

    keyboard -> gnome-shell -> IBus daemon -> our engine, which answers "pass it on" or "handled"
                     `-> application, once that answer is back

An "engine" here is IBus's word for an input method, and has nothing to do with `assistant.engine`.
"""

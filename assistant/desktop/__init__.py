"""The desktops, and the helper process that reads their fields, takes their keys and makes the edits.

`core` has the one helper. Each desktop's folder supplies the helper's parts, under the same file names:

    back_end.py   the helper process's entry point, which puts the parts together
    focus.py      which application and field have the keyboard
    field.py      access to that field's text
    keyboard.py   taking keys, and whether another input method has them
    loop.py       waiting for the desktop's events, unless the shared polling loop does that
    system.py     checks and repairs, which run in the tray's process

`linux` has what the Linux desktops share, and `core.hooked` what Windows and macOS do. `choose` picks the desktop.
"""

"""A Windows helper that pauses in each edit, with the word selected.

It then makes the file in its first argument, and goes on once that is removed.
With the argument `drop`, its hooks are removed before its first edit, as Windows does to a slow one and Wine does not.
"""

import sys
from pathlib import Path

from pynput._util.win32 import SystemHook

from assistant.desktop.core.hooked.keyboard import HookedKeyTaker
from assistant.desktop.core.serving import serve
from assistant.desktop.core.waiting import wait_until
from assistant.desktop.windows.back_end import make_parts
from assistant.desktop.windows.classic_text import ClassicText

SELECTED = Path(sys.argv[1])
write = ClassicText.write
schedule_edits = HookedKeyTaker.schedule_edits


def write_late(text, new):
    SELECTED.touch()
    wait_until(lambda: not SELECTED.exists(), seconds=10)
    write(text, new)


def drop_hooks_and_schedule(key_taker, command):
    """Loses the hooks once, if the helper was started with `drop`."""
    if "drop" in sys.argv:
        sys.argv.remove("drop")
        for hook in list(SystemHook._HOOKS.values()):
            assert SystemHook._UnhookWindowsHookEx(hook._hook)
    schedule_edits(key_taker, command)


ClassicText.write = write_late
HookedKeyTaker.schedule_edits = drop_hooks_and_schedule
serve(make_parts)

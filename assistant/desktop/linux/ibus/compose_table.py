"""The user's Compose sequences, from the files that IBus's `xkb:` engines read."""

import ctypes
import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from assistant.desktop.linux.keysyms import COMPOSED, COMPOSING, library

_TEXT_FORMAT = 1
# libxkbcommon would otherwise print each line of a user's file that it cannot parse.
_LOG_ONLY_CRITICAL = 10
_LONGEST_RESULT_BYTES = 1024


class ComposeTable:
    """The user's own files, the locale's table and the standard one, of which the first to know a sequence wins.

    Left to itself, libxkbcommon reads ~/.XCompose *instead of* the standard table. IBus reads both.
    """

    def __init__(self) -> None:
        context = library.xkb_context_new(0)
        library.xkb_context_set_log_level(context, _LOG_ONLY_CRITICAL)
        locale = _utf8_locale().encode()
        self._states: list[int] = []
        for source in (*_users_files(), b'include "%L"', b'include "%S/en_US.UTF-8/Compose"'):
            lines = source + b"\n"  # A last line that does not end is ignored.
            if table := library.xkb_compose_table_new_from_buffer(context, lines, len(lines), locale, _TEXT_FORMAT, 0):
                self._states.append(library.xkb_compose_state_new(table, 0))

    def look_up(self, keysyms: Sequence[int]) -> str | None:
        """The text of a whole sequence, "" for the beginning of one, and None for any other keys."""
        for state in self._states:
            library.xkb_compose_state_reset(state)
            status = COMPOSING
            for keysym in keysyms:
                if status != COMPOSING:
                    break
                library.xkb_compose_state_feed(state, keysym)
                status = library.xkb_compose_state_get_status(state)
            else:
                if status == COMPOSING:
                    return ""
                if status == COMPOSED:
                    text = ctypes.create_string_buffer(_LONGEST_RESULT_BYTES)
                    library.xkb_compose_state_get_utf8(state, text, len(text))
                    return text.value.decode(errors="ignore") or None
        return None


def _utf8_locale() -> str:
    """The tables of other encodings hold no text that IBus could carry."""
    chosen = os.environ.get("LC_ALL") or os.environ.get("LC_CTYPE") or os.environ.get("LANG") or "C"
    language = chosen.partition(".")[0].partition("@")[0]
    return f"{language}.UTF-8"


def _users_files() -> Iterator[bytes]:
    config = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config")
    paths = [Path.home() / ".XCompose", *(config / folder / "Compose" for folder in ("ibus", "gtk-4.0", "gtk-3.0"))]
    if chosen := os.environ.get("XCOMPOSEFILE"):
        paths.insert(0, Path(chosen))
    for path in paths:
        try:
            yield path.read_bytes()
        except OSError:
            continue

"""The user's Compose sequences, from the files that IBus's `xkb:` engines read."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from assistant.debug import log
from assistant.desktop.linux.xkbcommon import NO_FLAGS, ComposeState, ComposeStatus, libxkbcommon

_TEXT_FORMAT = 1
# libxkbcommon would otherwise print each line of a user's file that it cannot parse.
_LOG_ONLY_CRITICAL = 10
_LONGEST_RESULT_BYTES = 1024
# In a Compose file, %L is the locale's own file, and %S the folder of all locales.
_LOCALE_SOURCE = b'include "%L"'
_STANDARD_SOURCE = b'include "%S/en_US.UTF-8/Compose"'


class ComposeTable:
    """The user's own files, the locale's table and the standard one, of which the first to know a sequence wins.

    Left to itself, libxkbcommon reads ~/.XCompose *instead of* the standard table. IBus reads both, so each source is
    loaded as a table of its own.
    """

    def __init__(self) -> None:
        context = libxkbcommon.xkb_context_new(NO_FLAGS)
        libxkbcommon.xkb_context_set_log_level(context, _LOG_ONLY_CRITICAL)
        locale = _utf8_locale().encode()
        self._states: list[ComposeState] = []
        for source in (*_users_files(), _LOCALE_SOURCE, _STANDARD_SOURCE):
            lines = source + b"\n"  # A last line that does not end is ignored.
            table = libxkbcommon.xkb_compose_table_new_from_buffer(
                context, lines, len(lines), locale, _TEXT_FORMAT, NO_FLAGS
            )
            if table:
                self._states.append(ComposeState(table))

    def look_up(self, keysyms: Sequence[int]) -> str | None:
        """Returns the text of a whole sequence, "" for the beginning of one, and None for any other keys."""
        for state in self._states:
            status = _status_after(state, keysyms)
            if status is ComposeStatus.COMPOSING:
                return ""
            if status is ComposeStatus.COMPOSED:
                return state.composed_utf8(_LONGEST_RESULT_BYTES).decode(errors="ignore") or None
        return None


def _status_after(state: ComposeState, keysyms: Sequence[int]) -> ComposeStatus:
    """Feeds one table the keys from its start. A sequence that ends before the last key counts as none."""
    state.reset()
    status = ComposeStatus.COMPOSING
    for keysym in keysyms:
        if status is not ComposeStatus.COMPOSING:
            return ComposeStatus.NOTHING
        status = state.feed(keysym)
    return status


def _utf8_locale() -> str:
    """Returns the user's locale in UTF-8, since the tables of other encodings hold no text that IBus could carry."""
    chosen = os.environ.get("LC_ALL") or os.environ.get("LC_CTYPE") or os.environ.get("LANG") or "C"
    without_encoding, _, _ = chosen.partition(".")
    language, _, _ = without_encoding.partition("@")
    return f"{language}.UTF-8"


def _users_files() -> Iterator[bytes]:
    """Yields the content of each Compose file that the user has, the one that wins first."""
    config = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config")
    paths = [Path.home() / ".XCompose", *(config / folder / "Compose" for folder in ("ibus", "gtk-4.0", "gtk-3.0"))]
    if chosen := os.environ.get("XCOMPOSEFILE"):
        paths.insert(0, Path(chosen))
    for path in paths:
        try:
            yield path.read_bytes()
        except FileNotFoundError:
            continue
        except OSError as error:
            log.debug("A Compose file cannot be read: %s", error)

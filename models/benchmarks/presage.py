"""Presage (Debian's `presage`), the peer for word prediction."""

import ctypes
import tempfile
from pathlib import Path

_CONTEXT_CHARACTERS = 1000
_BUFFER_BYTES = 4096
# Presage calls one such function for the text before the caret, and one for the text after it.
_TextCallback = ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_void_p)


class Presage:
    """Presage through its C interface, with learning off."""

    def __init__(self, count: int) -> None:
        self._library = ctypes.CDLL("libpresage.so.1")
        self._before = ctypes.create_string_buffer(_BUFFER_BYTES)
        self._after = ctypes.create_string_buffer(1)
        # The callbacks must live for as long as the library may call them.
        self._give_before = _TextCallback(lambda _: ctypes.addressof(self._before))
        self._give_after = _TextCallback(lambda _: ctypes.addressof(self._after))
        self._handle = ctypes.c_void_p()
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "presage.xml")
            path.write_text(_settings_without_learning(), encoding="utf-8")
            error = self._library.presage_new_with_config(
                self._give_before, None, self._give_after, None, bytes(path), ctypes.byref(self._handle)
            )
        if error:
            raise RuntimeError("Presage does not start.")
        self._library.presage_config_set(self._handle, b"Presage.Selector.SUGGESTIONS", str(count).encode())

    def suggest(self, before: str) -> list[str]:
        self._before.value = before[-_CONTEXT_CHARACTERS:].encode("ascii", "replace")
        array = ctypes.POINTER(ctypes.c_char_p)()
        if self._library.presage_predict(self._handle, ctypes.byref(array)):
            raise RuntimeError("Presage failed to predict.")
        words: list[str] = []
        while word := array[len(words)]:  # A null pointer ends the array.
            words.append(word.decode(errors="replace"))
        self._library.presage_free_string_array(array)
        return words


def _settings_without_learning() -> str:
    settings = Path("/etc/presage.xml").read_text(encoding="utf-8")
    settings = settings.replace("<ONLINE_LEARNING>yes", "<ONLINE_LEARNING>no")
    return settings.replace(" UserSmoothedNgramPredictor", "")

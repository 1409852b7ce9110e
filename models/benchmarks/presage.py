"""Presage (Debian's `presage`), through its C interface, with learning off."""

import ctypes
import tempfile
from collections.abc import Callable
from pathlib import Path

_Stream = ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_void_p)


def presage(count: int) -> Callable[[str], list[str]]:
    library = ctypes.CDLL("libpresage.so.1")
    past, future = ctypes.create_string_buffer(4096), ctypes.create_string_buffer(1)
    streams = _Stream(lambda _: ctypes.addressof(past)), _Stream(lambda _: ctypes.addressof(future))
    settings = Path("/etc/presage.xml").read_text(encoding="utf-8")
    settings = settings.replace("<ONLINE_LEARNING>yes", "<ONLINE_LEARNING>no").replace(
        " UserSmoothedNgramPredictor", ""
    )
    handle = ctypes.c_void_p()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "presage.xml")
        path.write_text(settings, encoding="utf-8")
        if library.presage_new_with_config(streams[0], None, streams[1], None, bytes(path), ctypes.byref(handle)):
            raise RuntimeError("Presage does not start.")
    library.presage_config_set(handle, b"Presage.Selector.SUGGESTIONS", str(count).encode())

    def suggest(before: str, _kept_alive: object = streams) -> list[str]:
        past.value = before[-1000:].encode("ascii", "replace")
        words = ctypes.POINTER(ctypes.c_char_p)()
        if library.presage_predict(handle, ctypes.byref(words)):
            raise RuntimeError("Presage failed to predict.")
        found: list[str] = []
        while word := words[len(found)]:
            found.append(word.decode(errors="replace"))
        library.presage_free_string_array(words)
        return found

    return suggest

"""The name that a program gives itself in its version resource, which is the one that Task Manager shows."""

import ctypes
from ctypes.wintypes import UINT, WORD
from functools import lru_cache

from assistant.desktop.windows.win32 import api

# A language, and the code page of its strings.
_Translation = WORD * 2
# US English in UTF-16. Many programs have their strings there, whichever translation they name.
_USUAL_TRANSLATION = "040904b0"


@lru_cache(maxsize=64)
def file_description(path: str) -> str:
    """Returns the executable's description, such as "Microsoft Word" for WINWORD.EXE, or "" if it has none."""
    size = api.GetFileVersionInfoSizeW(path, None)
    resource = ctypes.create_string_buffer(size)
    if not size or not api.GetFileVersionInfoW(path, 0, size, resource):
        return ""
    translations = [_USUAL_TRANSLATION]
    address, length = _value_in(resource, r"\VarFileInfo\Translation")
    if length >= ctypes.sizeof(_Translation):
        language, code_page = _Translation.from_address(address)
        translations.insert(0, f"{language:04x}{code_page:04x}")
    for translation in translations:
        address, length = _value_in(resource, rf"\StringFileInfo\{translation}\FileDescription")
        if length:
            description, _, _ = ctypes.wstring_at(address, length).partition("\0")
            return description.strip()
    return ""


def _value_in(resource: "ctypes.Array[ctypes.c_char]", name: str) -> tuple[int, int]:
    """Returns a value's address and length, which is 0 if it is missing. A string's length is in characters."""
    address = ctypes.c_void_p()
    length = UINT()
    if not api.VerQueryValueW(resource, name, address, length) or not address.value:
        return 0, 0
    return address.value, length.value

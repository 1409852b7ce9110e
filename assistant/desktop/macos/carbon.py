"""Two questions that only Carbon answers. Both are for the main thread."""

import ctypes
from ctypes import c_bool, c_ubyte, c_void_p
from functools import cache

_FRAMEWORK = "/System/Library/Frameworks/Carbon.framework/Carbon"


@cache
def _carbon() -> ctypes.CDLL:
    carbon = ctypes.CDLL(_FRAMEWORK)
    carbon.IsSecureEventInputEnabled.restype = c_ubyte
    carbon.TISCopyCurrentKeyboardInputSource.restype = c_void_p
    carbon.TISGetInputSourceProperty.restype, carbon.TISGetInputSourceProperty.argtypes = c_void_p, (c_void_p,) * 2
    carbon.CFEqual.restype, carbon.CFEqual.argtypes = c_bool, (c_void_p,) * 2
    carbon.CFRelease.restype, carbon.CFRelease.argtypes = None, (c_void_p,)
    return carbon


def input_is_secure() -> bool:
    """A password field, or Terminal's Secure Keyboard Entry, keeps all keys from every tap."""
    return bool(_carbon().IsSecureEventInputEnabled())


def input_method_is_on() -> bool:
    """Anything but a plain keyboard layout counts as one."""
    carbon = _carbon()
    if not (source := carbon.TISCopyCurrentKeyboardInputSource()):
        return True
    kind = carbon.TISGetInputSourceProperty(source, c_void_p.in_dll(carbon, "kTISPropertyInputSourceType"))
    is_layout = kind and carbon.CFEqual(kind, c_void_p.in_dll(carbon, "kTISTypeKeyboardLayout"))
    carbon.CFRelease(source)
    return not is_layout

"""Secure input and the input source, which only the Carbon framework tells of. Call these on the main thread."""

import ctypes
from ctypes import c_bool, c_ubyte, c_void_p
from functools import cache

_FRAMEWORK = "/System/Library/Frameworks/Carbon.framework/Carbon"


@cache
def _carbon() -> ctypes.CDLL:
    carbon = ctypes.CDLL(_FRAMEWORK)
    carbon.IsSecureEventInputEnabled.restype = c_ubyte
    carbon.TISCopyCurrentKeyboardInputSource.restype = c_void_p
    carbon.TISGetInputSourceProperty.restype = c_void_p
    carbon.TISGetInputSourceProperty.argtypes = (c_void_p, c_void_p)
    carbon.CFEqual.restype = c_bool
    carbon.CFEqual.argtypes = (c_void_p, c_void_p)
    carbon.CFRelease.restype = None
    carbon.CFRelease.argtypes = (c_void_p,)
    return carbon


def input_is_secure() -> bool:
    """Whether a password field, or Terminal's Secure Keyboard Entry, is keeping all keys from every tap."""
    return bool(_carbon().IsSecureEventInputEnabled())


def input_method_is_on() -> bool:
    """Whether the input source is anything but a plain keyboard layout, or is unknown."""
    carbon = _carbon()
    source = carbon.TISCopyCurrentKeyboardInputSource()
    if not source:
        return True
    kind = carbon.TISGetInputSourceProperty(source, c_void_p.in_dll(carbon, "kTISPropertyInputSourceType"))
    is_layout = kind and carbon.CFEqual(kind, c_void_p.in_dll(carbon, "kTISTypeKeyboardLayout"))
    carbon.CFRelease(source)
    return not is_layout

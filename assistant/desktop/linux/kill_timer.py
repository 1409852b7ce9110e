"""Bounds every grab in time, even if this process hangs or is stopped: the kernel kills it, and X lets go."""

import ctypes
import math

# Seconds past the time that was promised.
GRACE = 2.0
_SEND_SIGNAL, _KILL, _MONOTONIC = 0, 9, 1


class _Event(ctypes.Structure):
    _fields_ = (
        ("value", ctypes.c_void_p),
        ("signal", ctypes.c_int),
        ("notify", ctypes.c_int),
        ("_", ctypes.c_char * 64),
    )


class KillTimer:
    """An alarm will not do, because a stopped process hears no signal but SIGKILL."""

    def __init__(self) -> None:
        self._library, self._timer = ctypes.CDLL("librt.so.1", use_errno=True), ctypes.c_void_p()
        event = _Event(signal=_KILL, notify=_SEND_SIGNAL)
        if self._library.timer_create(_MONOTONIC, ctypes.byref(event), ctypes.byref(self._timer)):
            raise OSError(ctypes.get_errno(), "No timer")

    def promise(self, seconds: float) -> None:
        """To come back within that time, which may be infinite."""
        fraction, whole = (0.0, 0.0) if math.isinf(seconds) else math.modf(max(seconds, 0) + GRACE)
        self._library.timer_settime(self._timer, 0, (ctypes.c_long * 4)(0, 0, int(whole), int(fraction * 1e9)), None)

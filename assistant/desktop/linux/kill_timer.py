"""A kernel timer that kills this process if it holds the user's keys for too long."""

import ctypes
import math

# How long past its deadline the process may be.
_GRACE_S = 2.0
_NANOSECONDS_PER_S = 1e9
_SIGEV_SIGNAL = 0
_SIGKILL = 9
_CLOCK_MONOTONIC = 1
_RELATIVE_TIME = 0


class _SignalEvent(ctypes.Structure):
    """`struct sigevent`: what a timer does when it expires."""

    _fields_ = (
        ("value", ctypes.c_void_p),
        ("signal", ctypes.c_int),
        ("notify", ctypes.c_int),
        ("padding", ctypes.c_char * 64),
    )


class _TimerSetting(ctypes.Structure):
    """`struct itimerspec`: a timer's period, and the time until it expires. All zeros disarm it."""

    _fields_ = (
        ("period_s", ctypes.c_long),
        ("period_ns", ctypes.c_long),
        ("delay_s", ctypes.c_long),
        ("delay_ns", ctypes.c_long),
    )


class KillTimer:
    """A POSIX timer (`timer_create`) that sends this process SIGKILL.

    An X11 grab has no time limit, but the server releases all grabs of a client that dies. So whoever grabs arms a
    timer for the moment at which it means to let go, and moves it on for as long as it is alive.

    Say Tab is grabbed for 3 s, and the helper then hangs or gets SIGSTOP. After 3 + 2 s the kernel kills it, Tab
    reaches applications again, and the tray starts a new helper. A watchdog thread or SIGALRM would not do, because
    a stopped process runs no thread and no handler.
    """

    def __init__(self) -> None:
        self._librt = ctypes.CDLL("librt.so.1", use_errno=True)
        self._timer = ctypes.c_void_p()
        on_expiry = _SignalEvent(signal=_SIGKILL, notify=_SIGEV_SIGNAL)
        if self._librt.timer_create(_CLOCK_MONOTONIC, ctypes.byref(on_expiry), ctypes.byref(self._timer)):
            raise OSError(ctypes.get_errno(), "No timer")

    def arm(self, deadline_in_s: float) -> None:
        """Has the process killed unless it calls again by then, plus the grace period. The time may be infinite."""
        if math.isinf(deadline_in_s):
            self.disarm()
            return
        fraction, whole = math.modf(max(deadline_in_s, 0) + _GRACE_S)
        self._set(_TimerSetting(delay_s=int(whole), delay_ns=int(fraction * _NANOSECONDS_PER_S)))

    def disarm(self) -> None:
        self._set(_TimerSetting())

    def _set(self, setting: _TimerSetting) -> None:
        self._librt.timer_settime(self._timer, _RELATIVE_TIME, ctypes.byref(setting), None)

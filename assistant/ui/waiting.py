"""A way for a window to wait for slow work while the overlay goes on being painted."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from PySide6.QtCore import QEventLoop, QMetaObject, Qt
from PySide6.QtWidgets import QWidget

T = TypeVar("T")


def off_the_ui_thread(widget: QWidget, work: Callable[[], T]) -> T:
    """Returns the work's result, or raises its error. Clicks and keys in our windows wait until then."""
    loop = QEventLoop()
    widget.setCursor(Qt.CursorShape.WaitCursor)
    with ThreadPoolExecutor(max_workers=1) as pool:
        future = pool.submit(work)
        # Queued, so that work that is done before the loop has begun still ends it.
        future.add_done_callback(lambda _: QMetaObject.invokeMethod(loop, "quit", Qt.ConnectionType.QueuedConnection))
        loop.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
    widget.unsetCursor()
    return future.result()

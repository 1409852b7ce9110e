"""The handle on UI Automation, which shows the fields of browsers, Office, Qt and Windows' newer toolkits.

All that uses it has run only against a fake.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from assistant.desktop.core.text import NoAnswer


class Automation:
    """What is needed of comtypes: the client, the text pattern's interface, and the exceptions of a failed call."""

    def __init__(self, client: Any, text_pattern: Any, faults: tuple[type[Exception], ...]) -> None:
        self.client = client
        self.text_pattern = text_pattern
        self._faults = faults

    @contextmanager
    def asking(self) -> Iterator[None]:
        """Turns a call that fails in the block into NoAnswer."""
        try:
            yield
        except self._faults as error:
            raise NoAnswer from error

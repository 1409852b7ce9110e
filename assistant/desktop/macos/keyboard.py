"""The keyboard on macOS. Keys are taken by `core.hooked.keyboard`, with the event tap in `hook`."""

from collections.abc import Iterator

from assistant.desktop.core.staying_off import Facts
from assistant.desktop.macos import carbon


def input_facts() -> Iterator[Facts]:
    yield Facts(is_input_secure=carbon.input_is_secure())
    yield Facts(has_other_input_method=carbon.input_method_is_on())

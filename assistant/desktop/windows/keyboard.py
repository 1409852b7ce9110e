"""The keyboard on Windows. Keys are taken by `core.hooked.keyboard`, with the hook in `hook`."""

from collections.abc import Iterator

from assistant.desktop.core.staying_off import Facts
from assistant.desktop.windows import foreground


def input_facts() -> Iterator[Facts]:
    yield Facts(has_other_input_method=foreground.input_method_is_on())

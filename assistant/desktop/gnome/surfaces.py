"""Where a window is on the screen. Its application cannot know, but the shell's accessible tree has each one's box.

This is needed only for an application that speaks to IBus itself, which then tells us nothing of the caret.
"""

import contextlib
from collections.abc import Iterator

from assistant.desktop.core.text import NoAnswer
from assistant.desktop.gnome.windows import SHELL
from assistant.desktop.linux.atspi.bus import Accessible, Bus
from assistant.desktop.linux.processes import program_of
from assistant.protocol.desktop import Rect

# The shell's windows lie under its stage, a group for all that it draws, and one for windows.
_DEPTH = 4
# The most pixels that a shadow and a title bar add to a window.
_MOST_TRIM = 160


class Surface:
    def __init__(self, bus: Bus, frame: Accessible) -> None:
        self._bus, self._frame = bus, frame
        self._actor: Accessible | None = None
        self._has_looked = False

    def rectangle(self) -> Rect:
        """Without the trim, which is taken to be as wide below as at the sides. Raises NoAnswer if it is not found."""
        if not self._has_looked:
            self._has_looked = True
            frame = self._box(self._frame)
            shells = (root for process, root in self._bus.applications().items() if program_of(process) == SHELL)
            actors = [actor for shell in shells for actor in self._below(shell, _DEPTH)]
            # The last is on top.
            self._actor = next((actor for actor in reversed(actors) if _scale(self._box(actor), frame)), None)
        if not self._actor or not (scale := _scale(box := self._box(self._actor), frame := self._box(self._frame))):
            raise NoAnswer
        width, height = frame.width * scale, frame.height * scale
        side = (box.width - width) // 2
        return Rect(box.x + side, box.y + max(0, box.height - height - side), width, height)

    def _below(self, parent: Accessible, depth: int) -> Iterator[Accessible]:
        """The group of windows comes before the shell's own parts, so only first children are followed."""
        with contextlib.suppress(NoAnswer):
            children = [Accessible(*child) for child in self._bus.call(parent, "Accessible.GetChildren")]
            yield from (
                children if depth == 1 else (one for child in children[:1] for one in self._below(child, depth - 1))
            )

    def _box(self, target: Accessible) -> Rect:
        return Rect(*self._bus.call(target, "Component.GetExtents", "u", 0))


def _scale(box: Rect, frame: Rect) -> int:
    """By which the box is that of the frame, or else 0."""
    scale = box.width // max(frame.width, 1)
    trims = box.width - frame.width * scale, box.height - frame.height * scale
    return scale if all(0 <= trim <= _MOST_TRIM * scale for trim in trims) else 0

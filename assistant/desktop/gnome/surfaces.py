"""Where a window is on the screen. Its application cannot know, but the shell's accessible tree has each one's box.

This is needed only where IBus does not tell the caret's place.
"""

from assistant.debug import log
from assistant.desktop.core.text import NoAnswer
from assistant.desktop.gnome.focused_window import SHELL
from assistant.desktop.linux.atspi.ancestry import children_of
from assistant.desktop.linux.atspi.bus import AccessibilityBus, Accessible
from assistant.desktop.linux.atspi.kinds import screen_extents_of
from assistant.desktop.linux.processes import program_of
from assistant.protocol.snapshot import Rect

# The shell's windows lie under its stage, a group for all that it draws, and a group for windows.
_LEVELS_ABOVE_WINDOWS = 3
# The most that a shadow and a title bar add to a window.
_MOST_TRIM_PX = 160


class Surface:
    """An application's window as the shell draws it. It is recognised by its size.

    `frame` is the application's own object for the window. The shell's object for it is called an actor.
    """

    def __init__(self, bus: AccessibilityBus, frame: Accessible) -> None:
        self._bus = bus
        self._frame = frame
        self._actor: Accessible | None = None
        self._has_searched = False

    def box(self) -> Rect:
        """Returns the window with its trim: any shadow and title bar. Raises NoAnswer if it is not found."""
        if not self._has_searched:
            self._has_searched = True
            self._actor = self._find_actor()
        if self._actor is None:
            raise NoAnswer
        return screen_extents_of(self._bus, self._actor)

    def rectangle(self) -> Rect:
        """Returns the window without its trim, which is taken to be as wide below as at the sides."""
        box = self.box()
        frame = screen_extents_of(self._bus, self._frame)
        scale = _scale_between(box, frame)
        if not scale:
            raise NoAnswer
        width = frame.width * scale
        height = frame.height * scale
        side = (box.width - width) // 2
        return Rect(box.x + side, box.y + max(0, box.height - height - side), width, height)

    def _find_actor(self) -> Accessible | None:
        frame = screen_extents_of(self._bus, self._frame)
        actors = []
        for process, application in self._bus.applications().items():
            if program_of(process) == SHELL:
                actors += self._window_actors(application)
        for actor in reversed(actors):  # The last is on top.
            if _scale_between(screen_extents_of(self._bus, actor), frame):
                return actor
        return None

    def _window_actors(self, shell: Accessible) -> list[Accessible]:
        try:
            children = children_of(self._bus, shell)
            for _ in range(_LEVELS_ABOVE_WINDOWS):
                if children:
                    # The group of windows comes before the shell's own parts.
                    children = children_of(self._bus, children[0])
        except NoAnswer as error:
            log.debug("The shell's windows could not be listed: %s", error)
            return []
        return children


def _scale_between(box: Rect, frame: Rect) -> int:
    """Returns the whole factor by which the box is the frame with its trim, or 0 if it is not."""
    scale = box.width // max(frame.width, 1)
    trims = (box.width - frame.width * scale, box.height - frame.height * scale)
    return scale if all(0 <= trim <= _MOST_TRIM_PX * scale for trim in trims) else 0

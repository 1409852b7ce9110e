"""An application, by the names that the tables, the settings and the user know it by."""

from dataclasses import dataclass
from functools import cached_property

from assistant.settings.applications import quirks_of
from assistant.settings.values import application_key


@dataclass(frozen=True)
class ApplicationIdentity:
    """The names of one application. None of them is a window's title."""

    # Those that applications.toml goes by. The first is the window's own, such as "thunderbird-default".
    names: tuple[str, ...]
    # The one that people know, such as "Thunderbird".
    display_name: str
    # Those of its desktop entry, which are the same on X11 and on Wayland. The first is the entry's id.
    entry_names: tuple[str, ...] = ()

    @property
    def key(self) -> str:
        """What the settings keep for a new choice."""
        if self.entry_names:
            return application_key(self.entry_names[0])
        return application_key(self.names[0] or self.display_name)

    @cached_property
    def keys(self) -> frozenset[str]:
        """All that stands for this application in the settings."""
        return frozenset(map(application_key, (self.names[0], self.display_name, *self.entry_names)))

    @cached_property
    def is_browser(self) -> bool:
        return quirks_of(self.names).is_browser

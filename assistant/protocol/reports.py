"""The reports: what a desktop tells the engine."""

from dataclasses import dataclass

from assistant.protocol.application import ApplicationIdentity
from assistant.protocol.off import Off
from assistant.protocol.snapshot import Snapshot
from assistant.protocol.surroundings import Surroundings
from assistant.settings.chord import Chord


@dataclass(frozen=True)
class ApplicationFocused:
    """The report that the focus has gone to a window of this application. A snapshot or Off follows."""

    # None where the desktop does not name it.
    application: ApplicationIdentity | None


@dataclass(frozen=True)
class ApplicationClosed:
    """The report that the window of the last `ApplicationFocused` has closed."""


@dataclass(frozen=True)
class SitesFocused:
    """The report that the focused field is on other sites than the last one. A snapshot or Off follows.

    They are those of the pages that hold it, from the address bar's inwards. A new application begins with none.
    """

    sites: tuple[str, ...]


@dataclass(frozen=True)
class KeyTaken:
    """The report that a leased key was pressed, and kept from the application.

    It follows a snapshot of the field as it was at the key press, and is answered by `keep` or `give_back`.
    """

    chord: Chord


@dataclass(frozen=True)
class EditEnded:
    """The answer to each edit. A snapshot or Off follows."""

    landed: bool
    # Whether it was only the user's keys that were in its way. The field is then untouched.
    gave_way_to_typing: bool = False


@dataclass(frozen=True)
class FieldRead:
    """The answer to `read_field`. It follows any new snapshot, and does not come where the assistant is off."""

    # That snapshot, with all the field's text on either side. Its offset is below 0 if it has earlier paragraphs.
    # None if the application has not answered.
    whole: Snapshot | None
    # Whether the field has more text than is read for a review.
    is_cut: bool = False


@dataclass(frozen=True)
class DesktopWarning:
    """A message for the user about something that the desktop lacks, or that has gone wrong."""

    message: str


Report = (
    Snapshot
    | Surroundings
    | Off
    | ApplicationFocused
    | ApplicationClosed
    | SitesFocused
    | KeyTaken
    | EditEnded
    | FieldRead
    | DesktopWarning
)

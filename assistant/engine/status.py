"""The status that the tray and the settings window show: where the user is, why it is off there, and what to do."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

from assistant.host import IS_LINUX
from assistant.protocol.application import ApplicationIdentity
from assistant.protocol.off import USE_THE_PAD, Off
from assistant.protocol.snapshot import Snapshot
from assistant.protocol.switches import Switches
from assistant.settings.applications import listed_reason_for_application

# On the way to a menu, a field may lose the focus this long before its window does.
LEAVING_S = 0.5
# No switch changes anything there.
_OUT_OF_REACH = (Off.REMOTE, Off.ELEVATED)
_SWITCHED_OFF = (Off.SWITCHED_OFF, Off.SITE_SWITCHED_OFF)
_FIELDLESS = (Off.NO_FIELD, Off.SWITCHED_OFF, Off.SHARES_NO_TEXT, Off.NEEDS_RESTART)
# Wayland does not name such an application, nor tell when it has closed.
_UNNAMED_SHARES_NO_TEXT = "Off: the last application did not share its text"


@dataclass(frozen=True)
class Status:
    """The application and the site that the user is in, or has just left for a menu, and why it is off there."""

    application: ApplicationIdentity | None = None
    off: Off | None = Off.NO_FIELD
    # The site that the switch is for: the address bar's, unless a frame's keeps the assistant off.
    site: str = ""
    # Whether the application's own switch is off. A site in it may be on all the same.
    is_application_off: bool = False

    @property
    def text(self) -> str:
        """The status in one line. It may name a site, so it is for no log, report or notification."""
        name = self.application.display_name if self.application else "this application"
        if self.off is None:
            return f"On for {self.site} in {name}" if self.site else f"On in {name}"
        if self.off is Off.SHARES_NO_TEXT and not self.application:
            return _UNNAMED_SHARES_NO_TEXT
        return self.off.reason.format(application=name, site=self.site)

    @property
    def advice(self) -> str:
        """What the user can do about being off, or "" while it is on."""
        if self.off is None:
            return ""
        return USE_THE_PAD if self.off.can_be_turned_on and not self.has_application_switch else self.off.advice

    @property
    def has_application_switch(self) -> bool:
        if self.off is Off.TERMINAL and not IS_LINUX:  # Elsewhere, a prompt for a password cannot be seen.
            return False
        return self.application is not None and not (self.off and _ignores_switches(self.off))

    @property
    def application_switch_turns_on(self) -> bool:
        return self.is_application_off or (self.off is not None and self.off.can_be_turned_on)

    @property
    def has_site_switch(self) -> bool:
        return bool(self.site) and not (self.off and _ignores_switches(self.off))

    @property
    def site_switch_turns_on(self) -> bool:
        return self.off in _SWITCHED_OFF


@dataclass(frozen=True)
class _Reported:
    """What the desktop has last said of the place where the user types."""

    application: ApplicationIdentity | None = None
    sites: tuple[str, ...] = ()
    off: Off | None = Off.NO_FIELD
    from_keys: bool = False

    @property
    def shows_no_field(self) -> bool:
        return not self.sites and self.off in _FIELDLESS


class StatusTracker:
    """Turns the desktop's reports into a `Status`, and calls `show` when that changes.

    While a menu or a window of ours has the keyboard, the desktop says only Off.AWAY. The last application and site
    then stay on offer until their window closes, and the status follows the switches without the desktop's help.
    """

    def __init__(self, switches: Switches, show: Callable[[Status], None]) -> None:
        self._switches = switches
        self._show = show
        self._reported = _Reported()
        # The sites of the state that comes next.
        self._sites: tuple[str, ...] = ()
        # The last report of a field, and when the next one said that there was none.
        self._last_field = _Reported()
        self._field_lost_at = -math.inf
        self._shown = Status()

    def follow_switches(self, switches: Switches) -> None:
        self._switches = switches
        self._update(self._reported)

    def follow_application(self, application: ApplicationIdentity | None) -> None:
        """Takes the application that has got the focus. None is one without a name, or the end of the last one."""
        self._sites = ()
        self._last_field = _Reported()
        self._field_lost_at = -math.inf
        off = self._reported.off
        self._update(_Reported(application, off=off if off and off.is_about_the_desktop else Off.NO_FIELD))

    def follow_sites(self, sites: tuple[str, ...]) -> None:
        self._sites = sites

    def follow_snapshot(self, snapshot: Snapshot) -> None:
        reported = _Reported(self._reported.application, self._sites, None, snapshot.from_keys)
        if reported != self._reported:
            self._update(reported)

    def follow_off(self, off: Off, now: float) -> None:
        if off is Off.AWAY:
            self._update(self._as_it_was_left(now))
            return
        if off is Off.STOPPED:
            self.follow_application(None)  # The next helper could not tell when that window closes.
        reported = _Reported(self._reported.application, self._sites, off)
        if reported.shows_no_field and not self._reported.shows_no_field:
            self._last_field = self._reported
            self._field_lost_at = now
        self._update(reported)

    def _as_it_was_left(self, now: float) -> _Reported:
        reported = self._reported
        if reported.shows_no_field and now < self._field_lost_at + LEAVING_S:
            reported = self._last_field
        if reported.off in (Off.PAUSED, Off.STOPPED):  # Neither a paused nor a stopped helper says that it is away.
            return replace(reported, off=Off.NO_FIELD)
        return reported

    def _update(self, reported: _Reported) -> None:
        self._reported = reported
        status = _status_of(reported, self._switches)
        if status != self._shown:
            self._shown = status
            self._show(status)


def _status_of(reported: _Reported, switches: Switches) -> Status:
    outermost_site = reported.sites[0] if reported.sites else ""
    return Status(
        application=reported.application,
        off=_reason_under(switches, reported),
        site=switches.first_site_off(reported.sites) or outermost_site,
        is_application_off=switches.choices_for(reported.application).is_turned_off,
    )


def _reason_under(switches: Switches, reported: _Reported) -> Off | None:
    """Returns what the desktop would report with these switches, which may have changed since it did."""
    application = reported.application
    if application is None or (reported.off and _ignores_switches(reported.off)):
        return reported.off
    field_reason = None if reported.off in _SWITCHED_OFF else reported.off
    # The reason that holds unless the user turns the application on.
    default_reason = Off.listed(listed_reason_for_application(application.names))
    if default_reason and not default_reason.can_be_turned_on:
        return default_reason
    if field_reason and field_reason.can_be_turned_on:
        default_reason = field_reason
        field_reason = None
    elif reported.from_keys:
        default_reason = default_reason or Off.SHARES_NO_TEXT
    if default_reason and not switches.choices_for(application).is_turned_on:
        return default_reason
    return switches.reason_at(application, reported.sites) or field_reason


def _ignores_switches(off: Off) -> bool:
    return off in _OUT_OF_REACH or off.is_about_the_desktop

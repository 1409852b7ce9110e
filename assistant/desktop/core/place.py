"""The place where the user types: the application and, in a browser, the site."""

from collections.abc import Callable

from assistant.desktop.core.field import Field
from assistant.desktop.core.staying_off import Facts, reason_to_stay_off
from assistant.desktop.core.text_field import TextField
from assistant.protocol.application import ApplicationIdentity
from assistant.protocol.off import Off
from assistant.protocol.reports import ApplicationClosed, ApplicationFocused, Report, SitesFocused
from assistant.protocol.switches import Switches
from assistant.settings.sites import sites_of


class Place:
    """The helper's knowledge of the last application and its sites, of which it keeps the tray informed.

    A site's name is browsing history. Only the present one is held, and it is never logged.
    """

    def __init__(self, send: Callable[[Report], None]) -> None:
        self.application: ApplicationIdentity | None = None
        self._send = send
        # None once the tray has been told of the window's end, or if that cannot be known.
        self._is_window_open: Callable[[], bool] | None = None
        self._field: Field | Off = Off.NO_FIELD
        self._sites: tuple[str, ...] = ()
        self._reported_sites: tuple[str, ...] = ()

    @property
    def has_other_sites(self) -> bool:
        """Whether the tray has yet to be told of the sites."""
        return self._sites != self._reported_sites

    def enter(self, application: ApplicationIdentity | None, is_window_open: Callable[[], bool] | None) -> None:
        self.application = application
        self._is_window_open = is_window_open
        self._forget_sites()
        self._send(ApplicationFocused(application))

    def admit(self, field: Field | Off, switches: Switches) -> Field | Off:
        """Returns the focused field, or else the switch that keeps the assistant out of it. No text is read."""
        if field is Off.AWAY:
            return field
        if field is not self._field:
            self._field = field
            self._sites = _switchable_sites_of(field)
        is_in_browser = self.application is not None and self.application.is_browser
        if isinstance(field, Off) and (field.is_about_the_desktop or not is_in_browser):
            return field
        return switches.reason_at(self.application, self._sites) or field

    def report_sites(self) -> None:
        self._reported_sites = self._sites
        self._send(SitesFocused(self._sites))

    def report_if_closed(self) -> None:
        if self._is_window_open and not self._is_window_open():
            self._is_window_open = None
            self._forget_sites()
            self._send(ApplicationClosed())

    def _forget_sites(self) -> None:
        self._field = Off.NO_FIELD
        self._sites = ()
        self._reported_sites = ()


def _switchable_sites_of(field: Field | Off) -> tuple[str, ...]:
    """A password manager's page has no site to offer, since it can never be turned on."""
    if not isinstance(field, TextField) or reason_to_stay_off(Facts(page_addresses=field.page_addresses)):
        return ()
    return sites_of(field.page_addresses)

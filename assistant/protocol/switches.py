"""The user's switches for applications and sites, and what they mean for one field."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from assistant.protocol.application import ApplicationIdentity
from assistant.protocol.off import Off
from assistant.settings.declarations import Settings
from assistant.settings.sites import site_and_parents


class ApplicationChoices(NamedTuple):
    """Whether the user has turned the assistant on in one application, and whether off."""

    is_turned_on: bool = False
    is_turned_off: bool = False


@dataclass(frozen=True)
class Switches:
    """The applications and the sites where the user has turned the assistant on, and off.

    A site's switch holds for its subdomains too, and the nearest one counts: with "example.com" off and
    "mail.example.com" on, only the mail is helped. The fields have the names of their settings.
    """

    on_in: tuple[str, ...] = ()
    off_in: tuple[str, ...] = ()
    on_sites: tuple[str, ...] = ()
    off_sites: tuple[str, ...] = ()
    # Whether the messages beside a field are read too, wherever the assistant is on.
    read_conversation: bool = False

    @classmethod
    def of(cls, settings: Settings) -> "Switches":
        return cls(settings.on_in, settings.off_in, settings.on_sites, settings.off_sites, settings.read_conversation)

    def choices_for(self, application: ApplicationIdentity | None) -> ApplicationChoices:
        if application is None:
            return ApplicationChoices()
        keys = application.keys
        return ApplicationChoices(not keys.isdisjoint(self.on_in), not keys.isdisjoint(self.off_in))

    def reason_at(self, application: ApplicationIdentity | None, sites: Sequence[str]) -> Off | None:
        """Returns which switch keeps the assistant off in a field. `sites` hold it, from the address bar's inwards.

        A site that is off is so in a frame too. Only the address bar's site can be on in a browser that is off.
        """
        if self.first_site_off(sites):
            return Off.SITE_SWITCHED_OFF
        if application is None or not self.choices_for(application).is_turned_off:
            return None
        is_site_on = bool(sites) and self._nearest_switched(sites[0]) in self.on_sites
        return None if is_site_on and application.is_browser else Off.SWITCHED_OFF

    def first_site_off(self, sites: Iterable[str]) -> str:
        """Returns the first of these sites that is turned off, or ""."""
        return next((site for site in sites if self._nearest_switched(site) in self.off_sites), "")

    def with_application(self, application: ApplicationIdentity, turn_on: bool) -> "Switches":
        """Undoes the user's opposite choice for the application. Where there is none, it overrides our own rule."""
        choices = self.choices_for(application)
        if turn_on and choices.is_turned_off:
            return replace(self, off_in=_without(self.off_in, application.keys))
        if turn_on:
            return replace(self, on_in=(*self.on_in, application.key))
        if choices.is_turned_on:
            return replace(self, on_in=_without(self.on_in, application.keys))
        return replace(self, off_in=(*self.off_in, application.key))

    def with_site(self, application: ApplicationIdentity | None, site: str, turn_on: bool) -> "Switches":
        """Turns a site on or off. Its name is kept only if it would be the other way without."""
        forgotten = replace(self, on_sites=_without(self.on_sites, [site]), off_sites=_without(self.off_sites, [site]))
        is_on = forgotten.reason_at(application, [site]) is None
        if is_on == turn_on:
            return forgotten
        if turn_on:
            return replace(forgotten, on_sites=(*forgotten.on_sites, site))
        return replace(forgotten, off_sites=(*forgotten.off_sites, site))

    def _nearest_switched(self, site: str) -> str | None:
        return next((each for each in site_and_parents(site) if each in self.off_sites or each in self.on_sites), None)


def _without(names: Iterable[str], unwanted: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(set(names).difference(unwanted)))
